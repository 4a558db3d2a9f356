//! A road network, and what is derived from it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::request::Optimize;
use route_graph::{Error, LatLon};
use route_graph::{Network, Point};
use route_profile::Rules;
use route_snap::RoadIndex;
use route_store::{Extensions, SectionFile, init_in_parallel};

use crate::layer::Layer;

/// A road network. Clones share it, and it may be used from many threads.
#[derive(Clone)]
pub struct Map(pub Arc<MapData>);

pub struct MapData {
    /// The files' names, for messages.
    pub name: String,
    pub network: Network,
    pub file: Option<Arc<SectionFile>>,
    /// The rest is derived from the network, when first needed unless the file has it.
    pub index: OnceLock<Arc<RoadIndex>>,
    /// The layers, and what other crates have worked out about the network.
    pub extensions: Extensions,
}

impl Map {
    pub fn new(name: String, network: Network, file: Option<SectionFile>) -> Self {
        let (index, extensions) = Default::default();
        Self(Arc::new(MapData { name, network, file: file.map(Arc::new), index, extensions }))
    }

    /// The same roads with more known of them, and those layers that are `still_true`.
    pub fn with_network(&self, network: Network, still_true: impl Fn(&Rules) -> bool) -> Self {
        let MapData { name, file, index, .. } = &*self.0;
        let (name, file, index) = (name.clone(), file.clone(), index.clone());
        let extensions = Extensions::default();
        let map = Self(Arc::new(MapData { name, network, file, index, extensions }));
        for layer in self.layers().filter(|layer| still_true(&layer.rules)) {
            map.0.extensions.find_or_add(|_| false, || layer.clone());
        }
        map
    }

    #[inline]
    pub fn network(&self) -> &Network {
        &self.0.network
    }

    pub fn has_index(&self) -> bool {
        self.0.index.get().is_some()
    }

    pub fn index(&self) -> &Arc<RoadIndex> {
        init_in_parallel(&self.0.index, || Arc::new(RoadIndex::build(self.network())))
    }

    /// The layers that the file had, or that have been built since.
    pub fn layers(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.0.extensions.iter()
    }

    pub fn built_layer(&self, rules: &Rules) -> Option<&Arc<Layer>> {
        self.layers().find(|layer| layer.rules.fingerprint() == rules.fingerprint())
    }

    pub fn layer(&self, rules: &Rules) -> &Arc<Layer> {
        self.built_layer(rules).unwrap_or_else(|| self.keep(Layer::build(self.network(), rules)))
    }

    /// Keeps a layer, unless there is one for its rules.
    pub fn keep(&self, layer: Layer) -> &Arc<Layer> {
        let fingerprint = layer.rules.fingerprint();
        let is_same = |other: &Arc<Layer>| other.rules.fingerprint() == fingerprint;
        self.0.extensions.find_or_add(is_same, || Arc::new(layer))
    }

    pub fn is_prepared(&self, rules: &Rules, optimize: Optimize) -> bool {
        let layer = self.built_layer(rules);
        layer.is_some_and(|layer| layer.hierarchies.has_plain(optimize))
    }

    /// Refuses `what`, such as "a departure time", on a map that was imported without its tags.
    pub fn require_tags_for(&self, what: impl fmt::Display) -> Result<(), Error> {
        if self.network().manifest.is_complete() {
            return Ok(());
        }
        Err(Error::rebuild(format_args!(
            "{} was imported in format version 1, which kept too few tags for {what}",
            self.0.name
        )))
    }

    /// Reads the whole of a prepared file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        let verdict = self.0.file.as_deref().map_or(Ok(()), SectionFile::verify);
        verdict.map_err(|cause| Error::file(&self.0.name, cause))
    }

    /// The south-west and north-east corners of the roads, if there are any.
    ///
    /// Where the map spans the antimeridian, the western longitude is the greater.
    pub fn bounds(&self) -> Option<[LatLon; 2]> {
        const FULL_TURN: i64 = 3_600_000_000;
        let network = self.network();
        let junctions = network.junctions.iter().map(|junction| junction.point);
        let points = junctions.chain(network.shapes.items.iter().copied());
        let range = |part: &dyn Fn(Point) -> i64| {
            Some((points.clone().map(part).min()?, points.clone().map(part).max()?))
        };
        let (south, north) = range(&|point| point.lat_e7.into())?;
        let (mut west, mut east) = range(&|point| point.lon_e7.into())?;
        if east - west > FULL_TURN / 2 {
            let (low, high) = range(&|point| i64::from(point.lon_e7).rem_euclid(FULL_TURN))?;
            if high - low < east - west {
                (west, east) = (low, high - FULL_TURN);
            }
        }
        let corner =
            |lat: i64, lon: i64| Point { lat_e7: lat as i32, lon_e7: lon as i32 }.lat_lon();
        Some([corner(south, west), corner(north, east)])
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Map").field(&self.0.name).finish()
    }
}
