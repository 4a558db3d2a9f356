//! Cells as a workbook holds them, written as CSV with a row for each of its own.

use std::borrow::Cow;

use calamine::{Data, ExcelDateTime};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, date};
use rustc_hash::FxHashSet;

use super::damaged;
use crate::limits::MAX_CSV_COLUMNS;

const DAY_MS: f64 = 86_400_000.0;
/// A date in the first days of a spreadsheet's calendar is a clock time, such as 26:00.
const CLOCK_DAYS: f64 = 60.0;
/// The day 0 of an `.ods`.
const EPOCH: Date = date(1899, 12, 30);
const MIDNIGHT: &[u8] = b"T00:00:00";

pub(super) struct Text {
    csv: Vec<u8>,
    most_bytes: usize,
    rows_left: usize,
    /// The row and the column of the last cell.
    last: Option<(usize, usize)>,
    /// Where each date at midnight ends, and its column. It has a time only if others there have.
    midnights: Vec<(usize, usize)>,
    timed_columns: FxHashSet<usize>,
}

impl Text {
    pub fn new(most_bytes: usize, most_rows: usize) -> Self {
        let (csv, midnights, timed_columns) = Default::default();
        Self { csv, most_bytes, rows_left: most_rows, last: None, midnights, timed_columns }
    }

    pub fn is_full(&self) -> bool {
        self.rows_left == 0
    }

    pub fn push(&mut self, row: usize, column: usize, value: &Data) -> Result<(), String> {
        let value = Value::of(value);
        if matches!(&value, Value::Text(text) if text.is_empty()) {
            return Ok(());
        } else if self.last >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        } else if column >= MAX_CSV_COLUMNS {
            return Err(format!("a row may have at most {MAX_CSV_COLUMNS} cells"));
        }
        let (last_row, last_column) = self.last.unwrap_or_default();
        self.last = Some((row, column));
        self.rows_left -= usize::from(row > last_row);
        self.check_room(row - last_row)?;
        self.csv.extend(std::iter::repeat_n(b'\n', row - last_row));
        let commas = if row > last_row { column } else { column - last_column };
        self.csv.extend(std::iter::repeat_n(b',', commas));
        match value {
            Value::Text(text) if text.contains([',', '"', '\n', '\r']) => {
                self.csv.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes())
            }
            Value::Text(text) => self.csv.extend(text.bytes()),
            Value::Dated(time) if time.time() == Time::MIN => {
                self.csv.extend(time.date().to_string().bytes());
                self.midnights.push((self.csv.len(), column));
            }
            Value::Dated(time) => {
                self.csv.extend(time.to_string().bytes());
                self.timed_columns.insert(column);
            }
        }
        self.check_room(0)
    }

    fn check_room(&self, more: usize) -> Result<(), String> {
        match self.csv.len() + more <= self.most_bytes {
            true => Ok(()),
            false => Err(format!("a sheet has at most {} MiB of text", self.most_bytes >> 20)),
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.csv.push(b'\n');
        self.midnights.retain(|(_, column)| self.timed_columns.contains(column));
        if self.midnights.is_empty() {
            return self.csv;
        }
        let ends = self.midnights.iter().map(|&(end, _)| end);
        let spans = [0].into_iter().chain(ends.clone()).zip(ends.chain([self.csv.len()]));
        Vec::from_iter(spans.map(|(start, end)| &self.csv[start..end])).join(MIDNIGHT)
    }
}

enum Value<'a> {
    Text(Cow<'a, str>),
    Dated(DateTime),
}

impl<'a> Value<'a> {
    fn of(cell: &'a Data) -> Self {
        let as_it_is = |text: &'a str| Self::Text(text.into());
        match cell {
            // In GDAL's `.ods`, the line breaks between the XML's elements come with the text.
            Data::String(text) => as_it_is(text.trim_ascii()),
            Data::Float(number) => Self::Text(decimal(*number).into()),
            Data::DateTime(serial) => Self::of_serial(serial),
            Data::DateTimeIso(text) => match text.parse::<DateTime>() {
                Ok(time) if time.date() == EPOCH => Self::Text(time.time().to_string().into()),
                Ok(time) if text.parse::<jiff::Timestamp>().is_err() => Self::Dated(time),
                _ => as_it_is(text),
            },
            Data::DurationIso(text) => {
                text.parse().map_or(as_it_is(text), |span: SignedDuration| {
                    Self::clock((span.as_secs_f64() * 1000.0).round())
                })
            }
            other => Self::Text(other.to_string().into()),
        }
    }

    fn of_serial(serial: &ExcelDateTime) -> Self {
        let days = serial.as_f64();
        if serial.is_duration() || days < CLOCK_DAYS {
            return Self::clock((days * DAY_MS).round());
        }
        let (year, month, day, hour, minute, second, ms) = serial.to_ymd_hms_milli();
        let [month, day, hour, minute, second] =
            [month, day, hour, minute, second].map(|n| n as i8);
        let nanos = i32::from(ms) * 1_000_000;
        DateTime::new(year as i16, month, day, hour, minute, second, nanos)
            .map_or_else(|_| Self::Text(decimal(days).into()), Self::Dated)
    }

    fn clock(ms: f64) -> Self {
        let (sign, ms) = (if ms < 0.0 { "-" } else { "" }, ms.abs() as u64);
        let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
        let fraction = if ms % 1000 == 0 { String::new() } else { format!(".{:03}", ms % 1000) };
        Self::Text(format!("{sign}{hours:02}:{minutes:02}:{seconds:02}{fraction}").into())
    }
}

/// To the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3. A whole number may be an id.
fn decimal(number: f64) -> String {
    let text = number.to_string();
    match text.len() > 16 && number.fract() != 0.0 {
        true => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        false => text,
    }
}
