//! Tables of figures.

mod batch;
pub mod cells;
pub mod coverage;
mod geocoded;
mod matrix;
mod optional;

pub use batch::{write_batch, write_csv};
pub use geocoded::write_geocoded;
pub use matrix::{MatrixLayout, write_matrix, write_nearest};
