//! Tables of places, trips and speeds in, and tables of figures out.

mod batch;
mod cells;
mod columns;
mod matrix;
mod places;
mod rows;
mod sheet;
mod speeds;
mod tally;

pub use batch::{BatchFormat, Trips};
pub use matrix::MatrixLayout;
pub use places::Places;
