//! Each request's line in the log, and its count in the metrics.
//!
//! Where people go is private, so both know a request only by the name of its service. Its URL, with
//! the coordinates and the texts searched for, is logged only if the operator asks for that.

use std::time::Instant;

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::response::Response;

use crate::reply::Code;
use crate::request::url::Url;
use crate::request_line::RawUrl;
use crate::services::list;
use crate::snapshot::Current;

/// The status of a request whose client left before the reply, as nginx has it.
const CLIENT_LEFT: u16 = 499;
const LONGEST_LOGGED_URL: usize = 2000;

/// It is recorded when it is dropped.
pub struct Observation<'a> {
    current: &'a Current,
    started: Instant,
    method: Method,
    service: Service,
    url: Option<String>,
    status: u16,
    refusal: Option<Code>,
    bytes: Option<u64>,
}

/// One of a fixed few names, whatever a client sends.
enum Service {
    Named(&'static str),
    /// Such as `/roads/{z}/{x}/{y}`.
    Pattern(MatchedPath),
}

impl<'a> Observation<'a> {
    pub fn of(http: &Request, current: &'a Current) -> Self {
        let url = match http.extensions().get() {
            Some(RawUrl::Url(url)) => url,
            _ => http.uri().path_and_query().map_or("", |url| url.as_str()),
        };
        let named = || Service::Named(list::name_of(&Url::parse(url)).unwrap_or("unknown"));
        current.metrics.under_way.inc();
        Self {
            current,
            started: Instant::now(),
            method: http.method().clone(),
            service: http.extensions().get().cloned().map_or_else(named, Service::Pattern),
            url: current.settings.logs_urls.then(|| url.chars().take(LONGEST_LOGGED_URL).collect()),
            status: CLIENT_LEFT,
            refusal: None,
            bytes: None,
        }
    }

    pub fn ends_with(&mut self, response: &Response) {
        self.status = response.status().as_u16();
        self.refusal = response.extensions().get().copied();
        self.bytes = response.body().size_hint().exact();
    }
}

impl Drop for Observation<'_> {
    fn drop(&mut self) {
        let service = match &self.service {
            Service::Named(name) => name,
            Service::Pattern(path) if path.as_str() == "/" => "/",
            Service::Pattern(path) => path.as_str().split('/').nth(1).unwrap_or_default(),
        };
        let took = self.started.elapsed();
        self.current.metrics.under_way.dec();
        self.current.metrics.count_request(service, self.status, took);
        tracing::info!(
            method = %self.method,
            service = %service,
            status = self.status,
            code = self.refusal.map(tracing::field::debug),
            ms = took.as_micros() as f64 / 1000.0,
            bytes = self.bytes,
            url = self.url.as_deref(),
        );
    }
}
