//! One side's A* at the top of the tree, where nodes have so many arcs that it pays to follow few of
//! them. The bounds come from landmarks: ALT (Goldberg and Harrelson 2005).
//!
//! It works on the root path: the ancestors from where a search entered the top, up to the root.
//! Keys are compared in the landmarks' coarse steps, and labels stay exact.

use std::hint::black_box;

use crate::hierarchy::Hierarchy;
use crate::landmarks::{Aim, Landmarks};
use crate::upward::UpwardSearch;
use crate::weight::UNREACHED;

/// More steps count as this many.
const FAR: u32 = 1 << 15;
/// The steps of a node that is not waiting: more than any that is, with its bound.
const IDLE: u32 = FAR + (1 << 14);
const TAG_BITS: u32 = u16::BITS;
const TAG: u32 = u16::MAX as u32;
/// The queue's length is a multiple of this, so that a search of it has no odd end.
const NODES_AT_ONCE: usize = 32;

/// The queue for a [`UpwardSearch`]'s root path. It is short, so vector instructions search all of it.
#[derive(Default)]
pub(crate) struct AltQueue {
    /// By depth: the steps of each label that has yet to be followed.
    waiting: Vec<u32>,
    /// By depth: the bound on the steps to the other end, over a tag that puts deeper nodes first.
    bounds: Vec<u32>,
    /// The least sum of those.
    next: u32,
    /// Room for the depths that start with a label.
    reached: Vec<u32>,
}

impl AltQueue {
    /// Queues the nodes that have labels, and gives what the other side should head for.
    #[inline(always)]
    pub fn fill(&mut self, landmarks: &Landmarks, side: usize, search: &UpwardSearch) -> Aim {
        let (labels, bits) = (&search.labels[..search.root_path_len()], landmarks.step_bits);
        self.waiting.clear();
        self.waiting.resize(labels.len().next_multiple_of(NODES_AT_ONCE), IDLE);
        // Few have a label, and a branch for each would often be mispredicted.
        let (reached, mut count) = (&mut self.reached, 0);
        reached.resize(labels.len(), 0);
        for (depth, label) in (0..).zip(labels) {
            reached[count] = depth;
            count += usize::from(label.key < UNREACHED);
        }
        let mut aim = Aim::new(1 - side);
        for depth in reached[..count].iter().map(|&depth| depth as usize) {
            self.waiting[depth] = steps(labels[depth].key, bits);
            let rank = search.ancestors.ranks[search.ancestors.ranks.len() - 1 - depth];
            aim.add(landmarks.place(rank), self.waiting[depth]);
        }
        for visit in search.swept.iter().filter(|visit| landmarks.top.has(visit.rank)) {
            aim.add(landmarks.place(visit.rank), steps(visit.label.key, bits));
        }
        aim
    }

    /// Orders the queue that has been filled.
    #[inline(always)]
    pub fn head_for(&mut self, aim: &Aim, landmarks: &Landmarks, search: &UpwardSearch) {
        self.bounds.resize(self.waiting.len(), 0);
        let mut unset = &mut self.bounds[..search.root_path_len()];
        for run in search.ancestors.runs.iter().rev() {
            let bounds;
            (bounds, unset) = unset.split_at_mut(run.len().min(unset.len()));
            let places = landmarks.places[run.clone()].iter().rev();
            for (bound, place) in bounds.iter_mut().zip(places) {
                // A place fills the vectors. The compiler would spread several over them, which is slower.
                *bound = aim.gap(black_box(place)).cast_unsigned().into();
            }
        }
        for (depth, bound) in (0u32..).zip(&mut self.bounds) {
            *bound = Aim::least_steps(*bound as i16) << TAG_BITS | !depth & TAG;
        }
        self.find_next();
    }

    /// No path over a node that waits has fewer steps.
    #[inline(always)]
    pub fn least_steps(&self) -> Option<u32> {
        Some(self.next >> TAG_BITS).filter(|&steps| steps < IDLE)
    }

    /// The index of the visit that is to be followed next, if any waits.
    #[inline(always)]
    pub fn next_visit(&self, search: &UpwardSearch) -> usize {
        search.ancestors.ranks.len() - 1 - self.next_depth()
    }

    #[inline(always)]
    fn next_depth(&self) -> usize {
        (!self.next & TAG) as usize
    }

    /// Follows the arcs of the next visit.
    #[inline(always)]
    pub fn advance(&mut self, hierarchy: &Hierarchy, side: usize, search: &mut UpwardSearch) {
        let (depth, index) = (self.next_depth(), self.next_visit(search));
        if std::mem::replace(&mut self.waiting[depth], IDLE) == FAR {
            self.forget_bounds();
        }
        let (range, label) =
            (hierarchy.arc_range(search.ancestors.ranks[index], side), search.labels[depth]);
        let (labels, waiting) = (&mut search.labels[..depth], &mut self.waiting[..depth]);
        let bits = hierarchy.landmarks.step_bits;
        for (upper, offer) in label.onward(index, range.start, hierarchy.arcs(range)) {
            let is_better = offer.beats(labels[upper]);
            labels[upper].replace_if(is_better, offer);
            // The compiler would make a branch of a plain choice.
            let if_better = u32::from(is_better).wrapping_neg();
            waiting[upper] = waiting[upper].min(steps(offer.key, bits) | !if_better);
        }
        self.find_next();
    }

    /// Steps no longer tell these labels apart. From the deepest up, each is followed only once.
    #[cold]
    fn forget_bounds(&mut self) {
        self.bounds.iter_mut().for_each(|bound| *bound &= TAG);
    }

    #[inline(always)]
    fn find_next(&mut self) {
        let sums = self.waiting.iter().zip(&self.bounds);
        self.next = sums.map(|(steps, bound)| (steps << TAG_BITS) + bound).fold(u32::MAX, u32::min);
    }
}

#[inline(always)]
fn steps(key: u64, step_bits: u32) -> u32 {
    (key >> step_bits).min(FAR.into()) as u32
}
