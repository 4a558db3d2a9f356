//! Routes, `info` and `export` on an intersection map.

use std::path::PathBuf;

use anyhow::{Context, Result};
use route_router::planar::{Guide, IntersectionMap, Selection, Trip};
use route_router::{Algorithm, Format};

use crate::failure::{Failure, note_search, usage};
use crate::output::OutputArgs;
use crate::route;
use crate::summary::write_summary;
use crate::values::GivenOptions;

/// The options that apply. Any other is refused, so that none is ever ignored.
const OPTIONS: [&str; 8] = ["map", "from", "to", "via", "algorithm", "stats", "format", "output"];
/// Options for roads, with the one value that says what happens here anyway.
const IMPLIED: [(&str, &str); 2] = [("optimize", "distance"), ("snap", "node")];

fn open(maps: &[PathBuf], given: &GivenOptions) -> Result<IntersectionMap> {
    let [path] = maps else {
        return Err(usage("an intersection map cannot be merged with another map; give one --map"));
    };
    for (name, value) in given {
        let is_implied = IMPLIED.iter().any(|i| i.0 == name && i.1.eq_ignore_ascii_case(value));
        if !is_implied && !OPTIONS.contains(&name.as_str()) {
            return Err(usage(format_args!(
                "--{name} is for road maps, and {} is an intersection map",
                path.display()
            )));
        }
    }
    IntersectionMap::open(path).with_context(|| path.display().to_string())
}

pub fn route(args: &route::Args, given: &GivenOptions) -> Result<()> {
    let maps = &args.travel.map.paths;
    let output = args.output.resolve(&[Format::Geojson, Format::Text, Format::Svg], maps)?;
    let map = open(maps, given)?;
    let place = |(option, text)| {
        let advice = "a place is an id or x,y";
        Selection::find(&map, text).map_err(|cause| {
            usage(format_args!("{option}: {cause} in {}; {advice}", maps[0].display()))
        })
    };
    let places = args.places().map(place).collect::<Result<Vec<_>>>()?;
    let is_blind = args.travel.options()?.algorithm == Algorithm::Dijkstra;
    let trip =
        Trip::find(&map, &places, if is_blind { Guide::Nothing } else { Guide::StraightLine })
            .map_err(|[from, to]| {
                Failure::NoRoute(format!("no route from intersection {from} to {to}"))
            })?;
    if args.stats && output.format != Format::Geojson {
        note_search(trip.algorithm(), trip.settled(), "intersections", trip.search_time());
    }
    match output.format {
        Format::Text => output.write_text(&trip.to_text()),
        Format::Svg => output.write_text(&trip.to_svg()),
        _ => output.write(|out| Ok(trip.write_geojson(out, args.stats)?)),
    }
}

pub fn info(maps: &[PathBuf], output: &OutputArgs, given: &GivenOptions) -> Result<()> {
    let output = output.resolve(&[Format::Text, Format::Geojson], maps)?;
    write_summary(&output, &route_router::planar::summary(&open(maps, given)?))
}

pub fn export(maps: &[PathBuf], output: &OutputArgs, given: &GivenOptions) -> Result<()> {
    let output = output.resolve(&[Format::Geojson], maps)?;
    let map = open(maps, given)?;
    output.write(|out| Ok(route_router::planar::write_network(&map, out)?))
}
