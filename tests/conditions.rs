//! Rules that depend on the date and the country.
