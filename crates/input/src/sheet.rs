//! A CSV file as people save it, read as it comes.

use std::fmt::Display;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;
use route_graph::limits::{MAX_CSV_ROW_BYTES, MAX_CSV_TITLE_ROWS};

use crate::columns::{Column, Reading, read_header};
use crate::rows::{Cells, Splitter};
use route_values::Error;

const SEPARATORS: [u8; 4] = *b",;\t|";
const READ_BYTES: usize = 256 << 10;

/// A row that is not blank.
pub struct Row {
    pub line: usize,
    pub cells: Cells,
}

pub struct Sheet<'a> {
    pub name: String,
    pub header: Cells,
    /// For each column that was asked for, its place in a row.
    pub indexes: Vec<Option<usize>>,
    splitter: Splitter,
    input: Box<dyn Read + 'a>,
    is_at_end: bool,
    /// What has been read. Its first `used` bytes are done with.
    text: Vec<u8>,
    used: usize,
    pub bytes_used: u64,
    /// The number of the line at `used`, and the byte that ends a line.
    line: usize,
    newline: u8,
}

/// A row that may be the header.
struct Candidate {
    reading: Reading,
    separator: u8,
    start: usize,
}

fn is_blank(cells: &[Vec<u8>]) -> bool {
    cells.iter().all(|cell| cell.trim_ascii().is_empty())
}

impl<'a> Sheet<'a> {
    /// Reads up to the header that has these columns.
    pub fn new(name: &str, input: impl Read + 'a, columns: &[Column]) -> Result<Self, Error> {
        let mut sheet = Self {
            name: name.into(),
            header: Cells::new(),
            indexes: Vec::new(),
            splitter: Splitter::new(SEPARATORS[0]),
            input: Box::new(DecodeReaderBytes::new(input)),
            is_at_end: false,
            text: Vec::new(),
            used: 0,
            bytes_used: 0,
            line: 1,
            newline: b'\n',
        };
        let best = loop {
            sheet.fill()?;
            let best = sheet.likeliest_header(columns);
            let is_complete = best.as_ref().is_some_and(|best| best.reading.doubt.0 == 0);
            if is_complete || sheet.is_at_end || sheet.text.len() > MAX_CSV_ROW_BYTES {
                break best;
            }
        };
        if best.as_ref().is_none_or(|best| best.reading.fault.is_some()) && sheet.text.contains(&0)
        {
            let advice = "this is not CSV in UTF-8; in a spreadsheet, save it as \"CSV UTF-8\"";
            return Err(Error::file(name, advice));
        }
        let Some(Candidate { reading, separator, start }) = best else {
            sheet.next_row(true)?;
            return Err(Error::file(name, "the table is empty"));
        };
        if !sheet.text.contains(&b'\n') {
            sheet.newline = b'\r';
        }
        sheet.advance(start);
        if let Some(fault) = reading.fault {
            return Err(sheet.error(sheet.line, fault));
        }
        (sheet.indexes, sheet.splitter) = (reading.indexes, Splitter::new(separator));
        sheet.header = sheet.next_row(true)?.map(|row| row.cells).unwrap_or_default();
        Ok(sheet)
    }

    /// Of the first rows under each separator, the one that names the columns best.
    fn likeliest_header(&self, columns: &[Column]) -> Option<Candidate> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let (mut splitter, mut end) = (Splitter::new(separator), 0);
            let rows = std::iter::from_fn(move || {
                let (cells, length) = splitter.split(&self.text[end..], self.is_at_end).ok()??;
                end += length;
                Some((end - length, cells))
            });
            let rows = rows.filter(|(_, cells)| !is_blank(cells)).take(MAX_CSV_TITLE_ROWS + 1);
            rows.map(move |(start, cells)| Candidate {
                reading: read_header(columns, &cells),
                separator,
                start,
            })
        });
        candidates.min_by_key(|candidate| (candidate.reading.doubt, candidate.start))
    }

    /// The next row. Unless it may `wait` for input, only one that has arrived already.
    pub fn next_row(&mut self, wait: bool) -> Result<Option<Row>, Error> {
        loop {
            let line = self.line;
            let row = self.splitter.split(&self.text[self.used..], self.is_at_end);
            match row.map_err(|cause| self.error(line, cause))? {
                Some((cells, length)) => {
                    self.advance(length);
                    if !is_blank(&cells) {
                        return Ok(Some(Row { line, cells }));
                    }
                }
                None if wait && !self.is_at_end => self.fill()?,
                None => return Ok(None),
            }
        }
    }

    /// A row's cell in the `column`th of the columns that were asked for, without its padding.
    pub fn cell<'r>(&self, row: &'r Row, column: usize) -> &'r [u8] {
        let cell = self.indexes[column].and_then(|index| row.cells.get(index));
        cell.map_or(&[], |cell| cell.trim_ascii())
    }

    /// Fails for a row with more cells than the header, whose cells may all have shifted.
    pub fn check_width(&self, row: &Row) -> Result<(), String> {
        let (cells, width) = (row.cells.len(), self.header.len());
        match row.cells.get(width..).is_none_or(is_blank) {
            true => Ok(()),
            false => Err(format!(
                "it has {cells} cells, but the header has {width}; \
                 quote any cell that contains the separator"
            )),
        }
    }

    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::file(&self.name, format_args!("line {line}: {cause}"))
    }

    fn advance(&mut self, length: usize) {
        let passed = &self.text[self.used..self.used + length];
        self.line += passed.iter().filter(|&&byte| byte == self.newline).count();
        self.used += length;
        self.bytes_used += length as u64;
    }

    fn fill(&mut self) -> Result<(), Error> {
        self.text.drain(..std::mem::take(&mut self.used));
        let kept = self.text.len();
        self.text.resize(kept + READ_BYTES, 0);
        let read = loop {
            match self.input.read(&mut self.text[kept..]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                read => break read.map_err(|cause| Error::file(&self.name, cause))?,
            }
        };
        self.text.truncate(kept + read);
        self.is_at_end = read == 0;
        Ok(())
    }
}
