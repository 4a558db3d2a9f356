//! The `--format` and `-o` options.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use route_store::Replacement;

use crate::failure::{note, usage};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "json")]
    Geojson,
    #[value(alias = "txt")]
    Text,
    Gpx,
    Svg,
    #[value(alias = "htm")]
    Html,
    Csv,
}

impl Format {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: by the extension of -o, or else the command's usual one]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, whole or not at all, instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
        let extension = path.and_then(|path| path.extension()?.to_str());
        let by_extension = extension.and_then(|name| Format::from_str(name, true).ok());
        let format = self.format.or(by_extension).unwrap_or(formats[0]);
        let names: Vec<_> = formats.iter().map(|format| format.name()).collect();
        let (name, names) = (format.name(), names.join(", "));
        if !formats.contains(&format) {
            return Err(usage(format_args!(
                "this cannot be written as {name}; --format may be {names}"
            )));
        }
        if let (Some(extension), None) = (extension, self.format.or(by_extension)) {
            note(format_args!(
                ".{extension} names no format, so the file will be {name}; --format may be {names}"
            ));
        }
        path.map_or(Ok(()), |path| check_is_no_input(path, inputs))?;
        Ok(Output { format, path })
    }
}

impl Output<'_> {
    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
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
        Err(error) if error.is::<io::Error>() => Err(error).with_context(|| {
            format!("{}: cannot be written", path.unwrap_or(Path::new("stdout")).display())
        }),
        other => other,
    }
}
