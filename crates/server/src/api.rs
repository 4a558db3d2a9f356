//! From an HTTP request to its reply.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{self, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use route_router::Map;
use tower_http::catch_panic::CatchPanicLayer;

use crate::lanes::{Interest, Lanes, SMALL, on_own_threads};
use crate::preparation::Preparation;
use crate::reply::{Code, JSON, METHODS, Refusal, Result, reply};
use crate::request::Request;
use crate::services::Job;
use crate::{Settings, health, page};

/// A body up to this size is parsed sooner than it is handed to another thread.
const SMALL_BODY_BYTES: usize = 64 << 10;

struct Api {
    map: Map,
    settings: Settings,
    lanes: Lanes,
    preparation: Arc<Preparation>,
}

/// Every endpoint. Starts to prepare the map in the background, unless it is a `.route` file.
pub fn app(map: Map, settings: Settings) -> axum::Router {
    let preparation = Preparation::start(map.clone());
    let api = Api { map: map.clone(), settings, lanes: Lanes::new(&settings), preparation };
    let (suspect, verdict) = (map.clone(), Arc::new(OnceLock::new()));
    axum::Router::new()
        .route("/openapi.json", get(async || reply(JSON, include_str!("openapi.json"))))
        .fallback(handle)
        .with_state(Arc::new(api))
        .merge(health::routes(map.clone(), settings))
        .merge(page::routes(map.clone(), settings))
        .method_not_allowed_fallback(async |method| other_method(&method, "GET, HEAD, OPTIONS"))
        .layer(CatchPanicLayer::custom(move |_| {
            Code::InternalError.because(verdict.get_or_init(|| blame(&suspect))).into_response()
        }))
}

/// A prepared file is not checked when it is opened, so damage to it shows as a panic.
fn blame(map: &Map) -> &'static str {
    match map.verify() {
        Ok(()) => "the server met a bug; its standard error has the details",
        Err(damage) => {
            // The file's name is for the operator, not for clients.
            let _ = writeln!(io::stderr(), "route: {damage}");
            "the server's map file is damaged; make it again with `route build`"
        }
    }
}

async fn handle(State(api): State<Arc<Api>>, http: extract::Request) -> Result<Response> {
    let (head, body) = http.into_parts();
    let body = match head.method {
        Method::GET | Method::HEAD => Bytes::new(),
        Method::POST => read_body(&head.headers, body, &api.settings).await?,
        method => return Ok(other_method(&method, METHODS)),
    };
    let (settings, is_small) = (api.settings, body.len() <= SMALL_BODY_BYTES);
    let parse = move || {
        Request::parse(head.uri.path_and_query().map_or("", |url| url.as_str()), &body, &settings)
    };
    let request =
        if is_small { parse()? } else { api.lanes.run(SMALL + 1, move |_| parse()).await? };
    let is_prepared = api.map.is_prepared(request.options.profile, request.options.optimize);
    if !is_prepared && request.searches() > 0 {
        api.preparation.ask_for(&request.options);
    }
    // Handing a request to another thread would cost a good part of answering it.
    if is_prepared && request.is_quick(&settings) {
        return api.answer(&request, &Interest::default());
    }
    let worker = api.clone();
    api.lanes.run(request.size(), move |interest| worker.answer(&request, interest)).await
}

impl Api {
    fn answer(&self, request: &Request, interest: &Interest) -> Result<Response> {
        let router = self.map.router(request.options.clone())?;
        let job = Job { router: &router, request, interest };
        if request.size() <= SMALL {
            return request.service.answer(&job);
        }
        let searches = request.searches();
        if searches > SMALL {
            self.preparation.wait_for(&request.options);
            interest.check()?;
        }
        on_own_threads(|| {
            router.prepare(searches);
            request.service.answer(&job)
        })?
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

async fn read_body(headers: &HeaderMap, body: Body, settings: &Settings) -> Result<Bytes> {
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
    let bytes = bytes.map_err(|_| too_big())?;
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = media_type.and_then(|value| value.split(';').next()).unwrap_or_default();
    if !bytes.is_empty() && !media_type.trim().eq_ignore_ascii_case("application/json") {
        return Err(Code::InvalidContentType.because("a body needs Content-Type: application/json"));
    }
    Ok(bytes)
}
