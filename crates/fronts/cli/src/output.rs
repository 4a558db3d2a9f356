//! The `--format` and `-o` options.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use route_router::{Format, Replacement};

use crate::failure::{io_kind, usage};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: by the extension of -o, or else the command's usual one]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<Format>,
    /// Write to this file, whole or not at all, instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn formats() -> impl TypedValueParser<Value = Format> {
    let value = |format: &Format| PossibleValue::new(format.name()).aliases(&format.names()[1..]);
    PossibleValuesParser::new(Format::ALL.iter().map(value)).try_map(|name| name.parse::<Format>())
}

/// Where a result goes, and in which format.
pub struct Output<'a> {
    pub format: Format,
    path: Option<&'a Path>,
}

impl OutputArgs {
    /// Checks the options against the formats that a command has, the usual one first, and
    /// against the files that it reads.
    pub fn resolve<'a>(
        &self,
        formats: &[Format],
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Output<'_>> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        path.map_or(Ok(()), |path| check_is_no_input(path, inputs))?;
        let format = Format::for_file(path.unwrap_or(Path::new("")), self.format, formats)?;
        let output = Output { format, path };
        if format == Format::Fit && output.is_terminal() {
            return Err(usage("fit is no text, so it cannot be shown; add -o FILE.fit"));
        }
        Ok(output)
    }
}

impl Output<'_> {
    pub fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    /// Text has its notices in it, so stderr need not show them right above.
    pub fn is_text_on_terminal(&self) -> bool {
        self.format == Format::Text && self.is_terminal()
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write_to(self.path, write)
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| Ok(out.write_all(text.as_bytes())?))
    }
}

pub fn check_is_no_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let is_output = |input| same_file::is_same_file(input, output).unwrap_or(false);
    if output.is_file() && inputs.into_iter().filter(|input| input.is_file()).any(is_output) {
        return Err(usage(format_args!(
            "{} is an input, so it cannot be the output",
            output.display()
        )));
    }
    Ok(())
}

/// Writes to stdout, or to a file that appears only if `write` succeeds.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let result: Result<()> = match path {
        None => buffered(&mut io::stdout()),
        // A device or a pipe cannot be replaced.
        Some(path) if fs::metadata(path).is_ok_and(|found| !found.is_file()) => {
            File::create(path).map_err(Into::into).and_then(|mut file| buffered(&mut file))
        }
        Some(path) => Replacement::new(path).map_err(Into::into).and_then(|mut draft| {
            buffered(draft.file())?;
            Ok(draft.commit()?)
        }),
    };
    match result {
        Err(error) if io_kind(&error).is_some() => Err(error).with_context(|| {
            format!("{}: cannot be written", path.unwrap_or(Path::new("stdout")).display())
        }),
        other => other,
    }
}
