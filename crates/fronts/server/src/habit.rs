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

/// The last request that was kept on one connection. Clones share it. A panic in
/// [`Habit::answer`] poisons the lock, and so ends its use.
#[derive(Clone, Default)]
pub struct Habit(Arc<Mutex<Option<Routine>>>);

struct Routine {
    /// The URL before its coordinates, and after them.
    frame: [String; 2],
    service: Box<dyn Service>,
    job: Job,
}

impl Habit {
    /// Keeps a quick GET, if its URL has a list of coordinates at `subject`.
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

    /// `None` unless the request differs from the kept one only in its coordinates, and those are sound.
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

#[cfg(test)]
mod tests {
    use axum::http::StatusCode;
    use route_router::{Map, Options};

    use super::*;
    use crate::app::App;
    use crate::reply::Result;
    use crate::services::service::Work;
    use crate::settings::Settings;

    const MAP: &str = r#"<osm version="0.6"><node id="1" lat="1" lon="1"/><node id="2" lat="1" lon="1.1"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>"#;

    /// Its status is 200 and its last place's latitude. It fails on the equator.
    struct Echo;

    impl Service for Echo {
        fn work(&self, places: usize) -> Work {
            Work::of_route(places)
        }

        fn answer(&self, job: &Job) -> Result<Response> {
            let lat = job.places[1].place.lat() as u16;
            assert!(lat > 0);
            Ok(StatusCode::from_u16(200 + lat).unwrap().into_response())
        }
    }

    #[test]
    fn only_the_same_request_for_other_places_is_answered_and_none_after_a_panic() {
        let map = Map::from_bytes("map.osm", MAP.as_bytes()).unwrap();
        let job = Job {
            router: map.router(Options::default()).unwrap(),
            places: vec![LatLon::new(1.0, 1.0).unwrap().into(); 2],
            extras: Default::default(),
            alternatives: 0,
        };
        let (app, habit) = (App::new(map.into(), Settings::default()), Habit::default());
        habit.keep("/a/1,1;1,1?b", 3..10, Box::new(Echo), job);
        for (url, status) in [
            ("/a/1,1;-1.5,2.25?b", Some(202)),
            ("/a/1,1;1,2", None),
            ("/c/1,1;1,2?b", None),
            ("/a/1,2?b", None),
            ("/a/1,1;1,2;1,2?b", None),
            ("/a/1,1;1,3?b", Some(203)),
            ("/a/1,1;1,0?b", Some(500)),
            ("/a/1,1;1,3?b", None),
        ] {
            let reply = app.answer_by(&habit, &Request::get(url).body(()).unwrap());
            assert_eq!(reply.map(|reply| reply.status().as_u16()), status, "{url}");
        }
    }
}
