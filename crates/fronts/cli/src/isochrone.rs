//! `route isochrone`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{Format, Isochrone, IsochroneOptions, IsochroneUnit, NoticeKind};

use crate::failure::tell;
use crate::find::Given;
use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::route::with_sample_advice;
use crate::tables::{self, IdArgs};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limits").required(true))]
#[command(group = clap::ArgGroup::new("places").required(true))]
pub struct Args {
    /// The place: lat,lon as you would paste it, or a name or an address
    #[arg(long, group = "places", value_name = "PLACE", allow_hyphen_values = true, conflicts_with_all = ["each", "id_column"])]
    from: Option<String>,
    /// Many places, for what any of them reaches: CSV or a workbook with id,lat,lon or id,address, GeoJSON
    /// points, or osm:FILTER as for `route places`; - is stdin
    #[arg(long, group = "places", value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Give each of the sources its own areas, with its id
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    ids: IdArgs,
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
    let inputs = || args.travel.inputs().chain(&args.sources);
    let output = args.output.resolve(Isochrone::FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let from = Given::new(args.from.as_deref().map(|text| ("--from", text)))?;
    let mut wanted = IsochroneOptions::default();
    (wanted.unit, wanted.limits) = match args.km.is_empty() {
        true => (IsochroneUnit::Minutes, args.minutes.clone()),
        false => (IsochroneUnit::Kilometres, args.km.clone()),
    };
    wanted.reverse = args.reverse;
    let options = args.travel.options()?;
    let (mut lists, map) = args.ids.read(&args.sources, &args.travel, None)?;
    let sources = lists.pop();
    let router = args.travel.router(&map, options)?;
    let isochrone = match &sources {
        None => router.isochrone(from.locate(&map, &args.travel.map)?.remove(0), &wanted),
        Some(places) if !args.each => router.isochrone_of_any(places, &wanted),
        Some(places) => {
            return tables::write(&output, &router, Stages::new(), |router, out| {
                if output.format == Format::Geojson {
                    return router.write_isochrones(places, &wanted, out);
                }
                let each = router.isochrones(places, &wanted)?;
                each.write(output.format, out).map(|()| each.notices().into())
            });
        }
    };
    let isochrone = isochrone.map_err(|error| with_sample_advice(error, &args.travel))?;
    // What --from was taken for has been said.
    tell(
        isochrone
            .notices()
            .iter()
            .filter(|n| sources.is_some() || n.kind() != NoticeKind::Approximate),
    );
    output.write(|out| Ok(isochrone.write(output.format, out)?))
}
