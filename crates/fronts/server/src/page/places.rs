//! `/page/place`: what a text in one of the page's boxes means.

use axum::extract::State;
use axum::http::Uri;
use axum::response::Response;
use route_router::{ErrorKind, Found, LatLon, Map, Router, is_text};
use serde_json::{Value, json};

use super::{Now, PageQueues, whole_map};
use crate::queues::SMALL;
use crate::reply::{self, Code, Result};
use crate::request::params::{Params, Payload, pair};

const OFFERS: usize = 6;
/// A house or a street that is farther off is not the address of a position.
const FARTHEST_ADDRESS_M: f64 = 75.0;

pub async fn place(State(queues): PageQueues, now: Now, url: Uri) -> Result<Response> {
    let mut params = Params::new(url.query().unwrap_or_default(), &Payload::None)?;
    let mut text = |name| params.value(name, |given| given.text().map(String::from));
    let (text, profile) = (text("q")?.unwrap_or_default(), text("profile")?.unwrap_or_default());
    let near = params.value("near", pair)?.map(|(lon, lat)| LatLon::new(lat, lon)).transpose()?;
    params.finish()?;
    let mut options = now.served.request(&queues.1).options;
    options.profile = now.served.profile(&profile)?;
    now.loaded.preparation.request(&options, false)?;
    let answer = move |_: &_| {
        let map = whole_map(&now);
        Ok(reply::json(&match text.parse::<LatLon>() {
            Ok(place) => of_position(map, &map.router(options)?, place)?,
            Err(_) => of_name(map, &text, near)?,
        }))
    };
    queues.0.run(SMALL, answer).await
}

/// Its address. If no road is near, it says so, and whether one is with the axes swapped.
fn of_position(map: &Map, router: &Router, place: LatLon) -> Result<Value> {
    let is_far = router.snap(place)?.is_none();
    let swapped = match place.swapped().filter(|_| is_far) {
        Some(other) => router.snap(other)?.map(|_| position(other)),
        None => None,
    };
    // A map that has no names still has routes.
    let around = map.reverse(place, 1).unwrap_or_default();
    let address = around.into_iter().find(|it| it.distance_m <= Some(FARTHEST_ADDRESS_M));
    Ok(json!({
        "at": position(place),
        "address": address.map(|found| found.label),
        "is_far": is_far,
        "swapped": swapped,
    }))
}

/// The place that the command line would take, unless that is in doubt, and all that it may mean.
fn of_name(map: &Map, text: &str, near: Option<LatLon>) -> Result<Value> {
    if is_text(text) && !map.has_names() {
        let message = "this map has no names, so give a latitude and a longitude, or click";
        return Err(Code::InvalidValue.because(message));
    }
    let offers = map.find(text, near, OFFERS)?;
    let (found, is_ambiguous) = match map.locate(text, near.as_slice()) {
        Ok(located) => (located.found.filter(|found| found.doubt.is_none()), false),
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error.into()),
        Err(error) => (None, error.kind() == ErrorKind::Ambiguous),
    };
    Ok(json!({
        "found": found.as_ref().map(offer),
        "is_ambiguous": is_ambiguous,
        "offers": Vec::from_iter(offers.iter().map(offer)),
    }))
}

fn offer(found: &Found) -> Value {
    let kind =
        Some(found.category.replace('_', " ")).filter(|_| found.street != Some(found.osm_id));
    json!({
        "at": position(found.place),
        "label": found.label,
        "street": found.street.map(|way| way.to_string()).unwrap_or_default(),
        "doubt": if found.is_approximate() { found.notices().join("; ") } else { String::new() },
        "kind": kind.filter(|kind| !kind.is_empty()).unwrap_or_else(|| found.kind.name().into()),
    })
}

fn position(place: LatLon) -> [f64; 2] {
    [place.lon(), place.lat()]
}
