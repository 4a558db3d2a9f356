//! The weights of roads and turns.
//!
//! An arc weighs its tail's whole road and the turn. So a search's label at a state is the weight
//! of getting to the start of that state's road. The methods named `_after` take the time for which
//! the clock has run, and are the same as the others for an engine with no clock.

use jiff::Timestamp;
use route_hierarchy::Weight;
use route_profile::{Downtime, Travel};
use route_turns::{State, Traits, Turn};

use crate::engine::Engine;
use crate::request::Optimize;
use crate::scenario::When;
use crate::traffic::typical_delay_ms;
use crate::weight::{COST_UNIT, Cost, ENTRY, Totals, tie_break, weigh};

/// What is closed for most of the working day counts as this many entries: worse than a private road.
const MOSTLY_CLOSED_ENTRIES: u64 = 3;
/// What is closed for a part of it is worth a detour of this long, and more for each percent.
const DETOUR_MS: u32 = 60_000;
const DETOUR_MS_PER_PERCENT: u32 = 2400;

impl Engine {
    pub fn totals(&self, weight: Weight) -> Totals {
        Totals::of(weight, self.options.optimize)
    }

    #[inline]
    pub fn length_cm(&self, state: u32) -> u32 {
        self.network().road(self.graph().road(state).road()).length_cm
    }

    #[inline]
    pub fn is_open(&self, state: u32) -> bool {
        self.whole_road(state, self.when).is_some()
    }

    /// Whether a state's road is open, at least where it is outside avoided areas.
    #[inline]
    pub(crate) fn is_open_outside_areas(&self, state: u32) -> bool {
        self.outside_areas(state, self.when).is_some()
    }

    /// The weight of a state's whole road, unless it is closed.
    #[inline(always)]
    pub fn across(&self, state: u32) -> Option<Weight> {
        let free = self.whole_road(state, self.when)?;
        Some(self.weigh_road(self.as_found(state, free, self.level, self.when)))
    }

    /// The same under the rules of another moment. The engine must be held at an instant.
    pub fn across_at(&self, state: u32, instant: Timestamp) -> Option<Weight> {
        let free = self.whole_road(state, When::At(instant))?;
        Some(self.weigh_road(self.in_traffic(state, free, self.level)))
    }

    #[inline]
    pub fn across_after(&self, state: u32, elapsed_ms: u32) -> Option<Weight> {
        let Some(clock) = &self.clock else { return self.across(state) };
        if !self.varies(state) {
            let period = clock.period(elapsed_ms);
            let record = self.in_traffic(state, self.whole_road(state, self.when)?, period.level);
            if record.duration_ms <= period.ends_ms - elapsed_ms {
                return Some(self.weigh_road(record));
            }
        }
        self.along_after(state, 0, self.length_cm(state), elapsed_ms)
    }

    /// The weight of a part of a state's road. The parts of a road add up exactly to the whole.
    pub fn along(&self, state: u32, from_cm: u32, to_cm: u32) -> Option<Weight> {
        let free = self.open_part(state, from_cm, to_cm, self.when)?;
        let (record, part) = (
            self.as_found(state, free, self.level, self.when),
            self.part_of(state, from_cm, to_cm),
        );
        let (duration_ms, cost_ms) = (part(record.duration_ms), part(record.cost_ms));
        Some(weigh(self.options.optimize, to_cm - from_cm, duration_ms, cost_ms))
    }

