//! Which pages may call the server, and by which names.

use super::client::{Reply, Server};
use super::in_town;
use crate::support::Folder;

fn ask(server: &Server, headers: &[&str]) -> Reply {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    server.ask("GET", &format!("/nearest/v1/car/{}", in_town("1")), &headers, "")
}

/// The origin that a browser would let read the reply.
fn reader(reply: &Reply) -> Option<&str> {
    reply.head.lines().find_map(|line| line.strip_prefix("access-control-allow-origin: "))
}

#[test]
fn by_default_only_this_machines_pages_may_call() {
    let server = Server::of_town("");
    for origin in
        ["http://localhost:3000", "https://app.localhost", "http://127.0.0.2", "http://[::1]:80"]
    {
        let reply = ask(&server, &[&format!("Origin: {origin}")]);
        assert_eq!((reply.status, reader(&reply)), (200, Some(origin)));
        assert!(reply.head.contains("vary: origin"));
    }
    let foreign = [
        "https://example.org",
        "null",
        "http://localhost.example.org",
        "http://127.0.0.1.example.org",
        "http://localhost@example.org",
        "http://notlocalhost",
        "localhost",
        "",
    ];
    for origin in foreign {
        let reply = ask(&server, &[&format!("Origin: {origin}"), "Host: localhost"]);
        reply.is_refused(403, "Forbidden", &["--allow-origin"]);
        assert_eq!(reader(&reply), None);
    }
    let program = ask(&server, &[]);
    assert_eq!((program.status, reader(&program)), (200, None));
}

#[test]
fn every_endpoint_and_method_is_guarded() {
    let server = Server::of_town("");
    let paths = [
        "/",
        "/health",
        "/openapi.json",
        "/page.json",
        "/roads/14/1/1",
        "/ways/1",
        "/search?q=West",
        "/table/v1/car",
        "/none",
    ];
    for (path, method) in
        paths.iter().flat_map(|path| ["GET", "POST", "OPTIONS"].map(|method| (path, method)))
    {
        for (header, flag) in [
            ("Origin: https://example.org\r\n", "--allow-origin"),
            ("Host: example.org\r\n", "--allow-host"),
        ] {
            server.ask(method, path, header, "").is_refused(403, "Forbidden", &[flag]);
        }
        let local = server.ask(method, path, "Origin: http://localhost\r\n", "");
        assert_eq!(reader(&local), Some("http://localhost"), "{method} {path}");
    }
}

#[test]
fn a_name_that_was_pointed_at_this_machine_is_refused() {
    let server = Server::of_town("--allow-origin *");
    for host in ["localhost:5000", "LOCALHOST.", "127.0.0.1", "[::1]:5000", &server.address] {
        assert_eq!(ask(&server, &[&format!("Host: {host}")]).status, 200, "{host}");
    }
    for host in [
        "example.org:5000",
        "localhost.example.org",
        "0.0.0.0:5000",
        "192.0.2.1",
        "a@localhost",
        "*",
    ] {
        let own_page = [
            &format!("Host: {host}"),
            &format!("Origin: http://{host}"),
            "Sec-Fetch-Site: same-origin",
        ];
        ask(&server, &own_page).is_refused(403, "Forbidden", &[host, "--allow-host"]);
    }
    assert_eq!(reader(&ask(&server, &["Origin: https://example.org"])), Some("*"));
}

#[test]
fn the_operator_names_other_sites_and_hosts() {
    let flags = "--allow-origin HTTPS://App.example.org:443/map/ --allow-origin null --allow-host Maps.example.org";
    let server = Server::of_town(flags);
    let status = |headers: &[&str]| ask(&server, headers).status;
    for origin in ["https://app.example.org", "null"] {
        assert_eq!(reader(&ask(&server, &[&format!("Origin: {origin}")])), Some(origin));
    }
    assert_eq!(status(&["Origin: http://app.example.org"]), 403);
    assert_eq!(status(&["Origin: https://app.example.org:8443"]), 403);
    assert_eq!(status(&["Host: app.example.org"]), 403);
    // The server's own page, behind a proxy that keeps `Host` and behind one that does not.
    let kept = ["Host: maps.example.org:8080", "Origin: https://maps.example.org:8080"];
    assert_eq!(status(&kept), 200);
    let changed = |site| status(&["Host: localhost", "Origin: https://a.example.org", site]);
    assert_eq!(changed("Sec-Fetch-Site: same-origin"), 200);
    assert_eq!(changed("Sec-Fetch-Site: same-site"), 403);

    for flag in [
        "--allow-origin example.org",
        "--allow-origin https://*.example.org",
        "--allow-host https://example.org",
    ] {
        Folder::new()
            .run(&format!("serve --listen 127.0.0.1:0 {flag}"))
            .fails(2, &["--allow-", "expected"]);
    }
}
