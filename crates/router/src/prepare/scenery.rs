//! Names and water, which routes do without. An extract is read for them when they are first used.

use std::sync::Mutex;

use route_engine::Map;
use route_graph::{Error, Progress};
use route_graph::{Network, Pois, Water};
use route_loader::Wanted;
use route_names::Names;

use super::origin::Origin;

/// Points of interest that were read for a build, until it indexes them beside its other work.
struct Unindexed(Mutex<Option<Pois>>);

/// The index of streets, addresses and named places.
pub fn names(map: &Map) -> Result<&Names, Error> {
    if let Some(places) = fetch(map, Wanted { places: true, ..Wanted::default() }, &|_, _, _| {})? {
        // Neither keeps every core busy, and whoever wants names wants the roads' index too.
        let names = || map.0.lasting.get_or_add(|| Names::build(map.network(), &places));
        rayon::join(names, || map.index());
    }
    if let Some(names) = map.0.lasting.iter().next() {
        return Ok(names);
    }
    map.require_tags_for("a search by name")?;
    Err(Error::usage(format_args!(
        "{0} was built without its names; to search them, build it from its extract again, \
         without --no-names: `route build MAP.osm.pbf -o {0}`",
        map.0.name
    )))
}

/// Whether [`names`] can answer.
pub fn has_names(map: &Map) -> bool {
    Origin::of(map).is_some() || map.0.lasting.iter::<Names>().next().is_some()
}

/// The outlines of water, which a map of format version 1 lacks.
pub fn water(map: &Map) -> Result<Option<&Water>, Error> {
    fetch(map, Wanted { water: true, ..Wanted::default() }, &|_, _, _| {})?;
    Ok(map.network().water.as_ref().or(map.0.lasting.iter().next()))
}

/// Reads an extract's water and places, as far as they are wanted and not at hand. Returns the
/// places if they are yet to be indexed.
pub(crate) fn fetch(
    map: &Map,
    mut wanted: Wanted,
    progress: Progress<'_>,
) -> Result<Option<Pois>, Error> {
    let lasting = &map.0.lasting;
    wanted.places &= lasting.iter::<Names>().next().is_none();
    wanted.water &= lasting.iter::<Water>().next().is_none();
    let waiting = lasting.iter::<Unindexed>().next().filter(|_| wanted.places);
    let waiting = waiting.and_then(|places| places.0.lock().ok()?.take());
    wanted.places &= waiting.is_none();
    let Some(origin) = Origin::of(map).filter(|_| wanted.places || wanted.water) else {
        return Ok(waiting);
    };
    let Network { places, water, .. } =
        origin.load(&Wanted { without_roads: true, ..wanted }, progress)?;
    keep(map, None, water);
    Ok(waiting.or(places))
}

pub(crate) fn keep(map: &Map, places: Option<Pois>, water: Option<Water>) {
    if places.is_some() {
        map.0.lasting.get_or_add(|| Unindexed(Mutex::new(places)));
    }
    if let Some(water) = water {
        map.0.lasting.get_or_add(|| water);
    }
}
