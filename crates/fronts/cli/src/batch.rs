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
    let (trips, router, output) =
        args.trips.open(&args.travel, (&args.output, Router::BATCH_FORMATS), None)?;
    tables::write(&output, &router, Stages::of_size(args.trips.size()), |router, out| {
        router.write_batch(trips, output.format, &args.details.extras(), out)
    })
}
