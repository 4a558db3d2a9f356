//! The order of stops, and alternative routes.

use std::io::{self, Write};

use route_formats::Extras;
use route_formats::tours::RunSheet;
use route_graph::words::printable;
use route_graph::{Cancel, Error, ErrorKind, LatLon, Waypoint};
use route_input::cells::excerpt;
use route_input::places::{Entry, Places};
use route_input::spot::Spot;
use route_tours::{MAX_ALTERNATIVES, MAX_STOPS};
pub use route_tours::{TripEnd, TripOptions};
use route_viewer::Page;
use serde_json::Value;

use crate::route::Route;
use crate::router::{Router, waypoints};

/// A route through stops in the best order found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trip {
    /// The route. A round trip has its start as its first and last stop.
    pub route: Route,
    /// For each stop of the route, its index as given.
    pub order: Vec<usize>,
    /// The indexes of the stops that it cannot make, in ascending order, each with the reason.
    pub left_out: Vec<(usize, ErrorKind)>,
    stops: Vec<(String, Option<LatLon>)>,
    notices: Vec<String>,
}

/// One of several routes between two places.
#[derive(Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The route.
    pub route: Route,
    /// The name or number of the road that best sets it apart from the others, if any does.
    pub name: Option<String>,
}

impl Router {
    /// The route through 1 to 1,000 stops in the order that costs least.
    ///
    /// Up to 15 stops the order is the best there is, and for more it is close to that. A stop that
    /// cannot be made is left out, unless it is a fixed start or end. Each stop's id is its index.
    ///
    /// ```
    /// use route_router::{LatLon, Map, Options, TripOptions};
    ///
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
    /// let router = Map::open(path)?.router(Options::default())?;
    /// let stops: [LatLon; 3] =
    ///     ["60.1675,24.9380".parse()?, "60.1755,24.9500".parse()?, "60.1690,24.9510".parse()?];
    /// let trip = router.trip(&stops, &TripOptions::default())?;
    /// assert_eq!((trip.order[0], trip.order[3], trip.route.legs().len()), (0, 0, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trip(
        &self,
        stops: &[impl Into<Waypoint> + Copy],
        options: &TripOptions,
    ) -> Result<Trip, Error> {
        let stops = waypoints(stops).into_iter().enumerate();
        self.order(stops.map(|(index, stop)| (index.to_string(), Ok(stop))).collect(), options)
    }

    /// [`Router::trip`] through the places of a file, under their ids.
    pub fn trip_through(&self, places: &Places, options: &TripOptions) -> Result<Trip, Error> {
        let places = self.located(places)?;
        let stop = |entry: &Entry| {
            let waypoint = entry.spot.waypoint().map_err(|kind| {
                let cause = if let Spot::Flawed(flaw) = &entry.spot { &flaw.cause } else { "" };
                let kind = if kind == ErrorKind::Usage { ErrorKind::File } else { kind };
                Error::new(kind, format_args!("{}: {}: {cause}", places.name, places.origin(entry)))
            });
            (String::from_utf8_lossy(&entry.id).into(), waypoint)
        };
        let mut trip = self.order(places.entries.iter().map(stop).collect(), options)?;
        let rough = places.entries.iter().filter_map(|entry| match &entry.spot {
            Spot::Found(address) if address.is_rough => Some(format!(
                "stop {} is taken to be {}",
                excerpt(&entry.id),
                printable(&address.label)
            )),
            _ => None,
        });
        let ids = places.id_notice.iter().map(|notice| format!("{}: {notice}", places.name));
        trip.notices.extend(ids.chain(rough));
        Ok(trip)
    }

    fn order(
        &self,
        given: Vec<(String, Result<Waypoint, Error>)>,
        options: &TripOptions,
    ) -> Result<Trip, Error> {
        if !(1..=MAX_STOPS).contains(&given.len()) {
            let count = given.len();
            return Err(Error::usage(format_args!(
                "a trip has 1 to {MAX_STOPS} stops, not {count}"
            )));
        }
        self.0.check_departure()?;
        let blame = |index: usize, error: &Error| {
            let id = excerpt(given[index].0.as_bytes());
            Error::new(error.kind(), format_args!("stop {id}: {error}")).at_place(index)
        };
        let (known, unknown): (Vec<_>, Vec<_>) =
            (0..given.len()).partition(|&index| given[index].1.is_ok());
        let is_needed = |index| known.is_empty() || options.fixes(index, given.len());
        if let Some((index, Err(error))) =
            unknown.iter().find(|&&index| is_needed(index)).map(|&index| (index, &given[index].1))
        {
            return Err(blame(index, error));
        }
        let stops: Vec<_> = given.iter().filter_map(|stop| stop.1.as_ref().ok().copied()).collect();
        let plan = || {
            route_tours::trip(&self.0, &stops, options).map_err(|failure| {
                route_analysis::reasons::error(&self.0.starting(stops[0].place.0, None), &failure)
            })
        };
        let trip = Cancel::catch(plan)?
            .map_err(|error| blame(known[error.place().unwrap_or(0)], &error))?;
        let unread = given
            .iter()
            .enumerate()
            .filter_map(|(index, stop)| Some((index, stop.1.as_ref().err()?.kind())));
        let mut left_out: Vec<_> =
            trip.left_out.iter().map(|&(stop, why)| (known[stop], why)).chain(unread).collect();
        left_out.sort_by_key(|stop| stop.0);
        let notice = |&(index, why): &(usize, ErrorKind)| {
            let why = match (&given[index].1, why) {
                (Err(error), _) => error.to_string(),
                (_, ErrorKind::NoRoadNearby) => "it has no usable road nearby".into(),
                _ => "no route leads both to it and on".into(),
            };
            format!("stop {} is left out: {why}", excerpt(given[index].0.as_bytes()))
        };
        Ok(Trip {
            notices: left_out.iter().map(notice).collect(),
            route: Route(trip.route),
            order: trip.order.into_iter().map(|stop| known[stop]).collect(),
            left_out,
            stops: given
                .into_iter()
                .map(|(id, stop)| (id, stop.ok().map(|stop| stop.place)))
                .collect(),
        })
    }

    /// The best route between two places, and then by rising cost up to `count` others, at most 5.
    ///
    /// Each costs at most a quarter more than the best, has less than three quarters of its length
    /// in common with any other, and makes no loop or needless detour. There may be none.
    pub fn alternatives(
        &self,
        places: &[impl Into<Waypoint> + Copy],
        count: usize,
    ) -> Result<Vec<Choice>, Error> {
        if count > MAX_ALTERNATIVES {
            return Err(Error::usage(format_args!(
                "there may be up to {MAX_ALTERNATIVES} alternatives, not {count}"
            )));
        }
        if count > 0 && places.len() > 2 {
            return Err(Error::usage("alternatives are between two places, with no via"));
        }
        let best = self.route(places)?;
        if count == 0 {
            return Ok(vec![Choice { route: best, name: None }]);
        }
        let choices = Cancel::catch(|| route_tours::choices(best.0, count))?.into_iter();
        Ok(choices.map(|choice| Choice { route: Route(choice.route), name: choice.name }).collect())
    }
}

