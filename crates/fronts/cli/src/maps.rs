//! The `--map` option.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use route_router::{Map, OpenOptions};

use crate::failure::{note, usage};
use crate::progress::Stages;

const SAMPLE: &[u8] = include_bytes!("../../../../data/helsinki.osm.pbf");
const INTERSECTION_EXTENSIONS: [&str; 4] = ["json", "pickle", "pkl", "gpickle"];
const FULL_COVER: f64 = 0.99;
const SLOW_LOAD: Duration = Duration::from_secs(3);

pub const SAMPLE_ADVICE: &str = "The built-in sample is only central Helsinki. For another place, \
    download an extract (.osm.pbf), for instance from https://download.geofabrik.de, \
    and pass it with --map FILE";

#[derive(clap::Args, Clone)]
pub struct MapArgs {
    /// The map: .osm.pbf, .osm, .osm.gz, .osm.bz2, .route, or an intersection map (.json, .pickle).
    /// Repeat it to merge OSM files [default: the built-in sample of central Helsinki]
    #[arg(long = "map", value_name = "FILE", env = map_variable())]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub elevation: Elevation,
}

#[derive(clap::Args, Clone, Default)]
pub struct Elevation {
    /// Heights for hills: a .hgt, .hgt.zip or GeoTIFF file, or a folder of them. May be repeated
    #[arg(id = "elevation", long = "elevation", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl Elevation {
    pub fn add_to(&self, map: Map) -> Result<Map> {
        if self.paths.is_empty() {
            return Ok(map);
        }
        let stages = Stages::new();
        let map = map.with_progress(stages.reporter()).with_elevation(&self.paths)?;
        drop(stages);
        if let Some(cover) = map.elevation_cover()?.filter(|&cover| cover < FULL_COVER) {
            note(format_args!(
                "the heights cover only {:.0}% of the roads; the rest count as level",
                (cover * 100.0).floor()
            ));
        }
        Ok(map)
    }
}

/// An empty variable is an unset one, where clap would take it for an empty `--map`.
fn map_variable() -> Option<&'static str> {
    Some("ROUTE_MAP").filter(|name| std::env::var_os(name).is_none_or(|value| !value.is_empty()))
}

impl MapArgs {
    pub fn of(paths: &[PathBuf]) -> Self {
        Self { paths: paths.into(), elevation: Elevation::default() }
    }

    pub fn is_of_intersections(&self) -> bool {
        intersection_map(&self.paths).is_some()
    }

    pub fn open(&self) -> Result<Map> {
        self.open_with(OpenOptions::default())
    }

    pub fn open_with(&self, options: OpenOptions) -> Result<Map> {
        self.elevation.add_to(self.open_roads(options)?)
    }

    fn open_roads(&self, options: OpenOptions) -> Result<Map> {
        if self.paths.is_empty() {
            note("using the built-in sample map of central Helsinki; pass --map FILE for your own");
            return Ok(Map::from_bytes("helsinki.osm.pbf", SAMPLE)?);
        }
        let started = Instant::now();
        let map = open_with(&self.paths, options)?;
        if started.elapsed() > SLOW_LOAD && !map.is_route_file() {
            note(format_args!(
                "loading took {:.0} s; `route build {} -o map.route` makes a map that opens at once",
                started.elapsed().as_secs_f64(),
                self.paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(" "),
            ));
        }
        Ok(map)
    }
}

/// The first of the maps that is an intersection map.
fn intersection_map(maps: &[PathBuf]) -> Option<&Path> {
    maps.iter().map(PathBuf::as_path).find(|path| {
        path.extension().is_some_and(|found| {
            INTERSECTION_EXTENSIONS.iter().any(|e| found.eq_ignore_ascii_case(e))
        })
    })
}

pub fn open_with(paths: &[PathBuf], options: OpenOptions) -> Result<Map> {
    if let Some(path) = intersection_map(paths) {
        return Err(usage(format_args!(
            "{} is taken for an intersection map, which is only for single routes, info and export",
            path.display()
        )));
    }
    let stages = Stages::new();
    let map = options.with_progress(stages.reporter()).open(paths)?;
    drop(stages);
    map.notices().into_iter().for_each(note);
    Ok(map)
}
