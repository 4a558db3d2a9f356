//! A map from OpenStreetMap files or a prepared file.

use std::path::Path;

use route_graph::{Error, Progress};
use route_loader::Wanted;

use super::origin::Origin;
use super::plan::Contents;
use super::{Source, read};
use crate::map::Map;

/// Clipping at an extract's edge loses fewer nodes than this.
const USUAL_SHARE_OF_NODES_MISSING: f64 = 0.2;

fn is_prepared(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("route"))
}

/// With `contents`, it reads in one go all that a build of them needs.
pub fn open(
    paths: &[impl AsRef<Path>],
    contents: Option<&Contents>,
    in_memory: bool,
    progress: Progress<'_>,
) -> Result<Map, Error> {
    let wanted =
        &contents.map(Contents::settled).transpose()?.map(|all| all.wanted()).unwrap_or_default();
    let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    match paths.iter().find(|path| is_prepared(path)) {
        Some(path) if paths.len() == 1 => read::open(path, in_memory),
        Some(path) => Err(Error::usage(format_args!(
            "{} is a prepared map, and only OpenStreetMap files can be merged",
            path.display()
        ))),
        None if in_memory => import(Origin::copies_of(paths), wanted, progress),
        None => import(Origin::of_files(paths), wanted, progress),
    }
}

/// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Map, Error> {
    let origin = Origin::Bytes(vec![(name.into(), bytes.into())]);
    import(origin, &Wanted::default(), &|_, _, _| {})
}

fn import(origin: Origin, wanted: &Wanted, progress: Progress<'_>) -> Result<Map, Error> {
    let mut network = origin.load(wanted, progress)?;
    let (name, scenery) = (origin.name(), network.scenery.take());
    let source = Source {
        origin: Some(origin.pinned()),
        catalog: network.places.as_ref().map(|all| all.catalog.clone().into()).unwrap_or_default(),
        unindexed: network.places.take().into(),
        scenery: scenery.map(Into::into).unwrap_or_default(),
        ..Source::default()
    };
    Ok(Map::new(route_engine::Map::new(name, network, None), source))
}

/// The signs that the map's files are incomplete.
pub fn warnings(map: &route_engine::Map) -> Vec<String> {
    let import = map.network().import;
    let share = import.nodes_missing as f64 / import.nodes_wanted as f64;
    let missing = (share > USUAL_SHARE_OF_NODES_MISSING).then(|| {
        format!(
            "{}: {:.0}% of the roads' nodes are missing ({} of {}), so routes may be wrong; \
                 if the file was cut short, download it again",
            map.0.name,
            share * 100.0,
            import.nodes_missing,
            import.nodes_wanted
        )
    });
    missing.into_iter().chain(map.network().warnings.clone()).collect()
}
