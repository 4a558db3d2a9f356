//! A route as Valhalla's trip.

use axum::response::Response;
use jiff::{SignedDuration, Timestamp};
use route_router::geometry::FOOT_M;
use route_router::geometry::{bearing, turn_angle};
use route_router::{Avoid, Language, LatLon, RoadPart, Route, Totals, Units};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::locations::{Kind, Location};
use super::maneuver::{Detail, Maneuver, ManeuverStyle};
use super::query::{Lengths, Query, switch, travel_of};
use super::warnings;
use crate::reply::{self, Result};
use crate::services::joined::{Joined, add};
use crate::services::osrm::geometry::{Encoding, Geometry};
use crate::services::osrm::rounded;
use crate::services::service::Job;
use crate::services::stages::Stages;

const DETAILS: &[(&str, Detail)] = &[
    ("none", Detail::None),
    ("maneuvers", Detail::Maneuvers),
    ("instructions", Detail::Instructions),
];
const LEAST_ELEVATION_INTERVAL_M: f64 = 10.0;

/// A route, and what it was asked with.
pub struct Planned<'a> {
    pub stages: Stages<'a>,
    /// The stops that the reply lists, each with its location and that one's index in the request.
    pub locations: Vec<(usize, &'a Location, usize)>,
}

pub struct TripStyle {
    maneuvers: ManeuverStyle,
    language: Language,
    locale: String,
    has_ring_exits: bool,
    elevation_interval_m: Option<f64>,
}

#[derive(Serialize)]
struct Reply<'a> {
    trip: Trip<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alternates: Vec<Reply<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
}

#[derive(Serialize)]
struct Trip<'a> {
    locations: Vec<Map<String, Value>>,
    legs: Vec<Leg<'a>>,
    summary: Summary,
    status_message: &'static str,
    status: u8,
    units: &'static str,
    language: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    warnings: Option<Value>,
}

#[derive(Serialize)]
struct Leg<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    maneuvers: Option<Vec<Maneuver<'a>>>,
    #[serde(flatten)]
    elevation: Option<Elevation>,
    summary: Summary,
    shape: Geometry,
}

#[derive(Serialize)]
struct Elevation {
    elevation_interval: f64,
    elevation: Vec<Option<f64>>,
}

#[derive(Serialize)]
struct Summary {
    has_time_restrictions: bool,
    has_toll: bool,
    has_highway: bool,
    has_ferry: bool,
    min_lat: f64,
    min_lon: f64,
    max_lat: f64,
    max_lon: f64,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
pub struct Figures {
    time: f64,
    length: f64,
    cost: f64,
}

impl Figures {
    pub fn new(totals: Totals, lengths: Lengths) -> Self {
        let [time, cost] = [totals.duration_s, totals.cost].map(|figure| rounded(figure, 1e3));
        Self { time, length: lengths.of(totals.distance_m), cost }
    }
}

impl TripStyle {
    pub fn read(
        query: &mut Query<'_>,
        locale: Option<String>,
        has_ring_exits: bool,
    ) -> Result<Self> {
        let params = &mut query.params;
        let is_silent = params.value("narrative", switch)? == Some(false);
        let usual = if is_silent { Detail::None } else { Detail::Instructions };
        let detail = params.choice("directions_type", DETAILS)?.unwrap_or(usual);
        let has_lanes = params.value("turn_lanes", switch)?.unwrap_or(false);
        let interval_m = params.value("elevation_interval", |given| given.number())?;
        let mut interval_m = interval_m.filter(|&metres| metres > 0.0);
        if !query.served.map.has_heights() && interval_m.take().is_some() {
            query.warnings.add("the map has no heights, so elevation_interval was ignored");
        }
        let travel = travel_of(query.request.options.profile);
        Ok(Self {
            maneuvers: ManeuverStyle { detail, has_lanes, lengths: query.lengths(), travel },
            language: query.request.extras.language,
            locale: locale.unwrap_or_else(|| "en-US".into()),
            has_ring_exits,
            elevation_interval_m: interval_m
                .map(|metres| metres.clamp(LEAST_ELEVATION_INTERVAL_M, 1e8)),
        })
    }

