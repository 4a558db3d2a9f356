//! Valhalla's API. `.ci/valhalla.py` compares it with Valhalla's own replies.

use route_testkit::AsciiMap;
use serde_json::{Value, json};

use super::client::{Server, escaped};
use super::{in_town, items, number, town};
use crate::support::{Folder, assert_says};

fn located(map: &AsciiMap, names: &str) -> Value {
    let places = names.chars().map(|name| map.place(name));
    places.map(|place| json!({ "lat": place.lat(), "lon": place.lon() })).collect()
}

/// A request for a car between places of the town, with some other members.
fn request(names: &str, more: Value) -> Value {
    let mut request = json!({ "locations": located(&town(), names), "costing": "auto" });
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

fn with_options(costing: &str, options: Value) -> Value {
    json!({ "costing": costing, "costing_options": { costing: options } })
}

fn of_each<'a>(list: &'a Value, member: &str) -> Vec<&'a Value> {
    items(list).iter().map(|item| &item[member]).collect()
}

fn warnings(reply: &Value) -> String {
    reply.get("warnings").map(Value::to_string).unwrap_or_default()
}

#[test]
fn a_trip_is_the_route_that_osrms_service_gives_by_any_method() {
    let server = Server::of_town("");
    let osrm = server
        .get(&format!("/route/v1/car/{}?overview=full&geometries=polyline6", in_town("15")))
        .json();
    let asked = request("15", json!({ "id": "mine" }));
    let reply = server.post("/route", &asked).json();
    let (trip, route) = (&reply["trip"], &osrm["routes"][0]);
    assert_eq!((&trip["legs"][0]["shape"], &reply["id"]), (&route["geometry"], &json!("mine")));
    assert!((number(&trip["summary"]["length"]) * 1000.0 - number(&route["distance"])).abs() < 0.6);
    assert!((number(&trip["summary"]["time"]) - number(&route["duration"])).abs() < 0.06);
    let maneuvers = &trip["legs"][0]["maneuvers"];
    assert_eq!(of_each(maneuvers, "type"), [1, 10, 15, 4]);
    assert_eq!(
        of_each(maneuvers, "begin_shape_index")[1..],
        of_each(maneuvers, "end_shape_index")[..3]
    );
    assert_eq!(
        (&maneuvers[1]["instruction"], warnings(trip)),
        (&json!("Turn right onto bge."), String::new())
    );

    let text = asked.to_string();
    assert_eq!(server.get(&format!("/route?json={}&api_key=1", escaped(&text))).json(), reply);
    assert_eq!(server.get(&format!("/route?json={text}")).json(), reply);
    assert_eq!(server.ask("POST", "/route", "", &text).json(), reply);

    let other = json!({ "directions_options": { "units": "miles", "language": "de-DE" } });
    let trip = server.post("/route", &request("15", other)).json()["trip"].take();
    assert!(
        (number(&trip["summary"]["length"]) * 1609.344 - number(&route["distance"])).abs() < 0.2
    );
    assert_says(&trip.to_string(), &["Fuß", "\"miles\"", "de-DE"]);
    assert_says(
        &server.post("/route", &request("15", json!({ "format": "gpx" }))).body,
        &["<trkpt"],
    );
}

#[test]
fn costing_options_take_effect_or_are_named() {
    let server = Server::of_town("");
    let trip = |names, more| server.post("/route", &request(names, more)).json()["trip"].take();
    let pays = |more| trip("14", more)["summary"]["has_toll"] == true;
    let toll = town().place('2');
    let ring =
        [[-1e-4, -1e-4], [1e-4, -1e-4], [0.0, 1e-4]].map(|[x, y]| [toll.lon() + x, toll.lat() + y]);
    assert!(pays(json!({})) && pays(with_options("truck", json!({ "height": 2.9 }))));
    for more in [
        with_options("auto", json!({ "use_tolls": 0 })),
        with_options("auto", json!({ "exclude_tolls": true })),
        with_options("auto", json!({ "height": "3.5" })),
        json!({ "costing": "truck" }),
        json!({ "exclude_locations": located(&town(), "2") }),
        json!({ "exclude_polygons": [ring] }),
        json!({ "close": [2] }),
    ] {
        assert!(!pays(more.clone()), "{more}");
    }
    // An excluded location closes its road there, and not from end to end.
    assert_eq!(
        trip("12", json!({ "exclude_locations": located(&town(), "3") }))["summary"]["length"],
        0.1
    );

    let mut more =
        with_options("auto", json!({ "top_speed": 50, "use_highways": 1, "ignore_access": false }));
    (more["costing_options"]["car"], more["linear_references"]) =
        (json!({ "height": 4 }), true.into());
    more["language"] = "ja".into();
    let said = warnings(&trip("14", more));
    assert_says(
        &said,
        &["'top_speed'", "'use_highways'", "for 'car'", "'linear_references'", "'ja'"],
    );
    assert!(!said.contains("ignore_access"));

    let kind = |more| trip("14", more)["legs"][0]["maneuvers"][0]["travel_type"].take();
    assert_eq!(kind(with_options("bicycle", json!({ "bicycle_type": "Mountain" }))), "mountain");
    assert_eq!(kind(with_options("pedestrian", json!({ "type": "wheelchair" }))), "wheelchair");
    assert_says(&warnings(&trip("14", json!({ "costing": "taxi" }))), &["a car's rules"]);
}

