//! Links between pages, and to pictures and files.

use std::path::{Path, PathBuf};

use super::{pages_in, read};
use crate::support::project_file;

const PARTS: [&str; 3] = ["docs/guides", "docs/reference", "docs/how-it-works"];

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// Each link within the repository, as a path and the anchor in it.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = prose(page);
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { page.into() } else { page.parent().unwrap().join(file) };
        (path, anchor.to_string())
    };
    targets.filter(|target| !target.contains("://")).map(resolve).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_in_it() {
    let folders = [".", "docs", "bench", "data", ".fuzz"].into_iter().chain(PARTS);
    let mut broken = Vec::new();
    for page in folders.flat_map(pages_in) {
        for (path, anchor) in links(&page) {
            if !path.exists() || !anchor.is_empty() && !anchors(&path).contains(&anchor) {
                broken.push(format!("{}: {}#{anchor}", page.display(), path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_contents_list_every_page() {
    let listed = links(&project_file("docs/README.md"));
    for page in PARTS.into_iter().flat_map(pages_in) {
        assert!(listed.iter().any(|(path, _)| *path == page), "{}", page.display());
    }
}
