//! A profile file. One that is read must route, and read back from how it is printed.
#![no_main]

use route_router::{Options, Rules};

route_fuzz::serial_target!(|text: &str| {
    let Ok(rules) = Rules::parse("fuzz.toml", text) else { return };
    Rules::parse("fuzz.toml", &rules.to_toml()).unwrap();
    let mut options = Options::default();
    options.use_rules(rules);
    route_fuzz::cross_town(&route_fuzz::TOWN, options);
});
