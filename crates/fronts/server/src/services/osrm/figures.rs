//! Distances, durations and weights, as OSRM rounds them.

use route_router::Totals;

use super::json::Json;

/// Starts an object with a distance, a duration and a weight.
pub fn open(json: &mut Json, Totals { distance_m, duration_s, cost, .. }: Totals) {
    json.raw(r#"{"distance":"#);
    json.tenths(distance_m);
    json.raw(r#","duration":"#);
    json.tenths(duration_s);
    json.raw(r#","weight":"#);
    json.tenths(cost);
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
