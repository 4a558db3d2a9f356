//! A map's roads as one profile's traveller sees them.
//!
//! A what-if is not consulted: a road that is avoided or closed still counts as an exit, and can
//! still be taken by mistake.

use std::iter::once_with;

use route_engine::Engine;
use route_graph::{DirectedRoad, Network};
use route_profile::{Slope, Travel, way_rule};
use route_turns::TurnGraph;

use crate::beside::street_beside;
use crate::cache::Cache;
use crate::compass::Compass;
use crate::look::{Look, RoadClass};
use crate::road_name::{CachedName, RoadName, is_mountain_path};
use crate::vocabulary::Mode;

pub(crate) struct Roads<'a> {
    pub network: &'a Network,
    pub graph: &'a TurnGraph,
    pub cache: &'a Cache,
    pub travel: Travel,
    engine: &'a Engine,
}

impl<'a> Roads<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        let (network, graph, rules) = (engine.network(), engine.graph(), engine.rules());
        let cache = engine.layer.extensions.get_or_add(|| Cache::new(network, graph));
        Self { network, graph, cache, travel: rules.travel(), engine }
    }

    /// The access keys that speak of this traveller, the most particular first.
    pub fn modes(&self) -> &'a [String] {
        self.engine.rules().definition().modes()
    }

    pub fn is_driven(&self) -> bool {
        self.travel == Travel::Driving
    }

    /// By bike and on foot, a path that has a name, or that of the street beside it, is a street.
    #[inline]
    pub fn look(&self, road: DirectedRoad) -> Look {
        Look::unpack(self.cache.road_looks.get_or_compute(road.0, || {
            let mut look = self.tagged_look(road);
            if look.is_byway && !self.is_driven() && self.title(road).name.is_some() {
                look.class = RoadClass::Street;
            }
            if look.mode == Mode::Cycling && self.is_too_steep(road) {
                (look.mode, look.is_ring) = (Mode::PushingBike, false);
            }
            look.pack()
        }))
    }

    fn is_too_steep(&self, road: DirectedRoad) -> bool {
        let (tags, backward) = (self.network.road_tags(road.road()), road.is_backward());
        let has_slope = self.network.heights.is_some() || tags.get("incline").is_some();
        has_slope
            && way_rule(self.engine.rules(), tags, backward)
                .is_ok_and(|way| Slope::of(tags, backward, &way).is_too_steep(self.network, road))
    }

    fn tagged_look(&self, road: DirectedRoad) -> Look {
        let (set, backward) = (self.network.way_of(road.road()).tags, road.is_backward());
        let read = || Look::of(self.engine.rules(), self.network.tags.get(set), backward).pack();
        Look::unpack(self.cache.set_looks.get_or_compute(set * 2 + u32::from(backward), read))
    }

    /// The set of tags that names a road. By bike and on foot, a pavement has its street's.
    #[inline]
    pub fn labels(&self, road: DirectedRoad) -> u32 {
        let own = || self.network.way_of(road.road()).labels;
        if self.is_driven() {
            return own();
        }
        // A platform has the name of its station and its own number, and neither is a street's.
        let own = || if self.tagged_look(road).is_platform { 0 } else { own() };
        self.cache
            .labels
            .get_or_compute(road.road(), || self.borrowed(road).unwrap_or_else(own).into())
            as u32
    }

    fn borrowed(&self, path: DirectedRoad) -> Option<u32> {
        let has_name = |road: u32| RoadName::of(self.network.road_labels(road)).name.is_some();
        let look = self.tagged_look(path);
        let is_mountain = || is_mountain_path(self.network.road_tags(path.road()));
        let has_name = !look.is_platform && has_name(path.road());
        if !look.is_byway || look.is_stairs || has_name || is_mountain() {
            return None;
        }
        let is_street = |road: u32| {
            let look = self.tagged_look(DirectedRoad::new(road, false));
            let is_kind = (RoadClass::Trunk..=RoadClass::Street).contains(&look.class)
                || look.is_byway && self.network.road_tags(road).is("highway", &["pedestrian"]);
            is_kind && !look.is_platform && !RoadName::of(self.network.road_labels(road)).is_blank()
        };
        let index = self.engine.map.index();
        let street = street_beside(self.network, index, path.road(), is_street)?;
        Some(self.network.way_of(street).labels)
    }

    pub fn title(&self, road: DirectedRoad) -> RoadName<'a> {
        self.cached_name(self.labels(road)).title()
    }

    pub fn cached_name(&self, labels: u32) -> &'a CachedName {
        self.cache.names.get_or_compute(labels, || CachedName::of(self.network.tags.get(labels)))
    }

    pub fn is_one_way(&self, road: DirectedRoad) -> bool {
        let back = road.reversed();
        !self.graph.has(back) || self.tagged_look(back).mode != self.tagged_look(road).mode
    }

    /// Whether the profile may use a road in either direction.
    #[inline]
    pub fn is_used(&self, road: DirectedRoad) -> bool {
        self.graph.has(road) || self.graph.has(road.reversed())
    }

    /// The bearing on which a road leaves its junction. It is judged some way along: past the
    /// kink at which a mapper joined it.
    pub fn bearing(&self, road: DirectedRoad) -> f32 {
        let point = |junction| self.network.point(junction);
        let compass = Compass::at(point(self.network.tail(road)));
        let reach_m = if self.is_driven() { 15.0 } else { 10.0 };
        let shape = self.network.shapes[road.road()].iter().copied();
        let end = once_with(|| point(self.network.head(road)));
        if road.is_backward() {
            compass.bearing(shape.rev().chain(end), reach_m)
        } else {
            compass.bearing(shape.chain(end), reach_m)
        }
    }
}
