//! The parts of what a client asks for, read from the URL and the JSON body.

pub mod options;
pub mod params;
pub mod parse;
pub mod places;
pub mod tables;
pub mod url;
