//! Values of options that several commands take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use route_router::settings::Given;

/// The long name and the first value of each option on the command line.
pub type GivenOptions = Vec<(String, String)>;

pub fn way_id(text: &str) -> Result<i64, &'static str> {
    Given::Text(text).way_id().map_err(|_| "a way's id is a whole number")
}

/// Parses the name of one of a library enum's values.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |text| {
        values
            .iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&text))
            .ok_or("unknown")
    })
}
