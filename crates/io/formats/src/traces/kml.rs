//! Traces from KML: each placemark that has lines or tracks.
//!
//! The placemarks that are points are a trace only in a file that has neither.

use std::collections::VecDeque;

use quick_xml::events::BytesStart;
use route_graph::LatLon;
use route_input::cells::{self, Flaw};
use route_input::limits::MAX_FEATURE_BYTES;
use route_matching::MAX_FIXES;

use super::intake::Intake;
use super::times::{Reading, TimeFormat};
use super::xml::Dialect;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Element {
    /// Anything outside a placemark.
    Outer,
    Placemark,
    Name,
    Group,
    Line,
    LineCoordinates,
    Track,
    TimeStamp,
    When,
    Coord,
    Point,
    PointCoordinates,
    Other,
}

#[derive(Default)]
struct Placemark {
    name: String,
    trace: Option<usize>,
    point: Option<Result<LatLon, Flaw>>,
    /// A track lists its times and its places apart, in the same order.
    times: VecDeque<Reading>,
    places: Vec<Option<Result<LatLon, Flaw>>>,
}

pub(super) struct Kml<'a> {
    intake: &'a mut Intake,
    points: Intake,
    placemark: Placemark,
}

impl<'a> Kml<'a> {
    pub fn new(intake: &'a mut Intake) -> Self {
        Self { intake, points: Intake::default(), placemark: Placemark::default() }
    }

    fn push(
        &mut self,
        place: Result<LatLon, Flaw>,
        time: Reading,
        line: usize,
    ) -> Result<(), String> {
        let trace = self.placemark.trace.map_or_else(|| self.intake.start(), Ok)?;
        self.placemark.trace = Some(trace);
        self.intake.push(trace, place, time, format_args!("line {line}"))
    }

    fn end_track(&mut self, line: usize) -> Result<(), String> {
        let mut times = std::mem::take(&mut self.placemark.times);
        for place in std::mem::take(&mut self.placemark.places) {
            let time = times.pop_front().unwrap_or(Ok(None));
            place.map_or(Ok(()), |place| self.push(place, time, line))?;
        }
        Ok(())
    }

    fn end_placemark(&mut self, line: usize) -> Result<(), String> {
        let Placemark { name, trace, point, mut times, .. } = std::mem::take(&mut self.placemark);
        match (trace, point) {
            (Some(trace), _) => self.intake.name(trace, name.as_bytes()),
            (None, Some(place)) => {
                let (trace, time) = (self.points.trace_of(b"")?, times.pop_front());
                self.points.push(
                    trace,
                    place,
                    time.unwrap_or(Ok(None)),
                    format_args!("line {line}"),
                )
            }
            (None, None) => Ok(()),
        }
    }
}

impl Dialect for Kml<'_> {
    type Element = Element;
    const NAME: &'static str = "KML";
    const ROOT: Element = Element::Outer;
    /// A whole line is one run of text.
    const MAX_TOKEN_BYTES: usize = MAX_FEATURE_BYTES;

    fn enter(&mut self, parent: Element, tag: &BytesStart<'_>) -> Result<Element, String> {
        use Element::*;
        Ok(match (parent, tag.local_name().into_inner()) {
            (Outer, "Placemark") => Placemark,
            (Outer, _) => Outer,
            (Placemark, "name") => Name,
            (Placemark, "TimeStamp") => TimeStamp,
            (Placemark | Group, "MultiGeometry" | "MultiTrack") => Group,
            (Placemark | Group, "LineString") => Line,
            (Placemark | Group, "Point") => Point,
            (Placemark | Group, "Track") => {
                self.placemark.times.clear();
                Track
            }
            (Line, "coordinates") => LineCoordinates,
            (Point, "coordinates") => PointCoordinates,
            (Track | TimeStamp, "when") if self.placemark.times.len() <= MAX_FIXES => When,
            (Track, "coord") if self.placemark.places.len() <= MAX_FIXES => Coord,
            _ => Other,
        })
    }

    fn leave(&mut self, element: Element, text: &str, line: usize) -> Result<(), String> {
        let placemark = &mut self.placemark;
        match element {
            Element::Name => placemark.name = text.into(),
            Element::When => {
                placemark.times.push_back(TimeFormat::LOCAL.read(b"", text.as_bytes()))
            }
            // An empty one stands for a time at which the place is not known.
            Element::Coord => placemark.places.push((!text.is_empty()).then(|| place(text))),
            Element::PointCoordinates => placemark.point = Some(place(text)),
            Element::LineCoordinates => {
                tuples(text).try_for_each(|tuple| self.push(place(tuple), Ok(None), line))?
            }
            Element::Track => self.end_track(line)?,
            Element::Placemark => self.end_placemark(line)?,
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, open: Option<(Element, &str)>, line: usize) -> Result<(), String> {
        if let Some((Element::LineCoordinates, text)) = open {
            let count = tuples(text).count();
            let whole = tuples(text).take(count.saturating_sub(1));
            whole.into_iter().try_for_each(|tuple| self.push(place(tuple), Ok(None), line))?;
        }
        self.end_track(line)?;
        self.end_placemark(line)?;
        self.intake.or_else(self.points);
        if open.is_none() { self.intake.require_fixes(Self::NAME) } else { Ok(()) }
    }
}

/// White space parts them, unless it is next to a comma, as Google Earth has it.
fn tuples(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let mut end = 0;
        loop {
            end += rest[end..].find(char::is_whitespace).unwrap_or(rest.len() - end);
            let (tuple, after) = (&rest[..end], rest[end..].trim_start());
            if after.is_empty() || !(tuple.ends_with(',') || after.starts_with(',')) {
                rest = after;
                return Some(tuple).filter(|tuple| !tuple.is_empty());
            }
            end = rest.len() - after.len();
        }
    })
}

/// A longitude, a latitude and perhaps a height.
fn place(tuple: &str) -> Result<LatLon, Flaw> {
    let parts = tuple.split(|c: char| c == ',' || c.is_whitespace());
    let mut parts = parts.filter(|part| !part.is_empty());
    let [lon, lat] = [(); 2].map(|()| parts.next().unwrap_or_default());
    cells::place(lat.as_bytes(), lon.as_bytes())
}
