//! Finds the rules that can never match, which their authors would otherwise take to work.

use super::{FACTS, Fact, Key, Pattern, Test, Value};
use crate::signed::{NETWORKS, SignedKind};
use crate::spelling::ROADS;
use crate::world::Country;

/// The keys whose values are words, never figures.
const KEYS_OF_WORDS: &str = "highway surface smoothness tracktype sac_scale service access barrier \
    trail_visibility cycleway sidewalk footway";
/// The values of `highway` that only nodes have, and those that both nodes and ways have.
const ON_NODES: &str = "traffic_signals stop give_way turning_circle turning_loop mini_roundabout";
const ON_BOTH: &str = "steps elevator platform construction";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

impl Pattern {
    /// Why one of its alternatives matches no way, or no node.
    pub(crate) fn futility(&self, is_of_nodes: bool) -> Option<String> {
        if self.0.is_empty() {
            return Some("an empty list matches nothing".into());
        }
        self.0.iter().flatten().find_map(|test| test.futility(is_of_nodes))
    }

    /// Whether it is sure to match whatever `other` does, or anything if there is no other.
    pub(crate) fn covers(&self, other: Option<&Self>) -> bool {
        let follows = |wide: &Test, narrow: &[Test]| {
            narrow.iter().any(|test| test.0 == wide.0 && test.1.iter().all(|v| wide.1.contains(v)))
        };
        let is_covered =
            |narrow: &[Test]| self.0.iter().any(|tests| tests.iter().all(|t| follows(t, narrow)));
        other.map_or_else(|| is_covered(&[]), |other| other.0.iter().all(|tests| is_covered(tests)))
    }
}

impl Test {
    fn futility(&self, is_of_nodes: bool) -> Option<String> {
        match &self.0 {
            Key::Fact(fact) => self.futility_of_fact(*fact, is_of_nodes),
            Key::Tags(keys) => keys.iter().find_map(|key| self.futility_of_tag(key, is_of_nodes)),
        }
    }

    fn futility_of_fact(&self, fact: Fact, is_of_nodes: bool) -> Option<String> {
        let &(name, _, values) = FACTS.iter().find(|known| known.1 == fact)?;
        let is_known = match fact {
            Fact::Access | Fact::Invited => true,
            Fact::Facing => is_of_nodes,
            _ => !is_of_nodes,
        };
        if !is_known {
            let [has, table] = if is_of_nodes { ["ways", "rule"] } else { ["nodes", "node"] };
            return Some(format!("only {has} have `{name}`, so it belongs in a `[[{table}]]`"));
        }
        match fact {
            Fact::Kind if self.1 == [Value::Set(false)] => Some("every way has a `_kind`".into()),
            Fact::Kind => self.futility_of_tag("highway", false),
            Fact::Country => self.texts().find_map(|code| {
                Country::coded(code).is_none_or(|country| country.code() != code).then(|| {
                    format!("`{code}` is no code in the table of countries, which has such as `DE`")
                })
            }),
            _ => self.is_none_of(name, values),
        }
    }

    fn futility_of_tag(&self, key: &str, is_of_nodes: bool) -> Option<String> {
        if key.contains('=') {
            return Some(format!("`{key}` is no key; write the key, then = and its value"));
        }
        if SignedKind::ALL.iter().any(|kind| kind.key() == key) {
            let on_nodes = || format!("only ways have `{key}`, so it belongs in a `[[rule]]`");
            return is_of_nodes.then(on_nodes).or_else(|| self.is_none_of(key, NETWORKS));
        }
        if is_among(KEYS_OF_WORDS, key) && self.1.iter().any(|v| matches!(v, Value::Within(..))) {
            return Some(format!("the values of `{key}` are words, so list those that are meant"));
        }
        self.texts().find_map(|text| match (key, text) {
            ("route", "bicycle" | "mtb" | "hiking" | "foot") => {
                let kind = if text == "foot" { "hiking" } else { text };
                Some(format!(
                    "route={text} is on relations; its ways match `\"route:{kind}\" = true`"
                ))
            }
            ("network", _) if text != "yes" && is_among(NETWORKS, text) => {
                let kind = if text.ends_with("cn") { "bicycle" } else { "hiking" };
                Some(format!(
                    "network={text} is on relations; its ways match `\"route:{kind}\" = \"{text}\"`"
                ))
            }
            ("type", "route") => {
                Some("type=route is on relations; its ways match `_signed = true`".into())
            }
            _ if is_among(KEYS_OF_WORDS, key) && text.contains(['|', ',']) => Some(format!(
                "`{text}` is one value; write several as a list, such as [\"a\", \"b\"]"
            )),
            ("highway", _) if !is_of_nodes && is_among(ON_NODES, text) => {
                Some(format!("only nodes have highway={text}, so it belongs in a `[[node]]`"))
            }
            ("highway", _) if is_of_nodes && is_among(ROADS, text) && !is_among(ON_BOTH, text) => {
                Some(format!("only ways have highway={text}, so it belongs in a `[[rule]]`"))
            }
            _ => None,
        })
    }

    /// Says so if one of its values fits none of those that there are.
    fn is_none_of(&self, name: &str, values: &str) -> Option<String> {
        let may_lack = matches!(self.0, Key::Tags(_));
        let fits = |value: &Value| {
            let alone = Self(self.0.clone(), vec![value.clone()]);
            values.split(' ').any(|known| alone.accepts("", Some(known)))
                || may_lack && alone.accepts("", None)
        };
        (!self.1.iter().all(fits))
            .then(|| format!("`{name}` is one of {}", values.replace(' ', ", ")))
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.1.iter().filter_map(|value| match value {
            Value::Exactly(text) => Some(text.as_str()),
            _ => None,
        })
    }
}
