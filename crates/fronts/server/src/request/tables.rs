//! The options for a table that a request carries.

use route_router::{Error, TableReader};

use super::params::Params;
use crate::reply::Result;

pub fn reader(params: &mut Params<'_>) -> Result<TableReader> {
    let sheets = params.list("sheet", &[], |given| given.text().map(String::from))?;
    let reader = TableReader::default().for_uploads().with_sheets(sheets);
    let order = params.value("date_order", |given| Ok(given.text()?.parse()?))?;
    let reader = order.into_iter().fold(reader, TableReader::with_date_order);
    let encoding =
        params.value("encoding", |given| Ok(reader.clone().with_encoding(&given.text()?)?))?;
    Ok(encoding.unwrap_or(reader))
}

/// Nobody reads a remark to a program, so a workbook with several fitting sheets is refused.
pub fn finish(reader: &TableReader) -> std::result::Result<(), Error> {
    match reader.finish()?.is_empty() {
        true => Ok(()),
        false => {
            Err(Error::usage("several sheets have the columns; choose with the option `sheet`"))
        }
    }
}
