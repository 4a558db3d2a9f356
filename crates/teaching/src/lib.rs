//! A* where it is easy to watch: on mazes and on small planar maps, with pictures of the search.
//!
//! Internal to `route`: the supported library is `route-router`.

mod limits;
pub mod maze;
pub mod picture;
pub mod planar;
