//! A request to the server: a URL, and after a line break perhaps a JSON body.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (url, body) = text.split_once('\n').unwrap_or((text, ""));
    route_fuzz::server::ask(url, body);
});
