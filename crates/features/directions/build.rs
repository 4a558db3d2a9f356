//! Lists the files in `languages/`, so that a new language needs no change to the code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut entries = Vec::new();
    for file in fs::read_dir("languages")? {
        let name = file?.file_name();
        if let Some(tag) = name.to_str().and_then(|name| name.strip_suffix(".ftl")) {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/languages/{tag}.ftl")"#);
            entries.push(format!("({tag:?}, include_str!({path}))"));
        }
    }
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("Cargo names the output folder");
    fs::write(Path::new(&out).join("languages.rs"), format!("&[{}]", entries.join(",\n")))
}
