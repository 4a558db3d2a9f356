//! Ways by car. A car's cost is its travel time and nothing else.

use crate::way::{Approach, Surface};
use crate::{Ban, BanKind, Level, Passage, Profile, oneway};

/// Bends, traffic and junctions keep the average below the limit.
const SHARE_OF_LIMIT: f64 = 0.8;

pub(crate) fn passage(way: Approach<'_>) -> Result<Passage, Ban<'_>> {
    // The speed where no limit is mapped, and the most that any limit can make of it.
    let (usual_kmh, top_kmh): (f64, f64) = match way.class.1 {
        "motorway" => (95.0, 120.0),
        "trunk" => (80.0, 100.0),
        "primary" => (60.0, 85.0),
        "secondary" => (52.0, 80.0),
        "tertiary" => (40.0, 70.0),
        "motorway_link" => (45.0, 80.0),
        "trunk_link" => (40.0, 70.0),
        "primary_link" => (30.0, 60.0),
        "secondary_link" | "tertiary_link" => (25.0, 50.0),
        "unclassified" => (25.0, 60.0),
        "residential" | "road" => (25.0, 40.0),
        "service" if way.tags.is("service", &["parking_aisle", "driveway", "alley"]) => (8.0, 8.0),
        "service" | "track" => (15.0, 20.0),
        "living_street" => (10.0, 15.0),
        "pedestrian" | "cycleway" | "footway" | "path" | "bridleway" | "busway"
            if way.access.opens() =>
        {
            (10.0, 15.0)
        }
        _ => return way.wrong_class(),
    };
    let mut level = way.access.level()?;
    if !way.access.opens() {
        if way.tags.is("service", &["emergency_access"]) {
            return BanKind::Class.by(("service", "emergency_access"));
        }
        // Whether a track is open to through traffic differs by country, and is seldom mapped.
        if way.class.1 == "track" {
            level = level.max(Level::Destination);
        }
    }
    let rough_kmh = match way.tags.get("smoothness") {
        Some("impassable") => return BanKind::Class.by(("smoothness", "impassable")),
        Some("horrible" | "very_horrible") => 10.0,
        Some("very_bad") => 20.0,
        Some("bad") => 40.0,
        _ => top_kmh,
    };
    let surface_kmh = match Surface::of(way.tags) {
        Surface::Smooth => top_kmh,
        Surface::Compacted => 50.0,
        Surface::Cobbled => 35.0,
        Surface::Loose => 20.0,
        Surface::Soft => 10.0,
    };
    oneway::check(Profile::Car, way.tags, way.backward)?;
    let speed_kmh = way.speed_limit_kmh().map_or(usual_kmh, |limit| limit * SHARE_OF_LIMIT);
    Ok(Passage::at(speed_kmh.min(top_kmh).min(rough_kmh).min(surface_kmh), level))
}
