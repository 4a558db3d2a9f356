//! The clock times of one vehicle's tasks, with its breaks where they delay it least.
//!
//! For each stop and each number of breaks taken so far, only the earliest time matters. So the
//! breaks are placed by dynamic programming, along the stops.

use crate::problem::{Break, Problem, Stay, Vehicle, is_within};
use crate::travel::Leg;
use crate::windows::{HOUR, NEVER, SECOND, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepKind {
    Start,
    /// With its index in the problem.
    Task(usize),
    /// With its index among the vehicle's.
    Break(usize),
    End,
}

/// One stop of a vehicle.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub kind: StepKind,
    /// A break that is taken on the way has no place, nor has an open end.
    pub place: Option<usize>,
    /// The travel since the step before.
    pub leg: Leg,
    pub arrival: Time,
    pub wait: Time,
    pub stay: Stay,
    /// What is on board afterwards.
    pub load: Vec<i64>,
}

impl Step {
    pub fn departure(&self) -> Time {
        self.arrival + self.wait + self.stay.length()
    }
}

/// The leg between two places that leaves at a time, if there is one.
pub trait Legs: FnMut([Option<usize>; 2], Time) -> Option<Leg> {}
impl<F: FnMut([Option<usize>; 2], Time) -> Option<Leg>> Legs for F {}

/// The earliest way to have done a stop and some number of breaks.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    ready: Time,
    travel_time: Time,
    metres: i64,
    /// The breaks that had been taken by the stop before, and whether the others were taken there.
    breaks_before: usize,
    rests_first: bool,
}

const UNREACHED: Label =
    Label { ready: NEVER, travel_time: 0, metres: 0, breaks_before: 0, rests_first: false };

/// Memory for one schedule after another.
#[derive(Default)]
pub(crate) struct Scratch {
    labels: Vec<Label>,
    loads: Vec<i64>,
}

/// A vehicle with its tasks in order.
struct Day<'a> {
    problem: &'a Problem,
    vehicle: &'a Vehicle,
    tasks: &'a [usize],
    loads: &'a [i64],
    /// Whether breaks come before a leg, or else after it or on the way.
    choices: &'a [bool],
}

impl Problem {
    /// The steps of a vehicle that starts at a time. If that breaks a rule of time, load or length,
    /// it gives the number of tasks that it had done by then.
    pub fn schedule(
        &self,
        vehicle: usize,
        tasks: &[usize],
        start: Time,
        mut legs: impl Legs,
    ) -> Result<Vec<Step>, usize> {
        let Scratch { labels, loads } = &mut Scratch::default();
        let day = self.day(&self.vehicles[vehicle], tasks, loads)?;
        let width = day.vehicle.breaks.len() + 1;
        let mut taken = vec![day.place_breaks(start, &mut legs, labels)?];
        // A break is better taken before driving on than at the next door, if that loses no time.
        if day.choices.len() > 1 {
            let (mut others, plain) = (Vec::new(), Day { choices: &[true], ..day });
            let end = |labels: &[Label], taken: usize| labels[labels.len() - width + taken].ready;
            let found = plain.place_breaks(start, &mut legs, &mut others);
            if let Some(other) = found.ok().filter(|&it| end(&others, it) <= end(labels, taken[0]))
            {
                (*labels, taken[0]) = (others, other);
            }
        }
        for stop in (1..=tasks.len() + 1).rev() {
            taken.push(labels[stop * width + taken[taken.len() - 1]].breaks_before);
        }
        taken.reverse();
        let (kind, place, load) = (StepKind::Start, day.vehicle.start, day.load(0).into());
        let (leg, stay) = Default::default();
        let mut steps = vec![Step { kind, place, leg, arrival: start, wait: 0, stay, load }];
        for (gap, taken) in taken.windows(2).enumerate() {
            let [from, to] = [0, 1].map(|end| labels[(gap + end) * width + taken[end]]);
            let record = |step: Step| {
                let done = gap + usize::from(matches!(step.kind, StepKind::Task(_)));
                steps.push(Step { load: day.load(done).into(), ..step });
            };
            day.pass(gap, from, (taken[0]..taken[1], to.rests_first), &mut legs, record)
                .ok_or(gap)?;
        }
        Ok(steps)
    }

