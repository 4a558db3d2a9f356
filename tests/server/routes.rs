//! OSRM's route service.

use route_router::{LatLon, Profile};
use route_testkit::{AsciiMap, RandomMap, haversine_m, options};
use serde_json::{Value, json};

use super::client::{Server, escaped};
use super::{in_town, items, number, town};

fn route(server: &Server, coordinates: &str, query: &str) -> Value {
    server.get(&format!("/route/v1/driving/{coordinates}?{query}")).json()["routes"][0].take()
}

fn manoeuvres(leg: &Value) -> Vec<String> {
    let text = |step: &Value| {
        let words = [&step["maneuver"]["type"], &step["maneuver"]["modifier"], &step["name"]];
        words.into_iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
    };
    items(&leg["steps"]).iter().map(text).collect()
}

pub fn line(geometry: &Value) -> Vec<LatLon> {
    let place = |pair: &Value| LatLon::new(number(&pair[1]), number(&pair[0])).unwrap();
    items(&geometry["coordinates"]).iter().map(place).collect()
}

pub fn polyline(line: &[LatLon], scale: f64) -> String {
    let (mut code, mut before) = (String::new(), [0, 0]);
    for place in line {
        let here = [place.lat(), place.lon()].map(|degrees| (degrees * scale).round() as i64);
        for change in [here[0] - before[0], here[1] - before[1]] {
            let mut bits = if change < 0 { -2 * change - 1 } else { 2 * change };
            while bits >= 32 {
                code.push(char::from(95 + (bits % 32) as u8));
                bits /= 32;
            }
            code.push(char::from(63 + bits as u8));
        }
        before = here;
    }
    code
}

#[test]
fn the_profile_in_the_url_chooses_the_route() {
    let map = town();
    let server = Server::of_town("");
    let names = [
        (Profile::Car, "car driving auto driving-traffic"),
        (Profile::Bike, "bike bicycle cycling"),
        (Profile::Foot, "foot walking walk"),
    ];
    for (profile, names) in names {
        let expected = map.totals(options(profile), "gh");
        for name in names.split(' ') {
            let reply = server.get(&format!("/route/v1/{name}/{}.json", in_town("gh"))).json();
            let route = &reply["routes"][0];
            assert!((number(&route["duration"]) - expected.duration_s).abs() < 0.051, "{name}");
            assert!((number(&route["distance"]) - expected.distance_m).abs() < 0.051, "{name}");
        }
    }
}

#[test]
fn a_route_has_waypoints_legs_and_steps() {
    let server = Server::of_town("");
    let url = format!("/route/v1/car/{}?steps=true&alternatives=true&hints=a;b", in_town("1g"));
    let reply = server.get(&url).json();
    assert_eq!(reply["code"], "Ok");
    assert_eq!(reply["waypoints"][0]["name"], "West Street");
    let leg = &reply["routes"][0]["legs"][0];
    assert_eq!(manoeuvres(leg), ["depart West Street", "turn right bge", "arrive bge"]);
    assert_eq!(leg["summary"], "West Street, bge");
    let bare = server.get(&format!("{url}&steps=false&overview=false&skip_waypoints=true")).json();
    assert_eq!(bare["routes"][0]["legs"][0]["steps"], json!([]));
    assert_eq!((bare.get("waypoints"), bare["routes"][0].get("geometry")), (None, None));
}

#[test]
fn a_route_with_a_time_says_when_it_leaves_and_arrives() {
    let server = Server::of_town("");
    let route = |query: &str| route(&server, &in_town("14"), query);
    let arriving = route("arrive=2026-07-01T08:10");
    assert_eq!(arriving["arrive"], "2026-07-01T08:10:00+02:00");
    let leaving = route(&format!("depart={}", &arriving["depart"].as_str().unwrap()[..19]));
    assert_eq!(leaving["legs"], arriving["legs"]);
    assert_eq!((route("").get("depart"), route("arrive=any").get("arrive")), (None, None));
}

