//! Every service, by name.

use axum::http::StatusCode;
use route_router::settings::{Group, Setting};

use super::format::Format::{self, Geojson, Gpx, Html, View};
use super::service::{Input, Service};
use super::{files, isochrone, osrm, traces, trips};
use crate::reply::{Code, Result, quoted};
use crate::request::options::Chosen;
use crate::request::params::Params;
use crate::request::url::Url;

/// What a service is asked about.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Coordinates,
    CoordinatesOrFile,
    Tile,
}

/// Reads a service's own options.
type Parser = fn(&mut Params<'_>, Input<'_>) -> Result<Box<dyn Service>>;

pub struct Kind {
    pub name: &'static str,
    pub takes: Takes,
    pub format: Format,
    pub settings: Chosen,
    pub parse: Parser,
}

const fn kind(name: &'static str, format: Format, settings: Chosen, parse: Parser) -> Kind {
    Kind { name, takes: Takes::Coordinates, format, settings, parse }
}

const fn osrm(name: &'static str, settings: Chosen, parse: Parser) -> Kind {
    kind(name, Geojson, settings, parse)
}

const fn of_traces(name: &'static str, format: Format) -> Kind {
    Kind { takes: Takes::CoordinatesOrFile, ..kind(name, format, no_more, traces::parse) }
}

static SERVICES: &[Kind] = &[
    osrm("route", |s| of_osrm_trip(s) || s.group == Group::Alternatives, osrm::route::parse),
    osrm("table", no_more, osrm::table::parse),
    osrm("nearest", no_more, osrm::nearest::parse),
    osrm("match", of_osrm_steps, osrm::matching::parse),
    osrm("trip", of_osrm_trip, osrm::trip::parse),
    Kind { takes: Takes::Tile, ..osrm("tile", no_more, osrm::tile::parse) },
    kind("geojson", Geojson, of_route, files::parse),
    kind("gpx", Gpx, of_route, files::parse),
    kind("html", Html, of_route, files::parse),
    kind("view", View, of_route, files::parse),
    kind("geojson-trip", Geojson, of_trip, trips::parse),
    kind("gpx-trip", Gpx, of_trip, trips::parse),
    kind("html-trip", Html, of_trip, trips::parse),
    kind("view-trip", View, of_trip, trips::parse),
    kind("isochrone", Geojson, no_more, isochrone::parse),
    kind("html-isochrone", Html, no_more, isochrone::parse),
    kind("view-isochrone", View, no_more, isochrone::parse),
    of_traces("geojson-match", Geojson),
    of_traces("gpx-match", Gpx),
    of_traces("html-match", Html),
    of_traces("view-match", View),
];

fn no_more(_: &Setting) -> bool {
    false
}

fn of_trip(setting: &Setting) -> bool {
    matches!(setting.group, Group::Stops | Group::Words)
}

fn of_route(setting: &Setting) -> bool {
    of_trip(setting) || setting.group == Group::Alternatives
}

fn of_osrm_steps(setting: &Setting) -> bool {
    setting.name == "steps"
}

fn of_osrm_trip(setting: &Setting) -> bool {
    of_osrm_steps(setting) || setting.group == Group::Stops
}

/// The services about places that others may depend on.
pub fn documented() -> impl Iterator<Item = &'static Kind> {
    let is_the_pages = |kind: &Kind| kind.format.is_page() || kind.name.starts_with("gpx-");
    SERVICES.iter().filter(move |kind| kind.takes != Takes::Tile && !is_the_pages(kind))
}

/// Whether a path starts with the name of a service.
pub fn names_service(path: &str) -> bool {
    let first = path.get(1..).and_then(|path| path.split_once('/'));
    first.is_some_and(|(name, _)| SERVICES.iter().any(|kind| kind.name == name))
}

pub fn kind_named(url: &Url<'_>) -> Result<&'static Kind> {
    let kind = SERVICES.iter().find(|kind| kind.name.eq_ignore_ascii_case(url.service));
    if url.profile.is_empty() {
        let message =
            "a URL is /{service}/v1/{profile}/{coordinates}; /openapi.json describes them all";
        let status = if kind.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::NOT_FOUND };
        return Err(Code::InvalidUrl.because(message).with_status(status));
    }
    kind.ok_or_else(|| {
        Code::InvalidService.because(format!(
            "the service {} is not supported: expected tile, or one of {}",
            quoted(url.service),
            documented().map(|kind| kind.name).collect::<Vec<_>>().join(", "),
        ))
    })
}
