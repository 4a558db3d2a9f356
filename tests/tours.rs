//! The order of stops.

use fastrand::Rng;
use route_router::{ErrorKind, LatLon, Options, Router, Trip, TripEnd, TripOptions};
use route_testkit::{AsciiMap, RandomMap};
use serde_json::json;

use crate::support::{Folder, Run, assert_says};

fn ending(end: TripEnd) -> TripOptions {
    let mut options = TripOptions::default();
    options.end = end;
    options
}

fn orders(items: &[usize]) -> Vec<Vec<usize>> {
    let starting_with = |&first: &usize| {
        let rest: Vec<_> = items.iter().copied().filter(|&item| item != first).collect();
        orders(&rest).into_iter().map(move |order| [vec![first], order].concat())
    };
    if items.is_empty() { vec![vec![]] } else { items.iter().flat_map(starting_with).collect() }
}

/// The least cost of the routes through the stops in every order that the options allow.
fn by_every_order(router: &Router, stops: &[LatLon], options: &TripOptions) -> f64 {
    let returns = matches!(options.end, TripEnd::Start | TripEnd::LastThenStart);
    let ends_last = matches!(options.end, TripEnd::Last | TripEnd::LastThenStart);
    let cost = |mut order: Vec<usize>| {
        let is_allowed = (options.any_start || order[0] == 0)
            && (!ends_last || order.ends_with(&[stops.len() - 1]));
        order.extend(returns.then_some(0));
        let places: Vec<_> = order.into_iter().map(|stop| stops[stop]).collect();
        is_allowed.then(|| router.route(&places).unwrap().totals().cost)
    };
    orders(&Vec::from_iter(0..stops.len())).into_iter().filter_map(cost).fold(f64::MAX, f64::min)
}

/// Blocks with two one-way streets. Each digit lies a little off its street.
fn blocks() -> AsciiMap {
    let map = AsciiMap::new(
        "
            0           4
        a-------b-----------c-------d
        |       | 1         |       |
        |      5|           |2      |
        e-------f-----------g-------h
        |   3   |     6     |       |7
        |       |           |       |
        i-------j-----------k-------l",
    );
    let map = map.ways(["ab", "bc", "cd", "ij", "jk", "kl", "aei", "dhl", "bfj", "ef", "gh"]);
    map.way("gf", "oneway=yes").way("cgk", "oneway=yes")
}

#[test]
fn the_order_is_the_best_of_all_for_each_end_and_way_of_stopping() {
    let map = blocks();
    let mut free_start = ending(TripEnd::Last);
    free_start.any_start = true;
    let ends = [TripEnd::Start, TripEnd::Last, TripEnd::Any, TripEnd::LastThenStart].map(ending);
    let mut rounds: [Vec<_>; 4] = Default::default();
    for (curb, no_u_turns) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut options = Options::default();
        (options.curb, options.no_u_turns) = (curb, no_u_turns);
        let router = map.map().router(options).unwrap();
        for names in ["01234", "56731"] {
            let stops: Vec<_> = names.chars().map(|name| map.place(name)).collect();
            // A free first stop is left as it would be reached, which a route's start need not be.
            for shape in ends.iter().chain((!curb).then_some(&free_start)) {
                let trip = router.trip(&stops, shape).unwrap();
                let (found, best) =
                    (trip.route.totals().cost, by_every_order(&router, &stops, shape));
                assert!(
                    (found - best).abs() < 0.01,
                    "{names} {curb} {no_u_turns} {shape:?}: {found} for {best}"
                );
                assert_eq!(trip.left_out, []);
                let kind = usize::from(curb) + 2 * usize::from(no_u_turns);
                rounds[kind].extend((!shape.any_start).then_some(trip.order));
            }
        }
    }
    let [plain, curb, straight, _] = rounds;
    assert!(plain != curb && plain != straight, "the options must matter here");
}

#[test]
fn many_stops_are_each_made_or_named_and_no_single_move_is_better() {
    for seed in 0..3 {
        let (map, mut rng) = (RandomMap::new(seed, 9), Rng::with_seed(seed));
        let router = map.map().router(Options::default()).unwrap();
        let stops: Vec<_> = (0..30).map(|_| map.place_near_road(&mut rng)).collect();
        let Trip { order, left_out, .. } = router.trip(&stops, &TripOptions::default()).unwrap();
        assert_eq!(order, router.trip(&stops, &TripOptions::default()).unwrap().order);
        let mut all: Vec<_> =
            order[1..].iter().copied().chain(left_out.iter().map(|stop| stop.0)).collect();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..30) && left_out.len() < 5, "{left_out:?}");

        let matrix = router.matrix(&stops);
        let rows: Vec<_> = stops.iter().map(|&stop| matrix.row(stop)).collect();
        let cost = |order: &[usize]| -> f64 {
            order.windows(2).map(|leg| rows[leg[0]][leg[1]].map_or(1e9, |totals| totals.cost)).sum()
        };
        for (from, to) in
            (1..order.len() - 1).flat_map(|from| (1..order.len() - 1).map(move |to| (from, to)))
        {
            let mut moved = order.clone();
            let stop = moved.remove(from);
            moved.insert(to, stop);
            assert!(cost(&moved) > cost(&order) - 1e-6);
        }
    }
}

