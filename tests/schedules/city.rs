//! A grid of streets with known speeds and closures, and a slow search on it. The search shares no
//! code with the product: it knows only this file's own tables.

use std::fmt::Write;

use fastrand::Rng;
use route_router::{LatLon, LearntSpeeds, Map, Options, Profile, Route, Time, Traffic};
use route_testkit::haversine_m;
use serde_json::{Value, json};

use crate::support::{Folder, project_file};

/// Seconds after midnight on a Wednesday. The morning peak starts then.
pub const EIGHT: f64 = 8.0 * 3600.0;
/// In minutes after midnight.
const CLOSURES: [[u32; 2]; 5] = [[470, 490], [485, 600], [360, 475], [360, 1320], [690, 780]];

pub fn time(seconds: f64) -> Time {
    let [hours, minutes, seconds] = [3600, 60, 1].map(|unit| seconds as u32 / unit % 60);
    format!("2026-07-01T{hours:02}:{minutes:02}:{seconds:02}").parse().unwrap()
}

pub struct Street {
    ends: [usize; 2],
    /// Before the peak, and in it.
    kmh: [f64; 2],
    closed: Option<[u32; 2]>,
    has_toll: bool,
}

impl Street {
    pub fn is_closed_at(&self, now_s: f64) -> bool {
        self.closed.is_some_and(|[from, to]| (from..to).contains(&((now_s / 60.0) as u32)))
    }
}

pub struct City {
    pub nodes: Vec<LatLon>,
    pub streets: Vec<Street>,
    /// The streets at each node.
    exits: Vec<Vec<usize>>,
}

impl City {
    pub fn new(rng: &mut Rng, side: usize, block_m: f64) -> Self {
        let mut degrees = |step: usize| (step as f64 + rng.f64() * 0.3) * block_m / 111_195.0;
        let node =
            |at| LatLon::new(48.0 + degrees(at / side), 11.0 + degrees(at % side) * 1.5).unwrap();
        let nodes: Vec<_> = (0..side * side).map(node).collect();
        let (mut streets, mut exits) = (Vec::new(), vec![Vec::new(); nodes.len()]);
        for (from, step) in (0..nodes.len()).flat_map(|from| [(from, 1), (from, side)]) {
            if from + step < nodes.len() && (step == side || from % side < side - 1) {
                let (ends, kmh) = ([from, from + step], 30.0 + rng.f64() * 25.0);
                ends.iter().for_each(|&end| exits[end].push(streets.len()));
                let closed = rng.choice(CLOSURES).filter(|_| rng.f64() < 0.06);
                let kmh = [kmh, kmh * (0.75 + rng.f64() * 0.2)];
                streets.push(Street { ends, kmh, closed, has_toll: rng.f64() < 0.2 });
            }
        }
        Self { nodes, streets, exits }
    }

    pub fn map(&self) -> Map {
        let mut xml = String::from("<osm version='0.6'>");
        for (node, id) in self.nodes.iter().zip(1..) {
            write!(xml, "<node id='{id}' lat='{:.7}' lon='{:.7}'/>", node.lat(), node.lon())
                .unwrap();
        }
        for (street, id) in self.streets.iter().zip(1..) {
            let [from, to] = street.ends.map(|end| end + 1);
            let kind = if street.kmh[0] > 42.0 { "primary" } else { "secondary" };
            write!(
                xml,
                "<way id='{id}'><nd ref='{from}'/><nd ref='{to}'/><tag k='highway' v='{kind}'/>"
            )
            .unwrap();
            if let Some(minutes) = street.closed {
                let [from, to] = minutes.map(|at| format!("{:02}:{:02}", at / 60, at % 60));
                write!(xml, "<tag k='access:conditional' v='no @ ({from}-{to})'/>").unwrap();
            }
            xml += if street.has_toll { "<tag k='toll' v='yes'/></way>" } else { "</way>" };
        }
        Map::from_bytes("city.osm", (xml + "</osm>").as_bytes()).unwrap()
    }

    /// A car that turns in no time, and drives at the streets' own speeds.
    pub fn options(&self) -> Options {
        let fixture = std::fs::read(project_file("tests/fixtures/version-1.traffic")).unwrap();
        let mut file: Value = serde_json::from_slice(&fixture).unwrap();
        let road = |(street, way): (&Street, u32)| {
            let ([from, to], [early, peak]) = (street.ends.map(|end| end + 1), street.kmh);
            let kmh = [early, early, early, peak, peak, peak, peak];
            [[from, to], [to, from]]
                .map(|nodes| json!({"way": way, "nodes": nodes, "passes": 9, "free_kmh": 10.0, "kmh": kmh}))
        };
        file["roads"] = self.streets.iter().zip(1..).flat_map(road).collect();
        let (folder, mut options) = (Folder::new(), Options::default());
        folder.write("city.traffic", file.to_string());
        options.traffic =
            Some(Traffic::Learnt(LearntSpeeds::open(folder.path("city.traffic")).unwrap()));
        options.profile = Profile::parse("nimble.toml", "base = 'car'\nright_angle_s = 0").unwrap();
        options.explain = false;
        options
    }

    /// When a street that is entered at `now_s` is left, unless it is closed.
    fn leave(&self, street: &Street, now_s: f64) -> Option<f64> {
        let length_m = haversine_m(self.nodes[street.ends[0]], self.nodes[street.ends[1]]);
        let [early, peak] = street.kmh.map(|kmh| kmh / 3.6);
        let early_m = ((EIGHT - now_s) * early).clamp(0.0, length_m);
        (!street.is_closed_at(now_s))
            .then_some(now_s + early_m / early + (length_m - early_m) / peak)
    }

    /// The earliest arrival at each node, or infinity.
    pub fn arrivals(&self, from: usize, start_s: f64) -> Vec<f64> {
        let (mut times, mut open) = (vec![f64::INFINITY; self.nodes.len()], vec![from]);
        times[from] = start_s;
        while let Some(at) =
            (0..open.len()).min_by(|&a, &b| times[open[a]].total_cmp(&times[open[b]]))
        {
            let node = open.swap_remove(at);
            for street in self.exits[node].iter().map(|&exit| &self.streets[exit]) {
                let next = street.ends[0] + street.ends[1] - node;
                if let Some(time) =
                    self.leave(street, times[node]).filter(|&time| time < times[next])
                {
                    open.extend(times[next].is_infinite().then_some(next));
                    times[next] = time;
                }
            }
        }
        times
    }

    pub fn streets_of(&self, route: &Route) -> impl Iterator<Item = &Street> {
        route.ways().into_iter().map(|id| &self.streets[id as usize - 1])
    }

    /// When a route ends, unless one of its streets is closed as it gets there.
    pub fn drive(&self, route: &Route, start_s: f64) -> Option<f64> {
        self.streets_of(route).try_fold(start_s, |now_s, street| self.leave(street, now_s))
    }

    /// Two different nodes at which no street is ever closed.
    pub fn ends(&self, rng: &mut Rng) -> [usize; 2] {
        let is_open =
            |node: usize| self.exits[node].iter().all(|&exit| self.streets[exit].closed.is_none());
        loop {
            let ends = [(); 2].map(|()| rng.usize(..self.nodes.len()));
            if ends[0] != ends[1] && ends.into_iter().all(is_open) {
                return ends;
            }
        }
    }
}
