//! A geocoder: offline search for streets, addresses and named places.
//!
//! `build` gathers a `gazetteer` of streets, houses and places, and `lexicon` is an inverted index
//! of the `words` of their names. A `query` is read as terms, `align` compares it with the names that
//! hold them, `explain` accounts for the words left over, and `search` ranks the results by `costs`.
//!
//! Internal to `route`: the supported library is `route-router`.

mod abbreviations;
mod addresses;
mod align;
mod build;
mod costs;
mod describe;
mod draft;
mod explain;
mod found;
mod gazetteer;
mod houses;
mod junctions;
mod kinds;
mod lexicon;
mod names;
mod query;
mod rank;
mod search;
mod space;
mod streets;
mod text;
mod typos;
mod words;

pub use found::{Found, Resolution};
pub use kinds::Kind;
pub use names::Names;
pub use text::{check_text, is_text};
