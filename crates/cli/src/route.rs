//! `route --from PLACE --to PLACE`.

use anyhow::Result;
use route_request::Request;
use route_router::{ErrorKind, LatLon};

use crate::failure::{Failure, note, usage};
use crate::intersections;
use crate::maps::SAMPLE_ADVICE;
use crate::output::{Format, OutputArgs};
use crate::settings::{Flags, ROUTE};
use crate::travel::{self, TravelArgs};
use crate::values::{GivenOptions, way_id};

#[derive(clap::Args)]
pub struct Args {
    /// The start: lat,lon as you would paste it. On an intersection map, an id or x,y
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

pub fn parse_place(option: &str, text: &str) -> Result<LatLon> {
    text.parse().map_err(|cause| usage(format_args!("{option} {text:?}: {cause}")))
}

/// Adds how to get a map to the error for a place that lies outside the built-in sample.
pub fn with_sample_advice(error: route_router::Error, travel: &TravelArgs) -> anyhow::Error {
    if error.kind() == ErrorKind::NoRoadNearby && travel.map.paths.is_empty() {
        return Failure::NoRoute(format!("{error}\n{SAMPLE_ADVICE}.")).into();
    }
    error.into()
}

pub fn run(args: &Args, given: &GivenOptions) -> Result<()> {
    if intersections::among(&args.travel.map.paths).is_some() {
        return intersections::route(args, given);
    }
    let output = args.output.resolve(
        &[Format::Geojson, Format::Text, Format::Gpx, Format::Svg, Format::Html, Format::Csv],
        args.travel.inputs(),
    )?;
    let places = args.places().map(|(option, text)| parse_place(option, text));
    let places = places.collect::<Result<Vec<_>>>()?;
    let Request { options, mut extras, .. } = args.travel.request_with(&args.flags)?;
    let router = travel::router(&args.travel.map.open()?, options)?;
    let route = router.route(&places).map_err(|error| {
        args.why_not
            .iter()
            .filter_map(|&way_id| router.why_not(&places, way_id).ok())
            .for_each(note);
        with_sample_advice(error, &args.travel)
    })?;
    route.notices().into_iter().for_each(note);
    args.why_not.iter().for_each(|&way_id| note(route.why_not(way_id)));
    if output.format == Format::Svg && route.stats().algorithm == "hierarchy" {
        note(
            "the hierarchy's search cannot be drawn; add --algorithm astar or dijkstra to see one",
        );
    }
    for (option, is_dropped) in [
        ("--steps", extras.steps && matches!(output.format, Format::Csv | Format::Svg)),
        (
            "--stats",
            args.stats && matches!(output.format, Format::Csv | Format::Gpx | Format::Html),
        ),
    ] {
        if is_dropped {
            let format = output.format.name();
            note(format_args!("{format} has no place for {option}; geojson and text have"));
        }
    }
    extras.stats = args.stats;
    output.write(|out| {
        Ok(match output.format {
            Format::Text => route.write_text(out, &extras),
            Format::Gpx => route.write_gpx(out, &extras),
            Format::Csv => route.write_csv(out),
            Format::Html => route.write_html_with(out, &extras),
            Format::Svg => route.write_svg(out),
            _ => route.write_geojson(out, &extras),
        }?)
    })
}
