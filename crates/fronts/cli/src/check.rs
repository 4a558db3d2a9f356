//! `route check`.

use anyhow::Result;
use route_router::Algorithm;

use crate::output::{Format, OutputArgs};
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let formats = [Format::Text, Format::Geojson, Format::Csv, Format::Html];
    let output = args.output.resolve(&formats, args.travel.inputs())?;
    let mut options = args.travel.options()?;
    // It searches no route, so it is no slower for a profile that is not prepared.
    options.algorithm = Algorithm::AStar;
    let faults = travel::router(&args.travel.map.open()?, options)?.check()?;
    output.write(|out| {
        Ok(match output.format {
            Format::Html => faults.write_html(out),
            Format::Geojson => faults.write_geojson(out),
            Format::Csv => faults.write_csv(out),
            _ => faults.write_text(out),
        }?)
    })
}
