//! Traces from GeoJSON: a line for each trace, or a point for each fix.

use std::io::Read;

use route_graph::LatLon;
use route_input::cells::{self, Flaw};
use route_input::time::offset_in_heading;
use route_input::{features, geojson};
use serde_json::Value;

use super::intake::Intake;
use super::names;
use super::times::TimeFormat;

/// Where converters and apps put the times of a line's positions.
const TIME_LISTS: [&str; 5] =
    ["/coordinateProperties/times", "/coordTimes", "/times", "/timestamps", "/time"];

pub(super) fn read(
    input: impl Read,
    id_name: Option<&str>,
    intake: &mut Intake,
) -> Result<(), String> {
    let mut number = 0;
    features::for_each(input, &mut |feature| {
        number += 1;
        add(feature, number, id_name, intake).map_err(|cause| format!("feature {number}: {cause}"))
    })
}

fn add(
    feature: &Value,
    number: usize,
    id_name: Option<&str>,
    intake: &mut Intake,
) -> Result<(), String> {
    let (geometry, properties) = (geojson::geometry(feature), &feature["properties"]);
    let keys = || properties.as_object().into_iter().flat_map(|map| map.keys()).map(String::as_str);
    let property = |index: Option<usize>| properties.as_object()?.values().nth(index?);
    let id = property(names::id(keys(), id_name)).filter(|id| !id.is_null());
    let origin = format_args!("feature {number}");
    if geometry["type"] == "Point" {
        let [date, time] = names::date_and_time(keys());
        let trace = intake.trace_of(text(id).as_bytes())?;
        let mut format = TimeFormat::LOCAL.named(time.and_then(|at| keys().nth(at)).unwrap_or(""));
        format.offset = time.or(date).and_then(|index| offset_in_heading(keys().nth(index)?));
        let [date, time] = [time.and(date), time.or(date)].map(|index| text(property(index)));
        let time = format.read(date.as_bytes(), time.as_bytes());
        return intake.push(trace, place(&geometry["coordinates"]), time, origin);
    }
    let trace = intake.start()?;
    intake.name(trace, text(id.or(feature.get("id")).or(properties.get("name"))).as_bytes())?;
    let coordinates = || geojson::list(&geometry["coordinates"], "coordinates");
    let positions: Vec<_> = match geometry["type"].as_str() {
        Some("LineString" | "MultiPoint") => coordinates().unwrap_or_default().iter().collect(),
        Some("MultiLineString") => flattened(coordinates().unwrap_or_default()),
        _ => {
            intake.note(format_args!("{origin} is neither a line nor a point, so it has no fixes"));
            Vec::new()
        }
    };
    let times = TIME_LISTS.iter().find_map(|path| properties.pointer(path)?.as_array());
    let mut times = flattened(times.map_or(&[], Vec::as_slice));
    if !times.is_empty() && times.len() != positions.len() {
        let (count, places) = (times.len(), positions.len());
        intake.note(format_args!(
            "{origin} has {count} times for {places} positions, so none is used"
        ));
        times.clear();
    }
    positions.into_iter().enumerate().try_for_each(|(index, position)| {
        let time = text(times.get(index).copied().or(position.get(3)));
        intake.push(trace, place(position), TimeFormat::LOCAL.read(b"", time.as_bytes()), origin)
    })
}

/// The items of a list of lists, or of a list.
fn flattened(values: &[Value]) -> Vec<&Value> {
    values
        .iter()
        .flat_map(|v| v.as_array().map_or(std::slice::from_ref(v), Vec::as_slice))
        .collect()
}

fn place(position: &Value) -> Result<LatLon, Flaw> {
    let [lon, lat] = geojson::position(position)?;
    cells::place_at(lat, lon)
}

fn text(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.trim().into(),
        Some(other) => other.to_string(),
    }
}
