//! `route profile`.

use std::io::{self, Write};

use anyhow::Result;
use route_router::Profile;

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
        Some(name) => travel::profile(name, &args.map)?.to_toml().to_owned(),
        None => {
            let prepared = travel::prepared_profiles(&args.map).into_iter();
            let own = prepared.filter(|profile| Profile::named(profile.name()).is_none());
            Profile::BUILT_IN.iter().copied().chain(own).map(entry).collect()
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The name, and the comment that the file starts with.
fn entry(profile: Profile) -> String {
    let text = profile.to_toml();
    let comment = text.lines().next().and_then(|line| line.strip_prefix('#')).unwrap_or_default();
    let line = format!("{:<11} {}", profile.name(), comment.trim().replace(char::is_control, " "));
    format!("{}\n", line.trim_end())
}
