//! A request's options, each as the query or the JSON body gave it.

use std::borrow::Cow;

use axum::body::Bytes;
use route_router::settings::{Given, SettingError};
use serde_json::{Map, Value};

use crate::reply::{Code, Refusal, Result, quoted};

/// Options in one request.
const MAX_OPTIONS: usize = 10_000;
/// A value takes many times its text's memory, so their number has a limit of its own.
const MAX_BODY_VALUES: usize = 1_000_000;

pub type Parsed<T> = std::result::Result<T, SettingError>;

/// A request's body.
pub enum Payload {
    None,
    Json(Bytes),
    File(Bytes),
}

impl Payload {
    pub fn len(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Json(bytes) | Self::File(bytes) => bytes.len(),
        }
    }
}

/// An option's value, from the query or from the body.
pub enum Param<'a> {
    Text(Cow<'a, str>),
    Json(Value),
}

impl Param<'_> {
    pub fn given(&self) -> Given<'_> {
        match self {
            Self::Text(text) => Given::Text(text),
            Self::Json(value) => Given::Json(value),
        }
    }
}

pub struct Params<'a> {
    unread: Vec<(Cow<'a, str>, Param<'a>)>,
    /// The names that were looked for, which are all that the service knows.
    known: Vec<&'static str>,
}

impl<'a> Params<'a> {
    pub fn new(query: &'a str, content: &Payload) -> Result<Self> {
        let pairs = form_urlencoded::parse(query.as_bytes()).take(MAX_OPTIONS + 1);
        let mut unread: Vec<_> = pairs.map(|(name, text)| (name, Param::Text(text))).collect();
        if let Payload::Json(body) = content {
            unread
                .extend(members(body)?.into_iter().map(|(name, v)| (name.into(), Param::Json(v))));
        }
        if unread.len() > MAX_OPTIONS {
            let message = format!("a request has at most {MAX_OPTIONS} options");
            return Err(Code::TooBig.because(message));
        }
        Ok(Self { unread, known: Vec::with_capacity(48) })
    }

    /// The members of a JSON object, such as one within a body.
    pub fn of(object: Value) -> Self {
        let members = if let Value::Object(members) = object { members } else { Map::new() };
        let unread = members.into_iter().map(|(name, value)| (name.into(), Param::Json(value)));
        Self { unread: unread.collect(), known: Vec::new() }
    }

    /// Adds a value, which then wins.
    pub fn push(&mut self, name: impl Into<Cow<'a, str>>, value: Param<'a>) {
        self.unread.push((name.into(), value));
    }

    /// What nothing has read.
    pub fn into_unread(self) -> impl Iterator<Item = (Cow<'a, str>, Param<'a>)> {
        self.unread.into_iter().filter(|(_, value)| !is_empty(value.given()))
    }

    /// Every value of an option, in order. An empty one counts as not given.
    pub fn all(&mut self, name: &'static str) -> Vec<Param<'a>> {
        self.known.push(name);
        // Most options are not given, and this finds that soonest.
        if self.unread.iter().all(|(key, _)| key != name) {
            return Vec::new();
        }
        let values = self.unread.extract_if(.., |(key, _)| key == name).map(|(_, value)| value);
        values.filter(|value| !is_empty(value.given())).collect()
    }

    /// Of two values the later wins, as clients that append to a URL expect.
    pub fn last(&mut self, name: &'static str) -> Option<Param<'a>> {
        self.all(name).pop()
    }

    pub fn value<T>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(Given<'_>) -> Parsed<T>,
    ) -> Result<Option<T>> {
        self.last(name).map(|value| read(name, value.given(), parse)).transpose()
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.value(name, |given| given.switch())
    }

    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&'static str, T)],
    ) -> Result<Option<T>> {
        self.value(name, |given| Ok(given.named(choices, |(name, _)| name)?.1))
    }

    /// The items of all the values of an option. In a text, `separators` part them.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        separators: &[char],
        parse: impl Fn(Given<'_>) -> Parsed<T>,
    ) -> Result<Vec<T>> {
        let values = self.all(name);
        let items = values.iter().flat_map(|value| value.given().items(separators));
        items.map(|item| read(name, item, &parse)).collect()
    }

    /// One item for each coordinate, or none at all. An empty item is `None`.
    pub fn for_each_place<T>(
        &mut self,
        name: &'static str,
        places: usize,
        parse: impl Fn(Given<'_>) -> Parsed<T>,
    ) -> Result<Vec<Option<T>>> {
        let Some(value) = self.last(name) else { return Ok(Vec::new()) };
        let items = value.given().items(&[';']);
        if items.len() != places {
            return Err(Code::InvalidOptions.because(format!(
                "{name} needs an element for each of {places} coordinates, but has {}",
                items.len()
            )));
        }
        let element = |item| (!is_empty(item)).then(|| read(name, item, &parse)).transpose();
        items.into_iter().map(element).collect()
    }

    /// Refuses what nothing has read.
    pub fn finish(mut self) -> Result<()> {
        let Some((name, _)) = self.unread.first() else { return Ok(()) };
        self.known.sort_unstable();
        let (name, known) = (quoted(name), self.known.join(", "));
        Err(Code::InvalidQuery.because(format!("{name} is not an option here. These are: {known}")))
    }
}

fn members(body: &[u8]) -> Result<Map<String, Value>> {
    if body.iter().filter(|byte| matches!(byte, b',' | b';')).count() > MAX_BODY_VALUES {
        return Err(Code::TooBig.because(format!("a body has at most {MAX_BODY_VALUES} values")));
    }
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    serde_json::from_slice(body).map_err(|cause| {
        Code::InvalidQuery.because(format!("the body must be a JSON object: {cause}"))
    })
}

fn is_empty(given: Given<'_>) -> bool {
    match given {
        Given::Json(Value::Array(items)) => items.is_empty(),
        Given::Json(value) => value.is_null() || value == "",
        _ => matches!(given, Given::Text("")),
    }
}

/// What `parse` makes of a value of the option `name`.
pub fn read<T>(
    name: &str,
    given: Given<'_>,
    parse: impl FnOnce(Given<'_>) -> Parsed<T>,
) -> Result<T> {
    parse(given).map_err(|error| refusal(name, given, error))
}

fn refusal(name: &str, given: Given<'_>, error: SettingError) -> Refusal {
    match error {
        SettingError::Malformed(cause) => {
            Code::InvalidQuery.because(format!("{name} {}: {cause}", shown(given)))
        }
        SettingError::Refused(cause) => Code::InvalidValue.because(format!("{name}: {cause}")),
    }
}

pub fn shown(given: Given<'_>) -> String {
    match given {
        Given::Json(value) if !value.is_string() => quoted(&value.to_string()),
        _ => quoted(&given.text().unwrap_or_default()),
    }
}

/// `1,2` or `[1, 2]`.
pub fn pair(given: Given<'_>) -> Parsed<(f64, f64)> {
    match given.items(&[','])[..] {
        [first, second] => Ok((first.number()?, second.number()?)),
        _ => Err(SettingError::Malformed("expected two numbers and a comma".into())),
    }
}
