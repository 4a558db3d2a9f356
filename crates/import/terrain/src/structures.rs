//! Where a road is not on the ground that the rasters show, and which roads then set its height.
//!
//! A bridge or a tunnel runs straight between its ends, however many ways it is made of. Three
//! things would bend it, and each is taken out here:
//!
//! - A raster blurs a valley's rim, so it starts to fall before the bridge does, and to rise before
//!   a tunnel. Those samples of the *approach* are dropped.
//! - Steps and ramps join a deck from the ground. Such a *branch* takes the deck's height where it
//!   joins, and has no say in it.
//! - A raster may miss a dam or a cutting. Its samples are dropped if they dip or rise as that would.

use std::collections::HashSet;

use route_graph::{DirectedRoad, Network, Tags};

use crate::samples::{Ground, Samples};
use crate::strokes::{Strokes, is_steps};

/// An approach is taken for blur where it is steeper, by this much, than the road beyond it.
const BLUR_GRADIENT: f64 = 0.08;
/// How much of the road beyond an approach gives that gradient.
const BEYOND_M: f64 = 80.0;
/// A raster cannot show so short a piece of ground between two structures.
const GAP_CM: u32 = 4000;
/// A smaller dip under an embankment, or hump over a cutting, is noise.
const EARTHWORK_M: f64 = 4.0;
/// A longer embankment or cutting follows the land, unless it crosses the sea.
const MAX_EARTHWORK_M: f64 = 3000.0;

/// What carries a road, by its tags.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Structure {
    None,
    Bridge,
    Tunnel,
    /// A ferry, a pier or the like, where a raster may give the sea bed.
    OverWater,
    Embankment,
    /// Also a gallery or a building, where a raster may give the roof.
    Cutting,
}

impl Structure {
    pub fn of(tags: Tags<'_>) -> Self {
        let is_set = |key| tags.get(key).is_some_and(|value| value != "no");
        if is_set("bridge") || tags.is("location", &["bridge", "overhead", "roof", "rooftop"]) {
            Self::Bridge
        } else if is_set("tunnel")
            || tags.is("location", &["underground", "underwater"])
            || tags.is("route", &["shuttle_train"])
        {
            Self::Tunnel
        } else if tags.is("route", &["ferry"])
            || tags.is("man_made", &["pier", "breakwater", "groyne", "quay"])
            || is_set("ice_road")
        {
            Self::OverWater
        } else if is_set("embankment")
            || tags.is("man_made", &["dyke", "embankment", "causeway", "dam"])
            || tags.is("waterway", &["dam", "weir", "lock_gate"])
        {
            Self::Embankment
        } else if ["cutting", "covered", "indoor"].into_iter().any(is_set) {
            Self::Cutting
        } else {
            Self::None
        }
    }

    /// Whether the ground there says nothing of the road, and so need not be read.
    pub fn is_off_ground(self) -> bool {
        matches!(self, Self::Bridge | Self::Tunnel | Self::OverWater)
    }

    /// 1 if the road is above the ground, and -1 if it is below.
    fn side(self) -> f64 {
        if matches!(self, Self::Tunnel | Self::Cutting) { -1.0 } else { 1.0 }
    }
}

/// The roads that join a deck, a tunnel or an approach from the side.
#[derive(Default)]
pub(crate) struct Branches {
    /// Each as it leaves the junction where it joins.
    pub exits: HashSet<DirectedRoad>,
    /// All the roads of those branches that are structures themselves, such as a ramp on piers.
    pub ramps: HashSet<u32>,
}

/// A sample on a line of roads.
struct Station {
    along_m: f64,
    /// Its road, and its index among that road's samples.
    sample: (u32, usize),
    ground: Ground,
}

/// Drops the samples that are not of the road, and finds the branches.
pub(crate) fn resolve(network: &Network, samples: &mut Samples) -> Branches {
    let strokes = Strokes::new(network);
    let is_off_ground = lift_earthworks_and_gaps(network, &strokes, samples);
    let is_off_ground = |road: u32| is_off_ground[road as usize];
    let all = strokes.all(is_off_ground, |_, next| is_off_ground(next));
    let (mut branches, mut through, mut blurred) =
        (Branches::default(), HashSet::new(), Vec::new());
    for stroke in &all {
        let ends = [stroke[0].reversed(), stroke[stroke.len() - 1]];
        let exits = |arriving| network.exits[network.head(arriving)].iter().copied();
        let is_way_on =
            |exit: DirectedRoad| !is_off_ground(exit.road()) && !is_steps(network, exit.road());
        // A footbridge that is reached only by steps has nothing else to set its height.
        if !ends.into_iter().flat_map(exits).any(is_way_on) {
            continue;
        }
        let length_m = stroke.iter().map(|&road| length_m(network, road)).sum();
        let mut lines = vec![stroke.clone()];
        for end in ends {
            let approach = strokes.onward(end).take_while(|road| !is_off_ground(road.road()));
            let structure = strokes.structure(end.road());
            let stations = blur(network, samples, approach.clone(), structure, length_m);
            let road_count = stations.chunk_by(|a, b| a.sample.0 == b.sample.0).count();
            lines.push([end].into_iter().chain(approach.take(road_count)).collect());
            blurred.extend(stations.iter().map(|station| station.sample));
            let is_branch =
                |&exit: &DirectedRoad| exit != end.reversed() && is_steps(network, exit.road());
            branches.exits.extend(exits(end).filter(is_branch));
        }
        for pair in lines.iter().flat_map(|line| line.windows(2)) {
            through.extend([pair[0].reversed(), pair[1]]);
            branches.exits.extend(exits(pair[0]));
        }
    }
    branches.exits.retain(|exit| !through.contains(exit));
    for stroke in all {
        if [stroke[0], stroke[stroke.len() - 1].reversed()]
            .iter()
            .any(|e| branches.exits.contains(e))
        {
            branches.ramps.extend(stroke.iter().map(|road| road.road()));
        }
    }
    for (road, index) in blurred {
        samples.of_mut(road)[index] = Ground::Untouched;
    }
    branches
}

