//! What `route batch` and `route matrix` share.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::failure::{note, usage};
use crate::output::Output;
use crate::progress::Stages;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, or stdin for `-`, and gives it to `read` with its name.
pub fn read<T>(
    path: &Path,
    read: impl FnOnce(&str, Box<dyn Read>) -> Result<T, route_router::Error>,
) -> Result<T> {
    if is_stdin(path) {
        return Ok(read("stdin", Box::new(io::stdin()))?);
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| name.clone())?;
    Ok(read(&name, Box::new(file))?)
}

pub fn check_stdin_is_read_once<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    match paths.filter(|path| is_stdin(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(usage("only one of the inputs can be stdin (-)")),
    }
}

/// Runs one of the library's table writers under a progress bar, and then shows its notices.
pub fn write(
    output: &Output<'_>,
    write: impl FnOnce(&mut dyn Write, &Stages) -> io::Result<Vec<String>>,
) -> Result<()> {
    // A bar would be drawn over the rows.
    let shares_terminal = output.is_stdout() && io::stdout().is_terminal();
    let stages = if shares_terminal { Stages::hidden() } else { Stages::new() };
    let mut notices = Vec::new();
    output.write(|out| {
        notices = write(out, &stages).map_err(|error| match error.downcast() {
            Ok(unreadable) => anyhow::Error::new::<route_router::Error>(unreadable),
            Err(unwritable) => unwritable.into(),
        })?;
        Ok(())
    })?;
    drop(stages);
    notices.into_iter().for_each(note);
    Ok(())
}
