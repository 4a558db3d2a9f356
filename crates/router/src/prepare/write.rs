//! Writing a `.route` file. Each part goes to disk when it is done, and then leaves the memory.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Arc;

use route_engine::layer::Layer;
use route_engine::request::Options;
use route_engine::{Engine, Map};
use route_graph::{Error, Progress};
use route_graph::{Network, limits};
use route_names::Names;
use route_profile::Rules;
use route_store::{SectionFile, SectionWriter};

use super::memory::releasing;
use super::plan::{Contents, is_own, share_of_roads};
use super::sections::{DIGEST, LAYOUT_DIGEST, layer_prefix, profile_name, profile_text};
use super::{Source, tags};

/// The time of each stage, beside the others, for a profile that may use every road.
const TURNS: f64 = 150.0;
const ORDER: f64 = 400.0;
const HIERARCHY: f64 = 450.0;
const NETWORK: f64 = 100.0;

/// A turn graph with more states is built for least memory, and a smaller one for least time.
const LARGE_STATE_COUNT: usize = 500_000;

/// If `map` is the last of its clones, its memory is freed once the network is on disk.
pub fn build(
    crate::Map { inner: map, source, .. }: crate::Map,
    path: &Path,
    contents: &Contents,
    progress: Progress<'_>,
) -> Result<(), Error> {
    let contents = &contents.settled()?;
    map.verify()?;
    let profiles = &Vec::from_iter(contents.rules());
    let map = tags::with_tags_for(map, &source, profiles, &contents.keys)?;
    let places = source.fetch(contents.wanted(), progress)?;
    let catalog = contents.names.then(|| source.catalog(&contents.wanted().listed, progress));
    let catalog = catalog.transpose()?.flatten();
    let layer_work = TURNS + ORDER + HIERARCHY * contents.metrics.len() as f64;
    let total = NETWORK + layer_work * profiles.iter().map(share_of_roads).sum::<f64>();
    let write = || {
        let file = SectionWriter::create(path)?;
        let mut writer = Writer { file, contents, progress, done: 0.0, total };
        let (map, mapping) = writer.network(map, &source)?;
        catalog.map_or(Ok(()), |catalog| catalog.write(&mut writer.file))?;
        let mut profiles = profiles.clone();
        let mut seen = HashSet::new();
        profiles.retain(|rules| seen.insert(rules.fingerprint()));
        // Names fill the gaps in the work of the first profile, and are gone before the second.
        let (first, others) = profiles.split_at(profiles.len().min(1));
        let mut names = None;
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| names = places.map(|places| Names::build(map.network(), &places)));
            first.iter().try_for_each(|rules| writer.layer(&map, &mapping, rules))
        })?;
        writer.names(names, &source)?;
        others.iter().try_for_each(|rules| writer.layer(&map, &mapping, rules))?;
        progress("Saving", total as u64, total as u64);
        writer.file.finish()
    };
    write().map_err(|cause| Error::file(path, format_args!("cannot be written: {cause}")))
}

struct Writer<'a> {
    file: SectionWriter,
    contents: &'a Contents,
    progress: Progress<'a>,
    done: f64,
    total: f64,
}

impl Writer<'_> {
    fn begin(&mut self, stage: &str, work: f64) {
        (self.progress)(stage, self.done as u64, self.total as u64);
        self.done += work;
    }

    fn names(&mut self, new: Option<Names>, source: &Source) -> io::Result<()> {
        let names = new.as_ref().or(source.names.get()).filter(|_| self.contents.names);
        names.map_or(Ok(()), |names| names.write(&mut self.file))
    }

    /// Returns the same roads, mapped from the file.
    fn network(&mut self, map: Map, source: &Source) -> io::Result<(Map, SectionFile)> {
        self.begin("Writing the roads", NETWORK);
        let file = &mut self.file;
        let scenery = map.network().scenery.as_ref().or(source.scenery.get()).cloned();
        Network { scenery, ..map.network().clone() }.write(file)?;
        for (number, rules) in self.contents.rules().filter(is_own).enumerate() {
            file.put(&profile_text(number), rules.text().as_bytes())?;
            file.put(&profile_name(number), rules.name().as_bytes())?;
        }
        file.put(DIGEST, &[LAYOUT_DIGEST])?;
        map.index().write(file)?;
        let mapping = file.written()?;
        let network = Network::read(&mapping).map_err(io::Error::other)?;
        Ok((Map::new(map.0.name.clone(), network, None), mapping))
    }

    /// The layer is not kept in the map, so that one profile at a time is in memory.
    fn layer(&mut self, map: &Map, mapping: &SectionFile, rules: &Rules) -> io::Result<()> {
        let (name, share, prefix) = (rules.name(), share_of_roads(rules), layer_prefix(rules));
        self.begin(&format!("{name}: turns"), TURNS * share);
        let layer = releasing(mapping, || Layer::build(map.network(), rules));
        layer.write(&mut self.file, &prefix)?;
        let is_large = layer.graph.states.len() > LARGE_STATE_COUNT;
        drop(layer);

        // Read from the file, the graph takes memory only while it is in use.
        let mapping = &self.file.written()?;
        let network = Network::read(mapping).map_err(io::Error::other)?;
        let layer = Layer::read(mapping, &prefix, rules).map_err(io::Error::other)?;
        let map = Map::new(map.0.name.clone(), network, None);
        let (network, layer) = (map.network(), Arc::new(layer));
        self.begin(&format!("{name}: order"), ORDER * share);
        if is_large {
            releasing(mapping, || layer.components(network));
        }
        let (_, reach) = releasing(mapping, || {
            rayon::join(|| layer.order(network), || layer.components(network))
        });
        reach.write(&mut self.file, &prefix)?;
        for &optimize in &self.contents.metrics {
            self.begin(&format!("{name}: hierarchy for {}", optimize.name()), HIERARCHY * share);
            let options = Options::plain(rules.clone().into(), optimize);
            let engine = Engine::new(map.clone(), layer.clone(), options);
            for (section, metric) in layer.stored_metrics(&prefix, optimize) {
                let hierarchy = releasing(mapping, || engine.with_stored(metric).customise());
                hierarchy.ok_or_else(|| too_tangled(name))?.write(&mut self.file, &section)?;
            }
        }
        Ok(())
    }
}

fn too_tangled(profile: &str) -> io::Error {
    io::Error::other(format!(
        "the {profile} roads are too tangled to prepare (their hierarchy would have over {} \
         levels); route on the extract itself",
        limits::MAX_HIERARCHY_HEIGHT
    ))
}
