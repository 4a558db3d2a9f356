//! The `route` command: arguments, progress and exit codes around the `route-router` library.
//!
//! Internal to `route`: it is a library so that the Python package can hold the command too.

mod args;
mod batch;
mod build;
mod check;
mod failure;
mod find;
mod geocode;
mod inspect;
mod intersections;
mod isochrone;
mod learn;
mod loads;
mod loops;
mod maps;
mod matching;
mod matrix;
mod maze;
mod nearest;
mod output;
mod places;
mod plan;
mod profile;
mod progress;
mod route;
mod serve;
mod settings;
mod summary;
mod tables;
mod travel;
mod trip;
mod values;

use std::ffi::OsString;

use clap::CommandFactory;

use args::{Cli, Command};

/// Runs a command line, whose first word is the program's name, and returns its exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let (cli, given) = match Cli::read(words.into_iter().collect()) {
        Ok(read) => read,
        Err(refusal) => {
            // Nobody listens, as after `| head`.
            let _ = refusal.print();
            return refusal.exit_code() as u8;
        }
    };
    failure::exit_code_of(|| match cli.command {
        None if cli.route.travel.map.is_of_intersections() => {
            intersections::route(&cli.route, &given)
        }
        None => route::run(&cli.route),
        Some(Command::Build(args)) => build::run(&args),
        Some(Command::Batch(args)) => batch::run(&args),
        Some(Command::Matrix(args)) => matrix::run(&args),
        Some(Command::Isochrone(args)) => isochrone::run(&args),
        Some(Command::Match(args)) => matching::run(&args),
        Some(Command::Learn(args)) => learn::run(&args),
        Some(Command::Trip(args)) => trip::run(&args),
        Some(Command::Loop(args)) => loops::run(&args),
        Some(Command::Plan(args)) => plan::run(&args),
        Some(Command::Nearest(args)) => nearest::run(&args),
        Some(Command::Loads(args)) => loads::run(&args),
        Some(Command::Find(args)) => find::run(&args),
        Some(Command::Places(args)) => places::run(&args),
        Some(Command::Geocode(args)) => geocode::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Profile(args)) => profile::run(&args),
        Some(Command::Serve(args)) => serve::run(&args),
        Some(Command::Info(args)) => inspect::info(&args, &given),
        Some(Command::Export(args)) => inspect::export(&args, &given),
        Some(Command::Maze(args)) => maze::run(&args),
        Some(Command::Completions { shell }) => {
            // The generator panics if a write fails, as it does on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "route", &mut script);
            output::write_to(None, |out| Ok(out.write_all(&script)?))
        }
    })
}

/// The guide's programs name files from the repository's root, where only this package's tests run.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/guides/rust.md")]
struct RustGuide;
