//! What the commands that read tables share.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;
use route_router::{
    DateOrder, Error, Extras, Format, Map, MapPlaces, Notice, Places, Router, TableInput,
    TableReader, Trips,
};

use crate::failure::{note, tell, usage};
use crate::maps::MapArgs;
use crate::output::{Output, OutputArgs};
use crate::progress::Stages;
use crate::travel::TravelArgs;

#[derive(clap::Args)]
pub struct ReadingArgs {
    /// The sheet to read of an .xlsx, .xls or .ods; repeat it for two tables [default: the first
    /// that has the columns]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    sheet: Vec<String>,
    /// The encoding of CSV, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    encoding: Option<String>,
    /// Whether a table's 03/07/2026 has the day or the month first [default: as its column shows]
    #[arg(long, value_name = "dmy|mdy", help_heading = "Tables")]
    #[arg(value_parser = |text: &str| text.parse::<DateOrder>().map_err(|_| "expected dmy or mdy"))]
    date_order: Option<DateOrder>,
    #[arg(skip)]
    reader: OnceLock<Result<TableReader, Error>>,
}

impl ReadingArgs {
    pub fn reader(&self) -> Result<&TableReader, Error> {
        let reader = self.reader.get_or_init(|| {
            let reader = TableReader::default().with_sheets(&self.sheet);
            let reader = self.date_order.into_iter().fold(reader, TableReader::with_date_order);
            self.encoding.as_deref().into_iter().try_fold(reader, TableReader::with_encoding)
        });
        reader.as_ref().map_err(Error::usage)
    }

    /// The name and the table of a file, or of stdin for `-`.
    pub fn open(&self, path: &Path) -> Result<(String, TableInput<'static>), Error> {
        let (name, bytes) = open(path)?;
        Ok((name, self.reader()?.input(bytes)))
    }

    /// Comes after the last table is opened.
    pub fn finish(&self) -> Result<(), Error> {
        self.reader()?.finish().map(|notices| notices.iter().for_each(note))
    }
}

#[derive(clap::Args)]
pub struct IdArgs {
    /// The column or property that holds the places' ids; repeat it if two files differ [default:
    /// the obvious one, such as id, customer_id, fid or name]
    #[arg(long, value_name = "NAME")]
    id_column: Vec<String>,
}

impl IdArgs {
    /// Reads a list of places from each file or `osm:FILTER`, and opens the map. The map's own
    /// places get a column for `tag`.
    pub fn read<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a PathBuf>,
        travel: &TravelArgs,
        tag: Option<&str>,
    ) -> Result<(Vec<Places>, Map)> {
        self.read_with(paths, travel, tag, |inputs, columns| Places::read_all(inputs, columns))
    }

    /// The same for the orders of a plan.
    pub fn read_orders(&self, path: &PathBuf, travel: &TravelArgs) -> Result<(Vec<Places>, Map)> {
        self.read_with([path], travel, None, |inputs, columns| {
            inputs.into_iter().map(|(name, it)| Places::read_orders(&name, it, columns)).collect()
        })
    }

    fn read_with<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a PathBuf>,
        TravelArgs { map, tables, .. }: &TravelArgs,
        tag: Option<&str>,
        read: impl FnOnce(Vec<(String, TableInput<'_>)>, &[&str]) -> Result<Vec<Places>, Error>,
    ) -> Result<(Vec<Places>, Map)> {
        let columns: Vec<&str> = self.id_column.iter().map(String::as_str).collect();
        let (tags, mut opened) = ([&columns, tag.as_slice()].concat(), None);
        let (mut inputs, mut listings) = (Vec::new(), Vec::new());
        for path in paths {
            let listed = list_places(path, map, &mut opened)?;
            inputs.push(match &listed {
                Some(own) => (own.name().into(), io::Cursor::new(own.to_table(&tags)?).into()),
                None => tables.open(path)?,
            });
            listings.push(listed);
        }
        let mut lists = read(inputs, &columns)?;
        for (list, listed) in lists.iter_mut().zip(listings) {
            listed.map(|own| own.identify(list)).transpose()?;
        }
        Ok((lists, opened.map_or_else(|| map.open(), Ok)?))
    }
}

#[derive(clap::Args)]
pub struct DetailsArgs {
    /// Add the columns from_snap_m,to_snap_m,moved,ferry_m,toll_m
    #[arg(long)]
    details: bool,
}

