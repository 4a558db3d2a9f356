//! Exact offline routes, matrices and isochrones on OpenStreetMap extracts.
//!
//! Open a [`Map`], make a [`Router`] from it with some [`Options`], and ask:
//!
//! ```
//! use route_router::{LatLon, Map, Options, Profile};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
//! let map = Map::open(path)?;
//! let mut options = Options::default();
//! options.profile = Profile::Bike;
//! let places: [LatLon; 2] = ["60.1675,24.9380".parse()?, "60.1755,24.9500".parse()?];
//! let route = map.router(options)?.route(&places)?;
//!
//! assert!((1100.0..2000.0).contains(&route.totals().distance_m));
//! route.write_geojson(std::io::stdout(), &Default::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod building;
pub mod decimal;
pub mod geometry;
mod html;
mod inventory;
mod map;
mod matching;
mod matrix;
mod names;
mod picture;
mod prepare;
mod route;
mod router;
pub mod settings;
mod tables;
mod tiles;
mod times;
mod tours;
pub mod viewer;
mod writing;

pub use analysis::{
    Fault, FaultKind, Faults, Isochrone, IsochroneOptions, IsochroneUnit, Isochrones, Load, Loads,
};
pub use building::{Contents, Estimate};
pub use map::Map;
pub use matching::{
    Break, Cause, Fix, Match, MatchFormat, MatchOptions, Matched, Part, Placed, Trace,
    TraceOptions, Traces, Unused,
};
pub use matrix::Matrix;
pub use names::{Found, Located, PlaceKind, is_text, write_found_csv, write_found_geojson};
pub use route::{Leg, Route};
pub use route_directions::{
    Arm, Classes, Intersection, Lane, Mode, Modifier, Passage, Step, StepKind,
};
pub use route_directions::{Language, Units};
pub use route_engine::leg::TrackPoint;
pub use route_engine::request::{
    Algorithm, Area, Avoid, Direction, LearntSpeeds, Optimize, Options, SnapTo, Speed, Traffic,
    WhatIf,
};
pub use route_engine::search::Stats;
pub use route_engine::{Stop, Totals};
pub use route_formats::Extras;
pub use route_graph::{
    ATTRIBUTION, Approach, Cancel, Error, ErrorKind, LatLon, Progress, Threads, Waypoint,
};
pub use route_input::time::Time;
pub use route_profile::{Profile, Rules};
pub use route_teaching::planar::{IntersectionError, IntersectionId, IntersectionMap};
pub use router::Router;
pub use tables::{BatchFormat, Details, Figures, Journey, MatrixLayout, Places, Segment, Trips};
pub use tiles::SpeedTile;
pub use times::{Climb, HeldOut, LearningReport, Learnt};
pub use tours::{Choice, Trip, TripEnd, TripOptions};
pub use writing::RouteFormat;
