//! A timetable as GPX 1.1.

use std::io::{self, Write};

use route_directions::Words;
use route_engine::Engine;
use route_graph::words::xml_text;

use super::Timetable;
use super::sheet::Sheets;
use crate::Extras;
use crate::route::{Position, gpx_opening, write_left_out};

impl Timetable<'_> {
    /// A waypoint for each stop, and then each vehicle's stops as a route and its line as a track.
    pub fn write_gpx(
        &self,
        engine: &Engine,
        mut out: impl Write,
        extras: &Extras,
    ) -> io::Result<()> {
        let sheets = Sheets::of(self, &Extras { steps: false, ..*extras });
        let left_out =
            sheets.left_out.iter().map(|row| format!("{}: {}", row.title, row.remarks.join("; ")));
        let heading = Words::from(extras).say("sheet-left-out", &[]);
        let name = left_out
            .fold(sheets.caption.clone(), |text, order| format!("{text}. {heading}: {order}"));
        out.write_all(gpx_opening(engine, &xml_text(&name)).as_bytes())?;
        let days = || self.runs.iter().zip(&sheets.runs);
        let stops = |tag: &str, out: &mut dyn Write, run: usize| {
            let (run, sheet) = (&self.runs[run], &sheets.runs[run]);
            for (call, row) in run.calls.iter().zip(&sheet.rows) {
                let Some(place) = call.place.map(Position) else { continue };
                write!(out, "  <{tag} {place}>")?;
                if let Some(time) = self.local(call.arrive_s) {
                    write!(out, "<time>{}</time>", time.timestamp())?;
                }
                let name = xml_text(format!("{} {}", row.number, row.title).trim());
                let facts = [&sheet.title, &row.arrive, &row.address, &row.handling]
                    .into_iter()
                    .chain(&row.details);
                let facts =
                    Vec::from_iter(facts.filter(|fact| !fact.is_empty()).cloned()).join("; ");
                writeln!(out, "<name>{name}</name><desc>{}</desc></{tag}>", xml_text(&facts))?;
            }
            io::Result::Ok(())
        };
        (0..self.runs.len()).try_for_each(|run| stops("wpt", &mut out, run))?;
        write_left_out(&sheets.left_out, &mut out, extras)?;
        for (run, (_, sheet)) in days().enumerate() {
            writeln!(out, "  <rte><name>{}</name>", xml_text(&sheet.title))?;
            stops("rtept", &mut out, run)?;
            writeln!(out, "  </rte>")?;
        }
        for (run, sheet) in days() {
            let (name, summary) = (xml_text(&sheet.title), xml_text(&sheet.summary));
            writeln!(out, "  <trk><name>{name}</name><desc>{summary}</desc><trkseg>")?;
            run.line()
                .into_iter()
                .try_for_each(|place| writeln!(out, "    <trkpt {}/>", Position(place)))?;
            writeln!(out, "  </trkseg></trk>")?;
        }
        writeln!(out, "</gpx>")
    }
}