#[test]
fn geometries_steps_and_annotations_agree_with_each_other() {
    let map = RandomMap::new(3, 9);
    let (server, mut rng) = (Server::of(&map.xml(), ""), fastrand::Rng::with_seed(3));
    let mut found = 0;
    for round in 0..120 {
        let places = [(); 4].map(|()| map.place_near_road(&mut rng));
        let places = places.map(|place| format!("{},{}", place.lon(), place.lat())).join(";");
        let silent = ["", "&waypoints=0;3", "&waypoints=0;2;3&continue_straight=false"][round % 3];
        let query = format!("overview=full&steps=true&annotations=true{silent}");
        if server.get(&format!("/route/v1/car/{places}?{query}")).body.contains("NoRoute") {
            continue;
        }
        found += 1;
        let full = route(&server, &places, &format!("{query}&geometries=geojson"));
        let whole = line(&full["geometry"]);
        for (name, scale) in [("polyline", 1e5), ("polyline6", 1e6)] {
            let encoded = route(&server, &places, &format!("{query}&geometries={name}"));
            assert_eq!(encoded["geometry"], polyline(&whole, scale));
        }
        let short =
            line(&route(&server, &places, &format!("geometries=geojson{silent}"))["geometry"]);
        let mut rest = whole.iter();
        assert!(short.len() >= 2 && short.iter().all(|kept| rest.any(|place| place == kept)));

        let mut segments = whole.windows(2);
        for leg in items(&full["legs"]) {
            let (steps, annotation) = (items(&leg["steps"]), &leg["annotation"]);
            for figure in ["distance", "duration", "weight"] {
                let of_steps: f64 = steps.iter().map(|step| number(&step[figure])).sum();
                let of_segments: f64 = items(&annotation[figure]).iter().map(number).sum();
                assert!((of_steps - number(&leg[figure])).abs() < 0.051 * steps.len() as f64);
                assert!((of_segments - number(&leg[figure])).abs() < 0.1);
            }
            assert_eq!(items(&annotation["nodes"]).len(), items(&annotation["speed"]).len() + 1);
            for metres in items(&annotation["distance"]) {
                let ends = segments.next().unwrap();
                assert!((haversine_m(ends[0], ends[1]) - number(metres)).abs() < 0.1);
            }
            for pair in steps.windows(2) {
                let end = items(&pair[0]["geometry"]["coordinates"]).last().unwrap();
                assert_eq!(end, &pair[1]["maneuver"]["location"]);
            }
        }
        assert!(segments.next().is_none());
    }
    assert!(found > 60);
}

#[test]
fn a_simplified_overview_keeps_only_the_corners() {
    let map = town();
    let short = route(&Server::of_town(""), &in_town("af"), "geometries=geojson&exclude=toll");
    assert_eq!(line(&short["geometry"]), ['a', 'b', 'e', 'f'].map(|name| map.place(name)));
}

#[test]
fn silent_waypoints_leave_no_trace_but_their_turns() {
    let server = Server::of_town("");
    let query = "steps=true&annotations=nodes&overview=by_legs";
    let direct = route(&server, &in_town("14"), query);
    let through = route(&server, &in_town("1234"), &format!("{query}&waypoints=0;3"));
    assert_eq!(items(&through["legs"]).len(), 1);
    for member in ["annotation", "geometry", "distance"] {
        assert_eq!(through["legs"][0][member], direct["legs"][0][member]);
    }
    assert_eq!(direct["legs"][0]["annotation"], json!({ "nodes": b"abcd" }));

    let along = route(&server, &in_town("e5f"), "steps=true&waypoints=0;2");
    assert_eq!(manoeuvres(&along["legs"][0]), ["depart ef", "arrive ef"]);
    let corner = route(&server, &in_town("1bg"), "steps=true&waypoints=0;2");
    assert_eq!(manoeuvres(&corner["legs"][0])[1], "turn right bge");
    let back = route(&server, &in_town("e5e"), "steps=true&waypoints=0;2&continue_straight=false");
    assert_eq!(manoeuvres(&back["legs"][0]), ["depart ef", "continue uturn ef", "arrive ef"]);
}

