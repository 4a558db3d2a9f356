//! The hierarchy against Dijkstra.

mod sample;

use fastrand::Rng;
use route_hierarchy::{Hierarchy, Potential, Query, Targets, Weight};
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
    let table = Targets::new(hierarchy, &columns);
    let mut row = vec![Weight::ZERO; columns.len()];
    let mut paths = 0;
    for _ in 0..8 {
        let sources = sample.pick(rng);
        let keys = sample.dijkstra(&sources);
        query.row(hierarchy, &sources, &table, &mut row);
        for (targets, cell) in columns.iter().zip(&row) {
            let expected = best(&keys, targets);
            assert_eq!(*cell, expected.unwrap_or(Weight::INFINITE));
            assert_eq!(query.weight(hierarchy, &sources, targets), expected);
            let found = query.path(hierarchy, &sources, targets);
            assert_eq!(found.as_ref().map(|found| found.0), expected);
            if let Some((weight, path)) = found {
                assert_eq!(sample.replay(&sources, &path, targets), weight.key);
                assert!(query.settled() >= 2);
                paths += 1;
            }
        }
    }
    let nodes: Vec<_> = (0..8).flat_map(|_| sample.pick(rng)).map(|(node, _)| node).collect();
    let keys: Vec<_> = nodes.iter().map(|&node| sample.dijkstra(&[(node, Weight::ZERO)])).collect();
    for targets in &columns {
        potential.aim(hierarchy, targets);
        for (&node, keys) in nodes.iter().zip(&keys) {
            assert_eq!(potential.key_from(hierarchy, node), best(keys, targets).map(|w| w.key));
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

#[test]
fn any_order_is_exact() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let sample = Sample::random(rng, seed as u32 % 12);
        let mut order = Vec::from_iter(0..sample.ends.len() as u32);
        rng.shuffle(&mut order);
        check(&sample, &sample.customise(&order), rng, &mut Default::default());
    }
}
