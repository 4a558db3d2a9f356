//! A plan in the JSON format of VROOM's solutions.

use route_engine::Leg;
use route_input::fleet::{Fleet, whole_seconds};
use route_input::vroom::{Label, Labels};
use route_vrp::{Step, StepKind, Time};
use serde_json::{Value, json};

/// One vehicle's steps, each with the leg that ends there if it has one.
pub struct Run<'a> {
    pub vehicle: usize,
    pub steps: &'a [Step],
    pub legs: Vec<&'a Leg>,
}

/// The figures that a summary adds up from its routes.
const SUMMED: [&str; 7] =
    ["cost", "setup", "service", "duration", "waiting_time", "priority", "distance"];
const SUMMED_LOADS: [&str; 3] = ["delivery", "amount", "pickup"];

/// `left_out` has each task that is not done, with its status and the reason in words.
/// `times_ms` are those of reading and of solving.
pub fn solution<'a>(
    fleet: &Fleet,
    labels: &Labels,
    runs: &[Run<'_>],
    left_out: impl Iterator<Item = (usize, &'a str, &'a str)>,
    times_ms: [u128; 2],
) -> Value {
    let routes = Vec::from_iter(runs.iter().map(|run| route(fleet, labels, run)));
    let unassigned = Vec::from_iter(left_out.map(|(task, status, why)| {
        let (kind, label) = &labels.tasks[task];
        with_label(json!({ "type": kind, "status": status, "reason": why }), label)
    }));
    let mut summary =
        json!({ "routes": routes.len(), "unassigned": unassigned.len(), "violations": [] });
    for key in SUMMED {
        let sum: Option<i64> = routes.iter().map(|route| route[key].as_i64()).sum();
        sum.into_iter().for_each(|sum| summary[key] = sum.into());
    }
    for key in SUMMED_LOADS.into_iter().filter(|_| fleet.problem.units > 0) {
        let sum = |unit| routes.iter().filter_map(|route| route[key][unit].as_i64()).sum::<i64>();
        summary[key] = (0..fleet.problem.units).map(sum).collect();
    }
    summary["computing_times"] =
        json!({ "loading": times_ms[0], "solving": times_ms[1], "routing": 0 });
    json!({ "code": 0, "summary": summary, "unassigned": unassigned, "routes": routes })
}

fn with_label(mut object: Value, label: &Label) -> Value {
    let Value::Object(keys) = json!(label) else { return object };
    keys.into_iter().for_each(|(key, value)| object[key] = value);
    object
}

fn route(fleet: &Fleet, labels: &Labels, run: &Run<'_>) -> Value {
    let (problem, own) = (&fleet.problem, &labels.vehicles[run.vehicle]);
    let has_distances = run.steps.iter().any(|step| step.leg.metres > 0)
        || !problem.travel[problem.vehicles[run.vehicle].travel].distances.is_empty()
        || fleet.places.iter().all(Option::is_some)
            && run.steps.iter().all(|step| step.leg.time == 0);
    let task_of =
        |step: &Step| if let StepKind::Task(task) = step.kind { Some(task) } else { None };
    let tasks = Vec::from_iter(run.steps.iter().filter_map(task_of));
    let (mut driven, mut metres, mut steps) = (0, 0, Vec::new());
    for step in run.steps {
        (driven, metres) = (driven + step.leg.time, metres + step.leg.metres);
        // An open end is where the first or the last task is.
        let end = |label: &Label, task: usize| {
            let at = if step.place.is_some() { label } else { &labels.tasks[task].1 };
            Label { id: None, description: None, ..at.clone() }
        };
        let (kind, label) = match step.kind {
            StepKind::Start => (json!("start"), end(&own.start, tasks[0])),
            StepKind::Task(task) => (json!(labels.tasks[task].0), labels.tasks[task].1.clone()),
            StepKind::Break(index) => (json!("break"), own.breaks[index].clone()),
            StepKind::End => (json!("end"), end(&own.end, tasks[tasks.len() - 1])),
        };
        let arrival = whole_seconds(step.arrival);
        let mut object = with_label(json!({ "type": kind }), &label);
        let figures = [
            ("job", label.id.filter(|_| matches!(step.kind, StepKind::Task(_))).map(Value::from)),
            ("setup", Some(whole_seconds(step.stay.setup).into())),
            ("service", Some(whole_seconds(step.stay.service).into())),
            ("waiting_time", Some((whole_seconds(step.arrival + step.wait) - arrival).into())),
            ("load", (problem.units > 0).then(|| json!(step.load))),
            ("arrival", Some(arrival.into())),
            ("duration", Some(whole_seconds(driven).into())),
            ("violations", Some(json!([]))),
            ("distance", has_distances.then(|| metres.into())),
        ];
        figures
            .into_iter()
            .for_each(|(key, value)| value.into_iter().for_each(|value| object[key] = value));
        steps.push(object);
    }
    let sum = |part: fn(&Step) -> Time| whole_seconds(run.steps.iter().map(part).sum());
    let priorities = tasks.iter().map(|&task| problem.orders[problem.tasks[task].order].priority);
    let mut route = json!({
        "vehicle": own.id,
        "cost": problem.cost(run.vehicle, run.steps).round() as i64,
        "setup": sum(|step| step.stay.setup),
        "service": sum(|step| step.stay.service),
        "duration": whole_seconds(driven),
        "waiting_time": steps.iter().filter_map(|step| step["waiting_time"].as_i64()).sum::<i64>(),
        "priority": priorities.sum::<u32>(),
        "violations": [],
    });
    for key in SUMMED_LOADS.into_iter().filter(|_| problem.units > 0) {
        let loads = tasks.iter().map(|&task| &problem.tasks[task]);
        let loads = loads.map(|task| if key == "pickup" { &task.pickup } else { &task.delivery });
        route[key] = (0..problem.units)
            .map(|unit| loads.clone().map(|load| load[unit]).sum::<i64>())
            .collect();
    }
    let line = || {
        let mut line = Vec::from_iter(run.legs.iter().flat_map(|leg| leg.line()));
        line.dedup();
        line.extend(
            fleet.places[problem.tasks[tasks[0]].place]
                .filter(|_| line.is_empty())
                .map(|at| at.place),
        );
        let points = line.into_iter().map(|place| [place.lon(), place.lat()].into());
        polyline::encode_coordinates(points, 5).expect("every place is on the Earth")
    };
    let more = [
        ("description", own.description.clone().map(Value::from)),
        ("distance", has_distances.then(|| metres.into())),
        ("steps", Some(steps.into())),
        ("geometry", labels.geometry.then(|| line().into())),
    ];
    more.into_iter()
        .for_each(|(key, value)| value.into_iter().for_each(|value| route[key] = value));
    route
}
