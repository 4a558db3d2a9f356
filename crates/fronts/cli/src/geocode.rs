//! `route geocode`.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::Result;
use route_router::{Lookups, Map};

use crate::failure::tell;
use crate::maps::MapArgs;
use crate::output::OutputArgs;
use crate::progress::Stages;
use crate::tables::{self, ReadingArgs};

#[derive(clap::Args)]
pub struct Args {
    /// CSV or a workbook with an address, in one column or several, or with lat,lon; GeoJSON
    /// points; or osm:FILTER, the map's own places. - is stdin
    #[arg(value_name = "TABLE")]
    path: PathBuf,
    /// Find the address at each row's lat,lon, though the table has addresses too
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    tables: ReadingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = || args.map.paths.iter().chain([&args.path]);
    let output = args.output.resolve(Map::GEOCODED_FORMATS, inputs())?;
    tables::check_stdin_is_read_once(inputs())?;
    let mut opened = None;
    let (name, input) = match tables::list_places(&args.path, &args.map, &mut opened)? {
        Some(places) => {
            (args.path.display().to_string(), Cursor::new(places.to_table(&[])?).into())
        }
        None => args.tables.open(&args.path)?,
    };
    let table = match args.reverse {
        true => Lookups::read_positions(&name, input)?,
        false => Lookups::read(&name, input)?,
    };
    args.tables.finish()?;
    let map = opened.map_or_else(|| args.map.open(), Ok)?;
    let (stages, mut notices) = (Stages::of_size(tables::size(&args.path)), Vec::new());
    // A bar would be drawn over the rows.
    if output.is_terminal() {
        stages.hide();
    }
    let map = map.with_progress(stages.reporter());
    output.write(|out| {
        notices = map.write_geocoded(table, output.format, out)?;
        Ok(())
    })?;
    drop(stages);
    tell(&notices);
    Ok(())
}
