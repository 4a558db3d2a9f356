//! One matched trace as GeoJSON, GPX or CSV. A large file has millions of positions, so numbers are
//! written without the formatting machinery.

use jiff::Timestamp;
use route_graph::digits::{push_degrees, push_integer, push_tenths, tenths};
use route_graph::words::xml_text;
use route_graph::{Error, LatLon, Point};
use route_matching::{
    Break, Cause, FixDetails, MatchOptions, Matched, MatchedSegment, Part, Placed, Stay, Trip,
    Unused,
};
use serde_json::{Value, json};

use super::spool::Trace;
use super::summary::{status, status_of_trip};
use crate::geojson::position;
use crate::tables::cells::push_text;

const CSV_HEADER: &str =
    "id,index,time,lat,lon,matched_lat,matched_lon,way_id,offset_m,snap_m,part,used,status";

type Outcome<'a> = Result<&'a Matched, &'a Error>;

/// Two of a point's coordinates, in the order that the format wants.
fn push_pair(out: &mut Vec<u8>, first: i32, second: i32) {
    push_degrees(out, first);
    out.push(b',');
    push_degrees(out, second);
}

fn push_list<T>(out: &mut Vec<u8>, items: &[T], push: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for item in items {
        push(out, item);
        out.push(b',');
    }
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

fn instant(time_s: f64) -> Option<Timestamp> {
    Timestamp::from_millisecond((time_s * 1000.0).round() as i64)
        .ok()
        .filter(|_| route_matching::is_dated(time_s))
}

/// A fix's time as a date and a time in UTC, or else as the seconds that it is.
fn time_value(time_s: f64) -> Value {
    instant(time_s)
        .map_or_else(|| ((time_s * 1e3).round() / 1e3).into(), |at| at.to_string().into())
}

impl Trace {
    /// The index of a fix among all rows.
    fn row_of(&self, fix: usize) -> usize {
        // The unreadable row of index `row` has `row - earlier` fixes before it.
        let (mut low, mut high) = (0, self.unreadable.len());
        while low < high {
            let earlier = low.midpoint(high);
            if self.unreadable[earlier] - earlier <= fix {
                low = earlier + 1
            } else {
                high = earlier
            }
        }
        fix + low
    }
}

fn stop_of(trace: &Trace, stay: &Stay) -> Value {
    json!({
        "location": position(stay.place),
        "arrive": time_value(stay.arrive_s),
        "depart": time_value(stay.depart_s),
        "duration_s": tenths(stay.depart_s - stay.arrive_s),
        "first_fix": trace.row_of(stay.first_fix),
        "last_fix": trace.row_of(stay.last_fix),
    })
}

fn segment_of(segment: MatchedSegment<'_>) -> Value {
    json!({
        "way_id": segment.way_id,
        "distance_m": tenths(segment.distance_m),
        "duration_s": tenths(segment.duration_s),
        "name": segment.name,
        "highway": segment.highway,
        "entered": segment.entered_s.map(|time_s| time_value((time_s * 10.0).round() / 10.0)),
        "elapsed_s": segment.elapsed_s.map(tenths),
        "speed_kmh": segment.speed_kmh().map(tenths),
        "limit_kmh": segment.limit_kmh.map(tenths),
        "part": segment.part,
        "tags": Value::from_iter(segment.tags),
    })
}

fn break_of(trace: &Trace, found: &Break) -> Value {
    let mut value = json!({
        "reason": found.cause.name(),
        "message": format!("the trace {}", found.cause),
        "location": position(found.place),
        "after_fix": found.after_fix.map(|fix| trace.row_of(fix)),
        "before_fix": found.before_fix.map(|fix| trace.row_of(fix)),
    });
    let ids = match found.cause {
        Cause::WrongWay { way_id } | Cause::ClosedRoad { way_id } => vec![("way_id", way_id)],
        Cause::Barrier { node_id } => vec![("node_id", node_id)],
        Cause::BannedTurn { from_way_id, node_id, to_way_id } => {
            vec![("from_way_id", from_way_id), ("node_id", node_id), ("to_way_id", to_way_id)]
        }
        _ => Vec::new(),
    };
    ids.into_iter().for_each(|(key, id)| value[key] = id.into());
    value
}

/// A feature for each trip.
pub(super) fn push_features(
    out: &mut Vec<u8>,
    trace: &Trace,
    outcome: Outcome<'_>,
    options: &MatchOptions,
) {
    let Ok(matched) = outcome else {
        return push_feature(out, trace, outcome, (0, &Trip::default()), options);
    };
    for (index, trip) in matched.trips.iter().enumerate() {
        out.extend_from_slice(if index > 0 { b",\n" } else { b"" });
        push_feature(out, trace, outcome, (index, trip), options);
    }
}

/// The feature of one trip, which comes with its index.
pub(super) fn push_feature(
    out: &mut Vec<u8>,
    trace: &Trace,
    outcome: Outcome<'_>,
    (index, trip): (usize, &Trip),
    options: &MatchOptions,
) {
    let matched = outcome.ok();
    let (parts, breaks, stops) = matched.map_or((&[][..], &[][..], &[][..]), |m| {
        (&m.parts[trip.parts.clone()], &m.breaks[trip.breaks.clone()], &m.stops[trip.stops.clone()])
    });
    let found = (!parts.is_empty()).then(|| Part::totals(parts));
    // Rows that could not be read count with the first trip.
    let unreadable = if index == 0 { trace.unreadable.len() } else { 0 };
    let mut properties = json!({
        "id": trace.id,
        "status": matched.map_or(status(outcome), |_| status_of_trip(trip)),
        "distance_m": found.map(|totals| tenths(totals.0)),
        "duration_s": found.map(|totals| tenths(totals.1)),
        "elapsed_s": found.and_then(|totals| totals.2).map(tenths),
        "confidence": (trip.confidence * 1000.0).round() / 1000.0,
        "noise_m": found.and(matched).map(|matched| tenths(matched.noise_m)),
        "fixes": matched.map_or(trace.fixes.len(), |_| trip.fix_count) + unreadable,
        "fixes_used": parts.iter().map(|part| part.fixes.len()).sum::<usize>(),
        "breaks": breaks.iter().map(|found| break_of(trace, found)).collect::<Value>(),
        "stops": stops.iter().map(|stay| stop_of(trace, stay)).collect::<Value>(),
    });
    if options.split_stops_s.is_some() {
        properties["trip"] = (index + 1).into();
    }
    if options.details {
        let of_part = |part| matched.map(|matched| matched.segments(part)).unwrap_or_default();
        properties["segments"] = trip.parts.clone().flat_map(of_part).map(segment_of).collect();
    }
    out.extend_from_slice(br#"{"type":"Feature","properties":"#);
    serde_json::to_writer(&mut *out, &properties).expect("a value can be written to memory");
    out.pop();
    out.extend_from_slice(br#","ways":"#);
    push_list(out, &Part::ways(parts), |out, &id| push_integer(out, id));
    out.extend_from_slice(br#"},"geometry":"#);
    let push_line = |out: &mut Vec<u8>, line: &[LatLon]| {
        push_list(out, line, |out, place| {
            out.push(b'[');
            push_pair(out, Point::of(*place).lon_e7, Point::of(*place).lat_e7);
            out.push(b']');
        });
    };
    match parts {
        [] => return out.extend_from_slice(b"null}"),
        [only] => {
            out.extend_from_slice(br#"{"type":"LineString","coordinates":"#);
            push_line(out, &only.line);
        }
        _ => {
            out.extend_from_slice(br#"{"type":"MultiLineString","coordinates":"#);
            push_list(out, parts, |out, part| push_line(out, &part.line));
        }
    }
    out.extend_from_slice(b"}}");
}

pub(super) fn csv_header(options: &MatchOptions) -> String {
    let details = if options.details { ",along_m,speed_kmh,limit_kmh,highway" } else { "" };
    let trip = if options.split_stops_s.is_some() { ",trip" } else { "" };
    format!("{CSV_HEADER}{details}{trip}\n")
}

/// A row for each of the trace's own.
pub(super) fn push_rows(
    out: &mut Vec<u8>,
    trace: &Trace,
    outcome: Outcome<'_>,
    options: &MatchOptions,
) {
    let mut id = Vec::new();
    push_text(&mut id, trace.id.as_bytes());
    let (mut fixes, mut unreadable) = (0..trace.fixes.len(), trace.unreadable.iter().peekable());
    let details = outcome.ok().filter(|_| options.details).map(|m| m.fix_details(&trace.fixes));
    let mut trip = 0;
    for row in 0..trace.fixes.len() + trace.unreadable.len() {
        out.extend_from_slice(&id);
        out.push(b',');
        push_integer(out, row);
        out.push(b',');
        let is_readable = unreadable.next_if_eq(&&row).is_none();
        let fix = is_readable.then(|| fixes.next()).flatten();
        match fix {
            Some(fix) => push_fix(out, trace, fix, outcome),
            None => out.extend_from_slice(b",,,,,,,,,false,bad_input"),
        }
        if options.details {
            push_details(out, details.as_ref().zip(fix).and_then(|(all, fix)| all[fix]));
        }
        if options.split_stops_s.is_some() {
            trip = outcome.ok().zip(fix).map_or(trip, |(matched, fix)| matched.trip_of(fix));
            out.push(b',');
            push_integer(out, trip + 1);
        }
        out.push(b'\n');
    }
}

fn push_fix(out: &mut Vec<u8>, trace: &Trace, index: usize, outcome: Outcome<'_>) {
    let fix = &trace.fixes[index];
    if let Some(time_s) = fix.time_s {
        out.extend(instant(time_s).map_or_else(|| time_s.to_string(), |at| at.to_string()).bytes());
    }
    out.push(b',');
    push_pair(out, Point::of(fix.place).lat_e7, Point::of(fix.place).lon_e7);
    out.push(b',');
    match outcome.map_or(Err(status(outcome)), |m| m.fixes[index].map_err(Unused::name)) {
        Ok(placed) => push_placed(out, &placed),
        Err(why) => out.extend([",,,,,,false,", why].iter().flat_map(|text| text.bytes())),
    }
}

fn push_details(out: &mut Vec<u8>, details: Option<FixDetails<'_>>) {
    let Some(details) = details else { return out.extend_from_slice(b",,,,") };
    for figure in [Some(details.along_m), details.speed_kmh, details.limit_kmh] {
        out.push(b',');
        figure.into_iter().for_each(|figure| push_tenths(out, figure));
    }
    out.push(b',');
    push_text(out, details.highway.unwrap_or_default().as_bytes());
}

fn push_placed(out: &mut Vec<u8>, placed: &Placed) {
    push_pair(out, Point::of(placed.place).lat_e7, Point::of(placed.place).lon_e7);
    out.push(b',');
    push_integer(out, placed.way_id);
    for metres in [placed.offset_m, placed.snap_m] {
        out.push(b',');
        push_tenths(out, metres);
    }
    out.push(b',');
    push_integer(out, placed.part);
    out.extend_from_slice(b",true,ok");
}

/// A track for each trip.
pub(super) fn push_tracks(
    out: &mut Vec<u8>,
    trace: &Trace,
    outcome: Outcome<'_>,
    options: &MatchOptions,
) {
    let Ok(matched) = outcome else {
        return push_track(out, trace, outcome, &trace.id, &Trip::default());
    };
    for (trip, number) in matched.trips.iter().zip(1..) {
        let name = options.split_stops_s.map(|_| format!("{}, trip {number}", trace.id));
        push_track(out, trace, outcome, name.as_ref().unwrap_or(&trace.id), trip);
    }
}

/// A track with a segment for each part. Its points are the road's and the fixes', with their times.
fn push_track(out: &mut Vec<u8>, trace: &Trace, outcome: Outcome<'_>, name: &str, trip: &Trip) {
    let (parts, breaks) = outcome.map_or((&[][..], &[][..]), |matched| {
        (&matched.parts[trip.parts.clone()], &matched.breaks[trip.breaks.clone()])
    });
    let told = breaks.iter().map(|found| format!("; at {} the trace {}", found.place, found.cause));
    let (name, told) = (xml_text(name), told.collect::<String>());
    let status = outcome.map_or(status(outcome), |_| status_of_trip(trip));
    out.extend(
        format!("  <trk>\n    <name>{name}</name>\n    <desc>{status}{told}</desc>\n").bytes(),
    );
    for part in parts {
        out.extend_from_slice(b"    <trkseg>\n");
        let timed = part.fixes.iter().filter_map(|&fix| {
            Some((outcome.ok()?.fixes[fix].ok()?, instant(trace.fixes[fix].time_s?)?))
        });
        let (mut timed, mut last) = (timed.peekable(), None);
        for (index, &place) in part.line.iter().enumerate() {
            while let Some((placed, at)) = timed.next_if(|(placed, _)| placed.line_index <= index) {
                push_point(out, placed.place, Some(at));
                last = Some(placed.place);
            }
            if last.replace(place) != Some(place) {
                push_point(out, place, None);
            }
        }
        out.extend_from_slice(b"    </trkseg>\n");
    }
    out.extend_from_slice(b"  </trk>\n");
}

fn push_point(out: &mut Vec<u8>, place: LatLon, time: Option<Timestamp>) {
    out.extend_from_slice(br#"      <trkpt lat=""#);
    let Point { lat_e7, lon_e7 } = Point::of(place);
    push_degrees(out, lat_e7);
    out.extend_from_slice(br#"" lon=""#);
    // The schema's longitudes stop short of 180.
    push_degrees(out, if place.lon() == 180.0 { -lon_e7 } else { lon_e7 });
    match time {
        Some(time) => out.extend(format!("\"><time>{time}</time></trkpt>\n").bytes()),
        None => out.extend_from_slice(b"\"/>\n"),
    }
}
