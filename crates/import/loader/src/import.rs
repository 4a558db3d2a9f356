//! The stages of an import, in order.

use route_graph::Network;
use route_graph::limits::MAX_MAP_ITEMS;
use rustc_hash::FxHashSet;

use crate::assemble;
use crate::collector::Sieve;
use crate::error::{Fault, LoadError};
use crate::format::Format;
use crate::keys::Keys;
use crate::nodes::NodeTable;
use crate::objects::{Kind, Objects};
use crate::pbf::Pbf;
use crate::places::PlaceDrafts;
use crate::source::Source;
use crate::tag_pool::TagPool;
use crate::wanted::Wanted;
use crate::water::WaterDrafts;
use crate::{ferries, squares, xml};

type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

/// [`load_with`] nothing but the roads and their usual tags.
pub fn load(sources: &[Source], progress: Progress) -> Result<Network, LoadError> {
    load_with(sources, &Wanted::default(), progress)
}

/// Reads and merges `sources`. Of two objects with one id, the later source's wins.
///
/// `progress` is told a stage's name, how much of it is done, and its total. The result does not
/// depend on the number of threads, the files' formats or the order of their objects.
pub fn load_with(
    sources: &[Source],
    wanted: &Wanted,
    progress: Progress,
) -> Result<Network, LoadError> {
    let mut is_unsorted = vec![false; sources.len()];
    loop {
        match import(sources, wanted, &is_unsorted, progress) {
            Ok(network) => return Ok(network),
            Err(Stop::Fault(source, fault)) if fault.is_disorder() => is_unsorted[source] = true,
            Err(Stop::Fault(source, fault)) => {
                return Err(fault.in_files(sources[source].name().into()));
            }
            Err(Stop::Together(fault)) => {
                let names: Vec<_> = sources.iter().map(Source::name).collect();
                return Err(fault.in_files(names.join(", ")));
            }
        }
    }
}

enum Stop {
    /// In the source with this index.
    Fault(usize, Fault),
    Together(Fault),
}

/// One source, between the stages.
struct Opened<'a> {
    pbf: Option<Pbf<'a>>,
    /// What has been read of it and not yet taken.
    waiting: Objects,
}

fn import(
    sources: &[Source],
    wanted: &Wanted,
    is_unsorted: &[bool],
    progress: Progress,
) -> Result<Network, Stop> {
    let pool = TagPool::new(Keys::new(&wanted.extra_keys));
    let sieve = |source: usize| Sieve { source: source as u32, wanted, members: None };
    let within = |source| move |fault| Stop::Fault(source, fault);
    let (mut all, mut opened) = (Objects::default(), Vec::new());

    for (index, source) in sources.iter().enumerate() {
        let open = open(source, is_unsorted[index], sieve(index), &pool, &mut all, progress);
        opened.push(open.map_err(within(index))?);
    }
    let (restrictions, groups) = (all.restrictions.into_latest(), all.groups.into_latest());
    let shaped = groups.iter().filter(|(group, _)| group.tags.needs_shapes());
    let members: FxHashSet<i64> = shaped.flat_map(|(_, members)| members).map(|m| m.id).collect();

    for (index, Opened { pbf, waiting }) in opened.iter_mut().enumerate() {
        all.ways.append(std::mem::take(&mut waiting.ways));
        let Some(pbf) = pbf else { continue };
        let sieve = Sieve { members: Some(&members), ..sieve(index) };
        let take = |found: Objects| {
            all.ways.append(found.ways);
            waiting.nodes.extend(found.nodes);
        };
        let report = |done, total| progress("Reading roads", done, total);
        pbf.read(Kind::Way, sieve, &[], &pool, take, &report).map_err(within(index))?;
    }
    let mut ways = all.ways.into_latest();
    if ways.parts.len() > MAX_MAP_ITEMS {
        return Err(Stop::Together(Fault::map_too_large("nodes on roads", MAX_MAP_ITEMS)));
    }
    let places = wanted.places.then(|| PlaceDrafts::gather(&ways, &groups));
    let water = wanted.water.then(|| WaterDrafts::gather(&ways, &groups));
    if wanted.without_roads {
        ways.retain(|_| false);
    }
    let ferries = ferries::enlist(&mut ways, &groups);
    let squares = squares::enlist(&mut ways, &groups, &pool).map_err(Stop::Together)?;

    let marks = || {
        let marks = places.iter().flat_map(PlaceDrafts::nodes);
        NodeTable::of(marks.chain(water.iter().flat_map(WaterDrafts::nodes)).collect())
    };
    let (roads, marks) = rayon::join(|| NodeTable::of_roads(ways), marks);
    let (mut nodes, mut ways) = roads.map_err(Stop::Together)?;
    let mut marks = marks.map_err(Stop::Together)?;
    for (index, Opened { pbf, waiting }) in opened.into_iter().enumerate() {
        let ids = [nodes.ids(), marks.ids()];
        [&mut nodes, &mut marks].into_iter().for_each(NodeTable::start_source);
        let mut take = |found: Objects| {
            nodes.apply(&found.nodes);
            marks.apply(&found.nodes);
            all.places.append(found.places);
        };
        take(waiting);
        let Some(pbf) = pbf else { continue };
        let report = |done, total| progress("Reading nodes", done, total);
        pbf.read(Kind::Node, sieve(index), &ids, &pool, take, &report).map_err(within(index))?;
    }

    progress("Joining roads", 0, 1);
    let (groups, pool) = (&groups, &pool);
    let scenery = move || {
        let places = places.map(|places| places.finish(all.places, groups, &marks, pool));
        (places.transpose(), water.map(|water| water.finish(&marks)))
    };
    let roads = || {
        ferries::retag(&ferries, &mut ways, &nodes, pool)?;
        assemble::network(nodes, ways, &restrictions, &squares, pool)
    };
    let mut found = (Ok(None), None);
    let network = rayon::in_place_scope(|scope| {
        scope.spawn(|_| found = scenery());
        roads()
    });
    let (places, water) = (found.0.map_err(Stop::Together)?, found.1);
    let network = Network { water, places, ..network.map_err(Stop::Together)? };
    progress("Joining roads", 1, 1);
    Ok(network)
}

/// Adds a source's relations to `all`. To find them, an XML file is read whole.
fn open<'a>(
    source: &Source<'a>,
    is_unsorted: bool,
    sieve: Sieve,
    pool: &TagPool,
    all: &mut Objects,
    progress: Progress,
) -> Result<Opened<'a>, Fault> {
    let mut input = source.open()?;
    let mut take_relations = |found: Objects| {
        all.restrictions.append(found.restrictions);
        all.groups.append(found.groups);
    };
    match Format::of(&source.name(), &input.first_bytes()?)? {
        Format::Pbf => {
            let pbf = Pbf::open(*source, is_unsorted)?;
            pbf.read(Kind::Relation, sieve, &[], pool, take_relations, &|_, _| {})?;
            Ok(Opened { pbf: Some(pbf), waiting: Objects::default() })
        }
        Format::Xml(compression) => {
            let report = |done, total| progress("Reading roads", done, total);
            let Objects { nodes, places, ways, restrictions, groups } =
                xml::read(input, compression, sieve.collector(pool), &report)?;
            take_relations(Objects { restrictions, groups, ..Objects::default() });
            let waiting = Objects { nodes, places, ways, ..Objects::default() };
            Ok(Opened { pbf: None, waiting })
        }
    }
}
