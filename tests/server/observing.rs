//! `/metrics` and the log.

use super::client::Server;
use super::in_town;
use crate::support::assert_says;

#[test]
fn metrics_and_the_log_count_requests_and_keep_nothing_that_a_client_sent() {
    let mut server = Server::of_town("--log");
    let places = in_town("14");
    let latitude = &places[places.rfind(',').unwrap() + 1..];
    for url in
        ["/route/v1/car/@", "/route/v1/car/@", "/table/v1/@/@", "/@", "/search?q=@", "/ways/@"]
    {
        server.get(&url.replace('@', &places));
    }
    let metrics = server.get("/metrics").body;
    assert_says(
        &metrics,
        &[
            r#"route_requests_total{service="route",status="200"} 2"#,
            r#"route_requests_total{service="table",status="400"} 1"#,
            r#"route_requests_total{service="unknown",status="404"} 1"#,
            r#"route_request_duration_seconds_count{service="search"} 1"#,
            r#"route_reloads_total{file="map",outcome="failed"} 0"#,
            "route_requests_in_flight 1",
        ],
    );
    let log = [(); 7].map(|()| server.line_with("service=")).join("\n");
    assert_says(&log, &["method=GET service=route status=200 ms=", "status=400 code=InvalidValue"]);
    let labels = String::from_iter(metrics.lines().filter_map(|line| line.split(' ').next()));
    assert!(!log.contains(&places) && !labels.contains(&format!(",{latitude}")));
}

#[test]
fn the_log_has_coordinates_if_it_is_asked_to() {
    let mut server = Server::of_town("--log-coordinates");
    server.get(&format!("/route/v1/car/{}", in_town("14")));
    assert_says(&server.line_with("service=route"), &[&in_town("14")]);
}
