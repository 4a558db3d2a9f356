use fastrand::Rng;
use route_router::{IsochroneUnit, LatLon, Optimize, Options, Places};
use route_testkit::{AsciiMap, RandomMap};
use serde_json::json;

use super::places_csv;
use crate::isochrones::{areas_of, has, wanted};
use crate::support::{Folder, assert_says};

#[test]
fn a_street_is_inside_when_any_source_reaches_it() {
    let (mut inside, mut outside, mut extra) = (0, 0, 0);
    for seed in 0..8 {
        let (random, mut rng) = (RandomMap::new(seed, 7), Rng::with_seed(seed));
        let mut options = Options::default();
        (options.optimize, options.explain) = (Optimize::Distance, false);
        let (router, reverse) = (random.map().router(options).unwrap(), seed % 2 == 1);
        let sources: Vec<LatLon> = (0..4).map(|_| random.place_near_road(&mut rng)).collect();
        let wanted = wanted(IsochroneUnit::Kilometres, &[0.3], reverse);
        let union = router.isochrone_of_any(&Places::new("sources", sources.clone()), &wanted);
        let area = &areas_of(&union.unwrap().to_geojson())[0];
        for _ in 0..80 {
            let street = router.snap(random.place_near_road(&mut rng)).unwrap().unwrap().place;
            let ends = sources.iter().map(|&s| if reverse { [street, s] } else { [s, street] });
            let routes: Vec<_> = ends.filter_map(|ends| router.route(&ends).ok()).collect();
            let is_odd =
                |route: &route_router::Route| route.stops()[usize::from(!reverse)].snap_m > 0.1;
            if routes.iter().any(is_odd) {
                continue;
            }
            match (routes.iter().any(|route| route.totals().distance_m <= 300.0), has(area, street))
            {
                (true, true) => inside += 1,
                (true, false) => panic!("seed {seed}: {street} is reached, but outside"),
                (false, true) => extra += 1,
                (false, false) => outside += 1,
            }
        }
    }
    assert!(inside > 80 && outside > 80 && extra * 10 < inside, "{inside} {outside} {extra}");
}

#[test]
fn sources_give_one_area_or_one_each() {
    let map = AsciiMap::new("a-1-------2-------3-b-c").scale(100.0).ways(["abc"]);
    let folder = Folder::with_map(map.xml());
    folder.write("from.csv", places_csv(&map, "abc") + "far,10,10\n");
    let run =
        |args| folder.run(&format!("isochrone --map map.osm --sources from.csv --km 0.3 {args}"));
    let covered =
        |area| "123".chars().filter(|&name| has(area, map.place(name))).collect::<String>();
    let any = run("");
    let areas = areas_of(&any.json());
    assert_eq!((areas.len(), areas[0].0.len(), covered(&areas[0])), (1, 2, "13".into()));
    assert_says(&any.stderr, &["1 of 4 points had no usable road"]);

    let each = run("--each").json();
    let features = each["features"].as_array().unwrap();
    let first = areas_of(&json!({ "features": [features[0]] }));
    assert_eq!((features.len(), covered(&first[0])), (4, "1".into()));
    assert_eq!(features[1]["properties"]["id"], "b");
    assert_eq!(
        features[3]["properties"],
        json!({ "id": "far", "status": "no_road_nearby", "notices": [] })
    );
    assert_says(run("--each --format html").text(), &["Reachable areas"]);
    run("--from 48,11").fails(2, &["cannot be used with"]);
    folder.write("from.csv", "lat,lon\n10,10");
    run("").fails(3, &["no place is near"]);
}

#[test]
fn an_area_ends_where_routes_at_its_hour_do() {
    let map = AsciiMap::new("a-0123456789-b").scale(100.0).way("a0123456789b", "highway=primary");
    let mut options = Options::default();
    options.depart = Some("2026-07-01T08:30".parse().unwrap());
    let router = map.map().router(options).unwrap();
    let minutes = |name| router.measure(map.place('a'), map.place(name)).unwrap().duration_s / 60.0;
    let wanted = wanted(IsochroneUnit::Minutes, &[minutes('6') + 0.001], false);
    let area = &areas_of(&router.isochrone(map.place('a'), &wanted).unwrap().to_geojson())[0];
    assert_eq!(["6", "7"].map(|name| has(area, map.place(name.parse().unwrap()))), [true, false]);
}
