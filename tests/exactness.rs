//! Every fast path against a slow and obvious one.

use fastrand::Rng;
use route_graph::{DirectedRoad, Network};
use route_loader::Source;
use route_router::{Algorithm, LatLon, Map, Optimize, Options, Profile, Router, SnapTo, Totals};
use route_testkit::{RandomMap, any_time, haversine_m, options, options_with, shortest_legal_m};
use route_turns::TurnGraph;

use crate::support::{place_in_sample, project_bytes, sample};

/// A router for each algorithm, the hierarchy first.
fn routers(map: &Map, profile: Profile, optimize: Optimize, max_snap_m: f64) -> Vec<Router> {
    routers_from(map, &options(profile), optimize, max_snap_m)
}

fn routers_from(map: &Map, base: &Options, optimize: Optimize, max_snap_m: f64) -> Vec<Router> {
    let router = |&algorithm| {
        let mut options = base.clone();
        (options.optimize, options.algorithm) = (optimize, algorithm);
        (options.max_snap_m, options.explain) = (max_snap_m, false);
        let router = map.router(options).unwrap();
        router.prepare(usize::MAX).unwrap();
        router
    };
    Algorithm::ALL.iter().map(router).collect()
}

fn network(name: &str, bytes: &[u8]) -> Network {
    route_loader::load(&[Source::Bytes { name, bytes }], &Default::default(), &|_, _, _| {})
        .unwrap()
}

#[test]
fn shortest_drives_equal_the_oracle_under_overlapping_restrictions() {
    let (mut found, mut unreachable) = (0, 0);
    for seed in 0..40 {
        let (random, mut rng) = (RandomMap::new(seed, 6), Rng::with_seed(seed));
        let routers = routers(&random.map(), Profile::Car, Optimize::Distance, 1.0);
        for from in [(); 4].map(|()| random.node_on_road(&mut rng)) {
            let expected = shortest_legal_m(&random, from);
            for to in (0..15).map(|_| random.node_on_road(&mut rng)) {
                for router in &routers {
                    let route = router.route(&[random.nodes[from], random.nodes[to]]).ok();
                    assert_eq!(
                        route.is_some(),
                        expected[to].is_some(),
                        "seed {seed}: {from} to {to}"
                    );
                    let Some((route, expected)) = route.zip(expected[to]) else {
                        unreachable += 1;
                        continue;
                    };
                    found += 1;
                    let error_m = route.totals().distance_m - expected;
                    assert!(
                        (-0.02..0.5).contains(&error_m),
                        "seed {seed}: {from} to {to}: {error_m}"
                    );
                    let node = |place| random.nodes.iter().position(|&node| node == place).unwrap();
                    let walk: Vec<_> = route.line().into_iter().map(node).collect();
                    let is_legal =
                        (1..walk.len()).all(|end| random.may_go_on(&walk[..end], walk[end]));
                    assert!(is_legal || from == to, "seed {seed}: {walk:?}");
                }
            }
        }
    }
    assert!(found > 2000 && unreachable > 200, "{found} found, {unreachable} unreachable");
}

/// The least (entries, milliseconds) from a junction to the end of each state, by Bellman-Ford.
fn relax_until_stable(network: &Network, graph: &TurnGraph, from: u32) -> Vec<Option<(u32, u64)>> {
    let mut best = vec![None; graph.states.len()];
    let level = |road| graph.plain_state(road).map(|state| graph.traits[state as usize].access());
    let touching = network.exits[from].iter().flat_map(|exit| [*exit, exit.reversed()]);
    let lowest = touching.filter_map(level).min();
    for &exit in &network.exits[from] {
        if let Some(state) = graph.plain_state(exit).map(|state| state as usize) {
            best[state] = Some((
                level(exit).unwrap() as u32 - lowest.unwrap() as u32,
                graph.states[state].cost_ms.into(),
            ));
        }
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for state in 0..graph.states.len() {
            let Some((entries, cost)) = best[state] else { continue };
            for arc in graph.next.range(state as u32) {
                let (next, turn) = (graph.next.items[arc] as usize, graph.turns[arc]);
                let step = u64::from(turn.duration_ms() + graph.states[next].cost_ms);
                let offer = (entries + u32::from(turn.rise()), cost + step);
                if best[next].is_none_or(|known| offer < known) {
                    (best[next], changed) = (Some(offer), true);
                }
            }
        }
    }
    best
}

