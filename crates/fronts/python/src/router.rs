//! The questions that a router answers.

use std::borrow::Cow;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use route_router::settings::Request;
use route_router::{
    Coverage, Error, Extras, Faults, Format, Isochrone, IsochroneOptions, IsochroneUnit, Journey,
    LoopLength, LoopOptions, Map, Time, TripEnd, TripOptions,
};

use crate::answers::{self, Column, Columns, Route, Table};
use crate::document::{Document, texts};
use crate::places::Places;
use crate::plan;
use crate::reader::Reader;
use crate::traces::{self, Source};
use crate::work::{self, Reporter};

#[pyclass(frozen)]
pub struct Router {
    map: Map,
    router: route_router::Router,
    /// The option, `depart` or `arrive`, that is the moment at which each call is made.
    #[pyo3(get)]
    set_to_now: Option<&'static str>,
    extras: Extras,
    alternatives: usize,
    threads: usize,
}

/// Each trip's time: seconds since 1970, with whether they are on local clocks, or else text.
#[derive(FromPyObject)]
enum Times {
    Seconds(#[pyo3(from_py_with = floats)] Vec<f64>, bool),
    Texts(Vec<String>, Py<Reader>),
}

/// The starts and the goals; the trips' times and weights, of which there may be none; and whether
/// the times are to arrive by.
#[derive(FromPyObject)]
struct Trips(Py<Places>, Py<Places>, Times, #[pyo3(from_py_with = floats)] Vec<f64>, bool);

fn floats(array: &Bound<'_, PyAny>) -> PyResult<Vec<f64>> {
    Ok(array.extract::<PyReadonlyArray1<'_, f64>>()?.as_array().iter().copied().collect())
}

impl Trips {
    fn journeys(&self) -> Vec<Journey> {
        let Self(starts, goals, times, weights, arrives) = self;
        let timed = if *arrives { Journey::arriving } else { Journey::departing };
        let mut read = match times {
            Times::Texts(texts, reader) => reader.get().0.times(texts).into_iter(),
            Times::Seconds(..) => Vec::new().into_iter(),
        };
        let mut time = |index: usize| match times {
            Times::Texts(..) => read.next(),
            Times::Seconds(seconds, true) => Some(Time::from_local_seconds(seconds[index])),
            Times::Seconds(seconds, false) => Some(Time::from_unix_seconds(seconds[index])),
        };
        let journey = |index: usize| {
            let mut journey =
                Journey::new(starts.get().0[index].clone(), goals.get().0[index].clone());
            journey.weight = weights.get(index).copied().unwrap_or(journey.weight);
            time(index).into_iter().fold(journey, timed)
        };
        (0..starts.get().0.len()).map(journey).collect()
    }
}

/// The index and status of each stop that cannot be made.
type LeftOut = Vec<(usize, &'static str)>;

/// The limits, whether they are kilometres, and whether routes end at the places.
type Bands = (Vec<f64>, bool, bool);

fn bands((limits, in_km, reverse): Bands) -> IsochroneOptions {
    let mut options = IsochroneOptions::default();
    (options.limits, options.reverse) = (limits, reverse);
    options.unit = if in_km { IsochroneUnit::Kilometres } else { IsochroneUnit::Minutes };
    options
}

impl Router {
    pub fn new(
        map: &Map,
        request: Request,
        set_to_now: Option<&'static str>,
        threads: usize,
    ) -> Result<Self, Error> {
        let Request { options, extras, alternatives, .. } = request;
        Ok(Self {
            map: map.clone(),
            set_to_now,
            router: map.router(options)?,
            extras,
            alternatives,
            threads,
        })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        reporter: Reporter,
        ask: impl FnOnce(&route_router::Router) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.run_with(py, reporter, |router, _| ask(router))
    }

    fn run_with<T: Send>(
        &self,
        py: Python<'_>,
        reporter: Reporter,
        ask: impl FnOnce(&route_router::Router, &work::Control) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        work::run(py, self.threads, reporter, |control| {
            let mut router = self.router.with_cancel(control.cancel.clone());
            if self.set_to_now.is_some() {
                let mut options = router.options().clone();
                for time in options.depart.iter_mut().chain(&mut options.arrive) {
                    *time = Time::now();
                }
                router = self.map.router(options)?;
            }
            ask(&router.with_progress(control.progress()), control)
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
        texts(self.router.notices())
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, None, |router| router.prepare(usize::MAX))
    }

    /// The places with their addresses looked up, if they have any.
    fn locate(&self, py: Python<'_>, places: &Places) -> PyResult<Option<Places>> {
        self.run(py, None, |router| {
            Ok(match router.locate(&places.0)? {
                Cow::Owned(located) => Some(Places(located)),
                Cow::Borrowed(_) => None,
            })
        })
    }

    /// The best route, and then any alternatives.
    fn route(&self, py: Python<'_>, places: &Places) -> PyResult<Vec<Route>> {
        self.run(py, None, |router| {
            let choices = router.alternatives(&places.0, self.alternatives)?;
            Ok(Route::of_choices(&self.map, choices, self.extras))
        })
    }

    /// The best loop from the one place, and then any others. Its length is in km, or else minutes.
    fn loops(
        &self,
        py: Python<'_>,
        start: &Places,
        length: (f64, bool),
        heading: Option<&str>,
        seed: u64,
    ) -> PyResult<Vec<Route>> {
        self.run(py, None, |router| {
            let unit = if length.1 { LoopLength::Kilometres } else { LoopLength::Minutes };
            let mut wanted = LoopOptions::new(unit(length.0));
            let heading = heading.map(LoopOptions::parse_heading).transpose();
            wanted.heading =
                heading.map_err(|cause| Error::usage(format_args!("heading: {cause}")))?;
            (wanted.seed, wanted.alternatives) = (seed, self.alternatives);
            let loops = router.loops(start.0[0].clone(), &wanted)?;
            Ok(Route::of_choices(&self.map, loops, self.extras))
        })
    }

    /// The route, the index of each of its stops, and those left out with their statuses.
    fn trip(
        &self,
        py: Python<'_>,
        stops: &Places,
        end: &str,
    ) -> PyResult<(Route, Vec<usize>, LeftOut)> {
        self.run(py, None, |router| {
            let mut options = TripOptions::default();
            options.end = match end {
                "start" => TripEnd::Start,
                "last" => TripEnd::Last,
                "any" => TripEnd::Any,
                _ => return Err(Error::usage("end: expected start, last or any")),
            };
            let trip = router.trip_through(&stops.0, &options)?;
            let left_out = trip.left_out.iter().map(|&(stop, why)| (stop, why.status()));
            let (order, left_out) = (trip.order.clone(), left_out.collect());
            Ok((Route::of_trip(&self.map, trip, self.extras), order, left_out))
        })
    }

    fn plan(
        &self,
        py: Python<'_>,
        question: plan::Question,
        progress: Reporter,
    ) -> PyResult<plan::Answer> {
        self.run_with(py, progress, |router, control| {
            question.answer(router, self.extras, control.stop())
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
        self.run(py, progress, |router| {
            let mut figures = router.batch(&trips.journeys(), extras)?;
            let departures = Column::Texts(std::mem::take(&mut figures.departures));
            let mut table = answers::table(figures, extras);
            if trips.4 || router.options().arrive.is_some() {
                table.0.insert("depart", departures);
            }
            Ok(table)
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
        self.run(py, progress, |router| {
            let figures = match count {
                Some(count) => router.nearest_destinations(from, to, count, extras),
                None => router.table(from, to, extras),
            };
            Ok(answers::table(figures?, extras))
        })
    }

    /// The nearest `count` destinations, to be written. `weights` are a name and the numbers.
    fn coverage(
        &self,
        py: Python<'_>,
        ends: (Py<Places>, Py<Places>),
        count: usize,
        details: bool,
        weights: Option<(String, Vec<f64>)>,
    ) -> PyResult<Document> {
        let (from, to, extras) = (&ends.0.get().0, &ends.1.get().0, &self.extras(details));
        let coverage = self.run(py, None, |router| {
            let coverage = router.coverage(from, to, count, extras)?;
            match weights {
                Some((name, weights)) => coverage.with_weights(&name, weights),
                None => Ok(coverage),
            }
        })?;
        let notices = texts(coverage.notices());
        Ok(Document::new(Coverage::FORMATS, notices, move |format, out| {
            coverage.write(format, out)
        }))
    }

    fn loads(
        &self,
        py: Python<'_>,
        trips: Trips,
        progress: Reporter,
    ) -> PyResult<(Columns, Document)> {
        self.run(py, progress, |router| router.loads(&trips.journeys()).map(answers::loads))
    }

    fn isochrone(
        &self,
        py: Python<'_>,
        places: &Places,
        is_one: bool,
        limits: Bands,
    ) -> PyResult<Document> {
        self.run(py, None, |router| {
            let areas = match is_one {
                true => router.isochrone(places.0[0].clone(), &bands(limits))?,
                false => router.isochrone_of_any(&places.0, &bands(limits))?,
            };
            let notices = texts(areas.notices());
            Ok(Document::new(Isochrone::FORMATS, notices, move |format, out| {
                areas.write(format, out)
            }))
        })
    }

    fn isochrones(
        &self,
        py: Python<'_>,
        places: &Places,
        limits: Bands,
        progress: Reporter,
    ) -> PyResult<Document> {
        let each = self.run(py, progress, |router| router.isochrones(&places.0, &bands(limits)))?;
        let notices = texts(each.notices());
        Ok(Document::new(Isochrone::FORMATS, notices, move |format, out| each.write(format, out)))
    }

    fn check(&self, py: Python<'_>) -> PyResult<Document> {
        let faults = self.run(py, None, |router| router.check())?;
        Ok(Document::new(Faults::FORMATS, Vec::new(), move |format, out| faults.write(format, out)))
    }

    /// The matches in a format, and the notices.
    fn match_traces(
        &self,
        py: Python<'_>,
        traces: (Source, Option<String>, Py<Reader>),
        options: (Option<f64>, Option<f64>, Option<f64>, bool),
        format: &str,
        progress: Reporter,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        self.run(py, progress, |router| {
            let (noise_m, max_gap_s, split_stops_s, details) = options;
            let (mut options, format) = (traces::options((noise_m, max_gap_s))?, format.parse()?);
            // One answer is saved in any format, and only these have room for the details.
            let has_room = matches!(format, Format::Geojson | Format::Csv);
            (options.split_stops_s, options.details) = (split_stops_s, details && has_room);
            let (traces, mut text) =
                (traces.0.read(traces.1.as_deref(), &traces.2.get().0)?, Vec::new());
            let notices = router.write_matches(traces, &options, format, &mut text)?;
            Ok((text, texts(&notices)))
        })
    }

    /// The bytes of a `.traffic` file, and the report as JSON.
    fn learn(
        &self,
        py: Python<'_>,
        traces: (Vec<Source>, Option<String>, Py<Reader>),
        options: (Option<f64>, Option<f64>),
        progress: Reporter,
    ) -> PyResult<(Vec<u8>, String)> {
        self.run(py, progress, |router| {
            let mut notices = Vec::new();
            let files =
                traces.0.iter().map(|source| source.read(traces.1.as_deref(), &traces.2.get().0));
            let files = files
                .inspect(|file| notices.extend(file.iter().flat_map(|read| texts(read.notices()))));
            let (learnt, mut bytes) =
                (router.learn(files, &traces::options(options)?)?, Vec::new());
            learnt.speeds.write(&mut bytes)?;
            let mut report = traces::report(&learnt.report);
            report["notices"] = notices.into();
            Ok((bytes, report.to_string()))
        })
    }
}
