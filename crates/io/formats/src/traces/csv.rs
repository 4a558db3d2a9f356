//! Traces from CSV: a row for each fix.

use std::io::Read;

use route_graph::Error;
use route_input::cells::{self, Flaw};
use route_input::columns::Column;
use route_input::sheet::Sheet;

use super::intake::Intake;
use super::names;

pub(super) fn read(
    name: &str,
    input: impl Read,
    id_column: Option<&str>,
    intake: &mut Intake,
) -> Result<(), Error> {
    let mut sheet = Sheet::new(name, input, &[Column::LAT, Column::LON])?;
    let headings: Vec<_> = sheet.header.iter().map(|cell| String::from_utf8_lossy(cell)).collect();
    let headings = || headings.iter().map(AsRef::as_ref);
    let id = id_column.map(|name| sheet.find(name)).transpose()?.or(names::id(headings(), None));
    let [date, time] = names::date_and_time(headings());
    let mut joined = Vec::new();
    while let Some(row) = sheet.next_row(true)? {
        let cell = |index: Option<usize>| index.map_or(&[][..], |index| row.cell(index));
        let mut time = cell(time.or(date));
        if date.is_some() && time.iter().take(3).any(|&byte| byte == b':') {
            joined.clear();
            joined.extend([cell(date), b" ", time].into_iter().flatten());
            time = &joined;
        }
        let place = sheet.check_width(&row).map_err(Flaw::from);
        let place = place.and_then(|()| cells::place(sheet.cell(&row, 0), sheet.cell(&row, 1)));
        let pushed = intake
            .trace_of(cell(id))
            .and_then(|trace| intake.push(trace, place, time, format_args!("line {}", row.line)));
        pushed.map_err(|cause| sheet.error(row.line, cause))?;
    }
    Ok(())
}
