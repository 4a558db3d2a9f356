//! A trip as a run sheet, GeoJSON, GPX or text.

use std::io::{self, Write};

use route_analysis::itinerary::Itinerary;
use route_directions::Words;
use route_engine::Totals;
use route_graph::ErrorKind;
use route_graph::digits::tenths;
use route_graph::words::{ATTRIBUTION, printable};
use route_input::place::Entry;
use serde_json::{Value, json};

use crate::Extras;
use crate::place::{self, OwnColumns};
use crate::route::{with_places, write_figures, write_labelled_gpx, write_leg_steps};
use crate::tables::cells::{push_outcome, push_text};
use crate::timetable::sheet::Sheets;
use crate::timetable::{Call, CallKind, LeftOut, Run, Timetable, colour};

/// A trip, with the stops that it cannot make.
pub struct RunSheet<'a> {
    pub route: &'a Itinerary,
    /// Every stop, in the order in which they were given.
    pub stops: &'a [Entry],
    /// Indexes into `stops`.
    pub left_out: &'a [(usize, ErrorKind)],
    /// For each of those, the reason in words.
    pub reasons: &'a [String],
}

impl RunSheet<'_> {
    /// The trip as one vehicle's day.
    pub fn timetable(&self) -> Timetable<'_> {
        let (route, times) = (self.route, self.route.times());
        let mut elapsed_s = 0.0;
        let start_s = times.as_ref().map_or(0, |[start, _]| start.timestamp().as_second());
        let calls =
            route.places.iter().zip(&route.anchors).enumerate().map(|(order, (stop, anchor))| {
                let kind = match order {
                    0 => CallKind::Start,
                    _ if order + 1 == route.places.len()
                        && stop.position == route.places[0].position =>
                    {
                        CallKind::End
                    }
                    _ => CallKind::Order,
                };
                elapsed_s += self.leg_to(order).duration_s;
                let arrive_s = match &times {
                    Some([_, end]) if order + 1 == route.places.len() => {
                        end.timestamp().as_second()
                    }
                    _ => start_s + elapsed_s.round() as i64,
                };
                let stay_s = anchor.stay_ms / 1000;
                elapsed_s += f64::from(stay_s);
                let remarks = route.notices.iter().filter(|notice| notice.place() == Some(order));
                Call {
                    number: Some(order),
                    entry: Some(stop),
                    place: Some(anchor.waypoint.place),
                    depart_s: arrive_s + i64::from(stay_s),
                    travel: self.leg_to(order),
                    leg: order.checked_sub(1).map(|leg| &route.legs[leg]),
                    remarks: remarks.map(ToString::to_string).collect(),
                    ..Call::new(kind, &stop.id, arrive_s)
                }
            });
        let left_out = self.left_out().zip(self.reasons);
        let profile = route.engine.rules().name();
        Timetable {
            runs: vec![Run { vehicle: None, colour: colour(0), profile, calls: calls.collect() }],
            left_out: left_out
                .map(|((entry, kind), why)| LeftOut {
                    entry,
                    status: kind.status(),
                    why: why.clone(),
                })
                .collect(),
            idle: Vec::new(),
            units: &[],
            zone: times.map(|[start, _]| start.time_zone().clone()),
            notices: route.notices.iter().collect(),
        }
    }

    /// The figures of the leg that ends at the route's stop with this index.
    fn leg_to(&self, order: usize) -> Totals {
        order.checked_sub(1).map(|leg| self.route.legs[leg].totals()).unwrap_or_default()
    }

    pub fn left_out(&self) -> impl Iterator<Item = (&Entry, ErrorKind)> {
        self.left_out.iter().map(|&(stop, why)| (&self.stops[stop], why))
    }

    /// A row for each stop in order, and then one with no order for each that is left out.
    pub fn write_csv(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        let made = self.route.places.iter().enumerate();
        let made = made.map(|(order, stop)| (order.to_string(), stop, Ok(self.leg_to(order))));
        let left_out = self.left_out().map(|(stop, why)| (String::new(), stop, Err(why)));
        let own = OwnColumns::of(if extras.keep_columns { self.stops } else { &[] });
        let has_matches =
            extras.keep_columns && self.stops.iter().any(|stop| stop.location.is_named());
        let mut text = b"order,id,lat,lon,distance_m,duration_s,status".to_vec();
        text.extend(if has_matches { ",match" } else { "" }.bytes());
        text.extend(if extras.details { ",arrive,depart" } else { "" }.bytes());
        own.push_names(&mut text, "");
        let timetable = self.timetable();
        let mut calls = timetable.runs[0].calls.iter();
        for (order, stop, outcome) in made.chain(left_out) {
            write!(text, "\n{order},")?;
            push_text(&mut text, &stop.id);
            write!(
                text,
                ",{},",
                stop.location.waypoint().map_or(",".into(), |at| at.place.to_string())
            )?;
            push_outcome(&mut text, &outcome, stop.location.is_rough(), |leg| {
                [leg.distance_m, leg.duration_s]
            });
            if has_matches {
                text.push(b',');
                push_text(&mut text, stop.location.label().as_bytes());
            }
            if extras.details {
                let times = calls
                    .next()
                    .map(|call| [call.arrive_s, call.depart_s].map(|at| timetable.stamp(at)));
                write!(text, ",{}", times.unwrap_or_default().join(","))?;
            }
            text.extend(own.cells(Some(stop)));
        }
        text.push(b'\n');
        out.write_all(&text)
    }

    /// The route's GeoJSON, with more properties.
    pub fn to_geojson(&self, extras: &Extras) -> Value {
        let timetable = self.timetable();
        let mut geojson = with_places(self.route, &[], extras, |order, properties| {
            let call = &timetable.runs[0].calls[order];
            if timetable.zone.is_some() {
                properties["arrive"] = timetable.stamp(call.arrive_s).into();
                properties["depart"] = timetable.stamp(call.depart_s).into();
            }
            properties["id"] = self.route.places[order].id().into();
            properties["order"] = order.into();
            properties["distance_m"] = tenths(self.leg_to(order).distance_m).into();
            properties["duration_s"] = tenths(self.leg_to(order).duration_s).into();
        });
        let left_out = self.left_out().map(|(stop, why)| {
            let mut properties = json!({ "id": stop.id(), "status": why.status() });
            place::add_properties(&mut properties, stop);
            properties
        });
        geojson["features"][0]["properties"]["left_out"] = left_out.collect();
        geojson["features"][0]["properties"]["service_s"] = (self.route.stays_ms() / 1000).into();
        geojson
    }

    /// The route's GPX, with each waypoint named by its number and id.
    pub fn write_gpx(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        let stops = self.route.places.iter().enumerate();
        let labels = stops.map(|(order, stop)| match stop.location.label() {
            // Its number in its list would read as a house's.
            label if !label.is_empty() && !stop.has_own_id => format!("{order}: {label}"),
            _ => format!("{order} {}", stop.id()),
        });
        let sheets = Sheets::of(&self.timetable(), &Extras { steps: false, ..*extras });
        write_labelled_gpx(self.route, labels, &[], &sheets.left_out, out, extras)
    }

    /// A line for each stop, after the directions to it if `extras` asks for steps.
    pub fn write_text(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        let words = Words::from(extras);
        write_figures(self.route, &mut out, extras)?;
        let timetable = self.timetable();
        let has_times = timetable.zone.is_some() || self.route.stays_ms() > 0;
        let sheets = has_times.then(|| Sheets::of(&timetable, &Extras { steps: false, ..*extras }));
        for (order, (stop, at)) in self.route.places.iter().zip(self.route.stops()).enumerate() {
            let mut line =
                format!("[{order}] {}: {}", stop.id(), words.stop(at.place, &at.road, at.snap_m));
            if let Some(sheets) = &sheets {
                line += &format!(", {}", sheets.runs[0].rows[order].arrive);
            }
            if order > 0 && extras.steps {
                write_leg_steps(&self.route.legs[order - 1], &mut (1..), &mut out, extras)?;
            }
            if order > 0 {
                let leg = self.leg_to(order);
                line += &format!(
                    " (+{}, {})",
                    words.distance(leg.distance_m),
                    words.duration(leg.duration_s)
                );
            }
            writeln!(out, "{}", printable(&place::titled(line, stop, extras.keep_columns)))?;
        }
        for (stop, why) in self.left_out() {
            let line = format!("[-] {}: {}", stop.id(), why.status());
            writeln!(out, "{}", printable(&place::titled(line, stop, extras.keep_columns)))?;
        }
        writeln!(out, "{} {ATTRIBUTION}", words.credit())
    }
}
