//! The pages of a route with its alternatives, and of a trip.

use route_analysis::itinerary::Itinerary;
use route_directions::Words;
use route_formats::Extras;
use route_formats::place::titled;
use route_formats::tours::RunSheet;
use route_graph::Waypoint;
use route_input::place::Entry;
use serde_json::{Value, json};

use crate::page::{Page, Role, position};

impl Page {
    /// One or more routes between the same places, the best first, each with the name of the road
    /// that sets it apart. Of the extras, the language and the units count.
    pub fn of_routes(routes: &[(Option<&str>, &Itinerary)], extras: &Extras) -> Self {
        let mut page = Self::with_routes("Route", routes, extras);
        let (anchors, stops) = (&routes[0].1.anchors, routes[0].1.stops());
        let is_loop = stops.len() == 2 && anchors[0].waypoint.place == anchors[1].waypoint.place;
        let shown = stops.len() - usize::from(is_loop);
        for (index, (anchor, stop)) in anchors.iter().zip(&stops).enumerate().take(shown) {
            let (name, role, sign, title) = match index {
                0 => ("from", Role::Start, "A".into(), "Start".into()),
                _ if index + 1 == stops.len() => ("to", Role::Goal, "B".into(), "Goal".into()),
                _ => ("via", Role::Via, index.to_string(), format!("Via {index}")),
            };
            page.record(name, anchor.waypoint.place);
            let given = &routes[0].1.places[index];
            let title = if given.has_own_id { given.id().into() } else { title };
            page.pin(stop.place, role, sign, titled(title, given, true));
        }
        page
    }

    /// A route through stops that are numbered from 0, with the id of each and those left out.
    pub fn of_trip(trip: &RunSheet<'_>, extras: &Extras) -> Self {
        let route = trip.route;
        let mut page = Self::with_routes("Order of stops", &[(None, route)], extras);
        let (words, stops) = (Words::from(extras), route.stops());
        page.record("from", route.anchors[0].waypoint.place);
        let mut seconds = 0.0;
        for (order, (stop, given)) in stops.iter().zip(&route.places).enumerate() {
            let id = given.id();
            let is_last = order + 1 == stops.len();
            let role = if order == 0 {
                Role::Start
            } else if is_last {
                Role::Goal
            } else {
                Role::Via
            };
            if !(is_last && order > 0 && stop.place == stops[0].place) {
                page.pin(stop.place, role, order, titled(id.to_string(), given, true));
            }
            let road =
                if stop.road.is_empty() { String::new() } else { format!(", {}", stop.road) };
            let after = if order == 0 { String::new() } else { words.duration(seconds) };
            page.row(format!("{order}: {id}{road}"), after, stop.place);
            seconds += route.legs().get(order).map_or(0.0, |leg| leg.totals().duration_s);
        }
        for (given, _) in trip.left_out() {
            let (id, Ok(Waypoint { place, .. })) = (given.id(), given.location.waypoint()) else {
                continue;
            };
            page.pin(
                place,
                Role::Fault,
                "!",
                titled(format!("{id} cannot be reached"), given, true),
            );
            page.row(format!("{id} cannot be reached"), "left out", place);
        }
        if let Some(routes) = &mut page.routes {
            routes["order"] = route.places.iter().map(Entry::id).collect();
        }
        page
    }

    fn with_routes(title: &str, routes: &[(Option<&str>, &Itinerary)], extras: &Extras) -> Self {
        let (best, words) = (routes[0].1, Words::from(extras));
        let mut page = Self::new(&best.engine, title);
        best.notices.iter().for_each(|notice| page.notice(notice));
        routes.iter().for_each(|(_, route)| page.extent.add_line(&route.line()));
        let mut choices = routes.iter().map(|&(name, route)| choice(name, route, extras));
        let mut members = choices.next().unwrap_or_default();
        members["alternatives"] = choices.collect();
        members["asked"] =
            best.anchors.iter().map(|at| json!(position(at.waypoint.place))).collect();
        members["by"] = words.by(best.engine.rules().name()).into();
        members["language"] = words.language().tag().into();
        members["units"] = words.units().name().into();
        page.routes = Some(members);
        page
    }
}

fn choice(name: Option<&str>, route: &Itinerary, extras: &Extras) -> Value {
    let mut wanted = Extras::default();
    (wanted.steps, wanted.language, wanted.units) = (true, extras.language, extras.units);
    let tenths = |point: &[f64; 2]| point.map(|metres| (metres * 10.0).round() / 10.0);
    let heights = route.climb().map(|climb| {
        let lists = climb.profile.iter().map(|list| list.iter().map(tenths).collect());
        lists.collect::<Vec<Vec<_>>>()
    });
    let mut choice = json!({ "name": name, "heights": heights });
    route_formats::route::add_makeup(&mut choice, route);
    choice["result"] = route_formats::route::to_geojson(route, &[], &wanted);
    choice
}
