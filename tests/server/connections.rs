//! How requests and replies travel: long URLs, half-closed sockets, compression, and leaving.

use std::io::{BufReader, Read, Write};
use std::net::Shutdown;

use serde_json::json;

use super::client::{Reply, Server, next_body};
use super::{in_town, items, town};

/// A request that takes long enough for the server to look whether its client is still there.
fn slow_table(count: usize) -> String {
    let body = json!({ "coordinates": in_town(&"12345".repeat(count / 5)) }).to_string();
    let length = body.len();
    format!(
        "POST /table/v1/car HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
    )
}

#[test]
fn a_client_that_has_finished_sending_gets_its_reply() {
    let server = Server::of_town("");
    for request in
        [format!("GET /route/v1/car/{} HTTP/1.1\r\n\r\n", in_town("14")), slow_table(600)]
    {
        let stream = server.send(&request);
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(Reply::read(stream).json()["code"], "Ok");
    }
}

#[test]
fn work_stops_when_its_client_leaves() {
    let args = "--max-jobs 1 --max-queue 0 --max-coordinates 200000 --max-table-cells 40000000000 --timeout 999";
    let server = Server::of_town(args);
    let url = format!("/table/v1/car/{}?sources=0", in_town(&"14".repeat(150)));
    let mut hog = server.send(&slow_table(50_000));
    // The hog is itself refused if it arrives while the queue answers this loop.
    while server.get(&url).status != 503 {
        hog.set_nonblocking(true).unwrap();
        if hog.peek(&mut [0]).is_ok() {
            hog = server.send(&slow_table(50_000));
        }
    }
    drop(hog);
    let is_free = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        server.get(&url).status == 200
    };
    assert!((0..1000).any(is_free));
}

#[test]
fn a_url_holds_as_many_coordinates_as_a_body_and_a_longer_one_gets_advice() {
    let server = Server::of_town("");
    let url = format!("/table/v1/car/{}?sources=0", in_town(&"12345".repeat(1200)));
    assert!(url.len() > 70_000);
    assert_eq!(items(&server.get(&url).json()["durations"][0]).len(), 6000);
    server.get(&url.repeat(40)).is_refused(414, "TooBig", &["POST", "polyline6"]);
}

#[test]
fn a_large_reply_is_compressed_for_those_who_ask() {
    let server = Server::of_town("");
    let url = format!("/table/v1/car/{}", in_town(&"12345".repeat(9)));
    // HTTP/1.0 has no chunks.
    let packed = Reply::read(
        server.send(&format!("GET {url} HTTP/1.0\r\nAccept-Encoding: gzip, br\r\n\r\n")),
    );
    let plain = server.get(&url);
    assert_eq!(packed.unpacked(), plain.body);
    assert!(packed.bytes.len() < plain.bytes.len() / 4);
}

#[test]
fn one_connection_carries_any_kind_of_request_however_its_bytes_arrive() {
    let server = Server::prepared(&town().xml());
    let get = |url: &str| format!("GET {url} HTTP/1.1\r\n\r\n");
    let quick = format!("/nearest/v1/car/{}", in_town("1"));
    let large = format!("/table/v1/car/{}?annotations=true", in_town(&"12345".repeat(200)));
    let long = format!("/table/v1/car/{}?sources=0", in_town(&"12345".repeat(1200)));
    let small = format!("/table/v1/car/{}", in_town("12345"));
    let [quick_body, large_body, long_body, small_body] =
        [&quick, &large, &long, &small].map(|url| server.get(url).body);
    let mut replies = BufReader::new(server.send(""));
    replies.get_ref().set_nodelay(true).unwrap();
    let (quick, posted) = (get(&quick), slow_table(5));
    let in_one_go = [vec![&quick_body; 40], vec![&small_body, &large_body]].concat();
    for (parts, expected) in [
        (vec![get(&large)], vec![&large_body]),
        (vec![get(&long)], vec![&long_body]),
        (vec![posted[..90].into(), posted[90..].into()], vec![&small_body]),
        (vec![quick[..9].into(), quick[9..].into()], vec![&quick_body]),
        (vec![[quick.repeat(40), get(&small), get(&large)].concat()], in_one_go),
    ] {
        for part in parts {
            replies.get_mut().write_all(part.as_bytes()).unwrap();
            // Long enough for the server to find that the client does not read.
            std::thread::sleep(std::time::Duration::from_millis(60));
        }
        expected.into_iter().for_each(|body| assert!(next_body(&mut replies) == *body));
    }
    replies.get_ref().shutdown(Shutdown::Write).unwrap();
    assert_eq!(replies.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_client_that_falls_silent_between_requests_is_dropped() {
    let server = Server::of_town("--client-timeout 2");
    let quick = format!("GET /nearest/v1/car/{} HTTP/1.1\r\n\r\n", in_town("1"));
    let mut replies = BufReader::new(server.send(""));
    for _ in 0..2 {
        replies.get_mut().write_all(quick.as_bytes()).unwrap();
        next_body(&mut replies);
    }
    assert_eq!(replies.read(&mut [0]).unwrap(), 0);
}