/// Returns, for each road, whether it is now off the ground from end to end.
fn lift_earthworks_and_gaps(
    network: &Network,
    strokes: &Strokes,
    samples: &mut Samples,
) -> Vec<bool> {
    let is_earthwork =
        |road| matches!(strokes.structure(road), Structure::Embankment | Structure::Cutting);
    let is_alike = |road, next| strokes.structure(road) == strokes.structure(next);
    for stroke in strokes.all(is_earthwork, is_alike) {
        let stations = Vec::from_iter(stations(network, samples, stroke.iter().copied()));
        if is_missed_earthwork(&stations, strokes.structure(stroke[0].road())) {
            stroke.iter().for_each(|road| samples.of_mut(road.road()).fill(Ground::Untouched));
        }
    }
    let roads = 0..network.roads.len() as u32;
    let is_off_ground = |road| samples.of(road)[0] == Ground::Untouched;
    let is_gap = |road| {
        let meets_structure = |directed| {
            let is_off = |exit: &DirectedRoad| is_off_ground(exit.road());
            // The first test is only there to save time.
            network.exits[network.head(directed)].iter().any(is_off)
                && strokes.onward(directed).next().as_ref().is_some_and(is_off)
        };
        network.road(road).length_cm <= GAP_CM
            && DirectedRoad::both(road).into_iter().all(meets_structure)
    };
    let lifted = Vec::from_iter(roads.clone().map(|road| is_off_ground(road) || is_gap(road)));
    roads
        .filter(|&road| lifted[road as usize])
        .for_each(|road| samples.of_mut(road).fill(Ground::Untouched));
    lifted
}

/// Whether the ground leaves the straight line between the ends, and only on the side that the
/// earthwork explains.
fn is_missed_earthwork(stations: &[Station], structure: Structure) -> bool {
    let known =
        Vec::from_iter(stations.iter().filter_map(|s| Some((s.along_m, s.ground.metres()?))));
    let [(start_m, start), .., (end_m, end)] = known[..] else { return false };
    let clearances = known.iter().map(|&(along_m, metres)| {
        let line = start + (end - start) * (along_m - start_m) / (end_m - start_m).max(1.0);
        (line - metres) * structure.side()
    });
    let (least, most) = (clearances.clone().fold(0.0, f64::min), clearances.fold(0.0, f64::max));
    let crosses_sea =
        structure.side() > 0.0 && known.iter().any(|&(_, metres)| metres < -EARTHWORK_M);
    most > EARTHWORK_M
        && -least < EARTHWORK_M.max(most / 4.0)
        && (end_m - start_m <= MAX_EARTHWORK_M || crosses_sea)
}

/// The samples of an approach, from the structure outwards, that show its valley or its hill.
fn blur(
    network: &Network,
    samples: &Samples,
    approach: impl Iterator<Item = DirectedRoad>,
    structure: Structure,
    length_m: f64,
) -> Vec<Station> {
    let mut all = stations(network, samples, approach).peekable();
    let Some(&Station { ground: Ground::At { cell_m, .. }, .. }) = all.peek() else {
        return Vec::new();
    };
    let cell_m = f64::from(cell_m).max(15.0);
    // Blur is a few cells wide, and a small structure has no wide valley. A road may well be steep
    // down to a quay, so there only the cells that touch the water are in doubt.
    let reach_m = match structure {
        Structure::OverWater => 1.5 * cell_m,
        _ => (2.0 * length_m).clamp(cell_m, 4.0 * cell_m).min(200.0),
    };
    let is_near = |s: &Station| s.along_m <= reach_m + BEYOND_M && s.ground.metres().is_some();
    let mut stations = Vec::from_iter(all.take_while(is_near));
    let gradient = |near: &Station, far: &Station| {
        let rise = far.ground.metres().zip(near.ground.metres()).map_or(0.0, |(b, a)| b - a);
        rise * structure.side() / (far.along_m - near.along_m).max(1.0)
    };
    let within = stations.partition_point(|station| station.along_m < reach_m);
    let usual = match &stations[within..] {
        [near, .., far] => gradient(near, far).max(0.0),
        _ => 0.0,
    };
    let mut steps = stations.windows(2).take(within);
    let last_steep = steps.rposition(|step| gradient(&step[0], &step[1]) > usual + BLUR_GRADIENT);
    stations.truncate(last_steep.map_or(0, |step| step + 1));
    stations
}

/// The samples along a line of roads. A junction has one from each road.
fn stations(
    network: &Network,
    samples: &Samples,
    line: impl Iterator<Item = DirectedRoad>,
) -> impl Iterator<Item = Station> {
    let mut end_m = 0.0;
    line.flat_map(move |road| {
        let (ground, start_m, length_m) = (samples.of(road.road()), end_m, length_m(network, road));
        end_m += length_m;
        let last = ground.len() - 1;
        (0..=last).map(move |step| {
            let index = if road.is_backward() { last - step } else { step };
            let along_m = start_m + length_m * step as f64 / last as f64;
            Station { along_m, sample: (road.road(), index), ground: ground[index] }
        })
    })
}

fn length_m(network: &Network, road: DirectedRoad) -> f64 {
    f64::from(network.road(road.road()).length_cm) / 100.0
}
