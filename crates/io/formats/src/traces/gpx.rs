//! Traces from GPX 1.0 and 1.1: each track, with all its segments, and each route.
//!
//! The waypoints are a trace only in a file that has neither.

use quick_xml::events::BytesStart;
use route_graph::LatLon;
use route_input::cells::{self, Flaw};
use route_matching::MAX_FIXES;

use super::intake::Intake;
use super::times::{Reading, TimeFormat};
use super::xml::Dialect;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Element {
    Gpx,
    Trace,
    Segment,
    Point,
    Waypoint,
    Extension,
    Name,
    Time,
    Other,
}

pub(super) struct Gpx<'a> {
    intake: &'a mut Intake,
    waypoints: Intake,
    trace: usize,
    place: Option<Result<LatLon, Flaw>>,
    time: Reading,
    /// Garmin's programs put the course from a route point to the next into its extensions.
    course: Vec<Result<LatLon, Flaw>>,
}

impl<'a> Gpx<'a> {
    pub fn new(intake: &'a mut Intake) -> Self {
        let (waypoints, course) = Default::default();
        Self { intake, waypoints, trace: 0, place: None, time: Ok(None), course }
    }
}

impl Dialect for Gpx<'_> {
    type Element = Element;
    const NAME: &'static str = "GPX";
    const ROOT: Element = Element::Gpx;

    fn enter(&mut self, parent: Element, tag: &BytesStart<'_>) -> Result<Element, String> {
        use Element::*;
        let element = match (parent, tag.local_name().into_inner()) {
            (Gpx, "trk" | "rte") => Trace,
            (Gpx, "wpt") => Waypoint,
            (Trace, "name") => Name,
            (Trace, "trkseg") => Segment,
            (Trace | Segment, "trkpt" | "rtept") => Point,
            (Point | Waypoint, "time") => Time,
            (Point, "extensions") | (Extension, "RoutePointExtension") => Extension,
            (Extension, "rpt") if self.course.len() <= MAX_FIXES => {
                self.course.push(place(tag));
                Other
            }
            _ => Other,
        };
        match element {
            Trace => self.trace = self.intake.start()?,
            Point | Waypoint => (self.place, self.time) = (Some(place(tag)), Ok(None)),
            _ => {}
        }
        Ok(element)
    }

    fn leave(&mut self, element: Element, text: &str, line: usize) -> Result<(), String> {
        let origin = format_args!("line {line}");
        let is_point = matches!(element, Element::Point | Element::Waypoint);
        match (element, self.place.take_if(|_| is_point)) {
            (Element::Name, _) => self.intake.name(self.trace, text.as_bytes())?,
            // The schema has all times in UTC, with or without a `Z`.
            (Element::Time, _) => self.time = TimeFormat::UTC.read(b"", text.as_bytes()),
            (Element::Point, Some(place)) => {
                // A planned route's point has the time at which it was drawn.
                let time = if self.course.is_empty() { self.time.clone() } else { Ok(None) };
                self.intake.push(self.trace, place, time, origin)?;
                for place in self.course.drain(..) {
                    self.intake.push(self.trace, place, Ok(None), origin)?;
                }
            }
            (_, Some(place)) => {
                let trace = self.waypoints.trace_of(b"")?;
                self.waypoints.push(trace, place, self.time.clone(), origin)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, _: Option<(Element, &str)>, _: usize) -> Result<(), String> {
        self.intake.or_else(self.waypoints);
        Ok(())
    }
}

fn place(tag: &BytesStart<'_>) -> Result<LatLon, Flaw> {
    let [lat, lon] = ["lat", "lon"].map(|key| tag.try_get_attribute(key).ok().flatten());
    let (lat, lon) = lat.zip(lon).ok_or_else(|| String::from("it lacks lat or lon"))?;
    cells::place(lat.value.as_bytes(), lon.value.as_bytes())
}
