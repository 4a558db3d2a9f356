//! One route and its alternatives, in each format.

mod geojson;
mod gpx;
mod parts;
mod text;

pub use geojson::to_geojson;
pub(crate) use geojson::with_places;
pub use gpx::write_gpx;
pub(crate) use gpx::{gpx_opening, write_labelled_gpx};
pub use parts::{Alternative, times};
pub use text::write_text;
pub(crate) use text::{write_figures, write_leg_steps};
