//! Which road serves a place, and the walk from it.

use route_router::Profile::{Car, Foot};
use route_router::{Algorithm, LatLon, Map, Options, Place, Route, Waypoint};
use route_testkit::{AsciiMap, options};

use crate::support::{Folder, assert_says};

const HELSINKI: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/helsinki.osm.pbf");

/// A single character is a point of the drawing, and anything else a name.
fn route(map: &AsciiMap, options: Options, stops: &[&str]) -> Route {
    let place = |stop: &&str| match stop.parse() {
        Ok(name) => map.place(name).into(),
        Err(_) => Place::from_text(stop),
    };
    map.map().router(options).unwrap().route(&Vec::from_iter(stops.iter().map(place))).unwrap()
}

fn last_road(map: &AsciiMap, stops: &[&str]) -> String {
    route(map, options(Car), stops).stops().pop().unwrap().road
}

/// Adds a closed way that is no road.
fn with_outline(map: &AsciiMap, nodes: &str, tags: &[(&str, &str)]) -> String {
    let nodes = nodes.chars().map(|node| format!("<nd ref='{}'/>", node as u32));
    let tags = tags.iter().map(|(key, value)| format!("<tag k='{key}' v='{value}'/>"));
    let way = format!("<way id='99'>{}</way></osm>", String::from_iter(nodes.chain(tags)));
    map.xml().replace("</osm>", &way)
}

#[test]
fn only_a_position_right_on_it_goes_onto_a_road_off_the_ground() {
    for tags in ["highway=motorway", "motorroad=yes", "bridge=viaduct", "tunnel=yes", "level=2"] {
        let drawing = "a--1--b\n\n\n   2\n\n\n\n\n\n\n\n\n\n\n\nc--3--d";
        let map = AsciiMap::new(drawing).scale(5.0).way("ab", tags).ways(["cd"]);
        let map = map.way("ca", "highway=motorway_link").way("bd", "highway=motorway_link");
        let map = map.node('1', "name=Arches").node('2', "name=School");
        let roads = ["1", "2", "Arches", "School"].map(|goal| last_road(&map, &["c", goal]));
        assert_eq!(roads, ["ab", "cd", "cd", "cd"], "{tags}");
    }
}

#[test]
fn an_address_keeps_off_the_flyover_of_its_own_street() {
    let map = AsciiMap::new("a-----b\n   1\n\nc-----d").scale(5.0);
    let map = map.way("ab", "name=Ring Road, bridge=yes").way("acdb", "name=Ring Road");
    let map = map.node('1', "addr:street=Ring Road, addr:housenumber=4");
    assert_eq!(route(&map, options(Car), &["c", "4 Ring Road"]).stops()[1].way_id, 2);
}

/// Broadway's carriageways are 20 m apart, with a kiosk between them and a shop to the north.
fn divided_street() -> AsciiMap {
    let gap = "-".repeat(40);
    let drawing = format!(" {gap}2\na{gap}x{gap}b\n {gap}1\nc{gap}y{gap}d");
    let one_way = "name=Broadway, oneway=yes";
    let map = AsciiMap::new(&drawing).scale(5.0).way("ba", one_way).way("cd", one_way);
    map.ways(["ac", "db"]).node('2', "shop=bakery, name=Crumbs")
}

#[test]
fn either_side_of_a_divided_street_serves() {
    let map = divided_street();
    let metres = |options, stops: &[&str]| route(&map, options, stops).totals().distance_m.round();
    for stops in [["c", "1"], ["b", "1"], ["1", "a"], ["1", "d"], ["c", "Crumbs"], ["Crumbs", "d"]]
    {
        assert_eq!(metres(options(Car), &stops), 205.0, "{stops:?}");
    }
    // A position on a carriageway or beside the street means that side, and so does the kerb.
    let mut kerb = options(Car);
    kerb.curb = true;
    assert_eq!(metres(kerb, &["c", "Crumbs"]), 635.0);
    assert_eq!([["c", "x"], ["c", "2"]].map(|stops| metres(options(Car), &stops)), [635.0; 2]);
    // A via is left from the side on which it was reached.
    assert_eq!(metres(options(Car), &["c", "Crumbs", "a"]), 840.0);
    let stop = route(&map, options(Car), &["c", "Crumbs"]).stops().remove(1);
    assert_eq!((stop.way_id, stop.snap_m.round()), (2, 30.0));
}

