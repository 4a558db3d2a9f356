//! A place in a table, given by coordinates or in words.

use route_graph::{Error, ErrorKind, LatLon, Waypoint};

use crate::cells::{self, Flaw};

/// Finds an address on a map.
pub type Locate<'a> = &'a (dyn Fn(&str) -> Result<Address, Error> + Sync);

/// What an address was taken for.
#[derive(Clone, Debug)]
pub struct Address {
    pub waypoint: Waypoint,
    pub label: String,
    /// Whether only its street was found, or it may be another place.
    pub is_rough: bool,
}

/// A place as a table gives it. Tables are long, so all but the usual case is boxed.
#[derive(Clone, Debug)]
pub enum Location {
    At(LatLon),
    /// An address that is yet to be looked up.
    Words(Box<str>),
    Found(Box<Address>),
    Flawed(Box<Flaw>),
}

impl From<Result<LatLon, Flaw>> for Location {
    fn from(place: Result<LatLon, Flaw>) -> Self {
        place.map_or_else(Self::flawed, Self::At)
    }
}

impl From<Waypoint> for Location {
    fn from(waypoint: Waypoint) -> Self {
        match waypoint == waypoint.place.into() {
            true => Self::At(waypoint.place),
            false => {
                Self::Found(Address { waypoint, label: String::new(), is_rough: false }.into())
            }
        }
    }
}

impl Location {
    pub fn flawed(flaw: impl Into<Flaw>) -> Self {
        Self::Flawed(Box::new(flaw.into()))
    }

    /// An address, which may also be a pair of coordinates.
    pub fn address(text: &[u8]) -> Self {
        match cells::text(text.trim_ascii()) {
            Ok("") => Self::flawed("its address is empty".to_owned()),
            Ok(text) => text.parse().map_or_else(|_| Self::Words(text.into()), Self::At),
            Err(cause) => Self::flawed(cause),
        }
    }

    /// Looks up its address, if it has one.
    pub fn locate(&mut self, locate: Locate<'_>) {
        if let Self::Words(text) = self {
            *self = match locate(text) {
                Ok(address) => Self::Found(address.into()),
                Err(error) => Self::flawed(Flaw { kind: error.kind(), ..error.to_string().into() }),
            };
        }
    }

    #[inline]
    pub fn waypoint(&self) -> Result<Waypoint, ErrorKind> {
        match self {
            &Self::At(place) => Ok(place.into()),
            Self::Found(address) => Ok(address.waypoint),
            Self::Words(_) => Err(ErrorKind::NoMatch),
            Self::Flawed(flaw) => Err(flaw.kind),
        }
    }

    /// Whether its address was found only in part.
    #[inline]
    pub fn is_rough(&self) -> bool {
        matches!(self, Self::Found(address) if address.is_rough)
    }

    /// Whether it was given by a name or an address.
    pub fn is_named(&self) -> bool {
        matches!(self, Self::Words(_)) || !self.label().is_empty()
    }

    /// What its address was taken for. Empty for any other place.
    pub fn label(&self) -> &str {
        match self {
            Self::Found(address) => &address.label,
            _ => "",
        }
    }
}
