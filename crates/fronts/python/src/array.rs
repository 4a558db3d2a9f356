//! Numbers to and from NumPy.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use route_graph::digits::tenths;

/// Numbers that `numpy.asarray` takes over without a copy. Only NumPy touches them from then on.
#[pyclass(frozen)]
pub struct Array {
    address: usize,
    length: usize,
    /// As NumPy spells a type, such as `f8`.
    kind: &'static str,
    _numbers: Box<dyn Send + Sync>,
}

pub trait Number: Send + Sync + 'static {
    const KIND: &'static str;
}

impl Number for f64 {
    const KIND: &'static str = "f8";
}

impl Number for i64 {
    const KIND: &'static str = "i8";
}

impl Number for u8 {
    const KIND: &'static str = "u1";
}

impl<T: Number> FromIterator<T> for Array {
    fn from_iter<I: IntoIterator<Item = T>>(numbers: I) -> Self {
        let mut numbers = Vec::from_iter(numbers);
        let (address, length) = (numbers.as_mut_ptr().expose_provenance(), numbers.len());
        Self { address, length, kind: T::KIND, _numbers: Box::new(numbers) }
    }
}

impl Array {
    /// Metres or seconds, rounded as every format rounds them. NaN stays NaN.
    pub fn rounded(figures: impl IntoIterator<Item = f64>) -> Self {
        let round = |figure: f64| if figure.is_nan() { figure } else { tenths(figure) };
        figures.into_iter().map(round).collect()
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let order = if cfg!(target_endian = "little") { '<' } else { '>' };
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.length,))?;
        interface.set_item("typestr", format!("{order}{}", self.kind))?;
        interface.set_item("data", (self.address, false))?;
        Ok(interface)
    }
}

/// The numbers in the bytes of an array of `float64`.
pub fn floats(bytes: &[u8]) -> impl ExactSizeIterator<Item = f64> {
    bytes.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes))
}
