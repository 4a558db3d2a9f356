//! Files cut short, and files with bytes changed.

use fastrand::Rng;

use crate::model::{random_map, xml};
use crate::network::assert_consistent;
use crate::pbf_writer::{Packing, Style, USUAL, frames, pbf};
use crate::{assert_refused, bzip2, gzip, read};

#[test]
fn pbf_cut_anywhere_but_between_blocks_is_refused() {
    let objects = random_map(&mut Rng::with_seed(1), 20);
    let mut file = Vec::new();
    for frame in frames(&objects, Style { objects_per_block: 8, ..USUAL }) {
        for cut in 1..frame.len() {
            assert_refused("map.pbf", [&file, &frame[..cut]].concat(), "truncated");
        }
        file.extend(frame);
        assert_consistent(&read("map.pbf", &file).unwrap());
    }
}

#[test]
fn xml_cut_anywhere_is_refused() {
    let text = xml(&random_map(&mut Rng::with_seed(2), 12)).into_bytes();
    assert!(!text.is_ascii());
    for (name, file) in [("a.osm.gz", gzip(&text)), ("a.osm.bz2", bzip2(&text)), ("a.osm", text)] {
        (1..file.len()).for_each(|cut| assert_refused(name, &file[..cut], "truncated"));
    }
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_sound_network() {
    let mut rng = Rng::with_seed(3);
    let objects = random_map(&mut rng, 20);
    let raw = Style { packing: Packing::Raw, ..USUAL };
    let files = [
        ("a.osm", xml(&objects).into_bytes()),
        ("a.osm.gz", gzip(xml(&objects).as_bytes())),
        ("a.pbf", pbf(&objects, raw)),
        ("a.pbf", pbf(&objects, Style { dense: false, locations_on_ways: true, ..raw })),
        ("a.pbf", pbf(&objects, Style { packing: Packing::Lz4, ..USUAL })),
    ];
    let (mut accepted, mut refused) = (0, 0);
    for (name, original) in files.iter().cycle().take(5000) {
        let mut file = original.clone();
        for _ in 0..rng.usize(1..4) {
            let [at, other] = [(); 2].map(|()| rng.usize(..file.len()));
            match rng.u8(..5) {
                0 => file[at] = rng.u8(..),
                1 => file[at] ^= 1 << rng.u8(..8),
                2 => file[at] = file[other],
                3 => file.insert(at, file[other]),
                _ => file.swap(at, other),
            }
        }
        match read(name, &file) {
            Ok(network) => {
                assert_consistent(&network);
                accepted += 1;
            }
            Err(_) => {
                assert_refused(name, &file, "");
                refused += 1;
            }
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} {refused}");
}
