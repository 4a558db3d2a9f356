//! Geometry on a local plane, and medians.

/// Metres east and north.
pub(crate) type Xy = [f64; 2];

#[inline]
pub(crate) fn norm([x, y]: Xy) -> f64 {
    (x * x + y * y).sqrt()
}

/// The point of a segment that is nearest to the origin.
pub(crate) struct Foot {
    /// How far along the segment, from 0 to 1.
    pub share: f64,
    pub distance_m: f64,
    pub segment_m: f64,
}

/// Looks only between the two `shares` of the segment from `a` to `b`.
#[inline]
pub(crate) fn foot(a: Xy, b: Xy, shares: [f64; 2]) -> Foot {
    let step = [b[0] - a[0], b[1] - a[1]];
    let squared = step[0] * step[0] + step[1] * step[1];
    let free = -(a[0] * step[0] + a[1] * step[1]) / squared.max(1e-12);
    let share = free.min(shares[1]).max(shares[0]);
    let distance_m = norm([a[0] + step[0] * share, a[1] + step[1] * share]);
    Foot { share, distance_m, segment_m: squared.sqrt() }
}

/// The middle value, found by reordering `values`.
pub(crate) fn median(values: &mut [f64]) -> Option<f64> {
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1)
}

/// The median of an even spread of a few hundred of the values.
pub(crate) fn typical(count: usize, value: impl Fn(usize) -> Option<f64>) -> Option<f64> {
    // An odd stride does not fall in step with fixes that come in pairs.
    median(&mut (0..count).step_by((count / 128) | 1).filter_map(value).collect::<Vec<_>>())
}
