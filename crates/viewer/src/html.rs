//! A result as one web page that needs no network.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use rayon::prelude::*;
use route_graph::limits::{MAX_HTML_TILE_BYTES, MAX_HTML_TILES};
use serde_json::{Value, json};

use route_analysis::isochrone::Isochrone;
use route_engine::{Map, Route};
use route_formats::geojson::position;
use route_reasons::RouteReasons;
use route_request::Extras;
use route_values::LatLon;

use crate::backdrop::{Tile, ZOOMS, mercator, nearest_copy};
use crate::script::{STYLE, script};

/// The top left and bottom right of a part of the projected world.
type Area = [[f64; 2]; 2];

/// Writes a web page that shows the route and its directions over the map's own roads.
///
/// The page is complete in itself and makes no request.
pub fn write_route(route: &Route, out: impl Write) -> io::Result<()> {
    let mut extras = Extras::default();
    extras.steps = true;
    let page = json!({
        "result": route_formats::route::to_geojson(route, &[], &extras),
        "notices": RouteReasons(route).notices(),
    });
    let stops = route.stops();
    write_page(out, &route.engine.map, &page, &[stops[0].place, stops[stops.len() - 1].place])
}

/// Writes a web page that shows the areas over the map's own roads.
///
/// The page is complete in itself and makes no request.
pub fn write_isochrone(isochrone: &Isochrone, out: impl Write) -> io::Result<()> {
    let origin = json!({
        "place": position(isochrone.centre.place),
        "profile": isochrone.engine.options.profile.name(),
        "reverse": isochrone.reverse,
    });
    let page = json!({ "result": route_formats::analysis::isochrone::to_geojson(isochrone), "notices": isochrone.notices, "origin": origin });
    write_page(out, &isochrone.engine.map, &page, &[isochrone.centre.place])
}

/// `web/file.js` reads `page`. The roads around `ends` get full detail, however large the result.
fn write_page(mut out: impl Write, map: &Map, page: &Value, ends: &[LatLon]) -> io::Result<()> {
    let mut tiles = tiles_around(map, &areas(&page["result"]));
    for end in ends {
        let spot = [mercator(end.lon(), end.lat()); 2];
        for tile in [ZOOMS.end() - 1, *ZOOMS.end()].into_iter().flat_map(|z| covering(spot, z, 0.5))
        {
            tiles.entry(tile).or_insert_with(|| tile.draw(map));
        }
    }
    let tiles: Vec<String> = (tiles.iter())
        .map(|(Tile { zoom, x, y }, drawing)| format!(r#""{zoom}/{x}/{y}":{drawing}"#))
        .collect();
    // In JSON a `<` is always within a string. Without any, no name can end the script element.
    let data = format!(r#"{{"page":{page},"tiles":{{{}}}}}"#, tiles.join(","));
    write!(
        out,
        include_str!("../web/file.html"),
        style = STYLE,
        data = data.replace('<', r"\u003c"),
        script = script(&[include_str!("../web/file.js")]),
    )
}

/// What a reader may zoom in on: each step of a line, and the whole of any other geometry.
fn areas(result: &Value) -> Vec<Area> {
    fn project(coordinates: &Value, points: &mut Vec<[f64; 2]>) {
        if let Some((lon, lat)) = coordinates[0].as_f64().zip(coordinates[1].as_f64()) {
            let [x, y] = mercator(lon, lat);
            points.push([nearest_copy(x, points.last().map_or(x, |last| last[0])), y]);
        }
        coordinates.as_array().into_iter().flatten().for_each(|part| project(part, points));
    }
    let (mut areas, mut points) = (Vec::new(), Vec::new());
    for feature in result["features"].as_array().into_iter().flatten() {
        let (geometry, start) = (&feature["geometry"], points.len());
        project(&geometry["coordinates"], &mut points);
        match geometry["type"].as_str() {
            Some("LineString") => areas.extend(points[start..].windows(2).filter_map(bounds)),
            _ => areas.extend(bounds(&points[start..])),
        }
    }
    areas
}

fn bounds(points: &[[f64; 2]]) -> Option<Area> {
    let corner = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
    };
    Some([corner(f64::min)?, corner(f64::max)?])
}

/// A screenful of tiles around the whole, then finer ones near the areas while there is room.
fn tiles_around(map: &Map, areas: &[Area]) -> BTreeMap<Tile, String> {
    let mut drawn = BTreeMap::new();
    let Some(whole @ [low, high]) = bounds(areas.as_flattened()) else { return drawn };
    let draw = |&tile: &Tile| (tile, tile.draw(map));
    // At this zoom the result is one or two tiles wide.
    let fitting = (1.0 - (high[0] - low[0]).max(high[1] - low[1]).log2()) as u32;
    let fitting = fitting.clamp(*ZOOMS.start(), *ZOOMS.end());
    for (zoom, margin) in [(fitting - 2, 1.0), (fitting - 1, 1.0), (fitting, 1.5)] {
        let tiles: Vec<Tile> = covering(whole, zoom, margin).collect();
        drawn.par_extend(tiles.par_iter().map(draw));
    }
    let mut bytes: usize = drawn.values().map(String::len).sum();
    for zoom in fitting + 1..=*ZOOMS.end() {
        let mut tiles = BTreeSet::new();
        let mut near = areas.iter().flat_map(|&area| covering(area, zoom, 0.5));
        let are_few = near.all(|tile| !tiles.insert(tile) || tiles.len() <= MAX_HTML_TILES);
        let level = tiles.iter().map(draw).map(|(tile, drawing)| {
            bytes += drawing.len();
            (bytes <= MAX_HTML_TILE_BYTES).then_some((tile, drawing))
        });
        // Part of a zoom would look like holes in the map.
        let Some(level) = are_few.then(|| level.collect::<Option<Vec<_>>>()).flatten() else {
            break;
        };
        drawn.extend(level);
    }
    drawn
}

/// The tiles within `margin` tiles of an area.
fn covering([low, high]: Area, zoom: u32, margin: f64) -> impl Iterator<Item = Tile> {
    let count = 1i32 << zoom;
    let span = move |axis: usize| {
        let tile = |world: f64, shift: f64| (world * f64::from(count) + shift).floor() as i32;
        tile(low[axis], -margin)..=tile(high[axis], margin)
    };
    span(0).flat_map(move |x| {
        span(1).filter_map(move |y| Tile::new(zoom, x.rem_euclid(count) as u32, y.try_into().ok()?))
    })
}
