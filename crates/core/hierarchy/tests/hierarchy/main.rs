//! The hierarchy against Dijkstra.

mod sample;
mod stored;

use fastrand::Rng;
use route_hierarchy::{Digraph, Hierarchy, Order, Potential, Query, Targets, Weight};
use sample::{Sample, best};

/// Asks every kind of query, and returns how many pairs had a path.
fn check(
    sample: &Sample,
    hierarchy: &Hierarchy,
    rng: &mut Rng,
    scratch: &mut (Query, Potential),
) -> usize {
    let (query, potential) = scratch;
    let columns: Vec<_> = (0..12).map(|_| sample.pick(rng)).collect();
    let table = Targets::new(hierarchy, sample, columns.len(), |at| columns[at].clone());
    let swept = Targets::swept(hierarchy, sample, columns.len(), |at| columns[at].clone());
    let [mut row, mut swept_row] = [(); 2].map(|()| vec![Weight::ZERO; columns.len()]);
    let mut paths = 0;
    for _ in 0..8 {
        let sources = sample.pick(rng);
        let keys = sample.dijkstra(&sources);
        query.row(hierarchy, sample, &sources, &table, &mut row);
        query.row(hierarchy, sample, &sources, &swept, &mut swept_row);
        assert_eq!(row, swept_row);
        for (targets, cell) in columns.iter().zip(&row) {
            let expected = best(&keys, targets);
            assert_eq!(*cell, expected.unwrap_or(Weight::INFINITE));
            assert_eq!(query.weight(hierarchy, sample, &sources, targets), expected);
            let found = query.path(hierarchy, sample, &sources, targets);
            let found =
                found.map(|(weight, path)| (weight, query.unpack(hierarchy, sample, &path)));
            assert_eq!(found.as_ref().map(|found| found.0), expected);
            if let Some((weight, path)) = found {
                assert_eq!(sample.replay(&sources, &path, targets), weight.key);
                assert!(query.settled() >= 1);
                paths += 1;
            }
        }
    }
    let nodes: Vec<_> = (0..8).flat_map(|_| sample.pick(rng)).map(|(node, _)| node).collect();
    let keys: Vec<_> = nodes.iter().map(|&node| sample.dijkstra(&[(node, Weight::ZERO)])).collect();
    for targets in &columns {
        potential.aim(hierarchy, sample, targets);
        for (&node, keys) in nodes.iter().zip(&keys) {
            assert_eq!(
                potential.key_from(hierarchy, sample, node),
                best(keys, targets).map(|w| w.key)
            );
        }
    }
    paths
}

#[test]
fn every_query_equals_dijkstra() {
    let mut scratch = Default::default();
    let mut paths = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::random(rng, seed as u32 % 30);
        paths += check(&sample, &sample.hierarchy(), rng, &mut scratch);
    }
    assert!(paths > 3000, "{paths}");
}

/// Large enough for a top, and with keys that landmarks bound well, badly or not at all.
#[test]
fn the_guided_search_equals_dijkstra_and_the_plain_sweep_under_any_weights() {
    let mut query = Query::default();
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let mut sample = Sample::random(rng, 45);
        sample.cell_size = [0, 3, 20][seed as usize % 3];
        let [least, spread, penalty] =
            [[1, 1, 0], [9000, 999, 0], [1, 999, 1 << 56], [1 << 40, 3, 1 << 50]]
                [seed as usize % 4];
        for weight in sample.weights.iter_mut().filter(|weight| weight.is_finite()) {
            let key = least + rng.u64(..spread) + if rng.u32(..40) == 0 { penalty } else { 0 };
            *weight = Weight { key, sums: [rng.u32(..99), rng.u32(..99)] };
        }
        let hierarchy = sample.hierarchy();
        let mut end = |_| {
            (
                rng.u32(..sample.ends.len() as u32),
                Weight { key: rng.u64(..2) * penalty, sums: [0; 2] },
            )
        };
        let places =
            Vec::from_iter((0..80).map(|at| Vec::from_iter((0..1 + at % 2).map(&mut end))));
        let table = Targets::new(&hierarchy, &sample, places.len(), |at| places[at].clone());
        let mut row = vec![Weight::ZERO; places.len()];
        for sources in &places[..15] {
            let keys = sample.dijkstra(sources);
            query.row(&hierarchy, &sample, sources, &table, &mut row);
            for (targets, &swept) in places.iter().zip(&row) {
                let found = query.weight(&hierarchy, &sample, sources, targets);
                assert_eq!(
                    found.map(|w| w.key),
                    best(&keys, targets).map(|w| w.key),
                    "seed {seed}"
                );
                assert_eq!(found.unwrap_or(Weight::INFINITE), swept, "seed {seed}");
            }
        }
    }
}

