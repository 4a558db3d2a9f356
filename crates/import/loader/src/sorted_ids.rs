//! Turns sparse 64-bit ids into dense indexes.

/// Fewer ids are sorted on one core.
const MIN_PARALLEL_SORT: usize = 1 << 16;

/// Distinct ids in ascending order, with a directory that narrows each search to a few of them.
pub(crate) struct SortedIds {
    ids: Vec<i64>,
    /// Where each bucket starts in `ids`. An id's bucket is `(id - ids[0]) >> shift`.
    directory: Vec<u32>,
    shift: u32,
}

impl SortedIds {
    pub fn new(mut ids: Vec<i64>) -> Self {
        sort(&mut ids, rayon::current_num_threads());
        ids.dedup();
        ids.shrink_to_fit();
        let (first, last) = (*ids.first().unwrap_or(&0), *ids.last().unwrap_or(&0));
        let span = last.abs_diff(first);
        let shift = (span / (ids.len() as u64 / 4 + 2)).max(1).ilog2() + 1;
        let mut directory = Vec::with_capacity((span >> shift) as usize + 2);
        for (index, id) in ids.iter().enumerate() {
            directory.resize((id.abs_diff(first) >> shift) as usize + 1, index as u32);
        }
        directory.push(ids.len() as u32);
        Self { ids, directory, shift }
    }

    pub fn as_slice(&self) -> &[i64] {
        &self.ids
    }

    /// A function from an id to its index. It is quickest when asked in ascending order, as files
    /// and many ways list their nodes.
    pub fn finder(&self) -> impl FnMut(i64) -> Option<u32> {
        let mut next = 0;
        move |id| {
            let is_next = self.ids.get(next).is_some_and(|&upper| id <= upper)
                && (next == 0 || self.ids[next - 1] < id);
            if !is_next {
                next = self.first_at_least(id);
            }
            let found = (self.ids.get(next) == Some(&id)).then_some(next as u32);
            next += usize::from(found.is_some());
            found
        }
    }

    fn first_at_least(&self, id: i64) -> usize {
        match *self.ids.as_slice() {
            [first, .., last] if first <= id && id <= last => {
                let slot = (id.abs_diff(first) >> self.shift) as usize;
                let [start, end] = [slot, slot + 1].map(|slot| self.directory[slot] as usize);
                start + self.ids[start..end].partition_point(|&other| other < id)
            }
            _ => self.ids.partition_point(|&other| other < id),
        }
    }
}

/// Partitions the ids, and sorts each part on one core. That takes half the CPU time of rayon's
/// parallel sort.
fn sort(ids: &mut [i64], cores: usize) {
    if cores < 2 || ids.len() < MIN_PARALLEL_SORT {
        return ids.sort_unstable();
    }
    let (low, _, high) = ids.select_nth_unstable(ids.len() / cores * (cores / 2));
    rayon::join(|| sort(low, cores / 2), || sort(high, cores - cores / 2));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_cores_sorts_alike() {
        let mut rng = fastrand::Rng::with_seed(1);
        let ids = Vec::from_iter((0..3 * MIN_PARALLEL_SORT).map(|_| rng.i64(-99_999..99_999)));
        let mut expected = ids.clone();
        expected.sort();
        for cores in 1..6 {
            let mut sorted = ids.clone();
            sort(&mut sorted, cores);
            assert!(sorted == expected, "on {cores} cores");
        }
    }

    #[test]
    fn finds_what_a_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..600 {
            let reach = [3, 200, i64::MAX][round % 3];
            let mut listed: Vec<_> = (0..round / 8).map(|_| rng.i64(-reach..=reach)).collect();
            listed.extend([i64::MIN, i64::MAX].iter().filter(|_| rng.u8(..8) == 0));
            let ids = SortedIds::new(listed.clone());
            let mut asked: Vec<_> = (0..40).map(|_| rng.i64(-reach..=reach)).collect();
            asked.extend(listed);
            if rng.bool() {
                asked.sort();
            }
            let mut find = ids.finder();
            for id in asked {
                let scanned = ids.as_slice().iter().position(|&other| other == id);
                assert_eq!(find(id).map(|index| index as usize), scanned);
            }
        }
    }
}
