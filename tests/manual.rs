//! The README and the docs: their commands run, print what they show, and their links lead somewhere.

mod links;
mod shell;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_file;

/// The pages in a folder of the repository.
fn pages_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project_file(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap()
}

fn run_pages_in(folder: &str) -> usize {
    pages_in(folder).iter().map(|page| shell::run_page(page)).sum()
}

#[test]
fn the_commands_in_the_readme_run() {
    assert!(shell::run_page(&project_file("README.md")) > 5);
}

#[test]
fn the_commands_in_the_guides_run() {
    assert!(run_pages_in("docs/guides") > 30);
}

#[test]
fn the_commands_in_the_reference_run() {
    assert!(run_pages_in("docs/reference") > 40);
}

#[test]
fn the_commands_in_the_other_pages_run() {
    assert!(run_pages_in("docs") + run_pages_in("docs/how-it-works") > 5);
}
