//! The parts of roads whose best route lies within a limit.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// The figures of a route.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    /// The best route has the fewest entries into restricted roads, and then the lowest cost.
    pub entries: u64,
    pub cost: f64,
    /// The time or distance, whichever the limit measures.
    pub spent: f64,
    pub metres: f64,
}

/// One traversal of a road, or of a part of it. Each end is an offset in centimetres, in the way's direction, with
/// the figures there, which change evenly in between.
pub(super) struct Run(pub [(f64, Figures); 2]);

/// The runs on each road.
pub(super) type Runs = FxHashMap<u32, RoadRuns>;
pub(super) type RoadRuns = SmallVec<[Run; 2]>;

/// The stretches of each road that are within the limit, as ascending offsets.
pub(super) type Spans = FxHashMap<u32, RoadSpans>;
type RoadSpans = SmallVec<[Range<f64>; 1]>;

impl Run {
    /// The figures that the run has at an offset, or would have if it went on.
    fn at(&self, offset: f64) -> Figures {
        let [(start, first), (end, last)] = self.0;
        let share = (offset - start) / (end - start);
        let between = |first: f64, last: f64| first + (last - first) * share;
        Figures {
            entries: first.entries,
            cost: between(first.cost, last.cost),
            spent: between(first.spent, last.spent),
            metres: between(first.metres, last.metres),
        }
    }

    fn covers(&self, offset: f64) -> bool {
        (self.0[0].0 - offset) * (self.0[1].0 - offset) < 0.0
    }

    /// The offset on the run at which a figure that changes evenly is zero.
    fn root(&self, figure: impl Fn(f64) -> f64) -> Option<f64> {
        let [(start, _), (end, _)] = self.0;
        let (first, last) = (figure(start), figure(end));
        Some(start + (end - start) * first / (first - last)).filter(|&root| self.covers(root))
    }
}

/// The least limit that takes in every run.
pub(super) fn most_spent(runs: &Runs) -> f64 {
    runs.values().flatten().map(|run| run.0[1].1.spent).fold(0.0, f64::max)
}

/// The length of the longest route within a limit.
pub(super) fn farthest_m(runs: &Runs, limit: f64) -> f64 {
    let metres = |&Run([(_, first), (_, last)]): &Run| {
        let share = ((limit - first.spent) / (last.spent - first.spent)).min(1.0);
        (first.spent <= limit).then_some(first.metres + (last.metres - first.metres) * share)
    };
    runs.values().flatten().filter_map(metres).fold(0.0, f64::max)
}

/// Whether any of a road's runs starts within a limit.
pub(super) fn enters(runs: &[Run], limit: f64) -> bool {
    runs.iter().any(|run| run.0[0].1.spent <= limit)
}

pub(super) fn within(runs: &Runs, limit: f64) -> Spans {
    let entered = runs.iter().filter(|(_, runs)| enters(runs, limit));
    let spans = entered.map(|(&road, runs)| (road, on_road(runs, limit)));
    let mut within = Spans::with_capacity_and_hasher(runs.len(), Default::default());
    within.extend(spans.filter(|(_, spans)| !spans.is_empty()));
    within
}

/// Ends each run from a place on a road where the next place's begins, so that few overlap.
pub(super) fn thin(runs: &mut RoadRuns) {
    let heading = |run: &Run| (run.0[1].0 - run.0[0].0).signum();
    runs.sort_by(|a, b| {
        let along = |run: &Run| run.0[0].0 * heading(run);
        heading(a).total_cmp(&heading(b)).then(along(a).total_cmp(&along(b)))
    });
    runs.dedup_by(|later, earlier| {
        let (start, figures) = later.0[0];
        if figures.cost == 0.0 && earlier.0[0].1.cost == 0.0 && heading(later) == heading(earlier) {
            if start == earlier.0[0].0 {
                return true;
            } else if earlier.covers(start) {
                earlier.0[1] = (start, earlier.at(start));
            }
        }
        false
    });
}

fn on_road(runs: &[Run], limit: f64) -> RoadSpans {
    // Most roads are within the limit from end to end, whichever run is the best.
    let extent = |&Run([(start, _), (end, _)]): &Run| start.min(end)..start.max(end);
    if let Some(first) = runs.first().map(extent).filter(|first| !first.is_empty())
        && runs.iter().all(|run| run.0[1].1.spent <= limit && extent(run) == first)
    {
        return smallvec![first];
    }
    // The answer changes only where a run starts, ends, meets the limit or overtakes another.
    let mut cuts = SmallVec::<[f64; 8]>::new();
    for (index, run) in runs.iter().enumerate() {
        cuts.extend(run.0.map(|(offset, _)| offset));
        cuts.extend(run.root(|offset| run.at(offset).spent - limit));
        let overtaking = |other: &Run| {
            let lead = |offset| run.at(offset).cost - other.at(offset).cost;
            run.root(lead).filter(|&offset| other.covers(offset))
        };
        cuts.extend(runs[..index].iter().filter_map(overtaking));
    }
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let mut spans = RoadSpans::new();
    for cut in cuts.windows(2) {
        let middle = cut[0].midpoint(cut[1]);
        let routes = runs.iter().filter(|run| run.covers(middle)).map(|run| run.at(middle));
        let best = routes.min_by(|a, b| a.entries.cmp(&b.entries).then(a.cost.total_cmp(&b.cost)));
        if best.is_some_and(|best| best.spent <= limit) {
            match spans.last_mut().filter(|last| last.end == cut[0]) {
                Some(last) => last.end = cut[1],
                None => spans.push(cut[0]..cut[1]),
            }
        }
    }
    spans
}
