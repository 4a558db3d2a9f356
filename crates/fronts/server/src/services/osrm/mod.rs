//! OSRM's services, and what their requests and replies share.

mod annotation;
mod figures;
pub mod fixes;
mod general;
mod geometry;
mod intersections;
mod json;
pub mod matching;
pub mod nearest;
pub mod route;
mod shape;
mod steps;
pub mod table;
pub mod tile;
pub mod trip;
