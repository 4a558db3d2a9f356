//! Tags, a `key=value` to a line, on a way, a node and a restriction: conditions, limits and lanes.
#![no_main]

use route_router::{Map, Options, Profile};

route_fuzz::serial_target!(|text: &str| {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let tags: String = pairs.map(|(k, v)| format!(r#"<tag k="{k}" v="{v}"/>"#)).collect();
    let xml = format!(
        r#"<osm version="0.6"><node id="1" lat="48" lon="11"/><node id="2" lat="48" lon="11.005">{tags}</node>
        <node id="3" lat="48.005" lon="11.005"/><node id="4" lat="48" lon="11.009"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="tertiary"/>{tags}</way>
        <way id="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>
        <way id="3"><nd ref="2"/><nd ref="4"/><tag k="highway" v="residential"/></way>
        <relation id="1"><member type="way" ref="1" role="from"/><member type="node" ref="2" role="via"/>
        <member type="way" ref="2" role="to"/><tag k="type" v="restriction"/>{tags}</relation></osm>"#
    );
    let Ok(map) = Map::from_bytes("fuzz.osm", xml.as_bytes()) else { return };
    map.summary().unwrap();
    for mut options in [Options::default(), route_fuzz::in_the_morning()] {
        options.profile = Profile::BUILT_IN[text.len() % Profile::BUILT_IN.len()];
        route_fuzz::cross_town(&map, options);
    }
});
