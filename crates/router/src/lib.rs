//! Exact offline routes, matrices and isochrones on OpenStreetMap extracts.
//!
//! Open a [`Map`], make a [`Router`] from it with some [`Options`], and ask:
//!
//! ```
//! use route_router::{Format, LatLon, Map, Options, Profile};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
//! let map = Map::open(path)?;
//! let mut options = Options::default();
//! options.profile = Profile::Bike;
//! let places: [LatLon; 2] = ["60.1675,24.9380".parse()?, "60.1755,24.9500".parse()?];
//! let route = map.router(options)?.route(&places)?;
//!
//! assert!((1100.0..2000.0).contains(&route.totals().distance_m));
//! route.write(Format::Geojson, std::io::stdout(), &Default::default())?;
//! # Ok::<(), route_router::Error>(())
//! ```
//!
//! - Whatever can fail returns the one [`Error`], also for a damaged file and for a [`Cancel`].
//! - A result keeps its [`Place`]s, its options and its [`Notice`]s. Its `write` takes any of its
//!   [`Format`]s.
//! - Long calls report to the function of [`Router::with_progress`], if there is one.
//! - [`settings`] sets options by name, for a program that takes them as text or JSON.

mod alternatives;
mod analysis;
mod building;
mod columns;
pub mod decimal;
mod geocoding;
pub mod geometry;
mod journey;
mod live;
mod loops;
mod map;
mod map_places;
mod matching;
mod matrix;
mod names;
mod picture;
mod place;
mod plan;
mod prepare;
mod route;
mod router;
pub mod settings;
mod tables;
mod tiles;
mod times;
mod tours;
pub mod viewer;
mod work;
mod writing;

pub use alternatives::{Choice, Choices};
pub use analysis::{Coverage, Faults, Isochrone, Isochrones, Loads};
pub use building::OpenOptions;
pub use columns::Columns;
pub use geocoding::Lookups;
pub use journey::{Journey, Trips};
pub use live::LiveSummary;
pub use map::Map;
pub use map_places::MapPlaces;
pub use matching::Match;
pub use matrix::Matrix;
pub use names::{FOUND_FORMATS, Found, Located, PlaceKind, is_text, write_found};
pub use place::{Place, Places};
pub use plan::{Plan, PlanOptions, Visit, VroomProblem};
pub use prepare::{Contents, Estimate};
pub use route::{Leg, Route};
pub use route_analysis::check::{Fault, FaultKind};
pub use route_analysis::details::{Details, Segment};
pub use route_analysis::figures::Figures;
pub use route_analysis::isochrone::{IsochroneOptions, IsochroneUnit};
pub use route_analysis::loads::Load;
pub use route_analysis::notice::{Notice, NoticeKind};
pub use route_analysis::road_parts::RoadPart;
pub use route_directions::{
    Arm, Banner, Classes, Intersection, Lane, Language, Mode, Modifier, Passage, Prompt, Step,
    StepKind, Units, prompts,
};
pub use route_engine::climb::Climb;
pub use route_engine::leg::TrackPoint;
pub use route_engine::request::{
    Algorithm, Area, Avoid, Direction, LearntSpeeds, LiveTraffic, Optimize, Options, SnapTo, Speed,
    Time, Traffic, WhatIf,
};
pub use route_engine::search::Stats;
pub use route_engine::{Stop, Totals};
pub use route_formats::tables::MatrixLayout;
pub use route_formats::timetable::PlanTotals;
pub use route_formats::traces::{Trace, TraceOptions, Traces};
pub use route_formats::{Extras, Format};
pub use route_graph::{ATTRIBUTION, Approach, Cancel, Error, ErrorKind, LatLon, Threads, Waypoint};
pub use route_input::dates::DateOrder;
pub use route_input::reader::{TableInput, TableReader};
pub use route_matching::learning::{HeldOut, LearningReport};
pub use route_matching::{
    Break, Cause, Doubt as MatchDoubt, Fix, FixDetails, MatchOptions, Matched, MatchedSegment,
    Part, Placed, Stay, Trip as MatchedTrip, Unused,
};
pub use route_profile::{OwnProfile, Profile, Travel};
pub use route_store::{ExitWhenFull, Replacement, trim_heap};
pub use route_teaching::planar::{IntersectionError, IntersectionId, IntersectionMap};
pub use route_teaching::{maze, planar};
pub use route_tours::{LoopLength, LoopOptions, TripEnd, TripOptions};
pub use router::Router;
pub use tiles::SpeedTile;
pub use times::Learnt;
pub use tours::Trip;
