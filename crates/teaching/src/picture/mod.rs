//! Draws a search as an SVG picture: the ground, what was settled and in which order, the route.
//!
//! ```
//! use route_teaching::picture::{Frame, Mark, Picture};
//!
//! let [a, b, c] = [[0.0, 0.0], [3.0, 1.0], [1.0, 2.0]];
//! let mut picture = Picture::new(Frame::around([a, b, c]));
//! picture.network([[a, b], [a, c]]);
//! picture.settled_lines([[a, b]].into_iter());
//! picture.route([a, b]);
//! picture.mark(Mark::Start, a);
//! picture.mark(Mark::Goal, b);
//! assert!(picture.to_svg("astar", 2, None).contains("A*: 2 settled"));
//! ```

mod frame;
mod layers;
mod page;
mod paths;

pub use frame::{Frame, Position};
pub use layers::{Mark, Picture};
