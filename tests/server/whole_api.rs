//! What OSRM's clients rely on beyond a plain route: lines, steps, trips, alternatives and tiles.

use route_testkit::{AsciiMap, RandomMap};
use serde_json::{Value, json};

use super::client::Server;
use super::routes::{line, polyline};
use super::{at, in_town, items, number, town};

/// Longitudes and latitudes.
fn decoded(code: &str, scale: f64) -> Vec<Value> {
    let (mut sums, mut values) = ([0i64; 2], Vec::new());
    for (index, digits) in code.as_bytes().split_inclusive(|&byte| byte < b'_').enumerate() {
        let bits = digits.iter().rev().fold(0, |bits, byte| bits * 32 + i64::from(byte - 63) % 32);
        sums[index % 2] += if bits % 2 == 1 { -(bits + 1) / 2 } else { bits / 2 };
        values.extend(
            (index % 2 == 1).then(|| json!([sums[1] as f64 / scale, sums[0] as f64 / scale])),
        );
    }
    values
}

#[test]
fn every_waypoint_is_a_point_of_the_line_in_every_encoding() {
    let map = RandomMap::new(4, 8);
    let (server, mut rng, mut found) = (Server::of(&map.xml(), ""), fastrand::Rng::with_seed(4), 0);
    for round in 0..60 {
        let places = polyline(&[(); 4].map(|()| map.place_near_road(&mut rng)), 1e6);
        let (name, scale) = [("polyline", 1e5), ("polyline6", 1e6), ("geojson", 0.0)][round % 3];
        let reply = server.get(&format!("/route/v1/foot/polyline6({places})?geometries={name}"));
        if reply.status == 200 {
            let reply = reply.json();
            let geometry = &reply["routes"][0]["geometry"];
            let points = geometry.as_str().map_or_else(
                || items(&geometry["coordinates"]).to_vec(),
                |code| decoded(code, scale),
            );
            let mut rest = points.iter();
            assert!(
                items(&reply["waypoints"])
                    .iter()
                    .all(|at| rest.any(|point| *point == at["location"])),
                "{reply}"
            );
            found += 1;
        }
    }
    assert!(found > 30);
}

fn crossroads() -> AsciiMap {
    AsciiMap::new(
        "
           1  p     q     r
        a-----b-----c-----d-----e
              s           |  2
                          f",
    )
    .way("abc", "name=Main, oneway=yes, toll=yes, turn:lanes=left|through")
    .way("cde", "name=Main")
    .ways(["pbs", "cq", "rdf"])
    .node('d', "highway=traffic_signals")
}

#[test]
fn a_step_has_every_junction_with_its_lanes_and_classes_and_the_ends_have_sides() {
    let map = crossroads();
    let server = Server::of(&map.xml(), "");
    let beside =
        |name, north: f64| format!("{},{}", map.place(name).lon(), map.place('a').lat() + north);
    let url = format!(
        "/route/v1/car/{};{}?steps=true&annotations=true&depart=any",
        beside('1', 2e-4),
        beside('2', -2e-4)
    );
    let leg = server.get(&url).json()["routes"][0]["legs"][0].take();
    let [depart, arrive] = items(&leg["steps"]) else { panic!("{leg}") };
    assert_eq!(
        [&depart["maneuver"]["modifier"], &arrive["maneuver"]["modifier"]],
        ["left", "right"]
    );
    let [own, b, c, _] = items(&depart["intersections"]) else { panic!("{depart}") };
    assert_eq!(own["classes"], json!(["toll"]));
    let location = [map.place('b').lon(), map.place('b').lat()];
    let entry = [true, true, true, false];
    assert_eq!(
        *b,
        json!({ "bearings": [0, 90, 180, 270], "entry": entry, "location": location, "in": 3, "out": 1, "classes": ["toll"] })
    );
    let lanes = json!([{ "indications": ["left"], "valid": false }, { "indications": ["straight"], "valid": true }]);
    assert_eq!((&c["lanes"], c.get("classes")), (&lanes, None));
    // The wait at the signals is in a duration, and in no speed.
    let speeds = items(&leg["annotation"]["speed"]);
    assert_eq!(speeds[2], speeds[3]);

    let german = server.get(&format!("{url}&language=de")).json();
    let instruction =
        german["routes"][0]["legs"][0]["steps"][0]["maneuver"]["instruction"].to_string();
    assert!(instruction.contains("Osten"), "{instruction}");
}

