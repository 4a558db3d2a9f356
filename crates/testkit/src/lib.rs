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
    options_with(|options| options.profile = profile)
}

/// The default options, with a change.
pub fn options_with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// The options for `profile` under the unconditional tags, on empty roads.
pub fn any_time(profile: Profile) -> Options {
    let mut options = options(profile);
    options.depart = Some(Time::ANY);
    options
}
