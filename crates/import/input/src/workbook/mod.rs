//! The sheets of an `.xlsx`, `.xls` or `.ods`, as CSV. So one reader finds the header of any table.

mod bounds;
mod text;

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx};
use zip::ZipArchive;

use bounds::Bounds;
use text::Text;

const ZIP: &[u8] = b"PK\x03\x04";
/// Microsoft's compound file, which is an `.xls`, or holds an `.xlsx` that has a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";
const XLSX_PART: &str = "[Content_Types].xml";
const ODS_PART: &str = "content.xml";

pub(crate) struct Workbook {
    sheets: Sheets<Cursor<Vec<u8>>>,
    bounds: Bounds,
}

/// Whether a file that starts so is packed as workbooks are.
pub fn is_packed(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND)
}

/// Whether a zip that has a file of this name is an office document.
pub fn is_part(name: &str) -> bool {
    [XLSX_PART, ODS_PART].contains(&name)
}

fn damaged(cause: impl Display) -> String {
    let cause = String::from_iter(cause.to_string().chars().filter(|c| !c.is_control()).take(200));
    format!("this is no .xlsx, .xls or .ods, or it is damaged or has a password ({cause})")
}

impl Workbook {
    pub fn read(input: impl Read, is_upload: bool) -> Result<Self, String> {
        let bounds = Bounds::new(is_upload);
        let bytes = bounds.read(input)?;
        let sheets = if bytes.starts_with(ZIP) {
            let mut zip = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
            let [is_xlsx, is_ods] =
                [XLSX_PART, ODS_PART].map(|it| zip.index_for_name(it).is_some());
            if !is_xlsx && !is_ods {
                return Err("this zip is no workbook; unpack it".into());
            }
            bounds.check_unpacked(&mut zip, bytes.len())?;
            if is_ods {
                bounds.check_repeats(zip.by_name(ODS_PART).map_err(damaged)?)?;
                Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?)
            } else {
                Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)
            }
        } else if is_upload {
            return Err("a server does not read .xls; save it as .xlsx with no password".into());
        } else {
            let mut options = XlsOptions::default();
            options.max_cells = bounds.held_cells;
            Sheets::Xls(Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| {
                match cause {
                    XlsError::CellLimitExceeded { .. } => bounds.too_many_cells(),
                    cause => damaged(cause),
                }
            })?)
        };
        Ok(Self { sheets, bounds })
    }

    /// The name of each sheet of cells, and whether it is visible.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = self.sheets.sheets_metadata().iter();
        let sheets = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    /// A sheet as CSV, up to a number of rows that are not blank.
    pub fn csv(&mut self, name: &str, most_rows: usize) -> Result<Vec<u8>, String> {
        let mut text = Text::new(self.bounds.bytes, most_rows);
        if let Sheets::Xlsx(book) = &mut self.sheets {
            // Cell by cell, so that one stray cell in a far corner takes no memory for those between.
            let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
            while !text.is_full()
                && let Some(cell) = cells.next_cell().map_err(damaged)?
            {
                let (row, column) = cell.get_position();
                text.push(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
        } else {
            let range = self.sheets.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                if !text.is_full() {
                    text.push(top as usize + row, left as usize + column, value)?;
                }
            }
        }
        Ok(text.finish())
    }
}
