//! Traces from Garmin's Training Center XML: each activity, with all its laps, and each course.

use quick_xml::events::BytesStart;
use route_input::cells;

use super::intake::Intake;
use super::times::TimeFormat;
use super::xml::Dialect;

#[derive(Clone, Copy)]
pub(super) enum Element {
    /// Anything outside a trace.
    Outer,
    Trace,
    Name,
    /// A lap or a track.
    Piece,
    Point,
    Position,
    /// The index of its text in [`Tcx::fields`].
    Field(usize),
    Other,
}

pub(super) struct Tcx<'a> {
    intake: &'a mut Intake,
    trace: usize,
    /// The latitude, longitude and time of the point that is being read.
    fields: [String; 3],
}

impl<'a> Tcx<'a> {
    pub fn new(intake: &'a mut Intake) -> Self {
        Self { intake, trace: 0, fields: Default::default() }
    }
}

impl Dialect for Tcx<'_> {
    type Element = Element;
    const NAME: &'static str = "TCX";
    const ROOT: Element = Element::Outer;

    fn enter(&mut self, parent: Element, tag: &BytesStart<'_>) -> Result<Element, String> {
        use Element::*;
        Ok(match (parent, tag.local_name().into_inner()) {
            (Outer, "Activity" | "Course") => {
                self.trace = self.intake.start()?;
                Trace
            }
            (Outer, _) => Outer,
            (Trace, "Id" | "Name") => Name,
            (Trace | Piece, "Lap" | "Track") => Piece,
            (Piece, "Trackpoint") => Point,
            (Point, "Position") => Position,
            (Position, "LatitudeDegrees") => Field(0),
            (Position, "LongitudeDegrees") => Field(1),
            (Point, "Time") => Field(2),
            _ => Other,
        })
    }

    fn leave(&mut self, element: Element, text: &str, line: usize) -> Result<(), String> {
        match element {
            Element::Name => self.intake.name(self.trace, text.as_bytes())?,
            Element::Field(index) => self.fields[index] = text.into(),
            Element::Point => {
                let [lat, lon, time] = std::mem::take(&mut self.fields).map(String::into_bytes);
                // A point with no position records a sensor, such as the heart rate.
                if !(lat.is_empty() && lon.is_empty()) {
                    let (place, time) =
                        (cells::place(&lat, &lon), TimeFormat::UTC.read(b"", &time));
                    self.intake.push(self.trace, place, time, format_args!("line {line}"))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, open: Option<(Element, &str)>, _: usize) -> Result<(), String> {
        if open.is_none() { self.intake.require_fixes(Self::NAME) } else { Ok(()) }
    }
}
