//! What a live file says of a map.

use std::collections::BTreeMap;
use std::time::SystemTime;

use route_engine::Engine;
use route_engine::live::{LiveTraffic, Patches};
use route_graph::{ATTRIBUTION, Error, Point};
use serde_json::{Value, json};

use crate::map::Map;
use crate::{Notice, NoticeKind};

/// How a live file fits a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiveSummary {
    /// How many of its rows are about no road of the map.
    pub unknown_rows: usize,
    /// Whether it gives any road a speed, and does not only close roads.
    pub has_speeds: bool,
    /// When the next of its rows ends.
    pub next_end: Option<SystemTime>,
}

impl Map {
    /// Lays a live file on the roads, which the first router with it would otherwise do.
    pub fn live_summary(&self, live: &LiveTraffic) -> Result<LiveSummary, Error> {
        self.boundary(|| {
            let patches = Patches::of(live, &self.inner);
            Ok(LiveSummary {
                unknown_rows: patches.unknown_rows,
                has_speeds: patches.has_speeds(),
                next_end: patches.next_end(Patches::present(live)).map(SystemTime::from),
            })
        })
    }

    /// What a live file closes at present, as a FeatureCollection.
    ///
    /// Each MultiLineString runs in the direction of travel, and has its `way_id`, `name`,
    /// `direction` (`forward`, `backward` or `both`) and `until`, in UTC.
    pub fn live_closures(&self, live: &LiveTraffic) -> Result<Value, Error> {
        self.boundary(|| {
            let (network, patches) = (self.inner.network(), Patches::of(live, &self.inner));
            let mut ways = BTreeMap::<_, (_, [Vec<Vec<Point>>; 2])>::new();
            for part in patches.closed_parts(network, Patches::present(live)) {
                let road = part.road.road();
                let (name, lines) = ways.entry((network.way_id_of(road), part.until)).or_default();
                *name = network.road_name(road);
                lines[usize::from(part.road.is_backward())].push(part.line);
            }
            let mut features = Vec::new();
            for ((way_id, until), (name, [mut forward, mut backward])) in ways {
                let both = Vec::from_iter(forward.extract_if(.., |line| {
                    let twin = backward.iter().position(|back| back.iter().eq(line.iter().rev()));
                    twin.map(|twin| backward.remove(twin)).is_some()
                }));
                let all = [("both", both), ("forward", forward), ("backward", backward)];
                for (direction, lines) in all.into_iter().filter(|(_, lines)| !lines.is_empty()) {
                    let positions = |line: &Vec<Point>| -> Vec<_> {
                        line.iter().map(|point| [point.lon(), point.lat()]).collect()
                    };
                    let lines = Vec::from_iter(lines.iter().map(positions));
                    let until = until.map(|until| until.to_string());
                    features.push(json!({
                        "type": "Feature",
                        "properties": { "way_id": way_id, "name": name, "direction": direction, "until": until },
                        "geometry": { "type": "MultiLineString", "coordinates": lines },
                    }));
                }
            }
            Ok(json!({ "type": "FeatureCollection", "attribution": ATTRIBUTION, "features": features }))
        })
    }
}

/// Says so if rows of an engine's live file are about no road.
pub(crate) fn notice(engine: &Engine) -> Option<Notice> {
    let live = engine.options.live.as_ref()?;
    let (unknown, rows) = (Patches::of(live, &engine.map).unknown_rows, live.row_count());
    let message = format_args!(
        "no road of the map is meant by {unknown} of the {rows} rows of {}",
        live.name()
    );
    (unknown > 0).then(|| Notice::new(NoticeKind::IdleLiveRows, message))
}
