//! The page of matched traces: the fixes, the path, and where they part.

use route_directions::Words;
use route_engine::Engine;
use route_matching::{Fix, Matched, Part, Unused};

use crate::page::{Page, Pen, Role};

const PATH: &str = "#1a66d2";
const FIX: &str = "#1f2630";
const STAY: &str = "#e08a00";
const UNUSED: &str = "#d22d2d";
/// More fixes than this are thinned: they would hide each other, and make a file of gigabytes.
const MOST_FIXES: usize = 50_000;
/// A fix nearer than this to its path needs no line to it.
const TIE_M: f64 = 3.0;

impl Page {
    /// Traces, each with its id, its fixes and what they were matched to.
    pub fn of_matches(engine: &Engine, traces: &[(&str, &[Fix], &Matched)]) -> Self {
        let (mut page, words) = (Self::new(engine, "Matched trace"), Words::default());
        for &(id, _, matched) in traces {
            for part in &matched.parts {
                let note = format!("{id}: {}", words.distance(part.distance_m));
                page.line(&part.line, Pen::new(PATH, 5.0).edged(), note);
            }
        }
        let fixes: usize = traces.iter().map(|trace| trace.1.len()).sum();
        let every = fixes.div_ceil(MOST_FIXES).max(1);
        for &(id, fixes, matched) in traces {
            let name = if traces.len() > 1 { format!("Trace {id}") } else { "The trace".into() };
            page.add_fixes(fixes, matched, every);
            page.add_outcome(&name, fixes, matched, traces.len() > 1);
        }
        if every > 1 {
            page.notice(format!("only one fix in {every} is drawn"));
        }
        let used: usize = traces.iter().map(|trace| trace.2.fixes.iter().flatten().count()).sum();
        let metres = traces.iter().fold(0.0, |sum, trace| sum + trace.2.distance_m());
        let (distance, by) = (words.distance(metres), words.by(engine.rules().name()));
        page.caption(match used {
            0 => format!("None of the {fixes} fixes fits a road of this map, {by}"),
            _ => format!("{distance} {by}, from {used} of {fixes} fixes"),
        });
        page.legend(PATH, "Path");
        page.legend(FIX, "Fix");
        if traces.iter().any(|trace| !trace.2.stops.is_empty()) {
            page.legend(STAY, "Stop");
        }
        if traces.iter().flat_map(|trace| &trace.2.fixes).any(|fix| fix.is_err_and(is_fault)) {
            page.legend(UNUSED, "Fix not used");
        }
        page
    }

    fn add_fixes(&mut self, fixes: &[Fix], matched: &Matched, every: usize) {
        for (number, (fix, placed)) in (1..).zip(fixes.iter().zip(&matched.fixes)).step_by(every) {
            match placed {
                Ok(placed) => {
                    if placed.snap_m > TIE_M {
                        self.line(&[fix.place, placed.place], Pen::new("#5f6875", 1.0), "");
                    }
                    let note = format!("Fix {number}: {:.0} m from the path", placed.snap_m);
                    self.dot(fix.place, Pen::new(FIX, 4.0), note);
                }
                Err(unused) if !is_fault(*unused) => {}
                Err(unused) => {
                    let note =
                        format!("Fix {number} is not used: {}", unused.name().replace('_', " "));
                    self.dot(fix.place, Pen::new(UNUSED, 6.0), note);
                }
            }
        }
    }

    fn add_outcome(&mut self, name: &str, fixes: &[Fix], matched: &Matched, is_one_of_many: bool) {
        let ends = matched.parts.first().zip(matched.parts.last());
        let ends = ends.map(|(first, last)| (first.line[0], last.line[last.line.len() - 1]));
        match (ends, fixes.iter().find(|fix| !fix.is_placeholder())) {
            (Some((start, goal)), _) => {
                let confidence = format!("confidence {:.0}%", matched.confidence() * 100.0);
                let distance = Words::default().distance(matched.distance_m());
                self.row(format!("{name}: {distance}"), confidence, start);
                if !is_one_of_many {
                    self.pin(start, Role::Start, "A", "Start");
                    self.pin(goal, Role::Goal, "B", "End");
                }
            }
            (None, Some(fix)) => self.row(format!("{name} matches no road"), "", fix.place),
            (None, None) => {}
        }
        let words = Words::default();
        for (trip, number) in matched.trips.iter().zip(1..) {
            let parts = &matched.parts[trip.parts.clone()];
            if let Some(first) = parts.first().filter(|_| matched.trips.len() > 1) {
                let (distance_m, _, elapsed_s) = Part::totals(parts);
                let text = format!("{name}, trip {number}: {}", words.distance(distance_m));
                self.row(
                    text,
                    elapsed_s.map(|s| words.duration(s)).unwrap_or_default(),
                    first.line[0],
                );
            }
            for stay in &matched.stops[trip.stops.clone()] {
                let text =
                    format!("{name} stops for {}", words.duration(stay.depart_s - stay.arrive_s));
                self.dot(stay.place, Pen::new(STAY, 12.0), &text);
                if !is_one_of_many {
                    self.row(text, "stop", stay.place);
                }
            }
        }
        for gap in &matched.breaks {
            let text = format!("{name} {}", gap.cause);
            self.pin(gap.place, Role::Fault, "!", &text);
            self.row(text, "break", gap.place);
        }
    }
}

/// A fix at 0,0 would draw half the globe, and those of a stop would hide its mark.
fn is_fault(unused: Unused) -> bool {
    !matches!(unused, Unused::NoPosition | Unused::Stopped)
}
