//! The formats of results.

use std::fmt;
use std::str::FromStr;

use route_graph::Error;

/// A format of a result. Each kind of result lists those that it has as its `FORMATS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A FeatureCollection.
    Geojson,
    /// Plain text for a person.
    Text,
    /// GPX 1.1.
    Gpx,
    /// A picture.
    Svg,
    /// A web page over the map's own roads. It is complete in itself, and makes no request.
    Html,
    /// A table.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Geojson, Self::Text, Self::Gpx, Self::Svg, Self::Html, Self::Csv];

    /// Its name, and then any other extension of its files.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Geojson => &["geojson", "json"],
            Self::Text => &["text", "txt"],
            Self::Gpx => &["gpx"],
            Self::Svg => &["svg"],
            Self::Html => &["html", "htm"],
            Self::Csv => &["csv"],
        }
    }

    /// The name in lower case, such as `geojson`.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Fails unless it is one of the `formats` of some result.
    pub fn check_among(self, formats: &[Self]) -> Result<(), Error> {
        if formats.contains(&self) {
            return Ok(());
        }
        let names = listed(formats);
        Err(Error::usage(format_args!(
            "this cannot be written as {self}; the option `format` may be {names}"
        )))
    }
}

fn listed(formats: &[Format]) -> String {
    formats.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named =
            |format: &Self| format.names().iter().any(|name| name.eq_ignore_ascii_case(text));
        let unknown = || {
            Error::usage(format_args!(
                "{text:?} is no format; expected one of {}",
                listed(Self::ALL)
            ))
        };
        Self::ALL.iter().copied().find(is_named).ok_or_else(unknown)
    }
}