    /// The schedule by the vehicle's own tables.
    pub fn schedule_by_table(
        &self,
        vehicle: usize,
        tasks: &[usize],
        start: Time,
    ) -> Result<Vec<Step>, usize> {
        self.schedule(vehicle, tasks, start, self.table_of(&self.vehicles[vehicle]))
    }

    fn table_of(&self, vehicle: &Vehicle) -> impl Legs {
        let travel = &self.travel[vehicle.travel];
        move |ends, depart| travel.leg(vehicle, ends, depart)
    }

    /// Whether there is a schedule from the start of the shift.
    pub(crate) fn has_schedule(
        &self,
        vehicle: &Vehicle,
        tasks: &[usize],
        scratch: &mut Scratch,
    ) -> bool {
        let (start, legs) = (vehicle.shift[0], &mut self.table_of(vehicle));
        let day = self.day(vehicle, tasks, &mut scratch.loads);
        day.is_ok_and(|day| day.place_breaks(start, legs, &mut scratch.labels).is_ok())
    }

    /// The latest start, on a whole second, that ends no later than the earliest does. It only
    /// takes away waiting, and it brings no task within `margin` of the close of its window.
    pub fn latest_start(&self, vehicle: usize, tasks: &[usize], margin: Time) -> Time {
        let first = self.vehicles[vehicle].shift[0];
        let Ok(earliest) = self.schedule_by_table(vehicle, tasks, first) else { return first };
        let end = |steps: &[Step]| steps[steps.len() - 1].arrival;
        let slacks = |steps: &[Step]| {
            let slack = |step: &Step| {
                let StepKind::Task(task) = step.kind else { return None };
                Some(self.tasks[task].windows.next(step.arrival)?[1] - step.arrival - step.wait)
            };
            Vec::from_iter(steps.iter().filter_map(slack).map(|slack| slack.min(margin)))
        };
        let least_slacks = slacks(&earliest);
        let is_as_good = |steps: Vec<Step>| {
            end(&steps) <= end(&earliest)
                && slacks(&steps).iter().zip(&least_slacks).all(|(slack, least)| slack >= least)
        };
        let (mut good_s, mut bad_s) = (0, (end(&earliest) - first) / SECOND + 1);
        while good_s + 1 < bad_s {
            let delay_s = good_s.midpoint(bad_s);
            let steps = self.schedule_by_table(vehicle, tasks, first + delay_s * SECOND);
            *if steps.is_ok_and(is_as_good) { &mut good_s } else { &mut bad_s } = delay_s;
        }
        first + good_s * SECOND
    }

    /// What some steps cost their vehicle.
    pub fn cost(&self, vehicle: usize, steps: &[Step]) -> f64 {
        let costs = self.vehicles[vehicle].costs;
        let tasks = steps.iter().filter(|step| matches!(step.kind, StepKind::Task(_)));
        let hours = tasks.map(|step| step.stay.length()).sum::<Time>() as f64 / HOUR as f64;
        costs.fixed + hours * costs.per_task_hour + steps.iter().map(|it| it.leg.cost).sum::<f64>()
    }

    fn day<'a>(
        &'a self,
        vehicle: &'a Vehicle,
        tasks: &'a [usize],
        loads: &'a mut Vec<i64>,
    ) -> Result<Day<'a>, usize> {
        self.write_loads(tasks, loads);
        let has_choice = self.travel[vehicle.travel].is_timed() && !vehicle.breaks.is_empty();
        let choices = if has_choice { &[false, true][..] } else { &[false] };
        let day = Day { problem: self, vehicle, tasks, loads, choices };
        let is_too_much =
            |&done: &usize| done > vehicle.limits.tasks || !vehicle.holds(day.load(done));
        (0..=tasks.len()).find(is_too_much).map_or(Ok(day), |done| Err(done.saturating_sub(1)))
    }
}

