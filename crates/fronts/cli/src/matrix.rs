//! `route matrix`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{Format, MatrixLayout, Optimize};

use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, ColumnsArgs, DetailsArgs, IdArgs};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    /// CSV or a workbook with id,lat,lon or id,address, GeoJSON points, or osm:FILTER as for `route places`; - is stdin
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Likewise [default: the sources]
    #[arg(long, value_name = "FILE")]
    destinations: Option<PathBuf>,
    /// One row a source and one column a destination [default: duration, or distance with
    /// --optimize distance]
    #[arg(long, value_name = "FIGURE", ignore_case = true, conflicts_with_all = ["details", "keep_columns"])]
    wide: Option<Option<Figure>>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Figure {
    Duration,
    Distance,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.sources]).chain(&args.destinations);
    let output = args.output.resolve(&[Format::Csv], inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let options = args.travel.options()?;
    let layout = match (args.wide, options.optimize) {
        (None, _) => MatrixLayout::Pairs,
        (Some(Some(Figure::Distance)), _) | (Some(None), Optimize::Distance) => {
            MatrixLayout::WideDistances
        }
        (Some(_), _) => MatrixLayout::WideDurations,
    };
    let files = [&args.sources].into_iter().chain(&args.destinations);
    let (lists, map) = args.ids.read(files, &args.travel, None)?;
    let (sources, destinations) = (&lists[0], &lists[lists.len() - 1]);
    let router = args.travel.router(&map, options)?;
    let mut extras = args.details.extras();
    extras.keep_columns = args.columns.keep_columns;
    tables::write(&output, &router, Stages::new(), |router, out| {
        router.write_matrix(sources, destinations, layout, &extras, out)
    })
}
