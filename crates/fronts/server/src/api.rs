//! From an HTTP request for a service to its reply.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Extension;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use route_router::{Cancel, Map, Options, Threads};

use crate::queues::{Queues, SMALL};
use crate::reply::{Code, JSON, METHODS, Refusal, Result, reply};
use crate::request::params::Payload;
use crate::request::parse::ParsedRequest;
use crate::request::url::Url;
use crate::request_line::{MAX_URL_BYTES, RawUrl};
use crate::services::service::Job;
use crate::services::valhalla;
use crate::settings::Settings;
use crate::snapshot::{Current, Snapshot};

/// A request up to this size is parsed sooner than it is handed to another thread.
const SMALL_REQUEST_BYTES: usize = 64 << 10;

pub struct Api {
    current: Arc<Current>,
    queues: Queues,
}

impl Api {
    pub fn new(current: Arc<Current>) -> Self {
        Self { queues: Queues::new(&current.settings), current }
    }
}

pub async fn handle(
    State(api): State<Arc<Api>>,
    Extension(now): Extension<Arc<Snapshot>>,
    http: Request,
) -> Result<Response> {
    let (head, body) = http.into_parts();
    let outcome = respond(&api, now, &head, body).await;
    let is_valhallas =
        || url(&head).is_ok_and(|url| valhalla::action_of(&Url::parse(url)).is_some());
    outcome.map_err(|refusal| if is_valhallas() { valhalla::coded(refusal) } else { refusal })
}

async fn respond(api: &Api, now: Arc<Snapshot>, head: &Parts, body: Body) -> Result<Response> {
    let settings = api.current.settings;
    let content = match head.method {
        Method::GET | Method::HEAD => Payload::None,
        Method::POST => read_body(&head.headers, body, &settings).await?,
        ref method => return Ok(other_method(method, METHODS)),
    };
    let parsed = if url(head)?.len() + content.len() <= SMALL_REQUEST_BYTES {
        ParsedRequest::parse(url(head)?, content, &now.served, &settings)?
    } else {
        let (now, head) = (now.clone(), head.clone());
        let parse =
            move |_: &Cancel| ParsedRequest::parse(url(&head)?, content, &now.served, &settings);
        api.queues.run(SMALL + 1, parse).await?
    };
    let (map, options) = (&now.served.map, &parsed.request.options);
    if options.live.is_some() && options.depart.is_some() {
        api.current.is_asked_with_times.store(true, Relaxed);
    }
    let is_prepared = map.is_prepared(options.profile, options.optimize);
    // Handing a request to another thread would cost a good part of answering it.
    if is_prepared && parsed.is_quick(&settings) && is_ready_for_live(map, options) {
        return answer(map, parsed);
    }
    let searches = parsed.service.work.searches;
    let hierarchy = match is_prepared {
        true => None,
        false => now.loaded.preparation.request(options, searches > 0)?,
    };
    let (size, hierarchy) = (parsed.service.work.size, hierarchy.filter(|_| searches > SMALL));
    let work = move |cancel: &Cancel| answer_queued(&now.served.map, parsed, cancel);
    api.queues.run_after(hierarchy, size, work).await
}

fn is_ready_for_live(map: &Map, options: &Options) -> bool {
    options.live.is_none() || map.router(options.clone()).is_ok_and(|router| router.is_prepared())
}

fn answer_queued(map: &Map, mut parsed: ParsedRequest, cancel: &Cancel) -> Result<Response> {
    parsed.request.options.cancel = Some(cancel.clone());
    if parsed.service.work.size <= SMALL {
        return answer(map, parsed);
    }
    // In a shared pool, later work would wait for the end of this.
    let threads = Threads::new(0).map_err(|cause| Code::Overloaded.because(cause))?;
    threads.run(|| answer(map, parsed))
}

fn answer(map: &Map, parsed: ParsedRequest) -> Result<Response> {
    let ParsedRequest { service, request, places, .. } = parsed;
    let router = map.router(request.options).map_err(|error| {
        let mut refusal = Refusal::from(error);
        // Advice on an old file names it, and that name is for the operator.
        refusal.message = refusal.message.replace(map.name(), "MAP.route");
        refusal
    })?;

    let (extras, alternatives) = (request.extras, request.alternatives);
    let (more, remarks) = Default::default();
    (service.answer)(&Job { router, places, extras, alternatives, more, remarks })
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

pub async fn read_body(headers: &HeaderMap, body: Body, settings: &Settings) -> Result<Payload> {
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
