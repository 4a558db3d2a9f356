//! The services under `/{service}/v1/`. A new one implements [`Service`], joins [`SERVICES`], and
//! is described in `openapi.json`.

mod files;
mod isochrone;
mod osrm;

use axum::response::Response;
use route_graph::limits::MAX_WAYPOINTS;
use route_router::{Options, Router};

use crate::Settings;
use crate::lanes::Interest;
use crate::reply::{Code, Result};
use crate::request::{Params, Request};

/// Reads a service's own options, given the number of coordinates.
pub type Parser = fn(&mut Params<'_>, usize, &Settings) -> Result<Box<dyn Service>>;

pub const SERVICES: &[(&str, Parser)] = &[
    ("route", osrm::route::parse),
    ("table", osrm::table::parse),
    ("nearest", osrm::nearest::parse),
    ("geojson", files::parse_geojson),
    ("gpx", files::parse_gpx),
    ("isochrone", isochrone::parse),
];

/// A service, with the options that one request gave it.
pub trait Service: Send + Sync {
    /// Changes how the router is made.
    fn adjust(&self, _options: &mut Options) {}

    /// How many searches a hierarchy would speed up.
    fn searches(&self, places: usize) -> usize {
        places - 1
    }

    /// A rough measure of the work, in places.
    fn size(&self, places: usize) -> usize {
        places
    }

    fn answer(&self, job: &Job<'_>) -> Result<Response>;
}

pub struct Job<'a> {
    pub router: &'a Router,
    pub request: &'a Request,
    pub interest: &'a Interest,
}

/// How many unknown ways a reply names.
const MOST_LISTED: usize = 100;

impl Job<'_> {
    /// What the client should know about its what-if.
    fn notices(&self) -> Vec<String> {
        let unknown = self.router.unknown_ways();
        let listed = unknown.iter().take(MOST_LISTED);
        let listed =
            listed.map(|id| format!("way {id} is not a road of this map, so it changes nothing"));
        let more = unknown.len().saturating_sub(MOST_LISTED);
        let more = (more > 0).then(|| format!("nor are {more} more of the ways given"));
        listed.chain(more).chain(self.router.notices()).collect()
    }
}

fn check_at_least_two(places: usize) -> Result<()> {
    match places {
        ..2 => Err(Code::InvalidOptions.because("there must be at least two coordinates")),
        _ => Ok(()),
    }
}

/// Checks the number of a route's places, and reads whether it must keep straight on at its vias.
fn read_continue_straight(params: &mut Params<'_>, places: usize) -> Result<Option<bool>> {
    check_at_least_two(places)?;
    if places > MAX_WAYPOINTS {
        let message = format!("a route has at most {MAX_WAYPOINTS} coordinates, not {places}");
        return Err(Code::TooBig.because(message));
    }
    let choices = [("default", None), ("true", Some(true)), ("false", Some(false))];
    Ok(params.choice("continue_straight", &choices)?.flatten())
}
