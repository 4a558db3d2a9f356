//! Isochrones, held against single routes.

use fastrand::Rng;
use geo::{Contains, Coord, LineString, MultiPolygon, Polygon, Relate, Validation, Winding};
use route_router::{
    IsochroneOptions, IsochroneUnit, LatLon, Map, Optimize, Options, Profile, Router,
};
use route_testkit::{AsciiMap, RandomMap, options};
use serde_json::{Value, json};

use crate::support::{Folder, assert_says};
use crate::what_ifs::what_ifs;

/// The areas, largest first, checked to be valid, wound as RFC 7946 asks, and nested.
pub fn areas_of(geojson: &Value) -> Vec<MultiPolygon> {
    let polygon = |rings: Vec<Vec<[f64; 2]>>| {
        assert!(rings.iter().all(|ring| ring.first() == ring.last()));
        assert!(rings.iter().flatten().all(|[lon, lat]| lon.abs() <= 180.0 && lat.abs() <= 90.0));
        let rings: Vec<_> = rings.into_iter().map(LineString::from).collect();
        assert!(rings[0].is_ccw() && rings[1..].iter().all(LineString::is_cw));
        Polygon::new(rings[0].clone(), rings[1..].into())
    };
    let area = |feature: &Value| -> MultiPolygon {
        let Value::Object(geometry) = &feature["geometry"] else { panic!("{feature}") };
        let parts = geometry["coordinates"].clone();
        let parts = if geometry["type"] == "Polygon" { json!([parts]) } else { parts };
        serde_json::from_value::<Vec<_>>(parts).unwrap().into_iter().map(polygon).collect()
    };
    let areas: Vec<_> = geojson["features"].as_array().unwrap().iter().map(area).collect();
    assert!(areas.iter().all(|area| !area.0.is_empty() && area.is_valid()));
    assert!(areas.windows(2).all(|pair| pair[0].relate(&pair[1]).is_covers()));
    areas
}

pub fn wanted(unit: IsochroneUnit, limits: &[f64], reverse: bool) -> IsochroneOptions {
    let mut wanted = IsochroneOptions::default();
    (wanted.unit, wanted.limits, wanted.reverse) = (unit, limits.into(), reverse);
    wanted
}

fn areas(router: &Router, place: LatLon, wanted: &IsochroneOptions) -> Vec<MultiPolygon> {
    areas_of(&router.isochrone(place, wanted).unwrap().to_geojson())
}

pub fn has(area: &MultiPolygon, place: LatLon) -> bool {
    area.contains(&Coord { x: place.lon(), y: place.lat() })
}

/// Those of the named points that lie in the area around `a`.
fn covered(map: &AsciiMap, wanted: &IsochroneOptions, names: &str) -> String {
    let router = map.map().router(Options::default()).unwrap();
    let area = &areas(&router, map.place('a'), wanted)[0];
    names.chars().filter(|&name| has(area, map.place(name))).collect()
}

fn km(limit: f64) -> IsochroneOptions {
    wanted(IsochroneUnit::Kilometres, &[limit], false)
}

fn minutes(limit: f64) -> IsochroneOptions {
    wanted(IsochroneUnit::Minutes, &[limit], false)
}

#[test]
fn a_street_is_inside_when_its_route_is_within_the_limit() {
    let (mut both, mut only_area, mut neither) = (0, 0, 0);
    for seed in 0..28 {
        let (random, mut rng) = (RandomMap::new(seed, 7), Rng::with_seed(seed));
        let (map, centre): (Map, _) = (random.map(), random.place_near_road(&mut rng));
        let mut options = options(if rng.u8(..3) == 0 { Profile::Bike } else { Profile::Car });
        options.what_if = what_ifs(&random, &mut rng).swap_remove(seed as usize % 7);
        let (by_km, reverse) = (rng.bool(), rng.bool());
        let (unit, limits) = match by_km {
            true => (IsochroneUnit::Kilometres, [1.0, 0.5]),
            false => (IsochroneUnit::Minutes, [2.5, 1.0]),
        };
        let areas =
            areas(&map.router(options.clone()).unwrap(), centre, &wanted(unit, &limits, reverse));
        options.optimize = if by_km { Optimize::Distance } else { Optimize::Time };
        options.explain = false;
        let router = map.router(options).unwrap();
        for _ in 0..150 {
            let street = router.snap(random.place_near_road(&mut rng)).unwrap().unwrap().place;
            let route =
                router.route(&if reverse { [street, centre] } else { [centre, street] }).ok();
            // A street that routes move off is neither in reach nor out of it.
            if route.iter().any(|route| route.stops()[usize::from(!reverse)].snap_m > 0.1) {
                continue;
            }
            let spent = route.map(|route| route.totals());
            let spent =
                spent.map(|t| if by_km { t.distance_m / 1000.0 } else { t.duration_s / 60.0 });
            for (area, limit) in areas.iter().zip(limits) {
                match (spent.is_some_and(|spent| spent <= limit), has(area, street)) {
                    (true, true) => both += 1,
                    (true, false) => panic!("seed {seed}: {street} is within {limit}, but outside"),
                    (false, true) => only_area += 1,
                    (false, false) => neither += 1,
                }
            }
        }
    }
    assert!(both > 1000 && neither > 1000 && only_area * 30 < both, "{both} {only_area} {neither}");
}

