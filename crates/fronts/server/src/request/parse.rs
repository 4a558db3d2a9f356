//! A request, read and checked.

use std::borrow::Cow;

use route_router::Waypoint;
use route_router::settings::Request;

use crate::queues::SMALL;
use crate::reply::{Code, Result};
use crate::request::params::{Params, Payload};
use crate::request::url::Url;
use crate::request::{options, places};
use crate::served::Served;
use crate::services::list::{Subject, endpoint_of};
use crate::services::service::{Input, Service};
use crate::services::valhalla;
use crate::settings::Settings;

pub struct ParsedRequest {
    pub service: Service,
    pub request: Request,
    pub places: Vec<Waypoint>,
    /// Whether a what-if or a time makes the stored weights wrong for it.
    pub changes_weights: bool,
}

impl ParsedRequest {
    pub fn parse(
        url: &str,
        content: Payload,
        served: &Served,
        settings: &Settings,
    ) -> Result<Self> {
        let url = Url::parse(url);
        if let Some(action) = valhalla::action_of(&url) {
            return action.parse(url.query, content, served, settings);
        }
        let endpoint = endpoint_of(&url)?;
        url.check()?;
        let mut request = served.request(settings);
        request.options.profile = served.profile(&url.profile)?;
        // A trace was recorded before, whatever is closed now.
        request.options.live.take_if(|_| endpoint.name.ends_with("match"));

        // Mapbox's clients send a long query as a form in the body.
        let (query, content) = match content {
            Payload::File(form) if url.is_mapbox() => {
                (format!("{}&{}", url.query, String::from_utf8_lossy(&form)).into(), Payload::None)
            }
            content => (Cow::from(url.query), content),
        };
        let mut params = Params::new(&query, &content)?;
        let (places, file) = match (endpoint.subject, content) {
            (Subject::CoordinatesOrFile, Payload::File(file)) if url.subject.is_empty() => {
                (Vec::new(), Some(file))
            }
            (_, Payload::File(_)) => {
                let message = "a body needs Content-Type: application/json";
                return Err(Code::InvalidContentType.because(message));
            }
            (Subject::Tile, _) => (Vec::new(), None),
            _ => (places::read(&url.subject, &mut params, &served.map, settings)?, None),
        };
        let changes_weights = options::read(&mut params, endpoint.settings, served, &mut request)?;
        let input = Input {
            subject: &url.subject,
            format: endpoint.format,
            places: &places,
            file,
            settings,
            request: &mut request,
        };
        let service = (endpoint.parse)(&mut params, input)?;
        params.finish()?;
        Ok(Self { service, request, places, changes_weights })
    }

    /// Whether it is sure to take no more than milliseconds, given a hierarchy.
    pub fn is_quick(&self, settings: &Settings) -> bool {
        let looks_far = |place: &Waypoint| place.max_snap_m > Some(settings.max_snap_m);
        self.service.work.size <= SMALL
            && self.service.work.is_bounded
            && self.request.alternatives == 0
            && !(self.changes_weights || self.request.options.explain)
            && !self.places.iter().any(looks_far)
    }
}
