//! `route nearest`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::Format;

use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, ColumnsArgs, DetailsArgs, IdArgs};
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    /// CSV with id,lat,lon or id,address, or GeoJSON points; - is stdin
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Likewise
    #[arg(long, value_name = "FILE")]
    destinations: PathBuf,
    /// How many destinations for each source: the quickest, or the nearest with --optimize distance
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    ids: IdArgs,
    #[command(flatten)]
    details: DetailsArgs,
    #[command(flatten)]
    columns: ColumnsArgs,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let files = [&args.sources, &args.destinations];
    let output = args.output.resolve(&[Format::Csv], args.travel.inputs().chain(files))?;
    tables::check_stdin_is_read_once(args.travel.inputs().chain(files))?;
    let options = args.travel.options()?;
    let (lists, mut extras) = (args.ids.read(files)?, args.details.extras());
    let router = travel::router(&args.travel.map.open()?, options)?;
    extras.keep_columns = args.columns.keep_columns;
    tables::write(&output, &router, Stages::new(), |router, out| {
        router.write_nearest(&lists[0], &lists[1], args.count as usize, &extras, out)
    })
}
