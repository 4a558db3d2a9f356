//! The integration tests, as one binary so that they link once.

mod exactness;
mod intersections;
mod mazes;
mod pictures;
mod support;
