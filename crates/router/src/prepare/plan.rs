//! What a build is to hold, and what it is expected to take.

use route_engine::request::Optimize;
use route_graph::{Error, PlaceFilter};
use route_loader::Wanted;
use route_profile::{Profile, Rules, Travel};

use crate::map::Map;

/// What a prepared file is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contents {
    /// The profiles to prepare. By default car, bike and foot.
    pub profiles: Vec<Profile>,
    /// The metrics to prepare for each. By default time.
    pub metrics: Vec<Optimize>,
    /// Whether to store the index of names and the places to list, as is the default.
    pub names: bool,
    /// Further keys of tags to keep, for profile files that are used later, and for
    /// [`Map::places`].
    pub keys: Vec<String>,
}

impl Default for Contents {
    fn default() -> Self {
        let profiles = Profile::ALL.into();
        Self { profiles, metrics: vec![Optimize::Time], names: true, keys: Vec::new() }
    }
}

/// What a build is expected to take, to within about a third.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The most memory at any one time.
    pub memory_bytes: u64,
    /// The size of the file.
    pub file_bytes: u64,
}

/// Bytes for each road of a map, as `bench/commands.py` finds them on the smaller stitched map.
const NETWORK_BYTES: f64 = 84.0;
const IMPORT_BYTES: f64 = 176.0;
/// The same for a profile that may use every road.
const GRAPH_BYTES: f64 = 60.0;
const HIERARCHY_BYTES: f64 = 80.0;
const WORKING_BYTES: f64 = 290.0;
const PROGRAM_BYTES: f64 = 20e6;

impl Contents {
    /// The profiles and the metrics, each once and in an order that does not depend on the caller's.
    pub(crate) fn settled(&self) -> Result<Self, Error> {
        let mut profiles = self.profiles.clone();
        profiles.sort_by_key(|&profile| {
            let rules = Rules::from(profile);
            let base = Profile::BUILT_IN.iter().position(|&base| base == rules.base());
            (is_own(&rules), base, profile.name())
        });
        profiles.dedup_by_key(|profile| Rules::from(*profile));
        for name in
            profiles.iter().filter(|&&profile| is_own(&profile.into())).map(|own| own.name())
        {
            let mut taken = Profile::BUILT_IN.iter().map(|profile| profile.name());
            let namesakes = profiles.iter().filter(|other| other.name().eq_ignore_ascii_case(name));
            if taken.any(|taken| taken.eq_ignore_ascii_case(name)) || namesakes.count() > 1 {
                return Err(Error::usage(format_args!(
                    "two different profiles are called {name}; change `name` in the profile's file"
                )));
            }
        }
        let metrics = Optimize::ALL.iter().copied().filter(|m| self.metrics.contains(m)).collect();
        Ok(Self { profiles, metrics, ..self.clone() })
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = Rules> + Clone {
        self.profiles.iter().map(|&profile| profile.into())
    }

    pub(crate) fn wanted(&self) -> Wanted {
        let keys = self.rules().flat_map(|rules| rules.keys()).chain(self.keys.iter().cloned());
        let filters = self.keys.iter().filter_map(|key| format!("{key}=*").parse().ok());
        let listed = filters.fold(PlaceFilter::default(), |all, more| all.or(&more));
        Wanted {
            extra_keys: keys.collect(),
            places: self.names,
            listed,
            scenery: true,
            without_roads: false,
        }
    }

    pub(crate) fn omissions(&self, map: &Map) -> Option<String> {
        let lacked = if map.inner.network().manifest.is_complete() {
            let has_places = map.source.origin.is_some() || map.source.catalog.get().is_some();
            match map.has_names() {
                false if self.names => "names to search and places to list",
                true if self.names && !map.search_notices().is_empty() => {
                    "places to list by tag, town boundaries, and the postcodes of houses"
                }
                true if self.names && !has_places => "places to list by tag",
                _ if !map.inner.network().manifest.has_signed_routes() => "signed routes",
                _ => return None,
            }
        } else {
            "names to search, places to list, squares, and tags for trucks, wheelchairs and dates"
        };
        Some(format!("{} lacks {lacked}; only a build from its extract adds them", map.name()))
    }

    pub(crate) fn estimate(&self, map: &Map) -> Estimate {
        let shares = self.rules().map(|rules| share_of_roads(&rules));
        let (all, most) = (shares.clone().sum::<f64>(), shares.fold(0.0, f64::max));
        let layer_bytes = GRAPH_BYTES + HIERARCHY_BYTES * self.metrics.len() as f64;
        let roads = map.inner.network().roads.len() as f64;
        Estimate {
            memory_bytes: (PROGRAM_BYTES + roads * IMPORT_BYTES.max(most * WORKING_BYTES)) as u64,
            file_bytes: (roads * (NETWORK_BYTES + all * layer_bytes)) as u64,
        }
    }
}

/// Whether it is not a built-in profile, and so must be stored to be known again.
pub(crate) fn is_own(rules: &Rules) -> bool {
    *rules != Rules::from(rules.base())
}

/// How large a profile's layer is beside a walker's, in a city.
pub(crate) fn share_of_roads(rules: &Rules) -> f64 {
    match rules.travel() {
        Travel::Driving => 0.5,
        Travel::Cycling => 0.9,
        _ => 1.0,
    }
}
