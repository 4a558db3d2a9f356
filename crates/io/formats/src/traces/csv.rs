//! Traces from a table: a row for each fix.

use route_graph::{Error, LatLon};
use route_input::cells::{self, Flaw};
use route_input::columns::Column;
use route_input::reader::TableInput;
use route_input::sheet::{Row, Sheet};
use route_input::time::offset_in_heading;

use super::intake::Intake;
use super::names;
use super::read::FORMATS;
use super::times::TimeFormat;

/// The form of the times is told from this many rows, or from those in this much of the file.
const SAMPLED_ROWS: usize = 1000;
const SAMPLED_BYTES: u64 = 4 << 20;

pub(super) fn read(
    name: &str,
    input: TableInput<'_>,
    id_column: Option<&str>,
    intake: &mut Intake,
) -> Result<(), Error> {
    let sheet = Sheet::new(name, input, &[Column::LAT, Column::LON]);
    let mut sheet = sheet.map_err(|e| Error::new(e.kind(), format_args!("{e}; {FORMATS}")))?;
    let headings: Vec<_> =
        sheet.header.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
    let names = || headings.iter().map(String::as_str);
    let id = id_column.map(|name| sheet.find(name)).transpose()?.or(names::id(names(), None));
    let hemispheres = names::hemispheres(names());
    let [date, time] = match names::date_and_time(names()) {
        [date, None] => [None, date],
        both => both,
    };

    let mut sample = Vec::new();
    while sample.len() < SAMPLED_ROWS
        && sheet.bytes_used < SAMPLED_BYTES
        && sample.last().is_none_or(Result::is_ok)
        && let Some(row) = sheet.next_row(true).transpose()
    {
        sample.push(row);
    }
    let offset = [time, date].into_iter().find_map(|index| offset_in_heading(&headings[index?]));
    let times = sample.iter().flatten().map(|row| [cell(row, date), cell(row, time)]);
    let (format, doubt) = TimeFormat::of(offset, &Vec::from_iter(times));
    let format = time.map_or(format, |index| format.named(&headings[index]));
    doubt.into_iter().for_each(|doubt| intake.note(doubt));

    let dated = date.or(time);
    sample.iter().flatten().for_each(|row| sheet.dates.observe(cell(row, dated)));

    let mut sample = sample.into_iter();
    while let Some(row) = sample.next().or_else(|| sheet.next_row(true).transpose()).transpose()? {
        let place = sheet.check_width(&row).map_err(Flaw::from).and_then(|()| {
            let [lat, lon] = [0, 1].map(|column| cell(&row, sheet.indexes[column]));
            signed(cells::place(lat, lon)?, hemispheres.map(|index| cell(&row, index)))
        });
        let day = sheet.in_iso(cell(&row, dated), dated.unwrap_or_default());
        let time = day.and_then(|day| match date {
            Some(_) => format.read(&day, cell(&row, time)),
            None => format.read(&[], &day),
        });
        let pushed = intake
            .trace_of(cell(&row, id))
            .and_then(|trace| intake.push(trace, place, time, format_args!("line {}", row.line)));
        pushed.map_err(|cause| sheet.error(row.line, cause))?;
    }
    Ok(())
}

/// Some loggers pad their cells with zero bytes.
fn cell(row: &Row, index: Option<usize>) -> &[u8] {
    let cell = index.map_or(&[][..], |index| row.cell(index));
    &cell[..cell.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// Applies the letters that a logger has in columns of their own.
fn signed(place: LatLon, letters: [&[u8]; 2]) -> Result<LatLon, Flaw> {
    let sign = |degrees: f64, letter: &[u8]| match letter {
        b"S" | b"s" | b"W" | b"w" => -degrees.abs(),
        _ => degrees,
    };
    cells::place_at(sign(place.lat(), letters[0]), sign(place.lon(), letters[1]))
}
