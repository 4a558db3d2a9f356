//! What a map holds, as far as that is known without reading it.

use route_profile::Rules;

use crate::map::Map;

impl Map {
    /// The name by which messages refer to it: its file's path, or the paths of its extracts.
    pub fn name(&self) -> &str {
        &self.0.0.name
    }

    /// How many roads it has. A road runs from one junction to the next.
    pub fn road_count(&self) -> usize {
        self.0.network().roads.len()
    }

    /// Whether it has heights.
    pub fn has_heights(&self) -> bool {
        self.0.network().heights.is_some()
    }

    /// Whether a profile has been applied to its roads, so that a router for it is made at once.
    pub fn has_profile(&self, rules: &Rules) -> bool {
        self.0.built_layer(rules).is_some()
    }
}
