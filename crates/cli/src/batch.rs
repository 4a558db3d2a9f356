//! `route batch`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{BatchFormat, Trips};

use crate::output::{Format, OutputArgs};
use crate::tables;
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    /// CSV with from_lat,from_lon,to_lat,to_lon and any other columns; - is stdin
    #[arg(value_name = "PAIRS.csv")]
    pairs: PathBuf,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.pairs]);
    let output = args.output.resolve(&[Format::Csv, Format::Geojson], inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let format = if output.format == Format::Csv { BatchFormat::Csv } else { BatchFormat::Geojson };
    let options = args.travel.options()?;
    let trips = tables::read(&args.pairs, Trips::read)?;
    let router = travel::router(&args.travel.map.open()?, options)?;
    let size = args.pairs.metadata().map_or(0, |file| file.len());
    tables::write(&output, |out, stages| {
        // A pipe has no size, so its bar stays empty.
        let total = if size == 0 { u64::MAX } else { size };
        router.write_batch(trips, format, out, &|stage, done, _| stages.show(stage, done, total))
    })
}
