//! One matched trace as GeoJSON, GPX or CSV. A large file has millions of positions, so numbers are
//! written without the formatting machinery.

use jiff::Timestamp;
use route_graph::digits::{push_degrees, push_integer, push_tenths, tenths};
use route_graph::words::xml_text;
use route_graph::{Error, LatLon, Point};
use route_matching::{Break, Cause, Matched, Placed, Unused};
use serde_json::{Value, json};

use super::spool::Trace;
use super::summary::status;
use crate::geojson::position;
use crate::tables::cells::push_text;

pub(super) const CSV_HEADER: &str =
    "id,index,time,lat,lon,matched_lat,matched_lon,way_id,offset_m,snap_m,part,used,status\n";
/// A smaller time counts from some other origin than 1970.
const LEAST_UNIX_TIME: f64 = 1e8;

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
        .filter(|_| time_s >= LEAST_UNIX_TIME)
}

impl Trace {
    /// The index of a fix among all rows.
    fn row_of(&self, fix: usize) -> usize {
        self.unreadable.iter().fold(fix, |row, &unreadable| row + usize::from(unreadable <= row))
    }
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

pub(super) fn push_feature(out: &mut Vec<u8>, trace: &Trace, outcome: Outcome<'_>) {
    let (matched, found) = (outcome.ok(), outcome.ok().filter(|matched| !matched.parts.is_empty()));
    let (parts, breaks) = matched.map_or((&[][..], &[][..]), |m| (&m.parts, &m.breaks));
    let properties = json!({
        "id": trace.id,
        "status": status(outcome),
        "distance_m": found.map(|found| tenths(found.distance_m())),
        "duration_s": found.map(|found| tenths(found.duration_s())),
        "elapsed_s": found.and_then(Matched::elapsed_s).map(tenths),
        "confidence": found.map_or(0.0, |found| (found.confidence() * 1000.0).round() / 1000.0),
        "noise_m": found.map(|found| tenths(found.noise_m)),
        "fixes": matched.map_or(trace.fixes.len(), |m| m.fixes.len()) + trace.unreadable.len(),
        "fixes_used": parts.iter().map(|part| part.fixes.len()).sum::<usize>(),
        "breaks": breaks.iter().map(|found| break_of(trace, found)).collect::<Value>(),
    });
    out.extend_from_slice(br#"{"type":"Feature","properties":"#);
    serde_json::to_writer(&mut *out, &properties).expect("a value can be written to memory");
    out.pop();
    out.extend_from_slice(br#","ways":"#);
    push_list(out, &matched.map(Matched::ways).unwrap_or_default(), |out, &id| {
        push_integer(out, id)
    });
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

/// A row for each of the trace's own.
pub(super) fn push_rows(out: &mut Vec<u8>, trace: &Trace, outcome: Outcome<'_>) {
    let mut id = Vec::new();
    push_text(&mut id, trace.id.as_bytes());
    let (mut fixes, mut unreadable) =
        (trace.fixes.iter().enumerate(), trace.unreadable.iter().peekable());
    for row in 0..trace.fixes.len() + trace.unreadable.len() {
        out.extend_from_slice(&id);
        out.push(b',');
        push_integer(out, row);
        out.push(b',');
        let is_readable = unreadable.next_if_eq(&&row).is_none();
        let Some((index, fix)) = is_readable.then(|| fixes.next()).flatten() else {
            out.extend_from_slice(b",,,,,,,,,false,bad_input\n");
            continue;
        };
        if let Some(time_s) = fix.time_s {
            out.extend(
                instant(time_s).map_or_else(|| time_s.to_string(), |at| at.to_string()).bytes(),
            );
        }
        out.push(b',');
        push_pair(out, Point::of(fix.place).lat_e7, Point::of(fix.place).lon_e7);
        out.push(b',');
        match outcome.map_or(Err(status(outcome)), |m| m.fixes[index].map_err(Unused::name)) {
            Ok(placed) => push_placed(out, &placed),
            Err(why) => {
                out.extend([",,,,,,false,", why, "\n"].iter().flat_map(|text| text.bytes()))
            }
        }
    }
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
    out.extend_from_slice(b",true,ok\n");
}

/// A track with a segment for each part. Its points are the road's and the fixes', with their times.
pub(super) fn push_track(out: &mut Vec<u8>, trace: &Trace, outcome: Outcome<'_>) {
    let (parts, breaks) = outcome.map_or((&[][..], &[][..]), |m| (&m.parts, &m.breaks));
    let told = breaks.iter().map(|found| format!("; at {} the trace {}", found.place, found.cause));
    let (name, told) = (xml_text(&trace.id), told.collect::<String>());
    out.extend(
        format!("  <trk>\n    <name>{name}</name>\n    <desc>{}{told}</desc>\n", status(outcome))
            .bytes(),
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
