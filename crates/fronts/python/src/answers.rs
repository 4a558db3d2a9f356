//! The library's results, as arrays and documents.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use route_router::decimal::tenths;
use route_router::{
    Choices, Details, ErrorKind, Extras, Figures, Load, Loads, Map, NoticeKind, Trip,
};

use crate::document::{Document, texts};
use crate::errors::raise;
use crate::work;

/// Values that are gathered while the interpreter is free. NumPy then takes them without a copy.
pub enum Column {
    Floats(Vec<f64>),
    Integers(Vec<i64>),
    Codes(Vec<u8>),
    Flags(Vec<bool>),
    Texts(Vec<Option<String>>),
}

impl Column {
    /// Metres or seconds, rounded as every format rounds them. NaN stays NaN.
    fn rounded(figures: impl IntoIterator<Item = f64>) -> Self {
        let round = |figure: f64| if figure.is_nan() { figure } else { tenths(figure) };
        Self::Floats(figures.into_iter().map(round).collect())
    }
}

impl<'py> IntoPyObject<'py> for Column {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(match self {
            Self::Floats(values) => values.into_pyarray(py).into_any(),
            Self::Integers(values) => values.into_pyarray(py).into_any(),
            Self::Codes(values) => values.into_pyarray(py).into_any(),
            Self::Flags(values) => values.into_pyarray(py).into_any(),
            Self::Texts(texts) => {
                let object = |text: Option<String>| text.into_pyobject(py).map(Bound::unbind);
                let objects: Vec<_> = texts.into_iter().map(object).collect::<Result<_, _>>()?;
                objects.into_pyarray(py).into_any()
            }
        })
    }
}

/// Columns of one length, by name.
pub type Columns = BTreeMap<&'static str, Column>;

/// Code 0 is `ok`, and the last of these stands for any other kind too. `approximate` follows.
const FAILURES: [ErrorKind; 6] = [
    ErrorKind::NoRoute,
    ErrorKind::NoRoadNearby,
    ErrorKind::TooLong,
    ErrorKind::NoMatch,
    ErrorKind::Ambiguous,
    ErrorKind::Usage,
];

/// The words of the codes in a column of statuses.
#[pyfunction]
pub fn statuses() -> Vec<&'static str> {
    ["ok"].into_iter().chain(FAILURES.map(ErrorKind::status)).chain(["approximate"]).collect()
}

fn status_code(failure: Option<ErrorKind>) -> u8 {
    let code =
        |kind| FAILURES.iter().position(|&known| known == kind).map_or(FAILURES.len(), |at| at + 1);
    failure.map_or(0, code) as u8
}

/// The columns, the notices, and whether most places look swapped.
pub type Table = (Columns, Vec<String>, bool);

pub fn table(figures: Figures, extras: &Extras) -> Table {
    let mut codes = Vec::from_iter(figures.failures.iter().copied().map(status_code));
    let rough =
        codes.iter_mut().zip(&figures.approximate).filter(|(code, rough)| **code == 0 && **rough);
    rough.for_each(|(code, _)| *code = FAILURES.len() as u8 + 1);
    let Figures { distance_m, duration_s, cost, destinations, details, notices, .. } = figures;
    let (distances, durations) =
        rayon::join(|| Column::rounded(distance_m), || Column::rounded(duration_s));
    let indexes = destinations.into_iter().map(|index| index.map_or(-1, i64::from));
    let mut columns = Columns::from([
        ("distance_m", distances),
        ("duration_s", durations),
        ("cost", Column::rounded(cost)),
        ("status", Column::Codes(codes)),
        ("index", Column::Integers(indexes.collect())),
    ]);
    if extras.details {
        let metres = |field: fn(Details) -> f64| {
            Column::rounded(details.iter().map(|details| details.map_or(f64::NAN, field)))
        };
        columns.extend([
            ("from_snap_m", metres(|details| details.from_snap_m)),
            ("to_snap_m", metres(|details| details.to_snap_m)),
            ("moved", Column::Flags(details.iter().map(|d| d.is_some_and(|d| d.moved)).collect())),
            ("ferry_m", metres(|details| details.ferry_m)),
            ("toll_m", metres(|details| details.toll_m)),
        ]);
    }
    let looks_swapped = notices.iter().any(|notice| notice.kind() == NoticeKind::SwappedAxes);
    (columns, texts(&notices), looks_swapped)
}

