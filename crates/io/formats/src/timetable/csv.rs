//! A timetable as one table.

use std::io::{self, Write};

use route_graph::LatLon;
use route_graph::digits::push_tenths;

use super::{CallKind, Timetable};
use crate::place::OwnColumns;
use crate::tables::cells::push_text;

impl Timetable<'_> {
    /// A row for each stop, and then one with no vehicle for each order that is left out.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let mut entries = Vec::from_iter(self.entries());
        entries.sort_by_key(|entry| entry.position);
        let own = OwnColumns::of(entries);
        let mut text =
            b"vehicle,order,id,lat,lon,arrive,depart,wait_s,distance_m,duration_s,status".to_vec();
        own.push_names(&mut text, "");
        let cells = |place: Option<LatLon>| place.map_or(",".into(), |place| place.to_string());
        for (run, call) in
            self.runs.iter().flat_map(|run| run.calls.iter().map(move |call| (run, call)))
        {
            text.push(b'\n');
            push_text(&mut text, run.vehicle.map_or(&[], |vehicle| &vehicle.id));
            write!(text, ",{},", call.number.map(|number| number.to_string()).unwrap_or_default())?;
            push_text(&mut text, call.id);
            let (arrive, depart) = (self.stamp(call.arrive_s), self.stamp(call.depart_s));
            write!(text, ",{},{arrive},{depart},{},", cells(call.place), call.wait_s)?;
            for figure in [call.travel.distance_m, call.travel.duration_s] {
                push_tenths(&mut text, figure);
                text.push(b',');
            }
            text.extend(call.status().bytes());
            text.extend(own.cells(call.entry.filter(|_| call.kind == CallKind::Order)));
        }
        for order in &self.left_out {
            text.extend(b"\n,,");
            push_text(&mut text, &order.entry.id);
            let place = order.entry.location.waypoint().ok().map(|waypoint| waypoint.place);
            write!(text, ",{},,,,,,{}", cells(place), order.status)?;
            text.extend(own.cells(Some(order.entry)));
        }
        text.push(b'\n');
        out.write_all(&text)
    }
}
