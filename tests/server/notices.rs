//! Every reply says what its user should know.

use route_testkit::AsciiMap;

use super::at;
use super::client::Server;
use crate::support::assert_says;

/// The services about two places, each with the least that it can be asked for.
const OF_TWO: [&str; 8] = [
    "route/v1/car/@?overview=false&skip_waypoints=true",
    "table/v1/car/@?skip_waypoints=true",
    "trip/v1/car/@?overview=false",
    "geojson/v1/car/@?",
    "gpx/v1/car/@?",
    "view/v1/car/@?",
    "geojson-trip/v1/car/@?",
    "view-trip/v1/car/@?",
];

fn street() -> AsciiMap {
    AsciiMap::new("a-1-b---c-2-d")
        .ways(["ab", "cd"])
        .way("bc", "name=Night Lane, motor_vehicle:conditional=no @ (23:00-04:00)")
}

#[track_caller]
fn assert_told_once(server: &Server, url: &str, words: &str) {
    let reply = server.get(url);
    assert_eq!(reply.status, 200, "{url}: {}", reply.body);
    let told = match serde_json::from_str::<serde_json::Value>(&reply.body) {
        Ok(json) => json["notices"].to_string(),
        Err(_) => return assert!(reply.body.contains(words), "{url} does not say {words}"),
    };
    assert!((1..=2).contains(&told.matches(words).count()), "{url}: {told}");
    let notices: Vec<String> = serde_json::from_str(&told).unwrap();
    assert!(!(1..notices.len()).any(|at| notices[..at].contains(&notices[at])), "{url}: {told}");
}

#[test]
fn a_far_place_a_road_that_closes_and_an_idle_what_if_are_told() {
    let (map, near) = (street(), at(&street(), "12"));
    let (server, place) = (Server::prepared(&map.xml()), map.place('1'));
    let far = format!("{},{}", place.lon(), place.lat() + 0.015);
    for service in OF_TWO {
        let url = |places: &str| format!("/{}", service.replace('@', places));
        assert_told_once(&server, &url(&format!("{far};{}", at(&map, "2"))), "1.7 km");
        assert_told_once(&server, &url(&near), "23:00-04:00");
        assert_told_once(&server, &format!("{}&close=987654", url(&near)), "way 987654");
    }
    for service in ["isochrone", "view-isochrone"] {
        let url = format!("/{service}/v1/car/{far}?minutes=1&close=987654");
        assert_told_once(&server, &url, "1.7 km");
        assert_told_once(&server, &url, "way 987654");
    }
}

#[test]
fn a_trace_that_no_road_explains_is_told() {
    let server = Server::prepared(&street().xml());
    assert_told_once(&server, "/geojson-match/v1/car/1,1;1.001,1", "no lawful path");
    for service in ["geojson-match", "view-match"] {
        let reply =
            server.ask("POST", &format!("/{service}/v1/car"), "", "lat,lon\n1,1\n1,1.001\n");
        assert_says(&reply.json()["notices"].to_string(), &["no lawful path", "outside this map"]);
    }
}
