//! What can go wrong with an intersection map.

use crate::planar::IntersectionId;

/// Why an intersection map could not be read or searched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IntersectionError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The data is no intersection map. The text names the place and the cause.
    #[error("{0}")]
    Malformed(String),
    /// The map has no intersection with this id.
    #[error("there is no intersection {0}")]
    UnknownId(IntersectionId),
}
