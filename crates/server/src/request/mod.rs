//! What a client asks for, read from the URL and the JSON body.

mod params;
mod places;
mod url;
mod what_if;

use route_router::{Optimize, Options, Waypoint};

use crate::Settings;
use crate::lanes::SMALL;
use crate::reply::Result;
use crate::services::Service;
pub use params::{Params, named, number, whole};
use url::Url;

pub struct Request {
    pub service: Box<dyn Service>,
    pub options: Options,
    pub places: Vec<Waypoint>,
    has_what_if: bool,
}

impl Request {
    pub fn parse(url: &str, body: &[u8], settings: &Settings) -> Result<Self> {
        let url = Url::parse(url)?;
        let mut params = Params::new(url.query, body)?;
        let places = places::read(&url.coordinates, &mut params, settings)?;
        let mut options = Options::default();
        (options.profile, options.max_snap_m) = (url.profile, settings.max_snap_m);
        let optimize =
            params.value("optimize", |text| named(text, Optimize::ALL, Optimize::name))?;
        options.optimize = optimize.unwrap_or_default();
        let unread = params.unread();
        options.what_if = what_if::read(&mut params)?;
        let has_what_if = params.unread() < unread;
        let service = (url.service)(&mut params, places.len(), settings)?;
        params.finish()?;
        service.adjust(&mut options);
        Ok(Self { service, options, places, has_what_if })
    }

    pub fn searches(&self) -> usize {
        self.service.searches(self.places.len())
    }

    /// A rough measure of the work.
    pub fn size(&self) -> usize {
        self.service.size(self.places.len())
    }

    /// Whether it is sure to take no more than milliseconds, given a hierarchy.
    pub fn is_quick(&self, settings: &Settings) -> bool {
        let looks_far = |place: &Waypoint| place.max_snap_m > Some(settings.max_snap_m);
        self.size() <= SMALL
            && !(self.has_what_if || self.options.explain || self.places.iter().any(looks_far))
    }
}
