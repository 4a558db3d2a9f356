//! Which travel times hold.

use std::io::Write;
use std::path::Path;

use crate::traffic::Model;
use route_graph::Error;

/// Which travel times hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Traffic {
    /// Empty roads.
    Free,
    /// The usual delay for the hour, the day and the kind of road.
    Typical,
    /// Speeds that were learnt from traces.
    Learnt(LearntSpeeds),
}

impl Traffic {
    /// `free`, `typical`, or the name of the file of learnt speeds.
    pub fn name(&self) -> &str {
        match self {
            Self::Free => "free",
            Self::Typical => "typical",
            Self::Learnt(speeds) => speeds.0.name(),
        }
    }

    pub(crate) fn model(&self) -> Option<Model> {
        match self {
            Self::Free => None,
            Self::Typical => Some(Model::typical()),
            Self::Learnt(speeds) => Some(speeds.0.clone()),
        }
    }
}

/// Speeds by road and time of the week. Clones share them.
#[derive(Clone, Debug)]
pub struct LearntSpeeds(Model);

impl From<Model> for LearntSpeeds {
    fn from(model: Model) -> Self {
        Self(model)
    }
}

impl LearntSpeeds {
    /// Reads a `.traffic` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Model::open(path.as_ref()).map(Self).map_err(|cause| Error::file(path, cause))
    }

    /// The name of the file that they were read from, or else `learnt`.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// Writes a `.traffic` file.
    pub fn write(&self, out: impl Write) -> Result<(), Error> {
        Ok(self.0.contents().write(out)?)
    }
}
