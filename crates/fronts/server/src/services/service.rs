//! What every service is, and what it is given.

use axum::body::Bytes;
use axum::response::Response;
use route_router::settings::{Given, Request};
use route_router::{Choices, Error, Extras, NoticeKind, Options, Place, Router, Waypoint};

use super::format::Format;
use crate::queues::SMALL;
use crate::reply::{Code, Result};
use crate::request::params::Params;
use crate::settings::Settings;

/// A service, with the options that one request gave it.
pub struct Service {
    pub work: Workload,
    pub answer: Box<Answer>,
}

type Answer = dyn FnOnce(&Job) -> Result<Response> + Send;

impl Service {
    pub fn new(
        work: Workload,
        answer: impl FnOnce(&Job) -> Result<Response> + Send + 'static,
    ) -> Self {
        Self { work, answer: Box::new(answer) }
    }
}

/// A rough measure of what a request takes.
#[derive(Clone, Copy)]
pub struct Workload {
    /// In places. It decides the queue.
    pub size: usize,
    /// How many searches a hierarchy would speed up.
    pub searches: usize,
    /// Whether, with a hierarchy, its time does not grow with the map.
    pub is_bounded: bool,
}

impl Workload {
    pub fn of_route(places: usize) -> Self {
        Self { size: places, searches: places - 1, is_bounded: true }
    }

    /// The search for an order takes longer than its table, so even a few stops are no small work.
    pub fn of_trip(places: usize) -> Self {
        Self { size: places.max(SMALL + 1), searches: places, is_bounded: false }
    }

    /// Work that needs no hierarchy, and may spread over the map.
    pub fn unbounded(size: usize) -> Self {
        Self { size, searches: 0, is_bounded: false }
    }
}

/// What has been read of a request when its service reads the rest.
pub struct Input<'a> {
    /// The URL's last part.
    pub subject: &'a str,
    pub places: &'a [Waypoint],
    pub file: Option<Bytes>,
    pub format: Format,
    pub settings: &'a Settings,
    pub request: &'a mut Request,
}

impl Input<'_> {
    pub fn check_count(&self, most: usize) -> Result<()> {
        match self.places.len() {
            ..2 => Err(Code::InvalidOptions.because("there must be at least two coordinates")),
            count if count > most => Err(Code::TooBig
                .because(format!("this service takes at most {most} coordinates, not {count}"))),
            _ => Ok(()),
        }
    }

    /// The places. The map page gives them the names that it shows, for its directions and files.
    pub fn labelled(&self, params: &mut Params<'_>) -> Result<Vec<Place>> {
        let mut places = Vec::from_iter(self.places.iter().map(|&place| Place::from(place)));
        if self.format == Format::View {
            let text = |given: Given<'_>| given.text().map(String::from);
            for (at, label) in
                params.for_each_place("labels", places.len(), text)?.iter().enumerate()
            {
                label.iter().for_each(|label| places[at] = Place::labelled(self.places[at], label));
            }
        }
        Ok(places)
    }

    /// Checks the number of a route's places, and reads whether it must keep straight on at its vias.
    pub fn read_route(&mut self, params: &mut Params<'_>, usually_straight: bool) -> Result<()> {
        self.check_count(Router::MAX_PLACES)?;
        let choices = [("default", usually_straight), ("true", true), ("false", false)];
        let chosen = params.choice("continue_straight", &choices)?;
        self.request.options.continue_straight = chosen.unwrap_or(usually_straight);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Job {
    pub router: Router,
    pub places: Vec<Waypoint>,
    pub extras: Extras,
    pub alternatives: usize,
    /// Members that another router's API adds to OSRM's reply.
    pub more: serde_json::Map<String, serde_json::Value>,
    /// What the client should know about how its request was read.
    pub remarks: Vec<String>,
}

impl Job {
    pub fn options(&self) -> &Options {
        self.router.options()
    }

    /// The best route, and as many others as are wanted and found. As in OSRM, there are none with a via.
    pub fn choices(&self) -> std::result::Result<Choices, Error> {
        self.choices_between(&self.places)
    }

    pub fn choices_between(
        &self,
        places: &[impl Clone + Into<Place>],
    ) -> std::result::Result<Choices, Error> {
        self.router.alternatives(places, if places.len() == 2 { self.alternatives } else { 0 })
    }

    /// What the client should know about its what-if, and then `more`.
    pub fn notices(&self, more: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
        let more = more.into_iter().map(|notice| notice.to_string());
        // The live file is the operator's, who reads of its faults in `/health`.
        let own = self.router.notices().iter().filter(|it| it.kind() != NoticeKind::IdleLiveRows);
        let own = Vec::from_iter(self.remarks.iter().cloned().chain(own.map(ToString::to_string)));
        own.iter().cloned().chain(more.filter(|notice| !own.contains(notice))).collect()
    }
}
