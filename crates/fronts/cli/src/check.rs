//! `route check`.

use anyhow::Result;
use route_router::{Algorithm, Faults};

use crate::output::OutputArgs;
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(Faults::FORMATS, args.travel.inputs())?;
    let mut options = args.travel.options()?;
    // It searches no route, so it is no slower for a profile that is not prepared.
    options.algorithm = Algorithm::AStar;
    let faults = args.travel.router(&args.travel.map.open()?, options)?.check()?;
    output.write(|out| Ok(faults.write(output.format, out)?))
}
