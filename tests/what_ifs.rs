//! What-ifs, and that a batch, a matrix and a single route agree under each.

use fastrand::Rng;
use route_router::{
    Algorithm, Area, Avoid, Direction, ErrorKind, Format, LatLon, MatrixLayout, Optimize, Options,
    Places, Profile, Speed, Trips, WhatIf,
};
use route_testkit::{AsciiMap, RandomMap, options, options_with};
use serde_json::{Value, json};

use crate::support::{Folder, assert_says, columns, written};

/// A ring of many corners around a place.
fn circle(centre: LatLon, radius_m: f64, corners: u32) -> Value {
    let corner = |index: u32| {
        let (sin, cos) =
            (f64::from(index % corners) / f64::from(corners) * std::f64::consts::TAU).sin_cos();
        let degrees = radius_m / 111_195.0;
        json!([
            centre.lon() + cos * degrees / centre.lat().to_radians().cos(),
            centre.lat() + sin * degrees
        ])
    };
    (0..=corners).map(corner).collect()
}

fn polygon(rings: &[Value]) -> Value {
    json!({ "type": "Polygon", "coordinates": rings })
}

fn avoiding(geojson: &Value) -> Options {
    options_with(|options| options.what_if.areas.push(Area::from_geojson(geojson).unwrap()))
}

/// No what-if, each kind alone, and all at once.
pub fn what_ifs(random: &RandomMap, rng: &mut Rng) -> Vec<WhatIf> {
    let area = polygon(&[circle(random.place_near_road(rng), 130.0, 7)]);
    let area = Area::from_geojson(&area).unwrap();
    let mut way = || rng.i64(1..=random.ways.len() as i64);
    let close = [way(), way(), way()];
    let speeds = [
        Speed::new(way(), 900.0, Direction::Both),
        Speed::new(way(), 300.0, Direction::Backward),
        Speed::new(way(), 2.0, Direction::Both),
        Speed::new(way(), 0.0, Direction::Forward),
    ];
    let changes: [&dyn Fn(&mut WhatIf); 5] = [
        &|what_if| what_if.avoid = vec![Avoid::Toll, Avoid::Unpaved],
        &|what_if| what_if.areas = vec![area.clone()],
        &|what_if| what_if.close = close.into(),
        &|what_if| what_if.speeds = speeds.into(),
        &|what_if| (what_if.height_m, what_if.weight_t) = (Some(3.5), Some(12.0)),
    ];
    let mut all = vec![WhatIf::default(); changes.len() + 2];
    for (index, change) in changes.iter().enumerate() {
        change(&mut all[index + 1]);
        change(&mut all[changes.len() + 1]);
    }
    all
}

/// `distance_m,duration_s,status` of each row.
fn figures(csv: &str) -> Vec<String> {
    columns(csv, ["distance_m", "duration_s", "status"]).iter().map(|row| row.join(",")).collect()
}

