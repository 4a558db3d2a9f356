//! Splits text into rows of cells.
//!
//! A CSV parser lets a quote that is never closed swallow the rows after it. So the parser is run
//! on one row at a time, and a line whose quote does not close properly is taken as it stands.

use crate::limits::{MAX_CSV_COLUMNS, MAX_CSV_ROW_BYTES};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// Cells stay bytes, so that text in a legacy encoding is written back as it came.
pub type Cells = Vec<Vec<u8>>;

pub(crate) struct Splitter {
    pub separator: u8,
    parser: Reader,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self {
            separator,
            parser: ReaderBuilder::new().delimiter(separator).build(),
            unquoted: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// The first row of `text` and its length in bytes, or `None` if more text must come first.
    /// An empty line is a row of no cells.
    pub fn split(&mut self, text: &[u8], is_last: bool) -> Result<Option<(Cells, usize)>, String> {
        let Some(first) = text.first() else { return Ok(None) };
        if is_line_end(first) {
            let length = text.iter().take_while(|byte| is_line_end(byte)).count();
            return Ok(Some((Cells::new(), length)));
        }
        let is_cut = text.len() > MAX_CSV_ROW_BYTES;
        let text = &text[..text.len().min(MAX_CSV_ROW_BYTES)];
        if self.unquoted.len() <= text.len() {
            self.unquoted = vec![0; (text.len() + 1).next_power_of_two()];
            self.ends = vec![0; (self.unquoted.len() + 1).min(MAX_CSV_COLUMNS)];
        }
        self.parser.reset();
        let (mut result, length, written, mut count) =
            self.parser.read_record(text, &mut self.unquoted, &mut self.ends);
        if result == ReadRecordResult::InputEmpty && !is_cut {
            if !is_last {
                return Ok(None);
            }
            let more;
            (result, _, _, more) = self.parser.read_record(
                &[],
                &mut self.unquoted[written..],
                &mut self.ends[count..],
            );
            count += more;
        }
        let too_wide = || format!("a row may have at most {MAX_CSV_COLUMNS} cells");
        if result == ReadRecordResult::OutputEndsFull {
            return Err(too_wide());
        }
        let starts = [0].iter().chain(&self.ends);
        let cells =
            starts.zip(&self.ends[..count]).map(|(&start, &end)| &self.unquoted[start..end]);
        let is_sound = |cell| is_properly_quoted(cell, &text[..length]);
        if result != ReadRecordResult::InputEmpty && cells.clone().all(is_sound) {
            return Ok(Some((cells.map(Vec::from).collect(), length)));
        }
        let line_end = text.iter().position(is_line_end);
        let too_long = || format!("a row may have at most {} MiB", MAX_CSV_ROW_BYTES >> 20);
        let line = &text[..line_end.ok_or_else(too_long)?];
        let cells = line.split(|&byte| byte == self.separator).take(MAX_CSV_COLUMNS + 1);
        let cells: Cells = cells.map(Vec::from).collect();
        if cells.len() > MAX_CSV_COLUMNS { Err(too_wide()) } else { Ok(Some((cells, line.len()))) }
    }
}

/// A cell of several lines must stand in its row exactly as RFC 4180 quotes it.
fn is_properly_quoted(cell: &[u8], row: &[u8]) -> bool {
    !cell.iter().any(is_line_end) || {
        let quoted = format!("\"{}\"", String::from_utf8_lossy(cell).replace('"', "\"\""));
        String::from_utf8_lossy(row).contains(&quoted)
    }
}
