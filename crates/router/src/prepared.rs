//! The `.route` file: the network, and what is derived from it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use route_graph::{Network, limits};
use route_hierarchy::Hierarchy;
use route_profile::{Reach, TurnGraph};
use route_snap::RoadIndex;
use route_store::{SectionFile, SectionWriter, StoreError};

use crate::engine::Engine;
use crate::layer::Layer;
use crate::map::MapData;
use crate::{Error, Map, Optimize, Options, Profile, Progress};

/// Raise this with any change to the rules, the weights or the layout of a derived section.
/// A file of another revision is opened from its network alone.
const DERIVED_REVISION: u32 = 1;
const REVISION_SECTION: &str = "derived.revision";

impl Map {
    /// Writes a `.route` file with a hierarchy for each of `profiles` and `metrics`.
    ///
    /// The same map always gives the same bytes. An earlier file at `path` stays whole until the
    /// new one is, and processes that have it open are not disturbed.
    pub fn build(
        &self,
        path: impl AsRef<Path>,
        profiles: &[Profile],
        metrics: &[Optimize],
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        self.verify()?;
        let write = || {
            let mut file = SectionWriter::create(path.as_ref())?;
            self.network().write(&mut file)?;
            file.put(REVISION_SECTION, &[DERIVED_REVISION])?;
            self.index().write(&mut file)?;
            for &profile in Profile::ALL.iter().filter(|profile| profiles.contains(profile)) {
                self.write_layer(&mut file, profile, metrics, progress)?;
            }
            file.finish()
        };
        write().map_err(|cause| Error::file(&path, format_args!("cannot be written: {cause}")))
    }

    /// The layer is not kept in the map, so that one profile at a time is in memory.
    fn write_layer(
        &self,
        file: &mut SectionWriter,
        profile: Profile,
        metrics: &[Optimize],
        progress: Progress<'_>,
    ) -> io::Result<()> {
        let (network, name) = (self.network(), profile.name());
        let metrics: Vec<_> = Optimize::ALL.iter().filter(|m| metrics.contains(m)).collect();
        let stages = 2 + metrics.len() as u64;
        progress(&format!("{name}: turns"), 0, stages);
        let layer = Arc::new(Layer::build(network, profile));
        layer.graph.write(file, name)?;
        layer.reach(network).write(file, name)?;
        progress(&format!("{name}: order"), 1, stages);
        layer.order(network);
        for (&optimize, stage) in metrics.into_iter().zip(2..) {
            progress(&format!("{name}: hierarchy for {}", optimize.name()), stage, stages);
            let options = Options { profile, optimize, ..Options::default() };
            let engine = Engine::new(self.clone(), layer.clone(), options);
            let hierarchy = engine.customise().ok_or_else(|| too_tangled(profile))?;
            hierarchy.write(file, &hierarchy_prefix(profile, optimize))?;
        }
        Ok(())
    }

    /// Reads the whole of a prepared file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        let verdict = self.0.file.as_ref().map_or(Ok(()), SectionFile::verify);
        verdict.map_err(|cause| Error::file(&self.0.name, cause))
    }

    pub(crate) fn open_prepared(path: &Path) -> Result<Self, Error> {
        let open = || -> Result<MapData, StoreError> {
            let file = SectionFile::open(path)?;
            let mut map = MapData::new(path.display().to_string(), Network::read(&file)?);
            if file.value::<u32>(REVISION_SECTION)? == DERIVED_REVISION {
                map.index = RoadIndex::read(&file, &map.network)?.into();
                for &profile in Profile::ALL.iter().filter(|profile| has(&file, profile.name())) {
                    map.layers[profile as usize] = Arc::new(read_layer(&file, profile)?).into();
                }
            }
            Ok(MapData { file: Some(file), ..map })
        };
        open().map(|map| Self(Arc::new(map))).map_err(|cause| Error::file(path, cause))
    }
}

fn read_layer(file: &SectionFile, profile: Profile) -> Result<Layer, StoreError> {
    let name = profile.name();
    let mut layer = Layer::of(TurnGraph::read(file, name)?);
    layer.reach = Reach::read(file, name)?.into();
    for &optimize in Optimize::ALL {
        let prefix = hierarchy_prefix(profile, optimize);
        if has(file, &prefix) {
            let hierarchy = Hierarchy::read(file, &prefix)?;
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
