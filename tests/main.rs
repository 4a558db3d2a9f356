//! The integration tests, as one binary so that they link once.

mod command_line;
mod directions;
mod exactness;
mod html;
mod intersections;
mod isochrones;
mod mazes;
mod pictures;
mod prepared;
mod readme;
mod reasons;
mod restrictions;
mod route_formats;
mod rules;
mod server;
mod shared_maps;
mod snapping;
mod support;
mod tables;
mod what_ifs;
