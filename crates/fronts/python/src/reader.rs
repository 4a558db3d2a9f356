//! How the tables of one call are read.

use pyo3::prelude::*;
use route_router::{TableInput, TableReader};

use crate::errors::raise;

#[pyclass(frozen)]
pub struct Reader(pub TableReader);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        sheets: Vec<String>,
        encoding: Option<&str>,
        date_order: Option<&str>,
    ) -> PyResult<Self> {
        let order = date_order.map(str::parse).transpose().map_err(raise)?;
        let reader = TableReader::default().with_sheets(sheets);
        let reader = order.into_iter().fold(reader, TableReader::with_date_order);
        encoding.into_iter().try_fold(reader, TableReader::with_encoding).map(Self).map_err(raise)
    }

    fn finish(&self) -> PyResult<Vec<String>> {
        self.0.finish().map_err(raise)
    }
}

/// A table or a problem: its name for messages, its bytes, and whether those are a file's.
#[derive(FromPyObject)]
pub struct Input(pub String, pub Vec<u8>, bool);

impl Input {
    pub fn table(&self, reader: &TableReader) -> TableInput<'_> {
        if self.2 { reader.input(&self.1[..]) } else { reader.text(&self.1[..]) }
    }
}
