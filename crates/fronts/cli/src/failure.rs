//! Messages on stderr, and exit codes.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use route_router::{Cancel, ErrorKind, Map};

/// A failure that the command itself finds. Any other error is a file's, or the library's.
#[derive(Debug)]
pub enum Failure {
    Usage(String),
    NoRoute(String),
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Usage(message) | Self::NoRoute(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Failure {}

pub fn usage(message: impl Display) -> anyhow::Error {
    Failure::Usage(message.to_string()).into()
}

/// Tells the user something on stderr. If nobody listens there, that is no reason to fail.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "route: {message}");
}

/// What `--stats` says where the result has no room for it.
pub fn note_search(algorithm: &str, settled: usize, things: &str, time: Duration) {
    note(format_args!("{algorithm} settled {settled} {things} in {} µs", time.as_micros()));
}

/// Runs a command and reports how it failed.
pub fn exit_code_of(command: impl FnOnce() -> Result<()>) -> u8 {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| Cancel::catch(command)?));
    let error = match outcome {
        Ok(Ok(())) => return 0,
        Ok(Err(error)) => error,
        Err(bug) => match DAMAGE.get() {
            Some(Err(damage)) => damage.clone().into(),
            _ => panic::resume_unwind(bug),
        },
    };
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    note(format_args!("{error:#}"));
    let kind = error.downcast_ref().map(route_router::Error::kind);
    match (error.downcast_ref(), kind) {
        (Some(Failure::Usage(_)), _) | (_, Some(ErrorKind::Usage)) => 2,
        (Some(Failure::NoRoute(_)), _)
        | (
            _,
            Some(
                ErrorKind::NoRoute
                | ErrorKind::NoRoadNearby
                | ErrorKind::TooLong
                | ErrorKind::NoMatch
                | ErrorKind::Ambiguous,
            ),
        ) => 3,
        _ => 1,
    }
}

static DAMAGE: OnceLock<Result<(), route_router::Error>> = OnceLock::new();

/// A prepared file is not checked when it is opened, so damage shows as a failed bounds check.
/// From now on a panic first checks the file, and is reported as its damage if it has any.
pub fn blame_panics_on_damage(map: &Map) {
    let (map, report_bug) = (map.clone(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if DAMAGE.get_or_init(|| map.verify()).is_ok() {
            report_bug(info);
        }
    }));
}