impl DetailsArgs {
    pub fn extras(&self) -> Extras {
        let mut extras = Extras::default();
        extras.details = self.details;
        extras
    }
}

#[derive(clap::Args)]
pub struct ColumnsArgs {
    /// Add the places' own columns to CSV and text, after all others
    #[arg(long)]
    pub keep_columns: bool,
}

#[derive(clap::Args)]
pub struct TripsArgs {
    /// CSV or a workbook with from_lat,from_lon,to_lat,to_lon, or from_address,to_address, and any other columns;
    /// - is stdin
    #[arg(value_name = "TRIPS.csv")]
    path: PathBuf,
    /// The column that holds each row's own time of departure
    #[arg(long, value_name = "NAME", conflicts_with_all = ["depart", "arrive"])]
    depart_column: Option<String>,
    /// The column that holds the time by which each row's trip has to arrive
    #[arg(long, value_name = "NAME", conflicts_with_all = ["depart", "arrive", "depart_column"])]
    arrive_column: Option<String>,
}

impl TripsArgs {
    /// Checks all that is quick to check, and only then opens the map.
    pub fn open<'a>(
        &self,
        travel: &TravelArgs,
        (output, formats): (&'a OutputArgs, &[Format]),
        weight_column: Option<&str>,
    ) -> Result<(Trips<'static>, Router, Output<'a>)> {
        let inputs = || travel.inputs().chain([&self.path]);
        let output = output.resolve(formats, inputs())?;
        check_stdin_is_read_once(inputs())?;
        let options = travel.options()?;
        let (name, input) = travel.tables.open(&self.path)?;
        let trips = Trips::read(&name, input)?;
        let trips = match (&self.depart_column, &self.arrive_column) {
            (Some(name), _) => trips.with_depart_column(name)?,
            (_, Some(name)) => trips.with_arrive_column(name)?,
            (None, None) => trips,
        };
        let trips = weight_column.into_iter().try_fold(trips, Trips::with_weight_column)?;
        Ok((trips, travel.router(&travel.map.open()?, options)?, output))
    }

    pub fn size(&self) -> u64 {
        size(&self.path)
    }
}

/// The bytes that a progress bar counts up to. A pipe has no size, so its bar stays empty.
pub fn size(path: &Path) -> u64 {
    path.metadata().ok().map(|file| file.len()).filter(|&size| size > 0).unwrap_or(u64::MAX)
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// `osm:FILTER`, unless a file has that name.
fn as_filter(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| text.starts_with(MapPlaces::PREFIX) && !path.exists())
}

/// The places of `osm:FILTER`. Only that needs the map, which is slow to open, and so is left `opened`.
pub fn list_places(
    path: &Path,
    map: &MapArgs,
    opened: &mut Option<Map>,
) -> Result<Option<MapPlaces>> {
    let Some(filter) = as_filter(path) else { return Ok(None) };
    let map = opened.take().map_or_else(|| map.open(), Ok)?;
    Ok(Some(opened.insert(map).places(&[filter])?))
}

/// The name and the bytes of a file, or of stdin for `-`.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>), Error> {
    if is_stdin(path) {
        return Ok(("stdin".into(), Box::new(io::stdin())));
    }
    if let Some(filter) = as_filter(path) {
        let cause = "is a list of places, and this command reads trips or traces";
        return Err(Error::usage(format_args!("{filter} {cause}")));
    }
    let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
    Ok((path.display().to_string(), Box::new(file)))
}

pub fn check_stdin_is_read_once<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    match paths.filter(|path| is_stdin(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(usage("only one of the inputs can be stdin (-)")),
    }
}

/// Runs one of the router's table writers under a progress bar, and then shows its notices.
pub fn write(
    output: &Output<'_>,
    router: &Router,
    stages: Stages,
    write: impl FnOnce(&Router, &mut dyn Write) -> Result<Vec<Notice>, Error>,
) -> Result<()> {
    // A bar would be drawn over the rows.
    if output.is_terminal() {
        stages.hide();
    }
    let mut notices = Vec::new();
    output.write(|out| {
        notices = write(&router.with_progress(stages.reporter()), out)?;
        Ok(())
    })?;
    drop(stages);
    tell(&notices);
    Ok(())
}
