//! Every service, by name.

use axum::http::StatusCode;
use route_router::settings::{Group, Setting};

use super::format::Format::{self, Fit, Geojson, Gpx, Tcx, View};
use super::service::{Input, Service};
use super::{files, isochrone, loops, mapbox, osrm, traces, trips, valhalla};
use crate::reply::{Code, Result, quoted};
use crate::request::options::SettingFilter;
use crate::request::params::Params;
use crate::request::url::Url;

/// What a service is asked about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Coordinates,
    CoordinatesOrFile,
    Tile,
}

/// Reads a service's own options.
type Parser = fn(&mut Params<'_>, Input<'_>) -> Result<Service>;

pub struct Endpoint {
    pub name: &'static str,
    pub subject: Subject,
    pub format: Format,
    pub settings: SettingFilter,
    pub parse: Parser,
}

const fn endpoint(
    name: &'static str,
    format: Format,
    settings: SettingFilter,
    parse: Parser,
) -> Endpoint {
    Endpoint { name, subject: Subject::Coordinates, format, settings, parse }
}

const fn osrm(name: &'static str, settings: SettingFilter, parse: Parser) -> Endpoint {
    endpoint(name, Geojson, settings, parse)
}

const fn of_traces(name: &'static str, format: Format) -> Endpoint {
    let settings: SettingFilter = match format {
        Geojson => |setting| setting.name == "details",
        _ => no_more,
    };
    Endpoint {
        subject: Subject::CoordinatesOrFile,
        ..endpoint(name, format, settings, traces::parse)
    }
}

static SERVICES: &[Endpoint] = &[
    osrm("route", of_osrm_route, osrm::route::parse),
    osrm("table", no_more, osrm::table::parse),
    osrm("nearest", no_more, osrm::nearest::parse),
    osrm("match", of_osrm_steps, osrm::matching::parse),
    osrm("trip", of_osrm_trip, osrm::trip::parse),
    Endpoint { subject: Subject::Tile, ..osrm("tile", no_more, osrm::tile::parse) },
    endpoint("geojson", Geojson, of_route, files::parse),
    endpoint("gpx", Gpx, of_route, files::parse),
    endpoint("fit", Fit, of_trip, files::parse),
    endpoint("tcx", Tcx, of_trip, files::parse),
    endpoint("view", View, of_route, files::parse),
    endpoint("geojson-trip", Geojson, of_trip, trips::parse),
    endpoint("view-trip", View, of_trip, trips::parse),
    endpoint("loop", Geojson, of_loop, loops::parse),
    endpoint("view-loop", View, of_loop, loops::parse),
    endpoint("isochrone", Geojson, no_more, isochrone::parse),
    endpoint("view-isochrone", View, no_more, isochrone::parse),
    of_traces("geojson-match", Geojson),
    of_traces("view-match", View),
];

/// It has a path of its own, so it is none of the services under `/{service}/v1/`.
static DIRECTIONS: Endpoint =
    endpoint("directions", Format::Navigation, of_osrm_route, mapbox::parse);

fn no_more(_: &Setting) -> bool {
    false
}

fn of_trip(setting: &Setting) -> bool {
    matches!(setting.group, Group::Stops | Group::Words)
}

fn of_route(setting: &Setting) -> bool {
    of_trip(setting) || setting.group == Group::Alternatives
}

fn of_loop(setting: &Setting) -> bool {
    matches!(setting.group, Group::Words | Group::Alternatives)
}

fn of_osrm_steps(setting: &Setting) -> bool {
    setting.name == "steps"
}

fn of_osrm_trip(setting: &Setting) -> bool {
    of_osrm_steps(setting) || setting.group == Group::Stops
}

fn of_osrm_route(setting: &Setting) -> bool {
    of_osrm_trip(setting) || setting.group == Group::Alternatives
}

/// The services about places that others may depend on.
pub fn documented() -> impl Iterator<Item = &'static Endpoint> {
    SERVICES.iter().filter(|endpoint| endpoint.subject != Subject::Tile && endpoint.format != View)
}

/// What metrics and the log call the service of a URL.
pub fn name_of(url: &Url<'_>) -> Option<&'static str> {
    valhalla::action_of(url).map(|action| action.label).or(named(url.service).map(|it| it.name))
}

fn named(name: &str) -> Option<&'static Endpoint> {
    SERVICES.iter().chain([&DIRECTIONS]).find(|endpoint| endpoint.name.eq_ignore_ascii_case(name))
}

pub fn endpoint_of(url: &Url<'_>) -> Result<&'static Endpoint> {
    let endpoint = named(url.service);
    if url.profile.is_empty() {
        let message =
            "a URL is /{service}/v1/{profile}/{coordinates}; /openapi.json describes them all";
        let status =
            if endpoint.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::NOT_FOUND };
        return Err(Code::InvalidUrl.because(message).with_status(status));
    }
    endpoint.ok_or_else(|| {
        Code::InvalidService.because(format!(
            "the service {} is not supported: expected tile, or one of {}",
            quoted(url.service),
            documented().map(|endpoint| endpoint.name).collect::<Vec<_>>().join(", "),
        ))
    })
}
