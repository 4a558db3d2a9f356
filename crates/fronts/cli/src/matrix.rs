//! `route matrix`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{MatrixLayout, Optimize};

use crate::output::{Format, OutputArgs};
use crate::tables::{self, DetailsArgs, IdArgs};
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    /// CSV with id,lat,lon or id,address, or GeoJSON points; - is stdin
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Likewise [default: the sources]
    #[arg(long, value_name = "FILE")]
    destinations: Option<PathBuf>,
    /// One row a source and one column a destination [default: duration, or distance with
    /// --optimize distance]
    #[arg(long, value_name = "FIGURE", ignore_case = true, conflicts_with = "details")]
    wide: Option<Option<Figure>>,
    #[command(flatten)]
    ids: IdArgs,
    #[command(flatten)]
    details: DetailsArgs,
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
    let lists = args.ids.read([&args.sources].into_iter().chain(&args.destinations))?;
    let (sources, destinations) = (&lists[0], &lists[lists.len() - 1]);
    let router = travel::router(&args.travel.map.open()?, options)?;
    tables::write(&output, |out, stages| {
        let progress = |stage: &str, done, total| stages.show(stage, done, total);
        router.write_matrix_with(
            sources,
            destinations,
            layout,
            &args.details.extras(),
            out,
            &progress,
        )
    })
}
