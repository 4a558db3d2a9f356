//! Opening a `.route` file.

use std::path::Path;
use std::sync::Arc;

use route_engine::Map;
use route_engine::fast::Fast;
use route_engine::layer::Layer;
use route_engine::request::Optimize;
use route_graph::Error;
use route_graph::Network;
use route_names::Names;
use route_profile::{Profile, Rules};
use route_snap::RoadIndex;
use route_store::{SectionFile, StoreError};
use route_turns::{Components, TurnGraph};

use super::sections::{
    DIGEST, LAYOUT_DIGEST, hierarchy_prefix, layer_prefix, profile_name, profile_text,
};

/// The profile files that a `.route` file holds.
struct OwnProfiles(Vec<Rules>);

pub(crate) fn open(path: &Path) -> Result<Map, Error> {
    let in_file = |cause| Error::file(path, cause);
    let file = SectionFile::open(path).map_err(in_file)?;
    let network = Network::read(&file).map_err(in_file)?;
    let map = Map::new(path.display().to_string(), network, Some(file.clone()));
    let mut own = Vec::new();
    let text = |section: String| {
        file.array(&section)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .map_err(in_file)
    };
    for number in (0..).take_while(|&number| file.has(&profile_text(number))) {
        let file_name = text(profile_name(number))? + ".toml";
        let rules = Rules::parse(&file_name, &text(profile_text(number))?);
        own.push(rules.map_err(|cause| Error::file(path, cause))?);
    }
    map.0.lasting.get_or_add(|| OwnProfiles(own));
    read_derived(&file, &map).map_err(in_file)?;
    Ok(map)
}

/// The profile files that the map was built with.
pub fn own_profiles(map: &Map) -> &[Rules] {
    map.0.lasting.iter().next().map_or(&[], |OwnProfiles(profiles)| profiles)
}

fn read_derived(file: &SectionFile, map: &Map) -> Result<(), StoreError> {
    if let Some(names) = Names::read(file)? {
        map.0.lasting.get_or_add(|| names);
    }
    if !file.has(DIGEST) || *file.array::<u8>(DIGEST)? != LAYOUT_DIGEST.to_le_bytes() {
        return Ok(());
    }
    let index = RoadIndex::read(file, map.network())?;
    map.0.index.get_or_init(|| Arc::new(index));
    let built_in = Profile::BUILT_IN.iter().map(|&profile| Rules::from(profile));
    for rules in built_in.chain(own_profiles(map).iter().cloned()) {
        if has(file, &layer_prefix(&rules)) {
            map.keep(read_layer(file, &rules)?);
        }
    }
    Ok(())
}

fn read_layer(file: &SectionFile, rules: &Rules) -> Result<Layer, StoreError> {
    let name = layer_prefix(rules);
    let mut layer = Layer::of(rules.clone(), TurnGraph::read(file, &name)?);
    layer.reach = Components::read(file, &name)?.into();
    for &optimize in Optimize::ALL {
        let prefix = hierarchy_prefix(rules, optimize);
        if has(file, &prefix) {
            let hierarchy = Fast::read(file, &prefix)?;
            layer.order = hierarchy.order().clone().into();
            layer.hierarchies[optimize as usize] = hierarchy.into();
        }
    }
    Ok(layer)
}

fn has(file: &SectionFile, prefix: &str) -> bool {
    file.names().filter_map(|name| name.strip_prefix(prefix)).any(|rest| rest.starts_with('.'))
}
