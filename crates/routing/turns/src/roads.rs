//! A profile's verdict on every directed road of a network.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use route_graph::{DirectedRoad, Network};
use route_profile::definition::Definition;
use route_profile::hills::Slope;
use route_profile::sides::{Cycleway, underfoot};
use route_profile::survey::{Survey, Surveyor};
use route_profile::tag_list::TagList;
use route_profile::verdict::{Access, Traversal};
use route_profile::way;
use route_profile::world::Country;
use rustc_hash::FxHashMap;

use crate::countries::Countries;
use crate::traits::Traits;

/// Being on a directed road.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// The road.
    pub road: DirectedRoad,
    /// The time from end to end, rounded up.
    pub duration_ms: u32,
    /// That time, weighted by the profile's preferences.
    pub cost_ms: u32,
}

impl State {
    pub(crate) const CLOSED: u32 = 1 << 31;

    /// Whether only another vehicle, or another time, opens it. Its cost then means nothing.
    #[inline]
    pub fn is_usually_closed(&self) -> bool {
        self.cost_ms == Self::CLOSED
    }

    pub(crate) fn of(
        network: &Network,
        profile: &Definition,
        road: DirectedRoad,
        traversal: &Traversal,
        slope: Slope,
    ) -> Self {
        let length_cm = |&road: &u32| f64::from(network.road(road).length_cm);
        let mut ms_per_cm = 36.0 / traversal.speed_kmh;
        if traversal.timetable_s.is_some() || traversal.wait_s > 0.0 {
            let roads = &network.way_roads[network.road(road.road()).way];
            let spread = |seconds: f64| seconds * 1000.0 / roads.iter().map(length_cm).sum::<f64>();
            ms_per_cm = traversal.timetable_s.map_or(ms_per_cm, spread) + spread(traversal.wait_s);
        }
        let flat_ms = (length_cm(&road.road()) * ms_per_cm).ceil() as u32;
        let (duration_ms, cost_ms) = profile.hills().apply(network, road, slope, flat_ms);
        let cost_ms = (cost_ms * traversal.reluctance).ceil() as u32;
        Self { road, duration_ms, cost_ms: cost_ms + u32::from(cost_ms == Self::CLOSED) }
    }
}

/// What a road is to those that meet it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The carriageway of a motorway or trunk road.
    Fast,
    /// One of their slip roads.
    Link,
    Ferry,
    Other,
}

/// What all roads with the same tags, direction and country share.
pub(crate) struct Class {
    pub survey: Survey<Traversal>,
    pub traits: Traits,
    pub role: Role,
    pub slope: Slope,
}

impl Class {
    /// `None` if it is usually closed.
    pub fn access(&self) -> Option<Access> {
        self.survey.usual.map(|traversal| traversal.access)
    }
}

pub(crate) struct Roads {
    classes: Vec<[Option<Box<Class>>; 2]>,
    class_of_road: Vec<u32>,
}

impl Roads {
    pub fn judge(network: &Network, profile: &Definition, countries: &Countries) -> Self {
        // Ways share few distinct sets of tags, and each is judged once for each country.
        let (mut keys, mut known) = (Vec::new(), FxHashMap::default());
        let class = |road| {
            let key = (network.way_of(road).tags, countries.of(road));
            *known.entry(key).or_insert_with(|| {
                keys.push(key);
                keys.len() as u32 - 1
            })
        };
        let class_of_road = (0..network.roads.len() as u32).map(class).collect();
        let classes =
            keys.par_iter().map(|&(set, country)| classes(network, profile, set, country));
        Self { classes: classes.collect(), class_of_road }
    }

    /// `None` if it is never open.
    #[inline]
    pub fn class(&self, road: DirectedRoad) -> Option<&Class> {
        let both = &self.classes[self.class_of_road[road.road() as usize] as usize];
        both[usize::from(road.is_backward())].as_deref()
    }

    pub fn has(&self, role: Role) -> bool {
        self.classes.iter().flatten().flatten().any(|class| class.role == role)
    }
}

fn classes(
    network: &Network,
    profile: &Definition,
    set: u32,
    country: Country,
) -> [Option<Box<Class>>; 2] {
    let tags = TagList::from(network.tags.get(set));
    let surveyor = Surveyor::new(profile, &tags);
    [false, true].map(|backward| {
        let survey = surveyor.survey(backward, |tags, vehicle| {
            way::traversal(profile, vehicle, country, tags, backward)
        });
        let traversal = survey.any()?;
        let access = survey.usual.map_or(Access::Private, |usual| usual.access);
        let facing = tags.facing(backward);
        let cycleway = Cycleway::of(&facing, backward, country.drives_on_left());
        let own = underfoot(&facing, profile.travel(), cycleway);
        let traits = Traits::of(profile, &own, access, survey.by_vehicle);
        let role = match tags.get("highway") {
            _ if traits.has(Traits::FERRY) => Role::Ferry,
            Some("motorway_link" | "trunk_link") => Role::Link,
            Some("motorway" | "trunk") => Role::Fast,
            _ if tags.is("motorroad", &["yes"]) => Role::Fast,
            _ => Role::Other,
        };
        let slope = match profile.hills().matter() {
            true => Slope::of(network.tags.get(set), backward, &traversal),
            false => Slope::default(),
        };
        Some(Box::new(Class { survey, traits, role, slope }))
    })
}
