//! One route and its alternatives, in each format.

mod course;
mod fit;
mod geojson;
mod gpx;
mod parts;
mod tcx;
mod text;

pub use fit::write_fit;
pub use geojson::{add_makeup, to_geojson};
pub(crate) use geojson::{step, with_places};
pub use gpx::write_gpx;
pub(crate) use gpx::{Position, gpx_opening, write_labelled_gpx, write_left_out};
pub(crate) use parts::stamp;
pub use parts::{Alternative, times};
pub use tcx::write_tcx;
pub use text::write_text;
pub(crate) use text::{write_figures, write_leg_steps};
