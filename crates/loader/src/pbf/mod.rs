//! The PBF format, read in two passes of bounded parallel batches.
//!
//! `osmpbfreader` supplies the protobuf types. Its reader is not used: it panics on truncated
//! files, trusts declared sizes and ignores the file's header.

mod blob;
mod block;
mod wire;

use rayon::prelude::*;
use route_graph::limits::MAX_PBF_BLOCK_BYTES;

use crate::Source;
use crate::error::Fault;
use crate::nodes::NodeTable;
use crate::objects::Objects;
use crate::source::Input;
use crate::tag_pool::TagPool;
use blob::{Blob, Blobs};
use block::Block;

const BLOCKS_PER_THREAD: usize = 16;

/// Adds the file's ways and relations to `objects`. Returns where its blocks with nodes start.
pub(crate) fn read_roads(
    input: Input,
    pool: &TagPool,
    objects: &mut Objects,
    progress: &dyn Fn(u64, u64),
) -> Result<Vec<u64>, Fault> {
    let (length, source) = (input.length, objects.source);
    let mut blobs = Blobs::new(input);
    blobs.check_header()?;
    let mut node_blocks = Vec::new();
    loop {
        let batch =
            decode_batch(std::iter::from_fn(|| blobs.next_data().transpose()), pool, |block| {
                let mut found = Objects::of_source(source);
                let has_nodes = block.ways_and_relations(&mut found, &mut pool.interner())?;
                Ok((found, has_nodes))
            })?;
        if batch.is_empty() {
            return Ok(node_blocks);
        }
        for (offset, (found, has_nodes)) in batch {
            objects.append(found);
            node_blocks.extend(has_nodes.then_some(offset));
        }
        progress(blobs.offset(), length);
    }
}

/// Fills `nodes` in from the blocks that start at `offsets`.
pub(crate) fn read_nodes(
    source: &Source,
    offsets: &[u64],
    pool: &TagPool,
    nodes: &mut NodeTable,
    progress: &dyn Fn(u64, u64),
) -> Result<(), Fault> {
    let mut blobs = Blobs::new(source.open()?);
    let mut done = 0;
    while done < offsets.len() {
        let remaining = offsets[done..].iter().map(|&offset| blobs.data_at(offset));
        let batch = decode_batch(remaining, pool, |block| {
            let mut found = Objects::default();
            block.nodes(nodes.wanted(), &mut found, &mut pool.interner())?;
            Ok(found.nodes)
        })?;
        done += batch.len();
        batch.into_iter().for_each(|(_, records)| nodes.apply(records));
        progress(done as u64, offsets.len() as u64);
    }
    Ok(())
}

/// Takes as many blobs as make a batch, and returns the offset and the result of each, in order.
fn decode_batch<T: Send>(
    blobs: impl Iterator<Item = Result<Blob, Fault>>,
    pool: &TagPool,
    decode: impl Fn(&Block) -> Result<T, Fault> + Sync,
) -> Result<Vec<(u64, T)>, Fault> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for blob in blobs.take(BLOCKS_PER_THREAD * rayon::current_num_threads()) {
        // An error waits its turn, so that the file's first is reported whatever the batch size.
        bytes += blob.as_ref().map_or(MAX_PBF_BLOCK_BYTES, Blob::memory);
        batch.push(blob);
        if bytes >= MAX_PBF_BLOCK_BYTES {
            break;
        }
    }
    let decode_blob = |blob: Result<Blob, Fault>| {
        let blob = blob?;
        let offset = blob.offset;
        let decoded = blob.inflate().and_then(|bytes| decode(&Block::parse(&bytes, &pool.keys)?));
        decoded.map(|value| (offset, value)).map_err(|fault| fault.at(blob::place(offset)))
    };
    let results: Vec<_> = batch.into_par_iter().with_max_len(1).map(decode_blob).collect();
    results.into_iter().collect()
}
