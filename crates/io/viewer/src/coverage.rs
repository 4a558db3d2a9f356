//! The page of each source's time to its nearest destination.

use route_analysis::coverage::{Coverage, LIMITS_MIN};
use route_directions::Words;
use route_formats::tables::coverage::{COLOURS, percent, shares_text};
use route_input::place::Entry;

use crate::page::{Page, Pen};

/// The list beside the map has this many destinations.
const MOST_ROWS: usize = 25;
const DESTINATION_COLOUR: &str = "#111111";

/// Its column `name`, or else what its text was taken for, or else its id.
fn title(place: &Entry) -> String {
    let mut columns = place.fields.iter().map(|field| field.texts());
    let name = columns.find(|(name, cell)| name.eq_ignore_ascii_case("name") && !cell.is_empty());
    name.map(|(_, cell)| cell).or(place.name()).unwrap_or(place.id()).into()
}

impl Page {
    /// A dot for each source in the colour of its time, and the destinations over them.
    pub fn of_coverage(coverage: &Coverage) -> Self {
        let Coverage { engine, sources, destinations, weights, .. } = coverage;
        let mut page = Self::new(engine, "Time to the nearest destination");
        page.caption(format!(
            "{} {}",
            shares_text(coverage),
            Words::default().by(engine.rules().name())
        ));
        for (name, list) in [("sources", sources), ("destinations", destinations)] {
            page.record(name, format!("{} ({})", list.name, list.entries.len()));
        }
        weights.iter().for_each(|(name, _)| page.record("weighted by", name));
        coverage.figures.notices.iter().for_each(|notice| page.notice(notice));

        // A place that is far from every road would shrink the rest to a speck.
        let on_map = |place: &Entry| {
            let waypoint = place.location.waypoint().ok()?;
            engine.snap(waypoint).map(|_| waypoint.place)
        };
        let width = (400.0 / (sources.entries.len() as f32).sqrt()).clamp(5.0, 11.0);
        let mut served = vec![0.0; destinations.entries.len()];
        for (band, colour) in COLOURS.into_iter().enumerate() {
            let is_in = |source: usize| coverage.band(source) == band;
            let members = sources.entries.iter().enumerate().filter(|&(index, _)| is_in(index));
            if band <= LIMITS_MIN.len() || members.clone().next().is_some() {
                page.legend(
                    colour,
                    format!("{}: {}", band_name(band), percent(coverage.share(is_in))),
                );
            }
            for (index, source) in members {
                let outcome = coverage.first(index).map_or("no route".into(), |(goal, time_s)| {
                    served[goal] += coverage.weight(index);
                    format!("{:.1} min to {}", time_s / 60.0, title(&destinations.entries[goal]))
                });
                if let Some(place) = on_map(source) {
                    page.dot(
                        place,
                        Pen::new(colour, width),
                        format!("{}: {outcome}", title(source)),
                    );
                }
            }
        }

        page.legend(DESTINATION_COLOUR, "Destination");
        let total: f64 = (0..sources.entries.len()).map(|source| coverage.weight(source)).sum();
        let mut busiest = Vec::from_iter(destinations.entries.iter().zip(served));
        busiest.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (rank, (destination, served)) in busiest.into_iter().enumerate() {
            let Some(place) = on_map(destination) else { continue };
            let share = percent(if served > 0.0 { served / total } else { 0.0 });
            let note = format!("{}: the nearest for {share}", title(destination));
            page.dot(place, Pen::new(DESTINATION_COLOUR, 9.0).edged(), note);
            if rank < MOST_ROWS {
                page.row(title(destination), format!("nearest for {share}"), place);
            }
        }
        page
    }
}

fn band_name(band: usize) -> String {
    let before = band.checked_sub(1).and_then(|band| LIMITS_MIN.get(band));
    match (before, LIMITS_MIN.get(band)) {
        (None, Some(to)) => format!("Up to {to} min"),
        (Some(from), Some(to)) => format!("{from} to {to} min"),
        (Some(from), None) => format!("Over {from} min"),
        (None, None) => "No route".into(),
    }
}
