//! The pages of a route with its alternatives, and of a trip.

use route_analysis::itinerary::Itinerary;
use route_analysis::notice::NoticeKind;
use route_directions::Words;
use route_formats::Extras;
use route_formats::place::titled;
use route_formats::timetable::sheet::Sheets;
use route_formats::tours::RunSheet;
use route_graph::LatLon;
use route_input::place::Entry;
use serde_json::{Value, json};

use crate::page::{Page, Role, position};
use crate::plan::title;

impl Page {
    /// One or more routes between the same places, the best first, each with the name of the road
    /// that sets it apart. Of the extras, the language and the units count.
    pub fn of_routes(routes: &[(Option<&str>, &Itinerary)], extras: &Extras) -> Self {
        let (anchors, stops) = (&routes[0].1.anchors, routes[0].1.stops());
        let is_loop = stops.len() == 2 && anchors[0].waypoint.place == anchors[1].waypoint.place;
        let mut page = Self::with_routes(if is_loop { "Loop" } else { "Route" }, routes, extras);
        let shown = stops.len() - usize::from(is_loop);
        for (index, (anchor, stop)) in anchors.iter().zip(&stops).enumerate().take(shown) {
            let (name, role, sign, title) = match index {
                0 => ("from", Role::Start, "A".into(), "Start".into()),
                _ if index + 1 == stops.len() => ("to", Role::Goal, "B".into(), "Goal".into()),
                _ => ("via", Role::Via, index.to_string(), format!("Via {index}")),
            };
            let given = &routes[0].1.places[index];
            page.record(name, label_or_position(given, anchor.waypoint.place));
            let title = if given.has_own_id { given.id().into() } else { title };
            page.pin(stop.place, role, sign, titled(title, given, true));
        }
        page
    }

    /// A route through stops that are numbered from 0, with its driver's sheet and the stops that it leaves out.
    pub fn of_trip(trip: &RunSheet<'_>, extras: &Extras) -> Self {
        let (route, timetable) = (trip.route, trip.timetable());
        let mut page = Self::with_routes("Order of stops", &[(None, route)], extras);
        let (sheets, stops) = (Sheets::of(&timetable, extras), route.stops());
        page.record("from", label_or_position(&route.places[0], route.anchors[0].waypoint.place));
        for (order, ((stop, given), row)) in
            stops.iter().zip(&route.places).zip(&sheets.runs[0].rows).enumerate()
        {
            let is_last = order + 1 == stops.len();
            let role = match order {
                0 => Role::Start,
                _ if is_last => Role::Goal,
                _ => Role::Via,
            };
            if !(is_last && order > 0 && stop.place == stops[0].place) {
                page.pin(stop.place, role, order, titled(given.id().into(), given, true));
            }
            page.row(format!("{order}: {}", title(row)), &row.arrive, stop.place);
        }
        page.pin_left_out(&route.engine, &timetable, &sheets);
        page.sheets = Some(sheets);
        if let Some(routes) = &mut page.routes {
            routes["order"] = route.places.iter().map(Entry::id).collect();
        }
        page
    }

    fn with_routes(title: &str, routes: &[(Option<&str>, &Itinerary)], extras: &Extras) -> Self {
        let (best, words) = (routes[0].1, Words::from(extras));
        let mut page = Self::new(&best.engine, title);
        page.notices_of(&best.notices);
        let ends = [0, best.anchors.len() - 1].map(|end| best.anchors[end].waypoint.place);
        page.set_time(&best.engine, ends);
        page.choices = routes.iter().map(|&(name, route)| choice(name, route, extras)).collect();
        page.routes = Some(json!({
            "by": words.by(best.engine.rules().name()),
            "language": words.language().tag(),
            "units": words.units().name(),
        }));
        page
    }
}

/// The properties of its GeoJSON, with its line, its stops, its heights and what it is made of.
fn choice(name: Option<&str>, route: &Itinerary, extras: &Extras) -> Value {
    let mut wanted = Extras::default();
    (wanted.steps, wanted.language, wanted.units) = (true, extras.language, extras.units);
    let tenths = |point: &[f64; 2]| point.map(|metres| (metres * 10.0).round() / 10.0);
    let heights = route.climb().map(|climb| {
        let lists = climb.profile.iter().map(|list| list.iter().map(tenths).collect());
        lists.collect::<Vec<Vec<_>>>()
    });
    let mut features = route_formats::route::to_geojson(route, &[], &wanted)["features"].take();
    let mut choice = features[0]["properties"].take();
    choice["line"] = features[0]["geometry"]["coordinates"].take();
    let stop = |stop: route_engine::Stop| json!({ "at": position(stop.place), "road": stop.road });
    choice["stops"] = route.stops().into_iter().map(stop).collect();
    // The sheets list the stops that are left out.
    let notices = route.notices.iter().filter(|notice| notice.kind() != NoticeKind::LeftOut);
    choice["notices"] = notices.map(ToString::to_string).collect();
    (choice["name"], choice["heights"]) = (json!(name), json!(heights));
    route_formats::route::add_makeup(&mut choice, route);
    choice
}

fn label_or_position(place: &Entry, position: LatLon) -> String {
    match place.location.label() {
        "" => position.to_string(),
        label => label.into(),
    }
}
