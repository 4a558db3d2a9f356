//! Lower bounds on the key from any state to some goals, for A*.

use route_graph::{NONE, Point};
use route_hierarchy::{Potential, Weight};
use route_snap::Probe;
use rustc_hash::FxHashMap;

use crate::engine::Engine;
use crate::request::{Algorithm, Optimize};
use crate::scenario::When;
use crate::search::Ends;
use crate::weight::{COST_UNIT, ENTRY, cost_of, key_only};

/// Covers the rounding of a snapped point and of its offset.
const SLACK_CM: f64 = 5.0;
/// With more arcs than this made cheaper by a what-if, mending a hierarchy's bound does not pay.
const MOST_CHEAPER_ARCS: usize = 1000;

pub enum Bound<'a> {
    Zero,
    Line(StraightLine<'a>),
    /// The distances under more general metrics, each with its share of the bound.
    Potentials(Vec<(Engine, f64, &'a mut Potential)>),
}

impl<'a> Bound<'a> {
    /// The best bound at hand for the fixed weights of `engine`. The `goals` all lie near `place`.
    pub fn new(
        engine: &'a Engine,
        potentials: &'a mut [Potential; 2],
        goals: &Ends,
        place: Point,
    ) -> Self {
        let aimed = |((general, share), potential): ((Engine, f64), &'a mut Potential)| {
            aim(potential, &general, goals, &engine.cheaper_arcs(&general)?);
            Some((general, share, potential))
        };
        if engine.options.algorithm == Algorithm::Dijkstra {
            return Self::Zero;
        }
        let mix = engine.bounding_mix();
        let terms = mix.and_then(|mix| mix.into_iter().zip(potentials).map(aimed).collect());
        terms.map_or_else(|| Self::Line(StraightLine::new(engine, goals, place)), Self::Potentials)
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn key_from(&mut self, state: u32) -> Option<u64> {
        match self {
            Self::Zero => Some(0),
            Self::Line(line) => Some(line.key_from(state)),
            Self::Potentials(terms) => {
                let (mut entries, mut cost) = (0, 0.0);
                for (general, share, potential) in terms {
                    let key = potential.key_from(general.hierarchy()?, &*general, state)?;
                    (entries, cost) = (key - key % ENTRY, cost + *share * cost_of(key) as f64);
                }
                Some(entries + cost as u64 * COST_UNIT)
            }
        }
    }

    /// The name of the search that it guides.
    pub(crate) fn algorithm(&self) -> &'static str {
        match self {
            Self::Zero => "dijkstra",
            Self::Line(_) => "astar",
            Self::Potentials(_) => "hierarchy-astar",
        }
    }
}

/// Aims a potential at `goals`, so that it also holds for a graph in which some arcs are cheaper.
///
/// The tail of each such arc becomes a goal, with the key of going on through it. A path may take
/// several, so this repeats until no such key falls.
fn aim(potential: &mut Potential, general: &Engine, goals: &Ends, cheaper: &[(u32, u32, Weight)]) {
    let hierarchy = general.hierarchy().expect("a bounding engine has one");
    let mut goals = goals.to_vec();
    loop {
        potential.aim(hierarchy, general, &goals);
        let (mut lowered, mut is_falling) = (FxHashMap::<u32, u64>::default(), true);
        while std::mem::take(&mut is_falling) {
            general.checkpoint();
            for &(tail, head, weight) in cheaper {
                let mut known = |state| {
                    let lowered = lowered.get(&state).copied();
                    lowered.or_else(|| potential.key_from(hierarchy, general, state))
                };
                let Some(through) = known(head).map(|onward| key_only(onward) + weight) else {
                    continue;
                };
                if through.is_finite() && known(tail).is_none_or(|key| through.key < key) {
                    lowered.insert(tail, through.key);
                    is_falling = true;
                }
            }
        }
        if lowered.is_empty() {
            return;
        }
        goals.extend(lowered.into_iter().map(|(state, key)| (state, key_only(key))));
    }
}

impl Engine {
    /// The tail, head and weight of each arc that a what-if's or a live speed makes cheaper than `general`
    /// has it. `None` if there are too many.
    pub(crate) fn cheaper_arcs(&self, general: &Self) -> Option<Vec<(u32, u32, Weight)>> {
        let graph = self.graph();
        // Where live speeds are many, a bound without them is scaled down instead.
        let live = general.live.is_none().then(|| self.roads_with_live_speeds()).flatten();
        let roads = self.scenario.retimed_roads().chain(live.into_iter().flatten());
        let states = roads.flat_map(|road| graph.states_of(road));
        let arcs = states.flat_map(|state| graph.next.range(state).map(move |arc| (state, arc)));
        let cheaper = arcs.filter_map(|(state, arc)| {
            let weight = self.arc(state, arc)?;
            let is_cheaper = general.arc(state, arc).is_none_or(|usual| weight.key < usual.key);
            is_cheaper.then_some((state, graph.next.items[arc], weight))
        });
        Some(Vec::from_iter(cheaper.take(MOST_CHEAPER_ARCS + 1)))
            .filter(|arcs| arcs.len() <= MOST_CHEAPER_ARCS)
    }
}

/// The straight line to the goal, at the best pace on the map.
pub struct StraightLine<'a> {
    engine: &'a Engine,
    aim: Probe,
    cost_per_cm: f64,
    /// How much nearer than the aim a path may end.
    slack_cm: f64,
    /// A goal's state, if every path has to rise to its stored access.
    restricted_goal: Option<u32>,
    /// The states that follow one state all start at one junction.
    last: (u32, u64),
}

impl<'a> StraightLine<'a> {
    fn new(engine: &'a Engine, goals: &Ends, place: Point) -> Self {
        let (graph, scenario) = (engine.graph(), &engine.scenario);
        let pace =
            (graph.least_ms_per_cm() * engine.least_live_ratio()).min(scenario.least_ms_per_cm);
        let cost_per_cm = match engine.options.optimize {
            Optimize::Time => pace * engine.learnt.as_ref().map_or(1.0, |it| it.least_ratio()),
            Optimize::Distance => 1.0,
        };
        // Another time, or a smaller vehicle, may find the goal's road public.
        let is_as_stored = (engine.when() != When::AtBest || !engine.has_timed_states())
            && !scenario.opens_roads
            && !goals.iter().any(|goal| graph.is_timed(goal.0));
        let states = goals.iter().map(|goal| goal.0).filter(|_| is_as_stored);
        let restricted_goal = states.min_by_key(|&state| graph.access(state));
        let aim = Probe::new(place);
        let short_cm = |&(state, weight): &(u32, Weight)| {
            aim.chord_m(engine.start_of(state)) * 100.0 - cost_of(weight.key) as f64 / cost_per_cm
        };
        let slack_cm = SLACK_CM + goals.iter().map(short_cm).fold(0.0, f64::max);
        Self { engine, aim, cost_per_cm, slack_cm, restricted_goal, last: (NONE, 0) }
    }

    #[inline]
    fn key_from(&mut self, state: u32) -> u64 {
        let (network, graph) = (self.engine.network(), self.engine.graph());
        let junction = network.tail(graph.road(state));
        if junction != self.last.0 {
            let line_cm = self.aim.chord_m(network.point(junction)) * 100.0;
            let cost = (line_cm - self.slack_cm) * self.cost_per_cm - 1.0;
            self.last = (junction, u64::from(cost as u32) * COST_UNIT);
        }
        let entries =
            self.restricted_goal.map_or(0, |goal| graph.access(goal).above(graph.access(state)));
        self.last.1
            + if entries == 0 || graph.is_timed(state) { 0 } else { u64::from(entries) * ENTRY }
    }
}
