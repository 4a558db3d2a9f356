//! The stages of an import, in order.

use route_graph::limits::MAX_MAP_ITEMS;
use route_graph::{Network, Progress};
use rustc_hash::FxHashSet;

use crate::assemble;
use crate::collector::Filter;
use crate::error::{LoadError, ReadError};
use crate::format::Format;
use crate::keys::Keys;
use crate::nodes::NodeTable;
use crate::objects::{Kind, Objects};
use crate::pbf::Pbf;
use crate::places::UnlocatedPlaces;
use crate::source::Source;
use crate::tag_pool::TagPool;
use crate::wanted::Wanted;
use crate::water::UnlocatedWater;
use crate::{ferries, squares, xml};

/// Reads and merges `sources`. Of two objects with one id, the later source's wins.
///
/// `progress` is told a stage's name, how much of it is done, and its total. The result does not
/// depend on the number of threads, the files' formats or the order of their objects.
pub fn load(sources: &[Source], wanted: &Wanted, progress: Progress) -> Result<Network, LoadError> {
    // A PBF file that proves not to be sorted by type makes the import start again, the slow way.
    let mut is_unsorted = vec![false; sources.len()];
    loop {
        match import(sources, wanted, &is_unsorted, progress) {
            Ok(network) => return Ok(network),
            Err(Failure::InSource(source, error)) if error.is_unsorted() => {
                is_unsorted[source] = true
            }
            Err(Failure::InSource(source, error)) => {
                return Err(error.in_files(sources[source].name().into()));
            }
            Err(Failure::InAll(error)) => {
                let names: Vec<_> = sources.iter().map(Source::name).collect();
                return Err(error.in_files(names.join(", ")));
            }
        }
    }
}

enum Failure {
    /// In the source with this index.
    InSource(usize, ReadError),
    /// In the merged map.
    InAll(ReadError),
}

/// One source, between the passes.
struct Opened<'a> {
    pbf: Option<Pbf<'a>>,
    /// Objects that an earlier pass read, and that a later one needs.
    waiting: Objects,
}

fn import(
    sources: &[Source],
    wanted: &Wanted,
    is_unsorted: &[bool],
    progress: Progress,
) -> Result<Network, Failure> {
    let pool = TagPool::new(Keys::new(&wanted.extra_keys));
    let filter = |source: usize| Filter { source: source as u32, wanted, members: None };
    let within = |source| move |error| Failure::InSource(source, error);
    let (mut all, mut opened) = (Objects::default(), Vec::new());

    for (index, source) in sources.iter().enumerate() {
        let open = open(source, is_unsorted[index], filter(index), &pool, &mut all, progress);
        opened.push(open.map_err(within(index))?);
    }
    let (restrictions, relations) = (all.restrictions.into_latest(), all.relations.into_latest());
    let shaped = relations.iter().filter(|(relation, _)| relation.tags.needs_shapes());
    let members: FxHashSet<i64> = shaped.flat_map(|(_, members)| members).map(|m| m.id).collect();

    for (index, Opened { pbf, waiting }) in opened.iter_mut().enumerate() {
        all.ways.append(std::mem::take(&mut waiting.ways));
        let Some(pbf) = pbf else { continue };
        let filter = Filter { members: Some(&members), ..filter(index) };
        let take = |found: Objects| {
            all.ways.append(found.ways);
            waiting.nodes.extend(found.nodes);
        };
        let report = |done, total| progress("Reading roads", done, total);
        pbf.read(Kind::Way, filter, &[], &pool, take, &report).map_err(within(index))?;
    }
    let mut ways = all.ways.into_latest();
    if ways.parts.len() > MAX_MAP_ITEMS {
        return Err(Failure::InAll(ReadError::map_too_large("nodes on roads", MAX_MAP_ITEMS)));
    }
    let places = wanted.places.then(|| UnlocatedPlaces::collect(&ways, &relations));
    let water = wanted.water.then(|| UnlocatedWater::collect(&ways, &relations));
    if wanted.without_roads {
        ways.retain(|_| false);
    }
    let ferries = ferries::collect(&mut ways, &relations);
    let squares = squares::collect(&mut ways, &relations, &pool).map_err(Failure::InAll)?;

    // The nodes that give places and water their positions.
    let feature_nodes = || {
        let feature_nodes = places.iter().flat_map(UnlocatedPlaces::nodes);
        NodeTable::of(feature_nodes.chain(water.iter().flat_map(UnlocatedWater::nodes)).collect())
    };
    let (roads, feature_nodes) = rayon::join(|| NodeTable::of_roads(ways), feature_nodes);
    let (mut nodes, mut ways) = roads.map_err(Failure::InAll)?;
    let mut feature_nodes = feature_nodes.map_err(Failure::InAll)?;
    for (index, Opened { pbf, waiting }) in opened.into_iter().enumerate() {
        let ids = [nodes.ids(), feature_nodes.ids()];
        [&mut nodes, &mut feature_nodes].into_iter().for_each(NodeTable::start_source);
        let mut take = |found: Objects| {
            nodes.apply(&found.nodes);
            feature_nodes.apply(&found.nodes);
            all.places.append(found.places);
        };
        take(waiting);
        let Some(pbf) = pbf else { continue };
        let report = |done, total| progress("Reading nodes", done, total);
        pbf.read(Kind::Node, filter(index), &ids, &pool, take, &report).map_err(within(index))?;
    }

    nodes.finish_reading();

    progress("Joining roads", 0, 1);
    let (relations, pool) = (&relations, &pool);
    let locate_features = move || {
        let places =
            places.map(|places| places.finish(all.places, relations, &feature_nodes, pool));
        (places.transpose(), water.map(|water| water.finish(&feature_nodes)))
    };
    let roads = || {
        ferries::retag(&ferries, &mut ways, &nodes, pool)?;
        assemble::network(nodes, ways, &restrictions, &squares, pool)
    };
    let mut found = (Ok(None), None);
    let network = rayon::in_place_scope(|scope| {
        scope.spawn(|_| found = locate_features());
        roads()
    });
    let (places, water) = (found.0.map_err(Failure::InAll)?, found.1);
    let network = Network { water, places, ..network.map_err(Failure::InAll)? };
    progress("Joining roads", 1, 1);
    Ok(network)
}

/// Adds a source's relations to `all`. To find them, an XML file is read whole.
fn open<'a>(
    source: &Source<'a>,
    is_unsorted: bool,
    filter: Filter,
    pool: &TagPool,
    all: &mut Objects,
    progress: Progress,
) -> Result<Opened<'a>, ReadError> {
    let mut input = source.open()?;
    let mut take_relations = |found: Objects| {
        all.restrictions.append(found.restrictions);
        all.relations.append(found.relations);
    };
    match Format::of(&source.name(), &input.first_bytes()?)? {
        Format::Pbf => {
            let pbf = Pbf::open(*source, is_unsorted)?;
            pbf.read(Kind::Relation, filter, &[], pool, take_relations, &|_, _| {})?;
            Ok(Opened { pbf: Some(pbf), waiting: Objects::default() })
        }
        Format::Xml(compression) => {
            let report = |done, total| progress("Reading roads", done, total);
            let Objects { nodes, places, ways, restrictions, relations } =
                xml::read(input, compression, filter.collector(pool), &report)?;
            take_relations(Objects { restrictions, relations, ..Objects::default() });
            let waiting = Objects { nodes, places, ways, ..Objects::default() };
            Ok(Opened { pbf: None, waiting })
        }
    }
}
