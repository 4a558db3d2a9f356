//! A request in Valhalla's API. The first byte chooses the action.
#![no_main]

const ACTIONS: [&str; 6] = [
    "/route",
    "/optimized_route",
    "/sources_to_targets",
    "/isochrone",
    "/trace_route",
    "/trace_attributes",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((action, body)) = bytes.split_first() else { return };
    let action = ACTIONS[usize::from(*action) % ACTIONS.len()];
    route_fuzz::server::ask(action, &String::from_utf8_lossy(body));
});
