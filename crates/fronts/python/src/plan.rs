//! A fleet's plan.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use route_router::{Cancel, Error, Extras, Places, PlanOptions, Router, VroomProblem};

use crate::document::{Document, texts};
use crate::reader::{Input, Reader};

/// The orders or the problem; the vehicles, unless it is a problem; the column of the orders' ids;
/// the date; the seconds; and how to read the tables.
#[derive(FromPyObject)]
pub struct Question(Input, Option<Input>, Option<String>, Option<String>, Option<f64>, Py<Reader>);

/// The document, and the totals by name.
pub type Answer = (Document, Vec<(&'static str, f64)>);

impl Question {
    pub fn answer(self, router: &Router, extras: Extras, stop: Cancel) -> Result<Answer, Error> {
        let Self(input, vehicles, id_column, date, seconds, reader) = self;
        let reader = &reader.get().0;
        if seconds.is_some_and(|seconds| !(0.0..=1e6).contains(&seconds)) {
            return Err(Error::usage("seconds: expected 0 to a million"));
        }
        let mut options = PlanOptions::default();
        options.until = seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds));
        (options.date, options.stop, options.reads_files) = (date, Some(stop), true);
        let (plan, remarks) = match vehicles {
            Some(vehicles) => {
                let ids = id_column.as_deref();
                let orders = Places::read_orders(&input.0, input.table(reader), ids.as_slice())?;
                let vehicles = Places::read_vehicles(&vehicles.0, vehicles.table(reader))?;
                let remarks = reader.finish()?;
                (router.plan(&orders, &vehicles, &options)?, remarks)
            }
            None => {
                let (problem, remarks) =
                    (VroomProblem::read(&input.0, &input.1[..])?, reader.finish()?);
                (problem.solve(Some(router), &options)?, remarks)
            }
        };
        let totals = plan.totals();
        let figures = vec![
            ("vehicles", totals.vehicles as f64),
            ("served", totals.served as f64),
            ("left_out", totals.left_out as f64),
            ("distance_m", totals.distance_m),
            ("duration_s", totals.duration_s),
            ("service_s", totals.service_s),
            ("wait_s", totals.wait_s),
            ("break_s", totals.break_s),
        ];
        let (formats, notices) = (plan.formats(), [remarks, texts(plan.notices())].concat());
        Ok((
            Document::new(formats, notices, move |format, out| plan.write(format, out, &extras)),
            figures,
        ))
    }
}
