//! One route, in each format.

mod geojson;
mod gpx;
mod svg;
mod text;

pub use geojson::{to_geojson, write_geojson};
pub use gpx::write_gpx;
pub use svg::write_svg;
pub use text::write_text;
