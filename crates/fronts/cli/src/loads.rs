//! `route loads`.

use anyhow::Result;
use route_router::Loads;

use crate::failure::tell;
use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::TripsArgs;
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    trips: TripsArgs,
    /// The column that holds how much each trip counts [default: each counts 1]
    #[arg(long, value_name = "NAME")]
    weight_column: Option<String>,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (output, weights) = ((&args.output, Loads::FORMATS), args.weight_column.as_deref());
    let (trips, router, output) = args.trips.open(&args.travel, output, weights)?;
    let stages = Stages::of_size(args.trips.size());
    let loads = router.with_progress(stages.reporter()).loads_of_table(trips)?;
    drop(stages);
    tell(loads.notices());
    output.write(|out| Ok(loads.write(output.format, out)?))
}
