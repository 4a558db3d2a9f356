//! Which web pages may call the server, and by which names.
//!
//! A browser lets any site send requests to this machine. It tells the site's `Origin`, which is
//! checked here (CORS, in the Fetch standard). A site can also point its own name at this machine,
//! and so need no CORS (DNS rebinding). That shows in `Host`.

use std::io::{self, Write};
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Once;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Uri, header};

use crate::reply::{Code, METHODS, Refusal, Result, quoted};

/// Who may call the server, beyond its own page and the pages of this machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Access {
    /// The sites whose pages may call it.
    pub origins: Vec<Origin>,
    /// The names by which it may be called, beyond those of the loopback address.
    pub hosts: Vec<Host>,
}

/// A site as a browser names it, such as `https://example.org`, or `*` for all.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin(String);

/// A host's name or address without a port, or `*` for all.
#[derive(Clone, Debug, PartialEq)]
pub struct Host(String);

impl FromStr for Origin {
    type Err = &'static str;

    /// Takes the URL of any page of the site. `null` is what a page in a local file sends.
    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if matches!(text, "*" | "null") {
            return Ok(Self(text.into()));
        }
        let expected = "expected a URL such as https://example.org, null, or *";
        let url: Uri = text.to_ascii_lowercase().parse().map_err(|_| expected)?;
        let (scheme, host) =
            url.scheme_str().zip(url.host()).filter(|_| !text.contains('*')).ok_or(expected)?;
        Ok(Self(match (scheme, url.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }))
    }
}

impl FromStr for Host {
    type Err = &'static str;

    /// A port is passed over.
    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let authority =
            text.parse::<Authority>().ok().filter(|_| text == "*" || !text.contains(['*', '@']));
        let authority = authority.ok_or("expected a name such as maps.example.org, or *")?;
        Ok(Self(authority.host().trim_end_matches('.').to_ascii_lowercase()))
    }
}

impl Host {
    /// Whether it can only mean this machine. RFC 6761 reserves `localhost` and the names under it.
    fn is_loopback(&self) -> bool {
        let is_address =
            |text: &str| text.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback());
        self.0 == "localhost"
            || self.0.ends_with(".localhost")
            || is_address(self.0.trim_matches(['[', ']']))
    }
}

impl Access {
    /// A server that other machines can reach has names that it cannot know, so it answers to any,
    /// unless the operator has listed them.
    pub(crate) fn listening_on(&mut self, address: IpAddr) {
        if !address.to_canonical().is_loopback() && self.hosts.is_empty() {
            self.hosts.push(Host("*".into()));
        }
    }

    /// Refuses a request, or gives the origin that may read its reply.
    pub(crate) fn admit(&self, http: &Request) -> Result<Option<HeaderValue>> {
        let text = |name| http.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        // No browser leaves it out.
        let host = text(header::HOST);
        if let Some(host) = host.filter(|host| !self.answers_to(host)) {
            static TOLD: Once = Once::new();
            let message = format!(
                "the server is not to be called as {}; --allow-host NAME allows a name",
                quoted(host)
            );
            return Err(forbidden(message, &TOLD));
        }
        if self.origins.iter().any(|origin| origin.0 == "*") {
            return Ok(Some(HeaderValue::from_static("*")));
        }
        let Some(origin) = text(header::ORIGIN) else { return Ok(None) };
        let site = origin.split_once("://").map(|(_scheme, site)| site);
        // A proxy may have changed `Host`. Then only the browser knows that the page is our own.
        let is_own_page = site.is_some() && site == host
            || http
                .headers()
                .get("sec-fetch-site")
                .is_some_and(|relation| relation == "same-origin");
        let is_local =
            site.is_some_and(|site| site.parse().is_ok_and(|host: Host| host.is_loopback()));
        if is_own_page || is_local || self.origins.iter().any(|allowed| allowed.0 == origin) {
            return Ok(http.headers().get(header::ORIGIN).cloned());
        }
        static TOLD: Once = Once::new();
        let message = format!(
            "pages from {} may not call this server; --allow-origin URL allows a site",
            quoted(origin)
        );
        Err(forbidden(message, &TOLD))
    }

    fn answers_to(&self, host: &str) -> bool {
        self.hosts.iter().any(|allowed| allowed.0 == "*")
            || host.parse().is_ok_and(|host: Host| host.is_loopback() || self.hosts.contains(&host))
    }
}

/// A browser hides the refusal from the page, so the operator is told of the first of its kind.
fn forbidden(message: String, told: &Once) -> Refusal {
    told.call_once(|| drop(writeln!(io::stderr(), "route: refused a request: {message}")));
    Code::Forbidden.because(message)
}

/// Lets the pages of `origin` read a reply.
pub fn share(headers: &mut HeaderMap, origin: Option<HeaderValue>) {
    headers.append(header::VARY, HeaderValue::from_static("origin"));
    if let Some(origin) = origin {
        let allowed = HeaderValue::from_static("X-Requested-With, Content-Type");
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static(METHODS));
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, allowed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_public_address_any_name_will_do_unless_names_are_listed() {
        let answers = |address: &str, listed: Option<&str>| {
            let hosts = listed.iter().map(|name| name.parse().unwrap()).collect();
            let mut access = Access { hosts, ..Access::default() };
            access.listening_on(address.parse().unwrap());
            access.answers_to("a.example.org:5000")
        };
        assert!(answers("0.0.0.0", None) && answers("0.0.0.0", Some("a.example.org")));
        assert!(!answers("0.0.0.0", Some("b.example.org")));
        assert!(!answers("::1", None) && answers("::1", Some("*")));
    }
}
