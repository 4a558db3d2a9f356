//! `route matrix`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{MatrixLayout, Optimize, Places};

use crate::output::{Format, OutputArgs};
use crate::tables;
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    /// CSV with id,lat,lon, or GeoJSON points; - is stdin
    #[arg(long, value_name = "FILE")]
    sources: PathBuf,
    /// Likewise [default: the sources]
    #[arg(long, value_name = "FILE")]
    destinations: Option<PathBuf>,
    /// One row a source and one column a destination [default: duration, or distance with
    /// --optimize distance]
    #[arg(long, value_name = "FIGURE", ignore_case = true)]
    wide: Option<Option<Figure>>,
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
    let read = |path: &PathBuf| tables::read(path, Places::read);
    let sources = read(&args.sources)?;
    let destinations = args.destinations.as_ref().map(read).transpose()?;
    let destinations = destinations.as_ref().unwrap_or(&sources);
    let router = travel::router(&args.travel.map.open()?, options)?;
    tables::write(&output, |out, stages| {
        let progress = |stage: &str, done, total| stages.show(stage, done, total);
        router.write_matrix(&sources, destinations, layout, out, &progress)
    })
}
