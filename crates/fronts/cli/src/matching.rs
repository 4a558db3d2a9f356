//! `route match`.

use std::path::PathBuf;

use anyhow::Result;
use route_router::{MatchOptions, Router, TraceOptions, Traces};

use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables;
use crate::travel::{self, TravelArgs};

#[derive(clap::Args)]
pub struct Args {
    /// GPX, GeoJSON, or CSV with lat,lon and perhaps id and time; any may be gzipped; - is stdin
    #[arg(value_name = "TRACES")]
    traces: PathBuf,
    /// The column or property that tells traces apart [default: id, or one such as trip_id]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The standard deviation of the fixes' error [default: estimated for each trace]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    noise: Option<f64>,
    /// Break the line where a trace moves on after this long without a fix [default: 600, or five
    /// usual intervals if longer]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    max_gap: Option<f64>,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain([&args.traces]);
    let output = args.output.resolve(Router::MATCH_FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let (mut reading, mut matching) = (TraceOptions::default(), MatchOptions::default());
    reading.id_column.clone_from(&args.id_column);
    (matching.noise_m, matching.max_gap_s) = (args.noise, args.max_gap);
    matching.check()?;
    let options = args.travel.options()?;
    let (name, input) = tables::open(&args.traces)?;
    let traces = Traces::read(&name, input, &reading)?;
    let router = travel::router(&args.travel.map.open()?, options)?;
    tables::write(&output, &router, Stages::new(), |router, out| {
        router.write_matches(traces, &matching, output.format, out)
    })
}
