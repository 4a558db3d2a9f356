//! `/{service}/v1/{profile}/{coordinates}?{query}`.

use std::borrow::Cow;

use axum::http::StatusCode;
use percent_encoding::percent_decode_str;
use route_router::Profile;

use super::named;
use crate::reply::{Code, Result, quoted};
use crate::services::{Parser, SERVICES};

const PROFILES: &[(&str, Profile)] = &[
    ("car", Profile::Car),
    ("driving", Profile::Car),
    ("bike", Profile::Bike),
    ("bicycle", Profile::Bike),
    ("cycling", Profile::Bike),
    ("foot", Profile::Foot),
    ("walking", Profile::Foot),
];

pub struct Url<'a> {
    pub service: Parser,
    pub profile: Profile,
    /// Empty if they are left to the body.
    pub coordinates: Cow<'a, str>,
    pub query: &'a str,
}

impl<'a> Url<'a> {
    pub fn parse(url: &'a str) -> Result<Self> {
        let (path, query) = split_off_query(url);
        let mut parts = path.trim_start_matches('/').splitn(4, '/');
        let [service, version, profile, coordinates] =
            [(); 4].map(|()| parts.next().unwrap_or_default());
        let found = named(service, SERVICES, |(name, _)| name);
        if profile.is_empty() {
            let refusal = Code::InvalidUrl.because(
                "a URL is /{service}/v1/{profile}/{coordinates}; /openapi.json describes them all",
            );
            return Err(if found.is_ok() {
                refusal
            } else {
                refusal.with_status(StatusCode::NOT_FOUND)
            });
        }
        let (_, service) = found.map_err(|cause| {
            Code::InvalidService
                .because(format!("the service {} is not supported: {cause}", quoted(service)))
        })?;
        if version != "v1" {
            return Err(
                Code::InvalidVersion.because(format!("the version is v1, not {}", quoted(version)))
            );
        }
        let (_, profile) = named(profile, PROFILES, |(name, _)| name).map_err(|cause| {
            Code::InvalidValue.because(format!("the profile {}: {cause}", quoted(profile)))
        })?;
        if coordinates.ends_with(".flatbuffers") {
            return Err(Code::InvalidOptions.because("flatbuffers are not supported; only json is"));
        }
        let coordinates = coordinates.strip_suffix(".json").unwrap_or(coordinates);
        let coordinates = percent_decode_str(coordinates).decode_utf8_lossy();
        Ok(Self { service, profile, coordinates, query })
    }
}

/// A polyline may hold question marks, which clients do not always escape.
fn split_off_query(url: &str) -> (&str, &str) {
    let path = url.split('?').next().unwrap_or(url);
    let open = path.find('(').filter(|_| path.contains("/polyline"));
    let from = open.and_then(|open| Some(open + url[open..].find(')')?)).unwrap_or(0);
    match url[from..].find('?') {
        Some(mark) => (&url[..from + mark], &url[from + mark + 1..]),
        None => (url, ""),
    }
}
