//! Every endpoint, and what is done to all their replies.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::FutureExt;
use route_router::Map;
use tower::{Layer, Service, ServiceExt, service_fn};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use crate::api::{Api, handle, other_method};
use crate::habit::Habit;
use crate::preparation::Preparation;
use crate::reply::{self, Code};
use crate::served::Served;
use crate::services::list::names_service;
use crate::settings::Settings;
use crate::{health, openapi, page, search};

/// A smaller reply fits one packet anyway.
const LEAST_COMPRESSED_BYTES: u16 = 1200;

/// Every endpoint. Starts to prepare the map in the background, unless it is a `.route` file.
pub fn app(
    served: Served,
    settings: Settings,
) -> impl Service<Request, Response = Response, Error = Infallible, Future: Send> + Clone {
    let app = App::new(served, settings);
    service_fn(move |http| app.clone().answer(http, None).map(Ok))
}

pub struct App {
    api: Arc<Api>,
    others: axum::Router,
    map: Map,
    /// What a panic is put down to.
    verdict: OnceLock<&'static str>,
}

impl App {
    pub fn new(served: Served, settings: Settings) -> Arc<Self> {
        let served = Arc::new(served);
        let (map, preparation) = (served.map.clone(), Preparation::start(&served, &settings));
        let described = served.clone();
        let others = axum::Router::new()
            .route("/openapi.json", get(async move || reply::json(&openapi::document(&described))))
            .merge(search::routes(map.clone(), preparation.clone(), settings))
            .merge(health::routes(served.clone(), settings))
            .merge(page::routes(map.clone(), settings).layer(Extension(served.clone())))
            .method_not_allowed_fallback(async |method| {
                other_method(&method, "GET, HEAD, OPTIONS")
            });
        let api = Arc::new(Api::new(served, settings, preparation));
        let others = axum::Router::new().fallback(handle).with_state(api.clone()).merge(others);
        Arc::new(Self { api, others, map, verdict: OnceLock::new() })
    }

    /// The reply to a request that follows its client's habit. It is not compressed.
    pub fn answer_by<B>(&self, habit: &Habit, http: &Request<B>) -> Option<Response> {
        catch_unwind(AssertUnwindSafe(|| habit.answer(http))).unwrap_or_else(|_| Some(self.blame()))
    }

    /// Works out a reply unless it is `known`, and compresses it for a client that wants that.
    pub async fn answer(self: Arc<Self>, http: Request, mut known: Option<Response>) -> Response {
        let replier = service_fn(move |http| self.clone().work_out(http, known.take()).map(Ok));
        let compression = CompressionLayer::new()
            .quality(CompressionLevel::Fastest)
            .compress_when(SizeAbove::new(LEAST_COMPRESSED_BYTES));
        let Ok::<_, Infallible>(reply) = compression.layer(replier).oneshot(http).await;
        reply.map(Body::new)
    }

    async fn work_out(self: Arc<Self>, http: Request, known: Option<Response>) -> Response {
        if let Some(reply) = known {
            return reply;
        }
        let outcome = AssertUnwindSafe(self.dispatch(http)).catch_unwind().await;
        outcome.unwrap_or_else(|_| self.blame())
    }

    async fn dispatch(&self, http: Request) -> Response {
        // Axum's matching and boxing would be a thirtieth of a route's time.
        match names_service(http.uri().path()) {
            true => handle(State(self.api.clone()), http).await.into_response(),
            false => self.others.clone().call(http).await.into_response(),
        }
    }

    /// Damage to a prepared file shows as a panic, when the damaged part is first read.
    #[cold]
    fn blame(&self) -> Response {
        let verdict = self.verdict.get_or_init(|| match self.map.verify() {
            Ok(()) => "the server met a bug; its standard error has the details",
            Err(damage) => reply::report_damage(&damage),
        });
        Code::InternalError.because(verdict).into_response()
    }
}

pub fn is_too_small_to_compress(reply: &Response) -> bool {
    reply.body().size_hint().exact().is_some_and(|bytes| bytes < LEAST_COMPRESSED_BYTES.into())
}
