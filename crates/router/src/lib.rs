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

mod area;
mod backdrop;
mod directions;
mod engine;
mod error;
mod features;
mod info;
mod isochrone;
mod layer;
mod leg;
mod map;
mod matrix;
mod options;
mod output;
mod place;
mod prefetch;
mod prepared;
mod reasons;
mod route;
mod router;
mod scenario;
mod search;
mod snapping;
mod tables;
mod trip;
#[doc(hidden)]
pub mod viewer;
mod weight;

pub use area::Area;
pub use directions::{Intersection, Mode, Modifier, Step, StepKind};
pub use error::{Error, ErrorKind};
pub use isochrone::{Isochrone, IsochroneOptions, IsochroneUnit};
pub use leg::{Leg, TrackPoint};
pub use map::{Map, Progress};
pub use matrix::Matrix;
pub use options::{Algorithm, Avoid, Direction, Optimize, Options, SnapTo, Speed, WhatIf};
pub use output::{ATTRIBUTION, Extras};
pub use place::{LatLon, Waypoint};
pub use route::{Route, Stats, Stop};
pub use route_planar::{IntersectionError, IntersectionId, IntersectionMap};
pub use route_profile::Profile;
pub use router::Router;
pub use tables::{BatchFormat, MatrixLayout, Places, Trips};
pub use weight::Totals;
