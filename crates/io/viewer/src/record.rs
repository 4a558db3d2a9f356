//! What a result was asked with, so that a saved page says what it shows.

use route_engine::Engine;
use route_engine::request::Optimize;

/// Ways beyond this many are counted, not listed.
const MOST_LISTED: usize = 20;

pub(crate) fn record(engine: &Engine) -> Vec<(&'static str, String)> {
    let (options, what_if) = (&engine.options, &engine.options.what_if);
    let listed = |items: Vec<String>| match items.len() {
        0 => None,
        1..=MOST_LISTED => Some(items.join(", ")),
        count => {
            Some(format!("{} and {} more", items[..MOST_LISTED].join(", "), count - MOST_LISTED))
        }
    };
    let count = |count: usize| (count > 0).then(|| count.to_string());
    let size = |size: Option<f64>, unit| size.map(|size| format!("{size} {unit}"));
    let yes = |is_set: bool| is_set.then(|| "yes".to_owned());
    let settings = [
        ("map", Some(engine.map.0.name.clone())),
        ("profile", Some(engine.rules().name().into())),
        ("optimize", (options.optimize != Optimize::Time).then(|| options.optimize.name().into())),
        ("depart", options.depart.as_ref().map(ToString::to_string)),
        ("traffic", Some(engine.traffic().name().to_owned()).filter(|name| name != "free")),
        ("curb", yes(options.curb)),
        ("no U-turns", yes(options.no_u_turns)),
        ("avoid", listed(what_if.avoid.iter().map(|kind| kind.name().into()).collect())),
        ("closed ways", listed(what_if.close.iter().map(i64::to_string).collect())),
        ("areas avoided", count(what_if.areas.len())),
        ("speeds changed", count(what_if.speeds.len())),
        ("height", size(what_if.height_m, "m")),
        ("width", size(what_if.width_m, "m")),
        ("length", size(what_if.length_m, "m")),
        ("weight", size(what_if.weight_t, "t")),
        ("axle load", size(what_if.axle_load_t, "t")),
        ("hazmat", yes(what_if.hazmat)),
    ];
    settings.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
