//! The `when` of a rule: which tags and facts a way or node must have.

mod futile;

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::tag_list::{Tag, TagList};
use crate::{spelling, units};

/// What the evaluator works out about a way or node. A rule names it as `_kind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Fact {
    Kind,
    Invited,
    Pushed,
    WrongWay,
    Facing,
    Surface,
    Access,
    Country,
    Cycleway,
    Signed,
}

/// Each fact's name, and its values if they are few.
const FACTS: &[(&str, Fact, &str)] = &[
    ("_kind", Fact::Kind, ""),
    ("_country", Fact::Country, ""),
    ("_invited", Fact::Invited, "yes no"),
    ("_pushed", Fact::Pushed, "yes no"),
    ("_wrong_way", Fact::WrongWay, "yes no"),
    ("_signed", Fact::Signed, "yes no"),
    ("_cycleway", Fact::Cycleway, "track lane shared share_busway opposite no"),
    ("_facing", Fact::Facing, "yes no"),
    ("_surface", Fact::Surface, "smooth cobbled compacted loose soft"),
    ("_access", Fact::Access, "granted unknown dismount destination private denied"),
];

pub(crate) fn yes_or_no(fact: bool) -> &'static str {
    if fact { "yes" } else { "no" }
}

/// A way or node, as a rule sees it.
pub trait Subject<'a> {
    fn tags(&self) -> &TagList<'a>;
    fn fact(&self, fact: Fact) -> Option<&str>;
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
enum Key {
    Fact(Fact),
    /// Any of these keys.
    Tags(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
enum Value {
    Exactly(String),
    /// The text between the stars of `*alpine*`.
    Glob(Vec<String>),
    /// `true` is any value but `no`, and `false` is that or no tag.
    Set(bool),
    /// A figure from the first to the second.
    Within(f64, f64),
}

#[derive(Clone, Debug, Serialize)]
struct Test(Key, Vec<Value>);

/// Alternatives, each of tests that must all pass.
#[derive(Clone, Debug, Serialize)]
pub struct Pattern(Vec<Vec<Test>>);

impl Pattern {
    pub fn matches<'a>(&self, subject: &impl Subject<'a>) -> bool {
        self.0.iter().any(|tests| tests.iter().all(|test| test.passes(subject)))
    }

    /// A tag by which the subject matches.
    pub fn witness<'a>(&self, subject: &impl Subject<'a>) -> Option<Tag<'a>> {
        let tests = self.0.iter().find(|tests| tests.iter().all(|test| test.passes(subject)))?;
        tests.iter().find_map(|test| {
            let mut tags = test.keys().iter().filter_map(|key| subject.tags().tag(key));
            tags.find(|(key, value)| test.accepts(key, Some(value)))
        })
    }

    /// Whether it asks about a fact.
    pub fn names(&self, fact: Fact) -> bool {
        self.0.iter().flatten().any(|test| test.0 == Key::Fact(fact))
    }

    /// The tag keys that it names.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().flat_map(Test::keys).map(String::as_str)
    }
}

impl Test {
    fn keys(&self) -> &[String] {
        if let Key::Tags(keys) = &self.0 { keys } else { &[] }
    }

    #[inline]
    fn passes<'a>(&self, subject: &impl Subject<'a>) -> bool {
        match &self.0 {
            Key::Fact(fact) => self.accepts("", subject.fact(*fact)),
            Key::Tags(keys) => keys.iter().any(|key| self.accepts(key, subject.tags().get(key))),
        }
    }

    #[inline]
    fn accepts(&self, key: &str, found: Option<&str>) -> bool {
        let Some(found) = found else {
            return self.1.iter().any(|value| matches!(value, Value::Set(false)));
        };
        self.1.iter().any(|value| match value {
            Value::Exactly(text) => text == found,
            Value::Glob(parts) => fits(parts, found).is_some(),
            Value::Set(set) => *set != (found == "no"),
            Value::Within(low, high) => {
                units::figure(key, found).is_some_and(|figure| (*low..=*high).contains(&figure))
            }
        })
    }

    /// Refuses a value that is surely a slip.
    fn check(&self) -> Result<(), String> {
        let fact = FACTS.iter().find(|fact| self.0 == Key::Fact(fact.1));
        let is_kind = self.0 == Key::Fact(Fact::Kind) || self.keys() == ["highway"];
        let highways = [spelling::ROADS, spelling::OTHER_HIGHWAYS].join(" ");
        for value in &self.1 {
            let Value::Exactly(text) = value else { continue };
            if let Some(meant) = is_kind.then(|| spelling::meant(text, &highways, 1)).flatten() {
                return Err(format!("there is no highway={text}; did you mean `{meant}`?"));
            }
            if let Some((name, _, values)) = fact.filter(|fact| !fact.2.is_empty())
                && !values.split(' ').any(|value| value == text)
            {
                return Err(format!("`{name}` is one of {}", values.replace(' ', ", ")));
            }
        }
        if self.1.is_empty() { Err("an empty list matches nothing".into()) } else { Ok(()) }
    }
}