#[test]
fn a_turn_on_the_spot_between_silent_waypoints_counts_in_the_steps() {
    let query = "steps=true&waypoints=0;3&bearings=;90,10;270,10;";
    let leg = route(&Server::of_town(""), &in_town("4dd4"), query)["legs"][0].take();
    let seconds: f64 = items(&leg["steps"]).iter().map(|step| number(&step["duration"])).sum();
    assert_eq!(number(&leg["distance"]).round(), 100.0);
    assert!((seconds - number(&leg["duration"])).abs() < 0.2, "{leg}");
}

#[test]
fn bearings_and_continue_straight_fix_the_direction() {
    let server = Server::of_town("");
    let metres = |names, query| number(&route(&server, &in_town(names), query)["distance"]).round();
    assert_eq!(metres("23", "bearings=90,10;"), 50.0);
    assert_eq!(metres("23", "bearings=90,0;90,0"), 50.0);
    assert!(metres("23", "bearings=270,10;") >= 150.0);
    assert_eq!(metres("232", "continue_straight=default"), 100.0);
    assert!(metres("232", "continue_straight=true") >= 200.0);
    let across = server.get(&format!("/route/v1/car/{}?bearings=;0,5&radiuses=;9", in_town("23")));
    across.is_refused(400, "NoSegment", &["segment for coordinate 1", "bearing"]);
}

#[test]
fn a_far_point_is_refused_unless_its_radius_allows_it() {
    let server = Server::of_town("");
    let url = format!("/route/v1/car/10.9,48;{}", in_town("4"));
    server.get(&url).is_refused(
        400,
        "NoSegment",
        &["coordinate 0", "2000 m", "radiuses=unlimited"],
    );
    for radius in ["unlimited", "9000"] {
        let start = &server.get(&format!("{url}?radiuses={radius};")).json()["waypoints"][0];
        assert!((7000.0..8000.0).contains(&number(&start["distance"])));
    }
    assert_eq!(Server::of_town("--max-snap 9000").get(&url).json()["code"], "Ok");
}

#[test]
fn every_spelling_of_a_request_gives_the_same_reply() {
    let map = AsciiMap::new("a-----------b").at(38.5, -120.2).ways(["ab"]);
    let server = Server::of(&map.xml(), "");
    let places = [(38.5, -120.19793), (38.5, -120.1997)];
    let line = places.map(|(lat, lon)| LatLon::new(lat, lon).unwrap());
    let query = "steps=true&radiuses=50;&bearings=;90,20&annotations=speed,nodes";
    let get = |places: &str| server.get(&format!("/route/v1/car/{places}?{query}")).json();
    let expected = get("-120.19793,38.5;-120.1997,38.5");
    assert_eq!(get(&escaped("-120.19793,38.5;-120.1997,38.5")), expected);
    let (code, code6) = (polyline(&line, 1e5), polyline(&line, 1e6));
    assert!(code.contains('`') && code.contains('?'), "{code}");
    for text in [format!("polyline({code})"), format!("polyline6({code6})")] {
        assert_eq!(get(&text), expected);
        assert_eq!(get(&escaped(&text)), expected);
    }
    for coordinates in
        [json!(places.map(|(lat, lon)| [lon, lat])), json!(format!("polyline({code})"))]
    {
        let body = json!({
            "coordinates": coordinates, "steps": true, "radiuses": [50, null],
            "bearings": [null, [90, 20]], "annotations": ["speed", "nodes"], "exclude": [],
        });
        assert_eq!(server.post("/route/v1/car", &body).json(), expected);
    }
}

