//! The columns after `status`, which a table has only on request.

use route_analysis::details::Details;
use route_graph::digits::tenths;
use route_input::location::Location;
use serde_json::{Map, Value, json};

use super::cells::push_text;

const DETAIL_NAMES: [&str; 5] = ["from_snap_m", "to_snap_m", "moved", "ferry_m", "toll_m"];
const MATCH_NAMES: [&str; 2] = ["from_match", "to_match"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct OptionalColumns {
    pub details: bool,
    /// Whether to say what the start's address was taken for, and the goal's.
    pub matches: [bool; 2],
}

impl OptionalColumns {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let details = DETAIL_NAMES.into_iter().filter(move |_| self.details);
        details.chain((0..2).filter(move |&end| self.matches[end]).map(|end| MATCH_NAMES[end]))
    }

    /// The names of the `usual` columns and these.
    pub fn header(self, usual: &str) -> Vec<u8> {
        let more: String = self.names().flat_map(|name| [",", name]).collect();
        format!("{usual}{more}").into()
    }

    fn values(self, details: impl FnOnce() -> Option<Details>, ends: [&Location; 2]) -> Vec<Value> {
        let mut values = Vec::new();
        if self.details {
            let metres = |figure| json!(tenths(figure));
            values.extend(details().map_or(Default::default(), |d| {
                [
                    metres(d.from_snap_m),
                    metres(d.to_snap_m),
                    d.moved.into(),
                    metres(d.ferry_m),
                    metres(d.toll_m),
                ]
            }));
        }
        values.extend((0..2).filter(|&end| self.matches[end]).map(|end| ends[end].label().into()));
        values
    }

    /// Appends these columns to a row of CSV.
    #[inline]
    pub fn push_cells(
        self,
        out: &mut Vec<u8>,
        details: impl FnOnce() -> Option<Details>,
        ends: [&Location; 2],
    ) {
        if self != Self::default() {
            for value in self.values(details, ends) {
                out.push(b',');
                match value {
                    Value::Null => {}
                    Value::String(text) => push_text(out, text.as_bytes()),
                    other => out.extend(other.to_string().bytes()),
                }
            }
        }
    }

    pub fn add_properties(
        self,
        properties: &mut Map<String, Value>,
        details: impl FnOnce() -> Option<Details>,
        ends: [&Location; 2],
    ) {
        properties.extend(self.names().map(String::from).zip(self.values(details, ends)));
    }
}
