//! Countries, time zones and conditions of time, offline.

mod borders;
mod country;
mod hours;
mod spelling;
mod zone;

pub use borders::{CountryFinder, country_at};
pub use country::{Admission, COUNTRY_TABLE, Country, SpeedZone};
pub use hours::{Hours, MAX_CONDITION_BYTES, Site};
pub use zone::zone_at;
