//! A fleet's day: which vehicle serves which order, and when.

mod reasons;
mod result;
mod vroom;

use std::sync::Arc;
use std::time::Instant;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use route_engine::Engine;
use route_engine::request::Time;
use route_graph::{Cancel, Error, ErrorKind, Point, Progress};
use route_input::fleet::{Day, Fleet};
use route_profile::Profile;
use route_profile::world::zone_at;
use route_tours::fleet::Needs;
use route_vrp::{Budget, Effort};

use crate::settings::{Given, Request, Setting, SettingError, Sources};
use crate::{Options, Places, Router};
pub use result::{Plan, Visit};
pub use vroom::VroomProblem;

/// Progress counts the search in thousandths.
const WHOLE: u64 = 1000;
const MOST_CELLS: usize = 1_000_000_000;

/// How a plan is made, beyond its router's options.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlanOptions {
    /// The day of the clock times, such as `2026-07-01` or `tomorrow`. By default it is that of
    /// the router's departure, or else today, or at a weekend the next Monday.
    pub date: Option<String>,
    /// When the plan has to be done. Without this the search does a fixed amount of work, so the
    /// same input gives the same plan.
    pub until: Option<Instant>,
    /// Ends the search early, with the best plan so far.
    pub stop: Option<Cancel>,
    /// Profiles that vehicles may name, besides the built-in ones, the map's and the router's.
    pub profiles: Vec<Profile>,
    /// Whether a vehicle's profile may be the name of a file. By default it may not.
    pub reads_files: bool,
    /// The only profiles that vehicles may have, if there is such a list.
    pub allowed_profiles: Option<Vec<Profile>>,
    /// The most travel times that it may hold, at four bytes each. By default a billion.
    pub max_table_cells: Option<usize>,
}

impl PlanOptions {
    fn day(&self, zone: &TimeZone) -> Result<Option<Date>, Error> {
        let read = |text: &String| {
            let refuse = |cause| Error::usage(format_args!("the option `date` {text:?}: {cause}"));
            route_input::time::date(text, zone).map_err(refuse)
        };
        self.date.as_ref().map(read).transpose()
    }

    fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

impl Router {
    /// Shares up to 10,000 orders among vehicles, and puts each one's in order.
    ///
    /// Loads, windows and all else come from the places' own columns, as `route plan` reads them.
    /// Each leg is the route at the time at which it is driven. An order that cannot be served is
    /// left out, with the reason. A row that makes no sense is an error.
    ///
    /// ```
    /// use route_router::{Format, Map, Options, Place, Places, PlanOptions};
    ///
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
    /// let router = Map::open(path)?.router(Options::default())?;
    /// let orders = Places::new("orders", [
    ///     Place::from_text("Ateneum").with_columns([("load", "3"), ("latest", "09:00")]),
    ///     Place::at(60.1755, 24.9500).with_columns([("load", "12")]),
    /// ]);
    /// let vans = Places::read_vehicles("vans", "id,lat,lon,capacity\nV1,60.1657,24.9382,10".as_bytes())?;
    /// let mut options = PlanOptions::default();
    /// options.date = Some("2026-07-01".into());
    ///
    /// let plan = router.plan(&orders, &vans, &options)?;
    /// assert_eq!((plan.totals().served, plan.totals().left_out), (1, 1));
    /// plan.write(Format::Csv, std::io::stdout(), &Default::default())?;
    /// # Ok::<(), route_router::Error>(())
    /// ```
    pub fn plan(
        &self,
        orders: &Places,
        vehicles: &Places,
        options: &PlanOptions,
    ) -> Result<Plan, Error> {
        route_input::fleet::check_counts(
            (&orders.0.name, orders.len()),
            (&vehicles.0.name, vehicles.len()),
        )?;
        self.check_plan_options()?;
        self.call(|| {
            self.map.progress()("Finding the places", 0, WHOLE);
            let (orders, vehicles) = (self.locate(orders)?, self.locate(vehicles)?);
            let first = vehicles.iter().find_map(|vehicle| vehicle.waypoint().ok());
            let zone = first.map_or(TimeZone::UTC, |depot| zone_at(Point::of(depot.place)));
            let day = Day { date: options.day(&zone)?, depart: self.departure(&zone), zone };
            if day
                .date
                .zip(day.depart)
                .is_some_and(|(date, at)| day.zone.to_datetime(at).date() != date)
            {
                return Err(Error::usage(
                    "the option `depart` is not on the day of the option `date`",
                ));
            }
            let fleet = Fleet::of_tables(&orders.0, &vehicles.0, day, &self.locator(false)?)?;
            let mut plan = solve(Some(self), fleet, false, 1.0, options, self.map.progress())?;
            plan.notices.extend(crate::tours::list_notices(&orders));
            Ok(plan)
        })
    }

