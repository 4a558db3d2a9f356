//! A plan that was made.

use std::fmt;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use route_engine::{Engine, Totals};
use route_formats::timetable::{self, Call, CallKind, LeftOut, PlanTotals, Timetable};
use route_formats::{Extras, Format};
use route_graph::Error;
use route_input::cells::excerpt;
use route_input::fleet::{Fleet, whole_seconds};
use route_input::place::Entry;
use route_input::vroom::Labels;
use route_tours::fleet::{Dispatch, Run};
use route_viewer::Page;
use route_vrp::{NEVER, SECOND, Step, StepKind, Time};

use super::reasons;
use crate::{Notice, NoticeKind, Place, Router};

/// This many orders that are left out, or have a remark, get a notice each. The rest are counted.
const MOST_NAMED: usize = 20;

/// What each vehicle does, and which orders are left out.
pub struct Plan {
    /// A problem with its own matrices needs none.
    pub(crate) router: Option<Router>,
    engines: Vec<Arc<Engine>>,
    fleet: Fleet,
    runs: Vec<Run>,
    /// For each step of each run, what its driver should know.
    remarks: Vec<Vec<Vec<Notice>>>,
    left_out: Vec<Unserved>,
    pub(super) notices: Vec<Notice>,
    formats: &'static [Format],
    /// What a solution in VROOM's format repeats, and how long reading and solving took.
    vroom: Option<(Labels, [Duration; 2])>,
}

struct Unserved {
    entry: Entry,
    /// An order that has no place is no task.
    task: Option<usize>,
    status: &'static str,
    why: String,
}

/// A stop of a plan, or an order that it leaves out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// The vehicle's id. An order that is left out has none, and no times or figures.
    pub vehicle: Option<String>,
    /// Its number in the vehicle's day, from 0 at the start. A break has none.
    pub order: Option<usize>,
    /// The order as it was given, or the depot. A break has none.
    pub place: Option<Place>,
    /// When the vehicle gets there and when it leaves, in RFC 3339. On no clock they are seconds.
    pub times: Option<[String; 2]>,
    /// How long it waits there for a window to open.
    pub wait_s: f64,
    /// The figures of the leg that ends there.
    pub leg: Totals,
    /// What is on board afterwards, in each unit.
    pub load: Vec<f64>,
    /// `ok`, `approximate` or `break`, or why it is left out, such as `no_room`.
    pub status: &'static str,
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plan").field(&self.totals()).finish()
    }
}

impl Plan {
    /// The formats of [`Plan::write`] for a plan from tables, the usual one first.
    pub const FORMATS: &[Format] =
        &[Format::Geojson, Format::Csv, Format::Text, Format::Gpx, Format::Html];

    pub(super) fn new(
        router: Option<Router>,
        engines: Vec<Arc<Engine>>,
        fleet: Fleet,
        dispatch: Dispatch,
        was_stopped: bool,
    ) -> Self {
        let unplaced = fleet.unplaced.iter().map(|entry| {
            let (status, why) = reasons::of_place(entry);
            Unserved { entry: entry.clone(), task: None, status, why }
        });
        let unserved = dispatch.left_out.iter().flat_map(|&(order, reason)| {
            let ((status, why), entries) = (reasons::of_order(reason), &fleet.tasks);
            let tasks = fleet.problem.orders[order].tasks.clone();
            tasks.map(move |task| Unserved {
                entry: entries[task].clone(),
                task: Some(task),
                status,
                why: why.into(),
            })
        });
        let mut left_out = Vec::from_iter(unplaced.chain(unserved));
        left_out.sort_by_key(|order| order.entry.position);
        let remarks = dispatch.runs.par_iter().map(|run| remarks(&fleet, run)).collect();
        let (runs, notices, formats) = (dispatch.runs, Vec::new(), Self::FORMATS);
        let mut plan =
            Self { router, engines, fleet, runs, remarks, left_out, notices, formats, vroom: None };
        plan.notices = plan.gather_notices(was_stopped);
        plan
    }

