//! A server, and a client that sends exactly the bytes that it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Folder, assert_says};

/// Only so that a fault fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub folder: Folder,
    pub address: String,
    stderr: BufReader<ChildStderr>,
}

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    /// With what is not UTF-8 replaced.
    pub body: String,
    pub bytes: Vec<u8>,
}

impl Server {
    /// Serves OSM XML, which its folder has as `map.osm`.
    pub fn of(xml: &str, args: &str) -> Self {
        Self::start(Folder::with_map(xml), &format!("--map map.osm {args}"))
    }

    pub fn of_town(args: &str) -> Self {
        Self::of(&super::town().xml(), args)
    }

    /// The same from a `.route` file, on which no request waits for a hierarchy.
    pub fn prepared(xml: &str) -> Self {
        let folder = Folder::with_map(xml);
        folder.run("build map.osm -o map.route").text();
        Self::start(folder, "--map map.route")
    }

    pub fn start(folder: Folder, args: &str) -> Self {
        Self::spawn(folder.command(&format!("serve --listen 127.0.0.1:0 {args}")), folder)
    }

    /// Runs a `route serve`, and waits until it listens.
    pub fn spawn(mut command: Command, folder: Folder) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(process.stderr.take().unwrap());
        let mut lines = stderr.by_ref().lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.split_once("listening on http://")?.1.into()));
        Self { process, folder, address: address.expect("it starts"), stderr }
    }

    /// The next line on its stderr that has these words.
    pub fn line_with(&mut self, words: &str) -> String {
        let mut lines = self.stderr.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.contains(words)).expect("it says so")
    }

    /// Asks for a URL until its reply will do.
    #[track_caller]
    pub fn wait_for(&self, url: &str, will_do: impl Fn(&Reply) -> bool) -> Reply {
        let started = Instant::now();
        loop {
            let reply = self.get(url);
            if will_do(&reply) {
                return reply;
            }
            assert!(started.elapsed() < PATIENCE, "{url} stays at {}", reply.body);
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn send(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    pub fn ask(&self, method: &str, url: &str, headers: &str, body: &str) -> Reply {
        let length = body.len();
        Reply::read(self.send(&format!(
            "{method} {url} HTTP/1.1\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
        )))
    }

    pub fn get(&self, url: &str) -> Reply {
        self.ask("GET", url, "", "")
    }

    pub fn post(&self, url: &str, body: &Value) -> Reply {
        self.ask("POST", url, "Content-Type: application/json\r\n", &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Reply {
    /// Reads until the server closes the connection.
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").expect("there is a reply");
        let (status, bytes) = (head[9..12].parse().unwrap(), bytes[head.len() + 4..].to_vec());
        Self { status, head: head.to_lowercase(), body: body.into(), bytes }
    }

    #[track_caller]
    pub fn unpacked(&self) -> String {
        assert_says(&self.head, &["content-encoding: gzip"]);
        std::io::read_to_string(flate2::read::GzDecoder::new(&self.bytes[..])).unwrap()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, code: &str, words: &[&str]) {
        let refusal: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!((self.status, refusal["code"].as_str()), (status, Some(code)), "{refusal}");
        assert_says(refusal["message"].as_str().unwrap(), words);
        assert_says(&self.head, &["application/json"]);
    }
}

/// The body of the next reply on a connection that stays open.
pub fn next_body(replies: &mut BufReader<TcpStream>) -> String {
    let head = replies.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let length = head.filter_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).last();
    let mut body = vec![0; length.expect("a reply has a length")];
    replies.read_exact(&mut body).unwrap();
    String::from_utf8(body).unwrap()
}

/// Escapes all but letters and digits.
pub fn escaped(text: impl AsRef<[u8]>) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.as_ref().iter().copied().map(escape).collect()
}
