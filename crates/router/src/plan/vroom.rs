//! Problems in VROOM's format.

use std::fmt;
use std::io::Read;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use route_graph::{Cancel, Error, Point};
use route_input::fleet::Calendar;
use route_profile::world::zone_at;

use super::{Plan, PlanOptions, solve};
use crate::work::Reporter;
use crate::{Format, Router};

/// A problem in the JSON format of VROOM: vehicles with jobs and shipments, and perhaps matrices.
///
/// ```
/// use route_router::{Format, PlanOptions, VroomProblem};
///
/// let text = r#"{
///     "vehicles": [{"id": 1, "start_index": 0}],
///     "jobs": [{"id": 7, "location_index": 1}],
///     "matrices": {"car": {"durations": [[0, 90], [80, 0]]}}
/// }"#;
/// let plan = VroomProblem::read("problem", text.as_bytes())?.solve(None, &PlanOptions::default())?;
/// assert_eq!(plan.totals().duration_s, 90.0);
/// plan.write(Format::Vroom, std::io::stdout(), &Default::default())?;
/// # Ok::<(), route_router::Error>(())
/// ```
pub struct VroomProblem {
    inner: route_input::vroom::VroomProblem,
    started: Instant,
    progress: Reporter,
}

impl fmt::Debug for VroomProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VroomProblem").field("stops", &self.stop_count()).finish_non_exhaustive()
    }
}

impl VroomProblem {
    /// `name` is for messages. A key that cannot be honoured is refused by its name.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let (started, progress) = (Instant::now(), Reporter::default());
        Ok(Self { inner: route_input::vroom::VroomProblem::read(name, input)?, started, progress })
    }

    /// Asks for each route's line, as VROOM's flag `-g` does.
    pub fn with_geometry(mut self) -> Self {
        self.inner.labels.geometry = true;
        self
    }

    /// Reports as [`Map::with_progress`](crate::Map::with_progress) describes.
    pub fn with_progress(self, report: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Reporter(std::sync::Arc::new(report)), ..self }
    }

    /// Its jobs, pickups and deliveries.
    pub fn stop_count(&self) -> usize {
        self.inner.fleet.tasks.len()
    }

    /// The limit of time that it asks for itself.
    pub fn time_limit(&self) -> Option<Duration> {
        self.inner.seconds.map(Duration::from_secs_f64)
    }

    /// Whether its own matrices leave anything to be found on a map.
    pub fn needs_map(&self) -> bool {
        self.inner.needs_map()
    }

    /// The formats in which its plan can be written, the usual one first.
    pub fn formats(&self) -> &'static [Format] {
        use Format::{Csv, Geojson, Gpx, Html, Text, Vroom};
        let mut travel = self.inner.fleet.problem.travel.iter();
        if travel.all(|it| it.durations.is_empty()) {
            &[Vroom, Geojson, Csv, Text, Gpx, Html]
        } else {
            &[Vroom]
        }
    }

    /// Plans it. It takes a router if it [needs a map](VroomProblem::needs_map).
    ///
    /// Times that are Unix seconds are planned in the traffic and rules of each hour. So are others
    /// if the options have a date, from whose midnight they count, or the router has a departure.
    pub fn solve(self, router: Option<&Router>, options: &PlanOptions) -> Result<Plan, Error> {
        let has_what_if = router.is_some_and(|router| !router.options().what_if.is_empty());
        let (formats, router) = (self.formats(), router.filter(|_| self.needs_map()));
        if self.needs_map() && router.is_none() {
            return Err(Error::usage(
                "the problem's matrices do not hold all that it needs, so it takes a map",
            ));
        }
        let own_limit = self.time_limit().map(|limit| self.started + limit);
        let options = &PlanOptions { until: options.until.or(own_limit), ..options.clone() };
        let route_input::vroom::VroomProblem { mut fleet, labels, has_dates, effort, .. } =
            self.inner;
        if has_what_if && fleet.problem.travel.iter().any(|travel| !travel.durations.is_empty()) {
            fleet.notices.push("what-ifs do not change the problem's own matrices".into());
        }
        if let Some(router) = router {
            router.check_plan_options()?;
            let first = fleet.places.iter().flatten().next();
            let zone = first.map_or(TimeZone::UTC, |at| zone_at(Point::of(at.place)));
            let midnight = options.day(&zone)?.and_then(|date| zone.to_timestamp(date.into()).ok());
            let zero_s = match (has_dates, midnight, router.departure(&zone)) {
                (true, None, None) => Some(0),
                (false, zero, None) | (false, None, zero) => zero.map(|zero| zero.as_second()),
                _ => {
                    return Err(Error::usage(
                        "only one of Unix seconds, the option `date` and the option `depart` may set a problem's clock",
                    ));
                }
            };
            fleet.calendar = zero_s.map(|zero_s| Calendar { zero_s, zone });
        }
        let (read, searching) = (self.started.elapsed(), Instant::now());
        let progress = |stage: &str, done, total| {
            (self.progress.0)(stage, done, total);
            router.into_iter().for_each(|router| router.map.progress()(stage, done, total));
        };
        let work = || solve(router, fleet, labels.geometry, effort, options, &progress);
        let plan = match router {
            Some(router) => router.call(work),
            None => Cancel::catch(work)?,
        };
        Ok(plan?.for_vroom(labels, formats, [read, searching.elapsed()]))
    }
}
