//! OSRM's services, and what their requests and replies share.

mod annotation;
mod geometry;
pub mod nearest;
pub mod route;
mod steps;
pub mod table;

use route_router::{LatLon, Stop, Totals};
use serde::Serialize;

use super::Job;
use crate::reply::{Code, Refusal, Result};
use crate::request::Params;

/// The options that every OSRM service takes, beyond those for each coordinate.
#[derive(Clone, Copy)]
struct General {
    hints: bool,
    skip_waypoints: bool,
}

impl General {
    fn read(params: &mut Params<'_>) -> Result<Self> {
        // A hint only saves time, and every usable road may be snapped to, so these change nothing.
        params.texts("hints");
        params.choice("snapping", &[("default", ()), ("any", ())])?;
        params.choice("format", &[("json", ())])?;
        Ok(Self {
            hints: params.flag("generate_hints")?.unwrap_or(true),
            skip_waypoints: params.flag("skip_waypoints")?.unwrap_or(false),
        })
    }

    fn waypoint(self, stop: &Stop) -> Waypoint<'_> {
        Waypoint {
            hint: self.hints.then_some(""),
            location: location(stop.place),
            name: &stop.road,
            distance: rounded(stop.snap_m, 1000.0),
            nodes: None,
        }
    }

    fn waypoints<'a>(self, stops: impl IntoIterator<Item = &'a Stop>) -> Option<Vec<Waypoint<'a>>> {
        (!self.skip_waypoints).then(|| stops.into_iter().map(|stop| self.waypoint(stop)).collect())
    }
}

#[derive(Serialize)]
struct Waypoint<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    location: [f64; 2],
    name: &'a str,
    distance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<[i64; 2]>,
}

#[derive(Serialize)]
struct Figures {
    distance: f64,
    duration: f64,
    weight: f64,
}

impl Figures {
    fn sum(parts: impl IntoIterator<Item = Totals>) -> Self {
        let Totals { distance_m, duration_s, cost, .. } =
            parts.into_iter().fold(Totals::default(), add);
        Self { distance: tenths(distance_m), duration: tenths(duration_s), weight: tenths(cost) }
    }
}

fn add(mut sum: Totals, part: Totals) -> Totals {
    sum.distance_m += part.distance_m;
    sum.duration_s += part.duration_s;
    sum.cost += part.cost;
    sum
}

/// Clients find the coordinate's index by the words before it, so those are OSRM's.
fn no_segment(job: &Job<'_>, index: usize) -> Refusal {
    let place = job.request.places[index];
    let facing = if place.bearing.is_some() { " with that bearing" } else { "" };
    let within = match place.max_snap_m.unwrap_or(job.request.options.max_snap_m) {
        f64::INFINITY => String::new(),
        metres => format!(" within {metres} m (radiuses=unlimited lifts the limit)"),
    };
    Code::NoSegment.because(format!(
        "Could not find a matching segment for coordinate {index}: longitude {}, latitude {} has no \
         road for {}{facing}{within}",
        place.place.lon(),
        place.place.lat(),
        job.request.options.profile,
    ))
}

fn location(place: LatLon) -> [f64; 2] {
    [place.lon(), place.lat()]
}

fn rounded(figure: f64, parts: f64) -> f64 {
    (figure * parts).round() / parts
}

fn tenths(figure: f64) -> f64 {
    rounded(figure, 10.0)
}
