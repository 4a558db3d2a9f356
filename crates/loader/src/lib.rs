//! Reads OpenStreetMap files into a road network.
//!
//! Ways and relations come first, from every source, and settle which nodes are needed. Only
//! those are then taken from the PBF files, so memory follows the roads and not the buildings.
//! XML is slow to parse, so it is read once and its nodes wait in memory.
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod error;
mod format;
mod keys;
mod kinds;
mod nodes;
mod objects;
mod pbf;
mod roads;
mod sorted_ids;
mod source;
mod tag_pool;
mod versions;
mod wanted;
mod xml;

use route_graph::Network;

pub use error::LoadError;
pub use source::Source;
pub use wanted::Wanted;

use error::Fault;
use format::Format;
use keys::Keys;
use nodes::{NodeRecord, NodeTable};
use objects::Objects;
use tag_pool::TagPool;

/// [`load_with`] nothing but the roads and their usual tags.
pub fn load(
    sources: &[Source],
    progress: &(dyn Fn(&str, u64, u64) + Sync),
) -> Result<Network, LoadError> {
    load_with(sources, &Wanted::default(), progress)
}

/// Reads and merges `sources`. Of two objects with one id, the later source's wins.
///
/// `progress` is told a stage's name, how much of it is done, and its total. The result does not
/// depend on the number of threads, the files' formats or the order of their objects.
pub fn load_with(
    sources: &[Source],
    wanted: &Wanted,
    progress: &(dyn Fn(&str, u64, u64) + Sync),
) -> Result<Network, LoadError> {
    let pool = TagPool::new(Keys::new(&wanted.extra_keys));
    let mut objects = Objects::default();
    let mut waiting = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        objects.source = index as u32;
        let report = |done, total| progress("Reading roads", done, total);
        let nodes = read_roads(source, &pool, &mut objects, &report);
        waiting.push(nodes.map_err(|fault| fault.in_files(&[*source]))?);
    }

    let in_all_files = |fault: Fault| fault.in_files(sources);
    let restrictions = objects.restrictions.into_latest();
    let (mut nodes, ways) = NodeTable::index(objects.ways.into_latest()).map_err(in_all_files)?;
    for (source, WaitingNodes { records, pbf_blocks }) in sources.iter().zip(waiting) {
        nodes.start_source();
        nodes.apply(records);
        let report = |done, total| progress("Reading nodes", done, total);
        pbf::read_nodes(source, &pbf_blocks, &pool, &mut nodes, &report)
            .map_err(|fault| fault.in_files(&[*source]))?;
    }

    progress("Joining roads", 0, 1);
    let network = assemble::network(nodes, ways, &restrictions, pool).map_err(in_all_files)?;
    progress("Joining roads", 1, 1);
    Ok(network)
}

/// The nodes of one source, until it is known which are needed.
struct WaitingNodes {
    records: Vec<NodeRecord>,
    /// Where the blocks with further nodes start.
    pbf_blocks: Vec<u64>,
}

fn read_roads(
    source: &Source,
    pool: &TagPool,
    objects: &mut Objects,
    progress: &dyn Fn(u64, u64),
) -> Result<WaitingNodes, Fault> {
    let mut input = source.open()?;
    let format = Format::of(&source.name(), &input.first_bytes()?)?;
    let mut pbf_blocks = Vec::new();
    match format {
        Format::Pbf => pbf_blocks = pbf::read_roads(input, pool, objects, progress)?,
        Format::Xml(compression) => xml::read(input, compression, pool, objects, progress)?,
    }
    Ok(WaitingNodes { records: std::mem::take(&mut objects.nodes), pbf_blocks })
}
