//! The one table of settings. The command line, URLs, JSON bodies and Python keywords all fill a
//! [`Request`] through it, so a new row reaches every front.

use route_input::time::Time;
use route_profile::units;

use super::given::{Given, SettingError, malformed};
use super::sources::Sources;
use route_engine::request::{Algorithm, Optimize, Options, SnapTo};
use route_engine::request::{Avoid, WhatIf};
use route_formats::Extras;

/// All that is asked, but for the places.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to travel and search.
    pub options: Options,
    /// What to write.
    pub extras: Extras,
    /// How many other routes are wanted.
    pub alternatives: usize,
}

/// Settings that apply to the same questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The profile, the metric, and what counts towards it.
    Travel,
    /// How places snap and routes are searched. A server decides these itself.
    Search,
    /// The date, the hour and their traffic.
    Time,
    /// Changes to the map and the vehicle.
    WhatIf,
    /// How a route meets its places.
    Stops,
    /// Other routes.
    Alternatives,
    /// What a route is written with.
    Words,
}

/// What a setting takes. The text names the value in a usage line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// On or off.
    Nothing,
    /// One value. Of two, the later wins.
    One(&'static str),
    /// Values that add up, given apart or between commas.
    List(&'static str),
    /// Files that add up, or what they would hold.
    Files(&'static str),
}

type Apply = fn(&mut Request, Given<'_>, &Sources<'_>) -> Result<(), SettingError>;

/// One option, on every front.
pub struct Setting {
    /// With `_` between words, where a flag has `-`.
    pub name: &'static str,
    /// The questions to which it applies.
    pub group: Group,
    /// Its values' shape.
    pub takes: Takes,
    /// One line of help.
    pub help: &'static str,
    /// Its values, if they are few.
    pub choices: fn() -> Vec<&'static str>,
    apply: Apply,
}

impl Setting {
    const fn new(
        group: Group,
        name: &'static str,
        takes: Takes,
        help: &'static str,
        apply: Apply,
    ) -> Self {
        Self { name, group, takes, help, choices: Vec::new, apply }
    }

    const fn among(self, choices: fn() -> Vec<&'static str>) -> Self {
        Self { choices, ..self }
    }

    /// The setting of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.name == name)
    }

    /// Puts a value into a request. `Options::check` then judges the options together.
    pub fn apply(
        &self,
        request: &mut Request,
        given: Given<'_>,
        sources: &Sources<'_>,
    ) -> Result<(), SettingError> {
        match self.takes {
            Takes::List(_) => (given.items(&[',', ';']).into_iter())
                .try_for_each(|item| (self.apply)(request, item, sources)),
            _ => (self.apply)(request, given, sources),
        }
    }
}

fn set<T>(field: &mut T, value: Result<T, SettingError>) -> Result<(), SettingError> {
    value.map(|value| *field = value)
}

fn names<T: Copy>(values: &[T], name: fn(T) -> &'static str) -> Vec<&'static str> {
    values.iter().copied().map(name).collect()
}

fn keep_off(what_if: &mut WhatIf, kind: Avoid) {
    if !what_if.avoid.contains(&kind) {
        what_if.avoid.push(kind);
    }
}

fn length(given: Given<'_>) -> Result<Option<f64>, SettingError> {
    given
        .parsed(|text| units::length_m(text).ok_or("expected a length, such as 3.5 or 11'6\""))
        .map(Some)
}

fn weight(given: Given<'_>) -> Result<Option<f64>, SettingError> {
    given
        .parsed(|text| units::weight_t(text).ok_or("expected a weight, such as 7.5 or 3500kg"))
        .map(Some)
}

/// OSRM's clients send `true` for one.
fn alternatives(given: Given<'_>) -> Result<usize, SettingError> {
    let count = given.switch().map(usize::from).or_else(|_| given.whole()).ok();
    let count = count.ok_or_else(|| malformed("expected a number of routes, true or false"))?;
    Ok(count.min(crate::Router::MAX_ALTERNATIVES))
}

/// Every setting, in the order of the help.
#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    Setting::new(Group::Travel, "profile", Takes::One("PROFILE"),
        "car, bike, foot, truck, wheelchair, racing, gravel, mtb, hike, or a FILE.toml of your own [default: car]",
        |r, given, sources| set(&mut r.options.profile, sources.profile(given))),
    Setting::new(Group::Travel, "optimize", Takes::One("OPTIMIZE"),
        "What to minimise [default: time]",
        |r, given, _| set(&mut r.options.optimize, given.named(Optimize::ALL, Optimize::name)))
        .among(|| names(Optimize::ALL, Optimize::name)),
    Setting::new(Group::Travel, "door_to_door", Takes::Nothing,
        "Count the walk between each place and its road, in a straight line at 5 km/h",
        |r, given, _| set(&mut r.options.door_to_door, given.switch())),
    Setting::new(Group::Search, "algorithm", Takes::One("ALGORITHM"),
        "How to search; auto is the fastest exact method at hand [default: auto]",
        |r, given, _| set(&mut r.options.algorithm, given.named(Algorithm::ALL, Algorithm::name)))
        .among(|| names(Algorithm::ALL, Algorithm::name)),
    Setting::new(Group::Search, "snap", Takes::One("SNAP"),
        "Start and end at the nearest point along a road, or at the nearest intersection [default: road]",
        |r, given, _| set(&mut r.options.snap, given.named(SnapTo::ALL, SnapTo::name)))
        .among(|| names(SnapTo::ALL, SnapTo::name)),
    Setting::new(Group::Search, "max_snap", Takes::One("METRES"),
        "How far a point may be from a usable road [default: 2000]",
        |r, given, _| set(&mut r.options.max_snap_m, given.parsed(str::parse))),

    Setting::new(Group::Time, "depart", Takes::One("TIME"),
        "When to leave: 2026-07-01T08:30 is local time at the start; add Z or an offset for an instant; now; or any, for no timed rules and empty roads [default: an ordinary working day, by day]",
        |r, given, _| set(&mut r.options.depart, given.parsed(str::parse::<Time>).map(Some))),
    Setting::new(Group::Time, "arrive", Takes::One("TIME"),
        "Leave as late as possible to arrive by this time, which is local to the goal; any is the same as for depart",
        |r, given, _| set(&mut r.options.arrive, given.parsed(str::parse::<Time>).map(Some))),
    Setting::new(Group::Time, "traffic", Takes::One("TRAFFIC"),
        "typical, free, or a FILE.traffic from `route learn` [default: typical]",
        |r, given, sources| set(&mut r.options.traffic, sources.traffic(given).map(Some))),
    Setting::new(Group::Time, "live", Takes::One("FILE.csv"),
        "Speeds and closures that hold now: CSV with way_id,speed_kmh and perhaps direction and until, or OSRM's from_node,to_node,speed; 0 closes",
        |r, given, sources| sources.live(given, &mut r.options.live)),

    Setting::new(Group::WhatIf, "avoid", Takes::List("KINDS"),
        "Kinds of road to keep off",
        |r, given, _| given.named(Avoid::ALL, Avoid::name).map(|kind| keep_off(&mut r.options.what_if, kind)))
        .among(|| names(Avoid::ALL, Avoid::name)),
    Setting::new(Group::WhatIf, "avoid_area", Takes::Files("FILE"),
        "GeoJSON polygons that no route may enter; repeat it for more files",
        |r, given, sources| sources.areas(given).map(|areas| r.options.what_if.areas.extend(areas))),
    Setting::new(Group::WhatIf, "close", Takes::List("WAY_IDS"),
        "OSM ways that no route may use",
        |r, given, _| given.way_id().map(|way| r.options.what_if.close.push(way))),
    Setting::new(Group::WhatIf, "speeds", Takes::Files("FILE.csv"),
        "CSV with way_id,speed_kmh and perhaps direction, to replace the map's speeds; 0 closes",
        |r, given, sources| sources.speeds(given).map(|speeds| r.options.what_if.speeds.extend(speeds))),
    Setting::new(Group::WhatIf, "height", Takes::One("M"),
        "The vehicle's height in metres, or with a unit (11'6\") [a truck's default: 4]",
        |r, given, _| set(&mut r.options.what_if.height_m, length(given))),
    Setting::new(Group::WhatIf, "width", Takes::One("M"),
        "The vehicle's width in metres, or with a unit [a truck's default: 2.55]",
        |r, given, _| set(&mut r.options.what_if.width_m, length(given))),
    Setting::new(Group::WhatIf, "length", Takes::One("M"),
        "The vehicle's length in metres, or with a unit [a truck's default: 16.5]",
        |r, given, _| set(&mut r.options.what_if.length_m, length(given))),
    Setting::new(Group::WhatIf, "weight", Takes::One("T"),
        "The vehicle's weight in tonnes, or with a unit (3500kg) [a truck's default: 40]",
        |r, given, _| set(&mut r.options.what_if.weight_t, weight(given))),
    Setting::new(Group::WhatIf, "axle_load", Takes::One("T"),
        "The load on its heaviest axle in tonnes, or with a unit [a truck's default: 11.5]",
        |r, given, _| set(&mut r.options.what_if.axle_load_t, weight(given))),
    Setting::new(Group::WhatIf, "hazmat", Takes::Nothing,
        "The vehicle carries dangerous goods",
        |r, given, _| set(&mut r.options.what_if.hazmat, given.switch())),

    Setting::new(Group::Stops, "curb", Takes::Nothing,
        "Arrive with each place on the kerb side",
        |r, given, _| set(&mut r.options.curb, given.switch())),
    Setting::new(Group::Stops, "no_u_turns", Takes::Nothing,
        "Leave each via point or stop in the direction in which it was reached",
        |r, given, _| set(&mut r.options.no_u_turns, given.switch())),
    Setting::new(Group::Alternatives, "alternatives", Takes::One("N"),
        "Add up to this many other routes",
        |r, given, _| set(&mut r.alternatives, alternatives(given))),

    Setting::new(Group::Words, "steps", Takes::Nothing,
        "Add turn-by-turn directions",
        |r, given, _| set(&mut r.extras.steps, given.switch())),
    Setting::new(Group::Words, "details", Takes::Nothing,
        "Add each way of the route, with its length, time, name and tags",
        |r, given, _| set(&mut r.extras.details, given.switch())),
    Setting::new(Group::Words, "language", Takes::One("TAG"),
        "The language of directions and text, such as de or pt-BR [default: en]",
        |r, given, _| set(&mut r.extras.language, given.parsed(str::parse))),
    Setting::new(Group::Words, "units", Takes::One("UNITS"),
        "The units of directions and text; fields stay metric [default: metric]",
        |r, given, _| set(&mut r.extras.units, given.parsed(str::parse)))
        .among(|| vec!["metric", "imperial"]),
];
