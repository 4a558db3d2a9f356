//! Lists of lists in compressed sparse row (CSR) form: one array of items, and one of offsets.

use std::io;
use std::ops::{Index, Range};

use bytemuck::Pod;
use route_store::{Array, SectionFile, SectionWriter, StoreError, index_u32};

/// A list of lists: group `i` is `items[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Groups<T> {
    /// Where each group starts, and then where the last one ends.
    pub starts: Array<u32>,
    /// The items of all groups.
    pub items: Array<T>,
}

impl<T: Pod + Send + Sync> Groups<T> {
    /// Sorts `(group, item)` pairs into `count` groups, keeping their order within a group.
    pub fn from_pairs(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 1];
        pairs.clone().enumerate().for_each(|(before, (group, _))| {
            index_u32(before + 1, "items in one list");
            starts[group as usize + 1] += 1;
        });
        (0..count).for_each(|group| starts[group + 1] += starts[group]);
        let mut items = vec![T::zeroed(); starts[count] as usize];
        let mut next = starts.clone();
        pairs.for_each(|(group, item)| {
            items[next[group as usize] as usize] = item;
            next[group as usize] += 1;
        });
        Self { starts: starts.into(), items: items.into() }
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// Where a group lies in `items`.
    #[inline(always)]
    pub fn range(&self, group: u32) -> Range<usize> {
        self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize
    }

    /// Starts to bring the ends of a group into the cache.
    #[inline]
    pub fn prefetch(&self, group: u32) {
        let range = self.range(group);
        self.items.prefetch(range.start);
        self.items.prefetch(range.end.saturating_sub(1));
    }

    /// Writes the sections `name` and `name.starts`.
    pub fn write(&self, file: &mut SectionWriter, name: &str) -> io::Result<()> {
        file.put(&format!("{name}.starts"), &self.starts)?;
        file.put(name, &self.items)
    }

    /// Maps what [`Groups::write`] wrote.
    pub fn read(file: &SectionFile, name: &str) -> Result<Self, StoreError> {
        Ok(Self { starts: file.array(&format!("{name}.starts"))?, items: file.array(name)? })
    }
}

impl<T: Pod + Send + Sync, G: IntoIterator<Item = T>> FromIterator<G> for Groups<T> {
    fn from_iter<I: IntoIterator<Item = G>>(groups: I) -> Self {
        let (mut starts, mut items) = (vec![0], Vec::new());
        for group in groups {
            items.extend(group);
            starts.push(index_u32(items.len(), "items in one list"));
        }
        Self { starts: starts.into(), items: items.into() }
    }
}

impl<T: Pod + Send + Sync> Index<u32> for Groups<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, group: u32) -> &[T] {
        &self.items[self.range(group)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancel;

    #[test]
    fn more_items_than_32_bits_can_count_are_an_error() {
        // Items of no size take no memory.
        let groups = |length| Cancel::catch(|| Groups::from_iter([vec![(); length], vec![(); 5]]));
        assert_eq!(groups(u32::MAX as usize - 6).unwrap().range(1).len(), 5);
        let message = groups(u32::MAX as usize).unwrap_err().to_string();
        assert!(message.contains("than the limit of 4294967294"), "{message}");
    }
}