fn fits(parts: &[String], text: &str) -> Option<()> {
    let [first, middle @ .., last] = parts else { return None };
    let inner = text.strip_prefix(first.as_str())?.strip_suffix(last.as_str())?;
    middle.iter().try_fold(inner, |rest, part| Some(rest.split_once(part.as_str())?.1)).map(drop)
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        if let Some(fact) = FACTS.iter().find(|fact| fact.0 == name) {
            return Ok(Self::Fact(fact.1));
        }
        let keys: Vec<String> = name.split('|').map(|key| key.trim().into()).collect();
        let slip = keys.iter().find_map(|key| spelling::meant(key, spelling::COMMON_KEYS, 1));
        let problem = if name.starts_with('_') {
            let facts: Vec<_> = FACTS.iter().map(|fact| fact.0).collect();
            format!("there is no fact `{name}`; the facts are {}", facts.join(", "))
        } else if let Some(meant) = slip {
            format!("there is no key `{name}`; did you mean `{meant}`?")
        } else if keys.iter().any(String::is_empty) {
            "a key is empty".into()
        } else if spelling::SETTINGS.split(' ').any(|word| word == name && word.contains('_'))
            || name == "reluctance"
        {
            format!("`{name}` is no tag; put it on a line of its own, outside the braces")
        } else {
            return Ok(Self::Tags(keys));
        };
        Err(de::Error::custom(problem))
    }
}

fn value_of(text: &str) -> Result<Value, String> {
    let Some(rest) = text.strip_prefix(['<', '>']) else {
        return Ok(match text.contains('*') {
            true => Value::Glob(text.split('*').map(String::from).collect()),
            false => Value::Exactly(text.into()),
        });
    };
    let number = rest.trim_start_matches('=').trim().parse::<f64>().ok().filter(|n| n.is_finite());
    let number =
        number.ok_or(format!("`{text}` should compare with a bare number, as \">=2.5\" does"))?;
    Ok(match (text.starts_with('<'), rest.starts_with('=')) {
        (true, true) => Value::Within(f64::MIN, number),
        (true, false) => Value::Within(f64::MIN, number.next_down()),
        (false, true) => Value::Within(number, f64::INFINITY),
        (false, false) => Value::Within(number.next_up(), f64::INFINITY),
    })
}

/// One value, or a list of them.
struct Values(Vec<Value>);

impl<'de> Visitor<'de> for Values {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tag's value or a list of them, such as [\"track\", \"path\"]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![value_of(text).map_err(E::custom)?]))
    }

    fn visit_bool<E>(self, set: bool) -> Result<Self, E> {
        Ok(Self(vec![Value::Set(set)]))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(vec![Value::Within(number, number)]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Self(values)) = list.next_element()? {
            self.0.extend(values);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pattern {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tags in braces, such as { highway = \"track\" }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self, A::Error> {
        let mut tests = Vec::new();
        while let Some((key, Values(values))) = table.next_entry()? {
            let test = Test(key, values);
            test.check().map_err(de::Error::custom)?;
            tests.push(test);
        }
        // Facts are the quickest to look up, and the order as written means nothing.
        tests.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self(vec![tests]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Self(alternatives)) = list.next_element()? {
            self.0.extend(alternatives);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}
