//! The library's results, as arrays and documents.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::prelude::*;
use route_formats::tables::cells::failure;
use route_graph::digits::tenths;
use route_router::{
    Choice, Details, ErrorKind, Extras, Figures, Isochrone, Load, Loads, RouteFormat, Trip,
};

use crate::array::Array;
use crate::document::Document;
use crate::work;

/// Arrays of one length, by name.
pub type Columns = BTreeMap<&'static str, Array>;

/// Code 0 is `ok`, and the last stands for any other kind too.
const FAILURES: [ErrorKind; 6] = [
    ErrorKind::NoRoute,
    ErrorKind::NoRoadNearby,
    ErrorKind::TooLong,
    ErrorKind::NoMatch,
    ErrorKind::Ambiguous,
    ErrorKind::Usage,
];

pub fn statuses() -> Vec<&'static str> {
    ["ok"].into_iter().chain(FAILURES.map(failure)).collect()
}

pub fn status(failure: Option<ErrorKind>) -> u8 {
    let code =
        |kind| FAILURES.iter().position(|&known| known == kind).map_or(FAILURES.len(), |at| at + 1);
    failure.map_or(0, code) as u8
}

/// The columns, the notices, and whether most places look swapped.
pub type Table = (Columns, Vec<String>, bool);

pub fn table(figures: Figures, extras: &Extras) -> Table {
    let Figures { distance_m, duration_s, failures, destinations, details, notices, .. } = figures;
    let (distances, durations) =
        rayon::join(|| Array::rounded(distance_m), || Array::rounded(duration_s));
    let mut columns = Columns::from([
        ("distance_m", distances),
        ("duration_s", durations),
        ("cost", Array::rounded(figures.cost)),
        ("status", failures.into_iter().map(status).collect()),
        ("index", destinations.into_iter().map(|index| index.map_or(-1, i64::from)).collect()),
    ]);
    if extras.details {
        let metres = |field: fn(Details) -> f64| {
            Array::rounded(details.iter().map(|details| details.map_or(f64::NAN, field)))
        };
        columns.extend([
            ("from_snap_m", metres(|details| details.from_snap_m)),
            ("to_snap_m", metres(|details| details.to_snap_m)),
            ("moved", details.iter().map(|d| u8::from(d.is_some_and(|d| d.moved))).collect()),
            ("ferry_m", metres(|details| details.ferry_m)),
            ("toll_m", metres(|details| details.toll_m)),
        ]);
    }
    (columns, notices, figures.looks_swapped)
}

pub fn loads(loads: Loads) -> (Columns, Document) {
    let column = |field: fn(&Load) -> f64| loads.ways().iter().map(field).collect();
    let mut columns = Columns::from([
        ("way_id", loads.ways().iter().map(|load| load.way_id).collect()),
        ("length_m", column(|load| tenths(load.length_m))),
        ("forward", column(|load| load.forward)),
        ("backward", column(|load| load.backward)),
    ]);
    if loads.has_before() {
        columns.insert("forward_before", column(|load| load.before.unwrap_or_default()[0]));
        columns.insert("backward_before", column(|load| load.before.unwrap_or_default()[1]));
    }
    let document = Document::new(
        &["csv", "geojson", "html"],
        loads.notices(),
        move |format, out| match format {
            "csv" => loads.write_csv(out),
            "html" => loads.write_html(out),
            _ => loads.write_geojson(out),
        },
    );
    (columns, document)
}

pub fn isochrone(isochrone: Isochrone) -> Document {
    Document::new(&["geojson", "html"], isochrone.notices(), move |format, out| match format {
        "html" => isochrone.write_html(out),
        _ => isochrone.write_geojson(out),
    })
}

/// What holds a route.
#[derive(Clone)]
enum Holder {
    /// The best route and its alternatives, and which of them this is.
    Choice(Arc<[Choice]>, usize),
    Trip(Arc<Trip>),
}

impl Holder {
    fn route(&self) -> &route_router::Route {
        match self {
            Self::Choice(choices, index) => &choices[*index].route,
            Self::Trip(trip) => &trip.route,
        }
    }
}

#[pyclass(frozen)]
pub struct Route {
    holder: Holder,
    extras: Extras,
    /// Of an alternative, the road that sets it apart.
    #[pyo3(get)]
    name: Option<String>,
}

impl Route {
    pub fn of_choices(choices: Vec<Choice>, extras: Extras) -> Vec<Self> {
        let choices: Arc<[Choice]> = choices.into();
        let route = |(index, choice): (usize, &Choice)| {
            let holder = Holder::Choice(choices.clone(), index);
            Self { holder, extras, name: choice.name.clone() }
        };
        choices.iter().enumerate().map(route).collect()
    }

    pub fn of_trip(trip: Trip, extras: Extras) -> Self {
        Self { holder: Holder::Trip(Arc::new(trip)), extras, name: None }
    }
}

#[pymethods]
impl Route {
    /// Metres, seconds and cost.
    fn totals(&self) -> [f64; 3] {
        let totals = self.holder.route().totals();
        [totals.distance_m, totals.duration_s, totals.cost].map(tenths)
    }

    fn ways(&self) -> Vec<i64> {
        self.holder.route().ways()
    }

    /// Latitudes and longitudes in turn.
    fn line(&self) -> Array {
        self.holder
            .route()
            .line()
            .into_iter()
            .flat_map(|place| [place.lat(), place.lon()])
            .collect()
    }

    fn heights(&self) -> Option<Array> {
        let heights = self.holder.route().heights()?;
        Some(heights.into_iter().map(|height| height.unwrap_or(f64::NAN)).collect())
    }

    fn why_not(&self, py: Python<'_>, way_id: i64) -> PyResult<String> {
        work::run(py, 0, None, |_, _| Ok(self.holder.route().why_not(way_id)))
    }

    /// Its formats, with `steps` and `details` if they are asked for here or in the options.
    fn document(&self, py: Python<'_>, steps: bool, details: bool) -> PyResult<Document> {
        let (holder, mut extras) = (self.holder.clone(), self.extras);
        extras.steps |= steps;
        extras.details |= details;
        let notices = work::run(py, 0, None, |_, _| {
            Ok(match &holder {
                Holder::Choice(..) => holder.route().notices(),
                Holder::Trip(trip) => trip.notices(),
            })
        })?;
        let formats = &["geojson", "text", "gpx", "svg", "html", "csv"];
        Ok(Document::new(formats, notices, move |format, out| match (&holder, format) {
            (holder, "svg") => holder.route().write_svg(out),
            (Holder::Choice(..), "csv") => holder.route().write_csv(out),
            (Holder::Choice(choices, index), format) => {
                let format = match format {
                    "text" => RouteFormat::Text,
                    "gpx" => RouteFormat::Gpx,
                    "html" => RouteFormat::Html,
                    _ => RouteFormat::Geojson,
                };
                let alternatives = if *index == 0 { &choices[1..] } else { &[] };
                holder.route().write(format, alternatives, out, &extras)
            }
            (Holder::Trip(trip), "text") => trip.write_text(out, &extras),
            (Holder::Trip(trip), "gpx") => trip.write_gpx(out, &extras),
            (Holder::Trip(trip), "html") => trip.write_html(out, &extras),
            (Holder::Trip(trip), "csv") => trip.write_csv(out),
            (Holder::Trip(trip), _) => trip.write_geojson(out, &extras),
        }))
    }
}