    /// A road's conditions are read as it is entered.
    pub fn along_after(
        &self,
        state: u32,
        from_cm: u32,
        to_cm: u32,
        elapsed_ms: u32,
    ) -> Option<Weight> {
        let Some(clock) = &self.clock else { return self.along(state, from_cm, to_cm) };
        let (part, period) = (self.part_of(state, from_cm, to_cm), clock.period(elapsed_ms));
        let weigh_at = |when| {
            let free = self.open_part(state, from_cm, to_cm, when)?;
            let record = self.as_found(state, free, period.level, when);
            let (mut duration_ms, mut cost_ms) = (part(record.duration_ms), part(record.cost_ms));
            if duration_ms > period.ends_ms - elapsed_ms {
                let takes_ms = |level| part(self.as_found(state, free, level, when).duration_ms);
                duration_ms = clock.travel_ms(elapsed_ms, takes_ms);
                cost_ms = lasting(record, duration_ms).cost_ms;
            }
            Some(weigh(self.options.optimize, to_cm - from_cm, duration_ms, cost_ms))
        };
        // A clock that runs backwards gets to the end of a road first.
        let ahead_ms = match clock.is_backward && self.varies(state) {
            true => weigh_at(When::AtBest)?.sums[1],
            false => 0,
        };
        weigh_at(self.when_after(state, elapsed_ms.saturating_add(ahead_ms)))
    }

    /// The weight of the turn of an arc that leaves `state`, unless it is closed.
    #[inline(always)]
    pub fn turn(&self, state: u32, arc: usize) -> Option<Weight> {
        self.turn_when(state, arc, || self.when)
    }

    /// The same under the rules of another moment. The engine must be held at an instant.
    pub fn turn_at(&self, state: u32, arc: usize, instant: Timestamp) -> Option<Weight> {
        self.turn_when(state, arc, || When::At(instant))
    }

    #[inline]
    pub fn turn_after(&self, state: u32, arc: usize, elapsed_ms: u32) -> Option<Weight> {
        self.turn_when(state, arc, || {
            let ahead_ms = self.graph().turns[arc].duration_ms() * u32::from(self.runs_backward());
            self.when_after(state, elapsed_ms.saturating_add(ahead_ms))
        })
    }

    /// Calls `visit` with each state that may follow `state`, and the weight of the turn.
    #[inline]
    pub fn for_each_turn(&self, state: u32, mut visit: impl FnMut(u32, Weight)) {
        let next = &self.graph().next;
        for arc in next.range(state) {
            self.turn(state, arc).into_iter().for_each(|turn| visit(next.items[arc], turn));
        }
    }

    #[inline]
    pub fn for_each_turn_after(
        &self,
        state: u32,
        elapsed_ms: u32,
        mut visit: impl FnMut(u32, Weight),
    ) {
        let next = &self.graph().next;
        for arc in next.range(state) {
            let turn = self.turn_after(state, arc, elapsed_ms);
            turn.into_iter().for_each(|turn| visit(next.items[arc], turn));
        }
    }

    #[inline(always)]
    pub(crate) fn arc(&self, state: u32, arc: usize) -> Option<Weight> {
        Some(self.across(state)? + self.turn(state, arc)?)
    }

    /// The weight from the start of one state to the start of the next.
    #[inline]
    pub fn step(&self, state: u32, next: u32) -> Option<Weight> {
        self.arc(state, self.graph().arc(state, next)?)
    }

    /// For how much of the working day a state's road is closed, if the question is about that day.
    pub fn downtime(&self, state: u32) -> Downtime {
        match (&self.verdicts, self.graph().timed_index(state)) {
            (_, None) => Downtime::NONE,
            (Some(verdicts), Some(index)) => verdicts.downtime(index),
            (None, _) => {
                self.scenario.evaluator.downtime((self.network(), self.graph()), state, self.when)
            }
        }
    }

    /// What a road, a gate or a turn adds to the key for being closed for so long.
    pub(crate) fn deterrent(&self, downtime: Downtime) -> u64 {
        let detour_ms = match downtime {
            Downtime::NONE => return 0,
            Downtime::MOST => return MOSTLY_CLOSED_ENTRIES * ENTRY,
            _ => DETOUR_MS + DETOUR_MS_PER_PERCENT * downtime.percent(),
        };
        let cm_per_s = match self.rules().travel() {
            _ if self.options.optimize == Optimize::Time => {
                return u64::from(detour_ms) * COST_UNIT;
            }
            Travel::Driving => 800,
            Travel::Cycling => 400,
            _ => 140,
        };
        u64::from(detour_ms / 1000 * cm_per_s) * COST_UNIT
    }

