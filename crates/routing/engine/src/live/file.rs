//! A live file, and what has been worked out from it.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use jiff::Timestamp;
use route_graph::Error;
use route_input::live::{self, LiveRow};
use route_input::reader::TableInput;

use super::patches::Patches;
use super::view::LiveLayer;
use crate::layer::Layer;
use crate::map::{Map, MapData};

/// Speeds and closures that hold now. Clones share them, and the hierarchies that are built for them.
///
/// They are read from CSV with `way_id,speed_kmh` and perhaps `direction` and `until`, or from
/// OSRM's `from_node,to_node,speed` rows. A speed of 0 closes a road for everyone, and any other
/// holds for those who drive.
#[derive(Clone)]
pub struct LiveTraffic {
    contents: Arc<Contents>,
    /// The present, for questions with no time. Without it, that is when a router is made.
    pinned: Option<Timestamp>,
    layers: Arc<Derived<Layer, LiveLayer>>,
}

struct Contents {
    name: String,
    rows: Vec<LiveRow>,
    patches: Derived<MapData, Patches>,
}

/// A value for each of some owners, which it does not keep alive.
struct Derived<Owner, T>(Mutex<Vec<(Weak<Owner>, Arc<T>)>>);

impl<Owner, T> Default for Derived<Owner, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Owner, T> Derived<Owner, T> {
    /// `make` runs without the lock, since it may wait for threads that want the value too.
    fn of(&self, owner: &Arc<Owner>, fits: impl Fn(&T) -> bool, make: impl Fn() -> T) -> Arc<T> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_own = |other: &Weak<Owner>| other.as_ptr() == Arc::as_ptr(owner);
        if let Some((_, known)) = lock().iter().find(|(other, it)| is_own(other) && fits(it)) {
            return known.clone();
        }
        let (made, mut all) = (Arc::new(make()), lock());
        all.retain(|(other, _)| other.strong_count() > 0 && !is_own(other));
        all.push((Arc::downgrade(owner), made.clone()));
        made
    }
}

impl LiveTraffic {
    /// Reads a live file. Any bad row is an error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
        Self::read(&path.display().to_string(), file)
    }

    /// Reads the text of a live file. Errors name `name`.
    pub fn read<'a>(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        let rows = live::read(name, input)?;
        let name = Path::new(name).file_name().map_or(name.into(), |name| name.to_string_lossy());
        let contents = Contents { name: name.into(), rows, patches: Derived::default() };
        Ok(Self { contents: contents.into(), pinned: None, layers: Arc::default() })
    }

    /// Its file's name, without the folder.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// How many rows it has.
    pub fn row_count(&self) -> usize {
        self.contents.rows.len()
    }

    /// The same rows, for routers that all take this moment for the present when a question has no
    /// time. So no row ends under a server before it has prepared for that.
    pub fn pinned(&self) -> Self {
        Self { pinned: Some(Timestamp::now()), layers: Arc::default(), ..self.clone() }
    }

    pub(super) fn on_layer(&self, map: &Map, layer: &Arc<Layer>, now: Timestamp) -> Arc<LiveLayer> {
        let (patches, present) = (Patches::of(self, map), self.pinned.unwrap_or(now));
        let fits = |known: &LiveLayer| known.ended == patches.ended_by(present);
        self.layers.of(layer, fits, || LiveLayer::new(patches.clone(), layer, present))
    }
}

impl Patches {
    /// The rows of a live file on a map's roads. They are laid there once.
    pub fn of(live: &LiveTraffic, map: &Map) -> Arc<Self> {
        let Contents { rows, patches, .. } = &*live.contents;
        patches.of(&map.0, |_| true, || Self::new(rows, map.network()))
    }

    /// The moment that questions with no time take for the present.
    pub fn present(live: &LiveTraffic) -> Timestamp {
        live.pinned.unwrap_or_else(Timestamp::now)
    }
}

impl fmt::Debug for LiveTraffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LiveTraffic").field(&self.name()).finish()
    }
}
