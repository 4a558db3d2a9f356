//! A profile file. One that is read must route, and read back from how it is printed.
#![no_main]

use route_router::{Options, Profile};

route_fuzz::serial_target!(|text: &str| {
    let Ok(rules) = Profile::parse("fuzz.toml", text) else { return };
    Profile::parse("fuzz.toml", rules.to_toml()).unwrap();
    let mut options = Options::default();
    options.profile = rules;
    route_fuzz::cross_town(&route_fuzz::TOWN, options);
});
