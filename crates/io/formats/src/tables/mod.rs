//! Tables of figures.

mod batch;
pub mod cells;
mod matrix;
mod more;

pub use batch::{BatchFormat, write_batch, write_csv};
pub use matrix::{MatrixLayout, write_matrix, write_nearest};
