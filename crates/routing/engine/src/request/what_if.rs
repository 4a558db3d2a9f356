//! Changes to the map, and to the vehicle.

use route_graph::Error;
use route_input::speeds::Speed;
use route_profile::Vehicle;

use crate::request::area::Area;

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
    /// Whether it asks for no change at all.
    pub fn is_empty(&self) -> bool {
        let Self { avoid, areas, close, speeds, hazmat, .. } = self;
        let sizes = [self.height_m, self.width_m, self.length_m, self.weight_t, self.axle_load_t];
        avoid.len() + areas.len() + close.len() + speeds.len() == 0 && sizes == [None; 5] && !hazmat
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let largest = Vehicle::LARGEST;
        let sizes = [
            ("height", self.height_m, largest.height_m, "metres"),
            ("width", self.width_m, largest.width_m, "metres"),
            ("length", self.length_m, largest.length_m, "metres"),
            ("weight", self.weight_t, largest.weight_t, "tonnes"),
            ("axle load", self.axle_load_t, largest.axle_load_t, "tonnes"),
        ];
        for (name, size, most, unit) in sizes {
            if let Some(size) = size.filter(|size| !(*size > 0.0 && *size <= most)) {
                return Err(Error::usage(format_args!(
                    "the {name} is in {unit}, and must be above 0 and at most {most}, not {size}"
                )));
            }
        }
        self.speeds.iter().try_for_each(Speed::check)
    }
}
