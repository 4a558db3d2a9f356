//! OSRM's services, and what their requests and replies share.

mod annotation;
pub mod common;
pub mod fixes;
pub mod geometry;
pub mod guidance;
mod intersections;
pub mod matching;
pub mod nearest;
mod objects;
pub mod route;
mod route_options;
mod steps;
pub mod table;
pub mod tile;
pub mod trip;

pub use annotation::CHOICES as ANNOTATIONS;
pub use objects::{Reply, rounded};
pub use route_options::RouteOptions;
