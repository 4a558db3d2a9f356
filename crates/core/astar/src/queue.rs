//! A priority queue for keys that mostly rise: a radix heap (Ahuja, Mehlhorn, Orlin, Tarjan 1990).
//!
//! A key waits in the bucket named by the highest bit in which it differs from the `floor`, the
//! last key taken from the buckets. With a floor of `0b1000`, `0b1001` waits in bucket 0, and
//! `0b1100` and `0b1110` in bucket 2. When the lowest bucket's least key becomes the floor, the
//! rest of that bucket moves to lower ones, and no other bucket changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Gives out the least key first. Of equal keys the newest comes first, which on a grid leads A*
/// straight along one of the many equally good ways instead of through them all.
pub(crate) struct Queue {
    floor: u64,
    /// Keys under the floor, which only an inconsistent heuristic produces.
    below: BinaryHeap<Reverse<(u64, u32)>>,
    /// The nodes whose key is the floor.
    level: Vec<u32>,
    above: [Vec<(u64, u32)>; 64],
    /// A bit for each bucket that holds anything.
    occupied: u64,
}

impl Default for Queue {
    fn default() -> Self {
        let above = [const { Vec::new() }; 64];
        Self { floor: 0, below: BinaryHeap::new(), level: Vec::new(), above, occupied: 0 }
    }
}

impl Queue {
    pub(crate) fn clear(&mut self) {
        self.below.clear();
        self.level.clear();
        self.above.iter_mut().for_each(Vec::clear);
        (self.floor, self.occupied) = (0, 0);
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u64, node: u32) {
        if key > self.floor {
            let bucket = (key ^ self.floor).ilog2();
            self.above[bucket as usize].push((key, node));
            self.occupied |= 1 << bucket;
        } else if key == self.floor {
            self.level.push(node);
        } else {
            self.below.push(Reverse((key, node)));
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u64, u32)> {
        if let Some(Reverse(entry)) = self.below.pop() {
            return Some(entry);
        }
        if self.level.is_empty() && self.occupied != 0 {
            self.raise_floor();
        }
        self.level.pop().map(|node| (self.floor, node))
    }

    fn raise_floor(&mut self) {
        let lowest = self.occupied.trailing_zeros() as usize;
        self.occupied &= self.occupied - 1;
        let mut bucket = std::mem::take(&mut self.above[lowest]);
        self.floor = bucket.iter().fold(u64::MAX, |least, entry| least.min(entry.0));
        for &(key, node) in &bucket {
            self.push(key, node);
        }
        bucket.clear();
        self.above[lowest] = bucket;
    }
}

#[cfg(test)]
mod tests {
    use super::Queue;

    #[test]
    fn gives_the_least_key_whatever_the_size_and_order_of_the_keys() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut queue = Queue::default();
        for bits in 1..=64 {
            queue.clear();
            let mut waiting = Vec::new();
            for node in 0..600 {
                if random.u8(..5) < 3 {
                    let key = random.u64(..) >> (64 - bits);
                    queue.push(key, node);
                    waiting.push((key, node));
                } else {
                    let taken = queue.pop();
                    assert_eq!(taken.map(|entry| entry.0), waiting.iter().map(|e| e.0).min());
                    let before = waiting.len();
                    waiting.retain(|&entry| Some(entry) != taken);
                    assert_eq!(before - waiting.len(), taken.iter().len());
                }
            }
        }
    }
}