#[test]
fn approaches_choose_the_side_on_which_a_place_lies() {
    let map = town();
    let server = Server::of_town("");
    let south = format!("{},{}", map.place('5').lon(), map.place('5').lat() - 1e-4);
    for (approach, last_bearing) in [("curb", 90), ("opposite", 270), ("unrestricted", 90)] {
        let url =
            format!("/route/v1/car/{};{south}?steps=true&approaches=;{approach}", in_town("g"));
        let steps = server.get(&url).json()["routes"][0]["legs"][0]["steps"].take();
        assert_eq!(
            items(&steps).last().unwrap()["maneuver"]["bearing_before"],
            last_bearing,
            "{approach}"
        );
    }
}

#[test]
fn a_far_coordinate_costs_a_table_only_its_own_cells() {
    let server = Server::of_town("");
    let body = json!({ "coordinates": format!("{};1,2", in_town("14")), "annotations": true });
    let table = server.post("/table/v1/car", &body).json();
    assert_eq!(number(&table["distances"][0][1]).round(), 250.0);
    assert_eq!(
        (&table["durations"][0][2], &table["durations"][2]),
        (&Value::Null, &json!([null, null, null]))
    );
    assert_eq!(table["destinations"][2]["location"], json!([1.0, 2.0]));
    assert!(table["notices"][0].as_str().unwrap().ends_with(": 2"));
}

#[test]
fn a_trip_keeps_the_ends_that_it_is_given() {
    let map = AsciiMap::new("a-1-2---3-------4-b\n\n\n\n\n\nx-9-y").ways(["ab", "xy"]);
    let server = Server::of(&map.xml(), "--max-snap 100");
    for (names, query, order, metres) in [
        ("2413", "roundtrip=false&source=first", [0, 3, 1, 2], 400.0),
        ("2413", "roundtrip=false&source=first&destination=last", [0, 2, 1, 3], 600.0),
        ("2314", "roundtrip=false&destination=last", [1, 2, 0, 3], 350.0),
    ] {
        let reply = server.get(&format!("/trip/v1/foot/{}?{query}", at(&map, names))).json();
        let indexes: Vec<_> =
            items(&reply["waypoints"]).iter().map(|at| at["waypoint_index"].clone()).collect();
        assert_eq!(
            (json!(indexes), number(&reply["trips"][0]["distance"]).round()),
            (json!(order), metres),
            "{query}"
        );
    }
    let round =
        server.get(&format!("/trip/v1/foot/{}?geometries=geojson", at(&map, "2413"))).json();
    let (trip, points) = (&round["trips"][0], line(&round["trips"][0]["geometry"]));
    assert_eq!(
        (items(&trip["legs"]).len(), number(&trip["distance"]).round(), points[0]),
        (4, 700.0, points[points.len() - 1])
    );
    let url = format!("v1/foot/{}", at(&map, "1294"));
    server.get(&format!("/trip/{url}")).is_refused(400, "NoTrips", &["coordinate 2"]);
    assert_eq!(server.get(&format!("/geojson-trip/{url}?end=last")).status, 200);
}

#[test]
fn alternatives_follow_the_best_route() {
    let map = AsciiMap::new(
        "
          c-----------------------d
        1-a                       b-2
          |                       |
          e-----------g-----------f",
    )
    .scale(100.0)
    .way("ac", "name=North")
    .way("cdb", "name=North")
    .ways(["1a", "b2", "ae", "eg", "gf", "fb"]);
    let server = Server::of(&map.xml(), "");
    let goes_north = |names, query| -> Vec<bool> {
        let reply =
            server.get(&format!("/route/v1/car/{}?steps=true&{query}", at(&map, names))).json();
        items(&reply["routes"])
            .iter()
            .map(|route| route["legs"][0]["summary"].to_string().contains("North"))
            .collect()
    };
    assert_eq!(goes_north("12", "alternatives=true"), [true, false]);
    assert_eq!(goes_north("12", "alternatives=false"), [true]);
    assert_eq!(goes_north("1b2", "alternatives=3").len(), 1);
}

#[test]
fn a_tile_holds_its_own_roads_under_the_what_if() {
    let server = Server::of_town("");
    let tile = |name: &str| server.get(&format!("/tile/v1/car/tile({name}"));
    let whole = tile("17385,11390,15).mvt");
    assert!(whole.head.contains("application/x-protobuf"));
    for text in ["speeds", "turns", "West Street", "Toll \"Road\" <b>"] {
        assert!(whole.body.contains(text), "{text}");
    }
    assert!(!tile("17385,11390,15).mvt?exclude=toll").body.contains("Toll"));
    let elsewhere = tile("17388,11390,15).mvt");
    assert_eq!((elsewhere.status, elsewhere.bytes.len()), (200, 0));
}
