//! The command line's shape. Each command's own options are beside its code.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::values::GivenOptions;
use crate::{
    batch, build, check, find, geocode, inspect, isochrone, learn, loads, loops, matching, matrix,
    maze, nearest, places, plan, profile, route, serve, trip,
};

const EXAMPLES: &str = "\
route finds the best legal way between two points of an OpenStreetMap extract, offline.

Examples:
  route --from 60.1675,24.9380 --to 60.1755,24.9500          on the built-in sample, as GeoJSON
  route --map city.osm.pbf --from LAT,LON --to LAT,LON --profile bike --steps --format text
  route build city.osm.pbf -o city.route                     prepare a map for fast queries
  route matrix --map city.route --sources depots.csv --destinations customers.csv
  route isochrone --from 60.1700,24.9440 --minutes 5,10 --profile foot -o reach.html
  route serve                                                a map to click on, and an HTTP API";

const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 a file could not be read or written, 2 wrong usage, 3 no route.";

#[derive(Parser)]
#[command(name = "route", version, about = EXAMPLES, after_help = EXIT_CODES)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub route: route::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prepare a map for fast queries
    Build(build::Args),
    /// Find one route for each row of a CSV file
    Batch(batch::Args),
    /// Find the distance and time from every source to every destination
    Matrix(matrix::Args),
    /// Find the areas within some minutes or kilometres of a place
    Isochrone(isochrone::Args),
    /// Match GPS traces to the roads
    Match(matching::Args),
    /// Learn speeds by road and time from GPS traces
    Learn(learn::Args),
    /// Find the best order of some stops
    Trip(trip::Args),
    /// Find a round ride or walk of some kilometres or minutes
    Loop(loops::Args),
    /// Share orders among vehicles, with loads and time windows
    Plan(plan::Args),
    /// Find each source's quickest destinations
    Nearest(nearest::Args),
    /// Count the trips that use each way
    Loads(loads::Args),
    /// Search for streets, addresses and named places
    Find(find::Args),
    /// List the map's own places by their tags
    Places(places::Args),
    /// Find the coordinates of each address of a table, or the address at each position
    Geocode(geocode::Args),
    /// List the faults in a map that harm routing
    Check(check::Args),
    /// List the profiles, or print one as TOML
    Profile(profile::Args),
    /// Serve a map to click on, and an HTTP API that OSRM's clients can use
    Serve(serve::Args),
    /// Summarise a map: counts, bounds, components, and what was skipped
    Info(inspect::InfoArgs),
    /// Write a map's road network as GeoJSON
    Export(inspect::ExportArgs),
    /// Solve a text maze, or the scenarios of a benchmark grid
    Maze(maze::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// Also gives the options that are on the command line, as opposed to defaults.
    pub fn read(words: Vec<OsString>) -> Result<(Self, GivenOptions), clap::Error> {
        let mut command = Self::command();
        let matches = command.try_get_matches_from_mut(with_command_first(&command, words))?;
        Ok((Self::from_arg_matches(&matches)?, given_options(&command, &matches)))
    }
}

/// Options may stand before the command as well.
fn with_command_first(cli: &clap::Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let takes_value = |word: &str| {
        let mut options = cli.get_arguments().filter(|arg| arg.get_action().takes_values());
        options.any(|arg| {
            arg.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
                || arg.get_short().is_some_and(|short| word == format!("-{short}"))
        })
    };
    let command = words.windows(2).position(|pair| {
        cli.find_subcommand(&pair[1]).is_some() && !pair[0].to_str().is_some_and(takes_value)
    });
    if let Some(before) = command {
        words[1..=before + 1].rotate_right(1);
    }
    // A southern latitude is no option, and a space before it says so.
    if words.get(1).is_some_and(|command| command == "find") {
        for word in &mut words {
            if let [b'-', b'0'..=b'9', ..] = word.as_encoded_bytes() {
                *word = format!(" {}", word.to_string_lossy()).into();
            }
        }
    }
    words
}

fn given_options(cli: &clap::Command, matches: &ArgMatches) -> GivenOptions {
    let inner = matches.subcommand().and_then(|(name, m)| Some((cli.find_subcommand(name)?, m)));
    let (command, matches) = inner.unwrap_or((cli, matches));
    let given = |arg: &clap::Arg| {
        let id = arg.get_id().as_str();
        matches.value_source(id).filter(|&source| source == ValueSource::CommandLine)?;
        Some((arg.get_long()?.into(), matches.get_raw(id)?.next()?.to_string_lossy().into()))
    };
    command.get_arguments().filter_map(given).collect()
}
