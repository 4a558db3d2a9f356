//! OpenStreetMap ids, as delta-coded varints. Few queries read them, and this takes a third of the room.

use integer_encoding::VarInt;

use crate::groups::Groups;

/// Ids in a run. Reading one decodes its run from the start.
const RUN: usize = 16;

/// A list of ids. In each run of them, an id is stored as its difference from the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct Ids(pub(crate) Groups<u8>);

impl Ids {
    /// `None` if they take more bytes than 32 bits can count.
    pub fn pack(ids: &[i64]) -> Option<Self> {
        let (mut starts, mut bytes) = (vec![0], Vec::with_capacity(4 * ids.len()));
        for run in ids.chunks(RUN) {
            let (mut buffer, mut length, mut before) = ([0; 10 * RUN], 0, 0);
            for &id in run {
                length += id.wrapping_sub(before).encode_var(&mut buffer[length..]);
                before = id;
            }
            bytes.extend_from_slice(&buffer[..length]);
            starts.push(bytes.len().try_into().ok()?);
        }
        Some(Self(Groups { starts: starts.into(), items: bytes.into() }))
    }

    /// The id at an index.
    pub fn get(&self, index: usize) -> i64 {
        self.run(index / RUN).nth(index % RUN).expect("the index is in the list")
    }

    /// The index of an id, if the list ascends.
    pub(crate) fn position(&self, id: i64) -> Option<usize> {
        let (mut run, mut end) = (0, self.0.count());
        while run + 1 < end {
            let middle = run.midpoint(end);
            *(if self.get(middle * RUN) <= id { &mut run } else { &mut end }) = middle;
        }
        let place = (run < end).then(|| self.run(run).position(|other| other == id))??;
        Some(run * RUN + place)
    }

    fn run(&self, run: usize) -> impl Iterator<Item = i64> {
        let (mut bytes, mut id) = (&self.0[run as u32], 0i64);
        std::iter::from_fn(move || {
            let (change, length) = i64::decode_var(bytes)?;
            (bytes, id) = (&bytes[length..], id.wrapping_add(change));
            Some(id)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_of_any_size_read_back_and_are_found() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let reach = [200, 1 << 34, i64::MAX][count % 3];
            let mut ids: Vec<_> = (0..count).map(|_| rng.i64(-reach..=reach)).collect();
            ids.extend([i64::MIN, i64::MAX].iter().filter(|_| rng.u8(..4) == 0));
            let packed = Ids::pack(&ids).unwrap();
            assert_eq!(Vec::from_iter((0..ids.len()).map(|index| packed.get(index))), ids);
            ids.sort();
            ids.dedup();
            let packed = Ids::pack(&ids).unwrap();
            for id in (-200..=200).chain(ids.clone()) {
                assert_eq!(packed.position(id), ids.iter().position(|&other| other == id));
            }
        }
    }
}
