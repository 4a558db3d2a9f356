//! Learns which roads drivers choose, beyond what their times explain.
//!
//! It routes between the ends of each drive, makes the roads cheaper that were driven more often
//! than they were routed and the others dearer, and repeats. That is a structured perceptron
//! (Collins 2002) on the logarithm of each road's cost, with its weights averaged over the rounds.

use std::sync::Arc;

use rayon::prelude::*;
use route_engine::Engine;
use route_engine::path::Stats;
use route_engine::snapping::Position;
use route_engine::traffic::{Delays, LearntChoice, Model};
use route_graph::{DirectedRoad, Network};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::learning::drive::Drive;

/// The most roads of all drives that are kept. Beyond it, an even share of the drives is.
const MOST_ROADS_KEPT: usize = 1_000_000;
/// A shorter drive has no choice to make.
const SHORTEST_M: f64 = 500.0;
/// A drive this many times as long as the route between its ends had an errand on the way. Its
/// halves are tried instead, and then theirs.
const LONGEST_DETOUR: f64 = 2.0;
const HALVINGS: usize = 2;
/// The most that one round changes a logarithm, and the passes at which it changes half as much.
const STEP: f64 = 0.6;
const DOUBT_PASSES: f64 = 10.0;
/// No road's cost changes by more than a factor of e.
const MOST_LOG: f64 = 1.0;
/// A factor nearer to 1 than this is not worth its line in the file.
const LEAST_LOG: f64 = 0.02;

type Roads = Vec<DirectedRoad>;

/// The roads of some drives, in bounded memory.
#[derive(Default)]
pub(crate) struct Journeys {
    kept: Vec<Roads>,
    roads: usize,
    seen: u64,
    /// One drive in two to the power of this is kept.
    thinning: u32,
}

impl Journeys {
    pub fn add(&mut self, drive: &Drive) {
        if drive.length_m < SHORTEST_M {
            return;
        }
        if self.seen.trailing_zeros() >= self.thinning {
            self.roads += drive.passes.len();
            self.kept.push(drive.passes.iter().map(|pass| pass.road).collect());
        }
        self.seen += 1;
        if self.roads > MOST_ROADS_KEPT && self.kept.len() > 1 {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.roads = self.kept.iter().map(Vec::len).sum();
            self.thinning += 1;
        }
    }
}

/// The logarithm of what each road's cost is multiplied by.
#[derive(Default)]
pub(crate) struct Choices(FxHashMap<DirectedRoad, f64>);

/// Routes under one model's speeds, with the cost factors that are being tried.
pub(crate) struct Trial<'a> {
    engine: &'a Engine,
    /// It is lent to the engine of each round, and remembers the speeds that it has looked up.
    delays: Option<Delays>,
}

impl<'a> Trial<'a> {
    pub fn new(engine: &'a Engine, model: &Model) -> Self {
        Self { engine, delays: Some(model.on(engine.network())) }
    }

    /// The best roads from the start of each drive to its end.
    fn routes(&mut self, drives: &[&[DirectedRoad]], choices: &Choices) -> Vec<Option<Roads>> {
        let factors = choices.0.iter().map(|(&road, log)| (road, log.exp() as f32));
        let delays =
            Arc::new(self.delays.take().expect("it is given back").with_cost_factors(factors));
        let engine = self.engine.trying(delays.clone());
        engine.prepare(drives.len());
        let routes =
            engine.in_pool(|| drives.par_iter().map(|drive| route(&engine, drive)).collect());
        drop(engine);
        // A hierarchy that is being built in the background may still hold them.
        let anew = |held: Arc<Delays>| held.model().on(self.engine.network());
        self.delays = Some(Arc::try_unwrap(delays).unwrap_or_else(anew));
        routes
    }

    /// The share of a drive's length that lies on the route between its ends, as a mean.
    pub fn share_on_route(&mut self, journeys: &Journeys, choices: &Choices) -> Option<f64> {
        let drives = Vec::from_iter(journeys.kept.iter().map(Vec::as_slice));
        let network = self.engine.network();
        let share = |(drive, route): (&&[DirectedRoad], Option<Roads>)| {
            let route = FxHashSet::from_iter(route.unwrap_or_default());
            let shared = drive.iter().filter(|road| route.contains(road));
            length_m(network, shared) / length_m(network, *drive).max(1.0)
        };
        let sum: f64 = drives.iter().zip(self.routes(&drives, choices)).map(share).sum();
        (!drives.is_empty()).then(|| sum / drives.len() as f64)
    }

