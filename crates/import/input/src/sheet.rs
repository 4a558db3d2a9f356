//! A table as people save it, in CSV or in a workbook, read as it comes.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use crate::limits::{MAX_CSV_ROW_BYTES, MAX_CSV_TITLE_ROWS, MAX_DATE_LOOKAHEAD_BYTES};
use route_graph::Error;

use crate::address_columns::{AddressColumns, End};
use crate::cells::excerpt;
use crate::columns::{Column, Reading, read_header};
use crate::dates::{Dates, Doubt};
use crate::heading;
use crate::open::CSV_ENCODING_ADVICE;
use crate::reader::{TableInput, TableReader, sniff};
use crate::rows::{Cells, Splitter};
use crate::workbook::{self, Workbook};

pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";
const READ_BYTES: usize = 256 << 10;

/// A row that is not blank.
#[derive(Clone, Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its cells, which may be more or fewer than the header's.
    pub cells: Cells,
}

impl Row {
    /// A cell without its padding. One that the row lacks is empty.
    pub fn cell(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(&[], |cell| cell.trim_ascii())
    }
}

/// A table whose header has been found.
pub struct Sheet<'a> {
    /// The file's name, for messages.
    pub name: String,
    /// Which of the layouts that were asked for it has.
    pub layout: usize,
    /// The columns' names.
    pub header: Cells,
    /// For each column that was asked for, its place in a row.
    pub indexes: Vec<Option<usize>>,
    splitter: Splitter,
    input: Box<dyn Read + 'a>,
    is_at_end: bool,
    /// What has been read. Its first `used` bytes are done with.
    text: Vec<u8>,
    used: usize,
    /// How much of the text is done with.
    pub bytes_used: u64,
    /// The number of the line at `used`, and the byte that ends a line.
    line: usize,
    newline: u8,
    /// In a workbook, a cell of several lines is still in one row.
    is_workbook: bool,
    /// What is known of its column of dates, and the doubt for which later rows have been searched.
    pub dates: Dates,
    searched_for: Doubt,
    /// What went wrong in that search, to be told when its place is reached.
    failure: Option<Error>,
}

/// A row that may be the header.
struct Candidate {
    reading: Reading,
    layout: usize,
    separator: u8,
    start: usize,
    /// Its cells that are not empty.
    width: usize,
}

fn is_blank(cells: &[Vec<u8>]) -> bool {
    cells.iter().all(|cell| cell.trim_ascii().is_empty())
}

impl<'a> Sheet<'a> {
    /// Reads up to the header that has these columns.
    pub fn new(
        name: &str,
        input: impl Into<TableInput<'a>>,
        columns: &[Column],
    ) -> Result<Self, Error> {
        Self::with_layouts(name, input, &[columns])
    }

    /// CSV whose first row is data. It has no columns by name.
    pub(crate) fn without_header(
        name: &str,
        input: Box<dyn Read + 'a>,
        reader: &TableReader,
        separator: u8,
    ) -> Self {
        Self {
            name: name.into(),
            layout: 0,
            header: Cells::new(),
            indexes: Vec::new(),
            splitter: Splitter::new(separator),
            input,
            is_at_end: false,
            text: Vec::new(),
            used: 0,
            bytes_used: 0,
            line: 1,
            newline: b'\n',
            is_workbook: false,
            dates: Dates::of(reader.date_order, []),
            searched_for: Doubt::None,
            failure: None,
        }
    }

    /// Reads up to a header that has one of several sets of columns. The first is preferred.
    pub fn with_layouts(
        name: &str,
        input: impl Into<TableInput<'a>>,
        layouts: &[&[Column]],
    ) -> Result<Self, Error> {
        let sniffed = sniff(input.into(), 4);
        let (start, bytes, reader) = sniffed.map_err(|cause| Error::file(name, cause))?;
        if !workbook::is_packed(&start) {
            let sheet = Self::without_header(name, reader.decode(bytes), &reader, SEPARATORS[0]);
            return sheet.find_header(layouts);
        }
        let book = Workbook::read(bytes, reader.is_upload);
        let mut book = book.map_err(|cause| Error::file(name, cause))?;
        let sheets = book.sheets();
        let mut open = |sheet: &str, most_rows| {
            let name = match sheets.len() {
                1 => name.into(),
                _ => format!("{name}: sheet {}", excerpt(sheet.as_bytes())),
            };
            let csv = book.csv(sheet, most_rows).map_err(|cause| Error::file(&name, cause))?;
            let sheet = Self::without_header(&name, Box::new(Cursor::new(csv)), &reader, b',');
            Self { is_workbook: true, ..sheet }.find_header(layouts)
        };
        let probe =
            |sheet: &str| Ok(open(sheet, 2 * MAX_CSV_TITLE_ROWS)?.next_row(true)?.is_some());
        let chosen = reader.choose_sheet(name, &sheets, probe)?;
        open(&chosen, usize::MAX)
    }