/// From `1`, a closed street cuts `4` off, and `9` is far from any road.
fn run(stops: &str, args: &str) -> Run {
    let map = AsciiMap::new(&format!("a-1---2---3-b---c-4-d{}9", " ".repeat(100)))
        .ways(["ab", "bc", "cd"]);
    let row = |name: char| match name {
        '?' => "unknown,,\n".into(),
        '2' => format!("=<2>,{}\n", map.place(name)),
        _ => format!("s{name},{}\n", map.place(name)),
    };
    let folder = Folder::with_map(map.xml());
    folder
        .write("stops.csv", format!("id,lat,lon\n{}", stops.chars().map(row).collect::<String>()));
    folder.run(&format!("trip stops.csv --map map.osm --close 2 {args}"))
}

#[test]
fn the_run_sheet_has_each_leg_and_then_the_stops_left_out() {
    let result = run("134?92", "--end any --depart any --format csv");
    let cells =
        |line: &str| [0, 1, 4, 5, 6].map(|index| line.split(',').nth(index).unwrap()).join(" ");
    let rows: Vec<_> = result.text().lines().map(cells).collect();
    let expected = [
        "order id distance_m duration_s status",
        "0 s1 0.0 0.0 ok",
        "1 '=<2> 100.0 14.4 ok",
        "2 s3 100.0 14.4 ok",
        " s4   no_route",
        " unknown   bad_input",
        " s9   no_road_nearby",
    ];
    assert_eq!(rows, expected);
    assert_says(
        &result.stderr,
        &["\"s4\" is left out", "\"unknown\" is left out", "\"s9\" is left out"],
    );
}

#[test]
fn each_format_has_the_ids_in_order_as_text() {
    let features = run("1342", "--end last").json()["features"].take();
    let points = &features.as_array().unwrap()[1..];
    let stops: Vec<_> =
        points.iter().map(|p| json!([p["properties"]["order"], p["properties"]["id"]])).collect();
    assert_eq!(json!(stops), json!([[0, "s1"], [1, "s3"], [2, "=<2>"]]));
    assert_eq!(features[0]["properties"]["distance_m"], 300.0);
    assert_eq!(features[0]["properties"]["left_out"], json!([{"id": "s4", "status": "no_route"}]));
    assert_says(
        run("12", "--format gpx").text(),
        &["<name>1 =&lt;2&gt;</name>", "<name>2 s1</name>"],
    );
    assert_says(
        run("124", "--format text --steps").text(),
        &["\n[0] s1: ", "Head east", "\n[1] =<2>: ", "\n[-] s4"],
    );
    let page = run("12", "--format html");
    assert!(page.text().contains("s1") && !page.text().contains("<2>"));
}

#[test]
fn a_trip_needs_its_start_and_its_fixed_end() {
    run("912", "").fails(3, &["stop \"s9\""]);
    run("?12", "").fails(1, &["stop \"unknown\"", "stops.csv"]);
    run("124", "--end last").fails(3, &["stop \"s4\""]);
    run("", "").fails(2, &["1 to 1000 stops, not 0"]);
    run(&"1".repeat(1001), "").fails(2, &["1 to 1000 stops, not 1001"]);
    assert_eq!(run("1", "").properties()["distance_m"], 0.0);
}

#[test]
fn of_two_streets_with_no_way_out_an_open_trip_ends_in_the_one_with_more_stops() {
    let map = AsciiMap::new("e-4-d---a-1-b---c-2-3-f")
        .ways(["ab", "ed", "cf"])
        .way("ad", "oneway=yes")
        .way("bc", "oneway=yes");
    let mut options = Options::default();
    options.max_snap_m = 10.0;
    let stops = ['1', '4', '3', '2'].map(|name| map.place(name));
    let trip = map.map().router(options).unwrap().trip(&stops, &ending(TripEnd::Any)).unwrap();
    assert_eq!((trip.order, trip.left_out), (vec![0, 3, 2], vec![(1, ErrorKind::NoRoute)]));
}
