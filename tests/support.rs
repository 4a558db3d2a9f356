//! The `route` binary, the project's files and the sample map.

use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use route_router::{Error, LatLon, Map};
use serde_json::Value;
use tempfile::TempDir;

/// How a run of the binary ended.
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, 0, "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// The properties of the first feature, which for a route is its line.
    #[track_caller]
    pub fn properties(&self) -> Value {
        self.json()["features"][0]["properties"].take()
    }

    /// Asserts a clean failure whose message has every one of `words`.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{}", self.stderr);
        assert_says(&self.stderr, words);
    }
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}

/// A file of the repository.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn project_bytes(path: &str) -> Vec<u8> {
    std::fs::read(project_file(path)).unwrap()
}

pub fn sample() -> Map {
    Map::open(project_file("data/helsinki.osm.pbf")).unwrap()
}

pub fn place_in_sample(rng: &mut Rng) -> LatLon {
    LatLon::new(60.164 + rng.f64() * 0.015, 24.935 + rng.f64() * 0.018).unwrap()
}

/// The text that one of the library's writers gives.
#[track_caller]
pub fn written<T>(write: impl FnOnce(&mut Vec<u8>) -> Result<T, Error>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The cells under some headings, in each row of a table that has no quotes.
pub fn columns<'a, const N: usize>(csv: &'a str, names: [&str; N]) -> Vec<[&'a str; N]> {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let indexes = names.map(|name| header.iter().position(|&cell| cell == name).unwrap());
    rows.map(|cells| indexes.map(|index| cells[index])).collect()
}

/// An empty folder to run the binary in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with this OSM XML as `map.osm`.
    pub fn with_map(xml: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("map.osm", xml);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The binary with the words of `args`, ready for more.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_route"));
        command.args(args.split_whitespace()).current_dir(&self.0).env_remove("ROUTE_MAP");
        command
    }

    pub fn run(&self, args: &str) -> Run {
        finish(&mut self.command(args))
    }
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
