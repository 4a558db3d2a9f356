//! The option `filters`.

use route_router::settings::Given;
use serde_json::{Map, Value};

use super::query::{Query, list, object};
use super::warnings::Warnings;
use crate::reply::Result;
use crate::request::params::read;

/// Valhalla's filter keys for what OSRM calls annotations.
const ANNOTATIONS: [(&str, &str); 5] = [
    ("shape_attributes.time", "duration"),
    ("shape_attributes.length", "distance"),
    ("shape_attributes.speed", "speed"),
    ("shape_attributes.speed_limit", "maxspeed"),
    ("shape_attributes.closure", "closure"),
];

/// Which attributes are wanted.
pub struct Filter {
    pub keys: Vec<String>,
    /// Whether those are the ones that are wanted, or else the ones that are not.
    pub includes: bool,
}

impl Filter {
    pub fn read(query: &mut Query<'_>) -> Result<Self> {
        let mut filters = object(&mut query.params, "filters")?;
        let action = filters.choice("action", &[("include", true), ("exclude", false)])?;
        let key = |key: &Value| {
            let given = Given::Json(key);
            read("attributes", given, |given| given.text().map(String::from))
        };
        let mut keys: Vec<_> =
            list(&mut filters, "attributes")?.iter().map(key).collect::<Result<_>>()?;
        if action.is_none() && !std::mem::take(&mut keys).is_empty() {
            query.warnings.add("the filters have no action, so they were ignored");
        }
        query.warnings.of_unread("filters.", filters);
        keys.sort_unstable();
        keys.dedup();
        Ok(Self { keys, includes: action == Some(true) })
    }

    pub fn wants(&self, key: &str) -> bool {
        self.keys.binary_search_by(|own| own.as_str().cmp(key)).is_ok() == self.includes
    }

    /// The wanted members of an object. Each one's key is its name after `prefix`.
    pub fn members(&self, prefix: &str, object: Value) -> Map<String, Value> {
        let Value::Object(mut members) = object else { return Map::new() };
        members.retain(|name, value| !value.is_null() && self.wants(&format!("{prefix}{name}")));
        members
    }

    /// OSRM's names for what it includes.
    pub fn annotations(&self, warnings: &mut Warnings) -> Vec<&'static str> {
        let annotation = |key: &String| {
            let found = ANNOTATIONS.iter().find(|(theirs, _)| theirs == key);
            found.map(|(_, ours)| *ours).or_else(|| {
                warnings.ignored(key);
                None
            })
        };
        self.keys.iter().filter(|_| self.includes).filter_map(annotation).collect()
    }
}
