//! Profiles from files, as values of [`Profile`].

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use route_graph::{Error, ErrorKind};

use crate::built_in::Profile;
use crate::definition::Travel;
use crate::rules::Rules;

/// A profile from a file. Like a built-in one, each is kept until the program ends, once however
/// often it is read, so that a [`Profile`] can be copied freely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnProfile(pub(crate) &'static Rules);

impl Eq for OwnProfile {}

impl Hash for OwnProfile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint().hash(state);
    }
}

impl Profile {
    /// Reads a profile file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Rules::open(path).map(Self::from).map_err(|cause| Error::new(ErrorKind::File, cause))
    }

    /// Reads the text of a profile file. Errors name `file_name`.
    pub fn parse(file_name: &str, toml: &str) -> Result<Self, Error> {
        let rules = Rules::parse(file_name, toml);
        rules.map(Self::from).map_err(|cause| Error::new(ErrorKind::File, cause))
    }

    /// How it moves.
    pub fn travel(self) -> Travel {
        Rules::of(self).travel()
    }
}

impl From<Rules> for Profile {
    fn from(rules: Rules) -> Self {
        static KEPT: Mutex<Vec<&Rules>> = Mutex::new(Vec::new());
        let is_same = |other: &Rules| (other.name(), other.text()) == (rules.name(), rules.text());
        if is_same(Rules::of(rules.base())) {
            return rules.base();
        }
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let index = kept.iter().position(|other| is_same(other)).unwrap_or(kept.len());
        if index == kept.len() {
            kept.push(Box::leak(Box::new(rules)));
        }
        Self::Own(OwnProfile(kept[index]))
    }
}
