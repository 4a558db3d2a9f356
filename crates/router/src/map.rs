//! A road network.

use std::fmt;
use std::io::{self, Write};

use route_engine::request::Optimize;
use route_graph::LatLon;
use route_profile::{Profile, Rules};
use serde_json::Value;

/// A road network. Clones share it, and it may be used from many threads.
#[derive(Clone)]
pub struct Map(#[doc(hidden)] pub route_engine::Map);

impl Map {
    /// Whether the hierarchy for fast queries is at hand, from the file or
    /// [`Router::prepare`](crate::Router::prepare).
    pub fn is_prepared(&self, profile: Profile, optimize: Optimize) -> bool {
        self.is_prepared_for(&profile.into(), optimize)
    }

    /// [`Map::is_prepared`], for any profile.
    pub fn is_prepared_for(&self, rules: &Rules, optimize: Optimize) -> bool {
        self.0.is_prepared(rules, optimize)
    }

    /// The profiles that its file was prepared for, or that have been used since.
    pub fn profiles(&self) -> Vec<Rules> {
        let mut profiles = self.own_profiles().to_vec();
        for layer in self.0.layers() {
            if !profiles.contains(&layer.rules) {
                profiles.push(layer.rules.clone());
            }
        }
        profiles
    }

    /// Whether the map comes from a `.route` file.
    pub fn is_route_file(&self) -> bool {
        self.0.0.file.is_some()
    }

    /// The south-west and north-east corners of the roads, if there are any.
    ///
    /// Where the map spans the antimeridian, the western longitude is the greater.
    pub fn bounds(&self) -> Option<[LatLon; 2]> {
        self.0.bounds()
    }

    /// Counts, bounds, components, and what was skipped and why, as a JSON object.
    pub fn summary(&self) -> Value {
        route_analysis::info::summary(&self.0)
    }

    /// Writes a FeatureCollection with a LineString for each road, as it goes.
    ///
    /// With a profile, only its roads are written, with the direction in which it may use each.
    pub fn write_geojson(&self, out: impl Write, profile: Option<Profile>) -> io::Result<()> {
        route_formats::network::write_geojson(&self.0, out, profile.map(Rules::from).as_ref())
    }

    /// [`Map::write_geojson`], for any profile.
    pub fn write_geojson_for(&self, out: impl Write, rules: &Rules) -> io::Result<()> {
        route_formats::network::write_geojson(&self.0, out, Some(rules))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
