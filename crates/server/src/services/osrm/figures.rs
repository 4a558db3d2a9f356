//! Distances, durations and weights, as OSRM rounds them.

use route_router::Totals;
pub use route_values::words::tenths;
use serde::Serialize;

#[derive(Serialize)]
pub struct Figures {
    pub distance: f64,
    duration: f64,
    weight: f64,
}

impl Figures {
    pub fn sum(parts: impl IntoIterator<Item = Totals>) -> Self {
        let Totals { distance_m, duration_s, cost, .. } =
            parts.into_iter().fold(Totals::default(), add);
        Self { distance: tenths(distance_m), duration: tenths(duration_s), weight: tenths(cost) }
    }
}

pub fn add(mut sum: Totals, part: Totals) -> Totals {
    sum.distance_m += part.distance_m;
    sum.duration_s += part.duration_s;
    sum.cost += part.cost;
    sum
}

pub fn rounded(figure: f64, parts: f64) -> f64 {
    (figure * parts).round() / parts
}
