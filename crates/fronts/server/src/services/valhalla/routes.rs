//! `/route` and `/optimized_route`, and the formats of all that gives a route.

use axum::response::Response;
use route_router::{Extras, Route, Router, TripEnd, TripOptions};
use serde_json::json;

use super::Answer;
use super::filter::Filter;
use super::locations::{self, Kind};
use super::query::{Output, Query, switch};
use super::trip::{Planned, TripStyle};
use crate::reply::Result;
use crate::request::params::Params;
use crate::services::format;
use crate::services::osrm::route::Listed;
use crate::services::osrm::{self, RouteOptions};
use crate::services::service::{Job, Workload};
use crate::services::stages::Stages;

/// Each `shape_format`, with OSRM's `geometries` and `overview`.
const SHAPES: &[(&str, [&str; 2])] = &[
    ("polyline6", ["polyline6", "full"]),
    ("polyline5", ["polyline", "full"]),
    ("geojson", ["geojson", "full"]),
    ("no_shape", ["polyline6", "false"]),
];

/// How routes are written.
pub enum Writer {
    Osrm(RouteOptions),
    Own(Own),
}

/// The formats that are not OSRM's.
pub enum Own {
    Json(TripStyle),
    Gpx(Extras),
}

pub fn read_route(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    let locations = locations::read_places(query, 2)?;
    query.input().check_count(Router::MAX_PLACES)?;
    let vias = &locations[1..locations.len() - 1];
    let straight = vias.iter().filter(|via| via.kind.is_some_and(Kind::forbids_u_turn)).count();
    query.request.options.continue_straight = straight > 0;
    if (1..vias.len()).contains(&straight) {
        query
            .warnings
            .add("since one location forbids a U-turn, the route avoids one at all of them");
    }
    if let Some(count) = query.params.value("alternates", |given| given.whole::<usize>())? {
        query.request.alternatives = count.min(Router::MAX_ALTERNATIVES);
        if count > 0 && !vias.is_empty() {
            query
                .warnings
                .add("'alternates' was ignored: only a route between two locations has any");
        }
    }
    let (ends, writer) = (locations::ends(&locations, Kind::Break), Writer::read(query)?);
    let work = Workload::of_route(locations.len());
    let answer = move |job: &Job| match &writer {
        Writer::Osrm(output) => osrm::route::answer(job, output, &ends, Listed::All),
        Writer::Own(own) => {
            let choices = job.choices().map_err(|error| osrm::common::refusal(job, error))?;
            let planned = choices.iter().map(|choice| Planned {
                stages: Stages::new(&choice.route, &ends),
                locations: locations.iter().enumerate().map(|(at, it)| (at, it, at)).collect(),
            });
            own.write(job, &Vec::from_iter(planned), job.notices(choices[0].route.notices()))
        }
    };
    Ok((work, Box::new(answer)))
}

pub fn read_optimized(query: &mut Query<'_>) -> Result<(Workload, Answer)> {
    let mut locations = locations::read_places(query, 2)?;
    query.input().check_count(Router::MAX_PLACES)?;
    if locations.iter_mut().filter_map(|it| it.kind.take()).filter(|&it| it != Kind::Break).count()
        > 0
    {
        query.warnings.add("every location of an optimized route is a break");
    }
    let (writer, mut options) = (Writer::read(query)?, TripOptions::default());
    options.end = TripEnd::Last;
    let work = Workload::of_trip(locations.len());
    let answer = move |job: &Job| match &writer {
        Writer::Osrm(output) => osrm::trip::answer(job, output, &options),
        Writer::Own(own) => {
            let trip = osrm::trip::solve(job, &options)?;
            let ends = Vec::from_iter(0..trip.order.len());
            let visits =
                trip.order.iter().enumerate().map(|(stop, &at)| (stop, &locations[at], at));
            let planned =
                Planned { stages: Stages::new(&trip.route, &ends), locations: visits.collect() };
            own.write(job, &[planned], job.notices(trip.route.notices()))
        }
    };
    Ok((work, Box::new(answer)))
}

impl Writer {
    pub fn read(query: &mut Query<'_>) -> Result<Self> {
        let output = query.output(&[Output::Json, Output::Osrm, Output::Gpx])?;
        let language = query.language()?;
        let has_ring_exits = query.params.value("roundabout_exits", switch)?.unwrap_or(true);
        Ok(match output {
            Output::Json => Self::Own(Own::Json(TripStyle::read(query, language, has_ring_exits)?)),
            Output::Gpx => {
                query.request.extras.steps = true;
                Self::Own(Own::Gpx(query.request.extras))
            }
            Output::Osrm => Self::Osrm(osrm_options(query, language, has_ring_exits)?),
        })
    }
}

/// Says in OSRM's words what Valhalla writes in that format.
fn osrm_options(
    query: &mut Query<'_>,
    language: Option<String>,
    has_ring_exits: bool,
) -> Result<RouteOptions> {
    let [geometries, overview] =
        query.params.choice("shape_format", SHAPES)?.unwrap_or(SHAPES[0].1);
    let annotations = Filter::read(query)?.annotations(&mut query.warnings);
    let mut own = json!({
        "geometries": geometries,
        "overview": overview,
        "language": language,
        "roundabout_exits": has_ring_exits,
        "annotations": annotations,
        "generate_hints": false,
    });
    for name in ["banner_instructions", "voice_instructions"] {
        own[name] = query.params.value(name, switch)?.into();
    }
    // This format always has lanes, and steps with their instructions.
    query.params.all("turn_lanes");
    query.params.all("narrative");
    query.params.all("directions_type");
    query.request.extras.steps = true;
    RouteOptions::read(&mut Params::of(own), &mut query.input())
}

impl Own {
    /// The first is the trip, and any others its alternates.
    pub fn write(
        &self,
        job: &Job,
        routes: &[Planned<'_>],
        notices: Vec<String>,
    ) -> Result<Response> {
        match self {
            Self::Json(style) => Ok(style.reply(job, routes, notices)),
            Self::Gpx(extras) => gpx(job, routes[0].stages.route, extras),
        }
    }
}

fn gpx(job: &Job, route: &Route, extras: &Extras) -> Result<Response> {
    format::file(format::GPX, job.router.unknown_ways(), |out| {
        route.write(route_router::Format::Gpx, out, extras)
    })
}
