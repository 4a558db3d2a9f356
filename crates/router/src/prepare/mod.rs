//! Opens maps, and writes the prepared file with all that is derived for it.

mod memory;
mod open;
mod origin;
mod plan;
mod read;
mod scenery;
mod sections;
mod tags;
mod write;

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use route_graph::{Catalog, Pois, Scenery};
use route_names::Names;
use route_profile::Profile;

pub(crate) use open::{from_bytes, open, warnings};
use origin::Origin;
pub use plan::{Contents, Estimate};
pub(crate) use tags::{lacked_signs, suited};
pub(crate) use write::build;

/// What a map has beside its roads. It stays true when heights or more tags are added to them.
#[derive(Default)]
pub(crate) struct Source {
    /// `None` for a prepared file.
    origin: Option<Origin>,
    /// The profile files that a prepared file holds.
    pub own_profiles: Vec<Profile>,
    names: OnceLock<Names>,
    /// Places that were read for a build, until it indexes them beside its other work.
    unindexed: Mutex<Option<Pois>>,
    catalog: OnceLock<Catalog>,
    scenery: OnceLock<Scenery>,
    /// Whether a prepared file has matched all of its checksums, and how many routes came before.
    pub is_verified: AtomicBool,
    pub unverified_routes: AtomicUsize,
}