#[test]
fn a_building_is_reached_by_its_main_entrance_and_a_park_by_its_best_gate() {
    let map = AsciiMap::new(
        "
        a---------b
        | p-1---q |
        | |     3 |
        | s-2---r |
        c---------d",
    );
    let map = map.ways(["ab", "bd", "dc", "ca"]).node('1', "entrance=main");
    let map = map.node('2', "barrier=gate").node('3', "entrance=emergency");
    let folder = Folder::new();
    for (kind, roads) in [(("building", "yes"), ["ab", "ab"]), (("leisure", "park"), ["ab", "dc"])]
    {
        folder.write("map.osm", with_outline(&map, "p1q3r2sp", &[kind, ("name", "Elms")]));
        folder.run("build map.osm -o map.route").text();
        for file in ["map.osm", "map.route"] {
            let ends = ['b', 'd'].map(|start| {
                let ask = format!("--map {file} --from {} --to Elms", map.place(start));
                let goal = folder.run(&ask).json()["features"][2]["properties"].clone();
                assert_eq!(goal["snap_m"].as_f64().unwrap().round(), 50.0);
                goal["road"].clone()
            });
            assert_eq!(ends, roads, "{kind:?} in {file}");
        }
    }
}

#[test]
fn the_maps_own_places_are_reached_as_their_names_are() {
    let map = AsciiMap::new("a-----b\n   1\n\nc-----d").way("ab", "name=Back Lane").ways(["ac"]);
    let map = map.way("cd", "name=Front Street");
    let map = map.node('1', "amenity=cafe, addr:street=Front Street, addr:housenumber=4");
    let folder = Folder::new();
    folder.write("map.osm", map.xml());
    folder.write("from.csv", format!("lat,lon\n{}\n", map.place('c')));
    let run = folder
        .run("matrix --map map.osm --sources from.csv --destinations osm:amenity=cafe --details");
    assert_says(run.text(), &[",75.0,", ",0.0,100.0,"]);
}

#[test]
fn a_trip_makes_a_stop_on_the_side_that_it_passes() {
    let (map, folder) = (divided_street(), Folder::new());
    folder.write("map.osm", map.xml());
    let [start, end] = ['c', 'd'].map(|name| map.place(name));
    folder.write("stops.csv", format!("address\n\"{start}\"\nCrumbs\n\"{end}\"\n"));
    for more in ["", " --no-u-turns"] {
        let trip = folder.run(&format!("trip stops.csv --map map.osm{more}")).json();
        // Once round the street, whichever side the stop is made on.
        assert_eq!(
            trip["features"][0]["properties"]["distance_m"].as_f64().unwrap().round(),
            860.0
        );
    }
}

#[test]
fn a_door_to_door_isochrone_counts_the_walk_at_both_ends() {
    let (map, folder) =
        (AsciiMap::new(&format!("1\n\na{}b", "-".repeat(80))).ways(["ab"]), Folder::new());
    folder.write("map.osm", map.xml());
    let east_m = |more: &str| {
        let ask = format!("isochrone --map map.osm --from {} --km 1 {more}", map.place('1'));
        let ring = folder.run(&ask).json()["features"][0]["geometry"]["coordinates"].to_string();
        let degrees = ring.split(['[', ']', ',']).filter_map(|number| number.parse::<f64>().ok());
        (degrees.filter(|&degrees| degrees < 20.0).fold(0.0, f64::max) - 11.0) * 74_404.0
    };
    assert!((990.0..1020.0).contains(&east_m("")));
    assert!((890.0..920.0).contains(&east_m("--door-to-door")));
}

