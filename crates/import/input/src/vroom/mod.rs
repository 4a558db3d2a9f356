//! A problem in the JSON format of VROOM, the Vehicle Routing Open-source Optimization Machine.

mod bounds;
mod document;
mod matrices;
mod reader;

use std::io::{BufReader, Read};

use route_graph::Error;
use serde::Serialize;

use crate::fleet::{Fleet, check_counts};
use crate::open;
use bounds::Bounded;
pub use document::Kind;

/// A problem, with what its solution has to repeat.
pub struct VroomProblem {
    pub fleet: Fleet,
    pub labels: Labels,
    /// Whether its times are Unix seconds, and not counted from the start of the plan.
    pub has_dates: bool,
    pub seconds: Option<f64>,
    /// The share of the usual work that it asks for.
    pub effort: f64,
}

#[derive(Default)]
pub struct Labels {
    pub tasks: Vec<(Kind, Label)>,
    pub vehicles: Vec<VehicleLabels>,
    /// Whether routes are wanted with their lines.
    pub geometry: bool,
}

pub struct VehicleLabels {
    pub id: u64,
    pub description: Option<String>,
    pub start: Label,
    pub end: Label,
    pub breaks: Vec<Label>,
}

/// The keys that a step repeats from the problem.
#[derive(Clone, Default, Serialize)]
pub struct Label {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location_index: Option<usize>,
}

impl VroomProblem {
    /// `name` is for messages.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let text = open::decoded(input).map_err(|cause| Error::file(name, cause))?;
        let json = &mut serde_json::Deserializer::from_reader(BufReader::new(Bounded::new(text)));
        let document: document::Document = serde_path_to_error::deserialize(&mut *json)
            .map_err(|cause| Error::file(name, cause))?;
        json.end().map_err(|cause| Error::file(name, cause))?;
        let tasks = document.jobs.as_ref().map_or(0, Vec::len)
            + 2 * document.shipments.as_ref().map_or(0, Vec::len);
        check_counts((name, tasks), (name, document.vehicles.len()))?;
        reader::read(name, document).map_err(|cause| Error::file(name, cause))
    }

    /// Whether any travel or line has to come from a map.
    pub fn needs_map(&self) -> bool {
        let problem = &self.fleet.problem;
        self.labels.geometry
            || problem.vehicles.iter().any(|vehicle| {
                let travel = &problem.travel[vehicle.travel];
                travel.durations.is_empty()
                    || vehicle.counts_distance() && travel.distances.is_empty()
            })
    }
}
