//! The page of an isochrone.

use geo::{ChamberlainDuquetteArea, LineString, Polygon};
use route_analysis::isochrone::{Isochrone, IsochroneUnit};
use route_directions::Words;
use route_formats::analysis::isochrone::colour;

use crate::page::{Page, Role};

impl Page {
    /// The areas in their colours, with their sizes.
    pub fn of_isochrone(isochrone: &Isochrone) -> Self {
        let mut page = Self::new(&isochrone.engine, "Reachable area");
        let (name, role, sign, caption) = match isochrone.reverse {
            true => ("to", Role::Goal, "B", "To"),
            false => ("from", Role::Start, "A", "From"),
        };
        page.set_time(&isochrone.engine, [isochrone.asked; 2]);
        let by = Words::default().by(isochrone.engine.rules().name());
        if isochrone.others.is_empty() {
            page.caption(format!("{caption} {sign} {by}"));
            page.record(name, isochrone.asked);
            if !isochrone.centre.road.is_empty() {
                page.record("on", &isochrone.centre.road);
            }
        } else {
            page.caption(format!("{caption} any of {} places {by}", 1 + isochrone.others.len()));
        }
        for stop in [&isochrone.centre].into_iter().chain(&isochrone.others) {
            page.pin(stop.place, role, sign, &stop.road);
        }
        isochrone.notices.iter().for_each(|notice| page.notice(notice));
        let unit = if isochrone.unit == IsochroneUnit::Minutes { "min" } else { "km" };
        let mut smaller = Vec::new();
        for (index, (limit, shape)) in isochrone.areas.iter().enumerate() {
            let colour = colour(index as f64 / (isochrone.areas.len() - 1).max(1) as f64);
            let polygons = shape.polygons();
            let km2 = polygons.iter().map(|polygon| square_metres(polygon)).sum::<f64>() / 1e6;
            // Each area has the one before as a hole, so that colours do not pile up.
            let rings = polygons.concat();
            page.area([rings.clone(), std::mem::replace(&mut smaller, rings)].concat(), &colour);
            page.legend_of_area(colour, format!("Within {limit} {unit}"), km2);
        }
        page
    }
}

fn square_metres(rings: &[Vec<[f64; 2]>]) -> f64 {
    let within = |ring: &Vec<[f64; 2]>| {
        Polygon::new(LineString::from(ring.clone()), Vec::new())
            .chamberlain_duquette_unsigned_area()
    };
    rings.iter().map(within).reduce(|outer, hole| outer - hole).unwrap_or_default()
}