#[test]
fn each_island_is_searched_exactly_and_as_narrowly_as_if_it_were_alone() {
    const SIDE: u32 = 24;
    let islands = |count: u32| {
        let junctions = 0..count * SIDE * SIDE;
        let links = junctions.clone().flat_map(|at| {
            let onward = [(at % SIDE, 1), (at / SIDE % SIDE, SIDE)];
            onward.into_iter().filter(|way| way.0 + 1 < SIDE).map(move |way| [at, at + way.1])
        });
        let ends = links.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        let positions = junctions.map(|at| [(at % SIDE) as f32, (at / SIDE) as f32]).collect();
        let rng = &mut Rng::with_seed(1);
        Sample::with_turns(ends, positions, || vec![sample::weight(rng, 1000)])
    };
    let (one, three, rng) = (islands(1), islands(3), &mut Rng::with_seed(2));
    let (size, mut query) = (one.ends.len() as u32, Query::default());
    let mut settled = |sample: &Sample, hierarchy: &Hierarchy, island: u32| -> usize {
        let mut end = || [(island * size + rng.u32(..size), Weight::ZERO)];
        let mut search = |_| {
            query.weight(hierarchy, sample, &end(), &end()).unwrap();
            query.settled()
        };
        (0..200).map(&mut search).sum()
    };
    let (alone, hierarchy) = (settled(&one, &one.hierarchy(), 0), three.hierarchy());
    for island in 0..3 {
        let together = settled(&three, &hierarchy, island);
        assert!(together < alone * 5 / 4, "{together} against {alone}");
    }
    assert!(check(&three, &hierarchy, &mut Rng::with_seed(3), &mut Default::default()) > 20);
}

#[test]
fn any_order_is_exact() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::random(rng, seed as u32 % 12);
        let mut order = Vec::from_iter(0..sample.ends.len() as u32);
        rng.shuffle(&mut order);
        order.truncate(order.len() >> (seed % 5));
        let order = Order::new(sample.ends.len(), order);
        check(&sample, &sample.customise(&order), rng, &mut Default::default());
    }
}

#[test]
fn a_cell_has_the_sums_of_the_single_query_even_under_ties() {
    let rng = &mut Rng::with_seed(1);
    let mut sample = Sample::random(rng, 20);
    sample.weights.fill_with(|| Weight { key: 1, sums: [rng.u32(..99), rng.u32(..99)] });
    let hierarchy = sample.hierarchy();
    let places: Vec<_> = (0..200).map(|_| sample.pick(rng)).collect();
    let table = Targets::new(&hierarchy, &sample, places.len(), |at| places[at].clone());
    let (mut query, mut row) = (Query::default(), vec![Weight::ZERO; places.len()]);
    for sources in &places[..40] {
        query.row(&hierarchy, &sample, sources, &table, &mut row);
        let single = |targets: &Vec<_>| query.weight(&hierarchy, &sample, sources, targets);
        let singles = places.iter().map(single).map(|found| found.unwrap_or(Weight::INFINITE));
        assert_eq!(row, Vec::from_iter(singles));
    }
}

#[test]
fn sums_saturate_and_a_key_past_the_range_is_no_path() {
    let step = Weight { key: 1 << 59, sums: [u32::MAX / 3, 1] };
    let ends = (0..20).map(|from| [from, from + 1]).collect();
    let mut sample = Sample::with_turns(ends, vec![[0.0; 2]; 21], || vec![step]);
    sample.cell_size = 2;
    let hierarchy = sample.hierarchy();
    for from in 0..12 {
        let over = |steps: u32| {
            Query::default().weight(
                &hierarchy,
                &sample,
                &[(from, Weight::ZERO)],
                &[(from + steps, Weight::ZERO)],
            )
        };
        assert_eq!(over(7), Some(Weight { key: 7 << 59, sums: [u32::MAX, 7] }));
        assert_eq!(over(8), None);
    }
    assert_eq!(Weight { key: u64::MAX, ..step } + step, Weight::INFINITE);
}

/// The most nodes that a query settles on two-way `links` between junctions 100 to a row.
fn most_settled(links: impl Iterator<Item = [u32; 2]>) -> usize {
    let rng = &mut Rng::with_seed(2);
    let ends: Vec<_> = links.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    let junctions = 0..=*ends.as_flattened().iter().max().unwrap();
    let positions = junctions.map(|at| [(at % 100) as f32, (at / 100) as f32]).collect();
    let mut sample = Sample::with_turns(ends, positions, || vec![sample::weight(rng, 9)]);
    sample.cell_size = 20;
    let hierarchy = sample.hierarchy();
    let mut query = Query::default();
    let settled = |_| {
        let (sources, targets) = (sample.pick(rng), sample.pick(rng));
        let found = query.weight(&hierarchy, &sample, &sources[..sources.len().min(1)], &targets);
        assert_eq!(found, best(&sample.dijkstra(&sources[..sources.len().min(1)]), &targets));
        query.settled()
    };
    (0..10).map(settled).max().unwrap()
}

#[test]
fn the_order_keeps_searches_small() {
    assert!(most_settled((0..40_000).map(|at| [at, at + 1])) < 200, "a long dead end");
    assert!(most_settled((0..40_000).map(|at| [at, (at + 1) % 40_000])) < 200, "a ring");
    assert!(most_settled((1..20_000).map(|at| [at, at / 2])) < 200, "a tree");
    let grid = (0..40).flat_map(|y| (0..40).map(move |x| y * 100 + x));
    assert!(most_settled(grid.flat_map(|at| [[at, at + 1], [at, at + 100]])) < 900, "a grid");
}

