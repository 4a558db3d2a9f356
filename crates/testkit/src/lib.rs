//! ASCII maps, seeded random maps and a naive oracle for the tests.

mod ascii;
mod oracle;
mod osm;
mod random;

pub use ascii::AsciiMap;
pub use oracle::{haversine_m, shortest_legal_m};
pub use random::{RandomMap, RandomRestriction, RandomWay};

use route_router::{Options, Profile, Time};

/// The default options, for `profile`.
pub fn options(profile: Profile) -> Options {
    let mut options = Options::default();
    options.profile = profile;
    options
}

/// The options for `profile` under the unconditional tags, on empty roads.
pub fn any_time(profile: Profile) -> Options {
    let mut options = options(profile);
    options.depart = Some(Time::ANY);
    options
}
