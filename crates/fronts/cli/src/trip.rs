//! `route trip`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::settings::Request;
use route_router::{Format, Trip, TripEnd, TripOptions};

use crate::failure::{note, tell};
use crate::output::OutputArgs;
use crate::route::with_sample_advice;
use crate::settings::{Flags, STOPS};
use crate::tables::{self, ColumnsArgs, IdArgs};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    /// CSV or a workbook with id,lat,lon or with addresses, GeoJSON points, or osm:FILTER as for `route places`.
    /// The first is the start; - is stdin
    #[arg(value_name = "STOPS.csv")]
    stops: PathBuf,
    /// Where the trip ends
    #[arg(long, ignore_case = true, default_value = "start")]
    end: End,
    #[command(flatten)]
    ids: IdArgs,
    #[command(flatten)]
    columns: ColumnsArgs,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    flags: Flags<STOPS>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum End {
    /// Back at the first stop
    #[value(alias = "first")]
    Start,
    /// At the file's last stop
    Last,
    /// At whichever stop is best
    Any,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.stops]);
    let output = args.output.resolve(Trip::FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let Request { options, mut extras, .. } = args.travel.request_with(&args.flags)?;
    extras.keep_columns = args.columns.keep_columns;
    let mut shape = TripOptions::default();
    shape.end = match args.end {
        End::Start => TripEnd::Start,
        End::Last => TripEnd::Last,
        End::Any => TripEnd::Any,
    };
    let (stops, map) = args.ids.read([&args.stops], &args.travel, None)?;
    let router = args.travel.router(&map, options)?;
    let trip = router.trip_through(&stops[0], &shape);
    let trip = trip.map_err(|error| with_sample_advice(error, &args.travel))?;
    if !output.is_text_on_terminal() {
        tell(trip.notices());
    }
    if extras.steps && output.format == Format::Csv {
        note("csv has no place for --steps; geojson and text have");
    }
    output.write(|out| Ok(trip.write(output.format, out, &extras)?))
}