#[test]
fn a_matrix_and_a_batch_equal_dijkstras_routes_under_every_what_if() {
    let (mut changed, mut unreachable) = ([0; 7], 0);
    for seed in 0..12 {
        let (random, mut rng) = (RandomMap::new(seed, 7), Rng::with_seed(seed));
        let mut places = Vec::from_iter((0..9).map(|_| random.place_near_road(&mut rng)));
        places.extend((0..3).map(|_| random.nodes[random.node_on_road(&mut rng)]));
        places.push(LatLon::new(10.0, 10.0).unwrap());
        let pairs = || places.iter().flat_map(|&from| places.iter().map(move |&to| [from, to]));
        let points: String = places.iter().map(|place| format!("{place}\n")).collect();
        let points = Places::read("points", format!("lat,lon\n{points}").as_bytes()).unwrap();
        let trips: String = pairs().map(|[from, to]| format!("{from},{to}\n")).collect();
        let trips = format!("from_lat,from_lon,to_lat,to_lon\n{trips}");

        let (map, mut usual) = (random.map(), Vec::new());
        for (index, what_if) in what_ifs(&random, &mut rng).into_iter().enumerate() {
            let mut options =
                options([Profile::Car, Profile::Bike, Profile::Car][seed as usize % 3]);
            options.optimize = if seed % 5 == 4 { Optimize::Distance } else { Optimize::Time };
            (options.what_if, options.explain, options.max_snap_m) = (what_if, false, 150.0);
            let router = |algorithm| {
                let mut options = options.clone();
                options.algorithm = algorithm;
                map.router(options).unwrap()
            };
            let dijkstra = router(Algorithm::Dijkstra);
            let single = |ends: [LatLon; 2]| match dijkstra.route(&ends) {
                Ok(route) => {
                    let line = &route.to_geojson(&Default::default()).unwrap()["features"][0]["properties"];
                    format!("{},{},ok", line["distance_m"], line["duration_s"])
                }
                Err(error) if error.kind() == ErrorKind::NoRoute => ",,no_route".into(),
                Err(_) => ",,no_road_nearby".into(),
            };
            let expected: Vec<_> = pairs().map(single).collect();
            for searches in [0, usize::MAX] {
                let (router, extras) = (router(Algorithm::Auto), &Default::default());
                router.prepare(searches).unwrap();
                let matrix = written(|out| {
                    router.write_matrix(&points, &points, MatrixLayout::Pairs, extras, out)
                });
                let trips = Trips::read("trips", trips.as_bytes()).unwrap();
                let batch = written(|out| router.write_batch(trips, Format::Csv, extras, out));
                assert_eq!(figures(&matrix), expected, "seed {seed}, what-if {index}");
                assert_eq!(figures(&batch), expected, "seed {seed}, what-if {index}");
            }
            if index == 0 {
                usual.clone_from(&expected);
            }
            changed[index] += expected.iter().zip(&usual).filter(|(a, b)| a != b).count();
            unreachable += expected.iter().filter(|row| row.ends_with("no_route")).count();
        }
    }
    assert!(changed[1..].iter().all(|&rows| rows > 100), "{changed:?}");
    assert!(unreachable > 100, "{unreachable}");
}

#[test]
fn no_route_enters_an_area_and_those_that_miss_it_stay_as_they_are() {
    let (mut diverted, mut kept) = (0, 0);
    for seed in 0..16 {
        let (random, mut rng) = (RandomMap::new(seed, 6), Rng::with_seed(seed));
        let (map, centre) = (random.map(), random.place_near_road(&mut rng));
        let mut options = avoiding(&polygon(&[circle(centre, 120.0, 2000)]));
        options.explain = false;
        let (usual, avoiding) =
            (map.router(Options::default()).unwrap(), map.router(options).unwrap());
        let clearance_m = |line: Vec<LatLon>| {
            let metres = |place: &LatLon| {
                let east = (place.lon() - centre.lon() + 540.0) % 360.0 - 180.0;
                [east * centre.lat().to_radians().cos(), place.lat() - centre.lat()]
                    .map(|d| d * 111_195.0)
            };
            let line: Vec<_> = line.iter().map(metres).collect();
            let samples = line.windows(2).flat_map(|ends| {
                let at = move |axis: usize, step: f64| {
                    ends[0][axis] + (ends[1][axis] - ends[0][axis]) * step
                };
                (0..=200)
                    .map(|step| f64::from(step) / 200.0)
                    .map(move |step| at(0, step).hypot(at(1, step)))
            });
            samples.fold(f64::MAX, f64::min) - 120.0
        };
        for _ in 0..60 {
            let ends = [(); 2].map(|()| random.place_near_road(&mut rng));
            let route = avoiding.route(&ends).ok();
            assert!(route.iter().all(|route| clearance_m(route.line()) > -0.01), "seed {seed}");
            match usual.route(&ends).ok().filter(|route| route.notices().is_empty()) {
                Some(before) if clearance_m(before.line()) > 0.5 => {
                    assert_eq!(
                        route.map(|route| route.totals()),
                        Some(before.totals()),
                        "seed {seed}"
                    );
                    kept += 1;
                }
                Some(_) => diverted += usize::from(route.is_some()),
                None => {}
            }
        }
    }
    assert!(diverted > 100 && kept > 100, "{diverted} diverted, {kept} kept");
}

