//! A road network.

use std::fmt;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use route_engine::request::Optimize;
use route_graph::{Error, LatLon, Progress};
use route_profile::{Profile, Rules};
use serde_json::Value;

use crate::prepare::Source;
use crate::work::Reporter;

/// Checking this many roads of a prepared file takes about as long as reading all of one route.
const ROADS_PER_ROUTE: usize = 2000;

/// A road network. Clones share it, and it may be used from many threads.
#[derive(Clone)]
pub struct Map {
    pub(crate) inner: route_engine::Map,
    pub(crate) source: Arc<Source>,
    pub(crate) progress: Reporter,
}

impl Map {
    pub(crate) fn new(inner: route_engine::Map, source: Source) -> Self {
        Self { inner, source: source.into(), progress: Reporter::default() }
    }

    /// This map, whose long calls tell `report` the name of a stage, how much of it is done, and how
    /// much there is, or 0 if that is not known. So do those of the routers that it then makes.
    ///
    /// [`Cancel::check`](crate::Cancel::check) within `report` stops the call.
    pub fn with_progress(self, report: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Reporter(Arc::new(report)), ..self }
    }

    pub(crate) fn progress(&self) -> Progress<'_> {
        &*self.progress.0
    }

    /// The name by which messages refer to it: its file's path, or the paths of its extracts.
    pub fn name(&self) -> &str {
        &self.inner.0.name
    }

    /// How many roads it has. A road runs from one junction to the next.
    pub fn road_count(&self) -> usize {
        self.inner.network().roads.len()
    }

    /// Whether it has heights.
    pub fn has_heights(&self) -> bool {
        self.inner.network().heights.is_some()
    }

    /// Whether a profile has been applied to its roads, so that a router for it is made at once.
    pub fn has_profile(&self, profile: Profile) -> bool {
        self.inner.built_layer(&profile.into()).is_some()
    }

    /// Whether the hierarchy for fast queries is at hand, from the file or
    /// [`Router::prepare`](crate::Router::prepare).
    pub fn is_prepared(&self, profile: Profile, optimize: Optimize) -> bool {
        self.inner.is_prepared(&profile.into(), optimize)
    }

    /// How many hierarchies it holds in memory for what-ifs and times. Each profile has at most 32.
    pub fn kept_hierarchies(&self) -> usize {
        self.inner.layers().map(|layer| layer.hierarchies.kept()).sum()
    }

    /// The profile files that a prepared map was built with.
    pub fn own_profiles(&self) -> &[Profile] {
        &self.source.own_profiles
    }

    /// The profiles that its file was prepared for, or that have been used since.
    pub fn profiles(&self) -> Vec<Profile> {
        let mut profiles = self.own_profiles().to_vec();
        for profile in self.inner.layers().map(|layer| layer.rules.clone().into()) {
            if !profiles.contains(&profile) {
                profiles.push(profile);
            }
        }
        profiles
    }

    /// Whether the map comes from a `.route` file.
    pub fn is_route_file(&self) -> bool {
        self.inner.0.file.is_some()
    }

    /// Reads the whole of a prepared file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.boundary(|| self.inner.verify())
            .inspect(|()| self.source.is_verified.store(true, Relaxed))
    }

    /// Whether a new route must read all of its roads at once, to meet any damage while it can still
    /// fail. Once that has cost as much as checking the whole file would, the whole file is checked.
    pub(crate) fn may_be_damaged(&self) -> bool {
        if !self.is_route_file() || self.source.is_verified.load(Relaxed) {
            return false;
        }
        let due = 1 + self.inner.network().roads.len() / ROADS_PER_ROUTE;
        self.source.unverified_routes.fetch_add(1, Relaxed) != due || self.verify().is_err()
    }

    /// The south-west and north-east corners of the roads, if there are any.
    ///
    /// Where the map spans the antimeridian, the western longitude is the greater.
    pub fn bounds(&self) -> Result<Option<[LatLon; 2]>, Error> {
        self.boundary(|| Ok(self.inner.bounds()))
    }

    /// Counts, bounds, components, and what was skipped and why, as a JSON object.
    pub fn summary(&self) -> Result<Value, Error> {
        self.boundary(|| Ok(route_analysis::info::summary(&self.inner)))
    }

    /// Writes a FeatureCollection with a LineString for each road, as it goes.
    ///
    /// With a profile, only its roads are written, with the direction in which it may use each.
    pub fn write_geojson(&self, out: impl Write, profile: Option<Profile>) -> Result<(), Error> {
        // Damage must be found before any of it is written.
        self.verify()?;
        let rules = profile.map(Rules::from);
        self.boundary(|| {
            Ok(route_formats::network::write_geojson(&self.inner, out, rules.as_ref())?)
        })
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
