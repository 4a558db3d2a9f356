//! GPS traces onto the roads.

mod stream;

use std::io::Write;
use std::ops::Deref;

use route_engine::Engine;
use route_formats::Format;
use route_formats::traces::{self, Summary, Trace, Traces};
use route_graph::Error;
use route_input::location::Location;
use route_matching::{Fix, MatchOptions, Matched};
use route_viewer::Page;
use serde_json::Value;

use crate::map::Map;
use crate::route::Route;
use crate::router::Router;
use crate::{Notice, NoticeKind};

/// A page holds every match in memory.
const MAX_PAGE_FIXES: u64 = 1_000_000;

/// What [`Router::match_trace`] found. Its figures and fields are those of [`Matched`].
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) inner: Matched,
    map: Map,
    options: MatchOptions,
}

impl Deref for Match {
    type Target = Matched;

    fn deref(&self) -> &Matched {
        &self.inner
    }
}

impl Match {
    /// One of the parts as a route, for its legs and directions, and the fix at each of its stops.
    ///
    /// The stops are the part's ends, the fixes whose index `is_stop` accepts, and any at which
    /// the part turns round in mid-road.
    ///
    /// # Panics
    /// If there is no such part.
    pub fn route(
        &self,
        part: usize,
        is_stop: impl Fn(usize) -> bool,
    ) -> Result<(Route, Vec<usize>), Error> {
        self.map.boundary(|| {
            let (route, stops) = route_matching::part_as_route(&self.inner, part, is_stop);
            let places =
                route.anchors.iter().map(|at| Location::from(at.waypoint).into()).collect();
            Ok((Route::new(&self.map, route, places), stops))
        })
    }

    /// The whole trace as one feature, with this id.
    pub fn to_geojson(&self, id: &str) -> Value {
        traces::to_geojson(id, self, None, &self.options)
    }

    /// The features that [`Router::write_matches`] writes for a trace with this id: one for each trip.
    pub fn trips_to_geojson(&self, id: &str) -> Vec<Value> {
        let feature = |trip| traces::to_geojson(id, self, Some(trip), &self.options);
        (0..self.trips.len()).map(feature).collect()
    }
}

impl Router {
    /// The roads that a trace took, under this router's profile and what-if.
    ///
    /// A trace that no road explains has no parts. It fails only if an option is out of range, or
    /// there are more than a million fixes.
    ///
    /// ```
    /// use route_router::{Fix, LatLon, Map, Options};
    ///
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
    /// let router = Map::open(path)?.router(Options::default())?;
    /// let places: [LatLon; 2] = ["60.1675,24.9380".parse()?, "60.1755,24.9500".parse()?];
    /// let route = router.route(&places)?;
    /// let fixes: Vec<Fix> = route.line().into_iter().map(Fix::from).collect();
    ///
    /// let matched = router.match_trace(&fixes, &Default::default())?;
    /// assert!((matched.distance_m() - route.totals().distance_m).abs() < 20.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn match_trace(&self, fixes: &[Fix], options: &MatchOptions) -> Result<Match, Error> {
        self.call(|| {
            let inner = route_matching::match_trace(&self.engine, fixes, options)?;
            Ok(Match { inner, map: self.map.clone(), options: options.clone() })
        })
    }

    /// The formats of [`Router::write_matches`], the usual one first.
    pub const MATCH_FORMATS: &[Format] = &[Format::Geojson, Format::Csv, Format::Gpx, Format::Html];

    /// Matches each trace on all cores, writes the results in order, and returns what the user
    /// should know about the traces. Progress counts fixes.
    ///
    /// | Format | Holds |
    /// |---|---|
    /// | GeoJSON | for each trace, or each of its trips, a LineString, a MultiLineString if it breaks, or no geometry |
    /// | CSV | a row for each fix |
    /// | GPX | a track for each trace, with a segment for each part |
    /// | HTML | the paths, the breaks and up to a million fixes. Only this is held in memory |
    pub fn write_matches(
        &self,
        traces: Traces,
        options: &MatchOptions,
        format: Format,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        format.check_among(Self::MATCH_FORMATS)?;
        if options.details && !matches!(format, Format::Geojson | Format::Csv) {
            return Err(Error::usage(format_args!(
                "the option `details` needs the format geojson or csv, not {format}"
            )));
        }
        self.call(|| {
            if format != Format::Html {
                return Ok(self.stream_matches(traces, options, format, out)?);
            }
            let matches = self.match_in_memory(traces, options)?;
            self.map.write_page(&matches.page(&self.engine), out).map(|()| matches.notices)
        })
    }

    pub(crate) fn match_in_memory(
        &self,
        traces: Traces,
        options: &MatchOptions,
    ) -> Result<Matches, Error> {
        if traces.fix_count() > MAX_PAGE_FIXES {
            return Err(Error::usage(format_args!(
                "a page may show {MAX_PAGE_FIXES} fixes, and there are {}; use another format",
                traces.fix_count()
            )));
        }
        let (mut all, mut summary) = (Vec::new(), Summary::of_file(&traces));
        let keep = |(trace, matched): (_, Result<Matched, Error>)| {
            summary.add(Summary::of(&trace, matched.as_ref()));
            all.push((trace, matched));
            Ok(())
        };
        self.match_all(traces, options, |trace, matched| (trace, matched), keep)?;
        Ok(Matches { all, notices: summary.notices(&self.engine) })
    }
}

/// The traces of a file, each with its match.
pub(crate) struct Matches {
    pub all: Vec<(Trace, Result<Matched, Error>)>,
    pub notices: Vec<Notice>,
}

impl Matches {
    pub fn page(&self, engine: &Engine) -> Page {
        let shown = (self.all.iter()).filter_map(|(trace, matched)| {
            Some((&*trace.id, &*trace.fixes, matched.as_ref().ok()?))
        });
        let mut page = Page::of_matches(engine, &Vec::from_iter(shown));
        // The page lists each break itself.
        let others = self.notices.iter().filter(|notice| notice.kind() != NoticeKind::BrokenTrace);
        others.for_each(|notice| page.notice(notice));
        page
    }
}
