//! `route build`, and the file that it writes.

use fastrand::Rng;
use route_store::{SectionFile, SectionWriter};
use route_testkit::RandomMap;

use crate::support::{Folder, assert_says, finish, project_file};

const TRIP: &str = "--from 48,11 --to 47.993,11.011 --stats";

fn built(options: &str) -> Folder {
    let folder = Folder::with_map(RandomMap::new(0, 6).xml());
    assert_eq!(folder.run(&format!("build map.osm -o map.route {options}")).text(), "");
    folder
}

#[test]
fn a_prepared_map_gives_the_routes_of_its_extract() {
    let folder = built("--profile car");
    let table = [
        ("", "hierarchy", false),
        ("--avoid toll", "hierarchy-astar", false),
        ("--algorithm astar", "astar", false),
        ("--algorithm dijkstra", "dijkstra", false),
        ("--profile bike", "astar", true),
        ("--optimize distance", "astar", true),
    ];
    for (option, algorithm, has_hint) in table {
        let [raw, prepared] =
            ["osm", "route"].map(|kind| folder.run(&format!("--map map.{kind} {TRIP} {option}")));
        let [raw_line, line] = [&raw, &prepared].map(|run| run.json()["features"][0].take());
        assert_eq!(line["geometry"], raw_line["geometry"], "{option}");
        assert_eq!(line["properties"]["cost"], raw_line["properties"]["cost"], "{option}");
        assert_eq!(line["properties"]["algorithm"], algorithm, "{option}");
        assert_eq!(prepared.stderr.contains("route build"), has_hint, "{option}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let folder = Folder::new();
    for threads in ["1", "5"] {
        let mut build =
            folder.command(&format!("build -o {threads}.route --optimize time,distance"));
        finish(build.arg(project_file("data/helsinki.osm.pbf")).env("RAYON_NUM_THREADS", threads))
            .text();
    }
    assert!(folder.read("1.route") == folder.read("5.route"));
}

#[test]
fn a_failed_build_leaves_the_earlier_file_whole() {
    let folder = built("");
    let before = folder.read("map.route");
    folder.write("bad.osm", "<osm").run("build bad.osm -o map.route").fails(1, &["bad.osm"]);
    folder.run("build map.route -o map.route").fails(2, &["is an input"]);
    folder.run("build map.osm -o map.osm").fails(2, &["is an input"]);
    assert!(folder.read("map.route") == before);
}

#[test]
fn truncated_foreign_and_newer_files_are_refused() {
    let folder = built("");
    let whole = folder.read("map.route");
    let mut newer = whole.clone();
    newer[8] = 3;
    let table = [
        (&whole[..1000], "truncated"),
        (b"<html>".as_slice(), "not a prepared map"),
        (&newer, "newer release"),
    ];
    for (bytes, reason) in table {
        folder
            .write("bad.route", bytes)
            .run(&format!("--map bad.route {TRIP}"))
            .fails(1, &["bad.route", reason]);
    }
}

#[test]
fn damage_never_crashes_and_verify_finds_it() {
    let folder = built("--profile car");
    let (whole, mut rng) = (folder.read("map.route"), Rng::with_seed(5));
    assert_says(&folder.run("info --verify --map map.route").stderr, &["every checksum matches"]);
    let mut noticed = 0;
    for round in 0..60 {
        let mut damaged = whole.clone();
        for _ in 0..1 + round {
            damaged[rng.usize(64..whole.len() * 3 / 4)] ^= rng.u8(1..);
        }
        folder
            .write("bad.route", damaged)
            .run("info --verify --map bad.route")
            .fails(1, &["damaged"]);
        let run = folder.run(&format!("--map bad.route {TRIP} --steps"));
        assert!(
            [0, 1, 3].contains(&run.code) && !run.stderr.contains("panicked"),
            "{}",
            run.stderr
        );
        noticed += usize::from(run.code == 1);
    }
    assert!(noticed > 10);
}

/// What a later release sees in an earlier file: the network, and nothing else that it knows.
#[test]
fn a_file_of_another_revision_opens_from_its_network_alone() {
    let folder = built("");
    let file = SectionFile::open(&folder.path("map.route")).unwrap();
    let mut other = SectionWriter::create(&folder.path("other.route")).unwrap();
    for name in file.names() {
        let bytes = file.array::<u8>(name).unwrap();
        other.put(name, if name.starts_with("network.") { &bytes } else { &[0xAB; 12] }).unwrap();
    }
    other.finish().unwrap();
    let [expected, found] =
        ["map", "other"].map(|name| folder.run(&format!("--map {name}.route {TRIP}")));
    assert_eq!(found.json()["features"][0]["geometry"], expected.json()["features"][0]["geometry"]);
    assert_says(&found.stderr, &["route build"]);
    folder.run("build other.route -o again.route").text();
    assert!(folder.read("again.route") == folder.read("map.route"));
}

/// Stored sections are trusted only under the digest of the code that wrote them.
#[test]
fn the_layout_digest_is_that_of_the_derived_sections() {
    let folder = Folder::with_map(RandomMap::new(0, 36).xml());
    let all = "--profile car,bike,foot,truck,wheelchair --optimize time,distance";
    folder.run(&format!("build map.osm -o map.route {all}")).text();
    let file = SectionFile::open(&folder.path("map.route")).unwrap();
    let has_landmarks =
        |name: &str| name.ends_with(".alt") && file.array::<u8>(name).unwrap().len() > 64;
    assert!(file.names().any(has_landmarks), "the map is too small to tell how they are made");
    let derived =
        file.names().filter(|name| !name.starts_with("network.") && *name != "derived.digest");
    let bytes = derived.flat_map(|name| {
        [name.split_once('.').unwrap().1.as_bytes(), &file.array::<u8>(name).unwrap()].concat()
    });
    let fnv = |digest: u64, byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let digest = bytes.fold(0xcbf2_9ce4_8422_2325, fnv);
    let stored: u64 = file.value("derived.digest").unwrap();
    assert_eq!(
        stored, digest,
        "set LAYOUT_DIGEST in crates/router/src/prepare/sections.rs to {digest:#x}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_that_is_killed_or_fills_the_disk_leaves_the_earlier_file_and_no_other() {
    let folder = built("");
    let before = folder.read("map.route");
    let sample = project_file("data/helsinki.osm.pbf");
    // Past the limit on a file's size the system kills the process, or fails the write.
    for (signal, code) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let script =
            format!("{signal} ulimit -c 0; ulimit -f 400; exec \"$0\" build \"$1\" -o map.route");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_route")]).arg(&sample);
        let ended = shell.current_dir(folder.path("")).output().unwrap();
        assert_eq!(ended.status.code(), code, "{ended:?}");
        assert!(folder.read("map.route") == before);
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    }
}
