//! What a map holds, as far as that is known without reading it.

use route_profile::Profile;

use crate::map::Map;

impl Map {
    /// The name by which messages refer to it: its file's path, or the paths of its extracts.
    pub fn name(&self) -> &str {
        &self.inner.0.name
    }

    /// How many roads it has. A road runs from one junction to the next.
    pub fn road_count(&self) -> usize {
        self.inner.network().roads.len()
    }

    /// Whether it has heights.
    pub fn has_heights(&self) -> bool {
        self.inner.network().heights.is_some()
    }

    /// Whether a profile has been applied to its roads, so that a router for it is made at once.
    pub fn has_profile(&self, profile: Profile) -> bool {
        self.inner.built_layer(&profile.into()).is_some()
    }
}
