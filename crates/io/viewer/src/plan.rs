//! The page of a fleet's plan.

use route_analysis::notice::{Notice, NoticeKind};
use route_engine::Engine;
use route_formats::Extras;
use route_formats::timetable::sheet::{Row, Sheets};
use route_formats::timetable::{CallKind, Timetable};

use crate::page::{Page, Pen, Role};

/// With more stops than this, pins would hide the map, so each is a dot.
const MOST_PINS: usize = 400;

impl Page {
    /// Each vehicle's line and stops in its colour, and its sheet.
    pub fn of_plan(engine: &Engine, timetable: &Timetable<'_>, extras: &Extras) -> Self {
        let sheets = Sheets::of(timetable, extras);
        let mut page = Self::new(engine, format!("Plan {}", sheets.date).trim());
        page.forget(&["profile", "depart"]);
        page.caption(&sheets.caption);
        page.notices_of(timetable.notices.iter().copied());
        let days = || timetable.runs.iter().zip(&sheets.runs);
        for (run, sheet) in days() {
            page.line(
                &run.line(),
                Pen::new(run.colour, 3.5).edged(),
                format!("{}: {}", sheet.title, sheet.summary),
            );
        }
        let (has_pins, mut depots) = (timetable.totals().served <= MOST_PINS, Vec::new());
        for (run, sheet) in days() {
            for (call, row) in run.calls.iter().zip(&sheet.rows) {
                let note = format!("{}, {}: {}", sheet.title, row.arrive, title(row));
                match (call.place, call.kind) {
                    (Some(place), CallKind::Order) if has_pins => {
                        page.pin_in(run.colour, place, &row.number, note)
                    }
                    (Some(place), CallKind::Order) => {
                        page.dot(place, Pen::new(run.colour, 7.0).edged(), note)
                    }
                    (Some(place), CallKind::Start | CallKind::End)
                        if !depots.iter().any(|&(at, _)| at == place) =>
                    {
                        depots.push((place, &row.address));
                    }
                    _ => {}
                }
            }
        }
        page.pin_left_out(engine, timetable, &sheets);
        depots.into_iter().for_each(|(place, address)| page.pin(place, Role::Depot, "⌂", address));
        page.sheets = Some(sheets);
        page
    }

    pub(crate) fn pin_left_out(
        &mut self,
        engine: &Engine,
        timetable: &Timetable<'_>,
        sheets: &Sheets,
    ) {
        for (order, row) in timetable.left_out.iter().zip(&sheets.left_out).take(MOST_PINS) {
            // One that is far from every road would shrink the rest to a speck.
            let waypoint =
                order.entry.location.waypoint().ok().filter(|&at| engine.snap(at).is_some());
            waypoint.into_iter().for_each(|at| {
                self.pin(at.place, Role::Fault, "!", format!("{}: {}", title(row), order.why))
            });
        }
    }

    /// Adds notices, but for the stops that are left out, which the sheets list.
    pub(crate) fn notices_of<'a>(&mut self, notices: impl IntoIterator<Item = &'a Notice>) {
        notices
            .into_iter()
            .filter(|it| it.kind() != NoticeKind::LeftOut)
            .for_each(|it| self.notice(it));
    }
}

pub(crate) fn title(row: &Row) -> String {
    if row.address.is_empty() {
        row.title.clone()
    } else {
        format!("{}, {}", row.title, row.address)
    }
}
