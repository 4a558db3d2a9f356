//! A request while it is read, and the options that say how its reply is written.

use axum::body::Bytes;
use route_router::geometry::KM_PER_MILE;
use route_router::settings::{Given, Request};
use route_router::{Language, Profile, Travel, Units, Waypoint};
use serde_json::Value;

use super::warnings::Warnings;
use crate::reply::{Code, Result};
use crate::request::params::{Param, Params, Parsed, Payload};
use crate::served::Served;
use crate::services::format::Format;
use crate::services::mapbox::no_such_language;
use crate::services::osrm::rounded;
use crate::services::service::Input;
use crate::settings::Settings;

const UNITS: &[(&str, Units)] = &[
    ("kilometers", Units::Metric),
    ("km", Units::Metric),
    ("miles", Units::Imperial),
    ("mi", Units::Imperial),
];

pub struct Query<'a> {
    pub params: Params<'a>,
    pub request: Request,
    pub places: Vec<Waypoint>,
    pub warnings: Warnings,
    pub id: Option<String>,
    pub served: &'a Served,
    pub settings: &'a Settings,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Json,
    Osrm,
    Gpx,
}

/// The unit of a reply's lengths.
#[derive(Clone, Copy)]
pub struct Lengths(pub Units);

impl<'a> Query<'a> {
    /// The request is the body, whatever its type, or else the option `json`.
    pub fn new(
        query: &'a str,
        content: Payload,
        served: &'a Served,
        settings: &'a Settings,
    ) -> Result<Self> {
        let inline = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "json");
        let json = match (content, inline) {
            (Payload::Json(body) | Payload::File(body), _) => body,
            (Payload::None, Some((_, text))) => Bytes::from(text.into_owned()),
            (Payload::None, None) => {
                let message = "Valhalla's request is a JSON body, or the option json; \
                               OSRM's URL is /{service}/v1/{profile}/{coordinates}";
                return Err(Code::InvalidUrl.because(message).with_error_code(100));
            }
        };
        let mut params = Params::new(query, &Payload::Json(json))?;
        // Keys are for a proxy to check.
        ["json", "api_key", "access_token"].into_iter().for_each(|name| drop(params.all(name)));
        // Older clients have the options of the directions in an object of their own.
        for (name, value) in object(&mut params, "directions_options")?.into_unread() {
            params.push(name, value);
        }
        let id = params.value("id", |given| given.text().map(String::from))?;
        let mut request = served.request(settings);
        // Valhalla's refusals give no cause, and finding one can take a search of the whole map.
        request.options.explain = false;
        request.extras.units = params.choice("units", UNITS)?.unwrap_or_default();
        let (places, warnings) = Default::default();
        Ok(Self { params, request, places, warnings, id, served, settings })
    }

    pub fn lengths(&self) -> Lengths {
        Lengths(self.request.extras.units)
    }

    /// The format, which is one of an action's own.
    pub fn output(&mut self, among: &[Output]) -> Result<Output> {
        let all = [("json", Output::Json), ("osrm", Output::Osrm), ("gpx", Output::Gpx)];
        let named = Vec::from_iter(all.into_iter().filter(|(_, output)| among.contains(output)));
        Ok(self.params.choice("format", &named)?.unwrap_or(Output::Json))
    }

    /// The tag of the language that was asked for, if there are directions in it.
    pub fn language(&mut self) -> Result<Option<String>> {
        let tag = self.params.value("language", |given| given.text().map(String::from))?;
        Ok(tag.filter(|tag| match tag.parse::<Language>() {
            Ok(language) => {
                self.request.extras.language = language;
                true
            }
            Err(_) => {
                self.warnings.add(no_such_language(tag));
                false
            }
        }))
    }

    /// What OSRM's services read their own options with.
    pub fn input(&mut self) -> Input<'_> {
        let Self { places, settings, request, .. } = self;
        Input { subject: "", places, file: None, format: Format::Navigation, settings, request }
    }
}

/// A member that is an object. It is empty if it is missing.
pub fn object(params: &mut Params<'_>, name: &'static str) -> Result<Params<'static>> {
    match params.last(name) {
        None => Ok(Params::of(Value::Null)),
        Some(Param::Json(value)) if value.is_object() => Ok(Params::of(value)),
        Some(_) => Err(Code::InvalidQuery.because(format!("{name} must be an object"))),
    }
}

/// A member that is a list. It is empty if it is missing.
pub fn list(params: &mut Params<'_>, name: &'static str) -> Result<Vec<Value>> {
    match params.last(name) {
        None => Ok(Vec::new()),
        Some(Param::Json(Value::Array(items))) => Ok(items),
        Some(_) => Err(Code::InvalidQuery.because(format!("{name} must be a list"))),
    }
}

/// Valhalla also takes 0 and 1.
pub fn switch(given: Given<'_>) -> Parsed<bool> {
    given.number().map(|number| number != 0.0).or_else(|_| given.switch())
}

impl Lengths {
    pub fn name(self) -> &'static str {
        if self.0 == Units::Imperial { "miles" } else { "kilometers" }
    }

    /// Kilometres, or kilometres an hour, in this unit.
    pub fn of_km(self, km: f64) -> f64 {
        if self.0 == Units::Imperial { km / KM_PER_MILE } else { km }
    }

    /// To a metre or better.
    pub fn of(self, metres: f64) -> f64 {
        rounded(self.of_km(metres / 1000.0), if self.0 == Units::Imperial { 1e4 } else { 1e3 })
    }
}

/// Valhalla's `travel_mode` and `travel_type` for a profile.
pub fn travel_of(profile: Profile) -> [&'static str; 2] {
    match (profile.travel(), profile.name()) {
        (Travel::Walking, "wheelchair") => ["pedestrian", "wheelchair"],
        (Travel::Walking, _) => ["pedestrian", "foot"],
        (Travel::Cycling, "racing") => ["bicycle", "road"],
        (Travel::Cycling, "gravel") => ["bicycle", "cross"],
        (Travel::Cycling, "mtb") => ["bicycle", "mountain"],
        (Travel::Cycling, _) => ["bicycle", "hybrid"],
        (_, "truck") => ["drive", "truck"],
        _ => ["drive", "car"],
    }
}
