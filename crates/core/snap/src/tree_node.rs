//! A node of the R-tree: its children's sixteen bounding boxes, quantised to fit two cache lines
//! and laid out so that SIMD instructions measure them together.

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;

pub(crate) const FANOUT: usize = 16;
/// Taken off each gap, in steps, and off its square, as a share. They cover the rounding of an `f32`.
const SLACK: f32 = 0.001;

/// The lowest and highest corner, in space, of a part of the unit sphere.
pub(crate) type Corners = [[f64; 3]; 2];

/// Each side is a whole number of steps from one corner, rounded outwards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TreeNode {
    origin: [f64; 3],
    step: f32,
    count: u32,
    /// By axis, then by box.
    lows: [[u8; FANOUT]; 3],
    highs: [[u8; FANOUT]; 3],
}

/// A lower bound on the squared distance to a child's box, as the bits of an `f32`, which sort as
/// it does. The lowest bits hold the child's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ChildDistance(i32);

impl ChildDistance {
    pub const NONE: Self = Self(i32::MAX);
    const SLOT: i32 = FANOUT as i32 - 1;
    const BEFORE_ALL: Self = Self(-1);

    /// The least of `all` that is greater than this one. No two of a node's boxes are equal.
    #[inline(always)]
    fn next_of(self, all: &[Self; FANOUT]) -> Self {
        let later = all.iter().map(|&other| if other > self { other.0 } else { Self::NONE.0 });
        Self(later.fold(Self::NONE.0, i32::min))
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0 & Self::SLOT) as usize
    }

    /// No more than the square of the straight line to the box, on the unit sphere.
    #[inline]
    pub fn squared_chord(self) -> f64 {
        f32::from_bits((self.0 & !Self::SLOT) as u32).into()
    }
}

impl TreeNode {
    /// Up to [`FANOUT`] boxes, and the box around them.
    pub fn of(parts: &[Corners]) -> (Self, Corners) {
        let whole @ [origin, end] = around(parts.iter().copied());
        let extent = (0..3).map(|axis| end[axis] - origin[axis]).fold(1e-9, f64::max);
        let step = (extent / f64::from(u8::MAX - 1)) as f32;
        let mut boxes = Self { origin, step, count: parts.len() as u32, ..Self::zeroed() };
        for (slot, [low, high]) in parts.iter().enumerate() {
            for axis in 0..3 {
                let steps = |side: f64| (side - origin[axis]) / f64::from(step);
                boxes.lows[axis][slot] = steps(low[axis]).floor() as u8;
                boxes.highs[axis][slot] = steps(high[axis]).ceil() as u8;
            }
        }
        (boxes, whole)
    }
}

/// The box that comes after `last`, or [`ChildDistance::NONE`].
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn next_nearest(all: &[ChildDistance; FANOUT], last: ChildDistance) -> ChildDistance {
    last.next_of(all)
}

/// Fills `all` with the distance from `place` to each child, and returns the least.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn measure(
    boxes: &TreeNode,
    place: [f64; 3],
    all: &mut [ChildDistance; FANOUT],
) -> ChildDistance {
    let mut squares = [0f32; FANOUT];
    for (axis, (lows, highs)) in boxes.lows.iter().zip(&boxes.highs).enumerate() {
        let at = ((place[axis] - boxes.origin[axis]) / f64::from(boxes.step)) as f32;
        for ((square, &low), &high) in squares.iter_mut().zip(lows).zip(highs) {
            let gap = greater(greater(f32::from(low) - at, at - f32::from(high)) - SLACK, 0.0);
            *square += gap * gap;
        }
    }
    let scale = boxes.step * boxes.step * (1.0 - SLACK);
    for ((slot, distances), square) in (0..).zip(&mut *all).zip(squares) {
        let own = ChildDistance((square * scale).to_bits() as i32 & !ChildDistance::SLOT | slot);
        *distances = if slot < boxes.count.cast_signed() { own } else { ChildDistance::NONE };
    }
    ChildDistance::BEFORE_ALL.next_of(all)
}

#[inline]
pub(crate) fn around(parts: impl Iterator<Item = Corners>) -> Corners {
    parts.fold([[f64::MAX; 3], [f64::MIN; 3]], |[low, high], part| {
        [
            std::array::from_fn(|axis| lesser(low[axis], part[0][axis])),
            std::array::from_fn(|axis| greater(high[axis], part[1][axis])),
        ]
    })
}

/// Unlike a float's `max`, which minds NaN, this is one vector instruction.
#[inline(always)]
fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_is_a_tight_lower_bound_at_every_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let [size, away] = [round % 10, round / 10 % 10].map(|power| 0.1f64.powi(power));
            let mut point = |spread: f64| [(); 3].map(|()| 0.5 + (rng.f64() - 0.5) * spread);
            let parts = (0..=round as usize % FANOUT)
                .map(|_| around([[point(size); 2], [point(size); 2]].into_iter()));
            let parts = Vec::from_iter(parts);
            let place = point(away);
            let mut distances = [ChildDistance::NONE; FANOUT];
            let first = measure(&TreeNode::of(&parts).0, place, &mut distances);
            for (slot, [low, high]) in parts.iter().enumerate() {
                let gap = |axis: usize| place[axis] - place[axis].clamp(low[axis], high[axis]);
                let exact = gap(0).hypot(gap(1)).hypot(gap(2));
                assert_eq!(distances[slot].slot(), slot);
                let chord = distances[slot].squared_chord().sqrt();
                assert!((exact * 0.99 - size / 100.0..=exact).contains(&chord));
            }
            assert!(distances[parts.len()..].iter().all(|&rest| rest == ChildDistance::NONE));
            let in_turn =
                std::iter::successors(Some(first), |&at| Some(next_nearest(&distances, at)));
            let in_turn = Vec::from_iter(in_turn.take(FANOUT));
            distances.sort();
            assert_eq!(in_turn, distances);
        }
    }
}
