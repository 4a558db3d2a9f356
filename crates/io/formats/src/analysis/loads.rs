//! The load on each way, as a table and as lines.

use std::io::{self, Write};

use route_analysis::loads::{Load, Loads};
use route_graph::digits::tenths;
use serde_json::{Value, json};

use super::stream::Features;
use crate::geojson::{feature, position};

const NAMES: [&str; 6] =
    ["way_id", "length_m", "forward", "backward", "forward_before", "backward_before"];

pub const USED: &str = "#1a66d2";
pub const MORE: &str = "#d22d2d";
pub const FEWER: &str = "#1a66d2";
pub const SAME: &str = "#8a8f98";
const WIDEST_PX: f64 = 12.0;

/// A sum of trips' weights, rounded to hide floating-point error, and with no decimals if it is whole.
pub fn trips(sum: f64) -> Value {
    let sum: f64 = format!("{sum:.11e}").parse().unwrap_or(sum);
    if sum.fract() == 0.0 && sum.abs() < 1e15 { json!(sum as i64) } else { json!(sum) }
}

fn cells(load: &Load) -> impl Iterator<Item = Value> {
    let sums = [load.forward, load.backward].into_iter().chain(load.before.into_iter().flatten());
    [json!(load.way_id), json!(tenths(load.length_m))].into_iter().chain(sums.map(trips))
}

/// What a map shows of a way: its trips in both directions, or under a what-if their change.
pub fn shown(load: &Load) -> f64 {
    let [forward, backward] = load.before.unwrap_or_default();
    (load.forward + load.backward) - (forward + backward)
}

/// The colour of each way and its width in pixels, which is whole.
pub fn style(loads: &Loads) -> impl Fn(&Load) -> (&'static str, f64) {
    let most = loads.ways.iter().map(|load| shown(load).abs()).fold(f64::MIN_POSITIVE, f64::max);
    move |load| {
        let colour = match shown(load) / most {
            _ if load.before.is_none() => USED,
            ..-1e-9 => FEWER,
            1e-9.. => MORE,
            _ => SAME,
        };
        (colour, 1.0 + ((WIDEST_PX - 1.0) * (shown(load).abs() / most).sqrt()).round())
    }
}

pub fn write_csv(loads: &Loads, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{}", NAMES[..if loads.has_before { 6 } else { 4 }].join(","))?;
    loads.ways.iter().try_for_each(|load| {
        writeln!(out, "{}", cells(load).map(|cell| cell.to_string()).collect::<Vec<_>>().join(","))
    })
}

/// A line for each way, in the order of its nodes.
pub fn write_geojson(loads: &Loads, out: impl Write) -> io::Result<()> {
    let (mut out, style) = (Features::begin(&loads.engine, out)?, style(loads));
    for load in &loads.ways {
        let mut properties =
            Value::Object(NAMES.map(String::from).into_iter().zip(cells(load)).collect());
        let (colour, width) = style(load);
        properties["name"] = loads.name(load).into();
        properties["stroke"] = colour.into();
        properties["stroke-width"] = width.into();
        let line = |line: Vec<_>| line.into_iter().map(position).collect();
        let mut lines: Vec<Value> = loads.lines(load).into_iter().map(line).collect();
        out.add(&match lines.len() {
            1 => feature("LineString", lines.remove(0), properties),
            _ => feature("MultiLineString", lines.into(), properties),
        })?;
    }
    out.end(&loads.notices)
}
