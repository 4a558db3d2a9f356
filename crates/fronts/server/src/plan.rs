//! `POST /plan`, and `POST /` as on VROOM's server: a fleet's plan, with errors in VROOM's form.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use data_url::DataUrl;
use route_router::settings::{Given, Group, Setting};
use route_router::viewer::View;
use route_router::{
    Cancel, Error, ErrorKind, Extras, Format, Places, Plan, PlanOptions, Router, TableInput,
    TableReader, Threads, VroomProblem,
};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::api::{other_method, read_body};
use crate::queues::Queues;
use crate::reply::{self, Code, JSON, Refusal, Result};
use crate::request::params::{Params, Payload};
use crate::request::{options, tables};
use crate::settings::Settings;
use crate::snapshot::Snapshot;

const BODY: &str = "the body";
/// The search ends with its best plan once this share of the timeout has passed.
const SHARE_OF_TIMEOUT: f64 = 0.75;
/// A plan may hold this many tables of the largest size, for its hours and its kinds of vehicle.
const MOST_TABLES: usize = 10;

/// A body with `orders` has two tables, each as text or as a file in a `data:` URL. Any other is VROOM's.
#[derive(Deserialize)]
struct Tables {
    orders: Option<String>,
    vehicles: Option<Value>,
}

/// The keys of a body, without their values.
type Keys = BTreeMap<String, IgnoredAny>;

struct Question {
    request: route_router::settings::Request,
    options: PlanOptions,
    format: Option<Format>,
    /// Whether it is for the map page, whose script draws it.
    is_view: bool,
    tables: TableReader,
    body: Bytes,
}

pub fn routes(settings: Settings) -> axum::Router {
    // Queues of its own, so that a route never waits behind a plan.
    let plan = post(handle).fallback(async |method| other_method(&method, "POST, OPTIONS"));
    let state = Arc::new((Queues::new(&settings), settings));
    axum::Router::new().route("/plan", plan).route("/", post(handle)).with_state(state)
}

/// The settings of its query, beyond the metric, the time and what-ifs.
pub fn takes(setting: &Setting) -> bool {
    matches!(setting.name, "profile" | "curb")
        || setting.group == Group::Words && setting.name != "details"
}

async fn handle(
    State(state): State<Arc<(Queues, Settings)>>,
    Extension(now): Extension<Arc<Snapshot>>,
    http: Request,
) -> Response {
    let answer = async {
        let (queues, settings) = &*state;
        let mut question = Question::read(http, &now, settings).await?;
        let stop = question.options.stop.insert(Cancel::new()).clone();
        let work = queues.run(usize::MAX, move |cancel| question.answer(&now, cancel));
        let patience = async {
            tokio::time::sleep(settings.timeout.mul_f64(SHARE_OF_TIMEOUT)).await;
            stop.cancel();
            std::future::pending().await
        };
        tokio::select! { reply = work => reply, reply = patience => reply }
    };
    answer.await.unwrap_or_else(refusal)
}

