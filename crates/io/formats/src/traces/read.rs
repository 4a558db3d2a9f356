//! A file of traces, in whichever format it has.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Read};

use route_analysis::notice::{Notice, NoticeKind};
use route_graph::Error;
use route_input::reader::{self, TableInput};
use route_input::{open, workbook};

use super::archive::{self, Archive};
use super::intake::Intake;
use super::spool::{Spool, Trace};
use super::{csv, fit, geojson, nmea, xml};

const SNIFFED_BYTES: u64 = 2048;
pub(super) const FORMATS: &str = "traces are read from GPX, FIT, TCX, KML, NMEA, GeoJSON, and CSV or a workbook with lat and lon";

pub(super) fn no_trace(what: impl Display) -> String {
    format!("this is {what}, and no GPS trace; {FORMATS}")
}

/// How to read traces.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The CSV column or GeoJSON property that tells traces apart. By default it is `id`, or else
    /// one such as `trip_id` or `vehicle`.
    pub id_column: Option<String>,
}

/// The traces of a file, in the order in which each first appears.
pub struct Traces {
    pub(super) name: String,
    ids: std::iter::Enumerate<std::vec::IntoIter<String>>,
    spool: Spool,
    notices: Vec<Notice>,
}

impl Traces {
    /// Reads GPX, FIT, TCX, KML, NMEA, GeoJSON, CSV or a workbook to its end. It may be gzipped, or
    /// alone in a zip. `name` is for messages. A file that is cut short gives the fixes that it has, and a notice.
    ///
    /// The fixes of a large file wait in a temporary file, at 16 bytes each.
    pub fn read<'a>(
        name: &str,
        input: impl Into<TableInput<'a>>,
        options: &TraceOptions,
    ) -> Result<Self, Error> {
        let (input, tables) = reader::parts(input.into());
        let (start, input) = open::peek(input, 4).map_err(|cause| Error::file(name, cause))?;
        let mut archive = match archive::is_zip(&start) {
            true => Archive::read(input).map_err(|cause| Error::file(name, cause))?,
            false => return Self::of_file(name, tables.input(input), options),
        };
        if archive.is_workbook() {
            return Self::of_file(name, tables.input(archive.into_bytes()), options);
        }
        let member = archive.member().map_err(|cause| Error::file(name, cause))?;
        Self::of_file(name, tables.input(member), options)
    }

    fn of_file(name: &str, input: TableInput<'_>, options: &TraceOptions) -> Result<Self, Error> {
        let (mut intake, is_cut) = take_in(name, input, options)?;
        let rows = intake.spool.rows;
        let cut =
            is_cut.then(|| format!("it is cut short; the {rows} fixes before the cut are used"));
        let notice = |text| Notice::new(NoticeKind::BadInput, format!("{name}: {text}"));
        let notices = cut.into_iter().chain(intake.take_notices()).map(notice).collect();
        Ok(Self {
            name: name.into(),
            ids: intake.ids.into_iter().enumerate(),
            spool: intake.spool,
            notices,
        })
    }

    /// What the user should know: the places and times that could not be read.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The number of fixes of all traces, unreadable ones included.
    pub fn fix_count(&self) -> u64 {
        self.spool.rows
    }
}

impl Iterator for Traces {
    type Item = Result<Trace, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (index, id) = self.ids.next()?;
        let lost =
            |cause| Error::file(&self.name, format_args!("its temporary copy failed: {cause}"));
        Some(self.spool.take(index, id).map_err(lost))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

/// The fixes of a file, and whether it is cut short.
fn take_in(
    name: &str,
    input: TableInput<'_>,
    options: &TraceOptions,
) -> Result<(Intake, bool), Error> {
    let in_file = |cause: String| Error::file(name, cause);
    let sniffed = reader::sniff(input, SNIFFED_BYTES);
    let (start, input, tables) = sniffed.map_err(|cause| Error::file(name, cause))?;
    let end = Cell::new(None);
    let input = Watched { input, end: &end };
    let (mut intake, id) = (Intake::default(), options.id_column.as_deref());
    let kind = Kind::of(&start).map_err(in_file)?;
    let read = match kind {
        Kind::Csv => csv::read(name, tables.input(input), id, &mut intake),
        Kind::Geojson => geojson::read(input, id, &mut intake).map_err(in_file),
        _ if id.is_some() => {
            Err(Error::usage(format_args!("{name} is not CSV or GeoJSON, so it has no id column")))
        }
        Kind::Xml => xml::read(&start, input, &mut intake).map_err(in_file),
        Kind::Fit => fit::read(input, &mut intake).map_err(in_file),
        Kind::Nmea => nmea::read(input, &mut intake).map_err(in_file),
    };
    // A reader that fails for want of more input has met a cut, as a flat battery leaves.
    let is_cut = match kind {
        Kind::Csv | Kind::Nmea => end.get() == Some(End::OfBrokenGzip),
        _ => end.get().is_some(),
    };
    match read {
        Err(_) if is_cut && intake.spool.rows > 0 => Ok((intake, true)),
        read => read.map(|()| (intake, false)),
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Csv,
    Geojson,
    Xml,
    Fit,
    Nmea,
}

impl Kind {
    /// From the first bytes of a file.
    fn of(start: &[u8]) -> Result<Self, String> {
        let others: [(&[u8], &str); 5] = [
            (b"\xff\xd8\xff", "a JPEG picture"),
            (b"\x89PNG", "a PNG picture"),
            (b"%PDF", "a PDF document"),
            (b"GIF8", "a GIF picture"),
            (b"II*\0", "a TIFF picture"),
        ];
        if let Some((_, what)) = others.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(no_trace(what));
        }
        // Zero bytes are padding, or UTF-16, on which the reader of CSV has advice.
        let controls = start.iter().filter(|byte| matches!(byte, 1..=8 | 14..=31)).count();
        Ok(match start.trim_ascii_start().first() {
            _ if fit::is_fit(start) => Self::Fit,
            _ if workbook::is_packed(start) => Self::Csv,
            None if start.len() < SNIFFED_BYTES as usize => return Err("it is empty".into()),
            Some(b'<') => Self::Xml,
            Some(b'{') => Self::Geojson,
            _ if nmea::is_nmea(start) => Self::Nmea,
            _ if controls > start.len() / 50 => return Err(no_trace("a binary file")),
            _ => Self::Csv,
        })
    }
}

/// Tells whether a reader has asked for more than there is.
struct Watched<'a, R> {
    input: R,
    end: &'a Cell<Option<End>>,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    OfFile,
    OfBrokenGzip,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer);
        self.end.set(match &read {
            Ok(0) if !buffer.is_empty() => Some(End::OfFile),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Some(End::OfBrokenGzip),
            _ => None,
        });
        read
    }
}
