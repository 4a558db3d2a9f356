//! From an HTTP request to its reply.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{self, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{BoxError, Extension};
use futures_util::future::{Either, FutureExt};
use route_router::{Cancel, Map, Threads};
use tower::{Layer, Service, service_fn};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use crate::call::Call;
use crate::lanes::{Lanes, SMALL};
use crate::preparation::Preparation;
use crate::reply::{self, Code, JSON, METHODS, Refusal, Result, reply};
use crate::request::params::Content;
use crate::served::Served;
use crate::services::list::names_service;
use crate::services::service::Job;
use crate::settings::Settings;
use crate::target::{Lifted, MAX_URL_BYTES};
use crate::{health, openapi, page, search};

/// A request up to this size is parsed sooner than it is handed to another thread.
const SMALL_REQUEST_BYTES: usize = 64 << 10;
/// A smaller reply fits one packet anyway.
const LEAST_COMPRESSED_BYTES: u16 = 1200;

struct Api {
    served: Arc<Served>,
    settings: Settings,
    lanes: Lanes,
    preparation: Arc<Preparation>,
}

/// Every endpoint. Starts to prepare the map in the background, unless it is a `.route` file.
pub fn app(
    served: Served,
    settings: Settings,
) -> impl Service<
    extract::Request,
    Response = Response<impl HttpBody<Data = Bytes, Error = BoxError> + Send>,
    Error = Infallible,
    Future: Send,
> + Clone {
    let served = Arc::new(served);
    let (map, preparation) = (served.map.clone(), Preparation::start(&served, &settings));
    let described = served.clone();
    let others = axum::Router::new()
        .route("/openapi.json", get(async move || reply::json(&openapi::document(&described))))
        .merge(search::routes(map.clone(), preparation.clone(), settings))
        .merge(health::routes(served.clone(), settings))
        .merge(page::routes(map.clone(), settings).layer(Extension(served.clone())))
        .method_not_allowed_fallback(async |method| other_method(&method, "GET, HEAD, OPTIONS"));
    let api = Arc::new(Api { served, settings, lanes: Lanes::new(&settings), preparation });
    let verdict = Arc::new(OnceLock::new());
    let on_panic =
        move |_| Code::InternalError.because(verdict.get_or_init(|| blame(&map))).into_response();
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(LEAST_COMPRESSED_BYTES));
    let others = axum::Router::new().fallback(handle).with_state(api.clone()).merge(others);
    // Axum's matching and boxing would be a thirtieth of a route's time.
    let dispatch = service_fn(move |http: extract::Request| {
        if names_service(http.uri().path()) {
            Either::Left(handle(State(api.clone()), http).map(|reply| Ok(reply.into_response())))
        } else {
            Either::Right(others.clone().call(http))
        }
    });
    (compression, CatchPanicLayer::custom(on_panic)).layer(dispatch)
}

/// Damage to a prepared file shows as a panic, when the damaged part is first read.
fn blame(map: &Map) -> &'static str {
    match map.verify() {
        Ok(()) => "the server met a bug; its standard error has the details",
        Err(damage) => reply::report_damage(&damage),
    }
}

async fn handle(State(api): State<Arc<Api>>, http: extract::Request) -> Result<Response> {
    let (head, body) = http.into_parts();
    let content = match head.method {
        Method::GET | Method::HEAD => Content::None,
        Method::POST => read_body(&head.headers, body, &api.settings).await?,
        method => return Ok(other_method(&method, METHODS)),
    };
    let call = if url(&head)?.len() + content.len() <= SMALL_REQUEST_BYTES {
        Call::parse(url(&head)?, content, &api.served, &api.settings)?
    } else {
        let worker = api.clone();
        let parse =
            move |_: &Cancel| Call::parse(url(&head)?, content, &worker.served, &worker.settings);
        api.lanes.run(SMALL + 1, parse).await?
    };
    let is_prepared = api.is_prepared(&call);
    // Handing a request to another thread would cost a good part of answering it.
    if is_prepared && call.is_quick(&api.settings) {
        return api.answer(call);
    }
    let searches = call.work.searches;
    let stage = match is_prepared {
        true => None,
        false => api.preparation.ask_for(&call.request.options, searches > 0)?,
    };
    let (worker, stage) = (api.clone(), stage.filter(|_| searches > SMALL));
    let size = call.work.size;
    api.lanes.run_after(stage, size, move |cancel| worker.answer_slowly(call, cancel)).await
}

impl Api {
    fn is_prepared(&self, call: &Call) -> bool {
        let options = &call.request.options;
        self.served.map.is_prepared_for(&options.rules(), options.optimize)
    }

    fn answer_slowly(&self, mut call: Call, cancel: &Cancel) -> Result<Response> {
        call.request.options.cancel = Some(cancel.clone());
        if call.work.searches > SMALL {
            let has_hierarchy = self.is_prepared(&call) && !call.changes_weights;
            self.preparation.restrain(&mut call.request.options, has_hierarchy);
        }
        if call.work.size <= SMALL {
            return self.answer(call);
        }
        // In a shared pool, later work would wait for the end of this.
        let threads = Threads::new(0).map_err(|cause| Code::Overloaded.because(cause))?;
        threads.run(|| self.answer(call))
    }

    fn answer(&self, Call { service, request, places, work, .. }: Call) -> Result<Response> {
        let map = &self.served.map;
        let router = map.router(request.options).map_err(|error| {
            let mut refusal = Refusal::from(error);
            // Advice on an old file names it, and that name is for the operator.
            refusal.message = refusal.message.replace(&map.0.0.name, "MAP.route");
            refusal
        })?;
        router.0.check_departure()?;
        if work.searches > SMALL {
            router.prepare(work.searches);
        }
        let (extras, alternatives) = (request.extras, request.alternatives);
        service.answer(&Job { router, places, extras, alternatives })
    }
}

fn url(head: &Parts) -> Result<&str> {
    match head.extensions.get() {
        None => Ok(head.uri.path_and_query().map_or("", |url| url.as_str())),
        Some(Lifted::Url(url)) => Ok(url),
        Some(Lifted::TooLong) => {
            let advice = "send the coordinates as polyline6(...), or in the JSON body of a POST";
            let message = format!("a URL has at most {MAX_URL_BYTES} bytes; {advice}");
            Err(Code::TooBig.because(message).with_status(StatusCode::URI_TOO_LONG))
        }
    }
}

fn other_method(method: &Method, allowed: &'static str) -> Response {
    let mut response = match *method {
        Method::OPTIONS => (StatusCode::NO_CONTENT, reply(JSON, ())).into_response(),
        _ => Code::InvalidMethod.because(format!("the methods here are {allowed}")).into_response(),
    };
    response.headers_mut().insert(header::ALLOW, header::HeaderValue::from_static(allowed));
    response
}

async fn read_body(headers: &HeaderMap, body: Body, settings: &Settings) -> Result<Content> {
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
        _ if bytes.is_empty() => Content::None,
        true => Content::Json(bytes),
        false => Content::File(bytes),
    })
}
