//! The `route` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    route_cli::run(std::env::args_os()).into()
}
