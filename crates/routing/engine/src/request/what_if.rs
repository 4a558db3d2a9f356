//! Changes to the map, and to the vehicle.

use route_graph::Error;
use route_profile::units;

use crate::request::area::Area;
use crate::request::speeds::Speed;

/// Changes to the map. They never alter a stored file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WhatIf {
    /// Kinds of road that no route may use.
    pub avoid: Vec<Avoid>,
    /// Areas that no route may enter.
    pub areas: Vec<Area>,
    /// OpenStreetMap ids of ways that no route may use.
    pub close: Vec<i64>,
    /// Speeds that replace the profile's. Of two for one way and direction, the later wins.
    pub speeds: Vec<Speed>,
    /// The vehicle's height in metres, held against `maxheight`.
    pub height_m: Option<f64>,
    /// The vehicle's width in metres, held against `maxwidth`.
    pub width_m: Option<f64>,
    /// The vehicle's weight in tonnes, held against `maxweight`.
    pub weight_t: Option<f64>,
    /// The vehicle's length in metres, held against `maxlength`.
    pub length_m: Option<f64>,
    /// The load on the vehicle's heaviest axle in tonnes, held against `maxaxleload`.
    pub axle_load_t: Option<f64>,
    /// Whether the vehicle carries dangerous goods, and so keeps off `hazmat=no`.
    pub hazmat: bool,
}

/// A kind of road to keep off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Avoid {
    /// Toll roads and toll booths.
    Toll,
    /// Motorways and their slip roads.
    Motorway,
    /// Ferries and shuttle trains.
    Ferry,
    /// Tunnels.
    Tunnel,
    /// Unpaved roads.
    Unpaved,
}

impl Avoid {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Toll, Self::Motorway, Self::Ferry, Self::Tunnel, Self::Unpaved];

    /// The name in lower case, such as `toll`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Toll => "toll",
            Self::Motorway => "motorway",
            Self::Ferry => "ferry",
            Self::Tunnel => "tunnel",
            Self::Unpaved => "unpaved",
        }
    }
}

impl WhatIf {
    /// Reads a length in metres, or with a unit as OpenStreetMap has them: `350 cm`, `11'6"`.
    pub fn parse_length_m(text: &str) -> Result<f64, Error> {
        units::length_m(text)
            .ok_or_else(|| Error::usage("expected a length, such as 3.5 or 11'6\""))
    }

    /// Reads a weight in tonnes, or with a unit as OpenStreetMap has them: `3500 kg`, `8000 lbs`.
    pub fn parse_weight_t(text: &str) -> Result<f64, Error> {
        units::weight_t(text)
            .ok_or_else(|| Error::usage("expected a weight, such as 7.5 or 3500kg"))
    }

    pub(crate) fn keep_off(&mut self, kind: Avoid) {
        if !self.avoid.contains(&kind) {
            self.avoid.push(kind);
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let sizes = [
            ("height", self.height_m),
            ("width", self.width_m),
            ("length", self.length_m),
            ("weight", self.weight_t),
            ("axle load", self.axle_load_t),
        ];
        for (name, size) in sizes {
            if let Some(size) = size.filter(|size| !(size.is_finite() && *size > 0.0)) {
                return Err(Error::usage(format_args!("the {name} must be above 0, not {size}")));
            }
        }
        self.speeds.iter().try_for_each(Speed::check)
    }
}
