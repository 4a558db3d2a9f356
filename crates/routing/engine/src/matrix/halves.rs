//! A cell's path has two halves, which meet at a hub. Many cells share each half, so whatever is
//! added up along one is added up once.

use std::sync::OnceLock;

use route_hierarchy::{HubLabel, Link, Shortcut, Weight};

use crate::engine::Engine;
use crate::parts::Part;
use crate::path::Departure;
use crate::search::with_scratch;
use crate::shortcut_sums::Memo;
use crate::snapping::Position;

/// The halves between one place and its hubs.
pub(super) struct Halves {
    pub label: HubLabel,
    end: End,
    /// For the first few measures, each hub's figure.
    memos: [OnceLock<Memo>; 7],
}

enum End {
    Source(Vec<Departure>),
    Target(Vec<Position>),
}

/// What is added up.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    FerryAndToll,
    /// The weights of one of a timed table's periods.
    InPeriod(usize),
    /// The weights by the clock, for a place at which that starts. It then has no periods.
    ByTheClock,
}

/// A half, as its place's halves and its hub.
pub(super) type Half<'a> = (&'a Halves, usize);

impl Halves {
    /// `None` if the engine has no hierarchy.
    pub fn of_source(engine: &Engine, from: &[Departure]) -> Option<Self> {
        let (hierarchy, seeds) = (engine.hierarchy()?, engine.seeds(from));
        let label = with_scratch(|scratch| scratch.query.label_from(hierarchy, engine, &seeds));
        Some(Self { label, end: End::Source(from.to_vec()), memos: Default::default() })
    }

    pub fn of_target(engine: &Engine, to: &[Position]) -> Option<Self> {
        let (hierarchy, goals) = (engine.hierarchy()?, engine.goals(to));
        let label = with_scratch(|scratch| scratch.query.label_to(hierarchy, engine, &goals));
        Some(Self { label, end: End::Target(to.to_vec()), memos: Default::default() })
    }

    #[inline(always)]
    pub fn remembered(
        &self,
        measure: Measure,
        hub: usize,
        work_out: impl FnOnce() -> Weight,
    ) -> Weight {
        let index = match measure {
            Measure::FerryAndToll => 0,
            Measure::ByTheClock => 1,
            Measure::InPeriod(period) => 1 + period,
        };
        let Some(memo) = self.memos.get(index) else { return work_out() };
        memo.get_or_init(|| Memo::new(self.label.hub_count())).get_or(hub, work_out)
    }

    /// The sum of a measure over the half of a hub. `owner` is the engine that found the halves.
    pub fn sum(
        &self,
        owner: &Engine,
        (measure, hub): (Measure, usize),
        of_shortcut: &impl Fn(Shortcut) -> Weight,
        of_part: &impl Fn(Part) -> Weight,
    ) -> Weight {
        self.remembered(measure, hub, || match self.label.link(hub) {
            Link::Shortcut(shortcut, next) => {
                of_shortcut(shortcut) + self.sum(owner, (measure, next), of_shortcut, of_part)
            }
            Link::Cell(states) => {
                let (initial, parts) = self.parts_in_cell(owner, states);
                let is_weight = !matches!(measure, Measure::FerryAndToll);
                let start = if is_weight { initial } else { Weight::ZERO };
                parts.into_iter().map(of_part).fold(start, |sum, part| sum + part)
            }
        })
    }

    /// The parts between the place and the portal from which `states` lead to it, and for a source
    /// the weight with which it is left.
    #[inline(never)]
    pub fn parts_in_cell(&self, owner: &Engine, states: &[u32]) -> (Weight, Vec<Part>) {
        let end = states[states.len() - 1];
        let found = match &self.end {
            End::Source(from) => owner.departure_for(from, end).map(|(from, initial)| {
                let states = Vec::from_iter(states.iter().rev().copied());
                let roads = Part::leaving(from, &states);
                (initial, [Part::Walk(from.walk)].into_iter().chain(roads).collect())
            }),
            End::Target(to) => owner.arrival_in(to, end, 0).map(|to| {
                let last = Part::Road { state: to.state, from_cm: 0, to_cm: Some(to.offset_cm) };
                (Weight::ZERO, Part::between(states).chain([last, Part::Walk(to.walk)]).collect())
            }),
        };
        found.unwrap_or((Weight::INFINITE, Vec::new()))
    }
}
