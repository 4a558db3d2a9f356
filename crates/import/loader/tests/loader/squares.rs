//! Crossings of squares, against shortest paths that are found by sampling.

use fastrand::Rng;
use route_graph::{Network, Point};

use crate::drawn::{Drawn, rectangle};
use crate::network::assert_consistent;
use crate::spelled;

const SQUARE: &str = "type=multipolygon highway=pedestrian name=Tori";

type Spot = [f64; 2];

fn spot(point: Point) -> Spot {
    [point.lon(), point.lat()].map(|degrees| degrees * 111_195.08)
}

fn between(a: Spot, b: Spot, share: f64) -> Spot {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn metres(a: Spot, b: Spot) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether a line keeps to the square, or within `slack_m` of its edge.
fn stays_in(rings: &[Vec<Spot>], a: Spot, b: Spot, slack_m: f64) -> bool {
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    (1..200).map(|step| between(a, b, f64::from(step) / 200.0)).all(|[x, y]| {
        let is_passed = |(p, q): &(&Spot, &Spot)| {
            (p[1] > y) != (q[1] > y) && x < p[0] + (y - p[1]) / (q[1] - p[1]) * (q[0] - p[0])
        };
        let is_near = |(&p, &q): (&Spot, &Spot)| {
            let along = (x - p[0]) * (q[0] - p[0]) + (y - p[1]) * (q[1] - p[1]);
            metres([x, y], between(p, q, (along / metres(p, q).powi(2)).clamp(0.0, 1.0))) < slack_m
        };
        edges.clone().filter(is_passed).count() % 2 == 1 || edges.clone().any(is_near)
    })
}

/// Bellman and Ford's method, over lines that lead both ways.
fn distances(count: usize, from: usize, lines: &[(usize, usize, f64)]) -> Vec<f64> {
    let mut known = vec![f64::INFINITY; count];
    known[from] = 0.0;
    loop {
        let before = known.clone();
        for &(a, b, length) in lines {
            (known[a], known[b]) =
                (known[a].min(known[b] + length), known[b].min(known[a] + length));
        }
        if known == before {
            return known;
        }
    }
}

fn walk_m(network: &Network, from: i64, to: i64) -> f64 {
    let find = |id| (0..).position(|at| network.node(at).osm_id == id).unwrap();
    let roads = network.roads.iter();
    let lines: Vec<_> =
        roads.map(|r| (r.from as usize, r.to as usize, f64::from(r.length_cm) / 100.0)).collect();
    distances(network.junctions.len(), find(from), &lines)[find(to)]
}

/// A footway that leads to a node from far away.
fn with_entry(map: Drawn, node: i64) -> Drawn {
    let id = 1000 + node;
    map.node(id, [5000.0, id as f64], "").way(id, [id, node], "highway=footway")
}

fn star(rng: &mut Rng, centre: Spot, radius_m: f64, count: usize) -> Vec<Spot> {
    let turn = if rng.bool() { std::f64::consts::TAU } else { -std::f64::consts::TAU };
    let corner = |index| {
        let (north, east) = (turn * index as f64 / count as f64).sin_cos();
        let reach_m = radius_m * (0.5 + rng.f64() / 2.0);
        [centre[0] + east * reach_m, centre[1] + north * reach_m]
    };
    (0..count).map(corner).collect()
}

#[test]
fn walks_between_entries_are_nearly_shortest_and_keep_out_of_holes() {
    let mut crossings = 0;
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut rings = vec![star(rng, [0.0, 0.0], 150.0, 10 + seed as usize / 2)];
        rings.extend([-32.0, 32.0].map(|east| star(rng, [east, 0.0], 28.0, 4)));
        let drawn = Drawn::default().ring(0, &rings[0], "").ring(100, &rings[1], "building=yes");
        let drawn = drawn.ring(200, &rings[2], "");
        let drawn = drawn.relation(1, &[(100, "inner"), (0, "outer"), (200, "inner")], SQUARE);
        // The nodes that the import adds have the id 0 too.
        let entries: Vec<_> = (1..rings[0].len()).filter(|_| rng.bool()).collect();
        let network = entries.iter().fold(drawn, |map, &node| with_entry(map, node as i64)).load();
        assert_consistent(&network);
        for &road in network.crossings.iter() {
            let [a, b] = [network.road(road).from, network.road(road).to];
            let [a, b] = [a, b].map(|junction| spot(network.point(junction)));
            assert!(stays_in(&rings, a, b, 1.5), "seed {seed}: {a:?} to {b:?}");
            crossings += 1;
        }
        let all = rings.concat();
        let pairs = (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let seen = pairs.filter(|&(a, b)| stays_in(&rings, all[a], all[b], 1e-6));
        let lines: Vec<_> = seen.map(|(a, b)| (a, b, metres(all[a], all[b]))).collect();
        for &from in &entries {
            let shortest = distances(all.len(), from, &lines);
            for &to in &entries {
                let (walked, least) = (walk_m(&network, from as i64, to as i64), shortest[to]);
                assert!(
                    (least - 1.0..least * 1.06 + 5.0).contains(&walked),
                    "{seed}: {walked} {least}"
                );
            }
        }
    }
    assert!(crossings > 200, "{crossings}");
}

fn plaza(tags: &str) -> Drawn {
    let drawn = Drawn::default().ring(1, &rectangle([0.0, 0.0], [400.0, 300.0]), tags);
    with_entry(with_entry(drawn, 1), 3)
}

#[test]
fn only_an_area_for_walkers_is_crossed() {
    let table = [
        ("highway=pedestrian area=yes", 500.0),
        ("highway=footway area=yes", 500.0),
        ("highway=pedestrian", 700.0),
        ("highway=service area=yes", 700.0),
        ("highway=pedestrian area=yes oneway=yes", 700.0),
    ];
    for (tags, expected_m) in table {
        assert_eq!(walk_m(&plaza(tags).load(), 1, 3).round(), expected_m, "{tags}");
    }
}

#[test]
fn a_multipolygon_lends_its_tags_to_an_outer_way_or_gets_a_way_of_its_own() {
    for (ring, host) in [("", 1), ("highway=pedestrian area=yes", 1), ("highway=primary", -7)] {
        let network = plaza(ring).relation(7, &[(1, "outer")], SQUARE).load();
        assert_eq!(walk_m(&network, 1, 3).round(), 500.0);
        for &road in network.crossings.iter() {
            assert_eq!(network.way_id_of(road), host);
            assert_eq!(spelled(network.road_tags(road)), "area=yes highway=pedestrian");
        }
    }
}

#[test]
fn a_ring_may_be_in_pieces_that_run_either_way_but_not_incomplete() {
    let drawn = Drawn::default().nodes(1, &rectangle([0.0, 0.0], [400.0, 300.0]));
    let drawn = drawn.way(11, [2, 3], "").way(12, [2, 1, 4], "").way(13, [3, 4], "");
    let drawn = with_entry(with_entry(drawn, 1), 3);
    let whole = [(11, "outer"), (13, ""), (12, "outer")];
    let hole_missing = [whole[0], whole[1], whole[2], (99, "inner")];
    for (members, expected_m) in [(&whole[..], 500.0), (&hole_missing, 700.0), (&whole[1..], 700.0)]
    {
        let network = drawn.clone().relation(7, members, SQUARE).load();
        assert_eq!(walk_m(&network, 1, 3).round(), expected_m);
    }
}
