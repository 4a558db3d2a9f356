//! A connection's options are read once. Its replies are still those that a new connection gets.

use std::io::{BufReader, Write};

use super::client::{Reply, Server, next_body};
use super::{at, town};

const REQUESTS: [&str; 10] = [
    "/route/v1/car/@",
    "/route/v1/car/@?overview=false",
    "/route/v1/foot/@?overview=false",
    "/route/v1/car/@.json?steps=true&waypoints=0;2",
    "/route/v1/car/@?bearings=90,20;&radiuses=5;9",
    "/route/v1/car/@?close=2",
    "/route/v1/car/@?coordinates=11,48;11.001,48",
    "/table/v1/car/@?sources=1&annotations=distance",
    "/nearest/v1/car/@?number=2",
    "/gpx/v1/bike/@",
];
const ODD_PLACES: [&str; 12] = [
    "",
    "11,48",
    "11,48;",
    "11,48;11,91",
    "11,48;nan,48",
    "11,48,0;11,48",
    "11%2C48;11.001,48",
    "+11,4.8e1;11.001,48.",
    "11,48;11.001,48.json",
    "11,48;11.001,48?steps=true&",
    "polyline(__~cH_mcbA?oK)",
    "12,49;11,48",
];

#[test]
fn a_reply_does_not_depend_on_the_requests_before_it() {
    let map = town();
    let server = Server::prepared(&map.xml());
    let (mut replies, mut rng) = (BufReader::new(server.send("")), fastrand::Rng::with_seed(1));
    let mut answered = 0;
    for (round, request) in REQUESTS.iter().cycle().take(4 * REQUESTS.len()).enumerate() {
        for _ in 0..30 {
            let count = 2 + usize::from(rng.usize(..4) < round / REQUESTS.len());
            let names: String =
                (0..count).filter_map(|_| rng.choice(*b"123459").map(char::from)).collect();
            let odd = rng.choice(ODD_PLACES).filter(|_| rng.u8(..3) == 0);
            let url = request.replace('@', odd.unwrap_or(&at(&map, &names)));
            let (method, body) = match rng.u8(..10) {
                0 => ("POST", r#"{"optimize":"time","generate_hints":false}"#),
                1 => ("DELETE", ""),
                _ => ("GET", ""),
            };
            let (kind, length) = ("Content-Type: application/json\r\n", body.len());
            let sent =
                format!("{method} {url} HTTP/1.1\r\nContent-Length: {length}\r\n{kind}\r\n{body}");
            replies.get_mut().write_all(sent.as_bytes()).unwrap();
            let expected = server.ask(method, &url, kind, body);
            assert_eq!(next_body(&mut replies), expected.body, "{method} {url}");
            answered += usize::from(expected.status == 200);
        }
    }
    assert!(answered > 300, "{answered}");
}

#[test]
fn a_large_reply_to_a_repeated_request_is_compressed_too() {
    let server = Server::prepared(&town().xml());
    let url = format!("/route/v1/car/{}?steps=true", at(&town(), "154"));
    let mut replies = BufReader::new(server.send(&format!("GET {url} HTTP/1.1\r\n\r\n")));
    let plain = next_body(&mut replies);
    // HTTP/1.0 has no chunks.
    let again = format!("GET {url} HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n");
    replies.get_mut().write_all(again.as_bytes()).unwrap();
    assert_eq!(Reply::read(replies.into_inner()).unpacked(), plain);
}
