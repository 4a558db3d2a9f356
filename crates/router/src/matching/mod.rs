//! GPS traces onto the roads.

pub(crate) mod stream;

use std::io::{self, Write};
use std::ops::Deref;

use route_formats::traces::{self, TextFormat};
pub use route_formats::traces::{Trace, TraceOptions, Traces};
use route_graph::{Cancel, Error, Progress};
pub use route_matching::{Break, Cause, Fix, MatchOptions, Matched, Part, Placed, Unused};
use route_viewer::Page;
use serde_json::Value;

use crate::route::Route;
use crate::router::Router;

/// A page holds every match in memory.
const MAX_PAGE_FIXES: u64 = 1_000_000;

/// How [`Router::write_matches`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchFormat {
    /// A feature for each trace: a LineString, a MultiLineString if it breaks, or no geometry.
    #[default]
    Geojson,
    /// A track for each trace, with a segment for each part.
    Gpx,
    /// A row for each fix.
    Csv,
    /// A web page with the fixes, the paths and the breaks, for up to a million fixes.
    Html,
}

/// What [`Router::match_trace`] found. Its figures and fields are those of [`Matched`].
#[derive(Clone, Debug)]
pub struct Match(#[doc(hidden)] pub Matched);

impl Deref for Match {
    type Target = Matched;

    fn deref(&self) -> &Matched {
        &self.0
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
    pub fn route(&self, part: usize, is_stop: impl Fn(usize) -> bool) -> (Route, Vec<usize>) {
        let (route, stops) = self.0.route(part, is_stop);
        (Route(route), stops)
    }

    /// The feature that [`Router::write_matches`] writes for a trace with this id.
    pub fn to_geojson(&self, id: &str) -> Value {
        traces::to_geojson(id, self)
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
        self.0.check_departure()?;
        Cancel::catch(|| route_matching::match_trace(&self.0, fixes, options))?.map(Match)
    }

    /// Matches each trace on all cores, and writes the results in order, in bounded memory.
    ///
    /// `progress` is told the fixes that are done. It returns what the user should know about the
    /// traces. A failure other than of writing is an I/O error that wraps an [`Error`].
    pub fn write_matches(
        &self,
        traces: Traces,
        options: &MatchOptions,
        format: MatchFormat,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        self.0.check_departure().map_err(io::Error::other)?;
        let text = match format {
            MatchFormat::Geojson => Some(TextFormat::Geojson),
            MatchFormat::Gpx => Some(TextFormat::Gpx),
            MatchFormat::Csv => Some(TextFormat::Csv),
            MatchFormat::Html => None,
        };
        let write = || match text {
            Some(text) => stream::write_matches(&self.0, traces, options, text, out, progress),
            None => self.write_match_page(traces, options, out, progress),
        };
        Cancel::catch(write).map_err(io::Error::other)?
    }

    fn write_match_page(
        &self,
        traces: Traces,
        options: &MatchOptions,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        if traces.fix_count() > MAX_PAGE_FIXES {
            return Err(io::Error::other(Error::usage(format_args!(
                "a page may show {MAX_PAGE_FIXES} fixes, and there are {}; use another format",
                traces.fix_count()
            ))));
        }
        let (all, notices) = stream::collect_matches(&self.0, traces, options, progress)?;
        let shown: Vec<_> =
            all.iter().map(|(trace, matched)| (&*trace.id, &*trace.fixes, matched)).collect();
        crate::html::write_page(&Page::of_matches(&self.0, &shown), out)?;
        Ok(notices)
    }
}