    /// The first is the trip, and any others its alternates.
    pub fn reply(&self, job: &Job, routes: &[Planned<'_>], notices: Vec<String>) -> Response {
        let reply = |planned| Reply { trip: self.trip(planned), alternates: Vec::new(), id: None };
        let (mut best, mut members) = (reply(&routes[0]), warnings::members(job, notices));
        (best.id, best.trip.warnings) = (members.remove("id"), members.remove("warnings"));
        reply::json(&Reply { alternates: routes[1..].iter().map(reply).collect(), ..best })
    }

    fn trip<'a>(&'a self, planned: &'a Planned<'_>) -> Trip<'a> {
        let (stages, route) = (&planned.stages, planned.stages.route);
        let joined = Vec::from_iter((0..stages.count()).map(|stage| {
            let leg = Joined::new(stages.parts(stage), self.language).ending_at(stages.via(stage));
            if self.has_ring_exits { leg.with_ring_exits() } else { leg }
        }));
        let (heights, mut start_m) = (self.elevation_interval_m.map(|_| heights_along(route)), 0.0);
        let legs = joined.iter().map(|leg| {
            let from_m = start_m;
            start_m += leg.line.windows(2).map(|pair| pair[0].distance_m(pair[1])).sum::<f64>();
            Leg {
                maneuvers: self.maneuvers.of(leg),
                elevation: heights.as_ref().and_then(|all| self.elevation(all, from_m, start_m)),
                summary: self.summary(std::slice::from_ref(leg)),
                shape: Encoding::Polyline(6).encode(&leg.line),
            }
        });
        Trip {
            legs: legs.collect(),
            locations: locations(planned),
            summary: self.summary(&joined),
            status_message: "Found route between points",
            status: 0,
            units: self.maneuvers.lengths.name(),
            language: &self.locale,
            warnings: None,
        }
    }

