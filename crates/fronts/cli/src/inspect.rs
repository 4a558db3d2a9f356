//! `route info` and `route export`.

use anyhow::Result;
use route_router::Format;

use crate::failure::note;
use crate::maps::MapArgs;
use crate::output::OutputArgs;
use crate::summary::write_summary;
use crate::values::GivenOptions;
use crate::{intersections, travel};

#[derive(clap::Args)]
pub struct InfoArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Read all of a prepared file, and compare it with its checksums
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Write only the roads that this profile may use, with their direction
    #[arg(long)]
    profile: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn info(args: &InfoArgs, given: &GivenOptions) -> Result<()> {
    if args.map.is_of_intersections() {
        return intersections::info(&args.map.paths, &args.output, given);
    }
    let output = args.output.resolve(&[Format::Text, Format::Geojson], &args.map.paths)?;
    let map = args.map.open()?;
    if args.verify {
        map.verify()?;
        note(if map.is_route_file() {
            "every checksum matches"
        } else {
            "the file reads to its end"
        });
    }
    write_summary(&output, &map.summary()?)
}

pub fn export(args: &ExportArgs, given: &GivenOptions) -> Result<()> {
    if args.map.is_of_intersections() {
        return intersections::export(&args.map.paths, &args.output, given);
    }
    let output = args.output.resolve(&[Format::Geojson], &args.map.paths)?;
    let profile =
        args.profile.as_deref().map(|name| travel::profile(name, &args.map)).transpose()?;
    let map = args.map.open()?;
    output.write(|out| Ok(map.write_geojson(out, profile)?))
}
