//! `route nearest`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{Coverage, Format};

use crate::failure::{note, tell};
use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, ColumnsArgs, DetailsArgs, IdArgs};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    /// CSV or a workbook with id,lat,lon or id,address, GeoJSON points, or osm:FILTER as for `route places`; - is stdin
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Likewise
    #[arg(long, value_name = "FILE")]
    destinations: PathBuf,
    /// How many destinations for each source: the quickest, or the nearest with --optimize distance
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The sources' column that holds how much each counts in the shares within 5, 10 and 15
    /// minutes [default: each counts 1]
    #[arg(long, value_name = "NAME")]
    weight_column: Option<String>,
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
    let output = args.output.resolve(Coverage::FORMATS, args.travel.inputs().chain(files))?;
    tables::check_stdin_is_read_once(args.travel.inputs().chain(files))?;
    let options = args.travel.options()?;
    let (weight_column, count) = (args.weight_column.as_deref(), args.count as usize);
    let (lists, map) = args.ids.read(files, &args.travel, weight_column)?;
    let weights = weight_column.map(|name| lists[0].weights(name)).transpose()?;
    let (router, mut extras) = (args.travel.router(&map, options)?, args.details.extras());
    extras.keep_columns = args.columns.keep_columns;
    if output.format == Format::Csv && weights.is_none() {
        return tables::write(&output, &router, Stages::new(), |router, out| {
            router.write_nearest(&lists[0], &lists[1], count, &extras, out)
        });
    }
    let stages = Stages::new();
    let router = router.with_progress(stages.reporter());
    let mut coverage = router.coverage(&lists[0], &lists[1], count, &extras)?;
    drop(stages);
    if let Some((name, weights)) = weight_column.zip(weights) {
        coverage = coverage.with_weights(name, weights)?;
    }
    tell(coverage.notices());
    note(coverage.summary());
    output.write(|out| Ok(coverage.write(output.format, out)?))
}