    fn summary(&self, legs: &[Joined<'_>]) -> Summary {
        let any =
            |test: &dyn Fn(&RoadPart<'_>) -> bool| legs.iter().flat_map(Joined::roads).any(test);
        let extreme = |degrees: fn(LatLon) -> f64, pick: fn(f64, f64) -> f64| {
            let all = legs.iter().flat_map(|leg| &leg.line).map(|&place| degrees(place));
            rounded(all.reduce(pick).unwrap_or_default(), 1e6)
        };
        let totals = legs.iter().map(|leg| leg.totals).fold(Totals::default(), add);
        Summary {
            has_time_restrictions: any(&|road| road.is_timed),
            has_toll: any(&|road| road.is(Avoid::Toll)),
            has_highway: any(&|road| road.is(Avoid::Motorway)),
            has_ferry: any(&|road| road.is(Avoid::Ferry)),
            min_lat: extreme(LatLon::lat, f64::min),
            min_lon: extreme(LatLon::lon, f64::min),
            max_lat: extreme(LatLon::lat, f64::max),
            max_lon: extreme(LatLon::lon, f64::max),
            figures: Figures::new(totals, self.maneuvers.lengths),
        }
    }

    /// The heights at each interval from a leg's start, and at its end.
    fn elevation(
        &self,
        heights: &[(f64, Option<f64>)],
        from_m: f64,
        to_m: f64,
    ) -> Option<Elevation> {
        let interval_m = self.elevation_interval_m?;
        let unit_m = if self.maneuvers.lengths.0 == Units::Imperial { FOOT_M } else { 1.0 };
        let height = |at_m: f64| {
            let next = heights.partition_point(|&(metres, _)| metres < at_m).min(heights.len() - 1);
            let ((near_m, near), (far_m, far)) = (heights[next.saturating_sub(1)], heights[next]);
            let share = if far_m > near_m { (at_m - near_m) / (far_m - near_m) } else { 0.0 };
            Some(rounded((near? + (far? - near?) * share) / unit_m, 10.0))
        };
        let marks = (0..).map(|count| from_m + f64::from(count) * interval_m);
        let elevation = marks.take_while(|&at_m| at_m < to_m).chain([to_m]).map(height).collect();
        Some(Elevation { elevation_interval: rounded(interval_m / unit_m, 10.0), elevation })
    }
}

/// For each point of the line, the metres to it and its height.
fn heights_along(route: &Route) -> Vec<(f64, Option<f64>)> {
    let (line, heights, mut metres) = (route.line(), route.heights().unwrap_or_default(), 0.0);
    let point = |index: usize| {
        metres += line[index.saturating_sub(1)].distance_m(line[index]);
        (metres, heights.get(index).copied().flatten())
    };
    (0..line.len()).map(point).collect()
}

fn locations(Planned { stages, locations }: &Planned<'_>) -> Vec<Map<String, Value>> {
    let (times, legs, ends) = (stages.route.times(), stages.route.legs(), stages.ends);
    // The part that ends at a stop, or at the first stop the one that starts there.
    let line_at = |stop| match ends.partition_point(|&end| end < stop).checked_sub(1) {
        Some(stage) => stages.parts(stage).last().map(route_router::Leg::line).unwrap_or_default(),
        None => stages.parts(0)[0].line(),
    };
    let all = locations.iter().map(|&(stop, location, original_index)| {
        let (place, is_end) = (location.waypoint.place, ends.binary_search(&stop).is_ok());
        let kind = location.kind.filter(|_| (1..legs.len()).contains(&stop)).unwrap_or(Kind::Break);
        let mut members = Map::from_iter([
            ("type".into(), json!(kind.name())),
            ("lat".into(), json!(place.lat())),
            ("lon".into(), json!(place.lon())),
        ]);
        members.extend(location.echoed.clone());
        members.extend(
            location
                .waypoint
                .bearing
                .map(|(heading, _)| ("heading".into(), json!(heading.round() as u16))),
        );
        let time = times.as_ref().filter(|_| is_end).and_then(|[depart, arrive]| {
            match stop == legs.len() {
                true => local_time(arrive, 0.0),
                false => {
                    local_time(depart, legs[..stop].iter().map(|leg| leg.totals().duration_s).sum())
                }
            }
        });
        members.extend(time.into_iter().flatten());
        let side = is_end.then(|| side_of_street(location, &line_at(stop), stop == 0)).flatten();
        members.extend(side.map(|side| ("side_of_street".into(), side.into())));
        members.insert("original_index".into(), original_index.into());
        members
    });
    all.collect()
}

/// Some seconds after a time in RFC 3339, at its offset.
fn local_time(time: &str, later_s: f64) -> Option<[(String, Value); 2]> {
    let (clock, offset) = time.split_at_checked("2026-07-01T08:30:00".len())?;
    let as_if_utc: Timestamp = format!("{clock}Z").parse().ok()?;
    let then = as_if_utc.checked_add(SignedDuration::from_secs(later_s as i64)).ok()?;
    let date_time = then.strftime("%Y-%m-%dT%H:%M").to_string();
    Some([("date_time".into(), date_time.into()), ("time_zone_offset".into(), offset.into())])
}

/// The side on which a location lies, from the start or else the end of a leg's line.
fn side_of_street(location: &Location, line: &[LatLon], is_start: bool) -> Option<&'static str> {
    let (on_road, heading) = match is_start {
        true => (line[0], bearing(line[0], *line.iter().find(|&&at| at != line[0])?)),
        false => {
            let last = *line.last()?;
            (last, bearing(*line.iter().rfind(|&&at| at != last)?, last))
        }
    };
    let place = location.waypoint.place;
    let angle = turn_angle(heading, bearing(on_road, place));
    let is_beside = on_road.distance_m(place) > location.side_tolerance_m;
    (is_beside && (30.0..150.0).contains(&angle.abs())).then_some(if angle < 0.0 {
        "left"
    } else {
        "right"
    })
}
