//! Lists of places, and the columns of a table that hold them.

use std::fs::File;
use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use route_router::{Columns, Error, ErrorKind, Place};

use crate::errors::raise;
use crate::reader::Reader;
use crate::work;

#[pyclass(frozen)]
pub struct Places(pub route_router::Places);

#[pymethods]
impl Places {
    /// From rows of latitude and longitude.
    #[staticmethod]
    fn of_degrees(py: Python<'_>, name: &str, degrees: PyReadonlyArray2<'_, f64>) -> Self {
        // Another thread may change the array once the interpreter is free.
        let degrees = Vec::from_iter(degrees.as_array().iter().copied());
        let places = || degrees.as_chunks().0.iter().map(|&[lat, lon]| Place::at(lat, lon));
        py.detach(|| Self(route_router::Places::new(name, places())))
    }

    /// From names, addresses, or coordinates in words.
    #[staticmethod]
    fn of_texts(name: &str, texts: Vec<String>) -> Self {
        Self(route_router::Places::new(name, texts.iter().map(|text| Place::from_text(text))))
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        id_column: Option<&str>,
        reader: &Reader,
    ) -> PyResult<Self> {
        work::run(py, 0, None, |_| {
            let file = File::open(&path).map_err(|cause| Error::file(&path, cause))?;
            let input = (path.display().to_string(), reader.0.input(file));
            Ok(Self(route_router::Places::read_all([input], id_column.as_slice())?.remove(0)))
        })
    }

    fn with_ids(&self, name: &str, ids: Vec<String>) -> Self {
        let places = self.0.iter().zip(ids).map(|(place, id)| place.clone().with_id(id));
        Self(route_router::Places::new(name, places))
    }

    fn ids(&self) -> Vec<String> {
        self.0.iter().map(|place| place.id().into()).collect()
    }

    fn weights(&self, column: &str) -> PyResult<Vec<f64>> {
        self.0.weights(column).map_err(raise)
    }

    /// Latitudes and longitudes in turn, with NaN for a place that has none.
    fn degrees<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let pair = |place: &Place| {
            place.waypoint().map_or([f64::NAN; 2], |at| [at.place.lat(), at.place.lon()])
        };
        PyArray1::from_iter(py, self.0.iter().flat_map(pair))
    }

    /// What each address was taken for, once they have been looked up.
    fn labels(&self) -> Option<Vec<&str>> {
        self.0.has_addresses().then(|| self.0.iter().map(Place::label).collect())
    }

    /// Raises the first place's error if there are places, and none of them could be read.
    fn check_any_readable(&self) -> PyResult<()> {
        let flaw =
            |place: &Place| place.waypoint().err().filter(|error| error.kind() == ErrorKind::Usage);
        match self.0.first().and_then(flaw) {
            Some(first) if self.0.iter().all(|place| flaw(place).is_some()) => {
                Err(raise(Error::usage(format_args!("{}: {first}", self.0.origin(0)))))
            }
            _ => Ok(()),
        }
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}

/// Whether a table has addresses, and the indexes of the columns that hold its places.
#[pyfunction]
pub fn place_columns(name: &str, headings: Vec<String>) -> PyResult<(bool, Vec<usize>)> {
    let columns =
        Columns::of_places(name, &headings).map_err(|error| raise(Error::usage(error)))?;
    Ok((columns.has_addresses, columns.indexes))
}

/// Each row's address on one line, from just the columns that it is spread over.
#[pyfunction]
pub fn join_addresses(headings: Vec<String>, rows: Vec<Vec<String>>) -> Vec<String> {
    Columns::join_addresses(&headings, &rows)
}

/// The indexes of a table's four coordinates, and those of each of its two addresses if it has such.
#[pyfunction]
pub fn trip_columns(headings: Vec<String>) -> PyResult<(Vec<usize>, Vec<Vec<usize>>)> {
    let columns =
        Columns::of_trips("trips", &headings).map_err(|error| raise(Error::usage(error)))?;
    Ok((columns.indexes, columns.addresses))
}

/// The index of the obvious column of ids.
#[pyfunction]
pub fn id_column(headings: Vec<String>) -> Option<usize> {
    Columns::id(&headings)
}

/// The indexes of the obvious columns of traces' ids and times.
#[pyfunction]
pub fn trace_columns(headings: Vec<String>) -> (Option<usize>, Option<usize>) {
    (Columns::trace_id(&headings), Columns::trace_time(&headings))
}
