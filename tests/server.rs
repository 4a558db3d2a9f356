//! `route serve`, through real sockets.

mod access;
pub mod client;
mod connections;
mod limits;
mod mutations;
mod named;
mod navigation;
mod notices;
mod observing;
mod openapi;
mod ours;
mod plans;
#[cfg(unix)]
mod reloading;
mod routes;
mod tables;
mod traces;
mod valhalla;
mod whole_api;

use route_testkit::AsciiMap;

/// A block with a toll road along its top and a footway through it, and an island far away.
fn town() -> AsciiMap {
    AsciiMap::new(
        "
        a-1-b-2-3-c-4-d
            |     |
            g-----h
            |     |
            e--5--f

                                                                         x-9-y",
    )
    .way("ab", "name=West Street")
    .way("bc", "name=Toll \"Road\" <b>, toll=yes, maxheight=3")
    .way("cd", "name=East Street")
    .way("gh", "highway=footway")
    .ways(["bge", "ef", "fhc", "xy"])
}

/// The points of a drawing, as a URL has them.
fn at(map: &AsciiMap, names: &str) -> String {
    let places = names.chars().map(|name| map.place(name));
    places.map(|place| format!("{},{}", place.lon(), place.lat())).collect::<Vec<_>>().join(";")
}

/// The points of the town, as a URL has them.
fn in_town(names: &str) -> String {
    at(&town(), names)
}

fn number(value: &serde_json::Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}
