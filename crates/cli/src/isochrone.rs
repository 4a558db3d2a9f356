//! `route isochrone`.

use anyhow::Result;
use route_router::{IsochroneOptions, IsochroneUnit};

use crate::failure::note;
use crate::output::{Format, OutputArgs};
use crate::route::{parse_place, with_sample_advice};
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limits").required(true))]
pub struct Args {
    /// The place: lat,lon as you would paste it
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,
    /// One area for each of these travel times, such as 5,10,15
    #[arg(long, group = "limits", value_delimiter = ',', allow_negative_numbers = true, value_parser = limit)]
    minutes: Vec<f64>,
    /// One area for each of these distances along the shortest route, such as 0.5,1,2
    #[arg(long, group = "limits", value_delimiter = ',', allow_negative_numbers = true, value_parser = limit)]
    km: Vec<f64>,
    /// The area from which the place can be reached, instead of the one reached from it
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

fn limit(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "expected numbers with no unit, such as 5,7.5,10")
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(&[Format::Geojson, Format::Html], args.travel.inputs())?;
    let place = parse_place("--from", &args.from)?;
    let mut wanted = IsochroneOptions::default();
    (wanted.unit, wanted.limits) = match args.km.is_empty() {
        true => (IsochroneUnit::Minutes, args.minutes.clone()),
        false => (IsochroneUnit::Kilometres, args.km.clone()),
    };
    wanted.reverse = args.reverse;
    let options = args.travel.options()?;
    let router = travel::router(&args.travel.map.open()?, options)?;
    let isochrone = router
        .isochrone(place, &wanted)
        .map_err(|error| with_sample_advice(error, &args.travel))?;
    isochrone.notices().into_iter().for_each(note);
    output.write(|out| {
        Ok(match output.format {
            Format::Html => isochrone.write_html(out),
            _ => isochrone.write_geojson(out),
        }?)
    })
}
