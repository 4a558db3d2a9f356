//! Opening a `.route` file.

use std::path::Path;
use std::sync::Arc;

use route_engine::Map;

use route_engine::layer::Layer;

use route_graph::Catalog;
use route_graph::Error;
use route_graph::Network;
use route_names::Names;
use route_profile::{Profile, Rules};
use route_snap::RoadIndex;
use route_store::{SectionFile, StoreError};

use super::Source;
use super::sections::{DIGEST, LAYOUT_DIGEST, layer_prefix, profile_name, profile_text};

pub(crate) fn open(path: &Path, in_memory: bool) -> Result<crate::Map, Error> {
    let in_file = |cause| Error::file(path, cause);
    let file = if in_memory { SectionFile::load(path) } else { SectionFile::open(path) };
    let file = file.map_err(in_file)?;
    let network = Network::read(&file).map_err(in_file)?;
    let map = Map::new(path.display().to_string(), network, Some(file.clone()));
    let mut own_profiles = Vec::new();
    let text = |section: String| {
        file.array(&section)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .map_err(in_file)
    };
    for number in (0..).take_while(|&number| file.has(&profile_text(number))) {
        let file_name = text(profile_name(number))? + ".toml";
        let profile = Rules::stored(&file_name, &text(profile_text(number))?);
        own_profiles.push(Profile::from(profile.map_err(|cause| Error::file(path, cause))?));
    }
    let names = Names::read(&file).map_err(in_file)?.map(Into::into).unwrap_or_default();
    let catalog = Catalog::read(&file).map_err(in_file)?.map(Into::into).unwrap_or_default();
    read_derived(&file, &map, &own_profiles).map_err(in_file)?;
    Ok(crate::Map::new(map, Source { own_profiles, names, catalog, ..Source::default() }))
}

fn read_derived(file: &SectionFile, map: &Map, own: &[Profile]) -> Result<(), StoreError> {
    if !file.has(DIGEST) || *file.array::<u8>(DIGEST)? != LAYOUT_DIGEST.to_le_bytes() {
        return Ok(());
    }
    let index = RoadIndex::read(file, map.network())?;
    map.0.index.get_or_init(|| Arc::new(index));
    for rules in Profile::BUILT_IN.iter().chain(own).map(|&profile| Rules::from(profile)) {
        if has(file, &layer_prefix(&rules)) {
            map.keep(Layer::read(file, &layer_prefix(&rules), &rules)?);
        }
    }
    Ok(())
}

fn has(file: &SectionFile, prefix: &str) -> bool {
    file.names().filter_map(|name| name.strip_prefix(prefix)).any(|rest| rest.starts_with('.'))
}
