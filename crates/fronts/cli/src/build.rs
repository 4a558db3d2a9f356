//! `route build`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use route_router::{Contents, OpenOptions, Optimize, Replacement};

use crate::failure::{note, usage};
use crate::maps::{self, Elevation, MapArgs};
use crate::output::check_is_no_input;
use crate::travel;
use crate::values::one_of;

/// A smaller build is over before anyone could act on its estimate.
const WORTH_AN_ESTIMATE_BYTES: u64 = 20 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// OpenStreetMap files to merge, or one .route file to prepare again
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// The prepared map to write
    #[arg(short, long, value_name = "FILE.route")]
    output: PathBuf,
    /// The profiles to prepare: any that `route profile` lists, or FILE.toml. The others still
    /// work, more slowly [default: car,bike,foot, and a .route file's own]
    #[arg(long, value_delimiter = ',')]
    profile: Vec<String>,
    /// The metrics to prepare; the other still works, more slowly
    #[arg(long, value_delimiter = ',', default_value = "time", ignore_case = true, value_parser = one_of(Optimize::ALL, Optimize::name))]
    optimize: Vec<Optimize>,
    #[command(flatten)]
    elevation: Elevation,
    /// Leave out the index of streets, addresses and places
    #[arg(long)]
    no_names: bool,
    /// Also keep these tags, for profile files that are not prepared and for `route places`
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    keep_tags: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let (started, path) = (Instant::now(), args.output.display());
    check_is_no_input(&args.output, args.maps.iter().chain(&args.elevation.paths))?;
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("route")) {
        return Err(usage(format_args!("{path}: the name of a prepared map ends in .route")));
    }
    // A folder that is missing or read-only is found now, not after the import.
    Replacement::new(&args.output)
        .map_err(|cause| anyhow::anyhow!("{path}: cannot be written: {cause}"))?;
    let mut contents = args.contents()?;
    let map = maps::open_with(&args.maps, OpenOptions::default().with_contents(contents.clone()))?;
    let map = args.elevation.add_to(map)?;
    if args.profile.is_empty() {
        contents.profiles.extend_from_slice(map.own_profiles());
    }
    map.omissions(&contents).into_iter().for_each(note);
    let estimate = map.estimate(&contents);
    if estimate.file_bytes > WORTH_AN_ESTIMATE_BYTES {
        let [memory, file] = [estimate.memory_bytes, estimate.file_bytes].map(HumanBytes);
        note(format_args!("expecting about {memory} of memory and {file} of disk"));
    }
    let bar = bar_with_time_left();
    // The bar goes with the map, when the build is over.
    let map = map.with_progress(move |stage, done, total| {
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(stage.to_owned());
    });
    map.build(&args.output, &contents)?;
    let size = HumanBytes(args.output.metadata()?.len());
    note(format_args!("wrote {path} ({size}) in {:.1} s", started.elapsed().as_secs_f64()));
    Ok(())
}

impl Args {
    fn contents(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        if !self.profile.is_empty() {
            let map = MapArgs::of(&self.maps);
            let profiles = self.profile.iter().map(|name| travel::profile(name, &map));
            contents.profiles = profiles.collect::<Result<_>>()?;
        }
        contents.metrics.clone_from(&self.optimize);
        contents.keys.clone_from(&self.keep_tags);
        contents.names = !self.no_names;
        Ok(contents)
    }
}

/// Stages are few and long, so the time left follows from the pace when the last one began.
fn bar_with_time_left() -> ProgressBar {
    let pace = std::sync::Arc::new(std::sync::Mutex::new((0, Duration::ZERO)));
    let left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let Ok(mut pace) = pace.lock() else { return };
        if pace.0 != state.pos() {
            *pace = (state.pos(), state.elapsed().div_f32(state.fraction().max(1e-3)));
        }
        if pace.0 > 0 {
            let left = pace.1.saturating_sub(state.elapsed()).max(Duration::from_secs(1));
            let _ = write!(out, "about {:#} left", indicatif::HumanDuration(left));
        }
    };
    let style =
        ProgressStyle::with_template("{msg:32} {wide_bar} {percent:>3}% {elapsed:>4} {left:16}");
    let style = style.expect("the template is valid").with_key("left", left);
    let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    bar
}
