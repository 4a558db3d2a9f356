//! The shapes that drafts aim at.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;

use super::options::LoopOptions;

/// How far to either side of a heading that was asked for the shapes lie, in radians.
const SPREAD: f32 = 0.7;
/// With a seed, a shape's loops are marked down by up to this much, so that others than the very
/// best get their turn.
const WHIM: f32 = 0.35;

/// The sides of a loop up to its last two, which the trees supply.
pub(super) struct Shape {
    /// Each with the unit vector of its direction, and the share of the loop that is done at its end.
    pub sides: Vec<([f32; 2], f32)>,
    /// What is added to the scores of its loops.
    pub whim: f32,
}

impl Shape {
    /// The shapes to try, the roundest first. The later ones suit a valley, a coast or a small map.
    pub fn rounds(options: &LoopOptions) -> Vec<Vec<Self>> {
        // The number of sides, the share of each, and how many directions are tried.
        const ROUNDS: [&[(usize, f32, usize)]; 3] = [
            &[(4, 0.25, 8), (3, 0.33, 4)],
            &[(3, 0.42, 6), (5, 0.2, 6)],
            &[(3, 0.33, 4), (4, 0.3, 4), (8, 0.12, 4)],
        ];
        let rng = &mut Rng::with_seed(options.seed);
        let mut round = |kinds: &[(usize, f32, usize)]| {
            let mut shapes = Vec::new();
            for &(sides, share, count) in kinds {
                let offset = rng.f32();
                for index in 0..count {
                    let along = (index as f32 + offset) / count as f32;
                    let towards = match options.heading {
                        Some(degrees) => degrees.to_radians() as f32 + (2.0 * along - 1.0) * SPREAD,
                        None => along * TAU,
                    };
                    let whim = if options.seed == 0 { 0.0 } else { rng.f32() * WHIM };
                    let turn = if (index % 2 == 0) == (offset < 0.5) { 1.0 } else { -1.0 };
                    shapes.push(Self { whim, ..Self::polygon(sides, share, towards, turn) });
                }
            }
            shapes
        };
        ROUNDS.into_iter().map(&mut round).collect()
    }

    /// A regular polygon whose middle lies `towards` a bearing. `turn` is 1 for clockwise, or -1.
    fn polygon(count: usize, share: f32, towards: f32, turn: f32) -> Self {
        let corner = TAU / count as f32;
        let side = |index: usize| {
            let bearing = towards + turn * (PI / count as f32 - FRAC_PI_2 + index as f32 * corner);
            ([bearing.sin(), bearing.cos()], (index + 1) as f32 * share)
        };
        Self { sides: (0..count - 2).map(side).collect(), whim: 0.0 }
    }
}
