//! What a router is asked to do.

use crate::{Area, Profile};

/// How a [`Router`](crate::Router) travels and searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The way of travelling.
    pub profile: Profile,
    /// What is minimised.
    pub optimize: Optimize,
    /// How routes are found. Every choice gives the same cost.
    pub algorithm: Algorithm,
    /// What a place snaps to.
    pub snap: SnapTo,
    /// How far a place may be from a usable road, in metres. The default is 2000.
    pub max_snap_m: f64,
    /// Whether a route may not turn round at a via point. By default it may.
    pub continue_straight: bool,
    /// Whether errors and notices give their cause, which can take a search of the whole map.
    /// By default they do.
    pub explain: bool,
    /// Changes to the map, for this router alone.
    pub what_if: WhatIf,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            profile: Profile::default(),
            optimize: Optimize::default(),
            algorithm: Algorithm::default(),
            snap: SnapTo::default(),
            max_snap_m: 2000.0,
            continue_straight: false,
            explain: true,
            what_if: WhatIf::default(),
        }
    }
}

/// What is minimised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimize {
    /// Seconds, weighted by the profile's preferences.
    #[default]
    Time,
    /// Metres.
    Distance,
}

impl Optimize {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Time, Self::Distance];

    /// `time` or `distance`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Distance => "distance",
        }
    }
}

/// How routes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method at hand.
    #[default]
    Auto,
    /// A* with a straight-line bound.
    AStar,
    /// Dijkstra's algorithm.
    Dijkstra,
}

impl Algorithm {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Auto, Self::AStar, Self::Dijkstra];

    /// `auto`, `astar` or `dijkstra`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::AStar => "astar",
            Self::Dijkstra => "dijkstra",
        }
    }
}

/// What a place snaps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapTo {
    /// The nearest point along a usable road.
    #[default]
    Road,
    /// The nearest node at which usable ways meet or end.
    Node,
}

impl SnapTo {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Road, Self::Node];

    /// `road` or `node`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Road => "road",
            Self::Node => "node",
        }
    }
}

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

/// The speed on one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speed {
    /// The way's OpenStreetMap id.
    pub way_id: i64,
    /// The speed in km/h. Zero closes the way.
    pub kmh: f64,
    /// The direction in which it holds.
    pub direction: Direction,
}

impl Speed {
    /// `kmh` on the way `way_id`.
    pub fn new(way_id: i64, kmh: f64, direction: Direction) -> Self {
        Self { way_id, kmh, direction }
    }
}

/// A direction of travel, relative to the order of a way's nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// Either.
    #[default]
    Both,
    /// With the way.
    Forward,
    /// Against the way.
    Backward,
}
