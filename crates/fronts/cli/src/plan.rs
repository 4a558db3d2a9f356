//! `route plan`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use route_router::settings::Request;
use route_router::{Cancel, Extras, Format, Places, Plan, PlanOptions, VroomProblem};

use crate::failure::{note, tell, usage};
use crate::output::{self, check_is_no_input, write_to};
use crate::progress::Stages;
use crate::route::with_sample_advice;
use crate::settings::{Flags, STOPS};
use crate::tables::{self, ColumnsArgs, IdArgs};
use crate::travel::TravelArgs;

/// In the name of an output, it stands for each vehicle's id.
const EACH_VEHICLE: &str = "{vehicle}";

#[derive(clap::Args)]
pub struct Args {
    /// With --vehicles, a table of orders: an address or lat,lon, and perhaps id, load, service_min,
    /// earliest, latest, skills, priority. Without, a problem in VROOM's JSON. - is stdin
    #[arg(value_name = "ORDERS.csv|PROBLEM.json")]
    input: PathBuf,
    /// A table of vehicles: a depot's address or lat,lon, and perhaps id, capacity, earliest, latest,
    /// profile, skills, break_min, end, height, weight
    #[arg(long, value_name = "FILE")]
    vehicles: Option<PathBuf>,
    /// The day of the clock times, such as 2026-07-01 or tomorrow [default: the orders' date, or
    /// today, or at a weekend Monday]
    #[arg(long, value_name = "DAY")]
    date: Option<String>,
    /// How long to take, reading included [default: a fixed amount of work, so that the same input
    /// gives the same plan]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Give each route of a solution in VROOM's format its line
    #[arg(short, long, conflicts_with = "vehicles")]
    geometry: bool,
    #[command(flatten)]
    ids: IdArgs,
    #[command(flatten)]
    columns: ColumnsArgs,
    #[command(flatten)]
    travel: TravelArgs,
    #[command(flatten)]
    flags: Flags<STOPS>,
    /// The format [default: by the extension of -o, or else geojson, or vroom for such a problem]
    #[arg(long, ignore_case = true, value_parser = output::formats(), help_heading = "Output")]
    format: Option<Format>,
    /// Write to this file instead of stdout. Repeat it for more formats. With {vehicle} in its name,
    /// each vehicle gets a file of its own
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected 0 to a million seconds")
}

pub fn run(args: &Args) -> Result<()> {
    let mut wishes = PlanOptions::default();
    wishes.until = args.seconds.map(|seconds| Instant::now() + seconds);
    (wishes.date, wishes.reads_files) = (args.date.clone(), true);
    tables::check_stdin_is_read_once(args.inputs())?;
    let Request { options, mut extras, .. } = args.travel.request_with(&args.flags)?;
    extras.keep_columns = args.columns.keep_columns;
    if extras.details {
        return Err(usage(
            "a plan does not take --details; `route --details` has them for any of its legs",
        ));
    }
    let (outputs, plan) = match &args.vehicles {
        Some(vehicles) => {
            let outputs = args.outputs(Plan::FORMATS)?;
            let (name, input) = args.travel.tables.open(vehicles)?;
            let (orders, map) = args.ids.read_orders(&args.input, &args.travel)?;
            let vehicles = Places::read_vehicles(&name, input)?;
            let (router, stages) = (args.travel.router(&map, options)?, Stages::new());
            let router = router.with_progress(stages.reporter());
            (
                outputs,
                until_interrupted(&mut wishes, |wishes| router.plan(&orders[0], &vehicles, wishes)),
            )
        }
        None => {
            let problem = args.problem()?;
            args.travel.tables.finish()?;
            let outputs = args.outputs(problem.formats())?;
            let is_wanted = problem.needs_map() || !options.what_if.is_empty();
            let router = || args.travel.router(&args.travel.map.open()?, options);
            let (router, stages) = (is_wanted.then(router).transpose()?, Stages::new());
            let problem = problem.with_progress(stages.reporter());
            (
                outputs,
                until_interrupted(&mut wishes, |wishes| problem.solve(router.as_ref(), wishes)),
            )
        }
    };
    let plan = plan?.map_err(|error| with_sample_advice(error, &args.travel))?;
    tell(plan.notices());
    let totals = plan.totals();
    if outputs.iter().any(|&(path, format)| path.is_some() || format == Format::Csv) {
        note(format_args!(
            "{} stops served and {} left out; {} vehicles drive {:.1} km in {:.1} h",
            totals.served,
            totals.left_out,
            totals.vehicles,
            totals.distance_m / 1000.0,
            totals.duration_s / 3600.0
        ));
    }
    outputs.into_iter().try_for_each(|(path, format)| args.write(&plan, path, format, &extras))
}

