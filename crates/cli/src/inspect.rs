//! `route info` and `route export`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::Value;

use crate::failure::note;
use crate::maps::MapArgs;
use crate::output::{Format, Output, OutputArgs};
use crate::values::GivenOptions;
use crate::{intersections, travel};

#[derive(clap::Args)]
pub struct InfoArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Read all of a prepared file, and compare it with its checksums
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    map: MapArgs,
    /// Write only the roads that this profile may use, with their direction
    #[arg(long)]
    profile: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn info(args: &InfoArgs, given: &GivenOptions) -> Result<()> {
    if intersections::among(&args.map.paths).is_some() {
        return intersections::info(&args.map.paths, &args.output, given);
    }
    let output = args.output.resolve(&[Format::Text, Format::Geojson], &args.map.paths)?;
    let map = args.map.open()?;
    if args.verify {
        map.verify()?;
        note(if map.is_route_file() {
            "every checksum matches"
        } else {
            "the file reads to its end"
        });
    }
    write_summary(&output, &map.summary())
}

pub fn export(args: &ExportArgs, given: &GivenOptions) -> Result<()> {
    if intersections::among(&args.map.paths).is_some() {
        return intersections::export(&args.map.paths, &args.output, given);
    }
    let output = args.output.resolve(&[Format::Geojson], &args.map.paths)?;
    let rules = args.profile.as_deref().map(|name| travel::profile(name, &args.map)).transpose()?;
    let map = args.map.open()?;
    // The export is written as it goes, so damage must be found before it starts.
    map.verify()?;
    output.write(|out| {
        Ok(match &rules {
            Some(rules) => map.write_geojson_for(out, rules),
            None => map.write_geojson(out, None),
        }?)
    })
}

pub fn write_summary(output: &Output<'_>, summary: &Value) -> Result<()> {
    output.write(|out| {
        Ok(match output.format {
            Format::Text => write_outline(out, summary, 0),
            _ => writeln!(out, "{summary:#}"),
        }?)
    })
}

/// An object as indented `name: value` lines.
fn write_outline(out: &mut dyn Write, object: &Value, indent: usize) -> io::Result<()> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    for (key, value) in object.as_object().into_iter().flatten().filter(|(_, v)| !v.is_null()) {
        write!(out, "{:indent$}{}:", "", key.replace('_', " "))?;
        match value {
            Value::Object(_) => writeln!(out).and_then(|()| write_outline(out, value, indent + 2)),
            Value::Array(items) if items.is_empty() => writeln!(out, " no"),
            Value::Array(items) => {
                writeln!(out, " {}", items.iter().map(text).collect::<Vec<_>>().join(", "))
            }
            _ => writeln!(out, " {}", text(value)),
        }?;
    }
    Ok(())
}
