//! A result that can be written in several formats.

use std::io;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use route_router::Error;

use crate::errors::unwrapped;
use crate::work;

type Writer = dyn Fn(&str, &mut Vec<u8>) -> io::Result<()> + Send + Sync;

#[pyclass(frozen)]
pub struct Document {
    /// The usual one first.
    #[pyo3(get)]
    formats: &'static [&'static str],
    #[pyo3(get)]
    notices: Vec<String>,
    writer: Box<Writer>,
}

impl Document {
    /// `writer` is given only names among `formats`.
    pub fn new(
        formats: &'static [&'static str],
        notices: Vec<String>,
        writer: impl Fn(&str, &mut Vec<u8>) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { formats, notices, writer: Box::new(writer) }
    }
}

#[pymethods]
impl Document {
    fn write<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let text = work::run(py, 0, None, |_, _| {
            if !self.formats.contains(&format) {
                let known = self.formats.join(", ");
                let refusal =
                    format!("this cannot be written as {format}; the format may be {known}");
                return Err(Error::usage(refusal));
            }
            let mut text = Vec::new();
            (self.writer)(format, &mut text).map(|()| text).map_err(unwrapped)
        })?;
        Ok(PyBytes::new(py, &text))
    }
}
