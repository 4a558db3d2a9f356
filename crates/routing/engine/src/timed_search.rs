//! The path for a journey that leaves at a given time.
//!
//! Where cost is not time, or a road opens, no quick method is sure to find the cheapest such path.
//! So the answer is defined by steps whose results do not depend on which hierarchies there are:
//!
//! 1. For each level of traffic that the journey meets, take the best path if that level lasted,
//!    with every road at its best. If a timed rule is in its way, search instead by the clock.
//!    Each step by which live speeds fade counts as another level.
//! 2. Time each of those paths by the true clock, and keep the best that is legal.
//! 3. If none is, search by the true clock.
//!
//! A journey across a country meets too many levels for that, and has one weighted A* search.
//! The algorithms that a user may name take only step 3.

use std::cell::OnceCell;
use std::time::Instant;

use route_astar::{Search, Space};
use route_graph::Point;
use route_hierarchy::Weight;
use smallvec::SmallVec;

use crate::bound::Bound;
use crate::engine::Engine;
use crate::gates::Gates;
use crate::live::Fade;
use crate::path::{Departure, Path, Stats};
use crate::pocket::Pocket;
use crate::request::{Algorithm, Optimize};
use crate::scenario::When;
use crate::search::{Ends, Scratch, as_costs, with_scratch};
use crate::snapping::Position;
use crate::traffic::{Clock, DAY_LEVEL, Period, typical_load};
use crate::weight::{COST_UNIT, Cost, ENTRY, cost_of, key_only};

/// A journey is long if its ends are this far apart.
const LONG_M: f64 = 150_000.0;
/// The factor on the estimate of a long journey's search. Its path is far nearer to the best.
const INFLATION: f64 = 1.02;

/// Before each search by the clock, this many states round the goal are tried for a [`Pocket`].
const LARGEST_POCKET: usize = 1500;
/// How much later than at best a journey is first taken to get to a pocket, and then at the most.
const DELAYS_MS: [u32; 2] = [3 * 60_000, 120 * 60_000];
/// Within that time, the pocket's rules are read this often.
const SAMPLE_MS: usize = 3 * 60_000;

/// The states, and then one node for having arrived: the last stretch depends on the time too.
#[derive(Clone, Copy)]
struct Journey<'a> {
    engine: &'a Engine,
    clock: &'a Clock,
    departures: &'a [Departure],
    arrivals: &'a [Position],
    goal: Point,
    /// The goal's pocket, once a timed rule has been found to seal it.
    sealed: &'a OnceCell<Pocket>,
    gates: Option<&'a Gates>,
}

impl Engine {
    /// As [`Engine::best_path`], for an engine whose clock runs forwards.
    pub(crate) fn best_timed_path(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        goal: Point,
        stats: &mut Stats,
    ) -> Option<Path> {
        let (clock, sealed) = (self.clock.as_ref()?, &OnceCell::new());
        let journey =
            Journey { engine: self, clock, departures, arrivals, goal, sealed, gates: None };
        if self.options.algorithm != Algorithm::Auto {
            return journey.by_the_true_clock(stats);
        }
        let start_ms = departures.iter().map(|departure| departure.1.sums[1]).min()?;
        let meets_a_change = |path: &Path| path.ended_ms() > journey.clock.period(start_ms).ends_ms;
        let long = journey.is_long().then(|| journey.across_country(start_ms, stats)).flatten();
        long.filter(meets_a_change).or_else(|| journey.best_of_its_levels(start_ms, stats))
    }
}