#[test]
fn a_wish_gives_way_where_it_cannot_be_met() {
    let map = AsciiMap::new("a---1---b---c---2---d")
        .way("a1b", "oneway=yes")
        .way("bc", "toll=yes")
        .ways(["c2d"]);
    let server = Server::of(&map.xml(), "");
    let ask = |options, heading: f64| {
        let mut asked = with_options("auto", options);
        asked["locations"] = located(&map, "12");
        asked["locations"][0]["heading"] = heading.into();
        server.post("/route", &asked)
    };
    assert_says(
        &warnings(&ask(json!({ "use_tolls": 0 }), 90.0).json()["trip"]),
        &["'use_tolls' was ignored"],
    );
    ask(json!({ "exclude_tolls": true }), 90.0).is_refused(400, "NoRoute", &[]);
    let trip = ask(json!({}), 270.0).json()["trip"].take();
    assert_says(&warnings(&trip), &["location 0 has its heading"]);
    assert_eq!(trip["summary"]["length"], 0.3);
}

#[test]
fn a_locations_type_decides_legs_and_u_turns() {
    let server = Server::of_town("");
    let trip = |kind: &str| {
        let mut asked =
            request("121", json!({ "date_time": { "type": 1, "value": "2026-07-01T08:30" } }));
        asked["locations"][1]["type"] = kind.into();
        let trip = server.post("/route", &asked).json()["trip"].take();
        assert_eq!(trip["locations"][0]["date_time"], "2026-07-01T08:30");
        assert_eq!(trip["locations"][2]["time_zone_offset"], "+02:00");
        (items(&trip["legs"]).len(), number(&trip["summary"]["length"]) > 0.25)
    };
    assert_eq!(
        ["break", "via", "through", "break_through"].map(trip),
        [(2, false), (1, false), (1, true), (2, true)]
    );
    let over_a_via = server.post("/route", &request("134", json!({ "alternates": 2 }))).json();
    assert_says(&warnings(&over_a_via["trip"]), &["'alternates' was ignored"]);
    let best = server.post("/optimized_route", &request("1324", json!({}))).json();
    assert_eq!(of_each(&best["trip"]["locations"], "original_index"), [0, 2, 1, 3]);
}

#[test]
fn osrms_format_has_banners_voice_limits_and_warnings() {
    let filters = json!({ "action": "include", "attributes": ["shape_attributes.speed_limit", "edge.density"] });
    let more = json!({ "format": "osrm", "banner_instructions": true, "voice_instructions": true, "filters": filters });
    let reply = Server::of_town("").post("/route", &request("15", more)).json();
    let leg = &reply["routes"][0]["legs"][0];
    assert_eq!(leg["steps"][0]["bannerInstructions"][0]["primary"]["text"], "bge");
    assert!(!items(&leg["steps"][0]["voiceInstructions"]).is_empty());
    assert_eq!(Vec::from_iter(leg["annotation"].as_object().unwrap().keys()), ["maxspeed"]);
    assert_says(&warnings(&reply), &["edge.density"]);
}

#[test]
fn a_matrix_has_the_cells_of_osrms_table_in_each_of_its_forms() {
    let server = Server::of_town("--max-table-cells 24");
    let url = format!(
        "/table/v1/car/{}?sources=0;1&destinations=2;3;4&annotations=true",
        in_town("1545") + ";0,0"
    );
    let table = server.get(&url).json();
    let ask = |sources, member: &str, value: Value| {
        let (sources, mut targets) = (located(&town(), sources), located(&town(), "459"));
        targets[2] = json!({ "lat": 0, "lon": 0 });
        server.post(
            "/sources_to_targets",
            &json!({ "costing": "auto", "sources": sources, "targets": targets, member: value }),
        )
    };
    assert_eq!(ask("15", "format", "osrm".into()).json()["durations"], table["durations"]);
    let [verbose, concise] =
        [true, false].map(|it| ask("15", "verbose", it.into()).json()["sources_to_targets"].take());
    for (row, column) in (0..2).flat_map(|row| (0..3).map(move |column| (row, column))) {
        let time = verbose[row][column]["time"].as_u64();
        let seconds = table["durations"][row][column].as_f64();
        assert!(
            time.zip(seconds).is_none_or(|(time, seconds)| (time as f64 - seconds).abs() <= 0.5)
        );
        let distance =
            table["distances"][row][column].as_f64().map(|metres| metres.round() / 1000.0);
        assert_eq!(time.is_none(), column == 2);
        assert_eq!(
            verbose[row][column],
            json!({ "from_index": row, "to_index": column, "time": time, "distance": distance })
        );
        assert_eq!(
            [&concise["durations"][row][column], &concise["distances"][row][column]],
            [&json!(time), &json!(distance)]
        );
    }
    ask("154", "verbose", true.into()).is_refused(400, "TooBig", &["verbose=false"]);
}