    fn check_plan_options(&self) -> Result<(), Error> {
        let options = self.options();
        match (options.arrive.filter(|&time| time != Time::ANY), options.no_u_turns) {
            (Some(_), _) => Err(Error::usage(
                "a plan does not take the option `arrive`; give each vehicle its latest time",
            )),
            (_, true) => {
                Err(Error::usage("a plan does not take the option `no_u_turns`; a trip does"))
            }
            _ => Ok(()),
        }
    }

    fn departure(&self, zone: &TimeZone) -> Option<jiff::Timestamp> {
        let time = self.options().depart.filter(|&time| time != Time::ANY);
        time.map(|time| time.instant(|| zone.clone()))
    }

    /// The engine of each way of travelling: this router's options with a vehicle's own.
    fn engines(&self, fleet: &Fleet, options: &PlanOptions) -> Result<Vec<Arc<Engine>>, Error> {
        let profiles =
            &|| [&options.profiles[..], &self.map.profiles(), &[self.options().profile]].concat();
        let sources = Sources { reads_files: options.reads_files, profiles, ..Sources::FILES };
        let engine = |settings: &[(&str, String)]| {
            let mut request =
                Request { options: Options::clone(self.options()), ..Request::default() };
            for (name, value) in settings {
                let setting = Setting::named(name).expect("a vehicle has only known settings");
                setting.apply(&mut request, Given::Text(value), &sources).map_err(|fault| {
                    match fault {
                        SettingError::Malformed(expected) => {
                            Error::usage(format_args!("{name} {value:?}: {expected}"))
                        }
                        SettingError::Refused(error) => error,
                    }
                })?;
            }
            let profile = request.options.profile;
            if options.allowed_profiles.as_ref().is_some_and(|allowed| !allowed.contains(&profile))
            {
                return Err(Error::usage(format_args!(
                    "the map is not prepared for the profile {profile}"
                )));
            }
            request.options.cancel.clone_from(&self.engine.cancel);
            Ok(self.map.router(request.options)?.engine)
        };
        let of_mode = |mode: &route_input::fleet::Mode| {
            engine(&mode.settings).map_err(|error: Error| match error.kind() {
                ErrorKind::Usage => Error::usage(format_args!("{}: {error}", mode.origin)),
                _ => error,
            })
        };
        fleet.modes.iter().map(of_mode).collect()
    }
}

/// `share` is that of the usual work. With a router, call it within [`Router::call`].
fn solve(
    router: Option<&Router>,
    mut fleet: Fleet,
    wants_lines: bool,
    share: f64,
    options: &PlanOptions,
    progress: Progress<'_>,
) -> Result<Plan, Error> {
    let engines = router.map_or(Ok(Vec::new()), |router| router.engines(&fleet, options))?;
    if let Some((vehicle, failure)) = route_tours::fleet::stranded(&fleet, &engines) {
        let error = route_analysis::reasons::error(
            &engines[fleet.problem.vehicles[vehicle].travel],
            &failure,
        );
        let located =
            Error::new(error.kind(), format_args!("{}: {error}", fleet.crews[vehicle].origin));
        return Err(if error.looks_swapped() { located.with_swapped_axes() } else { located });
    }
    let effort = Effort {
        budget: options.until.map_or(Budget::Work(share), Budget::Until),
        is_warm: false,
        is_stopped: &|| {
            engines.iter().for_each(|engine| engine.checkpoint());
            options.is_stopped()
        },
        progress: &|done| progress("Planning", (done * WHOLE as f64) as u64, WHOLE),
    };
    let work = || {
        let needs =
            Needs { lines: wants_lines, most_cells: options.max_table_cells.unwrap_or(MOST_CELLS) };
        let dispatch = route_tours::fleet::plan(&mut fleet, &engines, needs, &effort, progress)?;
        Ok(Plan::new(router.cloned(), engines.clone(), fleet, dispatch, options.is_stopped()))
    };
    match router {
        Some(router) => router.engine.in_pool(work),
        None => work(),
    }
}
