//! Tables of figures.

mod batch;
pub mod cells;
mod matrix;
mod tally;

pub use batch::{BatchFormat, Trips, write_batch, write_csv};
pub use matrix::{MatrixLayout, write_matrix};
