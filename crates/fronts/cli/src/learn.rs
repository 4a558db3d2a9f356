//! `route learn`.

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::Result;

use crate::failure::{note, usage};
use crate::matching::TraceArgs;
use crate::output::{check_is_no_input, write_to};
use crate::progress::Stages;
use crate::tables;
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct Args {
    /// GPX, FIT, TCX, KML, NMEA, GeoJSON, or a table with lat,lon,time and perhaps id; any may be gzipped; - is stdin
    #[arg(value_name = "TRACES", required = true)]
    traces: Vec<PathBuf>,
    /// The speeds to write, for --traffic
    #[arg(short, long, value_name = "FILE.traffic")]
    output: PathBuf,
    #[command(flatten)]
    reading: TraceArgs,
    #[command(flatten)]
    travel: TravelArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.travel.inputs().chain(&args.traces);
    check_is_no_input(&args.output, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("traffic")) {
        let path = args.output.display();
        return Err(usage(format_args!("{path}: the name of a file of speeds ends in .traffic")));
    }
    let matching = args.reading.match_options(None)?;
    let options = args.travel.options()?;
    let router = args.travel.map.open()?.router(options)?;
    router.notices().iter().for_each(note);
    let notices = RefCell::new(Vec::new());
    let files = args.traces.iter().map(|path| {
        let traces = args.reading.read(path, &args.travel.tables)?;
        notices.borrow_mut().extend_from_slice(traces.notices());
        Ok(traces)
    });
    // The file is opened first, so that a wrong path costs no matching.
    let mut report = None;
    let written = write_to(Some(&args.output), |out| {
        let stages = Stages::new();
        let learnt = router.with_progress(stages.reporter()).learn(files, &matching)?;
        args.travel.tables.finish()?;
        learnt.speeds.write(out)?;
        report = Some(learnt.report);
        Ok(())
    });
    notices.take().into_iter().for_each(note);
    written?;
    write_to(None, |out| Ok(report.iter().try_for_each(|report| writeln!(out, "{report}"))?))
}
