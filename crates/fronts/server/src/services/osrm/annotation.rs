//! A leg's figures between each two points of its line.

use std::iter::{repeat, repeat_n};

use route_router::decimal::tenths;
use route_router::{Leg, RoadPart, Totals, TrackPoint};
use schemars::JsonSchema;
use serde::Serialize;

use super::guidance::{KM_PER_MILE, counts_miles};
use super::objects::rounded;
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::joined::{add, moving};

pub const CHOICES: &[&str] = &[
    "true",
    "false",
    "duration",
    "distance",
    "weight",
    "speed",
    "nodes",
    "datasources",
    "congestion",
    "congestion_numeric",
    "closure",
    "maxspeed",
];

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
    #[serde(skip_serializing_if = "Option::is_none")]
    maxspeed: Option<Vec<MaxSpeed>>,
    /// Always `unknown`, and null.
    #[serde(skip_serializing_if = "Option::is_none")]
    congestion: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    congestion_numeric: Option<Vec<Option<u8>>>,
}

/// A speed limit, as its sign has it.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum MaxSpeed {
    Known { speed: u32, unit: &'static str },
    Unlimited { none: bool },
    Unknown { unknown: bool },
}

impl MaxSpeed {
    pub fn of(road: &RoadPart<'_>) -> Self {
        let Some(kmh) = road.limit_kmh else { return Self::Unknown { unknown: true } };
        if kmh.is_infinite() {
            return Self::Unlimited { none: true };
        }
        // A limit in the other unit than its country's shows by being a round figure in that alone.
        let (mph, is_whole) =
            (kmh / KM_PER_MILE, |figure: f64| (figure - figure.round()).abs() < 1e-3);
        let is_tagged_metric = || road.tag("maxspeed").is_some_and(|tag| tag.parse() == Ok(kmh));
        match is_whole(mph) && !is_whole(kmh) || counts_miles(road.country) && !is_tagged_metric() {
            true => Self::Known { speed: mph.round() as u32, unit: "mph" },
            false => Self::Known { speed: kmh.round() as u32, unit: "km/h" },
        }
    }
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

    pub fn of(&self, parts: &[Leg], keeps_vias: bool) -> Option<Annotation> {
        if self.0.is_empty() {
            return None;
        }
        let (track, limits): (Vec<_>, Vec<_>) = match self.0.contains(&"maxspeed") {
            true => track_with(parts, keeps_vias, limits).into_iter().unzip(),
            false => (track(parts, keeps_vias), Vec::new()),
        };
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
            maxspeed: limits.split_first().map(|(_, limits)| limits.into()),
            congestion: self.0.contains(&"congestion").then(|| vec!["unknown"; track.len() - 1]),
            congestion_numeric: self
                .0
                .contains(&"congestion_numeric")
                .then(|| vec![None; track.len() - 1]),
        })
    }
}

/// The limit up to each point of a leg's line.
fn limits(leg: &Leg) -> impl Iterator<Item = MaxSpeed> {
    let of_road = |road: RoadPart<'_>| repeat_n(MaxSpeed::of(&road), road.points.len() - 1);
    [MaxSpeed::Unknown { unknown: true }]
        .into_iter()
        .chain(leg.roads().into_iter().flat_map(of_road))
}

/// The track of consecutive legs. OSRM leaves out the points between two nodes at which they meet.
/// Navigation apps need those kept, since they count along the steps' lines, which have them.
pub fn track(parts: &[Leg], keeps_vias: bool) -> Vec<TrackPoint> {
    track_with(parts, keeps_vias, |_| repeat(())).into_iter().map(|(point, ())| point).collect()
}

/// The same, with something more for each point.
fn track_with<'a, T, More: Iterator<Item = T>>(
    parts: &'a [Leg],
    keeps_vias: bool,
    more: impl Fn(&'a Leg) -> More,
) -> Vec<(TrackPoint, T)> {
    let parts = if keeps_vias { moving(parts) } else { parts.iter().collect() };
    let mut tracks =
        parts.into_iter().map(|leg| Vec::from_iter(leg.track().into_iter().zip(more(leg))));
    let mut track = tracks.next().unwrap_or_default();
    for mut rest in tracks {
        let next = &mut rest[1].0;
        if let Some((seam, _)) =
            track.pop_if(|(seam, _)| !keeps_vias && seam.node_id == next.node_id)
        {
            next.from_previous = add(next.from_previous, seam.from_previous);
        }
        track.extend(rest.into_iter().skip(1));
    }
    track
}