#[test]
fn of_two_tied_ways_in_a_cell_the_one_from_the_nearer_node_wins() {
    // From 0 to 4, over 1, or over 2 and 3, which are nearer but found later.
    let ends = vec![[0, 1], [1, 3], [1, 2], [2, 3], [3, 4]];
    let mut keys = [5, 1, 1, 1, 4].into_iter();
    let turn = || vec![Weight { key: keys.next().unwrap(), sums: [0; 2] }];
    let sample = Sample::with_turns(ends, vec![[0.0; 2]; 5], turn);
    let (hierarchy, mut query) = (sample.customise(&Order::new(5, vec![])), Query::default());
    let (weight, path) =
        query.path(&hierarchy, &sample, &[(0, Weight::ZERO)], &[(4, Weight::ZERO)]).unwrap();
    assert_eq!((weight.key, query.unpack(&hierarchy, &sample, &path)), (6, vec![0, 2, 3, 4]));
}

#[test]
fn a_path_with_too_many_choices_for_one_number_is_found_again() {
    let rng = &mut Rng::with_seed(8);
    let ends = (0..100).map(|from| [from, from + 1]).collect();
    let parallel = || Vec::from_iter((0..3).map(|_| sample::weight(rng, 1000)));
    let sample = Sample::with_turns(ends, vec![[0.0; 2]; 101], parallel);
    let hierarchy = sample.customise(&Order::new(100, vec![50, 2, 97]));
    let (sources, targets) = (vec![(0, Weight::ZERO)], vec![(99, Weight::ZERO)]);
    let mut query = Query::default();
    let (weight, path) = query.path(&hierarchy, &sample, &sources, &targets).unwrap();
    assert_eq!(Some(weight), best(&sample.dijkstra(&sources), &targets));
    assert_eq!(query.unpack(&hierarchy, &sample, &path), Vec::from_iter(0..100));
}

#[test]
fn other_paths_follow_the_shortest_and_weigh_what_they_say() {
    let (mut query, mut others) = (Query::default(), 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::random(rng, 14);
        let (hierarchy, sources, targets) =
            (sample.hierarchy(), sample.pick(rng), sample.pick(rng));
        let limit = |key: u64| key + key / 2;
        let paths = query.paths(&hierarchy, &sample, [&sources, &targets], limit, 20);
        assert_eq!(paths.first().map(|path| path.1), best(&sample.dijkstra(&sources), &targets));
        assert!(paths.len() <= 21 && paths.is_sorted_by_key(|path| path.1.key));
        for (top, weight, path) in paths.iter().skip(1) {
            let nodes = query.unpack(&hierarchy, &sample, path);
            assert_eq!(sample.replay(&sources, &nodes, &targets), weight.key);
            assert!(nodes.contains(top) && weight.key < limit(paths[0].1.key));
            others += 1;
        }
    }
    assert!(others > 100, "{others}");
}

#[test]
fn a_bound_with_higher_weights_in_the_cells_is_consistent() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut sample = Sample::random(rng, 12);
        let (hierarchy, targets) = (sample.hierarchy(), sample.pick(rng));
        for weight in sample.weights.iter_mut().filter(|_| rng.u32(..4) == 0) {
            weight.key = weight.key.saturating_mul(3);
        }
        let mut potential = Potential::default();
        potential.aim(&hierarchy, &sample, &targets);
        let mut bound = |node| potential.key_from(&hierarchy, &sample, node).unwrap_or(1 << 62);
        assert!(targets.iter().all(|&(node, last)| bound(node) <= last.key));
        for tail in 0..sample.ends.len() as u32 {
            sample.for_each_leaving(tail, |_, head, arc| {
                assert!(bound(tail) <= arc.key.saturating_add(bound(head)), "seed {seed}");
            });
        }
    }
}

#[test]
fn positions_that_say_nothing_cost_only_speed() {
    for position in [0.0, f32::NAN, f32::INFINITY] {
        let rng = &mut Rng::with_seed(3);
        let mut sample = Sample::random(rng, 14);
        sample.positions.fill([position; 2]);
        assert!(check(&sample, &sample.hierarchy(), rng, &mut Default::default()) > 0);
    }
}

#[test]
fn a_tree_past_the_height_limit_is_refused() {
    // A row of nodes, contracted from one end, is its own elimination tree.
    let is_built = |count: u32, max_height| {
        let ends = (0..count).map(|from| [from, from + 1]).collect();
        let step = || vec![Weight { key: 1, sums: [0; 2] }];
        let row = Sample::with_turns(ends, vec![[0.0; 2]; count as usize + 1], step);
        let order = Order::new(count as usize, (0..count).collect());
        Hierarchy::customise(&row, &order, max_height).is_some()
    };
    assert!(is_built(10_000, 10_000));
    assert!(!is_built(10_001, 10_000));
    assert!(!is_built(70_000, u16::MAX));
}

#[test]
#[should_panic = "no node twice"]
fn an_order_must_not_repeat_a_node() {
    Order::new(2, vec![1, 1]);
}
