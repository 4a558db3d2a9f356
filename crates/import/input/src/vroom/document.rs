//! The keys of a problem in VROOM's format, version 1.15. Any other key is refused.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::bounds;

pub(super) type Span = [u32; 2];
pub(super) type Matrix = Vec<Vec<u32>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with vehicles, and jobs or shipments")]
pub(super) struct Document {
    #[serde(deserialize_with = "bounds::vehicles")]
    pub vehicles: Vec<Vehicle>,
    #[serde(default, deserialize_with = "bounds::stops")]
    pub jobs: Option<Vec<Task>>,
    #[serde(default, deserialize_with = "bounds::stops")]
    pub shipments: Option<Vec<Shipment>>,
    pub matrices: Option<BTreeMap<String, Matrices>>,
    /// The older way to give a car's durations.
    pub matrix: Option<Matrix>,
    pub options: Option<Options>,
}

/// A job, or one end of a shipment, which may have only the keys up to `time_windows`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Task {
    pub id: u64,
    pub description: Option<String>,
    pub location: Option<[f64; 2]>,
    pub location_index: Option<usize>,
    pub setup: Option<u32>,
    pub service: Option<u32>,
    pub setup_per_type: Option<BTreeMap<String, u32>>,
    pub service_per_type: Option<BTreeMap<String, u32>>,
    pub time_windows: Option<Vec<Span>>,
    /// The older name of `delivery`.
    pub amount: Option<Vec<u32>>,
    pub delivery: Option<Vec<u32>>,
    pub pickup: Option<Vec<u32>>,
    pub skills: Option<Vec<u64>>,
    pub priority: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shipment {
    pub pickup: Task,
    pub delivery: Task,
    pub amount: Option<Vec<u32>>,
    pub skills: Option<Vec<u64>>,
    pub priority: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vehicle {
    pub id: u64,
    pub profile: Option<String>,
    pub description: Option<String>,
    pub start: Option<[f64; 2]>,
    pub start_index: Option<usize>,
    pub end: Option<[f64; 2]>,
    pub end_index: Option<usize>,
    pub capacity: Option<Vec<u32>>,
    pub costs: Option<Costs>,
    pub skills: Option<Vec<u64>>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub time_window: Option<Span>,
    pub breaks: Option<Vec<Break>>,
    pub speed_factor: Option<f64>,
    pub max_tasks: Option<u64>,
    pub max_travel_time: Option<u32>,
    pub max_distance: Option<u32>,
    pub steps: Option<Vec<Step>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Costs {
    pub fixed: Option<u32>,
    pub per_hour: Option<u32>,
    pub per_task_hour: Option<u32>,
    pub per_km: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Break {
    pub id: u64,
    pub time_windows: Option<Vec<Span>>,
    pub service: Option<u32>,
    pub description: Option<String>,
    pub max_load: Option<Vec<u32>>,
}

/// `service_at`, `service_after` and `service_before` belong to VROOM's plan mode, and so are refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub id: Option<u64>,
}

/// The type of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Start,
    Job,
    Pickup,
    Delivery,
    Break,
    End,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Matrices {
    pub durations: Option<Matrix>,
    pub distances: Option<Matrix>,
    pub costs: Option<Matrix>,
}

/// VROOM's flags, as its server takes them.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    #[serde(rename = "g")]
    pub geometry: Option<bool>,
    #[serde(rename = "c")]
    pub plan_mode: Option<bool>,
    #[serde(rename = "l")]
    pub seconds: Option<f64>,
    #[serde(rename = "x")]
    pub exploration: Option<u8>,
    /// The plan does not depend on it.
    #[serde(rename = "t")]
    pub _threads: Option<u32>,
}
