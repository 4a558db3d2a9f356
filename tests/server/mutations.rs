//! Mangled requests get an answer or a refusal, never a failure.

use super::client::Server;
use super::in_town;

const REQUESTS: [&str; 12] = [
    "/route/v1/car/@?steps=true&annotations=true&waypoints=0;2&continue_straight=false",
    "/route/v1/foot/@?bearings=90,20;;0,180&radiuses=5;unlimited;&overview=by_legs&steps=true",
    "/route/v1/bike/polyline(__~cH_mcbA?oK)?geometries=polyline6&optimize=distance",
    "/table/v1/car/@?sources=0;2&annotations=duration,distance&fallback_speed=3&scale_factor=2",
    "/nearest/v1/car/@?number=3",
    "/geojson/v1/car/@?close=1,9&speeds=2,10,forward;3,0&height=3&weight=3500kg&steps=true",
    "/gpx/v1/bike/@?exclude=toll",
    "/match/v1/car/@?timestamps=1;20;45&radiuses=5;;9&steps=true&waypoints=0;2&gaps=ignore",
    "/trip/v1/car/@?roundtrip=false&source=first&annotations=true&approaches=curb;;opposite",
    "/route/v1/truck/@?depart=2026-07-01T08:30&hazmat=true&language=de&steps=true&curb=true",
    "/tile/v1/car/tile(17385,11390,15).mvt?close=1",
    "/search?q=West+St+%26+bge&near=11,48&count=3",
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
    let (server, mut rng) = (Server::of_town(""), fastrand::Rng::with_seed(1));
    let mut answered = 0;
    for request in REQUESTS.iter().cycle().take(2400) {
        let mut url = request.replace('@', &in_town("154"));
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
