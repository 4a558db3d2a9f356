//! A leg road by road, with what the map says of each.

use std::ops::Range;

use route_engine::{Leg, Totals};
use route_graph::Tags;
use route_profile::When;
use route_turns::Traits;

/// The part of one road, from junction to junction, that a leg travels.
#[derive(Clone)]
#[non_exhaustive]
pub struct RoadPart<'a> {
    /// A number for the road in this direction, which holds for one map.
    pub id: u32,
    /// The OpenStreetMap id of its way.
    pub way_id: i64,
    /// Whether it is travelled in the order of the way's nodes.
    pub is_forward: bool,
    /// Its part of the leg's line, both ends included.
    pub points: Range<usize>,
    /// Where it starts and ends, as shares of the road's length in the direction of travel.
    pub shares: [f64; 2],
    /// Its figures, with the turn at its end.
    pub totals: Totals,
    /// The speed on it in metres a second, turns aside.
    pub speed_m_s: f64,
    /// The limit for the traveller, as it stands when they get there, if the map gives one. It is
    /// infinite where the map says that there is none.
    pub limit_kmh: Option<f64>,
    /// The ISO 3166 code of its country, or empty.
    pub country: &'static str,
    /// Whether traffic keeps left.
    pub drives_on_left: bool,
    /// Whether the traveller may also use it the other way.
    pub is_two_way: bool,
    /// Whether it, or a turn out of it, has a rule that depends on the time.
    pub is_timed: bool,
    traits: Traits,
    tags: [Tags<'a>; 2],
}

impl<'a> RoadPart<'a> {
    /// One of its way's tags that the map has kept.
    pub fn tag(&self, key: &str) -> Option<&'a str> {
        self.tags.iter().find_map(|tags| tags.get(key))
    }

    /// Whether it is of a kind that [`Avoid`](route_engine::request::Avoid) names.
    pub fn is(&self, kind: route_engine::request::Avoid) -> bool {
        self.traits.has(route_engine::scenario::trait_of(kind))
    }
}

pub fn of(leg: &Leg) -> Vec<RoadPart<'_>> {
    let engine = &leg.engine;
    let (network, graph) = (engine.network(), engine.graph());
    let (mut point, mut elapsed_ms) = (0, leg.started_ms().unwrap_or_default());
    let parts = leg.stretches().iter().enumerate().map(|(index, stretch)| {
        let (road, first) = (stretch.road.road(), point);
        leg.for_each_point(index, |_| point += 1);
        let clock = engine.clock.as_ref().filter(|_| leg.started_ms().is_some());
        let when = clock.map_or(engine.when(), |clock| When::At(clock.instant(elapsed_ms)));
        elapsed_ms = elapsed_ms.saturating_add(stretch.weight.sums[1]);
        let length_cm = f64::from(network.road(road).length_cm.max(1));
        let travelled_cm = f64::from(stretch.to_cm - stretch.from_cm);
        RoadPart {
            id: stretch.road.0,
            way_id: network.way_id_of(road),
            is_forward: !stretch.road.is_backward(),
            points: first..point + 1,
            shares: [stretch.from_cm, stretch.to_cm].map(|cm| f64::from(cm) / length_cm),
            totals: engine.totals(stretch.weight),
            speed_m_s: travelled_cm * 10.0 / f64::from(stretch.road_ms.max(1)),
            limit_kmh: engine.speed_limit_kmh(stretch.road, when),
            country: graph.country(road).code(),
            drives_on_left: graph.drives_on_left_at(road),
            is_two_way: graph.has(stretch.road.reversed()),
            is_timed: engine.is_timed(stretch.state),
            traits: graph.traits[stretch.state as usize],
            tags: [network.road_tags(road), network.road_labels(road)],
        }
    });
    parts.collect()
}
