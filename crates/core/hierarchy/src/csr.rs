//! Items grouped by a small key, in compressed sparse rows (CSR), by a counting sort.

use std::ops::Index;

/// Items by bucket number, each bucket in the order that its items came.
pub(crate) struct Csr<T> {
    first: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Csr<T> {
    pub fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Shifted by one, so that filling a bucket leaves its cursor at the start of the next.
        let mut first = vec![0u32; count + 2];
        items.clone().for_each(|(bucket, _)| first[bucket as usize + 2] += 1);
        for bucket in 2..first.len() {
            first[bucket] += first[bucket - 1];
        }
        let mut sorted = vec![T::default(); first[count + 1] as usize];
        items.for_each(|(bucket, item)| {
            let cursor = &mut first[bucket as usize + 1];
            sorted[*cursor as usize] = item;
            *cursor += 1;
        });
        Self { first, items: sorted }
    }

    /// The items of each bucket in turn.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }
}

impl<T> Index<u32> for Csr<T> {
    type Output = [T];

    #[inline]
    fn index(&self, bucket: u32) -> &[T] {
        &self.items[self.first[bucket as usize] as usize..self.first[bucket as usize + 1] as usize]
    }
}