#[test]
fn contours_are_lines_or_polygons_with_the_largest_first() {
    let server = Server::start(Folder::new(), "");
    let ask = |more: Value| {
        let contours =
            json!([{ "time": 2, "color": "ff0000" }, { "time": 4 }, { "distance": 0.2 }]);
        let mut asked = request("", more);
        (asked["locations"], asked["contours"]) =
            (json!([{ "lat": 60.17, "lon": 24.944 }]), contours);
        server.post("/isochrone", &asked).json()["features"].take()
    };
    let all = |features: &Value, part: &str, member: &str| {
        Value::from_iter(items(features).iter().map(|it| it[part][member].clone()))
    };
    let lines = ask(json!({ "costing": "pedestrian" }));
    assert_eq!(all(&lines, "properties", "contour"), json!([0.2, 4.0, 2.0]));
    assert_eq!(all(&lines, "geometry", "type"), json!(["LineString", "LineString", "LineString"]));
    assert_eq!(lines[2]["properties"]["color"], "#ff0000");
    let areas = ask(json!({ "costing": "pedestrian", "polygons": true, "show_locations": true }));
    assert_eq!(
        all(&areas, "geometry", "type"),
        json!(["Polygon", "Polygon", "Polygon", "MultiPoint", "Point"])
    );
    assert_eq!(areas[1]["geometry"]["coordinates"], json!([lines[1]["geometry"]["coordinates"]]));
    let whole = server.get("/isochrone/v1/car/24.944,60.17?minutes=2,4").json();
    assert_eq!(
        ask(json!({ "polygons": true, "denoise": 0 }))[1]["geometry"],
        whole["features"][0]["geometry"]
    );
}

#[test]
fn a_trace_gives_its_directions_and_its_edges() {
    let server = Server::of_town("");
    let trace = json!({ "costing": "auto", "shape": located(&town(), "123h5"), "durations": [10, 10, 20, 20] });
    let trip = server.post("/trace_route", &trace).json()["trip"].take();
    assert_eq!(of_each(&trip["locations"], "original_index"), [0, 4]);
    assert_eq!(of_each(&trip["legs"][0]["maneuvers"], "type"), [1, 8, 10, 10, 4]);

    let found = server.post("/trace_attributes", &trace).json();
    let (edges, points) = (&found["edges"], &found["matched_points"]);
    assert_eq!(of_each(edges, "way_id"), [1, 2, 7, 7, 6]);
    assert_eq!(of_each(edges, "toll"), [false, true, false, false, false]);
    assert_eq!([&edges[0]["source_percent_along"], &edges[4]["target_percent_along"]], [0.5, 0.5]);
    assert_eq!([&points[1]["edge_index"], &points[4]["edge_index"]], [1, 4]);
    assert!((number(&points[2]["distance_along_edge"]) - 2.0 / 3.0).abs() < 0.01);
    assert!(
        (number(&edges[4]["end_node"]["elapsed_time"]) - number(&trip["summary"]["time"])).abs()
            < 0.01
    );

    let filters = json!({ "action": "include", "attributes": ["edge.way_id", "edge.density"] });
    let encoded = json!({ "costing": "auto", "encoded_polyline": trip["legs"][0]["shape"], "filters": filters });
    let few = server.post("/trace_attributes", &encoded).json();
    assert_eq!(few["edges"], Value::from_iter([1, 2, 7, 7, 6].map(|id| json!({ "way_id": id }))));
    assert!(few["matched_points"].is_null() && warnings(&few).contains("edge.density"));
}

#[test]
fn live_closures_hold_unless_they_are_ignored() {
    let folder = Folder::with_map(town().xml());
    folder.write("live.csv", "way_id,speed_kmh\n2,0\n");
    let server = Server::start(folder, "--map map.osm --live live.csv");
    let pays = |more| {
        server.post("/route", &request("14", more)).json()["trip"]["summary"]["has_toll"] == true
    };
    assert!(!pays(json!({})) && pays(with_options("auto", json!({ "ignore_closures": true }))));
    let status = server.get("/status").json();
    assert!(status["has_live_traffic"] == true && number(&status["tileset_last_modified"]) > 1.7e9);
}

