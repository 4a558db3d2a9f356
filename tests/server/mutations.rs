//! Mangled requests get an answer or a refusal, never a failure.

use super::client::Server;
use super::{at, town};

const REQUESTS: [&str; 7] = [
    "/route/v1/car/@?steps=true&annotations=true&waypoints=0;2&continue_straight=false",
    "/route/v1/foot/@?bearings=90,20;;0,180&radiuses=5;unlimited;&overview=by_legs&steps=true",
    "/route/v1/bike/polyline(__~cH_mcbA?oK)?geometries=polyline6&optimize=distance",
    "/table/v1/car/@?sources=0;2&annotations=duration,distance&fallback_speed=3&scale_factor=2",
    "/nearest/v1/car/@?number=3",
    "/geojson/v1/car/@?close=1,9&speeds=2,10,forward;3,0&height=3&weight=3500kg&steps=true",
    "/gpx/v1/bike/@?exclude=toll",
];
const PIECES: [&str; 20] = [
    "",
    "0",
    "1",
    "9",
    "-",
    ".",
    ",",
    ";",
    "&",
    "=",
    "?",
    "/",
    "(",
    ")",
    "~",
    "%",
    "%ff",
    "1e308",
    "1e-320",
    "18446744073709551615",
];

#[test]
fn no_mangled_url_fails_the_server() {
    let map = town();
    let (server, mut rng) = (Server::of(&map.xml(), ""), fastrand::Rng::with_seed(1));
    let mut answered = 0;
    for request in REQUESTS.iter().cycle().take(2000) {
        let mut url = request.replace('@', &at(&map, "154"));
        for _ in 0..rng.usize(1..=2) {
            let start = rng.usize(1..url.len());
            let end = url.len().min(start + rng.usize(..3));
            url.replace_range(start..end, rng.choice(PIECES).unwrap());
        }
        let reply = server.get(&url);
        assert!(reply.status < 500, "{url}: {}", reply.body);
        assert!(reply.status == 200 || reply.body.starts_with("{\"code\":"), "{url}");
        answered += usize::from(reply.status == 200);
    }
    assert!(answered > 100, "{answered}");
}
