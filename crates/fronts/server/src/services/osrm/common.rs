//! The options, waypoints and refusals that OSRM's services share.

use route_router::{Error, ErrorKind, LatLon, Stop};

use super::geometry::Encoding;
use super::objects::{Waypoint, rounded};
use crate::reply::{Code, Refusal, Result};
use crate::request::params::Params;
use crate::services::service::{Input, Job};

pub const WIDER_SEARCH: &str = "radiuses=unlimited lifts the limit";

/// The options that every OSRM service takes, beyond those for each coordinate.
#[derive(Clone, Copy)]
pub struct Common {
    hints: bool,
    pub has_waypoints: bool,
    /// Clients look for each waypoint on the line, so it is rounded as the line is.
    pub encoding: Encoding,
}

impl Common {
    pub fn read(params: &mut Params<'_>, input: &mut Input<'_>) -> Result<Self> {
        // OSRM's refusals give no cause, and finding one can take a search of the whole map.
        input.request.options.explain = false;
        // A hint only saves time, and every usable road may be snapped to, so these change nothing.
        params.all("hints");
        params.choice("snapping", &[("default", ()), ("any", ())])?;
        params.choice("format", &[("json", ())])?;
        Ok(Self {
            hints: params.flag("generate_hints")?.unwrap_or(true),
            has_waypoints: !params.flag("skip_waypoints")?.unwrap_or(false),
            encoding: Encoding::Geojson,
        })
    }

    /// The waypoint of a stop, with the members that are particular to a service.
    pub fn waypoint<T>(self, stop: Stop, more: T) -> Waypoint<T> {
        let distance = rounded(stop.snap_m, 1000.0);
        Waypoint { name: stop.road, distance, ..self.unsnapped(stop.place, more) }
    }

    /// The waypoint of a coordinate that has no road.
    pub fn unsnapped<T>(self, place: LatLon, more: T) -> Waypoint<T> {
        let (hint, location) = (self.hints.then_some(""), self.encoding.location(place));
        Waypoint { hint, location, name: String::new(), distance: 0.0, more }
    }
}

/// The coordinates at which legs start and end. All of them, unless `waypoints` says otherwise.
pub fn read_waypoints(params: &mut Params<'_>, places: usize) -> Result<Vec<usize>> {
    let waypoints: Vec<usize> = params.list("waypoints", &[';'], |given| given.whole())?;
    if waypoints.is_empty() {
        return Ok((0..places).collect());
    }
    let spans_all = waypoints[0] == 0 && waypoints.last() == Some(&(places - 1));
    if !spans_all || !waypoints.is_sorted_by(|a, b| a < b) {
        let message = format!("waypoints are indices that rise from 0 to {}", places - 1);
        return Err(Code::InvalidValue.because(message));
    }
    Ok(waypoints)
}

/// Clients find the coordinate's index by the words before it, so those are OSRM's.
pub fn no_segment(job: &Job, index: usize) -> Refusal {
    let place = job.places[index];
    let facing = if place.bearing.is_some() { " with that bearing" } else { "" };
    let has_road = |at: LatLon| matches!(job.router.snap(at), Ok(Some(_)));
    let looks_swapped = || !has_road(place.place) && place.place.swapped().is_some_and(has_road);
    let within = match place.max_snap_m.unwrap_or(job.options().max_snap_m) {
        f64::INFINITY => String::new(),
        metres if looks_swapped() => {
            format!(" within {metres} m. The two look swapped: a request takes longitude first")
        }
        metres => format!(" within {metres} m ({WIDER_SEARCH})"),
    };
    Code::NoSegment.because(format!(
        "Could not find a matching segment for coordinate {index}: longitude {}, latitude {} has no \
         road for {}{facing}{within}",
        place.place.lon(),
        place.place.lat(),
        job.options().profile.name(),
    ))
}

pub fn refusal(job: &Job, error: Error) -> Refusal {
    match (error.kind(), error.place()) {
        (ErrorKind::NoRoadNearby, Some(index)) => no_segment(job, index),
        (ErrorKind::NoRoute, Some(index)) => Code::NoRoute.because(format!(
            "there is no route to coordinate {index} from the one before; /geojson/v1 says why"
        )),
        _ => error.into(),
    }
}
