//! Metres and seconds as every format gives them, for programs that write a format of their own.

pub use route_graph::digits::{push_tenths, tenths};
