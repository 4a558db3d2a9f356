//! Messages on stderr, and exit codes.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use route_router::{Error, ErrorKind, Notice, NoticeKind};

const REBUILD: &str =
    ": `route build MAP.osm.pbf -o MAP.route`, with any --profile FILE.toml and without --no-names";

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
    let _ = writeln!(io::stderr(), "route: {}", with_flags(&message.to_string()));
}

/// Shows a result's notices, but for those of its what-if, which were shown with its router.
pub fn tell<'a>(notices: impl IntoIterator<Item = &'a Notice>) {
    notices.into_iter().filter(|notice| notice.kind() != NoticeKind::IdleWhatIf).for_each(note);
}

/// Where the library says "the option `no_u_turns`", the command line says "--no-u-turns".
fn with_flags(message: &str) -> String {
    let mut parts = message.split("the option `");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let (name, rest) = part.split_once('`').unwrap_or((part, ""));
        format!("{text}--{}{rest}", name.replace('_', "-"))
    })
}

/// How a write failed, if that is what the error is.
pub fn io_kind(error: &anyhow::Error) -> Option<io::ErrorKind> {
    error.downcast_ref().map(io::Error::kind).or_else(|| error.downcast_ref::<Error>()?.io_kind())
}

/// What `--stats` says where the result has no room for it.
pub fn note_search(algorithm: &str, settled: usize, things: &str, time: Duration) {
    note(format_args!("{algorithm} settled {settled} {things} in {} µs", time.as_micros()));
}

/// Runs a command and reports how it failed.
pub fn exit_code_of(command: impl FnOnce() -> Result<()>) -> u8 {
    let Err(error) = command() else { return 0 };
    if io_kind(&error) == Some(io::ErrorKind::BrokenPipe) {
        return 0;
    }
    let needs_rebuild = error.downcast_ref().is_some_and(Error::needs_rebuild);
    note(format_args!("{error:#}{}", if needs_rebuild { REBUILD } else { "" }));
    let kind = error.downcast_ref().map(Error::kind);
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
