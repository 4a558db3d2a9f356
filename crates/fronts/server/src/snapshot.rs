//! The map and the live traffic at one moment. A request keeps the snapshot that it started with.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::SystemTime;

use axum::body::Bytes;
use route_router::viewer::Tile;
use route_router::{Error, LatLon};

use crate::live_file::InForce;
use crate::metrics::Metrics;
use crate::preparation::Preparation;
use crate::served::Served;
use crate::settings::Settings;

pub struct Snapshot {
    pub served: Served,
    pub loaded: Arc<Loaded>,
    pub live: Option<InForce>,
}

/// What lasts as long as one map is served.
pub struct Loaded {
    pub preparation: Preparation,
    /// When its file was written, and when it was read.
    pub modified: Option<SystemTime>,
    pub at: SystemTime,
    /// Finding them reads the whole map.
    pub bounds: OnceLock<Option<[LatLon; 2]>>,
    pub tiles: Mutex<HashMap<Tile, Bytes>>,
    /// Set once an extract has been read for the page.
    pub scenery: OnceLock<()>,
    /// The first error that a request met in a file of the map.
    pub file_error: OnceLock<Error>,
}

impl Snapshot {
    /// Starts to prepare the map in the background, unless it is a `.route` file.
    pub fn new(served: Served, modified: Option<SystemTime>, settings: &Settings) -> Self {
        let loaded = Loaded {
            preparation: Preparation::start(&served, settings),
            modified,
            at: SystemTime::now(),
            bounds: OnceLock::new(),
            tiles: Mutex::default(),
            scenery: OnceLock::new(),
            file_error: OnceLock::new(),
        };
        Self { served, loaded: loaded.into(), live: None }
    }

    pub fn with_live(&self, live: InForce) -> Self {
        let mut served = self.served.clone();
        served.live = Some(live.file.traffic.clone());
        Self { served, loaded: self.loaded.clone(), live: Some(live) }
    }
}

/// What outlasts every snapshot.
pub struct Current {
    snapshot: RwLock<Arc<Snapshot>>,
    pub settings: Settings,
    pub metrics: Metrics,
    /// Why the newest map is not served, and why the newest live file is not.
    pub map_fault: Fault,
    pub live_fault: Fault,
    /// Whether a request has had a time, so that new live traffic is worth preparing for that too.
    pub is_asked_with_times: AtomicBool,
}

impl Current {
    pub fn new(snapshot: Snapshot, settings: Settings) -> Arc<Self> {
        let (metrics, map_fault, live_fault, is_asked_with_times) = Default::default();
        let snapshot = RwLock::new(snapshot.into());
        Arc::new(Self { snapshot, settings, metrics, map_fault, live_fault, is_asked_with_times })
    }

    pub fn get(&self) -> Arc<Snapshot> {
        self.snapshot.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, new: Arc<Snapshot>) {
        let mut snapshot = self.snapshot.write().unwrap_or_else(PoisonError::into_inner);
        let _old = std::mem::replace(&mut *snapshot, new);
        // Freeing a map takes a while, and no request should wait for that.
        drop(snapshot);
    }
}

#[derive(Default)]
pub struct Fault(Mutex<Option<String>>);

impl Fault {
    pub fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, message: Option<String>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = message;
    }
}
