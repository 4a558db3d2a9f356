//! Geometry on a local plane, and medians.

pub(crate) use route_graph::foot;

/// Metres east and north.
pub(crate) type Xy = [f64; 2];

#[inline]
pub(crate) fn norm([x, y]: Xy) -> f64 {
    (x * x + y * y).sqrt()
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
