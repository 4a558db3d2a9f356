//! How the tables of one question are read: their encoding, their sheets and the order of their dates.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use route_graph::Error;

use crate::cells::{self, excerpt};
use crate::dates::{DateOrder, Dates};
use crate::heading::Heading;
use crate::limits::MAX_UPLOAD_BYTES;
use crate::open::{gunzipped, peek};
use crate::places::Role;
use crate::time::Time;

/// Unless a sheet is asked for, no more than these are tried.
const MOST_SHEETS_TRIED: usize = 100;
const VEHICLE_WORDS: &str = "vehicles vehicle vans van trucks lorries fleet drivers fahrzeuge \
    fuhrpark véhicules vehículos veicoli veículos";

/// Says how to read the tables of one question, where their contents do not.
///
/// Any function that takes a [`TableInput`] also takes plain bytes. Those are UTF-8, or a workbook
/// of which the first sheet with the right columns is read.
#[derive(Clone, Debug, Default)]
pub struct TableReader {
    encoding: Option<&'static Encoding>,
    pub(crate) date_order: Option<DateOrder>,
    pub(crate) is_upload: bool,
    pub(crate) role: Role,
    sheets: Arc<Mutex<Sheets>>,
}

#[derive(Debug, Default)]
struct Sheets {
    wanted: Vec<Wanted>,
    notices: Vec<String>,
}

#[derive(Debug)]
struct Wanted {
    name: String,
    is_read: bool,
    /// Why a sheet of that name would not do.
    fault: Option<String>,
    /// Which sheets a workbook had instead.
    others: Option<String>,
}

/// The bytes of a table, and how to read them. Any [`Read`] converts into one.
pub struct TableInput<'a> {
    pub(crate) bytes: Box<dyn Read + 'a>,
    pub(crate) reader: TableReader,
}

impl<'a, R: Read + 'a> From<R> for TableInput<'a> {
    fn from(bytes: R) -> Self {
        TableReader::default().input(bytes)
    }
}

impl TableReader {
    /// Reads CSV in a code page, such as `windows-1252`, `latin2` or `shift_jis`, unless the file
    /// starts with a byte-order mark.
    pub fn with_encoding(mut self, name: &str) -> Result<Self, Error> {
        let label = name.trim().to_ascii_lowercase();
        let label = label.trim_end_matches("-sig");
        let labels = [label.into(), label.replace('_', "-"), label.replace(['_', '-'], "")];
        let named = labels.iter().find_map(|it| Encoding::for_label_no_replacement(it.as_bytes()));
        let number = labels[2].trim_start_matches("cp").parse().ok();
        let encoding = named.or(number.and_then(codepage::to_encoding_no_replacement));
        let encoding = encoding.ok_or_else(|| {
            Error::usage(format_args!(
                "the option `encoding` takes a name such as windows-1252, iso-8859-2, macintosh, \
                 shift_jis or gbk, and {} is none that is known",
                excerpt(name.as_bytes())
            ))
        })?;
        self.encoding = Some(encoding).filter(|&encoding| encoding != UTF_8);
        Ok(self)
    }

    /// Reads these sheets. Each workbook gives the first of them that has the right columns and
    /// that no earlier table has taken.
    pub fn with_sheets(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let wanted = |name| Wanted { name, is_read: false, fault: None, others: None };
        let wanted = names.into_iter().map(Into::into).map(wanted).collect();
        Self { sheets: Arc::new(Sheets { wanted, notices: Vec::new() }.into()), ..self }
    }

    /// Reads a date such as `03/07/2026` in this order, whatever its column shows.
    pub fn with_date_order(self, order: DateOrder) -> Self {
        Self { date_order: Some(order), ..self }
    }

    /// For files from another machine: one may inflate to 128 MiB. A workbook may be an eighth of the
    /// usual size, and no `.xls`, whose size in memory cannot be told beforehand.
    pub fn for_uploads(self) -> Self {
        Self { is_upload: true, ..self }
    }

