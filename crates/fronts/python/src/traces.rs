//! Matching GPS traces, and learning from them.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use route_router::{Error, LearningReport, MatchOptions, TableReader, TraceOptions, Traces};
use serde_json::{Value, json};

/// The text of a file of traces, or its path.
#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedBytes),
    File(PathBuf),
}

impl Source {
    pub fn read(&self, id_column: Option<&str>, reader: &TableReader) -> Result<Traces, Error> {
        let mut options = TraceOptions::default();
        options.id_column = id_column.map(String::from);
        match self {
            Self::Text(text) => Traces::read("points", reader.text(&text[..]), &options),
            Self::File(path) => {
                let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
                Traces::read(&path.display().to_string(), reader.input(file), &options)
            }
        }
    }
}

/// From the noise in metres and the longest gap in seconds.
pub fn options((noise_m, max_gap_s): (Option<f64>, Option<f64>)) -> Result<MatchOptions, Error> {
    let mut options = MatchOptions::default();
    (options.noise_m, options.max_gap_s) = (noise_m, max_gap_s);
    options.check().map(|()| options)
}

pub fn report(report: &LearningReport) -> Value {
    json!({
        "traces": report.traces,
        "fixes": report.fixes,
        "used_fixes": report.used_fixes,
        "untimed_fixes": report.untimed_fixes,
        "parked_fixes": report.parked_fixes,
        "driven_m": report.driven_m,
        "covered_m": report.covered_m,
        "coverage": report.coverage,
        "main_road_coverage": report.main_road_coverage,
        "unseen_periods": report.unseen_periods,
        "held_out": report.held_out.as_ref().map(|errors| json!({
            "drives": errors.drives,
            "learnt_error": errors.learnt_error,
            "typical_error": errors.typical_error,
            "free_error": errors.free_error,
            "on_route": errors.on_route,
            "on_route_by_speeds": errors.on_route_by_speeds,
        })),
    })
}
