//! The best order of some stops.

use std::io::Write;

use route_formats::tours::RunSheet;
use route_formats::{Extras, Format};
use route_graph::words::printable;
use route_graph::{Error, ErrorKind, Waypoint};
use route_input::cells::excerpt;
use route_tours::{MAX_STOPS, TripOptions};
use route_viewer::Page;
use serde_json::Value;

use crate::place::{Place, Places};
use crate::route::Route;
use crate::router::Router;
use crate::{Notice, NoticeKind};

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
    /// For each of those, the reason in words.
    reasons: Vec<String>,
    stops: Places,
}

impl Router {
    /// The route through 1 to 1,000 stops in the order that costs least.
    ///
    /// Up to 15 stops the order is the best there is, and for more it is close to that. A stop that
    /// cannot be made is left out, unless it is a fixed start or end. A stop's own column
    /// `service_min` says how long it takes.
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
        stops: &[impl Clone + Into<Place>],
        options: &TripOptions,
    ) -> Result<Trip, Error> {
        self.trip_through(&Places::new("stops", stops.iter().cloned()), options)
    }

    /// [`Router::trip`] through the places of a file, whose lines its messages name.
    pub fn trip_through(&self, stops: &Places, options: &TripOptions) -> Result<Trip, Error> {
        if !(1..=MAX_STOPS).contains(&stops.len()) {
            let count = stops.len();
            return Err(Error::usage(format_args!(
                "a trip has 1 to {MAX_STOPS} stops, not {count}"
            )));
        }
        self.call(|| self.order(self.locate(stops)?.into_owned(), options))
    }

    fn order(&self, stops: Places, options: &TripOptions) -> Result<Trip, Error> {
        let blame = |index: usize, error: Error| {
            let id = excerpt(&stops[index].0.id);
            Error::new(error.kind(), format_args!("stop {id}: {error}")).at_place(index)
        };
        let (mut known, mut waypoints, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        let is_hopeless = stops.iter().all(|stop| stop.waypoint().is_err());
        for index in 0..stops.len() {
            match waypoint(&stops, index) {
                Ok(waypoint) => {
                    known.push(index);
                    waypoints.push(waypoint);
                }
                Err(error)
                    if is_hopeless || route_tours::is_fixed_end(options, index, stops.len()) =>
                {
                    return Err(blame(index, error));
                }
                Err(error) => left_out.push((index, error.kind())),
            }
        }
        let stays_s = route_input::fleet::service_times(&stops.0)?;
        let stays_s = Vec::from_iter(known.iter().map(|&stop| stays_s[stop]));
        let trip =
            route_tours::trip(&self.engine, &waypoints, &stays_s, options).map_err(|failure| {
                let error = self.error(&waypoints, &failure);
                blame(known[error.place().unwrap_or(0)], error)
            })?;
        left_out.extend(trip.left_out.iter().map(|&(stop, why)| (known[stop], why)));
        left_out.sort_by_key(|stop| stop.0);
        let order: Vec<_> = trip.order.into_iter().map(|stop| known[stop]).collect();
        let places = order.iter().map(|&stop| stops[stop].0.clone()).collect();
        let mut route = Route::new(&self.map, trip.route, places);
        let reasons =
            Vec::from_iter(left_out.iter().map(|&(index, why)| reason(&stops, index, why)));
        let named = left_out.iter().zip(&reasons).map(|(&(index, _), why)| {
            let (id, label) = (excerpt(&stops[index].0.id), stops[index].label());
            let label =
                if label.is_empty() { String::new() } else { format!(" ({})", printable(label)) };
            Notice::new(NoticeKind::LeftOut, format_args!("stop {id}{label} is left out: {why}"))
        });
        let windows = route_input::fleet::has_windows(&stops.0).then(|| {
            Notice::new(
                NoticeKind::Assumed,
                "a trip does not keep to its stops' time windows; a plan does",
            )
        });
        route.inner.notices.splice(..0, named.chain(windows).chain(list_notices(&stops)));
        Ok(Trip { route, order, left_out, reasons, stops })
    }
}

fn waypoint(stops: &Places, index: usize) -> Result<Waypoint, Error> {
    stops[index].waypoint().map_err(|error| {
        let kind = if error.kind() == ErrorKind::Usage { ErrorKind::File } else { error.kind() };
        Error::new(kind, format_args!("{}: {error}", stops.origin(index)))
    })
}

fn reason(stops: &Places, index: usize, why: ErrorKind) -> String {
    match (waypoint(stops, index), why) {
        (Err(error), _) => error.to_string(),
        (_, ErrorKind::NoRoadNearby) => "it has no usable road nearby".into(),
        _ => "no route leads both to it and on".into(),
    }
}

/// What is amiss with the ids or the text of a list.
pub(crate) fn list_notices(Places(list): &Places) -> Vec<Notice> {
    let ids = list
        .id_notice
        .iter()
        .map(|notice| Notice::new(NoticeKind::Ids, format!("{}: {notice}", list.name)));
    let garbled = (!list.is_utf_8()).then(|| route_analysis::notice::not_utf_8(&list.name));
    ids.chain(garbled).collect()
}

impl Trip {
    /// The formats of [`Trip::write`], the usual one first.
    pub const FORMATS: &[Format] = &[
        Format::Geojson,
        Format::Csv,
        Format::Text,
        Format::Gpx,
        Format::Html,
        Format::Fit,
        Format::Tcx,
    ];

    pub(crate) fn sheet(&self) -> RunSheet<'_> {
        RunSheet {
            route: &self.route.inner,
            stops: &self.stops.0.entries,
            left_out: &self.left_out,
            reasons: &self.reasons,
        }
    }

    /// Every stop, in the order in which they were given.
    pub fn stops(&self) -> &Places {
        &self.stops
    }

    /// What the driver should know: the stops that are left out, and all that any route says.
    pub fn notices(&self) -> &[Notice] {
        self.route.notices()
    }

    /// Writes the trip.
    ///
    /// | Format | Holds |
    /// |---|---|
    /// | GeoJSON | a route's, with `id` and `order` on each Point and `left_out` on the line |
    /// | CSV | `order,id,lat,lon,distance_m,duration_s,status`, for the leg that ends at each stop |
    /// | text | a line for each stop, after any directions to it |
    /// | GPX, HTML | a route's, with each stop named by its number and id |
    /// | FIT, TCX | a route's |
    pub fn write(&self, format: Format, mut out: impl Write, extras: &Extras) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        let sheet = self.sheet();
        self.route.map.boundary(|| {
            Ok(match format {
                Format::Csv => sheet.write_csv(out, extras),
                Format::Text => sheet.write_text(out, extras),
                Format::Gpx => sheet.write_gpx(out, extras),
                Format::Fit | Format::Tcx => return self.route.write(format, out, extras),
                Format::Html => {
                    return self.route.map.write_page(&Page::of_trip(&sheet, extras), out);
                }
                _ => writeln!(out, "{}", sheet.to_geojson(extras)),
            }?)
        })
    }

    /// Its GeoJSON as a value.
    pub fn to_geojson(&self, extras: &Extras) -> Result<Value, Error> {
        self.route.map.boundary(|| Ok(self.sheet().to_geojson(extras)))
    }
}
