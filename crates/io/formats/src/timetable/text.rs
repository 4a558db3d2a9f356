//! A timetable as text.

use std::io::{self, Write};

use route_directions::Words;
use route_graph::words::{ATTRIBUTION, printable};

use super::Timetable;
use super::sheet::{Row, Sheets};
use crate::Extras;

impl Timetable<'_> {
    /// The totals, a line for each stop of each vehicle, and the orders that are left out.
    pub fn write_text(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        let (sheets, words) = (Sheets::of(self, extras), Words::from(extras));
        let mut lines = vec![sheets.caption.clone()];
        let facts = |row: &Row, more: &[&String]| {
            let details = row.details.iter().filter(|_| extras.keep_columns);
            let facts =
                [&row.title, &row.address].into_iter().chain(more.iter().copied()).chain(details);
            Vec::from_iter(facts.chain(&row.remarks).filter(|fact| !fact.is_empty()).cloned())
                .join("; ")
        };
        for sheet in &sheets.runs {
            lines.extend([String::new(), format!("{}: {}", sheet.title, sheet.summary)]);
            for row in &sheet.rows {
                lines.extend(row.directions.iter().map(|step| format!("{:13}{step}", "")));
                lines.push(format!(
                    "{:>3}  {:6}  {}",
                    row.number,
                    row.arrive,
                    facts(row, &[&row.window, &row.wait, &row.handling])
                ));
            }
        }
        if !sheets.left_out.is_empty() {
            lines.extend([String::new(), words.say("sheet-left-out", &[])]);
            lines.extend(sheets.left_out.iter().map(|row| format!("  {}", facts(row, &[]))));
        }
        lines.extend([String::new(), format!("{} {ATTRIBUTION}", words.credit())]);
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }
}
