//! The names that help a reader to find their way on a map.

use route_graph::Point;

use crate::gazetteer::Gazetteer;
use crate::kinds::{Kind, LANDMARK_IMPORTANCE};

/// A town, a district, a station or a landmark.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Its main name.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// The value of its main tag, such as `village` or `park`.
    pub category: String,
    /// Its middle.
    pub point: Point,
}

/// The most important first.
pub fn labels(gazetteer: &Gazetteer) -> impl Iterator<Item = Label> {
    let shown = gazetteer.entries.iter().filter(|entry| match entry.kind() {
        // Addresses give only a rough idea of where their town is.
        Kind::Town | Kind::District => !entry.is_inferred(),
        Kind::Station => true,
        Kind::Place => entry.importance >= LANDMARK_IMPORTANCE && !entry.is_region(),
        _ => false,
    });
    shown.map(|entry| Label {
        name: gazetteer.name(entry.name).into(),
        kind: entry.kind(),
        category: gazetteer.note(entry.category).into(),
        point: entry.point,
    })
}
