//! Replies and refusals, as HTTP.

use std::convert::Infallible;
use std::fmt::Display;

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use route_router::ErrorKind;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub const JSON: &str = "application/json; charset=UTF-8";
const BAD_FILE: &str = "the server's map file is damaged, or was overwritten while in use; \
    replace it by renaming a new file from `route build` over it, or restart the server";
pub const METHODS: &str = "GET, HEAD, POST, OPTIONS";

pub fn reply(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn json(value: &impl Serialize) -> Response {
    reply(JSON, to_json(value))
}

/// JSON that is too large to be worth joining into one buffer.
pub fn json_in_pieces(pieces: Vec<Vec<u8>>) -> Response {
    let length: usize = pieces.iter().map(Vec::len).sum();
    let pieces = futures_util::stream::iter(pieces.into_iter().map(Ok::<_, Infallible>));
    let mut response = reply(JSON, Body::from_stream(pieces));
    response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    response
}

/// What the command line writes, with the notices that it would print.
pub fn geojson(mut collection: Value, notices: Vec<String>) -> Response {
    collection["notices"] = notices.into();
    reply("application/geo+json", to_json(&collection))
}

/// The same for the text of a FeatureCollection.
pub fn geojson_text(mut json: Vec<u8>, notices: Vec<String>) -> Response {
    json.truncate(json.trim_ascii_end().len() - "}".len());
    json.extend([&br#","notices":"#[..], &to_json(&notices), b"}"].concat());
    reply("application/geo+json", json)
}

/// What a writer of the library gives.
pub fn written(
    write: impl FnOnce(&mut Vec<u8>) -> std::result::Result<(), route_router::Error>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(bytes)
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    // Room for a route without steps.
    let mut json = Vec::with_capacity(1000);
    serde_json::to_writer(&mut json, value).expect("replies have only string keys");
    json
}

/// Why a request is refused. Up to `InvalidContentType` these are OSRM's codes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub enum Code {
    InvalidUrl,
    InvalidService,
    InvalidVersion,
    InvalidQuery,
    InvalidOptions,
    InvalidValue,
    NoSegment,
    NoRoute,
    NoMatch,
    NoTrips,
    NotImplemented,
    TooBig,
    InvalidContentType,
    InvalidMethod,
    Forbidden,
    Timeout,
    Overloaded,
    InternalError,
}

impl Code {
    pub fn because(self, message: impl Display) -> Refusal {
        let status = match self {
            Self::InvalidContentType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::InvalidMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::Timeout | Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            Self::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        Refusal {
            status,
            code: self,
            message: message.to_string(),
            file_error: None,
            error_code: None,
        }
    }
}

/// An error, as the client gets it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    pub code: Code,
    pub message: String,
    /// What is wrong with the map's file. It names the file, so it is for the operator alone.
    #[serde(skip)]
    file_error: Option<Box<route_router::Error>>,
    /// Valhalla's code. With it, the reply also has Valhalla's members.
    #[serde(skip)]
    error_code: Option<u16>,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// Gives it Valhalla's code, unless it has one.
    pub fn with_error_code(self, error_code: u16) -> Self {
        Self { error_code: self.error_code.or(Some(error_code)), ..self }
    }
}

impl From<route_router::Error> for Refusal {
    fn from(error: route_router::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::NoRoadNearby => Code::NoSegment,
            ErrorKind::NoRoute => Code::NoRoute,
            ErrorKind::File => {
                let refusal = Code::InternalError.because(BAD_FILE);
                return Self { file_error: Some(error.into()), ..refusal };
            }
            ErrorKind::TooLong => Code::TooBig,
            ErrorKind::Cancelled => Code::Timeout,
            _ => Code::InvalidValue,
        };
        // The router's advice is in the command line's order, which is the opposite of a URL's.
        let order = ". This message gives latitude first, but a request takes longitude first";
        code.because(format_args!("{error}{}", if error.looks_swapped() { order } else { "" }))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = match self.error_code {
            None => json(&self),
            // Clients that ask Valhalla for OSRM's format read the first two.
            Some(error_code) => json(&serde_json::json!({
                "code": self.code,
                "message": self.message,
                "error_code": error_code,
                "error": self.message,
                "status_code": self.status.as_u16(),
                "status": self.status.canonical_reason(),
            })),
        };
        *response.status_mut() = self.status;
        if self.code == Code::Overloaded {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response.extensions_mut().insert(self.code);
        if let Some(error) = self.file_error {
            response.extensions_mut().insert(*error);
        }
        response
    }
}

/// A client's text in quotes, cut short for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}
