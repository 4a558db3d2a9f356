//! `/{service}/v1/{profile}/{coordinates}?{query}`.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::reply::{Code, Result, quoted};

pub struct Url<'a> {
    pub service: &'a str,
    version: &'a str,
    pub profile: Cow<'a, str>,
    /// The coordinates or the tile. Empty if they are left to the body.
    pub subject: Cow<'a, str>,
    pub query: &'a str,
}

impl<'a> Url<'a> {
    pub fn parse(url: &'a str) -> Self {
        let (path, query) = split_off_query(url);
        let mut rest = path.trim_start_matches('/');
        let mut part = || {
            let first;
            (first, rest) = rest.split_once('/').unwrap_or((rest, ""));
            first
        };
        let (service, version) = (part(), part());
        // Mapbox has an account's name before the profile.
        let _account = is_mapbox(service).then(&mut part);
        let (profile, subject) = (part(), rest);
        let subject = subject.strip_suffix(".json").unwrap_or(subject);
        let [profile, subject] =
            [profile, subject].map(|part| percent_decode_str(part).decode_utf8_lossy());
        Self { service, version, profile, subject, query }
    }

    /// Whether its path has only one part.
    pub fn is_bare(&self) -> bool {
        self.version.is_empty() && self.profile.is_empty()
    }

    pub fn is_mapbox(&self) -> bool {
        is_mapbox(self.service)
    }

    /// Refuses another version or format.
    pub fn check(&self) -> Result<()> {
        let version = if self.is_mapbox() { "v5" } else { "v1" };
        if self.version != version {
            let message = format!("the version is {version}, not {}", quoted(self.version));
            return Err(Code::InvalidVersion.because(message));
        }
        if self.subject.ends_with(".flatbuffers") {
            return Err(Code::InvalidOptions.because("flatbuffers are not supported; only json is"));
        }
        Ok(())
    }
}

fn is_mapbox(service: &str) -> bool {
    service.eq_ignore_ascii_case("directions")
}

/// A polyline may hold question marks, which clients do not always escape.
fn split_off_query(url: &str) -> (&str, &str) {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let open = path.find('(').filter(|_| path.contains("/polyline"));
    let Some(close) = open.and_then(|open| Some(open + url[open..].find(')')?)) else {
        return (path, query);
    };
    match url[close..].find('?') {
        Some(mark) => (&url[..close + mark], &url[close + mark + 1..]),
        None => (url, ""),
    }
}
