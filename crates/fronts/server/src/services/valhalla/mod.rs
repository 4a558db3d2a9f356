//! Valhalla's API. Its requests become the options that OSRM's services have, and the same code
//! answers them, so only the reading and the writing are here.

mod costing;
mod edges;
mod filter;
mod isochrone;
mod locations;
mod maneuver;
mod matrix;
mod query;
mod routes;
pub mod status;
mod traces;
mod trip;
mod warnings;

use axum::response::Response;

use super::osrm::common::WIDER_SEARCH;
use super::service::{Job, Service, Workload};
use crate::reply::{Code, Refusal, Result};
use crate::request::params::Payload;
use crate::request::parse::ParsedRequest;
use crate::request::url::Url;
use crate::served::Served;
use crate::settings::Settings;
use query::Query;

/// It may be called again, without what the request only prefers.
type Answer = Box<dyn Fn(&Job) -> Result<Response> + Send>;

pub struct Action {
    /// What metrics and the log call it. After the prefix comes its path.
    pub label: &'static str,
    pub summary: &'static str,
    read: fn(&mut Query<'_>) -> Result<(Workload, Answer)>,
}

#[rustfmt::skip]
pub static ACTIONS: [Action; 6] = [
    Action { label: "valhalla-route", read: routes::read_route, summary: "The best route through some locations" },
    Action { label: "valhalla-optimized_route", read: routes::read_optimized, summary: "The same, in the best order between the first and the last" },
    Action { label: "valhalla-sources_to_targets", read: matrix::read, summary: "Times and distances from each source to each target" },
    Action { label: "valhalla-isochrone", read: isochrone::read, summary: "The areas within some minutes or kilometres" },
    Action { label: "valhalla-trace_route", read: traces::read_route, summary: "A trace as a route with directions" },
    Action { label: "valhalla-trace_attributes", read: traces::read_attributes, summary: "The roads that a trace took" },
];

pub fn action_of(url: &Url<'_>) -> Option<&'static Action> {
    url.is_bare().then(|| ACTIONS.iter().find(|action| action.name() == url.service)).flatten()
}

impl Action {
    pub fn name(&self) -> &'static str {
        self.label.trim_start_matches("valhalla-")
    }

    pub fn parse(
        &self,
        query: &str,
        content: Payload,
        served: &Served,
        settings: &Settings,
    ) -> Result<ParsedRequest> {
        let mut query = Query::new(query, content, served, settings)?;
        let costing = costing::read(&mut query)?;
        let (work, answer) = (self.read)(&mut query)?;
        let Query { params, request, places, mut warnings, id, .. } = query;
        warnings.of_unread("", params);
        let changes_weights = costing.changes_weights;
        let answer = move |job: &Job| {
            let mut job = job.clone();
            job.more.extend(id.map(|id| ("id".into(), id.into())));
            costing.answer(job, warnings, &answer)
        };
        Ok(ParsedRequest { service: Service::new(work, answer), request, places, changes_weights })
    }
}

/// A refusal with one of Valhalla's codes.
fn refused(error_code: u16, message: impl std::fmt::Display) -> Refusal {
    Code::InvalidValue.because(message).with_error_code(error_code)
}

/// Gives a refusal the nearest of Valhalla's codes, if it has none yet.
pub fn coded(mut refusal: Refusal) -> Refusal {
    refusal.message = refusal.message.replace(WIDER_SEARCH, "search_cutoff raises the limit");
    let error_code = match refusal.code {
        Code::InvalidQuery => 100,
        Code::InvalidMethod => 101,
        Code::TooBig => 150,
        Code::NoSegment => 171,
        Code::NoRoute | Code::NoTrips => 442,
        Code::NoMatch => 444,
        _ => 199,
    };
    refusal.with_error_code(error_code)
}
