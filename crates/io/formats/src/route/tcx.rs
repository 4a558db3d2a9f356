//! A route as a course in Garmin's Training Center XML, version 2. The schema fixes the order of the
//! elements, and the length of names.

use std::io::{self, Write};

use jiff::Timestamp;
use route_analysis::itinerary::Itinerary;
use route_directions::{Modifier, Words};
use route_graph::ATTRIBUTION;
use route_graph::words::xml_text;

use super::course::{Course, CoursePoint, Cue, shortened};
use super::parts::headline;
use crate::{Extras, question};

const COURSE_LETTERS: usize = 15;
const CUE_LETTERS: usize = 10;

/// Writes the route's points with their times and heights, and a course point for each step.
pub fn write_tcx(route: &Itinerary, mut out: impl Write, extras: &Extras) -> io::Result<()> {
    let course = Course::of(route, extras);
    let [first, last] = course.ends();
    let distance = Words::from(extras).distance(last.distance_m);
    let name = shortened(&format!("{distance} {}", route.engine.rules().name()), COURSE_LETTERS);
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<TrainingCenterDatabase xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2">
  <Courses>
    <Course>
      <Name>{}</Name>
      <Lap>
        <TotalTimeSeconds>{:.1}</TotalTimeSeconds>
        <DistanceMeters>{:.1}</DistanceMeters>
        <BeginPosition>{}</BeginPosition>
        <EndPosition>{}</EndPosition>
        <Intensity>Active</Intensity>
      </Lap>
      <Track>"#,
        xml_text(&name),
        last.duration_s,
        last.distance_m,
        degrees(first),
        degrees(last),
    )?;
    for point in &course.points {
        let (at, metres) = (time_and_place(&course, point), point.distance_m);
        writeln!(
            out,
            "        <Trackpoint>{at}<DistanceMeters>{metres:.1}</DistanceMeters></Trackpoint>"
        )?;
    }
    let notices = route.notices.iter().map(ToString::to_string);
    let notes = [headline(route, extras), question::in_one_line(&route.engine)].into_iter();
    let notes = notes.chain(notices).chain([format!("Map data {ATTRIBUTION}")]);
    let notes = Vec::from_iter(notes.map(|note| xml_text(&note))).join("\n");
    writeln!(out, "      </Track>\n      <Notes>{notes}</Notes>")?;
    for cue in &course.cues {
        writeln!(
            out,
            "      <CoursePoint><Name>{}</Name>{}<PointType>{}</PointType><Notes>{}</Notes></CoursePoint>",
            xml_text(&shortened(&cue.name, CUE_LETTERS)),
            time_and_place(&course, &course.points[cue.point]),
            arrow(cue),
            xml_text(&cue.instruction),
        )?;
    }
    writeln!(out, "    </Course>\n  </Courses>\n</TrainingCenterDatabase>")
}

fn degrees(point: &CoursePoint) -> String {
    // The schema's longitudes stop short of 180.
    let (lat, lon) = (point.place.lat(), point.place.lon());
    let lon = if lon == 180.0 { -180.0 } else { lon };
    format!(
        "<LatitudeDegrees>{lat:.7}</LatitudeDegrees><LongitudeDegrees>{lon:.7}</LongitudeDegrees>"
    )
}

fn time_and_place(course: &Course, point: &CoursePoint) -> String {
    let time = Timestamp::from_second(course.second(point)).unwrap_or(Timestamp::MAX);
    let height =
        point.height_m.map(|metres| format!("<AltitudeMeters>{metres:.1}</AltitudeMeters>"));
    format!(
        "<Time>{time}</Time><Position>{}</Position>{}",
        degrees(point),
        height.unwrap_or_default()
    )
}

/// The format has only three.
fn arrow(cue: &Cue) -> &'static str {
    match cue.modifier {
        Some(Modifier::Straight) => "Straight",
        Some(Modifier::SlightLeft | Modifier::Left | Modifier::SharpLeft) => "Left",
        Some(Modifier::SlightRight | Modifier::Right | Modifier::SharpRight) => "Right",
        _ => "Generic",
    }
}
