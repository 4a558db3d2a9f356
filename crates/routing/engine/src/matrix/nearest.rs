//! A source's few nearest destinations, without its whole row.
//!
//! A path stays in the source's cell or leaves it by a portal, and many sources share each portal. So
//! a portal's row is found once and cut down to a shortlist, and a source merges its portals' lists.
//! Where what was cut might have mattered, the answer is `None`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::request::Optimize;
use route_hierarchy::Weight;

use super::destinations::Destinations;
use super::fixed::FixedTable;
use crate::engine::Engine;
use crate::search::with_scratch;
use crate::snapping::Snap;

/// Longer lists would take more memory than they are worth.
const MOST_WANTED: usize = 32;
/// A list has twice as many as are wanted and these, so that a near destination is on every portal's.
const SPARE: usize = 24;
/// The lists cost a row for each portal, so they start after a row for one in this many.
const PORTALS_PER_ROW: usize = 8;
/// Added to the key of a path to a moved destination, which counts only if there is no other.
const MOVED: u64 = Weight::INFINITE.key;

/// What destinations are ranked by. The best route need not have the least.
#[inline]
pub(super) fn figure(engine: &Engine, weight: Weight) -> u32 {
    weight.sums[usize::from(engine.options.optimize == Optimize::Time)]
}

/// Leaves the least `count` items, in order.
pub(super) fn keep_least<T, K: Ord>(items: &mut Vec<T>, count: usize, key: impl Fn(&T) -> K) {
    if count < items.len() {
        items.select_nth_unstable_by_key(count, &key);
        items.truncate(count);
    }
    items.sort_unstable_by_key(key);
}

/// A path to a destination.
#[derive(Clone, Copy)]
struct Offer {
    destination: u32,
    figure: u32,
    weight: Weight,
    is_moved: bool,
}

impl Offer {
    fn to_column(
        engine: &Engine,
        destinations: &Destinations,
        column: usize,
        weight: Weight,
    ) -> Self {
        let moved = column.checked_sub(destinations.snaps.len()).map(|at| destinations.rescued[at]);
        let destination = moved.unwrap_or(column) as u32;
        Self { destination, figure: figure(engine, weight), weight, is_moved: moved.is_some() }
    }

    /// Of the offers for one destination, the least is its route.
    fn key(&self) -> u64 {
        self.weight.key + u64::from(self.is_moved) * MOVED
    }
}

#[derive(Default)]
struct Shortlist {
    /// By rising figure.
    offers: Vec<Offer>,
    /// The least figure and the least key of those that were cut, if any were.
    rest: Option<(u32, u64)>,
}

impl Shortlist {
    fn from_portal(
        table: &FixedTable,
        destinations: &Destinations,
        portal: u32,
        length: usize,
    ) -> Self {
        let (engine, row) =
            (&table.engine, table.row_from(&destinations.columns, &[(portal, Weight::ZERO)]));
        let row = row.expect("a portal is part of a hierarchy");
        let reached = row.iter().enumerate().filter(|(_, weight)| weight.is_finite());
        let offers =
            reached.map(|(at, &weight)| Offer::to_column(engine, destinations, at, weight));
        let counts =
            |offer: &Offer| !(offer.is_moved && row[offer.destination as usize].is_finite());
        let mut offers = Vec::from_iter(offers.filter(counts));
        let rest = (length < offers.len()).then(|| {
            let figure = offers.select_nth_unstable_by_key(length, |offer| offer.figure).1.figure;
            (figure, offers.drain(length..).map(|offer| offer.key()).fold(u64::MAX, u64::min))
        });
        offers.sort_unstable_by_key(|offer| offer.figure);
        offers.shrink_to_fit();
        Self { offers, rest }
    }
}

#[derive(Default)]
pub(super) struct Shortlists {
    rows: AtomicUsize,
    by_portal: OnceLock<Vec<OnceLock<Box<Shortlist>>>>,
}

impl Shortlists {
    pub fn nearest(
        &self,
        table: &FixedTable,
        destinations: &Destinations,
        source: &Snap,
        count: usize,
    ) -> Option<Vec<(usize, Weight)>> {
        let (engine, (hierarchy, targets)) = (&table.engine, table.targets(&destinations.columns)?);
        let is_early = || {
            self.rows.fetch_add(1, Ordering::Relaxed) < hierarchy.portal_count() / PORTALS_PER_ROW
        };
        if !(1..=MOST_WANTED).contains(&count) || self.by_portal.get().is_none() && is_early() {
            return None;
        }
        engine.checkpoint();
        let departures = engine.departures(source);
        let mut near = Shortlist::default();
        let mut offer =
            |at, weight| near.offers.push(Offer::to_column(engine, destinations, at, weight));
        destinations.columns.for_each_direct(engine, &departures, &mut offer);
        let seeds = engine.seeds(&departures);
        let portals = with_scratch(|scratch| {
            scratch.query.portals(hierarchy, engine, &seeds, targets, offer)
        });
        near.offers.sort_unstable_by_key(|offer| offer.figure);

        let empty =
            || std::iter::repeat_with(OnceLock::new).take(hierarchy.portal_count()).collect();
        let by_portal = self.by_portal.get_or_init(empty);
        let mut lists = vec![(Weight::ZERO, &near)];
        lists.extend(portals.iter().map(|portal| {
            let list =
                || Shortlist::from_portal(table, destinations, portal.node, 2 * count + SPARE);
            (portal.weight, &**by_portal[portal.index].get_or_init(|| list().into()))
        }));
        merge(engine, &lists, count)
    }
}

/// Each list comes with the weight of getting to where it starts.
fn merge(
    engine: &Engine,
    lists: &[(Weight, &Shortlist)],
    count: usize,
) -> Option<Vec<(usize, Weight)>> {
    let mut taken = vec![0; lists.len()];
    let mut found: Vec<(usize, Weight)> = Vec::new();
    loop {
        // No destination that is still to come has a lesser figure than this.
        let heads =
            lists.iter().zip(&taken).enumerate().filter_map(|(at, (&(before, list), &taken))| {
                let head = list.offers.get(taken).map(|offer| offer.figure);
                let least = head.or(list.rest.map(|(figure, _)| figure))?;
                Some((figure(engine, before).saturating_add(least), at))
            });
        let last = found.get(count - 1).map(|&(_, weight)| figure(engine, weight));
        let Some((_, at)) = heads.min().filter(|head| last.is_none_or(|last| head.0 <= last))
        else {
            found.truncate(count);
            return Some(found);
        };
        let destination = lists[at].1.offers.get(taken[at])?.destination as usize;
        taken[at] += 1;
        if found.iter().all(|&(known, _)| known != destination) {
            found.push((destination, route_to(lists, destination as u32)?));
            found.sort_by_key(|&(destination, weight)| (figure(engine, weight), destination));
        }
    }
}

/// The best path to a destination, unless one that was cut from a list might be better.
fn route_to(lists: &[(Weight, &Shortlist)], destination: u32) -> Option<Weight> {
    let (mut best, mut least_cut) = ((u64::MAX, Weight::INFINITE), u64::MAX);
    for &(before, list) in lists {
        let offers = list.offers.iter().filter(|offer| offer.destination == destination);
        match (offers.min_by_key(|offer| offer.key()), list.rest) {
            (Some(offer), _) if before.key + offer.key() < best.0 => {
                best = (before.key + offer.key(), before + offer.weight);
            }
            (None, Some((_, key))) => least_cut = least_cut.min(before.key + key),
            _ => {}
        }
    }
    (best.0 < least_cut && best.1.is_finite()).then_some(best.1)
}
