//! What OSRM does not have.

use serde_json::{Value, json};

use super::client::{Server, escaped};
use super::{in_town, items, number, town};
use crate::support::assert_says;

fn without_notices(mut collection: Value) -> Value {
    assert_eq!(collection.as_object_mut().unwrap().remove("notices"), Some(json!([])));
    collection
}

#[test]
fn files_are_what_the_command_line_writes() {
    let map = town();
    let server = Server::of_town("");
    let [from, via, to] = ['1', '5', '4'].map(|name| map.place(name));
    let trip = format!("--map map.osm --from {from} --via {via} --to {to} --profile bike --steps");
    let url = format!("v1/bike/{}?steps=true", in_town("154"));
    let geojson = server.get(&format!("/geojson/{url}&optimize=distance")).json();
    assert_eq!(
        without_notices(geojson),
        server.folder.run(&format!("{trip} --optimize distance")).json()
    );
    let gpx = server.get(&format!("/gpx/{url}"));
    assert_eq!(gpx.body, server.folder.run(&format!("{trip} --format gpx")).text());
    assert_says(&gpx.head, &["application/gpx+xml"]);
    for (query, args) in
        [("minutes=1,2", "--minutes 1,2"), ("km=0.1&reverse=true", "--km 0.1 --reverse")]
    {
        let areas = server.get(&format!("/isochrone/v1/foot/{}?{query}", in_town("1"))).json();
        let args = format!("isochrone --map map.osm --from {from} --profile foot {args}");
        assert_eq!(areas, server.folder.run(&args).json());
    }
}

#[test]
fn a_what_if_holds_for_its_request_alone() {
    let map = town();
    let server = Server::of_town("");
    let (toll, [south, west]) =
        (map.way_id("bc"), [map.place('2').lat() - 1e-4, map.place('2').lon()]);
    let ring = [[0.0, 0.0], [1e-4, 0.0], [1e-4, 2e-4], [0.0, 2e-4], [0.0, 0.0]];
    let area =
        json!({ "type": "Polygon", "coordinates": [ring.map(|[x, y]| [west + x, south + y])] });
    let what_ifs = [
        ("exclude", "toll".into(), json!(["toll"])),
        ("avoid", "ferry,toll".into(), json!(["ferry", "toll"])),
        ("close", format!("{toll}&close=8"), json!([toll, 8])),
        ("speeds", format!("{toll},1,forward"), json!([[toll, 1, "forward"]])),
        ("height", "350cm".into(), json!(3.5)),
        ("avoid_area", escaped(area.to_string()), area),
    ];
    let services = [
        ("route", "/routes/0/distance"),
        ("table", "/distances/0/1"),
        ("geojson", "/features/0/properties/distance_m"),
    ];
    for (service, pointer) in services {
        let metres = |reply: Value| number(reply.pointer(pointer).unwrap()).round();
        let annotations = if service == "table" { "annotations=distance" } else { "" };
        let url = format!("/{service}/v1/car/{}?{annotations}", in_town("14"));
        for (name, text, value) in &what_ifs {
            assert_eq!(metres(server.get(&format!("{url}&{name}={text}")).json()), 650.0, "{name}");
            assert_eq!(metres(server.post(&url, &json!({ *name: value })).json()), 650.0, "{name}");
            assert_eq!(metres(server.get(&url).json()), 250.0);
        }
    }
}

#[test]
fn what_ifs_that_change_nothing_are_reported() {
    let server = Server::of_town("");
    let url = |service: &str| format!("/{service}/v1/car/{}?close=777&speeds=888,5", in_town("14"));
    let isochrone = format!("/isochrone/v1/car/{}?km=1&close=777,888", in_town("1"));
    for url in ["route", "table", "nearest", "geojson"].map(url).into_iter().chain([isochrone]) {
        assert_says(&server.get(&url).json()["notices"].to_string(), &["way 777", "way 888"]);
    }
    let at_sea = json!({ "type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]] });
    let reply = server.post(&url("route"), &json!({ "avoid_area": at_sea })).json();
    assert_says(&reply["notices"].to_string(), &["touches no road"]);
    assert_says(&server.get(&url("gpx")).head, &["unknown-ways: 777,888"]);
}

#[test]
fn refusals_give_the_routers_reasons() {
    let map = town();
    let server = Server::of_town("");
    let blocked = server.get(&format!("/geojson/v1/car/{}?close=2,6", in_town("14")));
    blocked.is_refused(400, "NoRoute", &["way 2"]);
    for service in ["geojson", "route", "trip"] {
        let url = format!("/{service}/v1/car/{};{}", map.place('1'), map.place('4'));
        server.get(&url).is_refused(400, "NoSegment", &["swapped", "longitude first"]);
    }
    server.get("/nearest/v1/car/-100,-10").is_refused(400, "NoSegment", &["radiuses=unlimited"]);
}

#[test]
fn health_gives_the_bounds_and_limits() {
    let map = town();
    let health = Server::of_town("--max-coordinates 7").get("/health").json();
    let (north_west, south_east) = (map.place('a'), map.place('y'));
    let corners = [north_west.lon(), south_east.lat(), south_east.lon(), north_west.lat()];
    assert_eq!(items(&health["bounds"]), corners.map(Value::from));
    assert_eq!(
        (&health["status"], &health["limits"]["max_coordinates"]),
        (&json!("ok"), &json!(7))
    );
}

#[test]
fn loops_and_courses_are_what_the_command_line_writes() {
    let server = Server::start(crate::support::Folder::new(), "");
    let url = "/loop/v1/hike/24.944,60.1705?km=2&heading=NE&seed=3";
    let args = "loop --from 60.1705,24.944 --profile hike --km 2 --heading 45 --seed 3";
    let loops = server.get(&format!("{url}&alternatives=1&details=true")).json();
    let expected = server.folder.run(&format!("{args} --alternatives 1 --details")).json();
    assert_eq!(without_notices(loops), expected);
    let trip = "--from 60.1675,24.938 --to 60.1755,24.95 --profile bike";
    for (url, args) in [
        (format!("{url}&format=fit"), format!("{args} -o course.fit")),
        ("/fit/v1/bike/24.938,60.1675;24.95,60.1755".into(), format!("{trip} -o course.fit")),
    ] {
        server.folder.run(&args).text();
        let reply = server.get(&url);
        assert!(reply.bytes == server.folder.read("course.fit"), "{url}");
        assert_says(&reply.head, &["application/vnd.ant.fit"]);
    }
    for (query, words) in [
        ("", "either km or minutes"),
        ("km=999", "300 km"),
        ("km=2&format=tcx&alternatives=1", "no place for alternatives"),
        ("km=200", "NoRoute"),
    ] {
        let refusal = server.get(&format!("/loop/v1/bike/24.944,60.1705?{query}"));
        assert_eq!(refusal.status, 400);
        assert_says(&refusal.body, &[words]);
    }
}