#[test]
fn quickest_routes_equal_bellman_ford() {
    let random = (0..4).map(|seed| ("random.osm", RandomMap::new(seed, 8).xml().into_bytes()));
    for (name, bytes) in random.chain([("sample.osm.pbf", project_bytes("data/helsinki.osm.pbf"))])
    {
        let (map, network) = (Map::from_bytes(name, &bytes).unwrap(), network(name, &bytes));
        let place = |junction| network.point(junction).lat_lon();
        for &profile in Profile::ALL {
            let (graph, mut rng) = (TurnGraph::build(&network, profile), Rng::with_seed(1));
            let routers = routers_from(&map, &any_time(profile), Optimize::Time, 0.01);
            let mut junction = || network.tail(graph.road(rng.u32(..graph.states.len() as u32)));
            for from in [(); 3].map(|()| junction()) {
                let best = relax_until_stable(&network, &graph, from);
                for to in (0..20).map(|_| junction()).filter(|&to| to != from) {
                    let arrivals =
                        graph.states.iter().zip(&best).filter(|(s, _)| network.head(s.road) == to);
                    let expected = arrivals
                        .filter_map(|(_, best)| *best)
                        .min()
                        .map(|(_, ms)| ms as f64 / 1000.0);
                    for router in &routers {
                        let ends = [from, to].map(place);
                        let cost = router.route(&ends).ok().map(|route| route.totals().cost);
                        assert_eq!(cost, expected, "{name}, {profile}: {ends:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_algorithm_finds_the_same_route_between_any_points() {
    let mut rng = Rng::with_seed(2);
    let mut maps =
        vec![(sample(), (0..120).map(|_| place_in_sample(&mut rng)).collect::<Vec<_>>())];
    for random in (0..8).map(|seed| RandomMap::new(seed, 7)) {
        maps.push((random.map(), (0..40).map(|_| random.place_near_road(&mut rng)).collect()));
    }
    for (map, places) in &maps {
        for (&profile, &optimize) in
            Profile::ALL.iter().flat_map(|p| Optimize::ALL.iter().map(move |o| (p, o)))
        {
            let routers = routers(map, profile, optimize, 2000.0);
            for pair in places.chunks(2) {
                let expected =
                    routers[2].route(pair).ok().map(|route| (route.totals(), route.line()));
                for router in &routers {
                    // In a debug build, asking for the line replays the path and checks its weight.
                    let route = router.route(pair).ok().map(|route| (route.totals(), route.line()));
                    assert_eq!(route, expected, "{profile}: {} to {}", pair[0], pair[1]);
                    assert_eq!(router.measure(pair[0], pair[1]).ok(), route.map(|route| route.0));
                }
                if let Some((totals, line)) = expected {
                    let drawn_m: f64 =
                        line.windows(2).map(|ends| haversine_m(ends[0], ends[1])).sum();
                    assert!((totals.distance_m - drawn_m).abs() < 0.05 + line.len() as f64 * 0.01);
                }
            }
        }
    }
}

#[test]
fn a_matrix_of_very_many_destinations_equals_the_single_routes() {
    let mut rng = Rng::with_seed(4);
    let router = routers(&sample(), Profile::Car, Optimize::Time, 60.0).remove(0);
    let places = Vec::from_iter((0..13_000).map(|_| place_in_sample(&mut rng)));
    let matrix = router.matrix(&places);
    let mut found = 0;
    for &source in &places[..12] {
        for (&place, cell) in places.iter().zip(matrix.row(source)).step_by(101) {
            assert_eq!(
                cell,
                router.measure(source, place).map_err(|e| e.kind()),
                "{source} to {place}"
            );
            found += usize::from(cell.is_ok());
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn a_matrix_that_leaves_as_the_traffic_changes_equals_the_single_routes() {
    let mut rng = Rng::with_seed(6);
    let places = Vec::from_iter((0..8).map(|_| place_in_sample(&mut rng)));
    let sample = sample();
    for time in ["05:58", "06:59", "08:20", "18:58"] {
        let mut options = options(Profile::Car);
        options.depart = Some(format!("2026-03-04T{time}").parse().unwrap());
        let router = sample.router(options).unwrap();
        router.prepare(usize::MAX).unwrap();
        let matrix = router.matrix(&places);
        for &source in &places {
            let routes =
                places.iter().map(|&place| router.measure(source, place).map_err(|e| e.kind()));
            assert_eq!(matrix.row(source), Vec::from_iter(routes), "{time}: {source}");
        }
    }
}

#[test]
fn the_nearest_destinations_are_the_least_of_the_row() {
    let mut rng = Rng::with_seed(5);
    let cases = [
        (Profile::Car, Optimize::Time, 3),
        (Profile::Bike, Optimize::Time, 1),
        (Profile::Car, Optimize::Distance, 8),
    ];
    for (profile, optimize, count) in cases {
        let router = routers(&sample(), profile, optimize, 2000.0).remove(0);
        let mut places = Vec::from_iter((0..150).map(|_| place_in_sample(&mut rng)));
        places.extend_from_within(..20);
        let sources = Vec::from_iter((0..500).map(|_| place_in_sample(&mut rng)));
        let [from, to] =
            [&sources, &places].map(|list| route_router::Places::new("list", list.clone()));
        let nearest = router.nearest_destinations(&from, &to, count, &Default::default()).unwrap();
        let matrix = router.matrix(&places);
        for (row, &source) in sources.iter().enumerate() {
            let cells = matrix.row(source).into_iter().enumerate();
            let mut expected =
                Vec::from_iter(cells.filter_map(|(at, cell)| Some((at, cell.ok()?))));
            let figure =
                |t: &Totals| if optimize == Optimize::Time { t.duration_s } else { t.distance_m };
            expected.sort_by(|a, b| figure(&a.1).total_cmp(&figure(&b.1)));
            expected.truncate(count);
            let found = (row * count..(row + 1) * count).filter_map(|at| {
                Some((
                    nearest.destinations[at]? as usize,
                    nearest.distance_m[at],
                    nearest.duration_s[at],
                ))
            });
            let expected = expected.iter().map(|(at, t)| (*at, t.distance_m, t.duration_s));
            assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{profile}: {source}");
        }
    }
}

/// The distance from a place to a segment, by narrowing down along it.
fn distance_to_segment_m(place: LatLon, [a, b]: [LatLon; 2]) -> f64 {
    let east = (b.lon() - a.lon() + 540.0) % 360.0 - 180.0;
    let at = |share: f64| {
        let lon = (a.lon() + east * share + 540.0) % 360.0 - 180.0;
        haversine_m(place, LatLon::new(a.lat() + (b.lat() - a.lat()) * share, lon).unwrap())
    };
    let narrow = |(low, high): (f64, f64), _| {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { (low, high - third) } else { (low + third, high) }
    };
    at((0..28).fold((0.0, 1.0), narrow).0)
}

#[test]
fn snaps_equal_brute_force_at_every_latitude() {
    let mut rng = Rng::with_seed(3);
    let mut maps = vec![(
        "a.osm.pbf",
        project_bytes("data/helsinki.osm.pbf"),
        (0..12).map(|_| place_in_sample(&mut rng)).collect(),
    )];
    for random in (0..4).map(|seed| RandomMap::new(seed, 14)) {
        let places: Vec<_> = (0..25).map(|_| random.place_near_road(&mut rng)).collect();
        maps.push(("a.osm", random.xml().into_bytes(), places));
    }
    for (name, bytes, places) in maps {
        let network = network(name, &bytes);
        let graph = TurnGraph::build(&network, Profile::Car);
        let is_usable =
            |&road: &u32| DirectedRoad::both(road).iter().any(|&r| graph.plain_state(r).is_some());
        let mut segments = Vec::new();
        for road in (0..network.roads.len() as u32).filter(is_usable) {
            let line = network.nodes(road).map(|node| node.point.lat_lon());
            segments.extend(line.clone().zip(line.skip(1)).map(<[LatLon; 2]>::from));
        }
        let router = Map::from_bytes(name, &bytes).unwrap().router(options(Profile::Car)).unwrap();
        for place in places {
            let nearest = &router.nearest(place, 1).unwrap()[0];
            let to = |place| {
                segments.iter().map(|&s| distance_to_segment_m(place, s)).fold(f64::MAX, f64::min)
            };
            assert!((nearest.snap_m - to(place)).abs() < 0.1, "{place}: {nearest:?}");
            assert!(to(nearest.place) < 0.1, "{place}: {nearest:?}");
        }
    }
}

#[test]
fn snaps_to_nodes_equal_brute_force() {
    for seed in 0..8 {
        let (random, mut rng) = (RandomMap::new(seed, 12), Rng::with_seed(seed));
        let is_intersection = |node: &usize| {
            let ways: Vec<_> = random.ways.iter().filter(|way| way.nodes.contains(node)).collect();
            let ends_here = |nodes: &[usize]| [nodes.first(), nodes.last()].contains(&Some(node));
            ways.len() > 1 || ways.iter().any(|way| ends_here(&way.nodes))
        };
        let intersections: Vec<_> = (0..random.nodes.len()).filter(is_intersection).collect();
        let router = random.map().router(options_with(|o| o.snap = SnapTo::Node)).unwrap();
        for place in (0..50).map(|_| random.place_near_road(&mut rng)) {
            let nodes = intersections.iter().map(|&node| random.nodes[node]);
            let expected =
                nodes.min_by(|&a, &b| haversine_m(place, a).total_cmp(&haversine_m(place, b)));
            assert_eq!(
                Some(router.nearest(place, 1).unwrap()[0].place),
                expected,
                "seed {seed}: {place}"
            );
        }
    }
}
