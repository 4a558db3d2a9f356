//! `route batch`.

use anyhow::Result;
use route_router::Router;

use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, DetailsArgs, TripsArgs};
use crate::travel::TravelArgs;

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
    let output = args.output.resolve(Router::BATCH_FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let options = args.travel.options()?;
    let (trips, size) = (args.trips.read(&args.travel.tables)?, args.trips.size());
    let router = args.travel.router(&args.travel.map.open()?, options)?;
    tables::write(&output, &router, Stages::of_size(size), |router, out| {
        router.write_batch(trips, output.format, &args.details.extras(), out)
    })
}
