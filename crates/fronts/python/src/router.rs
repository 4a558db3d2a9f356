//! The questions that a router answers.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use route_input::spot::Spot;
use route_router::settings::Request;
use route_router::{
    Error, Extras, IsochroneOptions, IsochroneUnit, Journey, Map, Progress, Time, TripEnd,
    TripOptions,
};

use crate::answers::{self, Columns, Route, Table};
use crate::array::floats;
use crate::document::Document;
use crate::errors::unwrapped;
use crate::places::Places;
use crate::traces::{self, Source};
use crate::work::{self, Reporter};

#[pyclass(frozen)]
pub struct Router {
    map: Map,
    router: route_router::Router,
    extras: Extras,
    alternatives: usize,
    threads: usize,
}

/// Each trip's time: seconds since 1970, with whether they are on local clocks, or else text.
#[derive(FromPyObject)]
enum Times {
    Seconds(PyBackedBytes, bool),
    Texts(Vec<String>),
}

/// The starts and the goals, and perhaps the trips' times and weights.
#[derive(FromPyObject)]
struct Trips(Py<Places>, Py<Places>, Option<Times>, Option<PyBackedBytes>);

impl Trips {
    fn journeys(&self) -> Vec<Journey> {
        let ends = self.0.get().0.entries.iter().zip(&self.1.get().0.entries);
        let mut journeys: Vec<_> =
            ends.map(|(from, to)| Journey::between([from.spot.clone(), to.spot.clone()])).collect();
        let times: Vec<_> = match &self.2 {
            None => Vec::new(),
            Some(Times::Texts(texts)) => {
                texts.iter().map(|text| Time::from_cell(text.as_bytes())).collect()
            }
            Some(Times::Seconds(seconds, are_local)) => {
                let time =
                    if *are_local { Time::from_local_seconds } else { Time::from_unix_seconds };
                floats(seconds)
                    .map(|seconds| time(seconds).map_err(|error| error.to_string()))
                    .collect()
            }
        };
        for (journey, time) in journeys.iter_mut().zip(times) {
            match time {
                Ok(time) => journey.depart = Some(time),
                Err(cause) => journey.ends[0] = Spot::flawed(cause),
            }
        }
        let weights = floats(self.3.as_deref().unwrap_or_default());
        journeys.iter_mut().zip(weights).for_each(|(journey, weight)| journey.weight = weight);
        journeys
    }
}

/// The index and status of each stop that cannot be made.
type LeftOut = Vec<(usize, u8)>;

/// The limits, whether they are kilometres, and whether routes end at the places.
type Bands = (Vec<f64>, bool, bool);

fn bands((limits, in_km, reverse): Bands) -> IsochroneOptions {
    let mut options = IsochroneOptions::default();
    (options.limits, options.reverse) = (limits, reverse);
    options.unit = if in_km { IsochroneUnit::Kilometres } else { IsochroneUnit::Minutes };
    options
}

impl Router {
    pub fn new(map: &Map, request: Request, threads: usize) -> Result<Self, Error> {
        let Request { options, extras, alternatives, .. } = request;
        Ok(Self { map: map.clone(), router: map.router(options)?, extras, alternatives, threads })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        reporter: Reporter,
        ask: impl FnOnce(&route_router::Router, Progress<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        work::run(py, self.threads, reporter, |cancel, progress| {
            ask(&self.router.with_cancel(cancel.clone()), progress)
        })
    }

    fn extras(&self, details: bool) -> Extras {
        let mut extras = self.extras;
        extras.details |= details;
        extras
    }
}

#[pymethods]
impl Router {
    fn notices(&self) -> Vec<String> {
        let unknown = self.router.unknown_ways().iter().take(10);
        let unknown =
            unknown.map(|id| format!("way {id} is not a road of this map, so it changes nothing"));
        self.router.notices().into_iter().chain(unknown).collect()
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, None, |router, _| {
            router.prepare(usize::MAX);
            Ok(())
        })
    }

    /// The places with their addresses looked up, if they have any.
    fn locate(&self, py: Python<'_>, places: &Places) -> PyResult<Option<Places>> {
        self.run(py, None, |router, _| {
            Ok(match router.located(&places.0)? {
                Cow::Owned(located) => Some(Places(located)),
                Cow::Borrowed(_) => None,
            })
        })
    }

    /// The best route, and then any alternatives.
    fn route(&self, py: Python<'_>, places: &Places) -> PyResult<Vec<Route>> {
        self.run(py, None, |router, _| {
            let choices = router.alternatives(&places.waypoints(&self.map)?, self.alternatives)?;
            Ok(Route::of_choices(choices, self.extras))
        })
    }

