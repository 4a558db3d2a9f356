//! One route and its alternatives, in each format.

mod course;
mod fit;
mod geojson;
mod gpx;
mod parts;
mod tcx;
mod text;

pub use fit::write_fit;
pub(crate) use geojson::with_places;
pub use geojson::{add_makeup, to_geojson};
pub use gpx::write_gpx;
pub(crate) use gpx::{gpx_opening, write_labelled_gpx};
pub use parts::{Alternative, times};
pub use tcx::write_tcx;
pub use text::write_text;
pub(crate) use text::{write_figures, write_leg_steps};
