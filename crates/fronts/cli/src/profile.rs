//! `route profile`.

use std::io::{self, Write};

use anyhow::Result;
use route_router::{Profile, Rules};

use crate::maps::MapArgs;
use crate::travel;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in profile or one of a prepared map, to print; or FILE.toml, to check and print
    name: Option<String>,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let text = match &args.name {
        Some(name) => travel::profile(name, &args.map)?.to_toml(),
        None => {
            let built_in = Profile::BUILT_IN.iter().map(|&profile| Rules::from(profile));
            let prepared = travel::prepared_profiles(&args.map).into_iter();
            let own = prepared.filter(|rules| Profile::named(rules.name()).is_none());
            built_in.chain(own).map(|rules| entry(&rules)).collect()
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The name, and the comment that the file starts with.
fn entry(rules: &Rules) -> String {
    let text = rules.to_toml();
    let comment = text.lines().next().and_then(|line| line.strip_prefix('#')).unwrap_or_default();
    let line = format!("{:<11} {}", rules.name(), comment.trim().replace(char::is_control, " "));
    format!("{}\n", line.trim_end())
}