impl Question {
    async fn read(http: Request, now: &Snapshot, settings: &Settings) -> Result<Self> {
        let ((head, body), started) = (http.into_parts(), Instant::now());
        let mut params = Params::new(head.uri.query().unwrap_or_default(), &Payload::None)?;
        let (mut request, mut options) = (now.served.request(settings), PlanOptions::default());
        options::read(&mut params, takes, &now.served, &mut request)?;
        let seconds = params.value("seconds", |given| given.number())?;
        if seconds.is_some_and(|seconds| !(0.0..=1e6).contains(&seconds)) {
            return Err(Code::InvalidValue.because("seconds: expected 0 to a million"));
        }
        options.until = seconds.map(|seconds| started + Duration::from_secs_f64(seconds));
        options.date = params.value("date", |given| given.text().map(String::from))?;
        options.profiles.clone_from(&now.served.profiles);
        options.max_table_cells = Some(settings.max_table_cells.saturating_mul(MOST_TABLES));
        let is_ready = |&profile: &_| {
            now.loaded
                .preparation
                .request(&route_router::Options::plain(profile, request.options.optimize), false)
                .is_ok()
        };
        options.allowed_profiles =
            Some(now.served.all_profiles().into_iter().filter(is_ready).collect());
        now.loaded.preparation.request(&request.options, false)?;
        let format = params.value("format", |given: Given<'_>| given.text().map(String::from))?;
        let is_view = format.as_deref() == Some("view");
        let format = format.filter(|_| !is_view).map(|name| name.parse()).transpose()?;
        let tables = tables::reader(&mut params)?;
        params.finish()?;
        match read_body(&head.headers, body, settings).await? {
            Payload::Json(body) | Payload::File(body) => {
                Ok(Self { request, options, format, is_view, tables, body })
            }
            Payload::None => {
                Err(Code::InvalidValue.because("the body must be a problem in VROOM's JSON format"))
            }
        }
    }

    fn answer(mut self, now: &Snapshot, cancel: &Cancel) -> Result<Response> {
        // In a shared pool, later work would wait for the end of this.
        let threads = Threads::new(0).map_err(|cause| Code::Overloaded.because(cause))?;
        self.request.options.cancel = Some(cancel.clone());
        let router = now.served.map.router(self.request.options.clone())?;
        let plan =
            threads.run(|| self.plan(&router, cancel)).map_err(|error| match error.kind() {
                // These files are the client's, unlike the map.
                ErrorKind::File
                    if [BODY, "orders", "vehicles"]
                        .iter()
                        .any(|name| error.to_string().starts_with(&format!("{name}: "))) =>
                {
                    Code::InvalidValue.because(error)
                }
                _ => Refusal::from(error),
            })?;
        self.reply(&plan, &self.request.extras)
    }

    fn plan(&self, router: &Router, cancel: &Cancel) -> std::result::Result<Plan, Error> {
        let Ok(Tables { orders: Some(orders), vehicles }) = serde_json::from_slice(&self.body)
        else {
            let cancel = cancel.clone();
            let problem = VroomProblem::read(BODY, &self.body[..])?
                .with_progress(move |_, _, _| cancel.check());
            self.tables.finish()?;
            self.format.map_or(Ok(()), |format| format.check_among(problem.formats()))?;
            return problem.solve(Some(router), &self.options);
        };
        let keys: Keys = serde_json::from_slice(&self.body).unwrap_or_default();
        if let Some(key) = keys.keys().find(|key| !["orders", "vehicles"].contains(&key.as_str())) {
            return Err(Error::usage(format_args!(
                "beside orders and vehicles, the body takes no key {key:?}; options go in the query"
            )));
        }
        self.format.map_or(Ok(()), |format| format.check_among(Plan::FORMATS))?;
        let vehicles = vehicles.as_ref().and_then(Value::as_str);
        let vehicles = vehicles
            .ok_or_else(|| Error::usage("with orders, vehicles must be the text of a table too"))?;
        let orders = Places::read_orders("orders", self.table("orders", &orders)?, &[])?;
        let vehicles = Places::read_vehicles("vehicles", self.table("vehicles", vehicles)?)?;
        tables::finish(&self.tables)?;
        router.plan(&orders, &vehicles, &self.options)
    }

    fn table<'t>(&self, name: &str, text: &'t str) -> std::result::Result<TableInput<'t>, Error> {
        let Ok(url) = DataUrl::process(text) else { return Ok(self.tables.text(text.as_bytes())) };
        let (bytes, _) = url.decode_to_vec().map_err(|cause| Error::file(name, cause))?;
        Ok(self.tables.input(Cursor::new(bytes)))
    }

    fn reply(&self, plan: &Plan, extras: &Extras) -> Result<Response> {
        if self.is_view {
            return Ok(reply::reply(JSON, View::of_plan(plan, extras)?.to_json()));
        }
        let format = self.format.unwrap_or(plan.formats()[0]);
        let media_type = match format {
            Format::Geojson => "application/geo+json",
            Format::Csv => "text/csv; charset=utf-8",
            Format::Gpx => "application/gpx+xml",
            Format::Html => "text/html; charset=utf-8",
            Format::Text => "text/plain; charset=utf-8",
            _ => JSON,
        };
        Ok(reply::reply(media_type, reply::written(|out| plan.write(format, out, extras))?))
    }
}

/// VROOM's codes are 1 for a fault of its own, 2 for one of the input, and 3 for one of routing.
fn refusal(refusal: Refusal) -> Response {
    let code = match refusal.code {
        Code::InternalError | Code::Timeout | Code::Overloaded => 1,
        Code::NoSegment | Code::NoRoute => 3,
        _ => 2,
    };
    let body = reply::to_json(&json!({ "code": code, "error": refusal.message }));
    refusal.into_response().map(|_| body.into())
}
