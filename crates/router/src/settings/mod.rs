//! Options by name, for programs that take them as text or JSON.
//!
//! The command line, the server and Python all fill a [`Request`] through [`SETTINGS`].

mod given;
mod sources;
mod table;

pub use given::{Given, SettingError};
pub use sources::{PROFILE_ALIASES, Sources};
pub use table::{Group, Request, SETTINGS, Setting, Takes};
