//! Tells parking from queueing.

use route_graph::Point;

use crate::matched::Stay;

/// Before the first move of this length, and after the last, a vehicle is not under way.
const MOVE_M: f64 = 15.0;

/// For each step from one of these timed places to the next, whether the vehicle is parked in it.
pub(crate) fn parked_steps(fixes: &[(Point, f64)], stays: &[Stay]) -> Vec<bool> {
    let steps = fixes.len().saturating_sub(1);
    // The steps on either side hold an unknown part of the stay.
    let touches_stay = |step: &[(Point, f64)]| {
        let next = stays.get(stays.partition_point(|stay| stay.depart_s < step[0].1));
        next.is_some_and(|stay| stay.arrive_s <= step[1].1)
    };
    let mut is_parked = Vec::from_iter(fixes.windows(2).map(touches_stay));
    is_parked[..staying(fixes.iter(), MOVE_M)].fill(true);
    is_parked[steps - staying(fixes.iter().rev(), MOVE_M)..].fill(true);
    is_parked
}

/// How many of the fixes after the first stay near it.
fn staying<'a>(mut fixes: impl Iterator<Item = &'a (Point, f64)>, radius_m: f64) -> usize {
    let Some(&(first, _)) = fixes.next() else { return 0 };
    fixes.take_while(|(place, _)| place.distance_m(first) < radius_m).count()
}
