//! A request's options. Those in a JSON body are put into the query's spelling, so that one parser
//! reads both: `[[10, 20], null, [30, 5]]` becomes `10,20;;30,5`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use route_graph::limits::MAX_REQUEST_OPTIONS;
use serde_json::value::RawValue;

use crate::reply::{Code, Refusal, Result, quoted};

/// A value, or what was expected in its place.
pub type Parsed<T> = std::result::Result<T, String>;

pub struct Params<'a> {
    unread: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// The names that were looked for, which are all that the service knows.
    known: Vec<&'static str>,
}

impl<'a> Params<'a> {
    pub fn new(query: &'a str, body: &'a [u8]) -> Result<Self> {
        let mut unread: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
        if !body.is_empty() {
            let malformed = |cause| {
                Code::InvalidQuery.because(format!("the body must be a JSON object: {cause}"))
            };
            let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
            let members: BTreeMap<String, &RawValue> =
                serde_json::from_slice(body).map_err(malformed)?;
            for (name, value) in members {
                unread.push((name.into(), spell(value, &[";", ","]).map_err(malformed)?));
            }
        }
        if unread.len() > MAX_REQUEST_OPTIONS {
            return Err(Code::TooBig
                .because(format!("a request has at most {MAX_REQUEST_OPTIONS} options")));
        }
        Ok(Self { unread, known: Vec::with_capacity(32) })
    }

    /// Every value of an option, in order. An empty one counts as not given.
    pub fn texts(&mut self, name: &'static str) -> Vec<Cow<'a, str>> {
        self.known.push(name);
        let given = self.unread.extract_if(.., |(key, _)| key == name);
        given.map(|(_, text)| text).filter(|text| !text.is_empty()).collect()
    }

    /// Of two values the later wins, as clients that append to a URL expect.
    pub fn value<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<Option<T>> {
        let text = self.texts(name).pop();
        text.map(|text| parse(&text).map_err(|cause| malformed(name, &text, &cause))).transpose()
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.choice(name, &[("true", true), ("false", false)])
    }

    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&'static str, T)],
    ) -> Result<Option<T>> {
        self.value(name, |text| Ok(named(text, choices, |(name, _)| name)?.1))
    }

    /// The items between `separators`, of all the values of an option.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        separators: &[char],
        parse: impl Fn(&str) -> Parsed<T>,
    ) -> Result<Vec<T>> {
        let texts = self.texts(name);
        let items = texts.iter().flat_map(|text| text.split(separators)).map(str::trim);
        items.map(|item| parse(item).map_err(|cause| malformed(name, item, &cause))).collect()
    }

    /// One item for each coordinate, or none at all. An empty item is `None`.
    pub fn for_each_place<T>(
        &mut self,
        name: &'static str,
        places: usize,
        parse: impl Fn(&str) -> Parsed<T>,
    ) -> Result<Vec<Option<T>>> {
        let Some(text) = self.texts(name).pop() else { return Ok(Vec::new()) };
        let items = text.split(';').map(str::trim);
        let count = items.clone().count();
        if count != places {
            let message = format!(
                "{name} needs an element for each of {places} coordinates, but has {count}"
            );
            return Err(Code::InvalidOptions.because(message));
        }
        let parse = |item| parse(item).map_err(|cause| malformed(name, item, &cause));
        items.map(|item| (!item.is_empty()).then(|| parse(item)).transpose()).collect()
    }

    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    /// Refuses what nothing has read.
    pub fn finish(mut self) -> Result<()> {
        let Some((name, _)) = self.unread.first() else { return Ok(()) };
        self.known.sort_unstable();
        let (name, known) = (quoted(name), self.known.join(", "));
        Err(Code::InvalidQuery.because(format!("{name} is not an option here. These are: {known}")))
    }
}

fn malformed(name: &str, text: &str, cause: &str) -> Refusal {
    Code::InvalidQuery.because(format!("{name} {}: {cause}", quoted(text)))
}

/// Objects, and arrays nested too deeply, stay JSON.
fn spell<'a>(value: &'a RawValue, separators: &[&str]) -> serde_json::Result<Cow<'a, str>> {
    let json = value.get();
    Ok(match (json.as_bytes()[0], separators) {
        (b'n', _) => "".into(),
        (b'"', _) => serde_json::from_str::<String>(json)?.into(),
        (b'[', [separator, inner @ ..]) => {
            let mut text = String::new();
            for (index, item) in serde_json::from_str::<Vec<_>>(json)?.into_iter().enumerate() {
                text += if index > 0 { separator } else { "" };
                text += &spell(item, inner)?;
            }
            text.into()
        }
        _ => json.into(),
    })
}

/// The one of `values` whose name is `text`, in any letter case.
pub fn named<T: Copy>(text: &str, values: &[T], name: impl Fn(T) -> &'static str) -> Parsed<T> {
    let mut all = values.iter().copied();
    all.find(|&value| name(value).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = values.iter().map(|&value| name(value)).collect();
        format!("expected one of {}", names.join(", "))
    })
}

pub fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "expected a number".into())
}

pub fn whole<T: std::str::FromStr>(text: &str) -> Parsed<T> {
    text.trim().parse().map_err(|_| "expected a whole number".into())
}