    #[inline]
    fn when_after(&self, state: u32, elapsed_ms: u32) -> When {
        match &self.clock {
            Some(clock) if self.varies(state) => When::At(clock.instant(elapsed_ms)),
            _ => self.when,
        }
    }

    #[inline(always)]
    fn turn_when(&self, state: u32, arc: usize, when: impl FnOnce() -> When) -> Option<Weight> {
        let (mut turn, mut deterrent) = (self.graph().turns[arc], 0);
        if turn.traits() != Traits::default() {
            (turn, deterrent) = self.judged_turn(state, arc, when())?;
        }
        let mut weight = weigh(self.options.optimize, 0, turn.duration_ms(), turn.duration_ms());
        let tie = tie_break(arc, state, self.graph().next.items[arc]);
        weight.key += u64::from(turn.rise()) * ENTRY + deterrent + tie;
        Some(weight)
    }

    #[inline(never)]
    fn judged_turn(&self, state: u32, arc: usize, when: When) -> Option<(Turn, u64)> {
        let graphs @ (_, graph) = (self.network(), self.graph());
        let (turn, downtime) = match (&self.verdicts, graph.timed_index(state)) {
            (_, None) => {
                (self.scenario.turn(graphs.0, graph, state, arc, when).ok()?, Downtime::NONE)
            }
            (Some(verdicts), Some(index)) => {
                self.scenario.admit(graph.turns[arc].traits()).ok()?;
                verdicts.turn(index, arc - graph.next.range(state).start)?
            }
            (None, _) => (
                self.scenario.turn(graphs.0, graph, state, arc, when).ok()?,
                self.scenario.evaluator.turn_downtime(graphs, (state, arc), when),
            ),
        };
        Some((turn, self.deterrent(downtime)))
    }

    #[inline(always)]
    fn weigh_road(&self, State { road, duration_ms, cost_ms }: State) -> Weight {
        let length_cm = self.network().road(road.road()).length_cm;
        weigh(self.options.optimize, length_cm, duration_ms, cost_ms)
    }

    /// A state on empty roads, unless it is closed or any of it is in an avoided area.
    #[inline(always)]
    pub(crate) fn whole_road(&self, state: u32, when: When) -> Option<State> {
        let (graph, stored) = (self.graph(), self.graph().states[state as usize]);
        if stored.is_usually_closed()
            || graph.is_timed(state)
            || self.scenario.may_change(graph, state)
        {
            let is_blocked = self.scenario.blocked(self.network(), stored.road).is_some();
            return self.outside_areas(state, when).filter(|_| !is_blocked);
        }
        Some(stored).filter(|_| !self.is_shut(stored, when))
    }

    /// Whether live traffic closes a state's road.
    #[inline(always)]
    fn is_shut(&self, State { road, .. }: State, when: When) -> bool {
        self.live.as_ref().is_some_and(|live| live.covers(road) && live.closes(road, when))
    }

    #[inline(never)]
    fn outside_areas(&self, state: u32, when: When) -> Option<State> {
        let (network, graph) = (self.network(), self.graph());
        if self.is_shut(graph.states[state as usize], when) {
            return None;
        }
        match self.verdicts.as_ref().zip(graph.timed_index(state)) {
            Some((verdicts, index)) => {
                self.scenario.admit(graph.traits[state as usize]).ok()?;
                self.scenario.changed(verdicts.state(index)?).ok()
            }
            None => self.scenario.state_outside_areas(network, graph, state, when).ok(),
        }
    }

    /// A state on empty roads, unless it is closed or this part of it is in an avoided area.
    fn open_part(&self, state: u32, from_cm: u32, to_cm: u32, when: When) -> Option<State> {
        let record = self.outside_areas(state, when)?;
        let blocked = self.scenario.blocked(self.network(), record.road);
        blocked.is_none_or(|span| to_cm < *span.start() || *span.end() < from_cm).then_some(record)
    }

