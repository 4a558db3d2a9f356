//! The weights of roads and turns.
//!
//! An arc weighs its tail's whole road and the turn. So a search's label at a state is the weight
//! of getting to the start of that state's road. The methods named `_after` take the time that a
//! journey has lasted, and are the same as the others for an engine with no clock.

use crate::request::Algorithm;
use crate::traffic::Levels;
use route_hierarchy::Weight;
use route_turns::State;

use crate::engine::Engine;
use crate::fast::Fast;
use crate::scenario::When;
use crate::weight::{Cost, ENTRY, Totals, tie_break, weigh};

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
        self.scenario.state(self.network(), self.graph(), state, self.when).is_ok()
    }

    /// The weight of a state's whole road, unless it is closed.
    #[inline(always)]
    pub fn across(&self, state: u32) -> Option<Weight> {
        let stored @ State { duration_ms, cost_ms, road } = self.graph().states[state as usize];
        if !self.is_plain() || stored.is_usually_closed() {
            return self.across_changed(state);
        }
        let length_cm = self.network().road(road.road()).length_cm;
        Some(weigh(self.options.optimize, length_cm, duration_ms, cost_ms))
    }

    fn across_changed(&self, state: u32) -> Option<Weight> {
        let kept = self.slot.get().and_then(|fast| fast.roads.get(state as usize));
        self.weigh_road(kept.copied().unwrap_or_else(|| self.figures(state)))
    }

    #[inline]
    fn weigh_road(&self, [length_cm, duration_ms, cost_ms]: [u32; 3]) -> Option<Weight> {
        (length_cm != Fast::CLOSED[0])
            .then(|| weigh(self.options.optimize, length_cm, duration_ms, cost_ms))
    }

    /// The length, duration and cost of a state's whole road, or [`Fast::CLOSED`].
    #[inline]
    pub(crate) fn figures(&self, state: u32) -> [u32; 3] {
        let record = self.scenario.state(self.network(), self.graph(), state, self.when);
        record.map_or(Fast::CLOSED, |record| {
            let State { duration_ms, cost_ms, .. } = self.in_traffic(record, self.levels);
            [self.length_cm(state), duration_ms, cost_ms]
        })
    }

    /// The weight of a part of a state's road. The parts of a road add up exactly to the whole.
    pub fn along(&self, state: u32, from_cm: u32, to_cm: u32) -> Option<Weight> {
        let record =
            self.in_traffic(self.open_part(state, from_cm, to_cm, self.when)?, self.levels);
        let part = self.part_of(state, from_cm, to_cm);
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
        let free = self.open_part(state, from_cm, to_cm, self.when_after(state, elapsed_ms))?;
        let (part, period) = (self.part_of(state, from_cm, to_cm), clock.period(elapsed_ms));
        let record = self.in_traffic(free, period.levels);
        let (mut duration_ms, mut cost_ms) = (part(record.duration_ms), part(record.cost_ms));
        if duration_ms > period.ends_ms - elapsed_ms {
            let takes_ms = |levels| part(self.in_traffic(free, levels).duration_ms);
            duration_ms = clock.travel_ms(elapsed_ms, takes_ms);
            cost_ms = lasting(free, duration_ms).cost_ms;
        }
        Some(weigh(self.options.optimize, to_cm - from_cm, duration_ms, cost_ms))
    }

    #[inline]
    pub fn across_after(&self, state: u32, elapsed_ms: u32) -> Option<Weight> {
        let Some(clock) = &self.clock else { return self.across(state) };
        let period = clock.period(elapsed_ms);
        match self.kept_figures(state, period.levels) {
            Some(figures) if figures[1] <= period.ends_ms - elapsed_ms => self.weigh_road(figures),
            _ => self.along_after(state, 0, self.length_cm(state), elapsed_ms),
        }
    }

    /// The [`Engine::figures`] of a state that has no conditions, if a level's hierarchy keeps them.
    #[inline]
    fn kept_figures(&self, state: u32, levels: Levels) -> Option<[u32; 3]> {
        if self.options.algorithm != Algorithm::Auto || self.is_timed(state) {
            return None;
        }
        self.timetable.as_ref()?.bound(levels).slot.get()?.roads.get(state as usize).copied()
    }

    /// The weight of the turn of an arc that leaves `state`, unless it is closed.
    #[inline(always)]
    pub fn turn(&self, state: u32, arc: usize) -> Option<Weight> {
        self.turn_when(state, arc, self.when)
    }

    #[inline]
    pub fn turn_after(&self, state: u32, arc: usize, elapsed_ms: u32) -> Option<Weight> {
        self.turn_when(state, arc, self.when_after(state, elapsed_ms))
    }

    /// Calls `visit` with each state that may follow `state`, and the weight of the turn.
    #[inline]
    pub fn for_each_turn(&self, state: u32, visit: impl FnMut(u32, Weight)) {
        self.for_each_turn_when(state, self.when, visit);
    }

    #[inline]
    pub fn for_each_turn_after(&self, state: u32, elapsed_ms: u32, visit: impl FnMut(u32, Weight)) {
        self.for_each_turn_when(state, self.when_after(state, elapsed_ms), visit);
    }

    pub(crate) fn arc(&self, state: u32, arc: usize) -> Option<Weight> {
        Some(self.across(state)? + self.turn(state, arc)?)
    }

    /// For how long after the departure every weight stays as the frozen engine has it.
    pub fn steady_ms(&self) -> u32 {
        let Some(clock) = &self.clock else { return u32::MAX };
        let change = self.scenario.next_change(self.network(), self.graph(), clock.start);
        let wait_ms = change.map(|change| clock.start.duration_until(change).as_millis());
        clock.period(0).ends_ms.min(wait_ms.and_then(|ms| ms.try_into().ok()).unwrap_or(u32::MAX))
    }

    #[inline]
    fn when_after(&self, state: u32, elapsed_ms: u32) -> When {
        match &self.clock {
            Some(clock) if self.is_timed(state) => When::At(clock.instant(elapsed_ms)),
            _ => self.when,
        }
    }

    #[inline(always)]
    fn turn_when(&self, state: u32, arc: usize, when: When) -> Option<Weight> {
        let turn = self.scenario.turn(self.network(), self.graph(), state, arc, when).ok()?;
        let mut weight = weigh(self.options.optimize, 0, turn.duration_ms(), turn.duration_ms());
        let tie = tie_break(arc, state, self.graph().next.items[arc]);
        weight.key += u64::from(turn.rise()) * ENTRY + tie;
        Some(weight)
    }

    #[inline]
    fn for_each_turn_when(&self, state: u32, when: When, mut visit: impl FnMut(u32, Weight)) {
        let next = &self.graph().next;
        for arc in next.range(state) {
            if let Some(turn) = self.turn_when(state, arc, when) {
                visit(next.items[arc], turn);
            }
        }
    }

    /// A state on empty roads, unless it is closed or this part of it is in an avoided area.
    fn open_part(&self, state: u32, from_cm: u32, to_cm: u32, when: When) -> Option<State> {
        let (network, graph) = (self.network(), self.graph());
        let record = self.scenario.state_outside_areas(network, graph, state, when).ok()?;
        let blocked = self.scenario.blocked(network, record.road);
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

    /// A state at the quickest of some levels. A speed that the what-if sets is left alone.
    #[inline]
    fn in_traffic(&self, free: State, levels: Levels) -> State {
        if levels == Levels::FREE || self.scenario.is_retimed(free.road) {
            return free;
        }
        let delays = self.timetable.as_ref().and_then(|timetable| timetable.delays.as_ref());
        let times =
            delays.map(|d| levels.iter().map(|l| d.road_ms(free.road, free.duration_ms, l)));
        times.and_then(Iterator::min).map_or(free, |duration_ms| lasting(free, duration_ms))
    }
}

/// A state that takes another time, at the same cost for each second.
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
        self.graph().states.len()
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
