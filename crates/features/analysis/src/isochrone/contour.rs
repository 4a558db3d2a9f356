//! Marching squares: the planar case of Lorensen and Cline, *Marching cubes* (1987).

use geo::{Coord, LineString};

/// The closed lines on which the `values` of a grid's nodes pass zero, in cells, with the values
/// above zero on their left. The grid's outermost nodes must be below zero.
pub(super) fn rings(values: &[f32], width: usize) -> Vec<LineString> {
    let is_inside = |node: usize| values[node] >= 0.0;
    // East, north, west and south, each a left turn from the last.
    let steps = [1, width as isize, -1, -(width as isize)];
    let units = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(Coord::from);
    let (mut rings, mut is_traced) = (Vec::new(), vec![false; values.len()]);
    for (first, pair) in values.windows(2).enumerate() {
        if !((pair[0] >= 0.0) & (pair[1] < 0.0)) || is_traced[first] {
            continue;
        }
        // The line passes between an inside node and its neighbour on the side `out`.
        let (mut node, mut out, mut ring) = (first, 0, Vec::new());
        loop {
            let (ahead, beyond) = ((out + 1) % 4, node.wrapping_add_signed(steps[out]));
            let at = Coord { x: (node % width) as f64, y: (node / width) as f64 };
            ring.push(at + units[out] * f64::from(values[node] / (values[node] - values[beyond])));
            if out == 0 && std::mem::replace(&mut is_traced[node], true) {
                break;
            }
            let (left, right) =
                (node.wrapping_add_signed(steps[ahead]), beyond.wrapping_add_signed(steps[ahead]));
            (node, out) = match (is_inside(left), is_inside(right)) {
                (false, _) => (node, ahead),
                (true, false) => (left, out),
                (true, true) => (right, (out + 3) % 4),
            };
        }
        rings.push(LineString(ring));
    }
    rings
}

#[cfg(test)]
mod tests {
    use geo::Winding;
    use geo::coordinate_position::{CoordPos, coord_pos_relative_to_ring};

    use super::*;

    #[test]
    fn rings_wind_once_round_each_inside_node_and_round_no_other() {
        let (mut rng, width) = (fastrand::Rng::with_seed(1), 14);
        for _ in 0..50 {
            let is_edge = |at: usize| at.is_multiple_of(width) || at % width == width - 1;
            let value = |node| match is_edge(node) || is_edge(node / width) {
                true => -1.0,
                false => (0.1 + rng.f32()) * if rng.bool() { 1.0 } else { -1.0 },
            };
            let values: Vec<f32> = (0..width * width).map(value).collect();
            let rings = rings(&values, width);
            for (node, &value) in values.iter().enumerate() {
                let at = Coord { x: (node % width) as f64, y: (node / width) as f64 };
                let round = rings
                    .iter()
                    .filter(|ring| coord_pos_relative_to_ring(at, ring) == CoordPos::Inside);
                let turns: i32 = round.map(|ring| if ring.is_ccw() { 1 } else { -1 }).sum();
                assert_eq!(turns, i32::from(value > 0.0));
            }
        }
    }
}