    fn find_header(self, layouts: &[&[Column]]) -> Result<Self, Error> {
        let (name, mut sheet) = (&self.name.clone(), self);
        let best = loop {
            sheet.fill()?;
            let best = sheet.likeliest_header(layouts);
            let is_complete = best.as_ref().is_some_and(|best| best.reading.doubt.0 == 0);
            if is_complete || sheet.is_at_end || sheet.text.len() > MAX_CSV_ROW_BYTES {
                break best;
            }
        };
        let is_sound = |best: &Candidate| {
            let mut header = sheet.text[best.start..].iter().take_while(|byte| **byte != b'\n');
            best.reading.fault.is_none() && header.all(|&byte| byte != 0)
        };
        if !best.as_ref().is_some_and(is_sound) && sheet.text.contains(&0) {
            return Err(Error::file(
                name,
                format_args!("this is not CSV, or {CSV_ENCODING_ADVICE}"),
            ));
        }
        if !best.as_ref().is_some_and(is_sound) {
            sheet.check_first_rows()?;
        }
        let Some(Candidate { reading, layout, separator, start, .. }) = best else {
            sheet.next_row(true)?;
            return Err(Error::file(name, "the table is empty"));
        };
        if !sheet.text.contains(&b'\n') {
            sheet.newline = b'\r';
        }
        sheet.advance(start, sheet.lines_in(start));
        if let Some(fault) = reading.fault {
            let advice = if reading.doubt.0 > 0 { sheet.advice(layouts) } else { String::new() };
            return Err(sheet.error(sheet.line, fault + &advice));
        }
        sheet.layout = layout;
        (sheet.indexes, sheet.splitter) = (reading.indexes, Splitter::new(separator));
        sheet.header = sheet.next_row(true)?.map(|row| row.cells).unwrap_or_default();
        Ok(sheet)
    }

    /// The rows that are not blank in what has been read, each with where it starts.
    fn first_rows(&self, separator: u8) -> impl Iterator<Item = (usize, Cells)> {
        let (mut splitter, mut end) = (Splitter::new(separator), 0);
        let rows = std::iter::from_fn(move || {
            let (cells, length) = splitter.split(&self.text[end..], self.is_at_end).ok()??;
            end += length;
            Some((end - length, cells))
        });
        rows.filter(|(_, cells)| !is_blank(cells))
    }

    /// Fails if a row past a limit is what hides the header.
    fn check_first_rows(&self) -> Result<(), Error> {
        for separator in SEPARATORS {
            let (mut splitter, mut end) = (Splitter::new(separator), 0);
            for _ in 0..=2 * MAX_CSV_TITLE_ROWS {
                match splitter.split(&self.text[end..], self.is_at_end) {
                    Ok(row) => end += row.map_or(0, |(_, length)| length),
                    Err(cause) => return Err(self.error(1 + self.lines_in(end), cause)),
                }
            }
        }
        Ok(())
    }

    /// Of the first rows under each separator, the one that names the columns best.
    fn likeliest_header(&self, layouts: &[&[Column]]) -> Option<Candidate> {
        let best_for = |layout: usize| {
            let separators = if self.is_workbook { &SEPARATORS[..1] } else { &SEPARATORS };
            let candidates = separators.iter().flat_map(|&separator| {
                let rows = self.first_rows(separator).take(MAX_CSV_TITLE_ROWS + 1);
                rows.map(move |(start, cells)| {
                    let reading = read_header(layouts[layout], &cells);
                    // One cell may be a whole row under the wrong separator, or a title.
                    let narrowness = if layout > 0 { usize::MAX - cells.len() } else { 0 };
                    let width = cells.iter().filter(|it| !it.trim_ascii().is_empty()).count();
                    (narrowness, Candidate { reading, layout, separator, start, width })
                })
            });
            let rank = |(narrowness, found): &(usize, Candidate)| {
                (found.reading.doubt, *narrowness, found.start)
            };
            candidates.min_by_key(rank).map(|(_, candidate)| candidate)
        };
        let first = best_for(0)?;
        // A header with some of the first layout's columns means that one. A cell further down
        // that looks like one, such as `x` or `Long Lane`, does not.
        let required = layouts[0].iter().filter(|column| column.is_required).count();
        let (lacking, looseness) = first.reading.doubt;
        let mut others =
            (1..layouts.len()).filter(|_| (lacking, looseness) != (0, 0)).filter_map(best_for);
        let wins = |other: &Candidate| {
            let is_above = other.start < first.start && (lacking > 0 || other.width >= first.width);
            other.reading.doubt.0 == 0 && (lacking == required || is_above)
        };
        others.find(wins).or(Some(first))
    }

