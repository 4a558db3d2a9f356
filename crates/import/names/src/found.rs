//! What a search gives.

use std::fmt;

use route_graph::words::printable;
use route_graph::{LatLon, Waypoint};

use crate::kinds::Kind;

/// A place that fits a text. It displays as its label, kind and position, and what did not fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Its name or address, and the town or district that it lies in.
    pub label: String,
    /// What it is.
    pub kind: Kind,
    /// The value of its main tag, such as `restaurant`; it may be empty.
    pub category: String,
    /// `node`, `way` or `relation`.
    pub osm_type: &'static str,
    /// Its id in OpenStreetMap. A street gives one of its ways, and a postcode one of its houses.
    pub osm_id: i64,
    /// Where it is.
    pub place: LatLon,
    /// The id of the nearest way of its own street.
    pub street: Option<i64>,
    /// The house number that was typed, if the map has none such in this street.
    pub missing_number: Option<String>,
    /// The typed words that played no part, such as a country's name.
    pub ignored: Option<String>,
    /// Why it may not be the place that was meant, apart from a missing number.
    pub doubt: Option<String>,
    /// How far it is from the coordinates that were asked about, if any were.
    pub distance_m: Option<f64>,
}

/// Why a match is only approximate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    Unfinished,
    OtherName,
    OtherTown,
    OtherPostcode,
    UnknownArea,
    UnknownWords,
}

impl Doubt {
    pub fn about(self, words: &str) -> String {
        let cause = match self {
            Self::Unfinished => "is only a part of the name",
            Self::OtherName => "is not quite its name",
            Self::OtherTown => "is another town",
            Self::OtherPostcode => "is not its postcode on the map",
            Self::UnknownArea => "is no town or postcode that the map knows there",
            Self::UnknownWords => "may belong to another place",
        };
        format!("\"{words}\" {cause}")
    }
}

impl Found {
    /// The place, to be reached from its own street. `Map::named` adds its entrances.
    pub fn waypoint(&self) -> Waypoint {
        let mut waypoint = Waypoint::from(self.place);
        (waypoint.street, waypoint.is_named) = (self.street, true);
        waypoint
    }

    /// Whether it only stands in for what was asked for, as a street does for a house that is not
    /// mapped, or may be another place. [`Found::notices`] says why.
    pub fn is_approximate(&self) -> bool {
        self.missing_number.is_some() || self.doubt.is_some()
    }

    /// Its kind in words, or its category where that says more.
    pub(crate) fn what(&self) -> String {
        let is_vague =
            matches!(self.kind, Kind::Place | Kind::Station) && !self.category.is_empty();
        if is_vague { self.category.replace('_', " ") } else { self.kind.name().into() }
    }

    /// `ok` or `approximate`.
    pub fn status(&self) -> &'static str {
        if self.is_approximate() { "approximate" } else { "ok" }
    }

    /// Its label, followed by its notices if it is approximate.
    pub fn graded_label(&self) -> String {
        let notices = if self.is_approximate() { self.notices() } else { Vec::new() };
        [vec![self.label.clone()], notices].concat().join("; ")
    }

    /// What of the text did not fit.
    pub fn notices(&self) -> Vec<String> {
        let number = self.missing_number.iter().map(|n| format!("house number {n} is not mapped"));
        let words = self.ignored.iter().map(|words| format!("\"{words}\" was ignored"));
        number.chain(self.doubt.clone()).chain(words).map(|notice| printable(&notice)).collect()
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.what();
        write!(f, "{} ({} at {})", printable(&self.label), printable(&what), self.place)?;
        self.distance_m.iter().try_for_each(|metres| write!(f, "; {metres:.0} m away"))?;
        self.notices().iter().try_for_each(|notice| write!(f, "; {notice}"))
    }
}

/// The one place that a text means, if there is one.
#[derive(Clone, Debug, PartialEq)]
pub enum Resolution {
    /// One place fits best.
    One(Found),
    /// Places far apart fit equally.
    Several(Vec<Found>),
    /// No place fits.
    Nothing,
}