    /// Takes a part's share of a figure of its whole road.
    fn part_of(&self, state: u32, from_cm: u32, to_cm: u32) -> impl Fn(u32) -> u32 {
        let length_cm = self.length_cm(state);
        let up_to = move |whole: u32, cm: u32| match cm {
            0 if length_cm > 0 => 0,
            _ if cm == length_cm => whole,
            _ => (u64::from(whole) * u64::from(cm) / u64::from(length_cm.max(1))) as u32,
        };
        move |whole| up_to(whole, to_cm) - up_to(whole, from_cm)
    }

    /// An open state in the traffic of a level, and at any live speed that the what-if leaves it.
    #[inline(always)]
    fn as_found(&self, state: u32, free: State, level: Option<u8>, when: When) -> State {
        let usual = self.in_traffic(state, free, level);
        match &self.live {
            Some(live) if live.covers(free.road) && !self.scenario.is_retimed(free.road) => live
                .retimed(self.graph().states[state as usize], self.length_cm(state), usual, when),
            _ => usual,
        }
    }

    /// A speed that the what-if sets is left alone. A typical delay, and its cost, depend only on
    /// the state and the level, which the bounds between levels rely on.
    #[inline(always)]
    fn in_traffic(&self, state: u32, free: State, level: Option<u8>) -> State {
        let Some(level) = level.filter(|_| !self.scenario.is_retimed(free.road)) else {
            return free;
        };
        if let Some(learnt) = &self.learnt {
            let timed = lasting(free, learnt.road_ms(free.road, free.duration_ms, level));
            let factor = f64::from(learnt.cost_factor(free.road));
            if factor == 1.0 {
                return timed;
            }
            // The bounds of A* rely on the least ratio for the cost as well.
            let least_ms = f64::from(free.cost_ms) * learnt.least_ratio();
            let cost_ms = ((f64::from(timed.cost_ms) * factor).max(least_ms) + 1.0) as u32;
            return State { cost_ms, ..timed };
        }
        let (stored, by_day_ms) =
            (self.graph().states[state as usize], self.layer.delays_ms[state as usize]);
        let cost_by_day_ms = match stored.is_usually_closed() {
            true => by_day_ms,
            false => lasting(stored, by_day_ms).cost_ms,
        };
        State {
            road: free.road,
            duration_ms: free.duration_ms.saturating_add(typical_delay_ms(by_day_ms, level)),
            cost_ms: free.cost_ms.saturating_add(typical_delay_ms(cost_by_day_ms, level)),
        }
    }
}

/// A state that takes another time, at the same cost for each second.
#[inline]
fn lasting(state: State, duration_ms: u32) -> State {
    if state.cost_ms == state.duration_ms.max(1) {
        return State { duration_ms, cost_ms: duration_ms, ..state };
    }
    let cost = u64::from(duration_ms) * u64::from(state.cost_ms);
    let cost_ms = cost.div_ceil(state.duration_ms.max(1).into()).try_into().unwrap_or(u32::MAX);
    State { duration_ms, cost_ms, ..state }
}

impl route_astar::Space for Engine {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.state_count()
    }

    #[inline]
    fn for_each_neighbour(&self, state: u32, mut visit: impl FnMut(u32, Cost)) {
        self.checkpoint();
        if let Some(road) = self.across(state) {
            self.for_each_turn(state, |next, turn| visit(next, Cost(road + turn)));
        }
    }

    #[inline]
    fn for_each_neighbour_after(&self, state: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        if self.clock.is_none() {
            return self.for_each_neighbour(state, visit);
        }
        self.checkpoint();
        if let Some(road) = self.across_after(state, so_far.0.sums[1]) {
            let at_end_ms = (so_far.0 + road).sums[1];
            self.for_each_turn_after(state, at_end_ms, |next, turn| visit(next, Cost(road + turn)));
        }
    }
}
