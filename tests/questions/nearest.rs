use fastrand::Rng;
use route_router::{Extras, LatLon, Optimize, Places, Profile};
use route_testkit::{AsciiMap, RandomMap, options};

use super::places_csv;
use crate::support::{Folder, assert_says};
use crate::what_ifs::what_ifs;

#[test]
fn the_nearest_destinations_are_the_quickest_single_routes() {
    let mut ranked = 0;
    for seed in 0..14 {
        let (random, mut rng) = (RandomMap::new(seed, 6), Rng::with_seed(seed));
        let mut options = options(if rng.bool() { Profile::Bike } else { Profile::Car });
        options.what_if = what_ifs(&random, &mut rng).swap_remove(seed as usize % 7);
        let by_distance = seed % 5 == 4;
        options.optimize = if by_distance { Optimize::Distance } else { Optimize::Time };
        let router = random.map().router(options).unwrap();
        router.prepare(if seed % 4 == 0 { 0 } else { usize::MAX }).unwrap();
        let [sources, destinations]: [Vec<LatLon>; 2] =
            [8, 25].map(|count| (0..count).map(|_| random.place_near_road(&mut rng)).collect());
        let [from, to] = [&sources, &destinations].map(|list| Places::new("list", list.clone()));
        let count = rng.usize(1..6);
        let found = router.nearest_destinations(&from, &to, count, &Extras::default()).unwrap();
        let figures = if by_distance { &found.distance_m } else { &found.duration_s };
        for (row, &source) in sources.iter().enumerate() {
            let routes = destinations.iter().zip(0..).filter_map(|(&goal, index)| {
                let totals = router.measure(source, goal).ok()?;
                Some((if by_distance { totals.distance_m } else { totals.duration_s }, index))
            });
            let mut expected: Vec<(f64, u32)> = routes.collect();
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            expected.truncate(count);
            let cells = row * count..(row + 1) * count;
            let got: Vec<_> =
                cells.filter_map(|at| Some((figures[at], found.destinations[at]?))).collect();
            assert_eq!(got, expected, "seed {seed}");
            ranked += got.len();
        }
    }
    assert!(ranked > 200, "{ranked}");
}

#[test]
fn the_command_ranks_from_one_and_keeps_sources_that_reach_nothing() {
    let map = AsciiMap::new("a---b-------c").ways(["ab", "bc"]);
    let folder = Folder::with_map(map.xml());
    folder.write("speeds.csv", "way_id,speed_kmh\n1,36\n2,36");
    folder.write("from.csv", places_csv(&map, "a") + "far,10,10\nbad,,\n");
    folder.write("to.csv", places_csv(&map, "cb").replace("lon\n", "lon\nbad,x,y\n"));
    let run = |args: &str| {
        let files = "--sources from.csv --destinations to.csv --map map.osm --speeds speeds.csv";
        folder.run(&format!("nearest {files} {args}"))
    };
    let header = "from_id,to_id,rank,distance_m,duration_s,status";
    let rest = "far,,,,,no_road_nearby\nbad,,,,,bad_input\n";
    assert_eq!(run("").text(), format!("{header}\na,b,1,100.0,10.0,ok\n{rest}"));
    assert_says(run("--count 9").text(), &["a,b,1,100.0,10.0,ok\na,c,2,300.0,30.0,ok\nfar"]);
    assert_says(run("--details").text(), &["ok,0.0,0.0,false,0.0,0.0\n", "bad_input,,,,,\n"]);
    run("--count 0").fails(2, &["--count"]);
}
