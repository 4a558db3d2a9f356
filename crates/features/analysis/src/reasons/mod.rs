//! Why there is no route, why a place moved, and why a way is not used.
//!
//! Each answer is a value, in `obstacle`, `finding`, `reason` and `verdict`, whose `Display` words
//! it. The other files find them: only `inspect` asks the rules of the road.
mod failures;
mod finding;
mod gap;
mod inspect;
mod notices;
mod obstacle;
mod reason;
mod riding;
mod verdict;
mod violations;
mod why_not;

pub use failures::{error, reason};
pub use inspect::way;
pub(crate) use notices::FAR_AWAY_M;
pub use notices::{of_leg_to_stop, of_place, of_roads, of_route, of_what_if};
pub use obstacle::{Obstacle, Subject, Way};
pub use reason::{Hindrance, Reason};
pub use verdict::Verdict;
pub use why_not::{why_not, why_not_between};