impl Args {
    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.travel.inputs().chain([&self.input]).chain(&self.vehicles)
    }

    fn problem(&self) -> Result<VroomProblem> {
        let is_table = |ending: &str| self.input.to_string_lossy().to_lowercase().ends_with(ending);
        if [".csv", ".tsv", ".txt", ".geojson", ".xlsx", ".xls", ".ods"].into_iter().any(is_table) {
            return Err(usage("a table of orders needs --vehicles FILE"));
        }
        let (name, input) = tables::open(&self.input)?;
        let problem = VroomProblem::read(&name, input)?;
        Ok(if self.geometry { problem.with_geometry() } else { problem })
    }

    /// Each file with its format. They are checked before the search, which may be long.
    fn outputs(&self, formats: &[Format]) -> Result<Vec<(Option<&Path>, Format)>> {
        let paths = self.output.iter().map(|path| Some(path.as_path()).filter(|&path| path != "-"));
        let output = |path: Option<&'_ Path>| {
            let format = Format::for_file(path.unwrap_or(Path::new("")), self.format, formats)?;
            let folder =
                path.and_then(Path::parent).filter(|folder| *folder != "" && !folder.is_dir());
            if let Some(folder) = folder {
                anyhow::bail!("{}: there is no such folder", folder.display());
            } else if path.is_some_and(is_for_each_vehicle) && format == Format::Vroom {
                return Err(usage(format_args!(
                    "a solution in VROOM's format is one file, so it takes no {EACH_VEHICLE}"
                )));
            }
            path.map_or(Ok(()), |path| check_is_no_input(path, self.inputs())).map(|()| format)
        };
        let paths = paths.chain(self.output.is_empty().then_some(None));
        paths.map(|path| Ok((path, output(path)?))).collect()
    }

    fn write(
        &self,
        plan: &Plan,
        path: Option<&Path>,
        format: Format,
        extras: &Extras,
    ) -> Result<()> {
        let Some(pattern) = path.filter(|path| is_for_each_vehicle(path)) else {
            return write_to(path, |out| Ok(plan.write(format, out, extras)?));
        };
        let mut taken = HashSet::new();
        for (index, id) in plan.vehicles().iter().enumerate() {
            // An id is the user's text, and may not lead out of the folder.
            let mut name: String =
                id.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
            while name.is_empty() || !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            let path = PathBuf::from(pattern.to_string_lossy().replace(EACH_VEHICLE, &name));
            check_is_no_input(&path, self.inputs())?;
            write_to(Some(&path), |out| Ok(plan.write_vehicle(index, format, out, extras)?))?;
        }
        Ok(())
    }
}

fn is_for_each_vehicle(path: &Path) -> bool {
    path.to_string_lossy().contains(EACH_VEHICLE)
}

/// The first Ctrl-C ends the search with its best plan, and the second ends the program.
fn until_interrupted<T>(
    wishes: &mut PlanOptions,
    search: impl FnOnce(&PlanOptions) -> T,
) -> Result<T> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        is_interrupted.clone(),
    )?;
    signal_hook::flag::register(signal_hook::consts::SIGINT, is_interrupted.clone())?;
    wishes.stop = Some(Cancel::from(is_interrupted.clone()));
    let outcome = search(wishes);
    is_interrupted.store(true, Ordering::Relaxed);
    Ok(outcome)
}
