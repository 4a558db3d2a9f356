//! The `.route` file: the network, and what is derived from it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use route_graph::{Network, limits};
use route_profile::{Profile, Reach, TurnGraph};
use route_snap::RoadIndex;
use route_store::{SectionFile, SectionWriter, StoreError};

use route_engine::fast::Fast;
use route_engine::layer::Layer;
use route_engine::{Engine, Map};
use route_request::{Optimize, Options};
use route_values::{Error, Progress};

/// Raise this with any change to the rules, the weights or the layout of a derived section.
/// A file of another revision is opened from its network alone.
const DERIVED_REVISION: u32 = 1;
const REVISION_SECTION: &str = "derived.revision";

pub fn build(
    map: &Map,
    path: impl AsRef<Path>,
    profiles: &[Profile],
    metrics: &[Optimize],
    progress: Progress<'_>,
) -> Result<(), Error> {
    map.verify()?;
    let write = || {
        let mut file = SectionWriter::create(path.as_ref())?;
        map.network().write(&mut file)?;
        file.put(REVISION_SECTION, &[DERIVED_REVISION])?;
        map.index().write(&mut file)?;
        for &profile in Profile::ALL.iter().filter(|profile| profiles.contains(profile)) {
            write_layer(map, &mut file, profile, metrics, progress)?;
        }
        file.finish()
    };
    write().map_err(|cause| Error::file(&path, format_args!("cannot be written: {cause}")))
}

/// The layer is not kept in the map, so that one profile at a time is in memory.
fn write_layer(
    map: &Map,
    file: &mut SectionWriter,
    profile: Profile,
    metrics: &[Optimize],
    progress: Progress<'_>,
) -> io::Result<()> {
    let (network, name) = (map.network(), profile.name());
    let metrics: Vec<_> = Optimize::ALL.iter().filter(|m| metrics.contains(m)).collect();
    let stages = 2 + metrics.len() as u64;
    progress(&format!("{name}: turns"), 0, stages);
    let layer = Arc::new(Layer::build(network, &profile.into()));
    layer.graph.write(file, name)?;
    layer.reach(network).write(file, name)?;
    progress(&format!("{name}: order"), 1, stages);
    layer.order(network);
    for (&optimize, stage) in metrics.into_iter().zip(2..) {
        progress(&format!("{name}: hierarchy for {}", optimize.name()), stage, stages);
        let options = Options::plain(profile.into(), optimize);
        let engine = Engine::new(map.clone(), layer.clone(), options);
        let hierarchy = engine.customise().ok_or_else(|| too_tangled(profile))?;
        hierarchy.write(file, &hierarchy_prefix(profile, optimize))?;
    }
    Ok(())
}

pub fn open(path: &Path) -> Result<Map, Error> {
    let open = || -> Result<Map, StoreError> {
        let file = SectionFile::open(path)?;
        let network = Network::read(&file)?;
        let (mut index, mut layers) = (None, Vec::new());
        if file.value::<u32>(REVISION_SECTION)? == DERIVED_REVISION {
            index = Some(RoadIndex::read(&file, &network)?);
            for &profile in Profile::ALL.iter().filter(|profile| has(&file, profile.name())) {
                layers.push(read_layer(&file, profile)?);
            }
        }
        let map = Map::new(path.display().to_string(), network, Some(file));
        if let Some(index) = index {
            map.0.index.get_or_init(|| Arc::new(index));
        }
        for layer in layers {
            map.keep(layer);
        }
        Ok(map)
    };
    open().map_err(|cause| Error::file(path, cause))
}

fn read_layer(file: &SectionFile, profile: Profile) -> Result<Layer, StoreError> {
    let name = profile.name();
    let mut layer = Layer::of(profile.into(), TurnGraph::read(file, name)?);
    layer.reach = Reach::read(file, name)?.into();
    for &optimize in Optimize::ALL {
        let prefix = hierarchy_prefix(profile, optimize);
        if has(file, &prefix) {
            let hierarchy = Fast::read(file, &prefix)?;
            layer.order = hierarchy.order().clone().into();
            layer.hierarchies[optimize as usize] = hierarchy.into();
        }
    }
    Ok(layer)
}

fn too_tangled(profile: Profile) -> io::Error {
    io::Error::other(format!(
        "the {profile} roads are too tangled to prepare (their hierarchy would have over {} \
         levels); route on the extract itself",
        limits::MAX_HIERARCHY_HEIGHT
    ))
}

fn hierarchy_prefix(profile: Profile, optimize: Optimize) -> String {
    format!("{profile}.{}", optimize.name())
}

fn has(file: &SectionFile, prefix: &str) -> bool {
    file.names().any(|name| name.starts_with(prefix))
}
