//! A profile that has been parsed, checked and merged with its base.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::world::table_cells;
use route_graph::Manifest;

use crate::built_in::Profile;
use crate::definition::{Definition, Travel};
use crate::hills::Hills;
use crate::source::{self, ProfileError, Source};
use crate::vehicle::Vehicle;

/// A digest of the turn graphs that the evaluator gives on made-up maps, which a test computes.
/// It is part of every fingerprint, so a change of behaviour retires stored hierarchies, and a
/// mere refactor does not.
pub const EVALUATOR_DIGEST: u64 = 0x9dc6_d65a_da6d_0a6c;

/// Everything that sets one way of travelling apart from another. Clones share it.
#[derive(Clone)]
pub struct Rules(Arc<Resolved>);

struct Resolved {
    name: String,
    base: Profile,
    text: String,
    /// The file's settings and rules, merged with those of its base.
    definition: Definition,
    way_keys: Vec<String>,
    node_keys: Vec<String>,
    hills: Hills,
    fingerprint: u64,
}

impl From<Profile> for Rules {
    fn from(profile: Profile) -> Self {
        Self::of(profile).clone()
    }
}

impl From<&Self> for Rules {
    fn from(rules: &Self) -> Self {
        rules.clone()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.fingerprint()) == (other.name(), other.fingerprint())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}

impl Rules {
    /// Reads a profile file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ProfileError> {
        Self::parse(&path.as_ref().display().to_string(), &source::read(path.as_ref())?)
    }

    /// Reads the text of a profile file. Errors name `file_name`.
    pub fn parse(file_name: &str, toml: &str) -> Result<Self, ProfileError> {
        let source = Source { file: file_name, text: toml.trim_start_matches('\u{feff}') };
        let own = source.definition()?;
        source.check_matches(&own.rule)?;
        source.check_matches(&own.node)?;
        Self::resolve(&source, None)
    }

    /// Reads the text that a prepared file holds. An earlier release may have let a rule pass that
    /// can never match, and its file must still open.
    pub fn stored(file_name: &str, toml: &str) -> Result<Self, ProfileError> {
        Self::resolve(&Source { file: file_name, text: toml }, None)
    }

    pub(crate) fn of(profile: Profile) -> &'static Self {
        if let Profile::Own(own) = profile {
            return own.0;
        }
        const COUNT: usize = Profile::BUILT_IN.len();
        static PARSED: [OnceLock<Rules>; COUNT] = [const { OnceLock::new() }; COUNT];
        let index = Profile::BUILT_IN.iter().take_while(|&&other| other != profile).count();
        PARSED[index].get_or_init(|| {
            let source = Source { file: profile.name(), text: profile.to_toml() };
            Self::resolve(&source, Some(profile)).expect("a test reads every built-in profile")
        })
    }

    fn resolve(source: &Source<'_>, built_in: Option<Profile>) -> Result<Self, ProfileError> {
        let mut definition = source.definition()?;
        let (base, name) = (source.base(&definition)?, source.name(&definition)?);
        let (mut way_keys, mut node_keys) = (BTreeSet::new(), BTreeSet::new());
        if built_in.is_none() {
            source.place(&mut definition.rule)?;
            source.place(&mut definition.node)?;
            let on_ways = definition.way_rules().flat_map(|rule| [&rule.when, &rule.unless]);
            let on_ways = on_ways.chain([&definition.invited_by]).flatten();
            way_keys.extend(on_ways.flat_map(|p| p.keys()).map(String::from));
            way_keys.extend(definition.modes().iter().cloned());
            way_keys.extend(definition.barred_with.iter().flatten().cloned());
            let on_nodes =
                definition.node_rules().flat_map(|rule| [&rule.when, &rule.unless]).flatten();
            node_keys.extend(on_nodes.flat_map(|p| p.keys()).map(String::from));
            source.check_hills(&definition)?;
        }
        if let Some(base) = base {
            definition.inherit(&Self::of(base).0.definition);
        }
        let base = built_in.or(base).unwrap_or(match definition.travel() {
            Travel::Driving => Profile::Car,
            Travel::Cycling => Profile::Bike,
            Travel::Walking => Profile::Foot,
        });
        let (text, fingerprint) = (source.text.into(), fingerprint(&definition));
        let ([way_keys, node_keys], hills) =
            ([way_keys, node_keys].map(Vec::from_iter), definition.hills());
        Ok(Self(Arc::new(Resolved {
            name,
            base,
            text,
            definition,
            way_keys,
            node_keys,
            hills,
            fingerprint,
        })))
    }

    /// The name under which it is prepared and served.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The built-in profile that it is, or starts from.
    pub fn base(&self) -> Profile {
        self.0.base
    }

    /// How it moves.
    pub fn travel(&self) -> Travel {
        self.0.definition.travel()
    }

    /// The speed that it keeps to on any road, if it has one.
    pub fn max_speed_kmh(&self) -> Option<f64> {
        self.0.definition.max_speed_kmh.map(|speed| speed.0)
    }

    /// Its file, comments and all.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The tag keys that a user's file names, sorted. A built-in profile has none.
    pub fn keys(&self) -> Vec<String> {
        BTreeSet::from_iter(self.0.way_keys.iter().chain(&self.0.node_keys).cloned())
            .into_iter()
            .collect()
    }

    /// One of [`Rules::keys`] that an import did not keep where the rules look for it.
    pub fn key_lacked_by(&self, manifest: &Manifest) -> Option<&String> {
        let on_ways = self.0.way_keys.iter().find(|key| !manifest.keeps(key));
        on_ways.or_else(|| self.0.node_keys.iter().find(|key| !manifest.keeps_on_nodes(key)))
    }

    /// Whether it reads tags that format version 1 did not keep, as trucks, wheelchairs and hikers do.
    pub fn needs_all_tags(&self) -> bool {
        matches!(self.base(), Profile::Truck | Profile::Wheelchair | Profile::Hike)
            || self.vehicle() != Vehicle::default()
            || self.0.definition.is_lorry()
    }

    pub fn hills(&self) -> &Hills {
        &self.0.hills
    }

    /// The vehicle's size, unless a request gives another.
    pub fn vehicle(&self) -> Vehicle {
        self.0.definition.vehicle()
    }

    /// Its vehicle after a `change`, without the dimensions whose limits the profile ignores.
    pub fn vehicle_with(&self, change: impl FnOnce(Vehicle) -> Vehicle) -> Vehicle {
        self.0.definition.bound(change(self.vehicle()))
    }

    /// What messages call those who travel by it: `cars`, `the profile van`.
    pub fn users(&self) -> String {
        let users =
            self.0.definition.users.as_ref().map(|users| users.replace(char::is_control, " "));
        users.unwrap_or_else(|| format!("the profile {}", self.name()))
    }

    /// Differs between any two profiles that may route differently. Names and comments do not count.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }
}

/// FNV-1a, which unlike the standard library's hashes is the same in every release.
fn fingerprint(definition: &Definition) -> u64 {
    let walks = definition.way_rules().any(|rule| rule.as_walker == Some(true));
    let walker = walks.then(|| Rules::of(Profile::Foot).fingerprint());
    let bytes = serde_json::to_vec(&(EVALUATOR_DIGEST, walker, definition)).unwrap_or_default();
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let tables = table_cells().flat_map(|cell| cell.bytes().chain([b' ']));
    bytes.into_iter().chain(tables).fold(0xcbf2_9ce4_8422_2325, mix)
}
