//! Sixteen boxes in two cache lines, which are measured together.

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;

pub(crate) const FAN: usize = 16;
/// Taken off each gap, in steps, and off its square, as a share. They cover the rounding of an `f32`.
const SLACK: f32 = 0.001;

/// The lowest and highest corner, in space, of a part of the unit sphere.
pub(crate) type Corners = [[f64; 3]; 2];

/// Each side is a whole number of steps from one corner, rounded outwards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Boxes {
    origin: [f64; 3],
    step: f32,
    count: u32,
    /// By axis, then by box.
    lows: [[u8; FAN]; 3],
    highs: [[u8; FAN]; 3],
}

/// The square of the distance to a box, a little too low, with the box's lane in its last bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Nearness(i32);

impl Nearness {
    pub const NONE: Self = Self(i32::MAX);
    const LANE: i32 = FAN as i32 - 1;
    const BEFORE_ALL: Self = Self(-1);

    /// The least of `all` that is greater than this one. No two of a node's boxes are equal.
    #[inline(always)]
    fn next_of(self, all: &[Self; FAN]) -> Self {
        let later = all.iter().map(|&other| if other > self { other.0 } else { Self::NONE.0 });
        Self(later.fold(Self::NONE.0, i32::min))
    }

    #[inline]
    pub fn lane(self) -> usize {
        (self.0 & Self::LANE) as usize
    }

    /// No more than the square of the straight line to the box, on the unit sphere.
    #[inline]
    pub fn squared_chord(self) -> f64 {
        f32::from_bits((self.0 & !Self::LANE) as u32).into()
    }
}

impl Boxes {
    /// Up to [`FAN`] boxes, and the box around them.
    pub fn of(parts: &[Corners]) -> (Self, Corners) {
        let whole @ [origin, end] = around(parts.iter().copied());
        let extent = (0..3).map(|axis| end[axis] - origin[axis]).fold(1e-9, f64::max);
        let step = (extent / f64::from(u8::MAX - 1)) as f32;
        let mut boxes = Self { origin, step, count: parts.len() as u32, ..Self::zeroed() };
        for (lane, [low, high]) in parts.iter().enumerate() {
            for axis in 0..3 {
                let steps = |side: f64| (side - origin[axis]) / f64::from(step);
                boxes.lows[axis][lane] = steps(low[axis]).floor() as u8;
                boxes.highs[axis][lane] = steps(high[axis]).ceil() as u8;
            }
        }
        (boxes, whole)
    }
}

/// The box that comes after `last`, or [`Nearness::NONE`].
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn next_nearest(all: &[Nearness; FAN], last: Nearness) -> Nearness {
    last.next_of(all)
}

/// Fills `all`, and gives the nearest.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn measure(boxes: &Boxes, place: [f64; 3], all: &mut [Nearness; FAN]) -> Nearness {
    let mut squares = [0f32; FAN];
    for (axis, (lows, highs)) in boxes.lows.iter().zip(&boxes.highs).enumerate() {
        let at = ((place[axis] - boxes.origin[axis]) / f64::from(boxes.step)) as f32;
        for ((square, &low), &high) in squares.iter_mut().zip(lows).zip(highs) {
            let gap = greater(greater(f32::from(low) - at, at - f32::from(high)) - SLACK, 0.0);
            *square += gap * gap;
        }
    }
    let scale = boxes.step * boxes.step * (1.0 - SLACK);
    for ((lane, nearness), square) in (0..).zip(&mut *all).zip(squares) {
        let own = Nearness((square * scale).to_bits() as i32 & !Nearness::LANE | lane);
        *nearness = if lane < boxes.count.cast_signed() { own } else { Nearness::NONE };
    }
    Nearness::BEFORE_ALL.next_of(all)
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
    fn nearness_is_a_tight_lower_bound_at_every_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let [size, away] = [round % 10, round / 10 % 10].map(|power| 0.1f64.powi(power));
            let mut point = |spread: f64| [(); 3].map(|()| 0.5 + (rng.f64() - 0.5) * spread);
            let parts = (0..=round as usize % FAN)
                .map(|_| around([[point(size); 2], [point(size); 2]].into_iter()));
            let parts = Vec::from_iter(parts);
            let place = point(away);
            let mut nearness = [Nearness::NONE; FAN];
            let first = measure(&Boxes::of(&parts).0, place, &mut nearness);
            for (lane, [low, high]) in parts.iter().enumerate() {
                let gap = |axis: usize| place[axis] - place[axis].clamp(low[axis], high[axis]);
                let exact = gap(0).hypot(gap(1)).hypot(gap(2));
                assert_eq!(nearness[lane].lane(), lane);
                let chord = nearness[lane].squared_chord().sqrt();
                assert!((exact * 0.99 - size / 100.0..=exact).contains(&chord));
            }
            assert!(nearness[parts.len()..].iter().all(|&rest| rest == Nearness::NONE));
            let in_turn =
                std::iter::successors(Some(first), |&at| Some(next_nearest(&nearness, at)));
            let in_turn = Vec::from_iter(in_turn.take(FAN));
            nearness.sort();
            assert_eq!(in_turn, nearness);
        }
    }
}
