//! A map's file is written in place, as `cp` does it, while the map is in use.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use route_router::{ErrorKind, Map, OpenOptions, Options};
use route_testkit::AsciiMap;

use crate::server::client::Server;
use crate::support::Folder;

fn street(name: &str) -> AsciiMap {
    AsciiMap::new("a-1--b--2-c").way("abc", &format!("name={name}"))
}

/// `map.route` and `map.osm`, and `other.route` and `other.osm` of the same lengths.
fn two_maps() -> Folder {
    let folder = Folder::new();
    for (file, name) in [("map", "Elm Street"), ("other", "Oak Avenue")] {
        folder.write(&format!("{file}.osm"), street(name).xml());
        folder.run(&format!("build {file}.osm -o {file}.route")).text();
        // So that a write shows, however coarse the file system's clock is.
        for extension in ["osm", "route"] {
            let written =
                File::options().write(true).open(folder.path(&format!("{file}.{extension}")));
            written.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
    }
    folder
}

/// The ways in which a file is written in place: emptied, half copied, copied, and not cut first.
const WRITES: [fn(&Path, &[u8]); 4] = [
    |path, _| fs::write(path, b"").unwrap(),
    |path, other| fs::write(path, &other[..other.len() / 2]).unwrap(),
    |path, other| fs::write(path, other).unwrap(),
    |path, other| File::options().write(true).open(path).unwrap().write_all(other).unwrap(),
];

fn urls() -> [String; 4] {
    let [from, to] = ['1', '2'].map(|name| street("").place(name));
    let ends = format!("{},{};{},{}", from.lon(), from.lat(), to.lon(), to.lat());
    let [route, table] = ["route/v1/car/@?steps=true", "table/v1/foot/@"]
        .map(|url| format!("/{}", url.replace('@', &ends)));
    [route, table, "/search?q=Elm".into(), "/ways/1".into()]
}

#[test]
fn the_server_answers_from_the_old_map_until_it_has_read_a_whole_new_one() {
    for extension in ["route", "osm"] {
        let [old, new] = ["map", "other"].map(|name| {
            let undisturbed = Server::start(two_maps(), &format!("--map {name}.{extension}"));
            urls().map(|url| undisturbed.get(&url).json())
        });
        assert_eq!(old[0]["waypoints"][0]["name"], "Elm Street");
        for (index, write) in WRITES.into_iter().enumerate() {
            let server = Server::start(two_maps(), &format!("--map map.{extension}"));
            let other = server.folder.read(&format!("other.{extension}"));
            write(&server.folder.path(&format!("map.{extension}")), &other);
            let is_whole = index >= 2;
            for (at, url) in urls().iter().enumerate() {
                let reply = server.get(url).json();
                assert!(reply == old[at] || is_whole && reply == new[at], "{reply}");
            }
            if is_whole {
                server.wait_for(&urls()[0], |reply| reply.json() == new[0]);
            }
        }
    }
}

/// Windows refuses to write a file that is mapped.
#[cfg(unix)]
#[test]
fn a_server_that_maps_its_file_says_what_happened_until_the_file_is_whole() {
    for write in &WRITES[..2] {
        let server = Server::start(two_maps(), "--map map.route --mmap");
        assert_eq!(server.get("/health").json()["status"], "ok");
        write(&server.folder.path("map.route"), &server.folder.read("other.route"));
        server.get("/health").is_refused(503, "InternalError", &["overwritten", "restart"]);
        for url in &urls() {
            server.get(url).is_refused(500, "InternalError", &["overwritten", "restart"]);
        }
        WRITES[2](&server.folder.path("map.route"), &server.folder.read("other.route"));
        server.wait_for(&urls()[0], |reply| reply.body.contains("Oak Avenue"));
    }
}

#[test]
fn names_are_not_taken_from_another_extract() {
    let folder = two_maps();
    let map = Map::open(folder.path("map.osm")).unwrap();
    folder.write("map.osm", folder.read("other.osm"));
    assert!(map.find("Oak", None, 1).unwrap_err().to_string().contains("overwritten"));
}

#[cfg(unix)]
#[test]
fn the_library_fails_unless_it_has_a_copy_or_the_file_was_renamed_over() {
    let ends = ['1', '2'].map(|name| street("").place(name));
    let name = |map: &Map| {
        map.router(Options::default())?.route(&ends).map(|route| route.stops().remove(0).road)
    };
    for write in WRITES {
        let folder = two_maps();
        let path = folder.path("map.route");
        let (mapped, copied) = (
            Map::open(&path).unwrap(),
            OpenOptions::default().in_memory(true).open(&[&path]).unwrap(),
        );
        let router = mapped.router(Options::default()).unwrap();
        write(&path, &folder.read("other.route"));
        assert_eq!(name(&copied).unwrap(), "Elm Street");
        let again = mapped.clone().build(folder.path("again.route"), &Default::default());
        for error in [
            name(&mapped).err(),
            router.snap(ends[0]).err(),
            mapped.verify().err(),
            mapped.find("Elm", None, 1).err(),
            again.err(),
        ] {
            let error = error.expect("it fails");
            assert!(
                error.kind() == ErrorKind::File
                    && error.to_string().contains("map.route: it was overwritten"),
                "{error}"
            );
        }
    }
    let folder = two_maps();
    let mapped = Map::open(folder.path("map.route")).unwrap();
    fs::rename(folder.path("other.route"), folder.path("map.route")).unwrap();
    assert_eq!(name(&mapped).unwrap(), "Elm Street");
}
