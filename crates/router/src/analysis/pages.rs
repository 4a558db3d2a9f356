//! The web pages of loads, faults, and several places' isochrones.

use std::collections::HashSet;

use route_analysis::check::Fault;
use route_analysis::isochrone::{Isochrone, IsochroneUnit};
use route_analysis::loads::{Load, Loads};
use route_analysis::notice::Notice;
use route_engine::Engine;
use route_formats::analysis::loads::{self, shown, trips};
use route_formats::analysis::{check, isochrone};
use route_formats::place::titled;
use route_viewer::{Page, Pen, Role};

/// The list beside the map has this many rows of each kind.
const MOST_ROWS: usize = 25;

pub(super) fn of_loads(loads: &Loads) -> Page {
    let mut page = Page::new(&loads.engine, "Where the trips go");
    loads.notices.iter().for_each(|notice| page.notice(notice));
    if loads.has_before {
        page.caption("The change in trips on each way; a wider line is a larger change");
        page.legend(loads::MORE, "More trips than before");
        page.legend(loads::FEWER, "Fewer trips");
        page.legend(loads::SAME, "As many");
    } else {
        page.caption("The trips on each way; a wider line has more");
    }
    let mut ways: Vec<&Load> = loads.ways.iter().collect();
    ways.sort_by(|a, b| shown(a).abs().total_cmp(&shown(b).abs()));
    let style = loads::style(loads);
    let name = |load: &Load| loads.name(load).unwrap_or("An unnamed road");
    let both = |[forward, backward]: [f64; 2]| {
        format!("{} forward, {} backward", trips(forward), trips(backward))
    };
    for load in &ways {
        let (colour, width) = style(load);
        let before =
            load.before.map(|sums| format!("; before: {}", both(sums))).unwrap_or_default();
        let road = loads.name(load).map(|name| format!("{name}, ")).unwrap_or_default();
        let note =
            format!("{road}way {}: {}{before}", load.way_id, both([load.forward, load.backward]));
        loads
            .lines(load)
            .iter()
            .for_each(|line| page.line(line, Pen::new(colour, width as f32), &note));
    }
    // A street is many ways, and its busiest stands for it.
    let mut listed = HashSet::new();
    let busiest = ways.iter().rev().filter(|load| shown(load) != 0.0 && listed.insert(name(load)));
    for load in busiest.take(MOST_ROWS) {
        let sign = if loads.has_before && shown(load) > 0.0 { "+" } else { "" };
        let line = loads.lines(load).concat();
        page.row(name(load), format!("{sign}{}", trips(shown(load))), line[line.len() / 2]);
    }
    page
}

pub(super) fn of_faults(engine: &Engine, faults: &[Fault]) -> Page {
    let mut page = Page::new(engine, "Faults in the map");
    page.caption(format!("Found: {}", faults.len()));
    for group in faults.chunk_by(|a, b| a.kind == b.kind) {
        let (heading, colour) = check::look(group[0].kind);
        page.legend(colour, format!("{heading}: {}", group.len()));
        for (index, fault) in group.iter().enumerate() {
            page.dot(fault.place, Pen::new(colour, 9.0).edged(), &fault.message);
            if index < MOST_ROWS {
                page.row(&fault.message, "", fault.place);
            }
        }
    }
    page
}

/// The isochrones have the same limits.
pub(super) fn of_isochrones(engine: &Engine, each: &[&Isochrone], notices: &[Notice]) -> Page {
    let mut page = Page::new(engine, "Reachable areas");
    notices.iter().for_each(|notice| page.notice(notice));
    page.caption("Around each place");
    let Some(first) = each.first() else { return page };
    let colour =
        |band: usize| isochrone::colour(band as f64 / (first.areas.len() - 1).max(1) as f64);
    for band in (0..first.areas.len()).rev() {
        for isochrone in each {
            page.area(isochrone.areas[band].1.polygons().concat(), &colour(band));
        }
    }
    let unit = if first.unit == IsochroneUnit::Minutes { "min" } else { "km" };
    for (band, (limit, _)) in first.areas.iter().enumerate() {
        page.legend(colour(band), format!("Within {limit} {unit}"));
    }
    let role = if first.reverse { Role::Goal } else { Role::Start };
    for (isochrone, number) in each.iter().zip(1..) {
        let Some(place) = &isochrone.place else { continue };
        page.pin(isochrone.centre.place, role, number, titled(place.id().into(), place, true));
        page.row(place.id(), number.to_string(), isochrone.centre.place);
    }
    page
}
