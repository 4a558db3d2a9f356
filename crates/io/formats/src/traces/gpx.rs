//! Traces from GPX 1.0 and 1.1: each track, with all its segments, and each route.
//!
//! The waypoints are a trace only in a file that has neither.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use route_graph::LatLon;
use route_graph::limits::MAX_XML_TOKEN_BYTES;
use route_input::cells::{self, Flaw};

use super::intake::Intake;

const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Gpx,
    Trace,
    Segment,
    Point,
    Waypoint,
    Name,
    Time,
    Other,
}

struct Document<'a> {
    intake: &'a mut Intake,
    waypoints: Intake,
    open: Vec<Element>,
    has_root: bool,
    trace: usize,
    place: Option<Result<LatLon, Flaw>>,
    /// Of the trace's name or the point's time.
    text: String,
}

pub(super) fn read(input: impl Read, intake: &mut Intake) -> Result<(), String> {
    let lines = Lines { input: BufReader::with_capacity(64 << 10, input), passed: 0 };
    let (mut reader, mut buffer) = (Reader::from_reader(lines.take(0)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (waypoints, open, text) = Default::default();
    let mut document =
        Document { intake, waypoints, open, has_root: false, trace: 0, place: None, text };
    loop {
        buffer.clear();
        // The parser holds a token whole, so it is given only so much for each.
        reader.get_mut().set_limit(MAX_XML_TOKEN_BYTES as u64);
        let event = reader.read_event_into(&mut buffer);
        let line = reader.get_ref().get_ref().passed + 1;
        let taken = match event {
            _ if reader.get_ref().limit() == 0 => {
                Err(format!("a tag or text may have at most {MAX_XML_TOKEN_BYTES} bytes"))
            }
            Err(cause) => Err(format!("this is not well-formed GPX: {cause}")),
            Ok(Event::Eof) if document.open.is_empty() && document.has_root => break,
            Ok(Event::Eof) => {
                Err("the file ends before </gpx>, so it may have been cut short".into())
            }
            Ok(event) => document.take(event, line),
        };
        taken.map_err(|cause| format!("line {line}: {cause}"))?;
    }
    if document.intake.ids.is_empty() {
        *document.intake = document.waypoints;
    }
    Ok(())
}

impl Document<'_> {
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<(), String> {
        let is_wanted = matches!(self.open.last(), Some(Element::Name | Element::Time))
            && self.text.len() < MAX_XML_TOKEN_BYTES;
        match event {
            Event::Start(tag) => return self.enter(&tag),
            Event::End(_) => return self.leave(line),
            Event::Text(text) if is_wanted => self.text.push_str(&text),
            Event::CData(text) if is_wanted => self.text.push_str(&text),
            Event::GeneralRef(entity) if is_wanted => {
                self.text.extend(entity.resolve_char_ref().ok().flatten());
                self.text.push_str(resolve_predefined_entity(&entity).unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, tag: &BytesStart<'_>) -> Result<(), String> {
        use Element::*;
        let element = match (self.open.last(), tag.local_name().into_inner()) {
            (None, "gpx") => Gpx,
            (None, other) => {
                let root = cells::excerpt(other.as_bytes());
                return Err(format!("this XML is {root}, and traces must be GPX, CSV or GeoJSON"));
            }
            (Some(Gpx), "trk" | "rte") => Trace,
            (Some(Gpx), "wpt") => Waypoint,
            (Some(Trace), "name") => Name,
            (Some(Trace), "trkseg") => Segment,
            (Some(Trace | Segment), "trkpt" | "rtept") => Point,
            (Some(Point | Waypoint), "time") => Time,
            _ if self.open.len() < MAX_DEPTH => Other,
            _ => return Err(format!("elements may be nested at most {MAX_DEPTH} deep")),
        };
        match element {
            Gpx => self.has_root = true,
            Trace => self.trace = self.intake.start()?,
            Point | Waypoint => self.place = Some(place(tag)),
            _ => {}
        }
        if matches!(element, Point | Waypoint | Name | Time) {
            self.text.clear();
        }
        self.open.push(element);
        Ok(())
    }

    fn leave(&mut self, line: usize) -> Result<(), String> {
        let (text, origin) = (self.text.trim().as_bytes(), format_args!("line {line}"));
        let element = self.open.pop();
        let is_point = matches!(element, Some(Element::Point | Element::Waypoint));
        match (element, self.place.take_if(|_| is_point)) {
            (Some(Element::Name), _) => self.intake.name(self.trace, text),
            (Some(Element::Point), Some(place)) => {
                self.intake.push(self.trace, place, text, origin)
            }
            (_, Some(place)) => {
                let trace = self.waypoints.trace_of(b"")?;
                self.waypoints.push(trace, place, text, origin)
            }
            _ => Ok(()),
        }
    }
}

fn place(tag: &BytesStart<'_>) -> Result<LatLon, Flaw> {
    let [lat, lon] = ["lat", "lon"].map(|key| tag.try_get_attribute(key).ok().flatten());
    let (lat, lon) = lat.zip(lon).ok_or_else(|| String::from("it lacks lat or lon"))?;
    cells::place(lat.value.as_bytes(), lon.value.as_bytes())
}

/// Counts the lines that have been read.
struct Lines<R> {
    input: BufReader<R>,
    passed: usize,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.input.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.passed += self.input.buffer()[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.input.consume(count);
    }
}