pub fn loads(loads: Loads) -> (Columns, Document) {
    let column = |field: fn(&Load) -> f64| Column::Floats(loads.ways().iter().map(field).collect());
    let mut columns = Columns::from([
        ("way_id", Column::Integers(loads.ways().iter().map(|load| load.way_id).collect())),
        ("length_m", column(|load| tenths(load.length_m))),
        ("forward", column(|load| load.forward)),
        ("backward", column(|load| load.backward)),
    ]);
    if loads.has_before() {
        columns.insert("forward_before", column(|load| load.before.unwrap_or_default()[0]));
        columns.insert("backward_before", column(|load| load.before.unwrap_or_default()[1]));
    }
    let notices = texts(loads.notices());
    (columns, Document::new(Loads::FORMATS, notices, move |format, out| loads.write(format, out)))
}

/// What holds a route.
#[derive(Clone)]
enum Holder {
    /// The best route and its alternatives, and which of them this is.
    Choice(Arc<Choices>, usize),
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
    map: Map,
    holder: Holder,
    extras: Extras,
    /// Of an alternative, the road that sets it apart.
    #[pyo3(get)]
    name: Option<String>,
}

impl Route {
    pub fn of_choices(map: &Map, choices: Choices, extras: Extras) -> Vec<Self> {
        let choices = Arc::new(choices);
        let route = |index: usize| {
            let holder = Holder::Choice(choices.clone(), index);
            Self { map: map.clone(), holder, extras, name: choices[index].name.clone() }
        };
        (0..choices.len()).map(route).collect()
    }

    pub fn of_trip(map: &Map, trip: Trip, extras: Extras) -> Self {
        Self { map: map.clone(), holder: Holder::Trip(Arc::new(trip)), extras, name: None }
    }

    /// The route, for a call that reads the map and cannot itself fail.
    fn checked(&self) -> PyResult<&route_router::Route> {
        self.map.check_unchanged().map(|()| self.holder.route()).map_err(raise)
    }
}

#[pymethods]
impl Route {
    /// Metres, seconds and cost.
    fn totals(&self) -> [f64; 3] {
        let totals = self.holder.route().totals();
        [totals.distance_m, totals.duration_s, totals.cost].map(tenths)
    }

    /// The notices that say that it may not be the route that was meant.
    fn doubts(&self) -> Vec<String> {
        let notices = self.holder.route().notices().iter();
        let is_doubt = |kind| {
            matches!(kind, NoticeKind::FarFromRoad | NoticeKind::Approximate | NoticeKind::PoorLoop)
        };
        notices.filter(|notice| is_doubt(notice.kind())).map(ToString::to_string).collect()
    }

    fn ways(&self) -> PyResult<Vec<i64>> {
        Ok(self.checked()?.ways())
    }

    /// Latitudes and longitudes in turn.
    fn line(&self) -> PyResult<Column> {
        let line = self.checked()?.line().into_iter();
        Ok(Column::Floats(line.flat_map(|place| [place.lat(), place.lon()]).collect()))
    }

    fn heights(&self) -> PyResult<Option<Column>> {
        let with_nan =
            |heights: Vec<Option<f64>>| heights.into_iter().map(|at| at.unwrap_or(f64::NAN));
        Ok(self.checked()?.heights().map(|heights| Column::Floats(with_nan(heights).collect())))
    }

    fn why_not(&self, py: Python<'_>, way_id: i64) -> PyResult<String> {
        work::run(py, 0, None, |_| self.holder.route().why_not(way_id))
    }

    /// Its formats, with `steps` and `details` if they are asked for here or in the options.
    fn document(&self, steps: bool, details: bool) -> Document {
        use route_router::Format::{Csv, Fit, Svg, Tcx};
        let (holder, mut extras) = (self.holder.clone(), self.extras);
        extras.steps |= steps;
        extras.details |= details;
        let notices = texts(match &holder {
            Holder::Choice(..) => holder.route().notices(),
            Holder::Trip(trip) => trip.notices(),
        });
        Document::new(route_router::Route::FORMATS, notices, move |format, out| match &holder {
            Holder::Choice(choices, 0) if !matches!(format, Csv | Svg | Fit | Tcx) => {
                choices.write(format, out, &extras)
            }
            Holder::Trip(trip) if format != Svg => trip.write(format, out, &extras),
            _ => holder.route().write(format, out, &extras),
        })
    }
}
