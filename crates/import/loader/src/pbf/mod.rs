//! The PBF format, read in one pass for each kind of object, in bounded parallel batches.
//!
//! Nearly every file has its nodes first, then its ways, then its relations, so each pass needs
//! only its own blocks, and a binary search finds them. A pass that meets an object out of place
//! stops the import, which starts again and then reads every block in every pass.
//!
//! `osmpbfreader` supplies the protobuf types. Its reader is not used: it panics on truncated
//! files, trusts declared sizes and ignores the file's header.

mod blob;
mod block;
mod reorder;
mod wire;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use route_graph::limits::MAX_PBF_BLOCK_BYTES;

use crate::collector::Filter;
use crate::error::ReadError;
use crate::objects::{Kind, Objects};
use crate::sorted_ids::SortedIds;
use crate::source::Source;
use crate::tag_pool::TagPool;
use blob::{Blob, Blobs};
use block::Block;
use reorder::ReorderBuffer;

const BLOCKS_PER_THREAD: usize = 8;

pub(crate) struct Pbf<'a> {
    source: Source<'a>,
    /// Where each block of objects starts.
    offsets: Vec<u64>,
    /// For each [`Kind`], the blocks that are taken to hold all of it.
    blocks: [Range<usize>; 3],
}

impl<'a> Pbf<'a> {
    pub fn open(source: Source<'a>, is_unsorted: bool) -> Result<Self, ReadError> {
        let offsets = Blobs::new(source.open()?).data_offsets()?;
        let count = offsets.len();
        if is_unsorted {
            return Ok(Self { source, offsets, blocks: [0..count, 0..count, 0..count] });
        }
        // An error is left for the pass that meets it.
        let first_of = |kind, mut blobs: Blobs| {
            let mut first_kind = |offset| blobs.data_at(offset).ok()?.first_kind();
            offsets.partition_point(|&at| first_kind(at) < Some(kind))
        };
        let (ways, relations) = rayon::join(
            || source.open().map(|input| first_of(Kind::Way, Blobs::new(input))),
            || source.open().map(|input| first_of(Kind::Relation, Blobs::new(input))),
        );
        let (ways, relations) = (ways?, relations?);
        let relations = relations.max(ways);
        // A block may end with the first objects of the next kind.
        let blocks =
            [0..ways, ways.saturating_sub(1)..relations, relations.saturating_sub(1)..count];
        Ok(Self { source, offsets, blocks })
    }

    /// Hands each block's objects of one kind to `take`, in the file's order. Of nodes, only
    /// places and those that are `needed` are.
    pub fn read(
        &self,
        kind: Kind,
        filter: Filter,
        needed: &[Arc<SortedIds>],
        pool: &TagPool,
        take: impl FnMut(Objects) + Send,
        progress: &dyn Fn(u64, u64),
    ) -> Result<(), ReadError> {
        let decode = |index: usize, blob: Result<Blob, ReadError>| {
            let blob = blob?;
            let mut collector = filter.collector(pool);
            let is_expected = |kind| self.blocks[kind as usize].contains(&index);
            let read = blob.inflate().and_then(|bytes| {
                Block::parse(&bytes, &pool.keys)?.read(kind, needed, is_expected, &mut collector)
            });
            read.map_err(|error| error.at(blob::place(self.offsets[index])))?;
            Ok::<_, ReadError>(collector.objects)
        };
        let mut blobs = Blobs::new(self.source.open()?);
        let mut left = self.blocks[kind as usize].clone();
        let total = left.len();
        let buffer = ReorderBuffer::new(left.start, take);
        while !left.is_empty() {
            let mut bytes = 0;
            let batch = std::iter::from_fn(|| {
                let index = (bytes < MAX_PBF_BLOCK_BYTES).then(|| left.next())??;
                let blob = blobs.data_at(self.offsets[index]);
                bytes += blob.as_ref().map_or(MAX_PBF_BLOCK_BYTES, Blob::memory);
                Some((index, blob))
            });
            (batch.take(BLOCKS_PER_THREAD * rayon::current_num_threads()).par_bridge())
                .for_each(|(index, blob)| buffer.offer(index, decode(index, blob)));
            buffer.check()?;
            progress((total - left.len()) as u64, total as u64);
        }
        Ok(())
    }
}
