//! Extracts of different dates.

use std::collections::BTreeMap;

use fastrand::Rng;
use route_graph::Network;

use crate::model::{Body, Object, random_map, xml};
use crate::pbf_writer::{Style, USUAL, pbf};
use crate::read_all;

fn merged(files: &[(&str, Vec<u8>)]) -> Network {
    read_all(&Vec::from_iter(files.iter().map(|(name, bytes)| (*name, &bytes[..])))).unwrap()
}

#[test]
fn the_newest_version_wins_in_any_order_and_format() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut maps = [(); 3].map(|()| random_map(&mut rng, 30));
        let mut newest = BTreeMap::<_, Object>::new();
        for (map, offset) in maps.iter_mut().zip(1..) {
            for object in map {
                object.version = rng.i32(0..9) * 3 + offset;
                let kind = match object.body {
                    Body::Node(_) => 0,
                    Body::Way(_) => 1,
                    Body::Relation(_) => 2,
                };
                let best = newest.entry((kind, object.id)).or_insert(object.clone());
                if best.version < object.version {
                    *best = object.clone();
                }
            }
        }
        let expected = merged(&[("a.osm", xml(&Vec::from_iter(newest.into_values())).into())]);
        let files = maps.each_ref().map(|map| match rng.u8(..3) {
            0 => ("a.osm", xml(map).into()),
            dense => {
                ("a.pbf", pbf(map, Style { dense: dense == 1, objects_per_block: 7, ..USUAL }))
            }
        });
        assert_eq!(merged(&files), expected, "seed {seed}");
        let joined = maps.each_ref().map(|map| pbf(map, Style { objects_per_block: 7, ..USUAL }));
        assert_eq!(merged(&[("a.pbf", joined.concat())]), expected, "seed {seed}");
        // As `osmium merge` writes them, an object's versions follow each other.
        let mut all = maps.concat();
        all.sort_by_key(|object| object.id);
        assert_eq!(merged(&[("a.osm", xml(&all).into())]), expected, "seed {seed}");
    }
}
