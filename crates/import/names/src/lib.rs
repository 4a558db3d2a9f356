//! A geocoder: offline search for streets, addresses and named places.
//!
//! `build` gathers a `gazetteer` of streets, houses and places, and `lexicon` is an inverted index
//! of the `words` of their names. A `query` is read as terms, `align` compares it with the names that
//! hold them, and `explain` reads the words left over as the other parts of an address: by their
//! `roles`, as house `numbers`, and as a `locality`. `search` ranks the results by `costs`. `reverse`
//! goes the other way, from a position.
//!
//! Internal to `route`: the supported library is `route-router`.

mod abbreviations;
mod addresses;
mod align;
mod areas;
mod build;
mod categories;
mod costs;
mod describe;
mod draft;
mod explain;
mod found;
mod gazetteer;
mod houses;
mod interpolation;
mod junctions;
mod kinds;
mod labels;
mod lexicon;
mod locality;
mod names;
mod numbers;
mod outline;
mod query;
mod rank;
mod reverse;
mod roles;
mod scripts;
mod search;
mod space;
mod streets;
mod text;
mod typos;
mod vocabulary;
mod words;

pub use found::{Found, Resolution};
pub use kinds::Kind;
pub use labels::Label;
pub use names::Names;
pub use text::check_text;