    /// A file's bytes, to be read in this way.
    pub fn input<'a>(&self, bytes: impl Read + 'a) -> TableInput<'a> {
        TableInput { bytes: Box::new(bytes), reader: self.clone() }
    }

    /// As [`TableReader::input`], for text that is known to be UTF-8.
    pub fn text<'a>(&self, text: impl Read + 'a) -> TableInput<'a> {
        Self { encoding: None, ..self.clone() }.input(text)
    }

    /// The times of one column, of which any may show whether all have the day or the month first.
    pub fn times(&self, column: &[impl AsRef<str>]) -> Vec<Result<Time, Error>> {
        let column = || column.iter().map(|cell| cell.as_ref().as_bytes());
        let dates = Dates::of(self.date_order, column());
        let time = |cell| cells::time(&dates.in_iso(cell)?);
        column().map(|cell| time(cell).map_err(Error::usage)).collect()
    }

    /// Call this once all tables are open. It fails if a sheet that was asked for has not been read,
    /// and says where one was chosen among several.
    pub fn finish(&self) -> Result<Vec<String>, Error> {
        let mut sheets = self.sheets();
        match sheets.wanted.iter().find(|wanted| !wanted.is_read) {
            Some(wanted) => Err(wanted.error()),
            None => Ok(std::mem::take(&mut sheets.notices)),
        }
    }

    fn sheets(&self) -> MutexGuard<'_, Sheets> {
        self.sheets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn decode<'a>(&self, bytes: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        match self.encoding {
            None => bytes,
            known => Box::new(DecodeReaderBytesBuilder::new().encoding(known).build(bytes)),
        }
    }

    /// Which of a workbook's sheets to read. Each has its name, and whether it is visible. `probe`
    /// fails for one that lacks the columns, and otherwise says whether it has any rows.
    pub(crate) fn choose_sheet(
        &self,
        file: &str,
        sheets: &[(String, bool)],
        mut probe: impl FnMut(&str) -> Result<bool, Error>,
    ) -> Result<String, Error> {
        let Sheets { wanted, notices } = &mut *self.sheets();
        let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.0.as_str()));
        let mut turns = Vec::from_iter(0..wanted.len());
        turns.sort_by_key(|&at| wanted[at].is_read);
        for at in turns {
            let wanted = &mut wanted[at];
            let Some(name) = crate::heading::find(&names, &wanted.name).map(|at| names[at]) else {
                wanted.others = Some(format!("{file} has {}", crate::heading::listed(&names)));
                continue;
            };
            // A plan's two tables may share a workbook, and a sheet may be named for just one.
            let is_for_other_table = match self.role {
                Role::Any => false,
                Role::Orders => is_of_vehicles(name) && !names.iter().all(|it| is_of_vehicles(it)),
                Role::Vehicles => wanted.is_read && names.iter().any(|it| is_of_vehicles(it)),
            };
            if is_for_other_table {
                continue;
            }
            match probe(name) {
                Ok(_) => {
                    wanted.is_read = true;
                    return Ok(name.into());
                }
                Err(error) => wanted.fault = Some(error.to_string()),
            }
        }
        let (mut fitting, mut first_fault) = (Vec::new(), None);
        for (name, _) in sheets.iter().filter(|sheet| sheet.1).take(MOST_SHEETS_TRIED) {
            match probe(name) {
                Ok(has_rows) => {
                    let is_misnamed = is_of_vehicles(name) != (self.role == Role::Vehicles);
                    fitting.push(((!has_rows, is_misnamed), name))
                }
                Err(error) => drop(first_fault.get_or_insert(error)),
            }
        }
        fitting.sort_by_key(|&(doubt, _)| doubt);
        match fitting[..] {
            [] => {
                let asked = wanted.iter().find(|wanted| !wanted.is_read).map(Wanted::error);
                Err(asked.or(first_fault).unwrap_or_else(|| Error::file(file, "it has no sheet")))
            }
            [(best, name), (next, rival), ..] if best == next => {
                let [taken, rival] = [name, rival].map(|name| excerpt(name.as_bytes()));
                notices.push(format!(
                    "{file}: the sheet {taken} is read, not {rival}; the option `sheet` chooses"
                ));
                Ok(name.clone())
            }
            [(_, name), ..] => Ok(name.clone()),
        }
    }
}

impl Wanted {
    fn error(&self) -> Error {
        let name = excerpt(self.name.as_bytes());
        match (&self.fault, &self.others) {
            (Some(fault), _) => Error::new(route_graph::ErrorKind::File, fault),
            (_, Some(others)) => {
                Error::usage(format_args!("no table is read from a sheet named {name}; {others}"))
            }
            _ => Error::usage(format_args!(
                "the option `sheet` names {name}, but no workbook is given to read it from"
            )),
        }
    }
}

fn is_of_vehicles(sheet: &str) -> bool {
    let words = Heading::new(sheet.as_bytes()).words;
    VEHICLE_WORDS.split_whitespace().any(|word| words.iter().any(|own| own == word))
}

/// An input's bytes as they are, and how to read them.
pub fn parts(input: TableInput<'_>) -> (Box<dyn Read + '_>, TableReader) {
    (input.bytes, input.reader)
}

/// The first `count` bytes of an input that may be gzipped or have a byte-order mark, and its
/// [`parts`]. A code page is still to be decoded, since it is not meant for GeoJSON or XML.
pub fn sniff(
    input: TableInput<'_>,
    count: u64,
) -> io::Result<(Vec<u8>, Box<dyn Read + '_>, TableReader)> {
    let TableInput { bytes, mut reader } = input;
    let bytes = gunzipped(bytes)?;
    let bytes =
        if reader.is_upload { Box::new(Upload(bytes.take(MAX_UPLOAD_BYTES))) } else { bytes };
    let (mark, bytes) = peek(bytes, 3)?;
    reader.encoding = reader.encoding.filter(|_| Encoding::for_bom(&mark).is_none());
    let (start, bytes) = peek(DecodeReaderBytes::new(bytes), count)?;
    Ok((start, Box::new(bytes), reader))
}

/// Fails at its limit, where [`io::Take`] would just end.
struct Upload<R>(io::Take<R>);

impl<R: Read> Read for Upload<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let most = MAX_UPLOAD_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a file that is sent inflates to at most {most} MiB"
            )));
        }
        self.0.read(buffer)
    }
}
