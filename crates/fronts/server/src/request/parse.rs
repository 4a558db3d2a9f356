//! A request, read and checked.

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
        let endpoint = endpoint_of(&url)?;
        url.check()?;
        let mut request = served.request(settings);
        request.options.profile = served.profile(&url.profile)?;
        // A trace was recorded before, whatever is closed now.
        request.options.live.take_if(|_| endpoint.name.ends_with("match"));

        let mut params = Params::new(url.query, &content)?;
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
