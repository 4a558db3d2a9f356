//! The country of each road, and the side that its traffic keeps to.

use std::io;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use route_graph::{Network, turn_angle};
use route_profile::oneway::is_roundabout;
use route_profile::world::{Country, CountryFinder};
use route_store::{Array, SectionFile, SectionWriter, StoreError};
use rustc_hash::FxHashMap;

/// Roads are sorted by place, so those of one country come in few runs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Run {
    first_road: u32,
    country: u16,
    drives_on_left: u16,
}

pub(crate) struct Countries(Array<Run>);

impl Countries {
    /// A road is in the country in which it starts.
    pub fn find(network: &Network) -> Self {
        const CHUNK: usize = 1 << 16;
        let runs_of = |(chunk, roads): (usize, &[route_graph::Road])| {
            let (mut finder, mut runs) = (CountryFinder::default(), Vec::<Run>::new());
            for (road, first_road) in roads.iter().zip((chunk * CHUNK) as u32..) {
                let Country(country) = finder.at(network.point(road.from));
                if runs.last().is_none_or(|run| run.country != country) {
                    runs.push(Run { first_road, country, drives_on_left: 0 });
                }
            }
            runs
        };
        let find_runs =
            || network.roads.par_chunks(CHUNK).enumerate().flat_map_iter(runs_of).collect();
        let (mut runs, votes): (Vec<Run>, _) = rayon::join(find_runs, || votes_for_left(network));
        runs.dedup_by_key(|run| run.country);
        let mut leftness = FxHashMap::<u16, f64>::default();
        for (road, vote) in votes {
            *leftness.entry(run_of(&runs, road).country).or_default() += vote;
        }
        for run in &mut runs {
            let by_vote = leftness.get(&run.country).is_some_and(|&sum| sum > 0.0);
            run.drives_on_left = (Country(run.country).drives_on_left() || by_vote).into();
        }
        Self(runs.into())
    }

    pub fn of(&self, road: u32) -> Country {
        Country(run_of(&self.0, road).country)
    }

    pub fn drives_on_left(&self, road: u32) -> bool {
        run_of(&self.0, road).drives_on_left != 0
    }

    pub fn write(&self, file: &mut SectionWriter, name: &str) -> io::Result<()> {
        file.put(name, &self.0)
    }

    pub fn read(file: &SectionFile, name: &str) -> Result<Self, StoreError> {
        file.array(name).map(Self)
    }
}

#[inline]
fn run_of(runs: &[Run], road: u32) -> Run {
    let after = runs.partition_point(|run| run.first_road <= road);
    runs.get(after.wrapping_sub(1)).copied().unwrap_or(Run::zeroed())
}

/// A road of each roundabout, with how far it turns clockwise, and of each way with a
/// `driving_side`. They speak for places that keep left unknown to the table.
fn votes_for_left(network: &Network) -> Vec<(u32, f64)> {
    let mut known = vec![None; network.tags.sets.count()];
    let vote = |(way, index): (&route_graph::Way, u32)| {
        let signs = *known[way.tags as usize].get_or_insert_with(|| {
            let tags = network.tags.get(way.tags);
            (is_roundabout(tags), tags.get("driving_side"))
        });
        let vote = match signs {
            (true, _) => {
                let roads = network.way_roads[index].iter();
                let mut points: Vec<_> = roads.flat_map(|&road| network.points(road)).collect();
                points.dedup();
                let bearings = Vec::from_iter(points.windows(2).map(|p| p[0].bearing_to(p[1])));
                let bends = bearings.windows(2).map(|pair| turn_angle(pair[0], pair[1]));
                (bends.sum::<f64>() / 360.0).clamp(-1.0, 1.0)
            }
            // The tag mostly marks exceptions, so it counts only where nothing else speaks.
            (_, Some("left")) => 0.001,
            (_, Some("right")) => -0.001,
            _ => return None,
        };
        Some((*network.way_roads[index].first()?, vote))
    };
    network.ways.iter().zip(0..).filter_map(vote).collect()
}
