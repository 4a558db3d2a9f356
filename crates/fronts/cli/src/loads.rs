//! `route loads`.

use anyhow::Result;
use route_router::Loads;

use crate::failure::tell;
use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, TripsArgs};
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
    let inputs = || args.travel.inputs().chain([&args.trips.path]);
    let output = args.output.resolve(Loads::FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let options = args.travel.options()?;
    let (mut trips, size) = (args.trips.read(&args.travel.tables)?, args.trips.size());
    if let Some(name) = &args.weight_column {
        trips = trips.with_weight_column(name)?;
    }
    let router = args.travel.router(&args.travel.map.open()?, options)?;
    let stages = Stages::of_size(size);
    let loads = router.with_progress(stages.reporter()).loads_of_table(trips)?;
    drop(stages);
    tell(loads.notices());
    output.write(|out| Ok(loads.write(output.format, out)?))
}
