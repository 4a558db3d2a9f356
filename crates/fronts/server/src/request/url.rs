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
        let mut parts = path.trim_start_matches('/').splitn(4, '/');
        let [service, version, profile, subject] =
            [(); 4].map(|()| parts.next().unwrap_or_default());
        let subject = subject.strip_suffix(".json").unwrap_or(subject);
        let [profile, subject] =
            [profile, subject].map(|part| percent_decode_str(part).decode_utf8_lossy());
        Self { service, version, profile, subject, query }
    }

    /// Refuses another version or format.
    pub fn check(&self) -> Result<()> {
        if self.version != "v1" {
            let message = format!("the version is v1, not {}", quoted(self.version));
            return Err(Code::InvalidVersion.because(message));
        }
        if self.subject.ends_with(".flatbuffers") {
            return Err(Code::InvalidOptions.because("flatbuffers are not supported; only json is"));
        }
        Ok(())
    }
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
