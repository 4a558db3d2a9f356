//! The commands that the README shows.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, project_file};

#[test]
fn every_route_command_in_the_readme_runs() {
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    let blocks = readme.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let commands: Vec<_> = (blocks.flat_map(str::lines))
        .filter_map(|line| {
            line.strip_prefix("route ").or(line.strip_prefix("cargo run --release -- "))
        })
        .collect();
    assert!(commands.len() > 10);
    let folder = Folder::new();
    for path in
        commands.iter().flat_map(|args| args.split(' ')).filter(|word| word.starts_with("data/"))
    {
        fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
        fs::copy(project_file(path), folder.path(path)).unwrap();
    }
    for args in commands {
        if args.starts_with("serve") {
            let mut command = folder.command(&format!("{args} --listen 127.0.0.1:0"));
            let mut server = command.stderr(Stdio::piped()).spawn().unwrap();
            let mut lines = BufReader::new(server.stderr.take().unwrap()).lines();
            let listens =
                lines.any(|line| line.unwrap().contains("listening on http://127.0.0.1:"));
            server.kill().and_then(|()| server.wait()).unwrap();
            assert!(listens);
            continue;
        }
        let printed = folder.run(args).text().len();
        let file = args.split(" -o ").nth(1).map(|name| folder.read(name).len());
        assert!(file.unwrap_or(printed) > 10, "{args}");
    }
}