impl Journey<'_> {
    fn best_of_its_levels(&self, start_ms: u32, stats: &mut Stats) -> Option<Path> {
        let (mut best, mut tried) = (None::<Path>, SmallVec::<[_; 4]>::new());
        let (mut hoped_ms, mut is_possible) = (0, false);
        for (period, fade) in self.periods(start_ms) {
            if !tried.contains(&(period.level, fade)) {
                tried.push((period.level, fade));
                let at_best = self.engine.stuck_at_fade(fade).fixed_at(When::AtBest, period.level);
                let hope = at_best.best_path(self.departures, self.arrivals, self.goal, stats)?;
                hoped_ms = hoped_ms.max(start_ms.saturating_add(hope.weight.sums[1]));
                if let Some((from, to, states)) = self.at_one_level((&at_best, fade), hope, stats) {
                    let timed = self.engine.follow(self.departure_at(from), to, states);
                    (best, is_possible) =
                        (best.into_iter().chain(timed).min_by_key(|path| path.weight.key), true);
                }
            }
            // Traffic changes no distance, so one level's path serves for all.
            let is_settled = best.is_some() && self.engine.options.optimize == Optimize::Distance;
            if is_settled || best.as_ref().map_or(hoped_ms, Path::ended_ms) <= period.ends_ms {
                break;
            }
        }
        best.or_else(|| is_possible.then(|| self.by_the_true_clock(stats))?)
    }

    /// The clock's periods, also cut where live speeds fade by a step.
    fn periods(&self, start_ms: u32) -> impl Iterator<Item = (Period, Fade)> {
        let at = |elapsed_ms| {
            let (mut period, now) = (self.clock.period(elapsed_ms), self.clock.instant(elapsed_ms));
            let Some(live) = &self.engine.live else { return (period, Fade::default()) };
            let fades_ms = live.next_fade(now).map(|at| self.clock.start.duration_until(at));
            let fades_ms = fades_ms
                .and_then(|wait| (wait.as_nanos() as u128).div_ceil(1_000_000).try_into().ok());
            period.ends_ms = period.ends_ms.min(fades_ms.unwrap_or(u32::MAX));
            (period, live.fade_at(now))
        };
        let next =
            move |(last, _): &(Period, _)| (last.ends_ms < u32::MAX).then(|| at(last.ends_ms));
        std::iter::successors(Some(at(start_ms)), next)
    }

    /// The ends and states of the best path if the level of `at_best` lasted. `hope` is the best
    /// path of that engine.
    fn at_one_level(
        &self,
        (at_best, fade): (&Engine, Fade),
        hope: Path,
        stats: &mut Stats,
    ) -> Option<(Position, Position, Vec<u32>)> {
        let states = at_best.states_on(&hope);
        if states.iter().chain([&hope.from.state]).any(|&state| self.engine.varies(state)) {
            let engine =
                &self.engine.stuck_at_fade(fade).with_clock(self.clock.stuck_at(at_best.level));
            let followed = engine.follow(self.departure_at(hope.from), hope.to, states.clone());
            if followed.is_none_or(|path| path.weight.key != hope.weight.key) {
                let found = Journey { engine, ..*self }.round_the_rules(at_best, &hope, stats)?;
                return Some((found.from, found.to, engine.states_on(&found)));
            }
        }
        Some((hope.from, hope.to, states))
    }

    /// The search by the clock for a journey whose `hope` a timed rule has barred. That rule is often
    /// at the goal, so the search heads for the ways into the goal's pocket that are open by then.
    fn round_the_rules(&self, at_best: &Engine, hope: &Path, stats: &mut Stats) -> Option<Path> {
        let (engine, goals) = (self.engine, at_best.goals(self.arrivals));
        let hoped_ms = self.departure_at(hope.from).1.sums[1].saturating_add(hope.weight.sums[1]);
        let mut most = LARGEST_POCKET;
        for delay_ms in DELAYS_MS {
            let weigh = |tail, arc, onward: Weight| {
                let best = at_best.arc(tail, arc)?;
                let earliest_ms = hoped_ms.saturating_sub((onward + best).sums[1]);
                let at = |late_ms| {
                    let entered_ms = earliest_ms.saturating_add(late_ms);
                    let road = engine.across_after(tail, entered_ms)?;
                    Some(
                        road + engine.turn_after(
                            tail,
                            arc,
                            entered_ms.saturating_add(road.sums[1]),
                        )?,
                    )
                };
                if !engine.varies(tail) {
                    return Some(best);
                }
                let mut least = Weight::INFINITE;
                for late_ms in (0..=delay_ms).rev().step_by(SAMPLE_MS) {
                    least.improve(at(late_ms).unwrap_or(Weight::INFINITE));
                    if least.key <= best.key {
                        break;
                    }
                }
                least.is_finite().then_some(least)
            };
            let around = |scratch: &mut Scratch| {
                Pocket::around(engine, &mut scratch.search, (&goals, most), weigh)
            };
            let Some(pocket) = with_scratch(around) else { break };
            let is_sealed = pocket.mouths.is_empty();
            match self.search(at_best, (1.0, Some(&pocket)), stats) {
                Some(path) if path.ended_ms() <= hoped_ms.saturating_add(delay_ms) => {
                    return Some(path);
                }
                None if is_sealed && delay_ms == DELAYS_MS[1] => return None,
                // All that is left to ask is whether it stays sealed.
                _ if is_sealed => most = 2 * self.sealed.get_or_init(|| pocket).len() + 2,
                _ => {}
            }
        }
        self.search(at_best, (1.0, None), stats)
    }

    fn departure_at(&self, position: Position) -> Departure {
        let own = self.departures.iter().filter(|departure| departure.0 == position);
        *own.min_by_key(|departure| departure.1.key).expect("a path starts at a departure")
    }

    fn by_the_true_clock(&self, stats: &mut Stats) -> Option<Path> {
        let ratio = match (&self.engine.learnt, self.engine.options.optimize) {
            (Some(learnt), Optimize::Time) => learnt.least_ratio(),
            _ => 1.0,
        };
        let least = self.engine.stuck_at_fade(Fade::AtBest).fixed_at(When::AtBest, None);
        self.search(&least, (ratio, None), stats)
    }

    /// A* in which each state keeps the cheapest way to it. No cost is less than `ratio` of what
    /// it is under the fixed weights of `least`.
    fn search(
        &self,
        least: &Engine,
        (ratio, pocket): (f64, Option<&Pocket>),
        stats: &mut Stats,
    ) -> Option<Path> {
        let (goals, before) = (least.goals(self.arrivals), stats.settled);
        let found = self.searched(stats, |Scratch { search, potentials, .. }, starts| {
            let mut bound =
                Bound::new(least, potentials, pocket.map_or(&goals, |it| &it.mouths), self.goal);
            let scaled = |key| key - key % ENTRY + (cost_of(key) as f64 * ratio) as u64 * COST_UNIT;
            let estimate = self.estimate(|state| match pocket {
                Some(pocket) => pocket.key_from(&mut bound, state).map(scaled),
                None => bound.key_from(state).map(scaled),
            });
            let gates =
                Gates::of(least, self.sealed.get(), [&self.engine.seeds(self.departures), &goals]);
            let journey = Journey { gates: Some(&gates), ..*self };
            let found = search.shortest_path(&journey, estimate, starts, &self.arrival());
            (bound.algorithm(), found)
        });
        least.charge_search(stats.settled - before, stats);
        found
    }

    fn is_long(&self) -> bool {
        let (engine, scenario) = (self.engine, &self.engine.scenario);

        // The estimate knows only typical traffic, and no road that a what-if improves.
        let has_estimate = engine.level.is_some()
            && engine.learnt.is_none()
            && engine.options.optimize == Optimize::Time
            && !engine.may_meet_live_speeds()
            && !scenario.opens_roads
            && scenario.retimed_roads().next().is_none();
        has_estimate && engine.start_of(self.departures[0].0.state).distance_m(self.goal) >= LONG_M
    }

    /// The estimate of what is left lies between its cost on empty roads and its cost by day, or
    /// beyond that, by the mean load of traffic that the rest of the journey will meet.
    fn across_country(&self, start_ms: u32, stats: &mut Stats) -> Option<Path> {
        let general =
            [None, Some(DAY_LEVEL)].map(|level| self.engine.plain().held(When::AtBest, level));
        let hierarchies = [general[0].require_hierarchy()?, general[1].require_hierarchy()?];
        let goals = general[0].goals(self.arrivals);
        self.searched(stats, |Scratch { search, potentials, .. }, starts| {
            (0..2).for_each(|at| potentials[at].aim(hierarchies[at], &general[at], &goals));
            let mut keys = |state| {
                let mut key =
                    |at: usize| potentials[at].key_from(hierarchies[at], &general[at], state);
                let (free, day) = (key(0)?, key(1)?);
                Some((free - free % ENTRY, [free, day].map(|key| cost_of(key) as f64)))
            };
            let whole = starts.iter().find_map(|start| keys(start.0)).unwrap_or_default().1;
            let loads = Loads::new(self.clock, start_ms, whole);
            let estimate = self.estimate(|state| {
                let (entries, costs) = keys(state)?;
                Some(entries + (loads.cost_of_rest(costs) * INFLATION) as u64 * COST_UNIT)
            });
            (
                "hierarchy-astar",
                search.nearly_shortest_path(self, estimate, starts, &self.arrival()),
            )
        })
    }

    fn searched(
        &self,
        stats: &mut Stats,
        run: impl FnOnce(
            &mut Scratch,
            &[(u32, Cost)],
        ) -> (&'static str, Option<route_astar::Path<Cost>>),
    ) -> Option<Path> {
        let (started, seeds): (_, &Ends) = (Instant::now(), &self.engine.seeds(self.departures));
        let found = with_scratch(|scratch| {
            let found;
            (stats.algorithm, found) = run(scratch, &as_costs(seeds));
            self.note(&scratch.search, stats);
            found
        });
        stats.search_us += started.elapsed().as_secs_f64() * 1e6;
        let searched = found.filter(|found| found.cost.0.is_finite()).and_then(|mut found| {
            found.nodes.pop();
            self.engine.path_along(self.departures, self.arrivals, found.cost.0, found.nodes)
        });
        let direct = self.engine.direct(self.departures, self.arrivals);
        direct.into_iter().chain(searched).min_by_key(|path| path.weight.key)
    }

    fn note(&self, search: &Search<Cost>, stats: &mut Stats) {
        stats.settled += search.settled().len();
        stats.trace.extend(search.settled().iter().filter(|&&node| node != self.arrived()));
    }

    fn estimate(
        &self,
        mut key_from: impl FnMut(u32) -> Option<u64>,
    ) -> impl FnMut(u32) -> Option<Cost> {
        let arrived = self.arrived();
        move |node| Some(Cost(key_only(if node == arrived { 0 } else { key_from(node)? })))
    }

    fn arrived(&self) -> u32 {
        self.engine.state_count() as u32
    }

    fn arrival(&self) -> [(u32, Cost); 1] {
        [(self.arrived(), Cost(Weight::ZERO))]
    }
}