    /// The route, the index of each of its stops, and those left out with their statuses.
    fn trip(
        &self,
        py: Python<'_>,
        stops: &Places,
        end: &str,
    ) -> PyResult<(Route, Vec<usize>, LeftOut)> {
        self.run(py, None, |router, _| {
            let mut options = TripOptions::default();
            options.end = match end {
                "start" => TripEnd::Start,
                "last" => TripEnd::Last,
                "any" => TripEnd::Any,
                _ => return Err(Error::usage("end: expected start, last or any")),
            };
            let trip = router.trip_through(&stops.0, &options)?;
            let left_out =
                trip.left_out.iter().map(|&(stop, why)| (stop, answers::status(Some(why))));
            let (order, left_out) = (trip.order.clone(), left_out.collect());
            Ok((Route::of_trip(trip, self.extras), order, left_out))
        })
    }

    fn batch(
        &self,
        py: Python<'_>,
        trips: Trips,
        details: bool,
        progress: Reporter,
    ) -> PyResult<Table> {
        let extras = &self.extras(details);
        self.run(py, progress, |router, progress| {
            Ok(answers::table(router.batch(&trips.journeys(), extras, progress)?, extras))
        })
    }

    /// Every destination for each source, or the nearest `count`.
    fn table(
        &self,
        py: Python<'_>,
        ends: (Py<Places>, Py<Places>),
        count: Option<usize>,
        details: bool,
        progress: Reporter,
    ) -> PyResult<Table> {
        let (from, to, extras) = (&ends.0.get().0, &ends.1.get().0, &self.extras(details));
        self.run(py, progress, |router, progress| {
            let figures = match count {
                Some(count) => router.nearest_destinations(from, to, count, extras, progress),
                None => router.table(from, to, extras, progress),
            };
            Ok(answers::table(figures?, extras))
        })
    }

    fn loads(
        &self,
        py: Python<'_>,
        trips: Trips,
        progress: Reporter,
    ) -> PyResult<(Columns, Document)> {
        self.run(py, progress, |router, progress| {
            router.loads(&trips.journeys(), progress).map(answers::loads)
        })
    }

    fn isochrone(
        &self,
        py: Python<'_>,
        places: &Places,
        is_one: bool,
        limits: Bands,
    ) -> PyResult<Document> {
        self.run(py, None, |router, _| {
            let found = match is_one {
                true => router.isochrone(places.waypoints(&self.map)?[0], &bands(limits)),
                false => router.isochrone_of_any(&places.0, &bands(limits)),
            };
            found.map(answers::isochrone)
        })
    }

    fn isochrones(
        &self,
        py: Python<'_>,
        places: &Places,
        limits: Bands,
        progress: Reporter,
    ) -> PyResult<Document> {
        let each = self.run(py, progress, |router, progress| {
            router.isochrones(&places.0, &bands(limits), progress)
        })?;
        Ok(Document::new(
            &["geojson", "html"],
            each.notices.clone(),
            move |format, out| match format {
                "html" => each.write_html(out),
                _ => each.write_geojson(out),
            },
        ))
    }

    fn check(&self, py: Python<'_>) -> PyResult<Document> {
        let faults = self.run(py, None, |router, _| router.check())?;
        let formats = &["text", "geojson", "csv", "html"];
        Ok(Document::new(formats, Vec::new(), move |format, out| match format {
            "text" => faults.write_text(out),
            "csv" => faults.write_csv(out),
            "html" => faults.write_html(out),
            _ => faults.write_geojson(out),
        }))
    }

    /// The matches in a format, and the notices.
    fn match_traces(
        &self,
        py: Python<'_>,
        traces: (Source, Option<String>),
        options: (Option<f64>, Option<f64>),
        format: &str,
        progress: Reporter,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        self.run(py, progress, |router, progress| {
            let (options, format) = (traces::options(options)?, traces::format(format)?);
            let (traces, mut text) = (traces.0.read(traces.1.as_deref())?, Vec::new());
            let notices = router.write_matches(traces, &options, format, &mut text, progress);
            Ok((text, notices.map_err(unwrapped)?))
        })
    }

    /// The bytes of a `.traffic` file, and the report as JSON.
    fn learn(
        &self,
        py: Python<'_>,
        traces: (Vec<Source>, Option<String>),
        options: (Option<f64>, Option<f64>),
        progress: Reporter,
    ) -> PyResult<(Vec<u8>, String)> {
        self.run(py, progress, |router, progress| {
            let files = traces.0.iter().map(|source| source.read(traces.1.as_deref()));
            let (learnt, mut bytes) =
                (router.learn(files, &traces::options(options)?, progress)?, Vec::new());
            learnt.write(&mut bytes).map_err(unwrapped)?;
            Ok((bytes, traces::report(&learnt.report).to_string()))
        })
    }
}
