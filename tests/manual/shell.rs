//! Runs a page's `sh` and `console` blocks in one folder, from top to bottom, as a reader would.
//!
//! `route` runs, and `route serve` stays up for the `curl` calls to its default address. Other
//! programs are passed over.

use std::fs;
use std::path::Path;

use crate::server::client::Server;
use crate::support::{Folder, finish, project_file};

const DEFAULT_ADDRESS: &str = "http://127.0.0.1:5000";

struct Call {
    words: Vec<String>,
    /// The file after `>`.
    redirected: Option<String>,
    /// The lines under it in a `console` block.
    shown: String,
}

fn calls(page: &str) -> Vec<Call> {
    let page = page.replace("\\\n", " ").replace("cargo run --release -- ", "route ");
    let mut calls: Vec<Call> = Vec::new();
    for (language, block) in page.split("```").skip(1).step_by(2).flat_map(|b| b.split_once('\n')) {
        let prompt = match language {
            "sh" => "",
            "console" => "$ ",
            _ => continue,
        };
        let mut command = String::new();
        for line in block.lines() {
            match line.strip_prefix(prompt) {
                None if command.is_empty() => {
                    calls.last_mut().unwrap().shown += &format!("{line}\n");
                    continue;
                }
                rest => command += &format!("{}\n", rest.unwrap_or(line)),
            }
            // A quote that is still open goes on in the next line.
            let Some(words) = shlex::split(&command) else { continue };
            command.clear();
            let end = words.iter().position(|w| w == ">" || w == "|").unwrap_or(words.len());
            let redirected = words.get(end + 1).filter(|_| words[end] == ">").cloned();
            calls.push(Call { words: words[..end].to_vec(), redirected, shown: String::new() });
        }
        assert_eq!(command, "", "a quote is not closed");
    }
    calls
}

/// Whether `shown` is the text, where `...` stands for any part of it.
fn is_shown_by(text: &str, shown: &str) -> bool {
    let shown = shown.trim_end().replace("...\n", "...");
    let mut parts = Vec::from_iter(shown.split("...")).into_iter();
    let Some(mut rest) = text.trim_end().strip_prefix(parts.next().unwrap()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
        && rest.ends_with(last)
}

/// A folder with the files of the repository that the calls name.
fn folder_for(calls: &[Call]) -> Folder {
    let folder = Folder::new();
    let words = calls.iter().flat_map(|call| &call.words).flat_map(|word| word.split([',', '@']));
    let files = words.filter(|word| word.contains('/') && Path::new(word).is_relative());
    for file in files.filter(|word| project_file(word).is_file()) {
        fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
        fs::copy(project_file(file), folder.path(file)).unwrap();
    }
    folder
}

/// The body of the reply, which must be a success.
fn curl(server: &Server, folder: &Folder, url: &str, args: &[String]) -> String {
    let body = args.iter().skip_while(|word| *word != "--json" && *word != "-d").nth(1);
    let reply = body.map_or_else(
        || server.get(url),
        |body| {
            let bytes = body.strip_prefix('@').map_or(body.clone().into(), |f| folder.read(f));
            server.post(url, &serde_json::from_slice(&bytes).unwrap())
        },
    );
    assert_eq!(reply.status, 200, "{url}: {}", reply.body);
    reply.body
}

/// Returns the number of calls that it ran.
pub fn run_page(path: &Path) -> usize {
    let calls = calls(&super::read(path));
    let (folder, mut server, mut count) = (folder_for(&calls), None, 0);
    for call in &calls {
        let context = format!("{}: {:?}", path.display(), call.words);
        let Some((program, args)) = call.words.split_first() else { continue };
        let url = args.iter().find_map(|word| word.strip_prefix(DEFAULT_ADDRESS));
        let text = match (program.as_str(), url) {
            ("route", _) if args[0] == "serve" => {
                let at = args.iter().position(|word| word == "--listen").unwrap_or(args.len());
                let mut command = folder.command("");
                command.args(&args[..at]).args(args.iter().skip(at + 2));
                command.args(["--listen", "127.0.0.1:0"]);
                server = Some(Server::spawn(command, Folder::new()));
                String::new()
            }
            ("route", _) => {
                let run = finish(folder.command("").args(args));
                let expected = if call.shown.starts_with("error:") { 1..=3 } else { 0..=0 };
                assert!(expected.contains(&run.code), "{context}: {}", run.stderr);
                let file = args.iter().skip_while(|word| *word != "-o").nth(1);
                let file = file.filter(|name| !name.contains('{'));
                let size = file.map_or(run.stdout.len(), |name| folder.read(name).len());
                assert!(size > 10 || !run.stderr.is_empty(), "{context}");
                if run.stdout.is_empty() { run.stderr } else { run.stdout }
            }
            ("curl", Some(url)) => {
                let server = server.get_or_insert_with(|| Server::start(Folder::new(), ""));
                curl(server, &folder, url, args)
            }
            _ => continue,
        };
        call.redirected.iter().for_each(|name| _ = folder.write(name, &text));
        assert!(call.shown.is_empty() || is_shown_by(&text, &call.shown), "{context}:\n{text}");
        count += 1;
    }
    count
}

#[test]
fn dots_stand_for_any_part_of_an_output() {
    for shown in ["a\nb\nc\n", "a\n...\n", "...\nb\n...\n", "a\n...\nc\n", "a...c\n"] {
        assert!(is_shown_by("a\nb\nc\n", shown), "{shown}");
    }
    for shown in ["a\nb\n", "b\n...\n", "...\nb\n", "...\nc\n...\nb\n...\n"] {
        assert!(!is_shown_by("a\nb\nc\n", shown), "{shown}");
    }
}
