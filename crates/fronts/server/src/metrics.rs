//! `/metrics`, for Prometheus.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, SystemTime};

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use axum::routing::get;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::reply::reply;
use crate::snapshot::{Current, Snapshot};

const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// From a route in town to a table that meets the timeout, in seconds.
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    service: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Timed {
    service: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Reloaded {
    file: &'static str,
    outcome: &'static str,
}

/// What is counted as it happens. The rest is read from the snapshot when it is asked for.
pub struct Metrics {
    requests: Family<Answered, Counter>,
    durations: Family<Timed, Histogram>,
    reloads: Family<Reloaded, Counter>,
    pub under_way: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        let durations = Family::<_, _>::new_with_constructor(|| Histogram::new(BUCKETS));
        let (requests, reloads, under_way) = Default::default();
        let metrics = Self { requests, durations, reloads, under_way };
        // An alert on a rate misses the first step of a counter that was not there before.
        for (file, is_good) in [("map", true), ("map", false), ("live", true), ("live", false)] {
            metrics.reloads_of(file, is_good);
        }
        metrics
    }
}

impl Metrics {
    pub fn count_request(&self, service: &str, status: u16, took: Duration) {
        self.requests.get_or_create(&Answered { service: service.into(), status }).inc();
        self.durations
            .get_or_create(&Timed { service: service.into() })
            .observe(took.as_secs_f64());
    }

    pub fn count_reload(&self, file: &'static str, is_good: bool) {
        self.reloads_of(file, is_good).inc();
    }

    fn reloads_of(&self, file: &'static str, is_good: bool) -> Counter {
        let outcome = if is_good { "ok" } else { "failed" };
        self.reloads.get_or_create(&Reloaded { file, outcome }).clone()
    }
}

pub fn routes(current: Arc<Current>) -> axum::Router {
    axum::Router::new().route("/metrics", get(report)).with_state(current)
}

async fn report(
    State(current): State<Arc<Current>>,
    Extension(now): Extension<Arc<Snapshot>>,
) -> Response {
    let (mut all, counted) = (Registry::with_prefix("route"), &current.metrics);
    all.register("requests", "Requests that are over", counted.requests.clone());
    all.register("request_duration_seconds", "The time to a reply", counted.durations.clone());
    all.register("requests_in_flight", "Requests that run or wait", counted.under_way.clone());
    all.register("reloads", "Readings of a file after the start", counted.reloads.clone());
    for (name, help, value) in gauges(&current, &now) {
        let Some(value) = value else { continue };
        let gauge = Gauge::<f64, AtomicU64>::default();
        gauge.set(value);
        all.register(name, help, gauge);
    }
    let mut body = String::new();
    text::encode(&mut body, &all).expect("a string takes any text");
    reply(MEDIA_TYPE, body)
}

#[rustfmt::skip]
fn gauges(current: &Current, now: &Snapshot) -> Vec<(&'static str, &'static str, Option<f64>)> {
    let unix = |time: SystemTime| Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs_f64());
    let (map, live) = (&now.served.map, now.live.as_ref());
    let is_set = |fault: Option<String>| f64::from(u8::from(fault.is_some()));
    vec![
        ("map_roads", "Roads in the map", Some(map.road_count() as f64)),
        ("map_modified_timestamp_seconds", "When the map's file was written", now.loaded.modified.and_then(unix)),
        ("map_loaded_timestamp_seconds", "When it was read", unix(now.loaded.at)),
        ("map_error", "1 if the newest map file is bad, so that an older one is served", Some(is_set(current.map_fault.get()))),
        ("hierarchies", "Hierarchies that are kept for what-ifs and times", Some(map.kept_hierarchies() as f64)),
        ("live_rows", "Rows in the live file", live.map(|live| live.file.traffic.row_count() as f64)),
        ("live_unknown_rows", "Those that are about no road of the map", live.map(|live| live.summary.unknown_rows as f64)),
        ("live_age_seconds", "The time since the live file in force was written", live.and_then(|live| live.file.age_s())),
        ("live_error", "1 if the newest live file is bad, so that an older one is in force", live.map(|_| is_set(current.live_fault.get()))),
        ("resident_memory_bytes", "The memory that the server holds", resident_bytes()),
    ]
}

/// Only Linux has this file.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"))?;
    Some(kib.trim().parse::<f64>().ok()? * 1024.0)
}