    pub(super) fn for_vroom(
        self,
        labels: Labels,
        formats: &'static [Format],
        times: [Duration; 2],
    ) -> Self {
        Self { vroom: Some((labels, times)), formats, ..self }
    }

    fn gather_notices(&self, was_stopped: bool) -> Vec<Notice> {
        let mut notices =
            Vec::from_iter(self.router.iter().flat_map(|router| router.notices()).cloned());
        notices
            .extend(self.fleet.notices.iter().map(|text| Notice::new(NoticeKind::Assumed, text)));
        notices.extend(was_stopped.then(|| {
            Notice::new(NoticeKind::Stopped, "the search was stopped; this is its best plan so far")
        }));
        let left_out = self.left_out.iter().map(|order| {
            Notice::new(
                NoticeKind::LeftOut,
                format_args!("order {} is left out: {}", excerpt(&order.entry.id), order.why),
            )
        });
        let mut remarks = Vec::new();
        for (run, of_run) in self.runs.iter().zip(&self.remarks) {
            for (step, remark) in run
                .steps
                .iter()
                .zip(of_run)
                .flat_map(|(step, all)| all.iter().map(move |it| (step, it)))
            {
                let subject = match step.kind {
                    StepKind::Task(task) => {
                        format!("order {}", excerpt(&self.fleet.tasks[task].id))
                    }
                    _ => "the depot".into(),
                };
                let notice = Notice::new(remark.kind(), format_args!("{subject}: {remark}"));
                // Many vehicles share a depot.
                remarks.extend(Some(notice).filter(|it| {
                    step.kind != StepKind::Start && step.kind != StepKind::End
                        || !remarks.contains(it)
                }));
            }
        }
        for (all, rest) in [
            (Vec::from_iter(left_out), "orders are left out"),
            (remarks, "remarks are on the run sheets"),
        ] {
            notices.extend(all.iter().take(MOST_NAMED).cloned());
            notices.extend(all.get(MOST_NAMED).map(|next| {
                Notice::new(next.kind(), format_args!("{} more {rest}", all.len() - MOST_NAMED))
            }));
        }
        notices
    }

