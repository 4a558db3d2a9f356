//! Nearest destinations as GeoJSON, and their shares in words.

use std::io::{self, Write};

use route_analysis::coverage::{Coverage, LIMITS_MIN};
use route_graph::digits::tenths;
use route_input::location::Location;
use route_input::place::Entry;
use serde_json::{Map, Value, json};

use super::optional::OptionalColumns;
use crate::analysis::stream::Features;
use crate::geojson::{feature, position};

/// By [`Coverage::band`]. From blue to red, which those who confuse red and green tell apart too.
pub const COLOURS: [&str; 5] = ["#2166ac", "#5fb4dd", "#f0ad2e", "#c8312b", "#7d7d7d"];

/// Whole per cent. Only none is 0%, and only all is 100%.
pub fn percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "under 1%".into(),
        100.0 if share < 1.0 => "over 99%".into(),
        whole => format!("{whole}%"),
    }
}

/// Such as `31% within 5 minutes, 79% within 10 minutes, 94% within 15 minutes`.
pub fn shares_text(coverage: &Coverage) -> String {
    let part = |limit| format!("{} within {limit} minutes", percent(coverage.share_within(limit)));
    LIMITS_MIN.map(part).join(", ")
}

/// Writes a Point at its source for each row that CSV has, and the `shares`.
pub fn write_geojson(coverage: &Coverage, out: impl Write) -> io::Result<()> {
    let Coverage { engine, sources, destinations, count, figures, weights } = coverage;
    let optional = OptionalColumns {
        details: !figures.details.is_empty(),
        matches: [sources.has_addresses, destinations.has_addresses],
    };
    let (mut features, nowhere) = (Features::begin(engine, out)?, Location::Words(Box::default()));
    for (cell, found) in figures.destinations.iter().enumerate() {
        let (row, rank) = (cell / count, cell % count + 1);
        let (source, goal) =
            (&sources.entries[row], found.map(|at| &destinations.entries[at as usize]));
        if goal.is_none() && rank > 1 {
            continue;
        }
        let figure = |figures: &[f64]| json!(goal.map(|_| tenths(figures[cell])));
        let mut properties = Map::from_iter(
            [
                ("from_id", json!(source.id())),
                ("to_id", json!(goal.map(Entry::id))),
                ("rank", json!(goal.map(|_| rank))),
                ("distance_m", figure(&figures.distance_m)),
                ("duration_s", figure(&figures.duration_s)),
                ("status", json!(figures.status(cell))),
                ("marker-color", json!(COLOURS[coverage.band(row)])),
            ]
            .map(|(name, value)| (name.to_owned(), value)),
        );
        let ends = [&source.location, goal.map_or(&nowhere, |goal| &goal.location)];
        optional.add_properties(&mut properties, || figures.details[cell], ends);
        add_own_columns(&mut properties, "from_", source);
        goal.into_iter().for_each(|goal| add_own_columns(&mut properties, "to_", goal));
        let place = source.location.waypoint().ok().map(|waypoint| position(waypoint.place));
        let mut point = feature("Point", place.clone().into(), properties.into());
        if place.is_none() {
            point["geometry"] = Value::Null;
        }
        features.add(&point)?;
    }
    let share = |limit| json!({ "minutes": limit as u32, "share": coverage.share_within(limit) });
    let weighted_by = weights.as_ref().map(|(name, _)| name);
    let members = [("shares", json!(LIMITS_MIN.map(share))), ("weight_column", json!(weighted_by))];
    features.end_with(&members, &figures.notices)
}

fn add_own_columns(properties: &mut Map<String, Value>, prefix: &str, place: &Entry) {
    for field in &place.fields {
        let mut name = format!("{prefix}{}", field.texts().0);
        while properties.contains_key(&name) {
            name.insert_str(0, "input_");
        }
        properties.insert(name, field.value());
    }
}
