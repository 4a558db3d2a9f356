//! How many trips use each way.

use std::sync::Arc;

use route_engine::Engine;
use route_engine::request::{Options, WhatIf};
use route_graph::{Error, LatLon, Point};
use route_input::location::Locate;
use route_input::trips::Journey;
use rustc_hash::FxHashMap;

use crate::batch::{Answer, Batch};
use crate::beside;
use crate::notice::{Notice, NoticeKind};

/// The trips on one way. A trip counts once in each direction in which it uses any part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The way's OpenStreetMap id.
    pub way_id: i64,
    /// The length of the whole way, in metres.
    pub length_m: f64,
    /// The summed weights of the trips that follow the order of its nodes.
    pub forward: f64,
    /// Those of the trips against it.
    pub backward: f64,
    /// Forward and backward without the what-if, if there is one.
    pub before: Option<[f64; 2]>,
}

pub struct Loads {
    pub engine: Arc<Engine>,
    /// By ascending id, the ways that a trip uses, or used before the what-if.
    pub ways: Vec<Load>,
    pub has_before: bool,
    pub notices: Vec<Notice>,
}

/// The loads on one version of the map.
struct Sums<'a> {
    batch: Batch<'a>,
    /// By the way's index.
    ways: FxHashMap<u32, [f64; 2]>,
    unrouted: u64,
}

/// A trip's weight with each way that it uses, and whether backward. Without a route it has none.
type Usage = (f64, Vec<(u32, bool)>);

impl<'a> Sums<'a> {
    fn new(engine: &'a Arc<Engine>, locate: Locate<'a>) -> Self {
        Self { batch: Batch::new(engine, locate, true), ways: FxHashMap::default(), unrouted: 0 }
    }

    fn add(&mut self, trips: &mut [Journey]) -> Result<(), Error> {
        let note = |part: &mut Vec<Usage>, _, trip: &Journey, answer: Answer| {
            let mut ways = Vec::new();
            if let Some(route) = &answer.route {
                let network = route.engine.network();
                ways.extend(route.roads().map(|r| (network.road(r.road()).way, r.is_backward())));
            }
            ways.dedup();
            ways.sort_unstable();
            ways.dedup();
            part.push((trip.weight, ways));
        };
        // Adding in the trips' order gives the same sums on any number of cores.
        for (weight, ways) in self.batch.run(trips, note)?.into_iter().flatten() {
            self.unrouted += u64::from(ways.is_empty());
            for (way, is_backward) in ways {
                self.ways.entry(way).or_default()[usize::from(is_backward)] += weight;
            }
        }
        Ok(())
    }
}

fn is_empty(what_if: &WhatIf) -> bool {
    let WhatIf { height_m, width_m, weight_t, length_m, axle_load_t, .. } = *what_if;
    what_if.avoid.is_empty()
        && what_if.areas.is_empty()
        && what_if.close.is_empty()
        && what_if.speeds.is_empty()
        && !what_if.hazmat
        && [height_m, width_m, weight_t, length_m, axle_load_t] == [None; 5]
}

impl Loads {
    /// Routes the trips of the table that is called `file`. `next_chunk` is told how many trips are
    /// done and how many more it may give, and gives none at the end.
    pub fn new(
        engine: &Arc<Engine>,
        locate: Locate<'_>,
        file: &str,
        mut next_chunk: impl FnMut(usize, usize) -> Result<Vec<Journey>, Error>,
    ) -> Result<Self, Error> {
        let unchanged = (!is_empty(&engine.options.what_if)).then(|| {
            let mut options = Options::clone(&engine.options);
            options.what_if = WhatIf::default();
            Arc::new(Engine::on(&engine.map, options))
        });
        let mut now = Sums::new(engine, locate);
        let mut before = unchanged.as_ref().map(|engine| Sums::new(engine, locate));
        loop {
            let mut trips = next_chunk(now.batch.done, now.batch.chunk_size())?;
            if trips.is_empty() {
                return Ok(Self::of(engine, now, before, file));
            }
            if let Some(weight) = trips.iter().map(|t| t.weight).find(|w| !(0.0..1e100).contains(w))
            {
                return Err(Error::usage(format_args!(
                    "a trip's weight must be 0 or more, not {weight}"
                )));
            }
            before.iter_mut().chain([&mut now]).try_for_each(|sums| sums.add(&mut trips))?;
        }
    }

    fn of(engine: &Arc<Engine>, now: Sums<'_>, before: Option<Sums<'_>>, file: &str) -> Self {
        let network = engine.network();
        let mut used: Vec<u32> =
            before.iter().chain([&now]).flat_map(|sums| sums.ways.keys().copied()).collect();
        used.sort_unstable();
        used.dedup();
        let load = |way: u32| {
            let on = |sums: &Sums<'_>| sums.ways.get(&way).copied().unwrap_or_default();
            let lengths = network.way_roads[way].iter().map(|&road| network.road(road).length_cm);
            let [forward, backward] = on(&now);
            Load {
                way_id: network.way_id(way),
                length_m: lengths.map(f64::from).sum::<f64>() / 100.0,
                forward,
                backward,
                before: before.as_ref().map(on),
            }
        };
        let ways = used.into_iter().map(load).collect();
        let beside = beside::used(engine, |road| now.ways.contains_key(&network.road(road).way));
        let (count, of) = (now.unrouted, now.batch.done as u64);
        let mut notices = now.batch.notices(file);
        let unrouted_before = before.map(|sums| sums.unrouted);
        if count > 0 || unrouted_before.is_some_and(|count| count > 0) {
            let before = unrouted_before
                .map(|count| format!(" ({count} before the changes)"))
                .unwrap_or_default();
            let message =
                format!("{count} of {of} trips have no route, and add to no load{before}");
            notices.push(Notice::new(NoticeKind::NoRoute, message));
        }
        notices.extend(beside);
        Self { engine: engine.clone(), ways, has_before: unrouted_before.is_some(), notices }
    }

    /// The name of a way, or else its number.
    pub fn name(&self, load: &Load) -> Option<&str> {
        self.engine.road_name(*self.roads(load).first()?)
    }

    /// A way's line in the order of its nodes, in several parts if the map lacks some of them.
    pub fn lines(&self, load: &Load) -> Vec<Vec<LatLon>> {
        let network = self.engine.network();
        let joins = |&a: &u32, &b: &u32| network.road(a).to == network.road(b).from;
        let line = |roads: &[u32]| {
            let start = network.point(network.road(roads[0]).from);
            let rest = roads.iter().flat_map(|&road| network.points(road).skip(1));
            [start].into_iter().chain(rest).map(Point::lat_lon).collect()
        };
        self.roads(load).chunk_by(joins).map(line).collect()
    }

    fn roads(&self, load: &Load) -> &[u32] {
        let network = self.engine.network();
        network.find_way(load.way_id).map_or(&[], |way| &network.way_roads[way])
    }
}