impl Day<'_> {
    fn load(&self, tasks_done: usize) -> &[i64] {
        &self.loads[tasks_done * self.problem.units..][..self.problem.units]
    }

    /// Fills in a label for each stop and number of breaks, and gives the best number at the end.
    fn place_breaks(
        &self,
        start: Time,
        legs: &mut impl Legs,
        labels: &mut Vec<Label>,
    ) -> Result<usize, usize> {
        let (breaks, gaps) = (&self.vehicle.breaks, self.tasks.len() + 1);
        let width = breaks.len() + 1;
        labels.clear();
        labels.resize((gaps + 1) * width, UNREACHED);
        labels[0].ready = start;
        for gap in 0..gaps {
            for before in 0..width {
                let from = labels[gap * width + before];
                // One that has let a break's last chance pass leads nowhere.
                if from.ready
                    > breaks
                        .get(before)
                        .map_or(NEVER - 1, |next| next.windows.close().min(NEVER - 1))
                {
                    continue;
                }
                for after in before..width {
                    let choices = if after > before { self.choices } else { &[false] };
                    for &rests_first in choices {
                        let to = self.pass(gap, from, (before..after, rests_first), legs, drop);
                        let best = &mut labels[(gap + 1) * width + after];
                        *best = to.filter(|to| to.ready <= best.ready).unwrap_or(*best);
                    }
                }
            }
            if labels[(gap + 1) * width..][..width].iter().all(|label| label.ready == NEVER) {
                return Err(gap);
            }
        }
        let end = |taken: usize| labels[gaps * width + taken].ready;
        let is_done = |&taken: &usize| {
            let is_waived = |it: &Break| it.is_waived_at_end && end(taken) <= it.windows.close();
            end(taken) < NEVER && breaks[taken..].iter().all(is_waived)
        };
        (0..width).filter(is_done).min_by_key(|&taken| end(taken)).ok_or(gaps - 1)
    }

    /// Goes from one stop through the next, with some breaks between.
    ///
    /// A leg that depends on the time is driven in one go, after the breaks or before them. On any
    /// other, the vehicle drives on until a break may start.
    #[inline]
    fn pass(
        &self,
        gap: usize,
        from: Label,
        (breaks, rests_first): (std::ops::Range<usize>, bool),
        legs: &mut impl Legs,
        mut record: impl FnMut(Step),
    ) -> Option<Label> {
        let (problem, vehicle) = (self.problem, self.vehicle);
        let task = |at: usize| self.tasks.get(at).map(|&task| &problem.tasks[task]);
        let origin = gap.checked_sub(1).and_then(task).map_or(vehicle.start, |it| Some(it.place));
        let ends = [origin, task(gap).map_or(vehicle.end, |it| Some(it.place))];
        let mut step = |kind, place, leg, arrival: Time, start: Time, stay: Stay| {
            record(Step {
                kind,
                place,
                leg,
                arrival,
                wait: start - arrival,
                stay,
                load: Vec::new(),
            });
            start + stay.length()
        };
        let (mut now, breaks_before) = (from.ready, breaks.start);
        let mut whole = if rests_first { Leg::default() } else { legs(ends, now)? };
        let mut left = whole;
        for index in breaks {
            let Break { windows, length, max_load, .. } = &vehicle.breaks[index];
            let driven = match problem.travel[vehicle.travel].is_timed() {
                true => left.time,
                false => (windows.start(now)? - now).min(left.time),
            };
            let start =
                windows.start(now + driven).filter(|_| is_within(self.load(gap), max_load))?;
            let part = left.take(driven);
            let place = match left.time {
                0 if !rests_first => ends[1],
                time => ends[0].filter(|_| time == whole.time),
            };
            let stay = Stay { setup: 0, service: *length };
            now = step(StepKind::Break(index), place, part, now + driven, start, stay);
        }
        if rests_first {
            whole = legs(ends, now)?;
            left = whole;
        }
        let arrival = now + left.time;
        let ready = match task(gap) {
            Some(task) => {
                let (kind, start) = (StepKind::Task(self.tasks[gap]), task.windows.start(arrival)?);
                step(kind, ends[1], left, arrival, start, task.stay(vehicle, origin))
            }
            None if arrival > vehicle.shift[1] => return None,
            None => step(StepKind::End, ends[1], left, arrival, arrival, Stay::default()),
        };
        let (travel_time, metres) = (from.travel_time + whole.time, from.metres + whole.metres);
        (travel_time <= vehicle.limits.travel_time && metres <= vehicle.limits.metres)
            .then_some(Label { ready, travel_time, metres, breaks_before, rests_first })
    }
}

impl Leg {
    /// Splits off its first part.
    fn take(&mut self, time: Time) -> Self {
        let share = if time == self.time { 1.0 } else { time as f64 / self.time as f64 };
        let (metres, cost) = ((self.metres as f64 * share).round() as i64, self.cost * share);
        *self =
            Self { time: self.time - time, metres: self.metres - metres, cost: self.cost - cost };
        Self { time, metres, cost }
    }
}
