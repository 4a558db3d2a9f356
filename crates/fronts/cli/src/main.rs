//! The `route` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: route_router::ExitWhenFull = route_router::ExitWhenFull(
    "route: out of memory; no file was changed. Use a smaller map or job, or allow more memory",
);

fn main() -> ExitCode {
    route_cli::run(std::env::args_os()).into()
}