    /// The pieces of the drives that go somewhere.
    fn direct<'j>(&mut self, journeys: &'j Journeys) -> Vec<&'j [DirectedRoad]> {
        let network = self.engine.network();
        let mut untried = Vec::from_iter(journeys.kept.iter().map(Vec::as_slice));
        let mut direct = Vec::new();
        for _ in 0..=HALVINGS {
            let routes = self.routes(&untried, &Choices::default());
            for (drive, route) in std::mem::take(&mut untried).into_iter().zip(routes) {
                let driven_m = length_m(network, drive);
                if route.is_some_and(|route| driven_m <= LONGEST_DETOUR * length_m(network, &route))
                {
                    direct.push(drive);
                } else if driven_m >= 2.0 * SHORTEST_M && drive.len() >= 4 {
                    untried.extend(<[_; 2]>::from(drive.split_at(drive.len() / 2)));
                }
            }
        }
        direct
    }

    /// Improves on `choices` for some rounds, and gives the mean of the later half.
    pub fn learn(&mut self, journeys: &Journeys, mut choices: Choices, rounds: usize) -> Choices {
        let (drives, mut mean) = (self.direct(journeys), Choices::default());
        let averaged = rounds.div_ceil(2);
        for round in 0..rounds {
            self.engine.checkpoint();
            // How often each road was driven, and how often routed.
            let mut passes = FxHashMap::<DirectedRoad, [f64; 2]>::default();
            for (drive, route) in drives.iter().zip(self.routes(&drives, &choices)) {
                let Some(route) = route else { continue };
                for (side, roads) in [*drive, &route].into_iter().enumerate() {
                    roads.iter().for_each(|road| passes.entry(*road).or_default()[side] += 1.0);
                }
            }
            for (road, [driven, routed]) in passes {
                let log = choices.0.entry(road).or_default();
                *log += STEP * (routed - driven) / (routed + driven + DOUBT_PASSES);
                *log = log.clamp(-MOST_LOG, MOST_LOG);
            }
            for (&road, log) in choices.0.iter().filter(|_| round + averaged >= rounds) {
                *mean.0.entry(road).or_default() += log / averaged as f64;
            }
        }
        mean.0.retain(|_, log| log.abs() >= LEAST_LOG);
        mean
    }
}

impl Choices {
    /// As a file lists them.
    pub fn listed(&self, network: &Network) -> Vec<LearntChoice> {
        let mut listed = Vec::from_iter(self.0.iter().map(|(&road, log)| LearntChoice {
            way: network.way_id_of(road.road()),
            nodes: network.nodes_along(road).map(|node| node.osm_id).collect(),
            cost: (log.exp() as f32 * 100.0).round() / 100.0,
        }));
        listed.sort_by(|a, b| (a.way, &a.nodes).cmp(&(b.way, &b.nodes)));
        listed
    }
}

fn route(engine: &Engine, drive: &[DirectedRoad]) -> Option<Roads> {
    let (graph, network) = (engine.graph(), engine.network());
    let [first, last] = [*drive.first()?, *drive.last()?];
    let from = (Position::new(graph.plain_state(first)?, 0), route_engine::Weight::ZERO);
    let end = |state| Position::new(state, engine.length_cm(state));
    let (ends, goal) = (Vec::from_iter(graph.states_of(last).map(end)), network.head(last));
    let path = engine.best_path(&[from], &ends, network.point(goal), &mut Stats::default())?;
    let onward = engine.states_on(&path).into_iter().map(|state| graph.road(state));
    Some([first].into_iter().chain(onward).collect())
}

fn length_m<'r>(network: &Network, roads: impl IntoIterator<Item = &'r DirectedRoad>) -> f64 {
    let lengths_cm = roads.into_iter().map(|road| u64::from(network.road(road.road()).length_cm));
    lengths_cm.sum::<u64>() as f64 / 100.0
}
