//! Banners, voice prompts and speed limits, as Mapbox's Directions API has them.

use route_router::Language;
use route_testkit::AsciiMap;
use serde_json::{Value, json};

use super::client::Server;
use super::{at, items, number};
use crate::support::{Folder, assert_says};

const GUIDED: &str = "steps=true&banner_instructions=true&voice_instructions=true";

/// Three kilometres of fast road, a turn with lanes, and a second turn at once.
fn country() -> AsciiMap {
    let drawing = format!("a{0}1{0}b---c\n{1}d---e---f\n{1}g", "-".repeat(59), " ".repeat(120));
    let main = "highway=primary, name=Long <Road> & Co, oneway=yes";
    AsciiMap::new(&drawing)
        .way("a1", &format!("{main}, maxspeed=100"))
        .way("1b", &format!("{main}, maxspeed=none, turn:lanes=through|through;right"))
        .way("bc", main)
        .way("bdg", "name=Short Street, maxspeed=20 mph")
        .way("def", "name=Last Lane")
}

fn route(map: &AsciiMap, places: &str, query: &str) -> Value {
    let url = format!("/route/v1/car/{}?{GUIDED}&{query}", at(map, places));
    Server::of(&map.xml(), "").get(&url).json()["routes"][0].take()
}

fn said(step: &Value) -> Vec<(f64, &str)> {
    let prompts = items(&step["voiceInstructions"]).iter();
    prompts
        .map(|it| (number(&it["distanceAlongGeometry"]), it["announcement"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_manoeuvre_is_announced_at_the_distances_that_are_spoken() {
    let metric = route(&country(), "af", "");
    let steps = &metric["legs"][0]["steps"];
    let [start, far, near, last] = said(&steps[0])[..] else { panic!("{}", steps[0]) };
    assert_eq!(
        start,
        (
            number(&steps[0]["distance"]),
            "Head east on Long <Road> & Co. Continue for 3 kilometres."
        )
    );
    assert!(far.0 > near.0 && near.0 > last.0 && last.0 > 100.0);
    assert_says(near.1, &[&format!("In {} metres, turn right onto Short Street", near.0)]);
    assert_says(last.1, &["Turn right onto Short Street", "Then turn left onto Last Lane."]);
    assert_eq!(said(&steps[2]).last().unwrap().1, "You have arrived at your destination.");
    assert_eq!(steps[3]["voiceInstructions"], json!([]));
    let ssml = steps[0]["voiceInstructions"][0]["ssmlAnnouncement"].as_str().unwrap();
    assert_says(ssml, &["<speak>Head east on Long &lt;Road&gt; &amp; Co."]);

    let imperial = route(&country(), "af", "voice_units=imperial");
    let prompts = said(&imperial["legs"][0]["steps"][0]);
    assert_says(prompts[0].1, &["1.9 miles"]);
    assert_eq!(prompts[1].0, 1609.3);
    assert_says(prompts[1].1, &["In one mile"]);
}

#[test]
fn a_banner_has_the_next_road_and_nearer_to_it_the_lanes() {
    let route = route(&country(), "af", "");
    let steps = &route["legs"][0]["steps"];
    let [first, second] = items(&steps[0]["bannerInstructions"]) else { panic!("{}", steps[0]) };
    assert_eq!(first["distanceAlongGeometry"], steps[0]["distance"]);
    let primary = &first["primary"];
    assert_eq!(
        [&primary["text"], &primary["type"], &primary["modifier"]],
        ["Short Street", "turn", "right"]
    );
    assert!(first["sub"].is_null() && second["distanceAlongGeometry"] == 400.0);
    let lanes = json!([
        { "type": "lane", "text": "", "directions": ["straight"], "active": false },
        { "type": "lane", "text": "", "directions": ["straight", "right"], "active": true, "active_direction": "right" },
    ]);
    assert_eq!(second["sub"]["components"], lanes);
    assert_eq!(steps[2]["bannerInstructions"][0]["primary"]["type"], "arrive");
}

#[test]
fn every_language_has_its_own_prompts() {
    let (map, mut all) = (country(), Vec::new());
    let server = Server::of(&map.xml(), "");
    for language in Language::all() {
        let url = format!("/route/v1/car/{}?{GUIDED}&language={language}", at(&map, "a1f"));
        let route = server.get(&url).json()["routes"][0].take();
        assert_eq!(route["voiceLocale"], language.tag());
        let steps = items(&route["legs"]).iter().flat_map(|leg| items(&leg["steps"]));
        let mut own = Vec::from_iter(steps.flat_map(said).map(|prompt| prompt.1.to_owned()));
        own.dedup();
        assert!(own.len() > 6 && own.iter().all(|text| !all.contains(text)), "{own:?}");
        all.append(&mut own);
    }
    assert!(all.iter().any(|text| text.starts_with("In einem Kilometer ")), "{all:?}");
}

#[test]
fn each_segment_has_the_limit_on_its_sign() {
    let (map, silent) =
        (country(), "annotations=maxspeed,distance&overview=full&geometries=geojson&waypoints=0;2");
    let route = route(&map, "aef", silent);
    let limits = &route["legs"][0]["annotation"]["maxspeed"];
    let (unknown, mph) = (json!({ "unknown": true }), json!({ "speed": 20, "unit": "mph" }));
    assert_eq!(
        *limits,
        json!([{ "speed": 100, "unit": "km/h" }, { "none": true }, mph, unknown, unknown])
    );
    assert_eq!(items(&route["geometry"]["coordinates"]).len(), items(limits).len() + 1);
    let via = &route["legs"][0]["via_waypoints"][0];
    assert_eq!([&via["waypoint_index"], &via["geometry_index"]], [1, 4]);
    assert_eq!(route["legs"][0]["steps"][0]["speedLimitUnit"], "km/h");
}

#[test]
fn a_roundabouts_banner_says_how_far_round_it_goes() {
    let ring = AsciiMap::new(
        "            n\n\n            b\nw---------a   c---------e\n            d\n\n            s",
    );
    let map =
        ring.scale(10.0).way("adcba", "junction=roundabout, name=").ways(["wa", "ce", "bn", "ds"]);
    for (goal, exit, degrees, modifier) in
        [('s', 1, 90.0, "right"), ('e', 2, 180.0, "straight"), ('n', 3, 270.0, "left")]
    {
        let route = route(&map, &format!("w{goal}"), "roundabout_exits=true");
        let steps = items(&route["legs"][0]["steps"]);
        let kinds = Vec::from_iter(steps.iter().map(|step| &step["maneuver"]["type"]));
        assert_eq!(kinds, ["depart", "roundabout", "exit roundabout", "arrive"]);
        let banner = &steps[0]["bannerInstructions"][0]["primary"];
        assert!((number(&banner["degrees"]) - degrees).abs() <= 1.0, "{banner}");
        assert_eq!(
            (&banner["modifier"], &steps[1]["maneuver"]["exit"]),
            (&json!(modifier), &json!(exit))
        );
        let sum: f64 = steps.iter().map(|step| number(&step["distance"])).sum();
        assert!((sum - number(&route["distance"])).abs() < 0.3);
    }
}

#[test]
fn mapboxs_own_url_takes_what_its_sdks_send() {
    let map = country();
    let (server, places) = (Server::of(&map.xml(), ""), at(&map, "a1f"));
    let query = format!(
        "access_token=x&{GUIDED}&language=ja&alley_bias=1&waypoints=0;2&depart_at=2026-07-01T08:30"
    );
    let reply =
        server.get(&format!("/directions/v5/mapbox/driving-traffic/{places}?{query}")).json();
    assert_eq!(items(&reply["waypoints"]).len(), 2);
    assert_says(&reply["notices"].to_string(), &["alley_bias", "'ja'"]);
    assert_says(&reply["routes"][0].to_string(), &["miles", "2026-07-01T08:30"]);
    let form = "Content-Type: application/x-www-form-urlencoded\r\n";
    let body = format!("coordinates={places}&{query}");
    assert_eq!(
        server.ask("POST", "/directions/v5/mapbox/driving-traffic", form, &body).json(),
        reply
    );
    assert!(reply["uuid"].is_string());
    server.get(&format!("/directions/v1/mapbox/driving/{places}")).is_refused(
        400,
        "InvalidVersion",
        &["v5"],
    );
}

#[test]
fn a_silent_coordinate_on_the_way_changes_no_step() {
    let server = Server::start(Folder::new(), "");
    let ask = |places: &str, waypoints: &str| {
        let query = format!(
            "{GUIDED}&geometries=geojson&overview=full&annotations=maxspeed,nodes&{waypoints}"
        );
        server.get(&format!("/route/v1/car/{places}?{query}")).json()["routes"][0].take()
    };
    let told = |route: &Value| {
        let steps = items(&route["legs"][0]["steps"]).iter();
        Vec::from_iter(steps.map(|step| [&step["maneuver"], &step["geometry"]].map(Value::clone)))
    };
    let (start, goal) = ("24.938,60.1675", "24.95,60.1755");
    let (direct, mut compared) = (ask(&format!("{start};{goal}"), ""), 0);
    for step in items(&direct["legs"][0]["steps"]) {
        let [at, next] = [0, 1].map(|point| &step["geometry"]["coordinates"][point]);
        // On the junction, and a little way past it.
        for share in [0.0, 0.1] {
            let [lon, lat] =
                [0, 1].map(|axis| number(&at[axis]) * (1.0 - share) + number(&next[axis]) * share);
            let through = ask(&format!("{start};{lon},{lat};{goal}"), "waypoints=0;2");
            if (number(&through["distance"]) - number(&direct["distance"])).abs() < 0.2 {
                assert_eq!(told(&through), told(&direct), "{lon},{lat}");
                assert_eq!(through["legs"][0]["annotation"], direct["legs"][0]["annotation"]);
                compared += 1;
            }
        }
    }
    assert!(compared > 10, "{compared}");
}
