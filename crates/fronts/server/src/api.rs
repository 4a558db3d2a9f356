//! From an HTTP request for a service to its reply.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use route_router::{Cancel, Threads};

use crate::preparation::Preparation;
use crate::queues::{Queues, SMALL};
use crate::reply::{Code, JSON, METHODS, Refusal, Result, reply};
use crate::request::params::Payload;
use crate::request::parse::ParsedRequest;
use crate::request_line::{MAX_URL_BYTES, RawUrl};
use crate::served::Served;
use crate::services::service::Job;
use crate::settings::Settings;

/// A request up to this size is parsed sooner than it is handed to another thread.
const SMALL_REQUEST_BYTES: usize = 64 << 10;

pub struct Api {
    served: Arc<Served>,
    settings: Settings,
    queues: Queues,
    preparation: Arc<Preparation>,
}

pub async fn handle(State(api): State<Arc<Api>>, http: Request) -> Result<Response> {
    let (head, body) = http.into_parts();
    let content = match head.method {
        Method::GET | Method::HEAD => Payload::None,
        Method::POST => read_body(&head.headers, body, &api.settings).await?,
        method => return Ok(other_method(&method, METHODS)),
    };
    let parsed = if url(&head)?.len() + content.len() <= SMALL_REQUEST_BYTES {
        ParsedRequest::parse(url(&head)?, content, &api.served, &api.settings)?
    } else {
        let (worker, head) = (api.clone(), head.clone());
        let parse = move |_: &Cancel| {
            ParsedRequest::parse(url(&head)?, content, &worker.served, &worker.settings)
        };
        api.queues.run(SMALL + 1, parse).await?
    };
    let is_prepared = api.is_prepared(&parsed);
    // Handing a request to another thread would cost a good part of answering it.
    if is_prepared && parsed.is_quick(&api.settings) {
        return api.answer(parsed);
    }
    let searches = parsed.service.work.searches;
    let hierarchy = match is_prepared {
        true => None,
        false => api.preparation.request(&parsed.request.options, searches > 0)?,
    };
    let (worker, hierarchy) = (api.clone(), hierarchy.filter(|_| searches > SMALL));
    let size = parsed.service.work.size;
    api.queues.run_after(hierarchy, size, move |cancel| worker.answer_queued(parsed, cancel)).await
}

impl Api {
    pub fn new(served: Arc<Served>, settings: Settings, preparation: Arc<Preparation>) -> Self {
        Self { served, settings, queues: Queues::new(&settings), preparation }
    }

    fn is_prepared(&self, parsed: &ParsedRequest) -> bool {
        let options = &parsed.request.options;
        self.served.map.is_prepared(options.profile, options.optimize)
    }

    fn answer_queued(&self, mut parsed: ParsedRequest, cancel: &Cancel) -> Result<Response> {
        parsed.request.options.cancel = Some(cancel.clone());
        if parsed.service.work.size <= SMALL {
            return self.answer(parsed);
        }
        // In a shared pool, later work would wait for the end of this.
        let threads = Threads::new(0).map_err(|cause| Code::Overloaded.because(cause))?;
        threads.run(|| self.answer(parsed))
    }

    fn answer(&self, parsed: ParsedRequest) -> Result<Response> {
        let ParsedRequest { service, request, places, .. } = parsed;
        let map = &self.served.map;
        let router = map.router(request.options).map_err(|error| {
            let mut refusal = Refusal::from(error);
            // Advice on an old file names it, and that name is for the operator.
            refusal.message = refusal.message.replace(map.name(), "MAP.route");
            refusal
        })?;

        let (extras, alternatives) = (request.extras, request.alternatives);
        (service.answer)(&Job { router, places, extras, alternatives })
    }
}

fn url(head: &Parts) -> Result<&str> {
    match head.extensions.get() {
        None => Ok(head.uri.path_and_query().map_or("", |url| url.as_str())),
        Some(RawUrl::Url(url)) => Ok(url),
        Some(RawUrl::TooLong) => {
            let advice = "send the coordinates as polyline6(...), or in the JSON body of a POST";
            let message = format!("a URL has at most {MAX_URL_BYTES} bytes; {advice}");
            Err(Code::TooBig.because(message).with_status(StatusCode::URI_TOO_LONG))
        }
    }
}

pub fn other_method(method: &Method, allowed: &'static str) -> Response {
    let mut response = match *method {
        Method::OPTIONS => (StatusCode::NO_CONTENT, reply(JSON, ())).into_response(),
        _ => Code::InvalidMethod.because(format!("the methods here are {allowed}")).into_response(),
    };
    response.headers_mut().insert(header::ALLOW, header::HeaderValue::from_static(allowed));
    response
}

async fn read_body(headers: &HeaderMap, body: Body, settings: &Settings) -> Result<Payload> {
    let limit = settings.max_body_bytes;
    let too_big = || -> Refusal {
        let message = format!("the body is cut short, or over {limit} bytes (--max-body)");
        Code::TooBig.because(message).with_status(StatusCode::PAYLOAD_TOO_LARGE)
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_big());
    }
    let read = tokio::time::timeout(settings.client_timeout, axum::body::to_bytes(body, limit));
    let bytes = read.await.map_err(|_| {
        let message = format!("the body took over {:?} to arrive", settings.client_timeout);
        Code::Timeout.because(message).with_status(StatusCode::REQUEST_TIMEOUT)
    })?;
    let bytes: Bytes = bytes.map_err(|_| too_big())?;
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = media_type.and_then(|value| value.split(';').next()).unwrap_or_default();
    Ok(match media_type.trim().eq_ignore_ascii_case("application/json") {
        _ if bytes.is_empty() => Payload::None,
        true => Payload::Json(bytes),
        false => Payload::File(bytes),
    })
}
