//! The options of the services. The settings that the command line has too are described by their
//! own table, unless a request spells them differently.

use route_router::Avoid;
use route_router::settings::{Setting, Takes};
use schemars::JsonSchema;
use serde_json::{Value, json};

use super::inline_schema;
use crate::services::osrm::ANNOTATIONS;

/// An option, as a JSON body gives it.
pub struct Described {
    pub schema: Value,
    pub example: Value,
    pub help: &'static str,
}

fn of<T: JsonSchema>(example: Value, help: &'static str) -> Described {
    Described { schema: inline_schema::<T>(), example, help }
}

/// The last choice is the example.
fn one_of(choices: &[&str], help: &'static str) -> Described {
    Described {
        schema: json!({ "type": "string", "enum": choices }),
        example: json!(choices.last()),
        help,
    }
}

fn some_of(choices: &[&str], help: &'static str) -> Described {
    let Described { schema, example, help } = one_of(choices, help);
    Described {
        schema: json!({ "type": "array", "items": schema }),
        example: json!([example]),
        help,
    }
}

impl Described {
    fn or<T: JsonSchema>(self) -> Self {
        Self { schema: json!({ "anyOf": [self.schema, inline_schema::<T>()] }), ..self }
    }
}

#[rustfmt::skip]
pub fn describe(service: &str, name: &str) -> Described {
    let size = |example: Value| of::<f64>(example, "").or::<String>();
    let described = match name {
        "coordinates" => of::<Vec<[f64; 2]>>(json!([[24.938, 60.1675], [24.95, 60.1755]]),
            "`lon,lat;lon,lat`, `polyline(...)` or `polyline6(...)`").or::<String>(),
        "radiuses" => Described {
            schema: json!({ "type": "array", "items": { "anyOf": [inline_schema::<Option<f64>>(), { "const": "unlimited" }] } }),
            example: json!(["unlimited", null]),
            help: "For each coordinate: how far its road may be, in metres or `unlimited`. Empty means the server's \
                   --max-snap. In a trace, the standard error of each fix",
        },
        "bearings" => of::<Vec<Option<[f64; 2]>>>(json!([[90, 120], null]),
            "For each coordinate: a direction of travel from 0 to 360, and a range from 0 to 180"),
        "approaches" => of::<Vec<Option<String>>>(json!(["unrestricted", null]),
            "For each coordinate: the side of the road on which it must lie: unrestricted, curb or opposite"),
        "streets" => of::<Vec<Option<i64>>>(json!([80727847, null]),
            "For each coordinate: the street_id that /search gave, so that it is reached from its own street"),
        "named" => of::<Vec<Option<bool>>>(json!([true, null]),
            "For each coordinate: whether /search gave it, so that it is reached by its entrances and never on a motorway"),
        "timestamps" => of::<Vec<Option<f64>>>(json!([1782894600, 1782894900]),
            "For each coordinate: its time in Unix seconds. They never fall"),
        "hints" => of::<Vec<Option<String>>>(json!([null, null]), "Accepted, and not needed"),

        "exclude" => some_of(&Vec::from_iter(Avoid::ALL.iter().map(|kind| kind.name())), "The same as avoid"),
        "close" => of::<Vec<i64>>(json!([101, 102]), ""),
        "speeds" => of::<Vec<Vec<Value>>>(json!([[101, 15], [102, 0, "forward"]]),
            "Speeds that replace the profile's: way id, km/h, and perhaps forward or backward. 0 closes"),
        "avoid_area" => of::<serde_json::Map<String, Value>>(
            json!({ "type": "Polygon", "coordinates": [[[24.96, 60.16], [24.961, 60.16], [24.961, 60.161], [24.96, 60.16]]] }),
            "GeoJSON polygons that no route may enter"),
        "height" | "width" | "length" | "axle_load" => size(json!(2.1)),
        "weight" => size(json!("2500kg")),
        "depart" | "arrive" => of::<String>(json!("2026-07-01T08:30"), ""),
        "traffic" => of::<String>(json!("typical"), "typical, free, or a name from /health"),
        "live" => of::<bool>(json!(true), "Whether the server's live traffic holds, if it has any. It never does for a trace [default: true]"),
        "language" => of::<String>(json!("de"), ""),
        "alternatives" => of::<bool>(json!(true),
            "true, false, or the most other routes that are wanted. Only a route with no via has any").or::<usize>(),

        "snapping" => one_of(&["default", "any"], "Both may snap to any usable road"),
        "format" if service == "loop" => one_of(&["gpx", "fit", "tcx", "geojson"], "What the reply is [default: geojson]"),
        "format" => one_of(&["json"], "Only json"),
        "generate_hints" => of::<bool>(json!(false), "Whether waypoints have a hint, which is always empty [default: true]"),
        "skip_waypoints" => of::<bool>(json!(false), "Leaves the waypoints out"),
        "continue_straight" => one_of(&["default"],
            "Forbids turning round at a via [default: false, unless `waypoints` leaves coordinates out]").or::<bool>(),
        "geometries" => one_of(&["polyline", "polyline6", "geojson"], "How lines are written [default: polyline]"),
        "overview" => one_of(&["simplified", "by_legs", "false", "full"],
            "The line of the whole route, or of each leg [default: simplified]"),
        "banner_instructions" => of::<bool>(json!(true), "Gives each step the banners that a navigation app shows"),
        "voice_instructions" => of::<bool>(json!(true), "Gives each step the prompts that a navigation app says"),
        "voice_units" => one_of(&["imperial", "british_imperial", "metric"], "The units of those prompts [default: metric]"),
        "roundabout_exits" => of::<bool>(json!(true), "Makes leaving a roundabout a step of its own"),
        "waypoints" => of::<Vec<usize>>(json!([0, 1]),
            "The indices of the coordinates at which legs start and end. The route passes the others in silence"),
        "annotations" if service == "table" => some_of(&["duration", "distance"],
            "The figures that are wanted; true means both [default: duration]").or::<bool>(),
        "annotations" => some_of(ANNOTATIONS, "The figures between each two points of a leg; true means all of OSRM's").or::<bool>(),
        "sources" | "destinations" => of::<Vec<usize>>(json!([0, 1]), "Indices of coordinates [default: all]"),
        "fallback_speed" => of::<f64>(json!(10),
            "Where there is no route, estimates by the straight line at this many metres a second"),
        "fallback_coordinate" => one_of(&["input", "snapped"], "The ends of that line [default: input]"),
        "scale_factor" => of::<f64>(json!(1.2), "Multiplies the durations"),
        "number" => of::<usize>(json!(3), "How many roads [default: 1]"),
        "gaps" => one_of(&["split", "ignore"], "Whether a long pause splits the trace [default: split]"),
        "split_stops" => of::<f64>(json!(300), "A stay of this many seconds ends one trip, and so one feature"),
        "tidy" => of::<bool>(json!(true), "Accepted. Crowded and repeated fixes are always coped with"),
        "roundtrip" => of::<bool>(json!(true), "Whether the trip returns to its start [default: true]"),
        "source" => one_of(&["any", "first"], "Whether the trip starts at the first coordinate [default: any]"),
        "destination" => one_of(&["any", "last"], "Whether the last coordinate is visited last [default: any]"),
        "end" => one_of(&["round", "any", "last"],
            "Where the trip ends: back at the first coordinate, anywhere, or at the last [default: round]"),
        "km" if service == "loop" => of::<f64>(json!(2), "How long the loop is to be. Give this or minutes"),
        "minutes" if service == "loop" => of::<f64>(json!(7), "How long the loop is to take. Give this or km"),
        "heading" => of::<f64>(json!(45), "The direction in which it is to lie: degrees from north, or such as NE").or::<String>(),
        "seed" => of::<u64>(json!(1), "Another number gives other loops [default: 0]"),
        "minutes" => of::<Vec<f64>>(json!([1, 2]), "One area for each of these times. Give this or km"),
        "km" => of::<Vec<f64>>(json!([0.5, 1]), "One area for each of these distances. Give this or minutes"),
        "reverse" => of::<bool>(json!(true), "The area from which the point can be reached"),

        "q" => of::<String>(json!("Esplanadi"), "The text"),
        "at" => of::<String>(json!("24.944,60.17"), "The lon,lat whose address is wanted"),
        "near" => of::<String>(json!("24.95,60.17"), "Prefer what is near this lon,lat"),
        "count" => of::<u8>(json!(3), "The most places, from 1 to 100 [default: 10]"),
        _ => by_shape(setting(name)),
    };
    Described { help: if described.help.is_empty() { setting(name).help } else { described.help }, ..described }
}

fn setting(name: &str) -> &'static Setting {
    Setting::named(name).expect("an option is described above, or is a setting")
}

fn by_shape(setting: &Setting) -> Described {
    match (setting.takes, (setting.choices)()) {
        (Takes::Nothing, _) => of::<bool>(json!(true), ""),
        (_, choices) if choices.is_empty() => of::<String>(json!(""), ""),
        (Takes::List(_), choices) => some_of(&choices, ""),
        (_, choices) => one_of(&choices, ""),
    }
}

/// A value as a query spells it: `;` between the items of a list, and `,` within each.
pub fn in_query(value: &Value, separator: &str) -> String {
    match value {
        Value::Array(items) => {
            Vec::from_iter(items.iter().map(|item| in_query(item, ","))).join(separator)
        }
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
