//! Every way of writing one map gives one network.

use fastrand::Rng;
use route_loader::{Source, load};

use crate::model::{random_map, xml};
use crate::pbf_writer::{Packing, Style, USUAL, blob, frame, frames, pbf};
use crate::{bzip2, gzip, read};

#[test]
fn every_style_of_pbf_gives_the_network_of_the_xml() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut objects = random_map(&mut rng, 40);
        let expected = read("map.osm", xml(&objects)).unwrap();
        if rng.bool() {
            rng.shuffle(&mut objects);
        }
        let style = Style {
            packing: [Packing::Raw, Packing::Zlib, Packing::Lz4][rng.usize(..3)],
            dense: rng.bool(),
            locations_on_ways: rng.bool(),
            granularity: [1, 100, 1000, 10_000][rng.usize(..4)],
            offsets: [[0, 0], [-33_000_000_000, 20_000]][rng.usize(..2)],
            objects_per_block: [1, 7, 8000][rng.usize(..3)],
        };
        assert_eq!(read("map.osm.pbf", pbf(&objects, style)).unwrap(), expected, "{style:?}");
        assert_eq!(read("map.osm", xml(&objects)).unwrap(), expected);
    }
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let objects = random_map(&mut Rng::with_seed(1), 4000);
    let file = pbf(&objects, Style { objects_per_block: 20, ..USUAL });
    let expected = read("map.osm", xml(&objects)).unwrap();
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| read("map.pbf", &file)).unwrap() == expected);
    }
}

#[test]
fn joined_files_and_foreign_blobs_are_read() {
    let objects = random_map(&mut Rng::with_seed(2), 40);
    let (first, second) = objects.split_at(50);
    let foreign = frame("SomeIndex", &blob(b"not protobuf", Packing::Raw));
    let file = [frames(first, USUAL), vec![foreign], frames(second, USUAL)].concat().concat();
    assert_eq!(read("map.pbf", file).unwrap(), read("map.osm", xml(&objects)).unwrap());
}

#[test]
fn xml_may_be_compressed_in_several_streams_or_saved_on_windows() {
    let text = xml(&random_map(&mut Rng::with_seed(3), 40));
    let expected = read("map.osm", &text).unwrap();
    assert!(!expected.roads.is_empty());
    let streams = |pack: fn(&[u8]) -> Vec<u8>| text.as_bytes().chunks(999).flat_map(pack).collect();
    let files: [(_, Vec<u8>); 6] = [
        ("map.osm.gz", gzip(text.as_bytes())),
        ("MAP.OSM.GZ", streams(gzip)),
        ("map.xml.bz2", bzip2(text.as_bytes())),
        ("Map.Osm.Bz2", streams(bzip2)),
        ("map.XML", format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n\r\n")).into()),
        ("map.osm", text.replace('\'', "\"").replace("><", ">\n\t<!-- - --><").into()),
    ];
    for (name, bytes) in files {
        assert_eq!(read(name, bytes).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_file_on_disk_may_have_any_name_and_reports_progress_to_the_end() {
    let bytes = pbf(&random_map(&mut Rng::with_seed(4), 40), USUAL);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Zürich 東京 (1).OSM.PBF");
    std::fs::write(&path, &bytes).unwrap();
    let finished = std::sync::Mutex::new(Vec::new());
    let network = load(&[Source::File(&path)], &Default::default(), &|stage, done, total| {
        finished.lock().unwrap().extend((done == total).then(|| stage.to_owned()));
    });
    assert_eq!(network.unwrap(), read("map.pbf", bytes).unwrap());
    assert_eq!(*finished.lock().unwrap(), ["Reading roads", "Reading nodes", "Joining roads"]);
}