#[test]
fn door_to_door_counts_each_walk_and_its_time() {
    let map = AsciiMap::new("  1\na-----------b\n  3\n          2").ways(["ab"]);
    let with = |change: fn(&mut Options), stops: &[&str]| {
        let mut options = options(Car);
        options.door_to_door = true;
        change(&mut options);
        route(&map, options, stops)
    };
    let (plain, whole) = (route(&map, options(Car), &["1", "2"]), with(|_| {}, &["1", "2"]));
    assert_eq!(whole.totals().distance_m.round(), 350.0);
    assert_eq!((whole.totals().duration_s - plain.totals().duration_s).round(), 108.0);
    let metres = |stops| with(|_| {}, stops).totals().distance_m.round();
    assert_eq!([&["1", "1"][..], &["1", "3"], &["1", "2", "1"]].map(metres), [0.0, 100.0, 700.0]);

    let folder = Folder::new();
    folder.write("map.osm", map.xml());
    let ask = format!("--map map.osm --from {} --to {}", map.place('1'), map.place('2'));
    let line = folder.run(&format!("{ask} --door-to-door --arrive 2026-07-01T03:00")).json();
    let line = &line["features"][0]["properties"];
    let lead_s = line["duration_s"].as_f64().unwrap().ceil();
    assert!((120.0..180.0).contains(&lead_s), "{line}");
    let depart = format!("2026-07-01T02:57:{:02}", 180.0 - lead_s);
    assert!(line["depart"].as_str().unwrap().starts_with(&depart), "{line}");
}

/// Named places all over the sample, every third with entrances round it.
fn scattered_places() -> Vec<Waypoint> {
    let at = |step: u32, north: f64, east: f64| {
        let [lat, lon] = [0.618, 0.755].map(|stride| (f64::from(step) * stride).fract());
        LatLon::new(60.166 + 0.009 * lat + north, 24.937 + 0.015 * lon + east).unwrap()
    };
    let place = |step| {
        let gates = [(7e-4, 0.0), (0.0, 14e-4), (-7e-4, 0.0)].map(|(n, e)| at(step, n, e));
        let gates = gates.into_iter().filter(|_| step % 3 == 0);
        Waypoint::from(at(step, 0.0, 0.0)).with_entrances(gates)
    };
    (1..=9).map(place).collect()
}

#[test]
fn tables_and_every_search_agree_on_places_with_several_roads() {
    let (map, places) = (Map::open(HELSINKI).unwrap(), scattered_places());
    let rush = Some("2026-07-01T07:58".parse().unwrap());
    for (profile, door_to_door, depart) in
        [(Car, false, None), (Foot, true, None), (Car, true, rush)]
    {
        let router = |algorithm| {
            let mut options = options(profile);
            (options.door_to_door, options.depart) = (door_to_door, depart);
            options.algorithm = algorithm;
            map.router(options).unwrap()
        };
        let [fast, a_star, slow] =
            [Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra].map(router);
        let cold = fast.matrix(&places).row(places[0]);
        fast.prepare(1_000_000).unwrap();
        let matrix = fast.matrix(&places);
        assert_eq!(cold, matrix.row(places[0]));
        for &from in &places {
            for (&to, cell) in places.iter().zip(matrix.row(from)) {
                let expected = slow.measure(from, to).ok();
                let route = fast.route(&[from, to]).ok();
                assert_eq!(cell.ok(), expected, "{from:?} to {to:?}");
                assert_eq!(route.as_ref().map(Route::totals), expected);
                assert_eq!(a_star.measure(from, to).ok(), expected);
                let Some(route) = route else { continue };
                let (line, stops) = (route.line(), route.stops());
                assert_eq!([line[0], line[line.len() - 1]], [stops[0].place, stops[1].place]);
            }
        }
    }
}

#[test]
fn the_first_route_of_the_readme_drives_round_no_block() {
    let router = Map::open(HELSINKI).unwrap().router(Options::default()).unwrap();
    let route = router.route(&["Rautatientori", "Esplanadi"].map(Place::from_text)).unwrap();
    let line = route.line();
    assert!(line.iter().all(|point| point.lon() >= line[0].lon()), "it sets out eastwards");
}
