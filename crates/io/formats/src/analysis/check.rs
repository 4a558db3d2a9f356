//! A map's faults, as text, CSV and GeoJSON.

use std::io::{self, Write};

use route_analysis::check::{Fault, FaultKind};
use route_engine::Engine;
use route_graph::words::printable;
use serde_json::json;

use super::stream::Features;
use crate::geojson::{feature, position};
use crate::tables::cells::push_text;

/// What a kind is called in a heading, and its colour on a map.
pub fn look(kind: FaultKind) -> (&'static str, &'static str) {
    match kind {
        FaultKind::Island => ("Islands", "#7b3fbf"),
        FaultKind::OneWayTrap => ("One-way traps", "#d22d2d"),
        FaultKind::NearMiss => ("Near misses", "#e08a00"),
        FaultKind::BrokenRestriction => ("Broken restrictions", "#1a66d2"),
        _ => ("Unreadable values", "#1b8a3a"),
    }
}

/// A heading for each kind with its count, and a line for each fault.
pub fn write_text(faults: &[Fault], mut out: impl Write) -> io::Result<()> {
    if faults.is_empty() {
        return writeln!(out, "No faults found.");
    }
    for (index, group) in faults.chunk_by(|a, b| a.kind == b.kind).enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        writeln!(out, "{gap}{}: {}", look(group[0].kind).0, group.len())?;
        for Fault { osm_type, osm_id, place, message, .. } in group {
            writeln!(out, "  {osm_type} {osm_id} at {place}: {}", printable(message))?;
        }
    }
    Ok(())
}

pub fn write_csv(faults: &[Fault], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "kind,osm_type,osm_id,lat,lon,at_edge,message")?;
    for Fault { kind, osm_type, osm_id, place, is_at_edge, message, .. } in faults {
        let mut text = format!("{},{osm_type},{osm_id},{place},{is_at_edge},", kind.name()).into();
        push_text(&mut text, message.as_bytes());
        text.push(b'\n');
        out.write_all(&text)?;
    }
    Ok(())
}

pub fn write_geojson(engine: &Engine, faults: &[Fault], out: impl Write) -> io::Result<()> {
    let mut out = Features::begin(engine, out)?;
    for fault in faults {
        let properties = json!({
            "kind": fault.kind.name(),
            "osm_type": fault.osm_type,
            "osm_id": fault.osm_id,
            "message": fault.message,
            "at_edge": fault.is_at_edge,
            "marker-color": look(fault.kind).1,
        });
        out.add(&feature("Point", position(fault.place), properties))?;
    }
    out.end(&route_analysis::reasons::of_what_if(engine))
}
