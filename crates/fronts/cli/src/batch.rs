//! `route batch`.

use anyhow::Result;
use route_router::BatchFormat;

use crate::output::{Format, OutputArgs};
use crate::tables::{self, DetailsArgs, TripsArgs};
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    trips: TripsArgs,
    #[command(flatten)]
    details: DetailsArgs,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.trips.path]);
    let output = args.output.resolve(&[Format::Csv, Format::Geojson], inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let format = if output.format == Format::Csv { BatchFormat::Csv } else { BatchFormat::Geojson };
    let options = args.travel.options()?;
    let (trips, size) = (args.trips.read()?, args.trips.size());
    let router = travel::router(&args.travel.map.open()?, options)?;
    tables::write(&output, |out, stages| {
        let progress = |stage: &str, done, _| stages.show(stage, done, size);
        router.write_batch_with(trips, format, &args.details.extras(), out, &progress)
    })
}
