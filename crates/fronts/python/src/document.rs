//! A result that can be written in several formats, and writing a file.

use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use route_router::{Error, Format, Notice, Replacement};

use crate::errors::raise;
use crate::work;

type Writer = dyn Fn(Format, &mut Vec<u8>) -> Result<(), Error> + Send + Sync;

#[pyclass(frozen)]
pub struct Document {
    /// The usual one first.
    #[pyo3(get)]
    formats: Vec<&'static str>,
    #[pyo3(get)]
    notices: Vec<String>,
    writer: Box<Writer>,
}

impl Document {
    pub fn new(
        formats: &[Format],
        notices: Vec<String>,
        writer: impl Fn(Format, &mut Vec<u8>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let formats = formats.iter().map(|format| format.name()).collect();
        Self { formats, notices, writer: Box::new(writer) }
    }
}

#[pymethods]
impl Document {
    fn write<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let text = work::run(py, 0, None, |_| {
            let mut text = Vec::new();
            (self.writer)(format.parse()?, &mut text).map(|()| text)
        })?;
        Ok(PyBytes::new(py, &text))
    }
}

/// The format in which to save a result that has these `formats`.
#[pyfunction]
pub fn format_for(
    path: PathBuf,
    asked: Option<&str>,
    formats: Vec<String>,
) -> PyResult<&'static str> {
    let choose = || {
        let formats = formats.iter().map(|name| name.parse()).collect::<Result<Vec<_>, _>>()?;
        Format::for_file(&path, asked.map(str::parse).transpose()?, &formats)
    };
    choose().map(Format::name).map_err(raise)
}

pub fn texts(notices: &[Notice]) -> Vec<String> {
    notices.iter().map(Notice::to_string).collect()
}

/// Writes a file. An earlier one stays whole until the new one is.
#[pyfunction]
pub fn replace(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    let written = py.detach(|| {
        let mut draft = Replacement::new(&path)?;
        draft.file().write_all(contents)?;
        draft.commit()
    });
    written.map_err(|cause| raise(Error::file(path, format_args!("cannot be written: {cause}"))))
}
