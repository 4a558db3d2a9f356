//! A route as GPX 1.1. The schema fixes the order of the elements.

use std::fmt;
use std::io::{self, Write};

use route_directions::Words;
use route_graph::words::xml_text;

use crate::timetable::sheet::Row;
use crate::{Extras, place, question};
use route_analysis::itinerary::Itinerary;
use route_engine::Engine;
use route_graph::{ATTRIBUTION, LatLon};

use super::parts::{Alternative, headline, steps};

/// The start of a GPX file, up to its first waypoint.
pub(crate) fn gpx_opening(engine: &Engine, escaped_name: &str) -> String {
    let question = xml_text(&question::in_one_line(engine));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="route" xmlns="http://www.topografix.com/GPX/1/1">
  <metadata>
    <name>{escaped_name}</name>
    <desc>Map data {ATTRIBUTION}</desc>
    <copyright author="OpenStreetMap contributors">
      <license>https://opendatacommons.org/licenses/odbl/1-0/</license>
    </copyright>
    <keywords>{question}</keywords>
  </metadata>
"#
    )
}

/// Writes GPX 1.1: a waypoint for each place, the directions as a route if `extras` asks for
/// steps, and the line and each other route as a track.
pub fn write_gpx(
    route: &Itinerary,
    others: &[Alternative<'_>],
    out: impl Write,
    extras: &Extras,
) -> io::Result<()> {
    let roles = route.anchors.iter().zip(&route.places).map(|(anchor, given)| {
        if given.has_own_id { given.id().into() } else { anchor.role.name().into() }
    });
    write_labelled_gpx(route, roles, others, &[], out, extras)
}

/// The same, with a name for each waypoint.
pub(crate) fn write_labelled_gpx(
    route: &Itinerary,
    labels: impl Iterator<Item = String>,
    others: &[Alternative<'_>],
    left_out: &[Row],
    mut out: impl Write,
    extras: &Extras,
) -> io::Result<()> {
    let name = xml_text(&headline(route, extras));
    out.write_all(gpx_opening(&route.engine, &name).as_bytes())?;
    for ((label, stop), given) in labels.zip(route.stops()).zip(&route.places) {
        let (at, label) = (Position(stop.place), xml_text(&label));
        write!(out, "  <wpt {at}><name>{label}</name>")?;
        if let Some(remarks) = place::remarks(given, true) {
            write!(out, "<cmt>{}</cmt>", xml_text(&remarks))?;
        }
        if !stop.road.is_empty() {
            write!(out, "<desc>{}</desc>", xml_text(&stop.road))?;
        }
        writeln!(out, "</wpt>")?;
    }
    write_left_out(left_out, &mut out, extras)?;
    if extras.steps {
        writeln!(out, "  <rte>\n    <name>{name}</name>")?;
        for step in steps(route, extras) {
            let (at, kind) = (Position(step.place), step.kind.name());
            let sentence = xml_text(&step.instruction());
            writeln!(out, "    <rtept {at}><name>{sentence}</name><type>{kind}</type></rtept>")?;
        }
        writeln!(out, "  </rte>")?;
    }
    write_track(route, &name, &mut out)?;
    for (other, number) in others.iter().zip(1..) {
        let title = Words::from(extras).alternative(number, other.name.unwrap_or_default());
        let name = xml_text(&format!("{title}: {}", headline(other.route, extras)));
        write_track(other.route, &name, &mut out)?;
    }
    writeln!(out, "</gpx>")
}

/// A waypoint for each stop that is left out, if it is known where that is.
pub(crate) fn write_left_out(
    rows: &[Row],
    out: &mut impl Write,
    extras: &Extras,
) -> io::Result<()> {
    let heading = Words::from(extras).say("sheet-left-out", &[]);
    for row in rows {
        let Some(Ok(place)) = row.place.map(|[lon, lat]| LatLon::new(lat, lon)) else { continue };
        let (at, name) = (Position(place), xml_text(&format!("{heading}: {}", row.title)));
        let why = xml_text(&row.remarks.join("; "));
        writeln!(out, "  <wpt {at}><name>{name}</name><desc>{why}</desc></wpt>")?;
    }
    Ok(())
}

fn write_track(route: &Itinerary, escaped_name: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "  <trk>\n    <name>{escaped_name}</name>")?;
    if !route.notices.is_empty() {
        let notices: Vec<_> =
            route.notices.iter().map(|notice| xml_text(&notice.to_string())).collect();
        writeln!(out, "    <desc>{}</desc>", notices.join("\n"))?;
    }
    writeln!(out, "    <trkseg>")?;
    let mut heights = route.heights().into_iter().flatten();
    for place in route.line().into_iter().map(Position) {
        match heights.next().flatten() {
            Some(metres) => writeln!(out, "      <trkpt {place}><ele>{metres:.1}</ele></trkpt>"),
            None => writeln!(out, "      <trkpt {place}/>"),
        }?;
    }
    writeln!(out, "    </trkseg>\n  </trk>")
}

/// The attributes of a point.
pub(crate) struct Position(pub LatLon);

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The schema's longitudes stop short of 180.
        let lon = if self.0.lon() == 180.0 { -180.0 } else { self.0.lon() };
        write!(f, r#"lat="{:.7}" lon="{lon:.7}""#, self.0.lat())
    }
}
