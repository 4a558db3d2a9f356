//! Countries, time zones, holidays and conditions of time, offline.

mod borders;
mod country;
mod holidays;
mod hours;
mod regions;
mod zone;

pub use borders::{CountryFinder, country_at};
pub use country::{Admission, Country, SpeedZone, table_cells};
pub(crate) use hours::is_list;
pub use hours::{Doubt, Hours, MAX_CONDITION_BYTES, Site};
pub use zone::zone_at;