    /// What else may be why no header was found.
    fn advice(&self, layouts: &[&[Column]]) -> String {
        let mut advice = String::new();
        for columns in &layouts[1..] {
            let required = columns.iter().filter(|column| column.is_required);
            let names: Vec<_> = required.map(|column| column.name).collect();
            let other = format!("; a header with {} would do too", names.join(","));
            if !advice.contains(&other) {
                advice += &other;
            }
        }
        if self.text.split(|&byte| byte == self.newline).nth(MAX_CSV_TITLE_ROWS + 1).is_some() {
            advice += &format!("; at most {MAX_CSV_TITLE_ROWS} rows of titles may stand above it");
        }
        if str::from_utf8(&self.text).is_err_and(|error| error.error_len().is_some()) {
            advice += &format!("; if it has such a header, {CSV_ENCODING_ADVICE}");
        }
        advice
    }

    /// The place in a row of the column that a user calls `name`.
    pub fn find(&self, name: &str) -> Result<usize, Error> {
        heading::find(&self.header, name)
            .ok_or_else(|| heading::no_such_column(&self.name, &self.header, name))
    }

    /// The next row. Unless it may `wait` for input, only one that has arrived already.
    pub fn next_row(&mut self, wait: bool) -> Result<Option<Row>, Error> {
        loop {
            let line = self.line;
            let row = self.splitter.split(&self.text[self.used..], self.is_at_end);
            match row.map_err(|cause| self.error(line, cause))? {
                Some((cells, length)) => {
                    let is_one_row = self.is_workbook && !cells.is_empty();
                    self.advance(length, if is_one_row { 1 } else { self.lines_in(length) });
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
        self.indexes[column].map_or(&[], |index| row.cell(index))
    }

    /// A cell of the column at `index`, with any date written year first. If it may be read in two
    /// ways, the rows to come are searched for one that may not.
    pub fn in_iso<'c>(&mut self, cell: &'c [u8], index: usize) -> Result<Cow<'c, [u8]>, String> {
        self.dates.observe(cell);
        let doubt = self.dates.doubt(cell);
        if doubt > self.searched_for {
            self.searched_for = doubt;
            self.search_dates(index, doubt == Doubt::Real);
        }
        self.dates.in_iso(cell)
    }

    /// Unless it may `wait` for input, it searches only the rows that have arrived.
    fn search_dates(&mut self, index: usize, wait: bool) {
        let mut ahead = 0;
        while self.dates.is_open() && ahead < MAX_DATE_LOOKAHEAD_BYTES && self.failure.is_none() {
            match self.splitter.split(&self.text[self.used + ahead..], self.is_at_end) {
                Ok(Some((cells, length))) => {
                    self.dates.observe(cells.get(index).map_or(&[], |cell| cell));
                    ahead += length;
                }
                Ok(None) if wait && !self.is_at_end => self.failure = self.fill().err(),
                _ => return,
            }
        }
    }

    /// All the columns of the address whose main one is the `column`th that was asked for.
    pub fn address(&self, column: usize, end: End) -> AddressColumns {
        let main = self.indexes[column];
        main.map(|main| AddressColumns::of(&self.header, main, end)).unwrap_or_default()
    }

    /// The decimal mark of the spreadsheets that write this separator.
    pub fn decimal_mark(&self) -> char {
        if self.splitter.separator == b';' { ',' } else { '.' }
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

    /// An error that names the file and a line.
    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::file(&self.name, format_args!("line {line}: {cause}"))
    }

    /// The ends of lines in the next `length` bytes.
    fn lines_in(&self, length: usize) -> usize {
        self.text[self.used..][..length].iter().filter(|&&byte| byte == self.newline).count()
    }

    fn advance(&mut self, length: usize, lines: usize) {
        self.line += lines;
        self.used += length;
        self.bytes_used += length as u64;
    }

    fn fill(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.text.drain(..std::mem::take(&mut self.used));
        let kept = self.text.len();
        self.text.resize(kept + READ_BYTES, 0);
        let read = loop {
            match self.input.read(&mut self.text[kept..]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        self.text.truncate(kept + read.as_ref().unwrap_or(&0));
        self.is_at_end = read.map_err(|cause| Error::file(&self.name, cause))? == 0;
        Ok(())
    }
}