fn ring_road() -> AsciiMap {
    AsciiMap::new(
        "
        a-1-2---x---3---b
        |               |
        c---------------d",
    )
    .ways(["ab", "ac", "cd", "db"])
}

#[test]
fn an_area_between_two_nodes_closes_only_the_part_of_the_road_in_it() {
    let map = ring_road();
    let options = avoiding(&polygon(&[circle(map.place('x'), 10.0, 3)]));
    let ways = |stops| map.route(options.clone(), stops).map(|route| map.ways_of(&route).join(" "));
    assert_eq!(ways("12").unwrap(), "ab");
    assert_eq!(ways("23").unwrap(), "ab ac cd db ab");
    let route = map.route(options.clone(), "x3").unwrap();
    assert_eq!(route.stops()[0].road, "cd");
    assert!(route.stops()[1].snap_m < 0.1);

    let dead_end = AsciiMap::new("a-1-x-2-b").ways(["ab"]);
    let options = avoiding(&polygon(&[circle(dead_end.place('x'), 10.0, 3)]));
    let error = dead_end.route(options, "12").err().unwrap();
    assert_says(&error.to_string(), &["no route", "way 1 (ab) enters an avoided area"]);
}

#[test]
fn roads_in_a_hole_stay_open_and_overlapping_polygons_make_no_hole() {
    let map = ring_road();
    let [outer, inner] = [900.0, 600.0].map(|radius_m| circle(map.place('x'), radius_m, 12));
    let holed = polygon(&[outer.clone(), inner.clone()]);
    assert_eq!(map.taken(avoiding(&holed), "13"), ["ab"]);
    let both = json!({ "type": "MultiPolygon", "coordinates": [[outer], [inner]] });
    let error = map.route(avoiding(&both), "13").err().unwrap();
    assert_eq!(error.kind(), ErrorKind::NoRoadNearby);
}

#[test]
fn an_area_may_be_wrapped_in_any_way_and_a_wrong_one_is_reported() {
    let map = ring_road();
    let bare = polygon(&[circle(map.place('x'), 10.0, 5)]);
    let feature = json!({ "type": "Feature", "properties": null, "geometry": bare });
    let empty = json!({ "type": "Feature", "geometry": null });
    let folder = Folder::with_map(map.xml());
    let run = |text: String| {
        let (from, to) = (map.place('2'), map.place('3'));
        folder.write("area.json", text);
        folder.run(&format!("--map map.osm --from {from} --to {to} --avoid-area area.json"))
    };
    let wrappings = [
        format!("\u{feff}{bare:#}"),
        feature.to_string(),
        json!({ "type": "FeatureCollection", "features": [empty, feature] }).to_string(),
        json!({ "type": "GeometryCollection", "geometries": [bare] }).to_string(),
    ];
    for text in wrappings {
        assert_eq!(run(text).properties()["ways"], json!([1, 2, 3, 4, 1]));
    }
    let ring = |ring: Value| polygon(&[ring]).to_string();
    let swapped = run(ring(json!([[47, 10], [49, 10], [49, 12], [47, 12]])));
    assert_eq!(swapped.properties()["ways"], json!([1]));
    assert_says(&swapped.stderr, &["touches no road", "swapped"]);
    let elsewhere = run(ring(json!([[1, 1], [2, 1], [2, 2]]))).stderr;
    assert!(elsewhere.contains("touches no road") && !elsewhere.contains("swapped"), "{elsewhere}");
    let refused = [
        (ring(json!([[-33, 151], [-34, 151], [-34, 152]])), "swapped"),
        (ring(json!([[385e3, 6672e3], [386e3, 6672e3], [386e3, 6673e3]])), "EPSG:4326"),
        (ring(json!([[1, 1], [2, 2], [1, 1]])), "three corners"),
        (ring(json!([["east", "north"]])), "position"),
        (json!({ "type": "Point", "coordinates": [1, 1] }).to_string(), "not \"Point\""),
        (json!({ "type": "FeatureCollection", "features": [] }).to_string(), "no polygon"),
        ("<kml/>".into(), "not GeoJSON"),
        ("[],".repeat(2_000_000), "at most"),
    ];
    for (text, cause) in refused {
        run(text).fails(1, &["area.json", cause]);
    }
}

