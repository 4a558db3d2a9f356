//! Problems in VROOM's format. `.ci/plans.py` holds larger ones against VROOM itself.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

fn solve(problem: &Value, more: &str) -> Run {
    Folder::new()
        .write("problem.json", problem.to_string())
        .run(&format!("plan problem.json {more}"))
}

/// Places 0 to 3 lie on a line, 100 s and 1 km apart.
fn on_a_line(mut problem: Value) -> Value {
    let table = |step: i32| {
        json!([0, 1, 2, 3].map(|from: i32| [0, 1, 2, 3].map(|to| (from - to).abs() * step)))
    };
    problem["matrices"] = json!({ "car": { "durations": table(100), "distances": table(1000) } });
    problem
}

fn steps(solution: &Value, route: usize, key: &str) -> Value {
    solution["routes"][route]["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step[key].clone())
        .collect()
}

#[test]
fn a_solution_has_the_times_loads_and_costs_that_were_worked_out_by_arithmetic() {
    let problem = on_a_line(json!({
        "vehicles": [{
            "id": 9, "description": "van", "type": "small", "start_index": 0, "end_index": 0, "capacity": [5], "speed_factor": 2,
            "time_window": [0, 5000], "costs": { "fixed": 1000, "per_hour": 7200, "per_km": 10, "per_task_hour": 3600 },
            "breaks": [{ "id": 4, "time_windows": [[1120, 1130]], "service": 60 }],
        }],
        "jobs": [
            { "id": 1, "location_index": 1, "delivery": [2], "setup": 30, "service": 99, "service_per_type": { "small": 10 }, "time_windows": [[1000, 1000]] },
            { "id": 2, "location_index": 1, "pickup": [6] },
        ],
        "shipments": [{ "amount": [4], "priority": 3, "pickup": { "id": 1, "location_index": 1, "setup": 30, "service": 20 }, "delivery": { "id": 1, "location_index": 3 } }],
    }));
    let solution = solve(&problem, "").json();
    assert_eq!(
        steps(&solution, 0, "type"),
        json!(["start", "job", "pickup", "break", "delivery", "end"])
    );
    assert_eq!(steps(&solution, 0, "arrival"), json!([950, 1000, 1040, 1120, 1220, 1370]));
    assert_eq!(steps(&solution, 0, "setup"), json!([0, 30, 0, 0, 0, 0]));
    assert_eq!(steps(&solution, 0, "distance"), json!([0, 1000, 1000, 2200, 3000, 6000]));
    assert_eq!(steps(&solution, 0, "load"), json!([[2], [0], [4], [4], [0], [0]]));
    let summary = &solution["summary"];
    assert_eq!(
        ["cost", "duration", "service", "priority", "unassigned"]
            .map(|key| summary[key].as_i64().unwrap()),
        [1720, 300, 90, 6, 1]
    );
    assert_eq!(
        (&solution["unassigned"][0]["id"], &solution["unassigned"][0]["status"]),
        (&json!(2), &json!("load_too_large"))
    );
}

#[test]
fn limits_costs_and_starting_plans_decide_who_goes() {
    let with = |first: Value, second: Value| {
        let mut vehicles = [first, second];
        for (id, vehicle) in vehicles.iter_mut().enumerate() {
            (vehicle["id"], vehicle["start_index"]) = (id.into(), 0.into());
        }
        on_a_line(
            json!({ "vehicles": vehicles, "jobs": [{ "id": 1, "location_index": 1 }, { "id": 3, "location_index": 3 }] }),
        )
    };
    let goers = |problem: Value| {
        Value::from_iter(
            solve(&problem, "").json()["routes"]
                .as_array()
                .unwrap()
                .iter()
                .map(|route| route["vehicle"].clone()),
        )
    };
    let dear = json!({ "costs": { "fixed": 500 } });
    assert_eq!(goers(with(dear.clone(), json!({}))), json!([1]));
    for limit in [
        json!({ "max_tasks": 1 }),
        json!({ "max_travel_time": 299 }),
        json!({ "max_distance": 2999 }),
    ] {
        assert_eq!(goers(with(dear.clone(), limit)), json!([0]));
    }
    let start = json!({ "steps": [{ "type": "start" }, { "type": "job", "id": 3 }, { "type": "job", "id": 1 }] });
    assert_eq!(
        steps(&solve(&with(json!({}), start.clone()), "--seconds 0").json(), 0, "id"),
        json!([null, 3, 1, null])
    );
    let mut short = with(json!({}), start);
    short["vehicles"][1]["max_tasks"] = 1.into();
    solve(&short, "").fails(2, &["vehicles[1]: steps", "task 1"]);
}

#[test]
fn on_the_map_a_leg_is_the_route_at_its_time_and_has_a_line() {
    let problem = |start: u32| {
        json!({
            "vehicles": [{ "id": 1, "start": [24.9382, 60.1657], "time_window": [start, start + 3600] }],
            "jobs": [{ "id": 1, "location": [24.9503, 60.1742] }, { "id": 2, "location": [24.0, 60.0] }],
            "options": { "g": true },
        })
    };
    for (start, options, time) in [
        (1_782_883_800, "", "--depart 1782883800"),
        (3600, "--date 2026-07-01", "--depart 2026-07-01T01:00"),
        (0, "", ""),
    ] {
        let solution = solve(&problem(start), options).json();
        let single = Folder::new()
            .run(&format!("--from 60.1657,24.9382 --to 60.1742,24.9503 {time}"))
            .properties();
        assert_eq!(
            solution["summary"]["duration"].as_f64(),
            single["duration_s"].as_f64().map(f64::round),
            "{time}"
        );
        assert!(solution["routes"][0]["geometry"].as_str().unwrap().len() > 50);
        assert_eq!(solution["unassigned"][0]["status"], "no_road_nearby");
    }
    assert!(solve(&problem(0), "--format html").text().contains("sheets"));
}

#[test]
fn a_key_that_cannot_be_honoured_is_refused_by_name() {
    let sound = on_a_line(
        json!({ "vehicles": [{ "id": 1, "start_index": 0 }], "jobs": [{ "id": 1, "location_index": 1 }] }),
    );
    let cases = [
        ("/jobs/0", "deadline", json!(5), "jobs[0].deadline: unknown field"),
        ("/jobs/0", "delivery", json!([1]), "jobs[0]: delivery has 1 figures"),
        ("/jobs/0", "time_windows", json!([[9, 1]]), "jobs[0]: the time window [9, 1]"),
        ("/jobs/0", "location_index", json!(4), "no place can have the index 4"),
        ("/jobs/0", "service", json!(-1), "jobs[0].service"),
        (
            "/vehicles/0",
            "steps",
            json!([{ "type": "job", "id": 1, "service_at": 5 }]),
            "service_at",
        ),
        ("/vehicles/0", "speed_factor", json!(0), "vehicles[0]: speed_factor"),
        ("", "options", json!({ "c": true }), "options.c"),
    ];
    for (path, key, value, words) in cases {
        let mut problem = sound.clone();
        problem.pointer_mut(path).unwrap()[key] = value;
        solve(&problem, "").fails(1, &["problem.json", words]);
    }
    solve(&sound, "--format html").fails(2, &["vroom"]);
    solve(&sound, "--geometry").fails(2, &["coordinates"]);
}

#[test]
fn a_shipment_of_nothing_goes_with_deliveries_that_have_loads() {
    let problem = on_a_line(json!({
        "vehicles": [{ "id": 1, "start_index": 0, "capacity": [1] }],
        "jobs": [{ "id": 1, "location_index": 2, "delivery": [1] }],
        "shipments": [{
            "amount": [0], "pickup": { "id": 2, "location_index": 1 }, "delivery": { "id": 3, "location_index": 3 },
        }],
    }));
    assert_eq!(steps(&solve(&problem, "").json(), 0, "id"), json!([null, 2, 1, 3, null]));
}

#[test]
fn own_matrices_say_what_they_lack_and_what_cannot_change_them() {
    let folder = Folder::new();
    let mut problem = json!({
        "vehicles": [{ "id": 1, "start_index": 0 }],
        "jobs": [{ "id": 1, "location_index": 1 }],
        "matrices": { "car": { "durations": [[0, 5], [5, 0]] } },
    });
    let run = folder.write("p.json", problem.to_string()).run("plan p.json --avoid toll");
    assert_eq!(run.json()["summary"]["duration"], 5);
    assert!(run.stderr.contains("what-ifs do not change"), "{}", run.stderr);
    problem["vehicles"][0]["max_distance"] = 100.into();
    folder
        .write("p.json", problem.to_string())
        .run("plan p.json")
        .fails(2, &["matrix of distances"]);
}
