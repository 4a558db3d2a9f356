//! A model of traffic, apart from any map.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use jiff::civil::DateTime;
use route_graph::Network;

use crate::traffic::delays::Delays;
use crate::traffic::file::{Contents, MAX_TRAFFIC_BYTES, TrafficError, too_large};
use crate::traffic::speeds::Speeds;
use crate::traffic::week;

/// Typical traffic, or what a `.traffic` file says. Clones share it, and only clones are equal.
#[derive(Clone)]
pub struct Model {
    name: Arc<str>,
    pub(super) speeds: Arc<Speeds>,
}

impl Model {
    /// The delay that the map alone suggests.
    pub fn typical() -> Self {
        static TYPICAL: LazyLock<Model> =
            LazyLock::new(|| Model::new("typical", Contents::typical()));
        TYPICAL.clone()
    }

    /// Reads a `.traffic` file. The error does not name it.
    pub fn open(path: &Path) -> Result<Self, TrafficError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_TRAFFIC_BYTES as u64 {
            return Err(too_large());
        }
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        Ok(Self::new(&name, Contents::read(file)?))
    }

    /// A model of what was just learnt.
    pub fn new(name: &str, contents: Contents) -> Self {
        Self { name: name.into(), speeds: Arc::new(Speeds::new(contents)) }
    }

    /// `typical`, or the file's name without its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its file holds.
    pub fn contents(&self) -> &Contents {
        &self.speeds.contents
    }

    /// The level at a local time, under [`crate::traffic::LEVELS`]. It changes only on the hour.
    pub fn level_at(&self, time: DateTime) -> u8 {
        week::level_at(&self.speeds.contents.week, time)
    }

    /// The level at noon on a Wednesday.
    pub(crate) fn level_at_noon(&self) -> u8 {
        self.speeds.contents.week[2][12]
    }

    /// Applies it to a network.
    pub fn on(&self, network: &Network) -> Delays {
        Delays::new(self.clone(), network)
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.speeds, &other.speeds)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.name).finish()
    }
}
