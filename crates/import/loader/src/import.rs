//! The stages of an import, in order.

use std::mem::take;

use route_graph::limits::MAX_MAP_ITEMS;
use route_graph::{Network, Progress};
use rustc_hash::FxHashSet;

use crate::assemble;
use crate::collector::Filter;
use crate::error::{LoadError, ReadError};
use crate::format::Format;
use crate::keys::Keys;
use crate::new_objects::{ID_SHIFT, NewObjects};
use crate::nodes::NodeTable;
use crate::objects::{Kind, Objects};
use crate::omissions::Census;
use crate::pbf::Pbf;
use crate::places::UnlocatedPlaces;
use crate::scenery::UnlocatedScenery;
use crate::source::Source;
use crate::tag_pool::TagPool;
use crate::wanted::Wanted;
use crate::{ferries, signed, squares, xml};

/// Reads and merges `sources`. Of two objects with one id, an edit wins, then the newer version,
/// then the later source's.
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
    let pool = TagPool::new(Keys::new(&wanted.extra_keys, &wanted.listed));
    let filter = |source: usize| Filter { source: source as u32, wanted, members: None };
    let within = |source| move |error| Failure::InSource(source, error);
    let (mut all, mut new_objects) = (Objects::default(), NewObjects::default());
    let (mut opened, mut censuses) = (Vec::new(), Vec::new());

    for (index, source) in sources.iter().enumerate() {
        let open = open(
            source,
            is_unsorted[index],
            filter(index),
            &pool,
            &mut all,
            &mut new_objects,
            progress,
        );
        let (open, census) = open.map_err(within(index))?;
        opened.push(open);
        censuses.push(census);
    }
    let (restrictions, relations) = (all.restrictions.into_latest(), all.relations.into_latest());
    let shaped = relations.iter().filter(|(relation, _)| relation.tags.needs_shapes());
    let members: FxHashSet<i64> = shaped
        .flat_map(|(_, members)| members)
        .filter(|m| m.kind == Kind::Way)
        .map(|m| m.id)
        .collect();

    for (index, Opened { pbf, waiting }) in opened.iter_mut().enumerate() {
        all.ways.append(take(&mut waiting.ways), true);
        let Some(pbf) = pbf else { continue };
        let filter = Filter { members: Some(&members), ..filter(index) };
        // A sorted file has each object once, or its versions from old to new.
        let older_may_follow = is_unsorted[index] || index + 1 < sources.len();
        let add = |found: Objects| {
            censuses[index].count_roads(&found);
            all.ways.append(found.ways, older_may_follow);
            waiting.nodes.extend(found.nodes);
        };
        let report = |done, total| progress("Reading roads", done, total);
        pbf.read(Kind::Way, filter, &[], &pool, add, &report).map_err(within(index))?;
    }
    let mut ways = all.ways.into_latest();
    if ways.parts.len() > MAX_MAP_ITEMS {
        return Err(Failure::InAll(ReadError::map_too_large("nodes on roads", MAX_MAP_ITEMS)));
    }
    let places = wanted.places.then(|| UnlocatedPlaces::collect(&ways, &relations));
    let scenery = wanted.scenery.then(|| UnlocatedScenery::collect(&ways, &relations));
    if wanted.without_roads {
        ways.retain(|_| false);
    }
    signed::mark(&mut ways, &relations, &pool).map_err(Failure::InAll)?;
    let ferries = ferries::collect(&mut ways, &relations);
    let squares = squares::collect(&mut ways, &relations, &pool).map_err(Failure::InAll)?;

    // The nodes that give places and scenery their positions.
    let feature_nodes = || {
        let feature_nodes = places.iter().flat_map(UnlocatedPlaces::nodes);
        NodeTable::of(
            feature_nodes.chain(scenery.iter().flat_map(UnlocatedScenery::nodes)).collect(),
        )
    };
    let (roads, feature_nodes) = rayon::join(|| NodeTable::of_roads(ways), feature_nodes);
    let (mut nodes, mut ways) = roads.map_err(Failure::InAll)?;
    let mut feature_nodes = feature_nodes.map_err(Failure::InAll)?;
    for (index, Opened { pbf, waiting }) in opened.into_iter().enumerate() {
        let ids = [nodes.ids(), feature_nodes.ids()];
        [&mut nodes, &mut feature_nodes].into_iter().for_each(NodeTable::start_source);
        let mut add = |found: Objects| {
            nodes.apply(&found.nodes);
            feature_nodes.apply(&found.nodes);
            all.places.append(found.places, false);
            all.entrances.append(found.entrances, false);
        };
        add(waiting);
        let Some(pbf) = pbf else { continue };
        let report = |done, total| progress("Reading nodes", done, total);
        pbf.read(Kind::Node, filter(index), &ids, &pool, add, &report).map_err(within(index))?;
    }

    nodes.finish_reading();

    progress("Joining roads", 0, 1);
    let (relations, pool) = (&relations, &pool);
    let locate_features = move || {
        let places = places.map(|places| {
            places.finish(all.places, all.entrances, relations, &feature_nodes, pool)
        });
        (places.transpose(), scenery.map(|scenery| scenery.finish(&feature_nodes)))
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
    let (places, scenery) = (found.0.map_err(Failure::InAll)?, found.1);
    let warnings = (sources.iter().zip(&censuses))
        .filter_map(|(source, census)| {
            Some(format!("{}: {}", source.name(), census.warning(&censuses)?))
        })
        .collect();
    let network = Network { scenery, places, warnings, ..network.map_err(Failure::InAll)? };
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
    new_objects: &mut NewObjects,
    progress: Progress,
) -> Result<(Opened<'a>, Census), ReadError> {
    let mut take_relations = |found: &mut Objects| {
        all.restrictions.append(take(&mut found.restrictions), true);
        all.relations.append(take(&mut found.relations), true);
    };
    match Format::of(&source.name(), &source.open()?.first_bytes()?)? {
        Format::Pbf => {
            let pbf = Pbf::open(*source, is_unsorted)?;
            let mut census = Census::of_pbf();
            let add = |mut found: Objects| {
                census.count_relations(&found);
                take_relations(&mut found);
            };
            pbf.read(Kind::Relation, filter, &[], pool, add, &|_, _| {})?;
            Ok((Opened { pbf: Some(pbf), waiting: Objects::default() }, census))
        }
        Format::Xml(compression) => {
            let report = |done, total| progress("Reading roads", done, total);
            let read = |id_shift| {
                xml::read(source.open()?, compression, filter.collector(pool), id_shift, &report)
            };
            let mut waiting = read(0)?;
            if new_objects.clash_with(&waiting) {
                waiting = read(ID_SHIFT.saturating_mul(filter.source.into()))?;
            }
            new_objects.extend(NewObjects::of(&waiting));
            let census = Census::of_xml(&waiting);
            take_relations(&mut waiting);
            Ok((Opened { pbf: None, waiting }, census))
        }
    }
}
