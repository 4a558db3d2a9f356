//! Filters a request's first line, so that the URLs that OSRM accepts and hyper refuses get through.
//!
//! Those are URLs over 65,534 bytes, as VROOM sends for a large table, paths with a bare backtick,
//! which most polylines hold, and bare JSON for Valhalla. hyper sees [`PLACEHOLDER`] in their place,
//! and the handler gets the [`RawUrl`].

use std::sync::Arc;

pub const PLACEHOLDER: &str = "/(raw-url)";

/// Room for 10,000 coordinates with every option that has a value for each.
pub const MAX_URL_BYTES: usize = 2 << 20;

/// The URL that [`PLACEHOLDER`] stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum RawUrl {
    Url(Arc<str>),
    TooLong,
}

fn is_awkward(url: &[u8]) -> bool {
    url.contains(&b'`') || url.contains(&b'"')
}

/// Watches the bytes that a client sends.
#[derive(Default)]
pub struct UrlFilter {
    is_past_line: bool,
    /// The first line so far, if it is unfinished or may have to be replaced.
    held: Vec<u8>,
    is_too_long: bool,
    pub raw_url: Option<RawUrl>,
}

impl UrlFilter {
    /// A reply has been written, so a new request comes next.
    pub fn expect_request(&mut self) {
        self.is_past_line = false;
    }

    /// What hyper should read instead of `bytes`, or `None` if they are fine as they are.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        if self.is_past_line || bytes.is_empty() {
            return None;
        }
        let end = bytes.iter().position(|&byte| byte == b'\n');
        // After "100 Continue" comes a body, which must stay as it is.
        let is_request =
            || [&b"GET /"[..], b"POST /", b"HEAD /"].iter().any(|m| bytes.starts_with(m));
        let is_plain = |end: usize| end < usize::from(u16::MAX) && !is_awkward(&bytes[..end]);
        if self.held.is_empty() && (end.is_some_and(is_plain) || !is_request()) {
            self.is_past_line = true;
            return None;
        }
        let (line, rest) = bytes.split_at(end.unwrap_or(bytes.len()));
        self.held.extend_from_slice(line);
        if self.held.len() > MAX_URL_BYTES + "POST  HTTP/1.1\r".len() {
            // The method and the version are still needed.
            self.held.drain("POST /".len()..self.held.len() - " HTTP/1.1\r".len());
            self.is_too_long = true;
        }
        self.is_past_line = end.is_some();
        Some(if self.is_past_line { [&self.finish_line(), rest].concat() } else { Vec::new() })
    }

    fn finish_line(&mut self) -> Vec<u8> {
        let (line, is_too_long) =
            (std::mem::take(&mut self.held), std::mem::take(&mut self.is_too_long));
        let [method, url, version] = line.splitn(3, |&byte| byte == b' ').collect::<Vec<_>>()[..]
        else {
            return line;
        };
        self.raw_url = match is_too_long || url.len() > MAX_URL_BYTES {
            true => Some(RawUrl::TooLong),
            false if url.len() < usize::from(u16::MAX) && !is_awkward(url) => return line,
            false => Some(RawUrl::Url(String::from_utf8_lossy(url).into())),
        };
        [method, PLACEHOLDER.as_bytes(), version].join(&b' ')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(request: &str, piece: usize) -> (String, Option<RawUrl>) {
        let mut filter = UrlFilter::default();
        let pieces = request.as_bytes().chunks(piece);
        let seen = pieces.flat_map(|bytes| filter.feed(bytes).unwrap_or_else(|| bytes.to_vec()));
        (String::from_utf8(seen.collect()).unwrap(), filter.raw_url)
    }

    #[test]
    fn only_awkward_urls_are_replaced_however_the_bytes_arrive() {
        let request = |url: &str| format!("POST {url} HTTP/1.1\r\nA: `\r\n\r\n`");
        let longest = "/".repeat(MAX_URL_BYTES);
        for piece in [7, 8192, usize::MAX] {
            assert_eq!(read(&request("/a/plain/one"), piece), (request("/a/plain/one"), None));
            for url in ["/a`b", &longest] {
                let raw_url = Some(RawUrl::Url(url.into()));
                assert!(read(&request(url), piece) == (request(PLACEHOLDER), raw_url));
            }
            let refused = (request(PLACEHOLDER), Some(RawUrl::TooLong));
            assert_eq!(read(&request(&format!("{longest}{longest}/")), piece), refused);
        }
    }
}