    /// The formats of [`Plan::write`], the usual one first.
    pub fn formats(&self) -> &'static [Format] {
        self.formats
    }

    /// What the dispatcher should know: the orders that are left out, doubtful addresses, and what was assumed.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The figures of all vehicles together.
    pub fn totals(&self) -> PlanTotals {
        self.timetable().totals()
    }

    /// Each vehicle's stops in order, with the depot at both ends, and then the orders that are left out.
    pub fn visits(&self) -> Vec<Visit> {
        let timetable = self.timetable();
        let calls =
            timetable.runs.iter().flat_map(|run| run.calls.iter().map(move |call| (run, call)));
        let made = calls.map(|(run, call)| Visit {
            vehicle: Some(run.id()),
            order: call.number,
            place: call.entry.cloned().map(Place),
            times: Some([call.arrive_s, call.depart_s].map(|second| timetable.stamp(second))),
            wait_s: call.wait_s as f64,
            leg: call.travel,
            load: call.load.clone(),
            status: call.status(),
        });
        let left_out = self.left_out.iter().map(|order| {
            let (vehicle, number, times, wait_s, leg, load) = Default::default();
            Visit {
                vehicle,
                order: number,
                place: Some(Place(order.entry.clone())),
                times,
                wait_s,
                leg,
                load,
                status: order.status,
            }
        });
        made.chain(left_out).collect()
    }

    /// The ids of the vehicles that go out.
    pub fn vehicles(&self) -> Vec<String> {
        self.runs.iter().map(|run| self.fleet.crews[run.vehicle].entry.id().into()).collect()
    }

    /// Writes the plan.
    ///
    /// | Format | Holds |
    /// |---|---|
    /// | GeoJSON | a line for each vehicle, a Point for each stop and each order that is left out, and `totals` |
    /// | CSV | a row for each of [`Plan::visits`], with the orders' own columns |
    /// | text | each vehicle's stops with their times |
    /// | GPX | each vehicle's stops as a route, and its line as a track |
    /// | HTML | a map and a timeline for the office, and a sheet for each driver |
    /// | VROOM | the solution of a [`VroomProblem`](crate::VroomProblem) |
    pub fn write(&self, format: Format, out: impl Write, extras: &Extras) -> Result<(), Error> {
        self.write_some(None, format, out, extras)
    }

    /// Writes only the day of the vehicle that has this index among [`Plan::vehicles`].
    pub fn write_vehicle(
        &self,
        index: usize,
        format: Format,
        out: impl Write,
        extras: &Extras,
    ) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        match index < self.runs.len() {
            true => self.write_some(Some(index), format, out, extras),
            false => Err(Error::usage(format_args!("only {} vehicles go out", self.runs.len()))),
        }
    }

    fn write_some(
        &self,
        only: Option<usize>,
        format: Format,
        mut out: impl Write,
        extras: &Extras,
    ) -> Result<(), Error> {
        format.check_among(self.formats)?;
        let mut write = || {
            let mut timetable = self.timetable();
            if let Some(index) = only {
                timetable.runs = vec![timetable.runs.swap_remove(index)];
                (timetable.left_out, timetable.idle, timetable.notices) = Default::default();
            }
            Ok(match (format, &self.router) {
                (Format::Vroom, _) | (_, None) => writeln!(out, "{}", self.solution()),
                (Format::Csv, _) => timetable.write_csv(&mut out),
                (Format::Text, _) => timetable.write_text(&mut out, extras),
                (Format::Gpx, Some(router)) => {
                    timetable.write_gpx(&router.engine, &mut out, extras)
                }
                (Format::Html, Some(router)) => {
                    return router
                        .map
                        .write_page(&Page::of_plan(&router.engine, &timetable, extras), &mut out);
                }
                (_, Some(router)) => {
                    writeln!(out, "{}", timetable.to_geojson(&router.engine, extras))
                }
            }?)
        };
        match &self.router {
            Some(router) => router.map.boundary(write),
            None => write(),
        }
    }

    fn solution(&self) -> serde_json::Value {
        let Some((labels, times)) = &self.vroom else { return serde_json::Value::Null };
        let runs = self.runs.iter().map(|run| {
            let legs = run.routes.iter().flatten().flat_map(|route| &route.legs).collect();
            route_formats::vroom::Run { vehicle: run.vehicle, steps: &run.steps, legs }
        });
        let left_out =
            self.left_out.iter().filter_map(|order| Some((order.task?, order.status, &*order.why)));
        route_formats::vroom::solution(
            &self.fleet,
            labels,
            &Vec::from_iter(runs),
            left_out,
            times.map(|time| time.as_millis()),
        )
    }

    pub(crate) fn timetable(&self) -> Timetable<'_> {
        let fleet = &self.fleet;
        let runs =
            self.runs.iter().zip(&self.remarks).enumerate().map(|(index, (run, remarks))| {
                let mut numbers = 0..;
                let calls = (0..run.steps.len()).filter_map(|at| {
                    let mut call = self.call(run, at)?;
                    call.number = (call.kind != CallKind::Break).then(|| numbers.next()).flatten();
                    call.remarks = remarks[at].iter().map(Notice::to_string).collect();
                    Some(call)
                });
                let engine = self.engines.get(fleet.problem.vehicles[run.vehicle].travel);
                timetable::Run {
                    vehicle: Some(&fleet.crews[run.vehicle].entry),
                    colour: timetable::colour(index),
                    profile: engine.map_or("", |engine| engine.rules().name()),
                    calls: calls.collect(),
                }
            });
        let idle = (0..fleet.crews.len())
            .filter(|&vehicle| self.runs.iter().all(|run| run.vehicle != vehicle));
        Timetable {
            runs: runs.collect(),
            left_out: self
                .left_out
                .iter()
                .map(|it| LeftOut { entry: &it.entry, status: it.status, why: it.why.clone() })
                .collect(),
            idle: idle.map(|vehicle| fleet.crews[vehicle].entry.id().into()).collect(),
            units: &fleet.units,
            zone: fleet.calendar.as_ref().map(|calendar| calendar.zone.clone()),
            notices: self.notices.iter().collect(),
        }
    }

    /// An open end is no stop.
    fn call<'a>(&'a self, run: &'a Run, at: usize) -> Option<Call<'a>> {
        let (fleet, step): (_, &Step) = (&self.fleet, &run.steps[at]);
        let (crew, vehicle) = (&fleet.crews[run.vehicle], &fleet.problem.vehicles[run.vehicle]);
        let second = |time: Time| {
            whole_seconds(time) + fleet.calendar.as_ref().map_or(0, |calendar| calendar.zero_s)
        };
        let figures = |load: &[i64]| {
            Vec::from_iter(load.iter().map(|&figure| figure as f64 / fleet.load_scale))
        };
        let window = |span: &[Time; 2]| span.map(|end| (end.abs() < NEVER).then(|| second(end)));
        let bare = |kind, id| Call::new(kind, id, second(step.arrival));
        let call = match step.kind {
            StepKind::Start => Call {
                entry: Some(&crew.entry),
                ..step.place.map(|_| bare(CallKind::Start, b"depot"))?
            },
            StepKind::End => {
                let id: &[u8] = if vehicle.end == vehicle.start { b"depot" } else { b"end" };
                Call {
                    entry: Some(crew.end.as_ref()?),
                    windows: vec![window(&[-NEVER, vehicle.shift[1]])],
                    ..bare(CallKind::End, id)
                }
            }
            StepKind::Break(_) => bare(CallKind::Break, b"break"),
            StepKind::Task(index) => {
                let (task, entry) = (&fleet.problem.tasks[index], &fleet.tasks[index]);
                Call {
                    entry: Some(entry),
                    windows: task.windows.spans().iter().map(window).collect(),
                    delivery: figures(&task.delivery),
                    pickup: figures(&task.pickup),
                    ..bare(CallKind::Order, &entry.id)
                }
            }
        };
        let leg = run.routes[at].as_ref().map(|route| &route.legs[0]);
        // A break on the way, or a factor on the speed, makes a step's travel differ from its route's.
        let is_as_driven =
            |totals: &Totals| totals.duration_s.round() as Time * SECOND == step.leg.time;
        let mut travel = Totals::default();
        (travel.distance_m, travel.duration_s) =
            (step.leg.metres as f64, step.leg.time as f64 / SECOND as f64);
        Some(Call {
            place: step.place.and_then(|place| fleet.places[place]).map(|waypoint| waypoint.place),
            wait_s: second(step.arrival + step.wait) - call.arrive_s,
            depart_s: second(step.departure()),
            load: figures(&step.load),
            travel: leg.map(|leg| leg.totals()).filter(is_as_driven).unwrap_or(travel),
            leg,
            ..call
        })
    }
}

/// For each step: a doubtful address, a place that is off its nearest road, and roads with a caution.
fn remarks(fleet: &Fleet, run: &Run) -> Vec<Vec<Notice>> {
    let of_step = |(step, route): (&Step, &Option<route_engine::Route>)| {
        let entry = match step.kind {
            StepKind::Start => Some(&fleet.crews[run.vehicle].entry),
            StepKind::Task(task) => Some(&fleet.tasks[task]),
            _ => None,
        };
        let rough = entry.map(|entry| &entry.location).filter(|location| location.is_rough());
        let rough = rough.map(|it| {
            Notice::new(
                NoticeKind::Approximate,
                format_args!("its address is taken to be {}", it.label()),
            )
        });
        rough
            .into_iter()
            .chain(route.iter().flat_map(route_analysis::reasons::of_leg_to_stop))
            .collect()
    };
    run.steps.iter().zip(&run.routes).map(of_step).collect()
}
