//! The options that routes, batches, matrices and isochrones share.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{
    Algorithm, Area, Avoid, Map, Optimize, Options, Profile, Router, SnapTo, Speed, WhatIf,
};

use crate::args::one_of;
use crate::failure::note;
use crate::maps::MapArgs;
use crate::tables;

#[derive(clap::Args)]
#[command(next_help_heading = "Map and travel")]
pub struct TravelArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The way of travelling
    #[arg(long, default_value = "car", ignore_case = true, value_parser = one_of(Profile::ALL, Profile::name))]
    profile: Profile,
    /// What to minimise
    #[arg(long, default_value = "time", ignore_case = true, value_parser = one_of(Optimize::ALL, Optimize::name))]
    optimize: Optimize,
    /// How to search; auto is the fastest exact method at hand
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Algorithm,
    /// Start and end at the nearest point along a road, or at the nearest intersection
    #[arg(long, default_value = "road", ignore_case = true, value_parser = one_of(SnapTo::ALL, SnapTo::name))]
    snap: SnapTo,
    /// How far a point may be from a usable road
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, default_value_t = Options::default().max_snap_m)]
    max_snap: f64,
    #[command(flatten)]
    what_if: WhatIfArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What if")]
struct WhatIfArgs {
    /// Kinds of road to keep off
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true, value_parser = one_of(Avoid::ALL, Avoid::name))]
    avoid: Vec<Avoid>,
    /// GeoJSON polygons that no route may enter; repeat it for more files
    #[arg(long, value_name = "FILE")]
    avoid_area: Vec<PathBuf>,
    /// OSM ways that no route may use
    #[arg(long, value_name = "WAY_IDS", value_delimiter = ',', allow_hyphen_values = true, value_parser = way_id)]
    close: Vec<i64>,
    /// CSV with way_id,speed_kmh and perhaps direction, to replace the map's speeds; 0 closes
    #[arg(long, value_name = "FILE.csv")]
    speeds: Vec<PathBuf>,
    /// The vehicle's height in metres, or with a unit (11'6"), held against maxheight
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = WhatIf::parse_length_m)]
    height: Option<f64>,
    /// The vehicle's width in metres, or with a unit, held against maxwidth
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = WhatIf::parse_length_m)]
    width: Option<f64>,
    /// The vehicle's weight in tonnes, or with a unit (3500kg), held against maxweight
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = WhatIf::parse_weight_t)]
    weight: Option<f64>,
}

/// An id as OpenStreetMap's tools show it: `123`, `w123` or `way/123`.
pub fn way_id(text: &str) -> Result<i64, &'static str> {
    let digits = text.trim().trim_start_matches("way/").trim_start_matches('w');
    digits.parse().map_err(|_| "a way's id is a whole number")
}

impl TravelArgs {
    /// The files that these options read.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.map.paths.iter().chain(&self.what_if.avoid_area).chain(&self.what_if.speeds)
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.profile = self.profile;
        options.optimize = self.optimize;
        options.algorithm = self.algorithm;
        options.snap = self.snap;
        options.max_snap_m = self.max_snap;
        options.what_if.avoid.clone_from(&self.what_if.avoid);
        options.what_if.areas =
            self.what_if.avoid_area.iter().map(Area::open).collect::<Result<_, _>>()?;
        options.what_if.close.clone_from(&self.what_if.close);
        for path in &self.what_if.speeds {
            options.what_if.speeds.extend(tables::read(path, Speed::read_csv)?);
        }
        options.what_if.height_m = self.what_if.height;
        options.what_if.width_m = self.what_if.width;
        options.what_if.weight_t = self.what_if.weight;
        Ok(options)
    }
}

/// Makes a router, and says what the user should know about it.
pub fn router(map: &Map, options: Options) -> Result<Router> {
    const MOST_LISTED: usize = 10;
    let Options { profile, optimize, algorithm, .. } = options;
    if map.is_route_file() && algorithm == Algorithm::Auto && !map.is_prepared(profile, optimize) {
        note(format_args!(
            "this map is not prepared for {profile} by {0}, so this is slower; \
             `route build --profile {profile} --optimize {0}` prepares it",
            optimize.name()
        ));
    }
    let router = map.router(options)?;
    router.notices().into_iter().for_each(note);
    let unknown = router.unknown_ways();
    for id in unknown.iter().take(MOST_LISTED) {
        note(format_args!("way {id} is not a road of this map, so it changes nothing"));
    }
    if unknown.len() > MOST_LISTED {
        note(format_args!("nor are {} more of the ways given", unknown.len() - MOST_LISTED));
    }
    Ok(router)
}
