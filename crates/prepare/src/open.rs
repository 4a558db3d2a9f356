//! A map from OpenStreetMap files or a prepared file.

use std::path::Path;

use route_engine::Map;
use route_loader::Source;
use route_values::{Error, ErrorKind, Progress};

use crate::file;

/// Clipping at an extract's edge loses fewer nodes than this.
const USUAL_SHARE_OF_NODES_MISSING: f64 = 0.2;

pub fn open_all(paths: &[impl AsRef<Path>], progress: Progress<'_>) -> Result<Map, Error> {
    let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
    let is_prepared =
        |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("route"));
    match paths.iter().find(|path| is_prepared(path)) {
        Some(path) if paths.len() == 1 => file::open(path),
        Some(path) => Err(Error::usage(format_args!(
            "{} is a prepared map, and only OpenStreetMap files can be merged",
            path.display()
        ))),
        None => {
            let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            let sources: Vec<_> = paths.into_iter().map(Source::File).collect();
            import(names.join(" + "), &sources, progress)
        }
    }
}

/// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Map, Error> {
    import(name.into(), &[Source::Bytes { name, bytes }], &|_, _, _| {})
}

fn import(name: String, sources: &[Source<'_>], progress: Progress<'_>) -> Result<Map, Error> {
    let network =
        route_loader::load(sources, progress).map_err(|e| Error::new(ErrorKind::File, e))?;
    Ok(Map::new(name, network, None))
}

/// A warning if the map lacks so many of its roads' nodes that its file may be incomplete.
pub fn warning(map: &Map) -> Option<String> {
    let import = map.network().import;
    let share = import.nodes_missing as f64 / import.nodes_wanted as f64;
    (share > USUAL_SHARE_OF_NODES_MISSING).then(|| {
        format!(
            "{}: {:.0}% of the roads' nodes are missing ({} of {}), so routes may be wrong; \
                 if the file was cut short, download it again",
            map.0.name,
            share * 100.0,
            import.nodes_missing,
            import.nodes_wanted
        )
    })
}
