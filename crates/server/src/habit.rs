//! Most clients ask the same of other coordinates again and again. Their options are read once.
//!
//! No reply is kept, only the service and the router that the options came to.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use axum::http::{Method, Request};
use axum::response::{IntoResponse, Response};
use route_router::{LatLon, Waypoint};

use crate::services::service::{Job, Service};

/// A longer URL's options are mostly for one place each, and seldom come again.
const LONGEST_URL: usize = 1000;

/// The last quick request of one connection. Clones share it, and after a panic it is empty for good.
#[derive(Clone, Default)]
pub struct Habit(Arc<Mutex<Option<Routine>>>);

struct Routine {
    /// The URL before its coordinates, and after them.
    frame: [String; 2],
    service: Box<dyn Service>,
    job: Job,
}

impl Habit {
    /// Keeps a quick request with no body, if its URL has a list of coordinates at `subject`.
    pub fn keep(&self, url: &str, subject: Range<usize>, service: Box<dyn Service>, job: Job) {
        let starts_number = |first: char| first.is_ascii_digit() || first == '-';
        if url.len() <= LONGEST_URL
            && url[subject.clone()].starts_with(starts_number)
            && let Ok(mut routine) = self.0.lock()
        {
            let frame = [&url[..subject.start], &url[subject.end..]].map(String::from);
            *routine = Some(Routine { frame, service, job });
        }
    }

    /// `None` unless the request differs from the last only in its coordinates, and those are sound.
    pub fn answer<B>(&self, http: &Request<B>) -> Option<Response> {
        let url = http.uri().path_and_query().filter(|_| http.method() == Method::GET)?.as_str();
        let mut routine = self.0.lock().ok()?;
        let Routine { frame: [before, after], service, job } = routine.as_mut()?;
        move_to(url.strip_prefix(&**before)?.strip_suffix(&**after)?, &mut job.places)?;
        Some(service.answer(job).into_response())
    }
}

/// Gives each place its item of `lon,lat;lon,lat`. Its radius, bearing and the like stay.
fn move_to(list: &str, places: &mut [Waypoint]) -> Option<()> {
    let mut items = list.split([';']);
    for waypoint in places {
        let (lon, lat) = items.next()?.split_once([','])?;
        waypoint.place = LatLon::new(lat.parse().ok()?, lon.parse().ok()?).ok()?;
    }
    items.next().is_none().then_some(())
}
