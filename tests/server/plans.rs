//! `POST /plan`, and `POST /` as on VROOM's server.

use serde_json::{Value, json};

use super::client::Server;
use crate::support::{Folder, assert_says};

const ORDERS: &str = include_str!("../../data/orders.csv");
const VANS: &str = include_str!("../../data/vans.csv");

fn problem() -> Value {
    json!({
        "vehicles": [{ "id": 1, "start": [24.938, 60.1675], "capacity": [2] }],
        "jobs": [
            { "id": 1, "location": [24.95, 60.1755], "delivery": [1] },
            { "id": 2, "location": [24.944, 60.17], "delivery": [1] },
            { "id": 3, "location": [24.946, 60.168], "delivery": [3] },
        ],
        "options": { "g": true },
    })
}

#[test]
fn a_problem_has_the_solution_of_the_command_line_at_both_addresses() {
    let server = Server::start(Folder::new(), "");
    server.folder.write("problem.json", problem().to_string());
    let expected = server.folder.run("plan problem.json").json();
    assert_eq!(expected["unassigned"][0]["id"], 3);
    assert!(expected["routes"][0]["geometry"].is_string());
    for url in ["/", "/plan"] {
        let solution = server.post(url, &problem()).json();
        for key in ["code", "routes", "unassigned"] {
            assert_eq!(solution[key], expected[key], "{url} {key}");
        }
    }
    assert_says(&server.get("/").head, &["text/html"]);
}

#[test]
fn tables_have_the_plan_of_the_command_line() {
    let server = Server::start(Folder::new(), "");
    server.folder.write("o.csv", ORDERS).write("v.csv", VANS);
    let expected = server.folder.run("plan o.csv --vehicles v.csv --date 2026-07-01 --format csv");
    let body = json!({ "orders": ORDERS, "vehicles": VANS });
    assert_eq!(server.post("/plan?date=2026-07-01&format=csv", &body).body, expected.text());
}

#[test]
fn refusals_have_vrooms_form_and_no_request_names_a_file() {
    let profile = "name = \"van\"\nextends = \"car\"\n";
    let server = Server::start(Folder::new(), "");
    server.folder.write("van.toml", profile);
    let with = |key: &str, value: Value| {
        let mut problem = problem();
        problem["vehicles"][0][key] = value;
        problem
    };
    for (url, body, words) in [
        ("/", with("colour", json!("red")), "colour"),
        ("/", with("profile", json!("van.toml")), "van.toml"),
        ("/plan?format=svg", problem(), "svg"),
        ("/plan", json!({ "orders": ORDERS }), "vehicles"),
        ("/plan", json!({ "orders": ORDERS, "vehicles": VANS, "date": "2026-07-01" }), "\"date\""),
        ("/plan?seconds=-1", problem(), "seconds"),
        ("/plan", json!({ "orders": "lat,lon,load\n60.17,24.944,-2", "vehicles": VANS }), "line 2"),
    ] {
        let reply = server.post(url, &body);
        let refusal: Value = serde_json::from_str(&reply.body).unwrap();
        assert_eq!((reply.status, &refusal["code"]), (400, &json!(2)), "{refusal}");
        assert_says(refusal["error"].as_str().unwrap(), &[words]);
    }
}
