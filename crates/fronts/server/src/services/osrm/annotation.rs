//! A leg's figures between each two points of its line.

use route_router::decimal::tenths;
use route_router::{Leg, Totals, TrackPoint};
use schemars::JsonSchema;
use serde::Serialize;

use super::objects::{add, rounded};
use crate::reply::Result;
use crate::request::params::Params;

pub const CHOICES: &[&str] =
    &["true", "false", "duration", "distance", "weight", "speed", "nodes", "datasources"];

/// The annotations that were asked for.
pub struct Columns(Vec<&'static str>);

/// The figures between each two points of a leg's line.
#[derive(Serialize, JsonSchema)]
pub struct Annotation {
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    datasources: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Metadata>,
}

#[derive(Serialize, JsonSchema)]
struct Metadata {
    datasource_names: [&'static str; 1],
}

impl Columns {
    pub fn read(params: &mut Params<'_>) -> Result<Self> {
        let mut names =
            params.list("annotations", &[',', ';'], |given| given.named(CHOICES, |name| name))?;
        names.retain(|&name| name != "false");
        names.sort_unstable();
        names.dedup();
        Ok(Self(names))
    }

    pub fn of(&self, parts: &[Leg]) -> Option<Annotation> {
        if self.0.is_empty() {
            return None;
        }
        let track = track(parts);
        let wants = |name| self.0.contains(&name) || self.0.contains(&"true");
        let column = |name, figure: fn(Totals) -> f64| {
            wants(name)
                .then(|| track[1..].iter().map(|point| figure(point.from_previous)).collect())
        };
        Some(Annotation {
            duration: column("duration", |totals| rounded(totals.duration_s, 1000.0)),
            distance: column("distance", |totals| rounded(totals.distance_m, 1000.0)),
            weight: column("weight", |totals| rounded(totals.cost, 1000.0)),
            // As in OSRM, it is the road's, without the wait at the turn.
            speed: wants("speed")
                .then(|| track[1..].iter().map(|at| tenths(at.speed_m_s)).collect()),
            nodes: wants("nodes").then(|| track.iter().map(|point| point.node_id).collect()),
            datasources: wants("datasources").then(|| vec![0; track.len() - 1]),
            metadata: wants("datasources").then_some(Metadata { datasource_names: ["profile"] }),
        })
    }
}

/// The track of consecutive legs, without the points between two nodes at which they meet.
pub fn track(parts: &[Leg]) -> Vec<TrackPoint> {
    let mut track = parts[0].track();
    for part in &parts[1..] {
        let mut rest = part.track();
        if let Some(seam) = track.pop_if(|seam| seam.node_id == rest[1].node_id) {
            rest[1].from_previous = add(rest[1].from_previous, seam.from_previous);
        }
        track.extend(&rest[1..]);
    }
    track
}
