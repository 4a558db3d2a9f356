//! `route --from PLACE --to PLACE`.

use anyhow::Result;
use route_router::settings::Request;
use route_router::{ErrorKind, Extras, Format, NoticeKind, Route};

use crate::failure::{Failure, note, tell, usage};
use crate::find::Given;
use crate::maps::SAMPLE_ADVICE;
use crate::output::OutputArgs;
use crate::settings::{Flags, ROUTE};
use crate::travel::TravelArgs;
use crate::values::way_id;

#[derive(clap::Args)]
pub struct Args {
    /// The start: a name or an address, or lat,lon as you would paste it. On an intersection map, an id or x,y
    #[arg(long, value_name = "PLACE", required = true, allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "PLACE", required = true, allow_hyphen_values = true)]
    to: Option<String>,
    /// A place to pass on the way; repeat it for more
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,
    /// Say why the route does not use this OSM way
    #[arg(long, value_name = "WAY_ID", allow_negative_numbers = true, value_parser = way_id)]
    pub why_not: Vec<i64>,
    /// Add the algorithm, the states that it settled, and its time
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub travel: TravelArgs,
    #[command(flatten)]
    flags: Flags<ROUTE>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl Args {
    /// The places in order, each with the option that gave it.
    pub fn places(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let from = self.from.iter().map(|place| ("--from", place.as_str()));
        let via = self.via.iter().map(|place| ("--via", place.as_str()));
        from.chain(via).chain(self.to.iter().map(|place| ("--to", place.as_str())))
    }
}

/// Adds how to get a map to the error for a place that lies outside the built-in sample.
pub fn with_sample_advice(error: route_router::Error, travel: &TravelArgs) -> anyhow::Error {
    if error.kind() == ErrorKind::NoRoadNearby && travel.map.paths.is_empty() {
        return Failure::NoRoute(format!("{error}\n{SAMPLE_ADVICE}.")).into();
    }
    error.into()
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.resolve(Route::FORMATS, args.travel.inputs())?;
    let given = Given::new(args.places())?;
    let Request { options, mut extras, alternatives } = args.travel.request_with(&args.flags)?;
    extras.stats = args.stats;
    check_format_holds(output.format, &extras, alternatives)?;
    let map = args.travel.map.open()?;
    let router = args.travel.router(&map, options)?;
    let places = given.locate(&map, &args.travel.map)?;
    let choices = router.alternatives(&places, alternatives).map_err(|error| {
        args.why_not
            .iter()
            .filter_map(|&way_id| router.why_not(&places, way_id).ok())
            .for_each(note);
        with_sample_advice(error, &args.travel)
    })?;
    let (route, others) = (&choices[0].route, &choices[1..]);
    if !output.is_text_on_terminal() {
        // What each name was taken for has been said.
        tell(route.notices().iter().filter(|notice| notice.kind() != NoticeKind::Approximate));
    }
    for &way_id in &args.why_not {
        note(route.why_not(way_id)?);
    }
    if alternatives > 0 && others.is_empty() {
        note("no other route is both good enough and different enough");
    }
    if output.format == Format::Svg && route.stats().algorithm == "hierarchy" {
        note(
            "the hierarchy's search cannot be drawn; add --algorithm astar or dijkstra to see one",
        );
    }
    output.write(|out| Ok(choices.write(output.format, out, &extras)?))
}

/// Refuses an option that the format has no place for. Two have always been dropped with a note.
pub fn check_format_holds(format: Format, extras: &Extras, alternatives: usize) -> Result<()> {
    let has_words = !matches!(format, Format::Csv | Format::Svg);
    let is_course = matches!(format, Format::Fit | Format::Tcx);
    let has_fields = matches!(format, Format::Geojson | Format::Text);
    let no_place =
        |option| format!("{} has no place for {option}; geojson and text have", format.name());
    let dropped = [
        ("--steps", extras.steps && !has_words),
        ("--stats", extras.stats && !has_fields && format != Format::Svg),
    ];
    dropped.into_iter().filter(|option| option.1).for_each(|option| note(no_place(option.0)));
    let refused = [
        ("--details", extras.details && !has_fields),
        ("--alternatives", alternatives > 0 && (!has_words || is_course)),
        ("--language", extras.language != Default::default() && !has_words),
        ("--units", extras.units != Default::default() && !has_words),
    ];
    refused
        .into_iter()
        .find(|option| option.1)
        .map_or(Ok(()), |option| Err(usage(no_place(option.0))))
}
