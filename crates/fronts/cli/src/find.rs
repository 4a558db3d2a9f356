//! `route find`, and places given by name to other commands.

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use route_router::{ErrorKind, FOUND_FORMATS, LatLon, Located, Map, is_text, write_found};

use crate::failure::{Failure, note, tell, usage};
use crate::maps::{MapArgs, SAMPLE_ADVICE};
use crate::output::OutputArgs;

const MOST_FOUND: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A street, an address, a town, a named place, a kind of place, or a junction as "A & B"; or
    /// coordinates, for the address there
    #[arg(required = true)]
    text: Vec<String>,
    /// Prefer what is near this place
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    near: Option<String>,
    /// The most places to list
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_FOUND))]
    count: usize,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(FOUND_FORMATS, &args.map.paths)?;
    let near = Given::new(args.near.iter().map(|place| ("--near", place.as_str())))?;
    let (map, text) = (args.map.open()?, args.text.join(" "));
    let near = near.locate(&map, &args.map)?.first().map(|near| near.waypoint.place);
    let found = map.find(&text, near, args.count)?;
    tell(&map.search_notices());
    let Some(best) = found.first() else {
        return Err(no_match(format!("nothing on the map matches {text:?}"), &args.map));
    };
    best.notices().into_iter().for_each(note);
    output.write(|out| Ok(write_found(&found, output.format, out)?))
}

/// Places as they were typed, each with the option that gave it.
pub struct Given<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Given<'a> {
    /// Refuses mistyped coordinates, before any map is opened.
    pub fn new(places: impl IntoIterator<Item = (&'static str, &'a str)>) -> Result<Self> {
        let places = Vec::from_iter(places);
        for (option, text) in places.iter().filter(|(_, text)| !is_text(text)) {
            text.parse::<LatLon>()
                .map_err(|cause| usage(format_args!("{option} {text:?}: {cause}")))?;
        }
        Ok(Self(places))
    }

    /// Says on stderr what each name was taken for.
    pub fn locate(&self, map: &Map, args: &MapArgs) -> Result<Vec<Located>> {
        let texts: Vec<&str> = self.0.iter().map(|&(_, text)| text).collect();
        if texts.iter().any(|text| is_text(text)) {
            tell(&map.search_notices());
        }
        let located =
            map.locate_all(&texts).map_err(|error| match (error.kind(), error.place()) {
                (ErrorKind::NoMatch, Some(at)) => {
                    no_match(format!("{}: {error}", self.0[at].0), args)
                }
                (ErrorKind::Ambiguous | ErrorKind::Usage, Some(at)) => {
                    anyhow::Error::from(error).context(self.0[at].0)
                }
                _ => error.into(),
            })?;
        for ((option, text), place) in self.0.iter().zip(&located) {
            if let Some(found) = &place.found {
                note(format_args!("{option} {text:?} is taken for {found}"));
            }
        }
        Ok(located)
    }
}

fn no_match(message: String, map: &MapArgs) -> anyhow::Error {
    let advice = if map.paths.is_empty() { format!("\n{SAMPLE_ADVICE}.") } else { String::new() };
    Failure::NoRoute(format!("{message}{advice}")).into()
}