#[test]
fn a_file_of_speeds_retimes_and_closes_ways() {
    let (map, folder) = (ring_road(), Folder::with_map(ring_road().xml()));
    let run = |speeds: &str, stops: [char; 2]| {
        let [from, to] = stops.map(|name| map.place(name));
        folder.write("speeds.csv", speeds);
        folder.run(&format!("--map map.osm --from {from} --to {to} --speeds speeds.csv"))
    };
    let line = |speeds, stops| run(speeds, stops).properties();
    for speeds in ["way_id,speed_kmh\n1,22.5", "Speed (km/h);OSM id;Direction\n22,5;way/1;Forward"]
    {
        // 250 m at 6.25 m/s.
        assert_eq!(line(speeds, ['1', '3'])["duration_s"], 40.0, "{speeds}");
    }
    let one_way = "way_id,speed_kmh,direction\n1,0,backward\n";
    assert_eq!(line(one_way, ['a', 'b'])["ways"], json!([1]));
    assert_eq!(line(one_way, ['b', 'a'])["ways"], json!([4, 3, 2]));
    assert_says(&run("way_id,speed_kmh\n77,30", ['a', 'b']).stderr, &["way 77 is not a road"]);
    let refused = [
        ("way_id,speed_kmh\n1,30\n2,fast", "line 3: \"fast\""),
        ("way_id,speed_kmh\n1,-5", "line 2: the speed on way 1"),
        ("way_id,speed_kmh\n1.2E+08,5", "written in full"),
        ("way_id,speed_kmh\n1,22,5", "3 cells"),
        ("way_id,speed_kmh,direction\n1,5,north", "\"north\" is not forward"),
        ("way_id,speed_mph\n1,5", "no column is named speed_kmh"),
    ];
    for (speeds, cause) in refused {
        run(speeds, ['a', 'b']).fails(1, &["speeds.csv", cause]);
    }
}

#[test]
fn the_bound_of_a_class_of_lorries_changes_no_route() {
    // Only heavy lorries may take the middle road, and only light ones the upper.
    let map = AsciiMap::new("  e-f\n  | |\na-b-c-d\n  | |\n  | |\n  g-h")
        .way("ab", "")
        .way("cd", "")
        .way("bghc", "");
    let map = map.way("bc", "hgv=no, hgv:conditional=yes @ (weight>12)").way("befc", "maxweight=5");
    let (prepared, ends) = (map.map(), [map.place('a'), map.place('d')]);
    let distance_m = |weight_t: f64, algorithm| {
        let mut options = options(Profile::Truck);
        (options.what_if.weight_t, options.algorithm) = (Some(weight_t), algorithm);
        prepared.router(options).unwrap().route(&ends).unwrap().totals().distance_m
    };
    let weights_t = [4.0, 6.0, 20.0];
    let expected = weights_t.map(|weight_t| distance_m(weight_t, Algorithm::Dijkstra));
    assert!(expected[2] < expected[0] && expected[0] < expected[1], "{expected:?}");
    // No weight comes twice, so only the classes earn hierarchies.
    for more_t in (0..3000).map(|step| f64::from(step) / 1e4) {
        assert_eq!(
            weights_t.map(|weight_t| distance_m(weight_t + more_t, Algorithm::Auto)),
            expected
        );
    }
}
