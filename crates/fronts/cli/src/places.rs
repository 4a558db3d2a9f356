//! `route places`.

use anyhow::Result;
use route_router::MapPlaces;

use crate::failure::note;
use crate::maps::MapArgs;
use crate::output::OutputArgs;

#[derive(clap::Args)]
pub struct Args {
    /// amenity=pharmacy, amenity=school,college, 'shop=*' or addresses. A place may match any of them
    #[arg(value_name = "FILTER", required = true)]
    filters: Vec<String>,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(MapPlaces::FORMATS, &args.map.paths)?;
    let places = args.map.open()?.places(&args.filters)?;
    if places.is_empty() {
        note(format_args!("nothing on the map matches {}", args.filters.join(" or ")));
    }
    output.write(|out| Ok(places.write(output.format, out)?))
}