impl Trip {
    fn sheet(&self) -> RunSheet<'_> {
        RunSheet {
            route: &self.route.0,
            order: &self.order,
            left_out: &self.left_out,
            stops: &self.stops,
        }
    }

    /// What the driver should know: the stops that are left out, and the route's notices.
    pub fn notices(&self) -> Vec<String> {
        [self.notices.clone(), self.route.notices()].concat()
    }

    /// Writes the run sheet: `order,id,lat,lon,distance_m,duration_s,status`, with the figures of
    /// the leg that ends at each stop. Stops that are left out come last, with no order.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        self.sheet().write_csv(out)
    }

    /// [`Route::to_geojson`], with `id` and `order` on each Point and `left_out` on the line.
    pub fn to_geojson(&self, extras: &Extras) -> Value {
        self.sheet().to_geojson(extras)
    }

    /// Writes [`Trip::to_geojson`].
    pub fn write_geojson(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        writeln!(out, "{}", self.to_geojson(extras))
    }

    /// [`Route::write_gpx`], with each waypoint named by its number and id.
    pub fn write_gpx(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        self.sheet().write_gpx(out, extras)
    }

    /// Writes a line for each stop, after the directions to it if `extras` asks for steps.
    pub fn write_text(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        self.sheet().write_text(out, extras)
    }

    /// Writes a web page with the route and its numbered stops. It makes no request.
    pub fn write_html(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        let ids: Vec<_> = self.sheet().ids().map(String::from).collect();
        let placed =
            |&(stop, _): &(usize, _)| Some((self.stops[stop].0.clone(), self.stops[stop].1?));
        let left_out: Vec<_> = self.left_out.iter().filter_map(placed).collect();
        crate::html::write_page(&Page::of_trip(&self.route.0, &ids, &left_out, extras), out)
    }
}
