//! `route plan`.

mod days;
mod tables;
mod vroom;
