//! Writing a `.route` file. Each part goes to disk when it is done, and then leaves the memory.

use std::io;
use std::path::Path;
use std::sync::Arc;

use route_engine::layer::Layer;
use route_engine::request::Options;
use route_engine::{Engine, Map};
use route_graph::{Error, Progress};
use route_graph::{Network, Water, limits};
use route_names::Names;
use route_profile::Rules;
use route_store::{Extensions, SectionFile, SectionWriter};

use super::plan::{Contents, is_own, share_of_roads};
use super::sections::{
    DIGEST, LAYOUT_DIGEST, hierarchy_prefix, layer_prefix, profile_name, profile_text,
};
use super::{scenery, tags};

/// The time of each stage, beside the others, for a profile that may use every road.
const TURNS: f64 = 150.0;
const ORDER: f64 = 400.0;
const HIERARCHY: f64 = 450.0;
const NETWORK: f64 = 100.0;

/// If `map` is the last of its clones, its memory is freed once the network is on disk.
pub fn build(
    map: Map,
    path: &Path,
    contents: &Contents,
    progress: Progress<'_>,
) -> Result<(), Error> {
    let contents = &contents.settled()?;
    map.verify()?;
    let map = tags::with_tags_for(map, &contents.profiles, &contents.keys)?;
    let places = scenery::fetch(&map, contents.wanted(), progress)?;
    let extensions = map.0.lasting.clone();
    let layer_work = TURNS + ORDER + HIERARCHY * contents.metrics.len() as f64;
    let total = NETWORK + layer_work * contents.profiles.iter().map(share_of_roads).sum::<f64>();
    let write = || {
        let file = SectionWriter::create(path)?;
        let mut writer = Writer { file, contents, progress, done: 0.0, total };
        let (map, mapping) = writer.network(map)?;
        // Names fill the gaps in the layers' work.
        rayon::in_place_scope(|scope| {
            if let Some(places) = places {
                let (extensions, network) = (&extensions, map.network());
                scope.spawn(move |_| _ = extensions.get_or_add(|| Names::build(network, &places)));
            }
            writer.layers(&map, &mapping)
        })?;
        writer.names(&extensions)?;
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

    fn names(&mut self, extensions: &Extensions) -> io::Result<()> {
        let names = extensions.iter::<Names>().next().filter(|_| self.contents.names);
        names.map_or(Ok(()), |names| names.write(&mut self.file))
    }

    /// Returns the same roads, mapped from the file.
    fn network(&mut self, map: Map) -> io::Result<(Map, SectionFile)> {
        self.begin("Writing the roads", NETWORK);
        let (file, lasting) = (&mut self.file, &map.0.lasting);
        let water = map.network().water.as_ref().or(lasting.iter::<Water>().next()).cloned();
        Network { water, ..map.network().clone() }.write(file)?;
        for (number, rules) in self.contents.profiles.iter().filter(|r| is_own(r)).enumerate() {
            file.put(&profile_text(number), rules.to_toml().as_bytes())?;
            file.put(&profile_name(number), rules.name().as_bytes())?;
        }
        file.put(DIGEST, &[LAYOUT_DIGEST])?;
        map.index().write(file)?;
        let mapping = file.written()?;
        let network = Network::read(&mapping).map_err(io::Error::other)?;
        Ok((Map::new(map.0.name.clone(), network, None), mapping))
    }

    fn layers(&mut self, map: &Map, mapping: &SectionFile) -> io::Result<()> {
        let profiles = &self.contents.profiles;
        for (index, rules) in profiles.iter().enumerate() {
            if profiles[..index].iter().all(|earlier| earlier.fingerprint() != rules.fingerprint())
            {
                self.layer(map, mapping, rules)?;
            }
        }
        Ok(())
    }

    /// The layer is not kept in the map, so that one profile at a time is in memory.
    fn layer(&mut self, map: &Map, mapping: &SectionFile, rules: &Rules) -> io::Result<()> {
        let (network, name, share) = (map.network(), rules.name(), share_of_roads(rules));
        let prefix = layer_prefix(rules);
        self.begin(&format!("{name}: turns"), TURNS * share);
        let layer = Arc::new(Layer::build(network, rules));
        mapping.release();
        layer.graph.write(&mut self.file, &prefix)?;
        self.begin(&format!("{name}: order"), ORDER * share);
        mapping.release();
        let (_, reach) = rayon::join(|| layer.order(network), || layer.reach(network));
        reach.write(&mut self.file, &prefix)?;
        for &optimize in &self.contents.metrics {
            self.begin(&format!("{name}: hierarchy for {}", optimize.name()), HIERARCHY * share);
            mapping.release();
            let options = Options::plain(rules.clone(), optimize);
            let engine = Engine::new(map.clone(), layer.clone(), options);
            let hierarchy = engine.customise().ok_or_else(|| too_tangled(name))?;
            hierarchy.write(&mut self.file, &hierarchy_prefix(rules, optimize))?;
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