#[test]
fn each_mistake_has_its_code() {
    let server = Server::of_town("");
    let mistakes = [
        ("/route/v1", "InvalidUrl", "{profile}"),
        ("/route/v1/car", "InvalidUrl", "coordinates"),
        ("/tour/v1/car/@", "InvalidService", "not supported"),
        ("/route/v2/car/@", "InvalidVersion", "v2"),
        ("/route/v1/boat/@", "InvalidValue", "driving"),
        ("/route/v1/car/@.flatbuffers", "InvalidOptions", "not supported"),
        ("/route/v1/car/11,48", "InvalidOptions", "two"),
        ("/route/v1/car/11,48;NaN,48", "InvalidQuery", "coordinate 1"),
        ("/route/v1/car/11,48;11,91", "InvalidValue", "coordinate 1"),
        ("/route/v1/car/polyline(_p~iF~ps)", "InvalidQuery", "polyline"),
        ("/route/v1/car/polyline(~~~~~~~~~~~~~~~~~~~~??)", "InvalidQuery", "polyline"),
        ("/route/v1/car/@?step=true", "InvalidQuery", "steps"),
        ("/route/v1/car/@?steps=1", "InvalidQuery", "true, false"),
        ("/route/v1/car/@?sources=0", "InvalidQuery", "sources"),
        ("/route/v1/car/@?radiuses=5", "InvalidOptions", "2 coordinates"),
        ("/route/v1/car/@?radiuses=-5;", "InvalidOptions", "0 or more"),
        ("/route/v1/car/@?bearings=400,5;", "InvalidOptions", "360"),
        ("/route/v1/car/@?approaches=left;", "InvalidQuery", "curb"),
        ("/route/v1/car/@?waypoints=1;0", "InvalidValue", "rise"),
        ("/route/v1/car/@?exclude=hills", "InvalidValue", "toll"),
        ("/route/v1/car/@?speeds=1,-5", "InvalidValue", "way 1"),
        ("/route/v1/car/@?speeds=map.osm", "InvalidQuery", "way_id"),
        ("/route/v1/car/@?avoid_area=map.osm", "InvalidQuery", "inline"),
        ("/route/v1/car/@?avoid_area=1&avoid_area=2", "InvalidQuery", "FeatureCollection"),
        ("/route/v1/car/@?close=2,5", "NoRoute", "coordinate 1"),
        ("/table/v1/car/@?sources=2", "InvalidOptions", "0 to 1"),
        ("/table/v1/car/@?scale_factor=0", "InvalidOptions", "above 0"),
        ("/table/v1/car/1,1;2,2", "NoSegment", "coordinate 0"),
        ("/route/v1/map.toml/@", "InvalidValue", "truck"),
        ("/route/v1/car/@?traffic=map.osm", "InvalidQuery", "typical"),
        ("/route/v1/car/@?depart=soon", "InvalidQuery", "depart"),
        ("/table/v1/car/@?curb=true", "InvalidQuery", "curb"),
        ("/match/v1/car/@?timestamps=9;1", "InvalidValue", "increasing"),
        ("/match/v1/car/@?timestamps=9", "InvalidOptions", "2 coordinates"),
        ("/match/v1/car/1,1;1,1.001", "NoSegment", "any coordinate"),
        ("/tile/v1/car/tile(1,1,3).mvt", "InvalidOptions", "zoom"),
        ("/tile/v1/car/tile(4096,1,12).mvt", "InvalidOptions", "2^zoom"),
        ("/tile/v1/car/12/1/1.mvt", "InvalidUrl", "tile(x,y,zoom)"),
        ("/search", "InvalidQuery", "q,"),
        ("/search?q=a&count=0", "InvalidOptions", "count"),
        ("/nearest/v1/car/1,1", "NoSegment", "coordinate 0"),
        ("/nearest/v1/car/11,48?number=0", "InvalidOptions", "number"),
        ("/isochrone/v1/car/11,48", "InvalidOptions", "minutes"),
        ("/isochrone/v1/car/@?km=1", "InvalidOptions", "one coordinate"),
        ("/isochrone/v1/car/11,48?km=-1", "InvalidValue", "above 0"),
    ];
    for (url, code, word) in mistakes {
        server.get(&url.replace('@', &in_town("14"))).is_refused(400, code, &[word]);
    }
    server.get("/map.osm").is_refused(404, "InvalidUrl", &["openapi.json"]);
    server.post("/route/v1/car", &json!([1])).is_refused(400, "InvalidQuery", &["JSON object"]);
    server.ask("POST", "/route/v1/car", "", "{}").is_refused(415, "InvalidContentType", &[]);
    for url in ["/route/v1/car", "/health"] {
        server.ask("PUT", url, "", "").is_refused(405, "InvalidMethod", &["GET"]);
        let preflight = server.ask("OPTIONS", url, "Origin: http://localhost:3000\r\n", "");
        assert_eq!(preflight.status, 204);
        assert!(preflight.head.contains("allow-headers: x-requested-with, content-type"));
    }
}
