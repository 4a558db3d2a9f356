//! What the server's map page shares with `--format html`.
//!
//! Internal to `route`: the supported library is `route-router`.

mod backdrop;
mod closures;
mod coverage;
mod extent;
mod home;
mod html;
mod isochrone;
mod matches;
mod page;
mod plan;
mod routes;
mod script;
mod whole_road;

pub use backdrop::{Backdrop, Tile};
pub use closures::{Closure, closure};
pub use home::home;
pub use html::write_html;
pub use page::{Page, Pen, Role};
pub use route_directions::Language;
pub use script::{STYLE, script};
pub use whole_road::whole_road;
