//! The commands that the README and the docs show.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::support::{Folder, finish, project_file};

/// The arguments of each `route` command in a page's shell blocks, and where it sends its output.
fn commands(page: &str) -> Vec<(Vec<String>, Option<String>)> {
    let page = page.replace("\\\n", " ");
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let lines = blocks.flat_map(str::lines);
    let calls = lines
        .filter_map(|l| l.strip_prefix("route ").or(l.strip_prefix("cargo run --release -- ")));
    let command = |call| {
        let words = shlex::split(call).unwrap();
        let end = words.iter().position(|word| word == ">" || word == "|").unwrap_or(words.len());
        let file = words.get(end + 1).filter(|_| words[end] == ">").cloned();
        (words[..end].to_vec(), file)
    };
    calls.map(command).collect()
}

fn run_page(path: &Path) -> usize {
    let (folder, commands) = (Folder::new(), commands(&fs::read_to_string(path).unwrap()));
    let words = commands.iter().flat_map(|(args, _)| args).flat_map(|word| word.split(','));
    for file in words.filter(|word| word.contains('/') && project_file(word).is_file()) {
        fs::create_dir_all(folder.path(file).parent().unwrap()).unwrap();
        fs::copy(project_file(file), folder.path(file)).unwrap();
    }
    for (args, redirected) in &commands {
        let (mut command, context) = (folder.command(""), format!("{}: {args:?}", path.display()));
        if args[0] == "serve" {
            let args = args.split(|word| word == "--listen").next().unwrap();
            command.args(args).args(["--listen", "127.0.0.1:0"]);
            let mut server = command.stderr(Stdio::piped()).spawn().unwrap();
            let mut lines = BufReader::new(server.stderr.take().unwrap()).lines();
            let listens =
                lines.any(|line| line.unwrap().contains("listening on http://127.0.0.1:"));
            server.kill().and_then(|()| server.wait()).unwrap();
            assert!(listens, "{context}");
            continue;
        }
        let run = finish(command.args(args));
        assert_eq!(run.code, 0, "{context}: {}", run.stderr);
        redirected.iter().for_each(|name| _ = folder.write(name, &run.stdout));
        let file = args.iter().skip_while(|word| *word != "-o").nth(1);
        assert!(file.map_or(run.stdout.len(), |name| folder.read(name).len()) > 10, "{context}");
    }
    commands.len()
}

#[test]
fn every_route_command_in_the_readme_runs() {
    assert!(run_page(&project_file("README.md")) > 10);
}

#[test]
fn every_route_command_in_the_docs_runs() {
    let folders = ["docs", "docs/reference", "docs/how-it-works"].map(project_file);
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages = entries.map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 20);
}
