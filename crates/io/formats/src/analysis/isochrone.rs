//! An isochrone as GeoJSON.

use std::io::{self, Write};

use route_analysis::isochrone::{Finder, Isochrone};
use route_analysis::notice::{self, Notice};
use route_engine::Engine;
use route_graph::{ErrorKind, Progress};
use route_input::place::Entry;
use route_input::places::Places;
use serde_json::{Value, json};

use super::stream::Features;
use crate::geojson::{answer, feature};
use crate::tables::cells::status;

/// From near to far.
const COLOURS: [[f64; 3]; 4] =
    [[26.0, 152.0, 80.0], [214.0, 200.0, 40.0], [244.0, 125.0, 50.0], [200.0, 40.0, 70.0]];

/// A Polygon or MultiPolygon for each limit, largest first.
pub fn to_geojson(isochrone: &Isochrone) -> Value {
    let mut features = features(isochrone);
    if let Some(place) = &isochrone.place {
        features
            .iter_mut()
            .for_each(|area| crate::place::add_properties(&mut area["properties"], place));
    }
    let mut geojson = answer(&isochrone.engine, features);
    geojson["notices"] = notice::to_json(&isochrone.notices);
    geojson
}

/// Writes each place's areas with its `id`, as they are found. One that has none gets a feature
/// with no geometry.
pub fn write_each(
    engine: &Engine,
    finder: &Finder<'_>,
    places: &Places,
    out: impl Write,
    progress: Progress<'_>,
) -> io::Result<Vec<Notice>> {
    let mut out = Features::begin(engine, out)?;
    let convert = |index: usize, areas: Result<_, _>| {
        (index, of_place(&places.entries[index], areas.as_ref().map_err(|&kind| kind)))
    };
    let notices = finder.of_each(places, convert, |(index, features)| {
        progress("Finding areas", index as u64, places.entries.len() as u64);
        features.iter().try_for_each(|feature| out.add(feature))
    })?;
    out.end(&notices).map(|()| notices)
}

/// Writes what [`write_each`] does, from areas that have been found.
pub fn write_found<'a>(
    engine: &Engine,
    places: &Places,
    areas: impl Iterator<Item = Result<&'a Isochrone, ErrorKind>>,
    notices: &[Notice],
    out: impl Write,
) -> io::Result<()> {
    let mut out = Features::begin(engine, out)?;
    let mut features =
        places.entries.iter().zip(areas).flat_map(|(entry, areas)| of_place(entry, areas));
    features.try_for_each(|feature| out.add(&feature))?;
    out.end(notices)
}

fn of_place(entry: &Entry, isochrone: Result<&Isochrone, ErrorKind>) -> Vec<Value> {
    let nothing = json!({ "type": "Feature", "properties": {}, "geometry": null });
    let mut features = isochrone.map_or(vec![nothing], features);
    for properties in features.iter_mut().map(|feature| &mut feature["properties"]) {
        if let Some(members) = properties.as_object_mut() {
            members.shift_insert(0, "id".into(), entry.id().into());
        }
        properties["status"] = status(&isochrone, entry.location.is_rough()).into();
        properties["notices"] = notice::to_json(isochrone.map_or(&[], |found| &found.notices));
        crate::place::add_properties(properties, entry);
    }
    features
}

fn features(isochrone: &Isochrone) -> Vec<Value> {
    let features = isochrone.areas.iter().enumerate().rev().map(|(index, (limit, shape))| {
        let colour = colour(index as f64 / (isochrone.areas.len() - 1).max(1) as f64);
        let limit = if limit.fract() == 0.0 { json!(*limit as u64) } else { json!(limit) };
        let properties = json!({
            isochrone.unit.name(): limit,
            "fill": colour,
            "fill-opacity": 0.3,
            "stroke": colour,
            "stroke-width": 1.5,
        });
        match shape.polygons().as_slice() {
            [only] => feature("Polygon", json!(only), properties),
            several => feature("MultiPolygon", json!(several), properties),
        }
    });
    features.collect()
}

/// The colour at `share`, from 0 to 1, of the way through `COLOURS`.
pub fn colour(share: f64) -> String {
    let at = share * (COLOURS.len() - 1) as f64;
    let (near, far) = (COLOURS[at.floor() as usize], COLOURS[at.ceil() as usize]);
    let [red, green, blue] = [0, 1, 2].map(|i| (near[i] + (far[i] - near[i]) * at.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