/// The typical traffic that a long journey is expected to meet.
struct Loads {
    /// From its end back to its start: each period's share of the journey, and its load.
    periods: Vec<(f64, f64)>,
    cost_by_day: f64,
}

impl Loads {
    /// For a journey with these costs on empty roads and by day.
    fn new(clock: &Clock, start_ms: u32, [free, day]: [f64; 2]) -> Self {
        let (mut periods, mut now_ms, mut share_left) = (Vec::new(), start_ms, 1.0);
        for period in clock.periods(start_ms) {
            let load = period.level.map_or(0.0, typical_load);
            let share = f64::from(period.ends_ms - now_ms) / (free + load * (day - free)).max(1.0);
            periods.push((share.min(share_left), load));
            (now_ms, share_left) = (period.ends_ms, share_left - share);
            if share_left <= 0.0 {
                break;
            }
        }
        periods.reverse();
        Self { periods, cost_by_day: day.max(1.0) }
    }

    /// The cost of a last part of the journey, which has these costs on empty roads and by day.
    fn cost_of_rest(&self, [free, day]: [f64; 2]) -> f64 {
        let rest = (day / self.cost_by_day).clamp(f64::EPSILON, 1.0);
        let (mut left, mut mean_load) = (rest, 0.0);
        for &(share, load) in &self.periods {
            mean_load += load * share.min(left) / rest;
            left -= share.min(left);
        }
        free + mean_load * (day - free)
    }
}

impl Space for Journey<'_> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.state_count() + 1
    }

    fn for_each_neighbour(&self, node: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(node, Cost::default(), visit);
    }

    #[inline]
    fn for_each_neighbour_after(&self, node: u32, so_far: Cost, mut visit: impl FnMut(u32, Cost)) {
        if node == self.arrived() || self.gates.is_some_and(|gates| !gates.admit(node)) {
            return;
        }
        let mut visit = |next, cost| {
            self.gates.inspect(|gates| gates.note((next != self.arrived()).then_some(next)));
            visit(next, cost);
        };
        for to in self.arrivals.iter().filter(|to| to.state == node) {
            let rest = self.engine.last_part(*to, so_far.0.sums[1]);
            rest.into_iter().for_each(|rest| visit(self.arrived(), Cost(rest)));
        }
        self.engine.for_each_neighbour_after(node, so_far, visit);
    }
}
