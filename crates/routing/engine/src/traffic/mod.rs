//! Delay by road and time of the week, typical or learnt.
//!
//! The week is cut into a few periods, the *levels*, within which no weight changes. A [`Model`]
//! says how slow each kind of street is at each level, and [`Delays`] applies it to one network.

mod clock;
mod delays;
mod file;
mod model;
mod speeds;
mod street;
mod surroundings;
mod table;
mod typical;
mod week;

pub use clock::{Clock, Period};
pub use delays::Delays;
pub use file::{
    Contents, KindFactors, LearntChoice, LearntRoad, MAX_TRAFFIC_BYTES, MAX_TRAFFIC_SEGMENTS,
    SPEEDS_KMH, TrafficError,
};
pub use model::Model;
pub(crate) use street::Streets;
pub use street::{Class, Street};
pub use table::Table;
pub(crate) use typical::{delays_by_day_ms, typical_delay_ms, typical_load};
pub use week::{DAY_LEVEL, LEVEL_NAMES, LEVELS};
