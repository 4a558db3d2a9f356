//! The `route` command: arguments, progress and exit codes around the `route-router` library.

mod args;
mod batch;
mod build;
mod check;
mod failure;
mod find;
mod inspect;
mod intersections;
mod isochrone;
mod learn;
mod loads;
mod maps;
mod matching;
mod matrix;
mod maze;
mod nearest;
mod output;
mod profile;
mod progress;
mod route;
mod serve;
mod tables;
mod travel;
mod trip;

use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::from_env();
    failure::exit_code_of(|| match cli.command {
        None => route::run(&cli.route),
        Some(Command::Build(args)) => build::run(&args),
        Some(Command::Batch(args)) => batch::run(&args),
        Some(Command::Matrix(args)) => matrix::run(&args),
        Some(Command::Isochrone(args)) => isochrone::run(&args),
        Some(Command::Match(args)) => matching::run(&args),
        Some(Command::Learn(args)) => learn::run(&args),
        Some(Command::Trip(args)) => trip::run(&args),
        Some(Command::Nearest(args)) => nearest::run(&args),
        Some(Command::Loads(args)) => loads::run(&args),
        Some(Command::Find(args)) => find::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Profile(args)) => profile::run(&args),
        Some(Command::Serve(args)) => serve::run(&args),
        Some(Command::Info(args)) => inspect::info(&args),
        Some(Command::Export(args)) => inspect::export(&args),
        Some(Command::Maze(args)) => maze::run(&args),
        Some(Command::Completions { shell }) => {
            // The generator panics if a write fails, as it does on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "route", &mut script);
            output::write_to(None, |out| Ok(out.write_all(&script)?))
        }
    })
}
