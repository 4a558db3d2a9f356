//! A trip as a run sheet, GeoJSON, GPX or text.

use std::io::{self, Write};

use crate::Extras;
use route_engine::{Route, Totals};
use route_graph::digits::tenths;
use route_graph::words::{ATTRIBUTION, printable};
use route_graph::{ErrorKind, LatLon};
use serde_json::{Value, json};

use crate::route::{
    to_geojson as route_geojson, write_figures, write_labelled_gpx, write_leg_steps,
};
use crate::tables::cells::{failure, push_outcome, push_text};

/// A trip, with what its stops are called.
pub struct RunSheet<'a> {
    pub route: &'a Route,
    /// For each stop of the route, its index in `stops`.
    pub order: &'a [usize],
    pub left_out: &'a [(usize, ErrorKind)],
    /// Each id as given, with its place if that could be read.
    pub stops: &'a [(String, Option<LatLon>)],
}

impl RunSheet<'_> {
    /// The id of each stop of the route.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.order.iter().map(|&stop| self.stops[stop].0.as_str())
    }

    /// The figures of the leg that ends at each stop of the route.
    fn legs(&self) -> impl Iterator<Item = Totals> {
        [Totals::default()].into_iter().chain(self.route.legs.iter().map(|leg| leg.totals()))
    }

    /// A row for each stop in order, and then one with no order for each that is left out.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let made = self.order.iter().zip(self.legs()).enumerate();
        let made = made.map(|(order, (&stop, leg))| (order.to_string(), stop, Ok(leg)));
        let left_out = self.left_out.iter().map(|&(stop, why)| (String::new(), stop, Err(why)));
        let mut text = b"order,id,lat,lon,distance_m,duration_s,status\n".to_vec();
        for (order, stop, outcome) in made.chain(left_out) {
            let (id, place) = &self.stops[stop];
            write!(text, "{order},")?;
            push_text(&mut text, id.as_bytes());
            write!(text, ",{},", place.map_or(",".into(), |place| place.to_string()))?;
            push_outcome(&mut text, &outcome, |leg| [leg.distance_m, leg.duration_s]);
            text.push(b'\n');
        }
        out.write_all(&text)
    }

    /// The route's GeoJSON, with more properties.
    pub fn to_geojson(&self, extras: &Extras) -> Value {
        let mut geojson = route_geojson(self.route, &[], extras);
        let left_out = self.left_out.iter();
        let left_out = left_out
            .map(|&(stop, why)| json!({ "id": self.stops[stop].0, "status": failure(why) }));
        geojson["features"][0]["properties"]["left_out"] = left_out.collect();
        for (order, (id, leg)) in self.ids().zip(self.legs()).enumerate() {
            let properties = &mut geojson["features"][1 + order]["properties"];
            (properties["id"], properties["order"]) = (id.into(), order.into());
            properties["distance_m"] = tenths(leg.distance_m).into();
            properties["duration_s"] = tenths(leg.duration_s).into();
        }
        geojson
    }

    /// The route's GPX, with each waypoint named by its number and id.
    pub fn write_gpx(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        let labels = self.ids().enumerate().map(|(order, id)| format!("{order} {id}"));
        write_labelled_gpx(self.route, labels, &[], out, extras)
    }

    /// A line for each stop, after the directions to it if `extras` asks for steps.
    pub fn write_text(&self, mut out: impl Write, extras: &Extras) -> io::Result<()> {
        let words = extras.words();
        write_figures(self.route, &mut out, extras)?;
        let stops = self.ids().zip(self.route.stops()).zip(self.legs());
        for (order, ((id, stop), leg)) in stops.enumerate() {
            let mut line =
                format!("[{order}] {id}: {}", words.stop(stop.place, &stop.road, stop.snap_m));
            if order > 0 && extras.steps {
                write_leg_steps(&self.route.legs[order - 1], &mut (1..), &mut out, extras)?;
            }
            if order > 0 {
                line = format!(
                    "{line} (+{}, {})",
                    words.distance(leg.distance_m),
                    words.duration(leg.duration_s)
                );
            }
            writeln!(out, "{}", printable(&line))?;
        }
        for &(stop, why) in self.left_out {
            writeln!(out, "[-] {}: {}", printable(&self.stops[stop].0), failure(why))?;
        }
        writeln!(out, "{} {ATTRIBUTION}", words.credit())
    }
}
