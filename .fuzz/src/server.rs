//! A server in this process.

use std::sync::LazyLock;
use std::time::Duration;

use axum::body::Body;
use axum::http::Request;
use route_router::Map;
use route_server::Settings;
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

/// Small, so that the time goes into requests and not searches.
const MAP: &str = r#"<osm version="0.6">
    <node id="1" lat="1" lon="1"/><node id="2" lat="1" lon="1.002"/><node id="3" lat="1.002" lon="1.002"/>
    <node id="4" lat="1.002" lon="1"/><node id="5" lat="1.004" lon="1"/><node id="6" lat="1.005" lon="1"/>
    <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/><tag k="name" v="A"/></way>
    <way id="2"><nd ref="3"/><nd ref="4"/><nd ref="1"/><tag k="highway" v="service"/><tag k="oneway" v="yes"/></way>
    <way id="3"><nd ref="2"/><nd ref="4"/><tag k="highway" v="tertiary"/><tag k="toll" v="yes"/></way>
    <way id="4"><nd ref="5"/><nd ref="6"/><tag k="highway" v="residential"/></way>
</osm>"#;

static SERVER: LazyLock<(Runtime, axum::Router)> = LazyLock::new(|| {
    let map = Map::from_bytes("fuzz.osm", MAP.as_bytes()).unwrap();
    let runtime = Builder::new_current_thread().enable_time().build().unwrap();
    // The fuzzer watches for hangs itself.
    let mut settings = Settings::default();
    [settings.timeout, settings.client_timeout] = [Duration::from_secs(86_400); 2];
    (runtime, route_server::app(map.into(), settings))
});

/// A GET, or with a body a POST. It may be refused, but must not fail the server.
pub fn ask(url: &str, body: &str) {
    let request = if body.is_empty() { Request::get(url) } else { Request::post(url) };
    let request =
        request.header("Content-Type", "application/json").body(Body::from(body.to_owned()));
    if let Ok(request) = request {
        let (runtime, app) = &*SERVER;
        let status = runtime.block_on(app.clone().oneshot(request)).unwrap().status();
        assert!(!status.is_server_error());
    }
}