#[test]
fn a_refusal_has_valhallas_code() {
    let server = Server::of_town("--max-coordinates 5");
    let far = json!([{ "lat": 48, "lon": 11 }, { "lat": 49, "lon": 11 }]);
    let mut apart = located(&town(), "19");
    (0..2).for_each(|end| apart[end]["search_cutoff"] = 10.into());
    for (action, asked, code, words) in [
        ("route", json!([]), 100, "JSON object"),
        ("route", request("", json!({})), 110, "locations"),
        ("isochrone", request("1", json!({ "contours": [{}] })), 111, "time or distance"),
        ("sources_to_targets", request("", json!({})), 112, "sources"),
        ("isochrone", request("1", json!({})), 113, "contours"),
        ("trace_route", request("", json!({})), 114, "shape"),
        ("route", request("1", json!({})), 120, "2 locations"),
        ("route", request("14", json!({ "costing": null })), 124, "costing"),
        ("route", request("14", json!({ "costing": "bus" })), 125, "'bus'"),
        (
            "route",
            request("", json!({ "locations": [far[0], { "lat": 91, "lon": 0 }] })),
            130,
            "locations[1]",
        ),
        ("route", request("141414", json!({})), 150, "--max-coordinates"),
        (
            "route",
            request("14", json!({ "date_time": { "type": 1, "value": "soon" } })),
            162,
            "'soon'",
        ),
        ("route", request("", json!({ "locations": far })), 171, "search_cutoff"),
        ("route", request("", json!({ "locations": apart })), 442, "no route"),
        ("route", request("14", json!({ "format": "pbf" })), 100, "json, osrm, gpx"),
    ] {
        let reply = server.post(&format!("/{action}"), &asked);
        let refusal: Value = serde_json::from_str(&reply.body).unwrap();
        assert_eq!(
            (reply.status, &refusal["status_code"], &refusal["error_code"]),
            (400, &json!(400), &json!(code)),
            "{refusal}"
        );
        assert_says(refusal["error"].as_str().unwrap(), &[words]);
    }
}

#[test]
fn no_value_in_any_place_of_a_request_fails_the_server() {
    fn pointers(value: &Value, path: &str) -> Vec<String> {
        let children = match value {
            Value::Object(members) => members.iter().map(|(name, it)| (name.clone(), it)).collect(),
            Value::Array(all) => {
                all.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
            }
            _ => Vec::new(),
        };
        let below =
            children.into_iter().flat_map(|(name, it)| pointers(it, &format!("{path}/{name}")));
        below.chain([path.into()]).collect()
    }
    let (server, three) = (Server::of_town(""), located(&town(), "115"));
    let mut common = with_options("truck", json!({ "height": 2, "use_tolls": 0 }));
    common["date_time"] = json!({ "type": 2, "value": "2026-07-01T08:30" });
    let mut answered = 0;
    for (action, mut asked) in [
        (
            "route",
            json!({ "locations": [three[0], { "type": "via", "heading": 90, "lat": 48, "lon": 11 }, three[2]], "turn_lanes": true }),
        ),
        (
            "route",
            json!({ "locations": three, "format": "osrm", "voice_instructions": true, "banner_instructions": true }),
        ),
        (
            "optimized_route",
            json!({ "locations": three, "exclude_locations": located(&town(), "4") }),
        ),
        (
            "sources_to_targets",
            json!({ "locations": three, "exclude_polygons": [[[0, 0], [0, 1], [1, 1]]] }),
        ),
        ("isochrone", json!({ "locations": three, "contours": [{ "time": 1 }], "denoise": 0.5 })),
        ("trace_route", json!({ "shape": three, "durations": [1, 9], "begin_time": 5 })),
        ("trace_attributes", json!({ "shape": three, "trace_options": { "gps_accuracy": 5 } })),
    ] {
        asked.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        for pointer in pointers(&asked, "") {
            for value in [
                json!(null),
                json!(0),
                json!(-1),
                json!(1e308),
                json!(1e-320),
                json!("x"),
                json!([[]]),
                json!({}),
            ] {
                let mut mangled = asked.clone();
                *mangled.pointer_mut(&pointer).unwrap() = value;
                let reply = server.post(&format!("/{action}"), &mangled);
                assert!(reply.status < 500, "{action} {mangled}: {}", reply.body);
                answered += usize::from(reply.status == 200);
            }
        }
    }
    assert!(answered > 100, "{answered}");
}
