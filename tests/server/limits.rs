//! Requests that are too large, clients that are too slow, and the server's start and end.

use std::io::{Read, Write};

use serde_json::json;

use super::client::{Reply, Server};
use super::{in_town, items, town};
use crate::support::Folder;

const POST: &str =
    "POST /route/v1/car HTTP/1.1\r\nConnection: close\r\nContent-Type: application/json\r\n";

#[test]
fn each_limit_admits_its_value_and_refuses_more() {
    let server = Server::of_town("--max-coordinates 4 --max-table-cells 9 --max-body 100");
    let get = |service, names, query| {
        server.get(&format!("/{service}/v1/car/{}?{query}", in_town(names)))
    };
    assert_eq!(get("route", "1234", "").status, 200);
    get("route", "12345", "").is_refused(400, "TooBig", &["--max-coordinates"]);
    server.get("/route/v1/car/polyline(??????????)").is_refused(400, "TooBig", &["5 coordinates"]);
    get("nearest", "1", "number=5").is_refused(400, "TooBig", &["--max-coordinates"]);
    assert_eq!(get("table", "123", "").status, 200);
    get("table", "123", "sources=0;0;0;0").is_refused(400, "TooBig", &["--max-table-cells"]);

    let body = json!({ "coordinates": in_town("14") }).to_string();
    let fits = server.send(&format!("{POST}Content-Length: 100\r\n\r\n{body:100}"));
    assert_eq!(Reply::read(fits).status, 200);
    let announced = server.send(&format!("{POST}Content-Length: 101\r\n\r\n"));
    let chunked = server.send(&format!("{POST}Transfer-Encoding: chunked\r\n\r\n65\r\n{body:101}"));
    for stream in [announced, chunked] {
        Reply::read(stream).is_refused(413, "TooBig", &["--max-body"]);
    }
}

#[test]
fn the_defaults_admit_a_thousand_by_a_thousand_in_a_url() {
    let server = Server::of_town("");
    let places = in_town(&"12345".repeat(200));
    let table = server.get(&format!("/table/v1/car/{places}")).json();
    assert_eq!(items(&table["durations"][999]).len(), 1000);
    let too_many = server.get(&format!("/route/v1/car/{places};{}", in_town("1")));
    too_many.is_refused(400, "TooBig", &["1000"]);
    let padded = json!({ "coordinates": in_town("14"), "hints": ["A".repeat(100_000), "B"] });
    assert_eq!(server.post("/route/v1/car", &padded).status, 200);
}

#[test]
fn clients_that_stall_are_dropped() {
    let server = Server::of_town("--client-timeout 0.3");
    let mut in_headers = server.send("GET /health HTTP/1.1\r\n");
    let in_body = server.send(&format!("{POST}Content-Length: 50\r\n\r\n{{"));
    assert_eq!(in_headers.read_to_end(&mut Vec::new()).unwrap(), 0);
    Reply::read(in_body).is_refused(408, "Timeout", &["body"]);
}

#[test]
fn work_that_outlasts_its_time_is_refused() {
    let server = Server::of_town("--timeout 0.001");
    let body = json!({ "coordinates": in_town(&"12345".repeat(600)) });
    server.post("/table/v1/car", &body).is_refused(503, "Timeout", &["--timeout"]);
    assert_eq!(server.get("/health").status, 200);
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_request_under_way_finish() {
    let mut server = Server::of_town("");
    let body = json!({ "coordinates": in_town("14") }).to_string();
    let head = format!("{POST}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len());
    let mut under_way = server.send(&head);
    under_way.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    let kill = format!("kill -TERM {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    while std::net::TcpStream::connect(&server.address).is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    under_way.write_all(body.as_bytes()).unwrap();
    assert_eq!(Reply::read(under_way).json()["code"], "Ok");
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[test]
fn an_address_that_cannot_be_had_is_named() {
    let server = Server::of_town("");
    server.folder.run(&format!("serve --listen {}", server.address)).fails(1, &[&server.address]);
    server.folder.run("serve --listen 5000").fails(2, &["HOST:PORT"]);
    server.folder.run("serve --timeout 0").fails(2, &["--timeout"]);
}

fn prepared_town() -> Folder {
    let folder = Folder::with_map(town().xml());
    folder.run("build map.osm --profile car -o map.route").text();
    folder
}

#[test]
fn a_prepared_file_gains_another_profile_only_when_asked_for_it() {
    let server = Server::start(prepared_town(), "--map map.route");
    let table = |profile| server.get(&format!("/table/v1/{profile}/{}", in_town(&"14".repeat(20))));
    let prepared = || server.get("/health").json()["prepared"].take();
    assert_eq!(table("car").status, 200);
    assert_eq!(prepared(), json!({ "car": ["time"], "bike": [], "foot": [] }));
    assert_eq!(table("foot").status, 200);
    assert_eq!(prepared(), json!({ "car": ["time"], "bike": [], "foot": ["time"] }));
}

#[test]
fn damage_to_a_prepared_file_is_reported_and_survived() {
    let whole = prepared_town().read("map.route");
    let mut reported = 0;
    for start in (0..whole.len() - 8).step_by(whole.len() / 60) {
        let (folder, mut bytes) = (Folder::new(), whole.clone());
        bytes[start..start + 8].fill(0x7F);
        if folder.write("map.route", bytes).run("--map map.route --from 1,1 --to 1,1").code == 1 {
            continue;
        }
        let server = Server::start(folder, "--map map.route");
        for service in ["route", "geojson"] {
            let reply = server.get(&format!("/{service}/v1/car/{}?steps=true", in_town("15")));
            if reply.status >= 500 {
                reply.is_refused(500, "InternalError", &["damaged", "route build"]);
                server.get("/health").is_refused(503, "InternalError", &["damaged"]);
                reported += 1;
            }
        }
        assert_eq!(server.get("/openapi.json").status, 200);
    }
    assert!(reported > 0);
}
