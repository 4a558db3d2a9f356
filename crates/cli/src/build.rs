//! `route build`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use indicatif::HumanBytes;
use route_router::{Optimize, Profile};

use crate::args::one_of;
use crate::failure::{note, usage};
use crate::maps;
use crate::output::check_is_no_input;
use crate::progress::Stages;

#[derive(clap::Args)]
pub struct Args {
    /// OpenStreetMap files to merge, or one .route file to prepare again
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// The prepared map to write
    #[arg(short, long, value_name = "FILE.route")]
    output: PathBuf,
    /// The profiles to prepare; the others still work, more slowly
    #[arg(long, value_delimiter = ',', default_value = "car,bike,foot", ignore_case = true, value_parser = one_of(Profile::ALL, Profile::name))]
    profile: Vec<Profile>,
    /// The metrics to prepare; the other still works, more slowly
    #[arg(long, value_delimiter = ',', default_value = "time", ignore_case = true, value_parser = one_of(Optimize::ALL, Optimize::name))]
    optimize: Vec<Optimize>,
}

pub fn run(args: &Args) -> Result<()> {
    let (started, path) = (Instant::now(), args.output.display());
    check_is_no_input(&args.output, &args.maps)?;
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("route")) {
        return Err(usage(format_args!("{path}: the name of a prepared map ends in .route")));
    }
    let map = maps::open(&args.maps)?;
    let stages = Stages::new();
    let progress = |stage: &str, done, total| stages.show(stage, done, total);
    map.build(&args.output, &args.profile, &args.optimize, &progress)?;
    drop(stages);
    let size = HumanBytes(args.output.metadata()?.len());
    note(format_args!("wrote {path} ({size}) in {:.1} s", started.elapsed().as_secs_f64()));
    Ok(())
}