#[test]
fn a_road_is_cut_part_way_and_one_ways_count_in_either_direction() {
    let map = AsciiMap::new("b-4-3-------a-------12--c").way("bac", "oneway=yes");
    assert_eq!(covered(&map, &km(0.21), "1234"), "1");
    assert_eq!(covered(&map, &wanted(IsochroneUnit::Kilometres, &[0.21], true), "1234"), "3");
}

#[test]
fn a_street_that_is_out_of_reach_is_a_hole() {
    let map = AsciiMap::new(
        "
        a-------b--e
        |       |  |
        | x-1-y----f
        |       |
        d-------c",
    )
    .ways(["ab", "bc", "cd", "da", "be"])
    .way("efyx", "maxspeed=5");
    let router = map.map().router(Options::default()).unwrap();
    let area = &areas(&router, map.place('a'), &minutes(1.6))[0];
    assert!(!area.0[0].interiors().is_empty());
    assert_eq!(covered(&map, &minutes(1.6), "bcd1"), "bcd");
}

#[test]
fn a_ferry_leads_to_a_separate_part() {
    let map = AsciiMap::new("a-b---------1---------c-2-----d")
        .scale(200.0)
        .ways(["ab", "cd"])
        .way("bc", "route=ferry, motorcar=yes, duration=00:10");
    assert_eq!(covered(&map, &minutes(9.0), "b1c2d"), "b");
    assert_eq!(covered(&map, &minutes(60.0), "b1c2d"), "bc2d");
}

#[test]
fn a_private_shortcut_counts_only_where_routes_take_it() {
    let drawing = "
        a-b----------------------------------------------------------------c
          p                                                                |
        1-q----------------------------------------------------------------d";
    let gated = AsciiMap::new(drawing).ways(["ab", "bc", "1q", "qd"]).way("bpq", "access=private");
    assert_eq!(covered(&gated, &km(0.3), "p1"), "p1");
    assert_eq!(covered(&gated.way("cd", ""), &km(0.3), "p1"), "p");
}

#[test]
fn limits_from_tiny_to_huge_give_valid_areas_anywhere_on_earth() {
    for (lat, lon) in
        [(0.0, 0.0), (-16.8, 179.999), (65.0, -179.9999), (89.99, 30.0), (-89.9, 179.9)]
    {
        let map = AsciiMap::new("b---a---c\n|       |\nd-------e").at(lat, lon).ways(["bacedb"]);
        let router = map.map().router(Options::default()).unwrap();
        let limits = [40_000.0, 0.3, 0.299_999, 1e-9];
        let areas = areas(&router, map.place('a'), &wanted(IsochroneUnit::Minutes, &limits, false));
        assert!("abcde".chars().all(|name| has(&areas[0], map.place(name))), "{lat},{lon}");
        assert!(has(&areas[3], map.place('a')) && !has(&areas[3], map.place('b')), "{lat},{lon}");
    }
}

#[test]
fn the_command_writes_the_largest_area_first_and_says_what_it_moved() {
    let folder = Folder::new();
    let run =
        |args: &str| folder.run(&format!("isochrone --from 60.17,24.944 --profile foot {args}"));
    let geojson = run("--minutes 2,7.5,2").json();
    assert_eq!(areas_of(&geojson).len(), 2);
    assert_eq!(
        [0, 1].map(|i| &geojson["features"][i]["properties"]["minutes"]),
        [&json!(7.5), &json!(2)]
    );
    assert_eq!(run("--km 0.2 --reverse").properties()["km"], 0.2);
    run("--minutes 0").fails(2, &["above 0"]);
    run("--minutes nan").fails(2, &["above 0"]);
    run("--minutes 5 --km 1").fails(2, &["cannot be used with"]);
    run("").fails(2, &["--minutes"]);
    folder.run("isochrone --from 10,10 --minutes 5").fails(3, &["nearest road"]);

    let map =
        AsciiMap::new("a-b\nc-d-e-f\n|     |\ng-----h").ways(["ab", "cd", "de", "ef", "fhgc"]);
    folder.write("map.osm", map.xml());
    let run = folder.run(&format!("isochrone --map map.osm --km 1 --from {}", map.place('a')));
    assert_says(&run.stderr, &["was moved", "way 1 (ab), is cut off"]);
    assert!(has(&areas_of(&run.json())[0], map.place('h')));
}
