//! The roads that a traveller sees other traffic take.
//!
//! A lorry driver counts an exit that has a weight limit, and must be told of a fork although one
//! prong is closed to lorries. So directions go by the roads of an ordinary car as well as by the
//! profile's own. Those are read from the tags, since the map may have no turn graph for cars.

use std::sync::LazyLock;

use route_graph::{DirectedRoad, MemberRole};
use route_profile::{Access, Profile, Rules, node, way_rule};
use route_turns::Restrictions;

use crate::roads::Roads;

static CAR: LazyLock<Rules> = LazyLock::new(|| Profile::Car.into());

impl Roads<'_> {
    /// Whether any car may go along a road, if only to call there. Paths are no part of that.
    pub fn is_open_to_cars(&self, road: DirectedRoad) -> bool {
        let (set, backward) = (self.network.way_of(road.road()).tags, road.is_backward());
        let read = || {
            let tags = self.network.tags.get(set);
            let is_road = !self.look(road).is_byway || tags.is("highway", &["service"]);
            let way = way_rule(&*CAR, tags, backward);
            u64::from(is_road && way.is_ok_and(|way| way.access <= Access::Destination))
        };
        self.cache.open_to_cars.get_or_compute(set * 2 + u32::from(backward), read) != 0
    }

    /// The roads on which a car may go on from the end of `road`, turn restrictions aside.
    pub fn onward_for_cars(&self, road: DirectedRoad) -> impl Iterator<Item = DirectedRoad> {
        let end = self.network.head(road);
        let tags = self.network.junction_tags(end).into();
        let gate = node::gate(CAR.definition(), &CAR.vehicle(), &tags, road.is_backward());
        let is_passable = gate.is_ok_and(|gate| gate.access <= Access::Destination);
        let exits = self.network.exits[end].iter().copied();
        exits.filter(move |&next| {
            is_passable && next != road.reversed() && self.is_open_to_cars(next)
        })
    }

    /// Whether a turn that the profile may not make is one that cars may: the restrictions at its
    /// junction are all for other vehicles.
    pub fn is_banned_for_others_only(&self, from: DirectedRoad) -> bool {
        let (network, junction) = (self.network, self.network.head(from));
        let way = network.road(from.road()).way;
        let is_here = |&index: &u32| {
            let has = |role, of| {
                network.members[index].iter().any(|it| (it.role, it.index) == (role, of))
            };
            has(MemberRole::VIA_NODE, junction) && has(MemberRole::FROM, way)
        };
        let binds_cars = |index: u32| {
            Restrictions::value(&*CAR, network.tags.get(network.restrictions[index as usize].tags))
                .is_some()
        };
        let mut here = (0..network.restrictions.len() as u32).filter(is_here).peekable();
        here.peek().is_some() && !here.any(binds_cars)
    }
}
