//! Tells parking from queueing.

use route_graph::Point;

/// A vehicle that stays this long within [`RADIUS_M`] is parked. A red light is shorter.
pub(crate) const PARKED_S: f64 = 150.0;
const RADIUS_M: f64 = 40.0;
/// Before the first move of this length, and after the last, a vehicle is not under way.
const MOVE_M: f64 = 15.0;

/// For each step from one of these timed places to the next, whether the vehicle is parked in it.
pub(crate) fn parked_steps(fixes: &[(Point, f64)]) -> Vec<bool> {
    let steps = fixes.len().saturating_sub(1);
    let mut is_parked = vec![false; steps];
    let mut first = 0;
    while first < steps {
        let last = first + staying(fixes[first..].iter(), RADIUS_M);
        if fixes[last].1 - fixes[first].1 >= PARKED_S {
            // The steps on either side hold an unknown part of the stay.
            is_parked[first.saturating_sub(1)..steps.min(last + 1)].fill(true);
        }
        // Halving keeps the work linear however many fixes a stay has.
        first = first.midpoint(last).max(first + 1);
    }
    is_parked[..staying(fixes.iter(), MOVE_M)].fill(true);
    is_parked[steps - staying(fixes.iter().rev(), MOVE_M)..].fill(true);
    is_parked
}

/// How many of the fixes after the first stay near it.
fn staying<'a>(mut fixes: impl Iterator<Item = &'a (Point, f64)>, radius_m: f64) -> usize {
    let Some(&(first, _)) = fixes.next() else { return 0 };
    fixes.take_while(|(place, _)| place.distance_m(first) < radius_m).count()
}
