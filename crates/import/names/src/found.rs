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
}

impl Found {
    /// The place, to be reached from its own street. `Map::named` adds its entrances.
    pub fn waypoint(&self) -> Waypoint {
        let mut waypoint = Waypoint::from(self.place);
        (waypoint.street, waypoint.is_named) = (self.street, true);
        waypoint
    }

    /// What of the text did not fit.
    pub fn notices(&self) -> Vec<String> {
        let number = self.missing_number.iter().map(|n| format!("house number {n} is not mapped"));
        let words = self.ignored.iter().map(|words| format!("\"{words}\" was ignored"));
        number.chain(words).map(|notice| printable(&notice)).collect()
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_vague =
            matches!(self.kind, Kind::Place | Kind::Station) && !self.category.is_empty();
        let what = if is_vague { self.category.replace('_', " ") } else { self.kind.name().into() };
        write!(f, "{} ({} at {})", printable(&self.label), printable(&what), self.place)?;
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
