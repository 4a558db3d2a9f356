//! `route match`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use route_router::{Error, MatchOptions, Router, TraceOptions, Traces};

use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, ReadingArgs};
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    /// GPX, FIT, TCX, KML, NMEA, GeoJSON, or a table with lat,lon and perhaps id and time; any may be gzipped; - is stdin
    #[arg(value_name = "TRACES")]
    traces: PathBuf,
    #[command(flatten)]
    reading: TraceArgs,
    /// Break the line where a trace moves on after this long without a fix [default: 600, or five
    /// usual intervals if longer]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    max_gap: Option<f64>,
    /// End one trip, and start the next, wherever a trace stays this long in one place
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    split_stops: Option<f64>,
    /// Add each stretch's time, speed, limit and kind of road, in GeoJSON or CSV
    #[arg(long)]
    details: bool,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// What `match` and `learn` share.
#[derive(clap::Args)]
pub struct TraceArgs {
    /// The column or property that tells traces apart [default: id, or one such as trip_id]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The standard deviation of the fixes' error [default: estimated for each trace]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    noise: Option<f64>,
}

impl TraceArgs {
    pub fn match_options(&self, max_gap_s: Option<f64>) -> Result<MatchOptions, Error> {
        let mut options = MatchOptions::default();
        (options.noise_m, options.max_gap_s) = (self.noise, max_gap_s);
        options.check().map(|()| options)
    }

    pub fn read(&self, path: &Path, tables: &ReadingArgs) -> Result<Traces, Error> {
        let ((name, input), mut options) = (tables.open(path)?, TraceOptions::default());
        options.id_column.clone_from(&self.id_column);
        Traces::read(&name, input, &options)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.traces]);
    let output = args.output.resolve(Router::MATCH_FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let mut matching = args.reading.match_options(args.max_gap)?;
    (matching.split_stops_s, matching.details) = (args.split_stops, args.details);
    matching.check()?;
    let options = args.travel.options()?;
    let traces = args.reading.read(&args.traces, &args.travel.tables)?;
    let router = args.travel.router(&args.travel.map.open()?, options)?;
    tables::write(&output, &router, Stages::new(), |router, out| {
        router.write_matches(traces, &matching, output.format, out)
    })
}
