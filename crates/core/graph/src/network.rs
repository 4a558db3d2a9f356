//! The network's arrays. Prepared files store them as they are, so their layout must not change.

use std::iter::once;

use bytemuck::{Pod, Zeroable};
use route_store::Array;

use crate::groups::Groups;
use crate::heights::Heights;
use crate::ids::Ids;
use crate::manifest::Manifest;
use crate::point::{EARTH_RADIUS_M, Point, turn_angle};
use crate::pois::Pois;
use crate::scenery::Scenery;
use crate::tags::{TagSets, Tags};

/// An OpenStreetMap node on a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// Its position.
    pub point: Point,
}

/// A node at which roads end: a meeting of ways, a way's end, or a barrier, signal or the like.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Junction {
    /// Its position.
    pub point: Point,
    /// Its set of tags.
    pub tags: u32,
}

/// The stretch of one way between two junctions, in the way's direction. It may be a loop.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Road {
    /// The junction at its start.
    pub from: u32,
    /// The junction at its end.
    pub to: u32,
    /// Its index in [`Network::ways`].
    pub way: u32,
    /// The sum of its segments' great-circle lengths, rounded up.
    pub length_cm: u32,
}

/// A road and a direction of travel: twice the road's index, plus one against the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct DirectedRoad(pub u32);

impl DirectedRoad {
    /// `road`, travelled with its way or `backward`.
    #[inline]
    pub fn new(road: u32, backward: bool) -> Self {
        Self(road * 2 + u32::from(backward))
    }

    /// Both directions of `road`, forward first.
    pub fn both(road: u32) -> [Self; 2] {
        [Self::new(road, false), Self::new(road, true)]
    }

    /// The road's index.
    #[inline]
    pub fn road(self) -> u32 {
        self.0 / 2
    }

    /// Whether travel is against the way's direction.
    #[inline]
    pub fn is_backward(self) -> bool {
        self.0 % 2 == 1
    }

    /// The same road, the other way round.
    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An OpenStreetMap way that has at least one road.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Way {
    /// The set of its tags that bear on routing. Few sets are distinct.
    pub tags: u32,
    /// The set of its tags that name it: `name`, `ref`, `destination` and the like.
    pub labels: u32,
}

/// A turn-restriction relation as mapped, valid or not.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Restriction {
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// Its set of tags.
    pub tags: u32,
}

/// What a member is to its restriction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct MemberRole(u32);

impl MemberRole {
    /// A way with the role `from`.
    pub const FROM: Self = Self(0);
    /// A node with the role `via`.
    pub const VIA_NODE: Self = Self(1);
    /// A way with the role `via`.
    pub const VIA_WAY: Self = Self(2);
    /// A way with the role `to`.
    pub const TO: Self = Self(3);
}

/// A member of a restriction.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Member {
    /// Its role and type.
    pub role: MemberRole,
    /// The index of its way or junction, or [`crate::NONE`] if the network lacks it.
    pub index: u32,
}

/// What the import met that is not in the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ImportCounts {
    /// Distinct nodes that roads refer to.
    pub nodes_wanted: u64,
    /// Those of them that the files lack.
    pub nodes_missing: u64,
    /// Ways that lost a stretch to missing nodes.
    pub ways_cut: u64,
    /// Ways left out for want of two consecutive, distinct, known nodes.
    pub ways_without_geometry: u64,
}

/// The OpenStreetMap ids of the network's records, in their order.
#[derive(Clone, Debug, PartialEq)]
pub struct OsmIds {
    /// Of the junctions. One that the import added has the id 0.
    pub junctions: Ids,
    /// Of the points of all shapes.
    pub shapes: Ids,
    /// Of the ways.
    pub ways: Ids,
}

/// A road network.
///
/// Junctions and roads are sorted along a Hilbert curve, so neighbours on the ground are
/// neighbours in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// Every junction.
    pub junctions: Array<Junction>,
    /// For each junction, the roads that leave it, whatever their tags allow, in ascending order.
    pub exits: Groups<DirectedRoad>,
    /// Every road.
    pub roads: Array<Road>,
    /// For each road, the points between its two junctions.
    pub shapes: Groups<Point>,
    /// Every way, by ascending id.
    pub ways: Array<Way>,
    /// For each way, its roads in order. Missing nodes leave gaps between them. A square's
    /// crossings come after its outline.
    pub way_roads: Groups<u32>,
    /// The OpenStreetMap ids of the junctions, shape points and ways.
    pub ids: OsmIds,
    /// Every turn restriction, by ascending id.
    pub restrictions: Array<Restriction>,
    /// For each restriction, its members in the relation's order.
    pub members: Groups<Member>,
    /// The tags of all of these.
    pub tags: TagSets,
    /// What the import left out.
    pub import: ImportCounts,
    /// Which keys and relations the import kept.
    pub manifest: Manifest,
    /// The straight roads that the import added across squares, in ascending order.
    pub crossings: Array<u32>,
    /// Heights along the roads, if elevation files were given.
    pub heights: Option<Heights>,
    /// Outlines of water, parks and railways, if they were wanted.
    pub scenery: Option<Scenery>,
    /// Addresses and named places, if they were wanted. They are not written.
    pub places: Option<Pois>,
    /// What the files seem to lack, each with its file's name and a remedy. They are not written.
    pub warnings: Vec<String>,
}

impl Network {
    /// The record of a road.
    #[inline]
    pub fn road(&self, road: u32) -> &Road {
        &self.roads[road as usize]
    }

    /// The way that a road is part of.
    #[inline]
    pub fn way_of(&self, road: u32) -> &Way {
        &self.ways[self.road(road).way as usize]
    }

    /// The index of the way with an OpenStreetMap id.
    pub fn find_way(&self, osm_id: i64) -> Option<u32> {
        self.ids.ways.position(osm_id).map(|way| way as u32)
    }

    /// The OpenStreetMap id of a way.
    pub fn way_id(&self, way: u32) -> i64 {
        self.ids.ways.get(way as usize)
    }

    /// The OpenStreetMap id of the way that a road is part of.
    pub fn way_id_of(&self, road: u32) -> i64 {
        self.way_id(self.road(road).way)
    }

    /// The routing tags of a road's way.
    pub fn road_tags(&self, road: u32) -> Tags<'_> {
        self.tags.get(self.way_of(road).tags)
    }

    /// The names of a road's way.
    pub fn road_labels(&self, road: u32) -> Tags<'_> {
        self.tags.get(self.way_of(road).labels)
    }

    /// The name of a road, or else its number.
    pub fn road_name(&self, road: u32) -> Option<&str> {
        let labels = self.road_labels(road);
        labels.get("name").or_else(|| labels.get("ref"))
    }

    /// The position of a junction.
    #[inline]
    pub fn point(&self, junction: u32) -> Point {
        self.junctions[junction as usize].point
    }

    /// The position and the id of a junction.
    pub fn node(&self, junction: u32) -> Node {
        Node { osm_id: self.ids.junctions.get(junction as usize), point: self.point(junction) }
    }

    /// The tags of a junction.
    pub fn junction_tags(&self, junction: u32) -> Tags<'_> {
        self.tags.get(self.junctions[junction as usize].tags)
    }

    /// The junction that a directed road leaves.
    #[inline]
    pub fn tail(&self, directed: DirectedRoad) -> u32 {
        let road = self.road(directed.road());
        if directed.is_backward() { road.to } else { road.from }
    }

    /// The junction that a directed road reaches.
    #[inline]
    pub fn head(&self, directed: DirectedRoad) -> u32 {
        self.tail(directed.reversed())
    }

    /// A road's points in its way's direction, both junctions included.
    #[inline]
    pub fn points(&self, road: u32) -> impl DoubleEndedIterator<Item = Point> + Clone + '_ {
        let Road { from, to, .. } = *self.road(road);
        once(self.point(from)).chain(self.shapes[road].iter().copied()).chain(once(self.point(to)))
    }

    /// A road's points in the order of travel, both junctions included.
    #[inline]
    pub fn points_along(&self, directed: DirectedRoad) -> impl Iterator<Item = Point> + Clone + '_ {
        in_order_of_travel(directed, self.points(directed.road()))
    }

    /// One of [`Network::points`], with its id.
    pub fn node_on(&self, road: u32, index: usize) -> Node {
        let shape = self.shapes.range(road);
        match index.checked_sub(1).map(|inner| shape.start + inner) {
            None => self.node(self.road(road).from),
            Some(at) if at >= shape.end => self.node(self.road(road).to),
            Some(at) => Node { osm_id: self.ids.shapes.get(at), point: self.shapes.items[at] },
        }
    }

    /// [`Network::points`] with their ids, which are slow to read.
    pub fn nodes(&self, road: u32) -> impl DoubleEndedIterator<Item = Node> + Clone + '_ {
        (0..self.shapes.range(road).len() + 2).map(move |index| self.node_on(road, index))
    }

    /// [`Network::points_along`] with their ids.
    pub fn nodes_along(&self, directed: DirectedRoad) -> impl Iterator<Item = Node> + Clone + '_ {
        in_order_of_travel(directed, self.nodes(directed.road()))
    }

    /// The bearing, from -180 to 180, on which a directed road leaves its junction, taken to the first node
    /// that is `reach_m` away, or the last.
    pub fn departure_bearing(&self, directed: DirectedRoad, reach_m: f64) -> f64 {
        let start = self.point(self.tail(directed));
        let east_scale = start.lat().to_radians().cos();
        let reach_degrees = (reach_m / EARTH_RADIUS_M).to_degrees();
        let [mut east, mut north] = [0.0; 2];
        for point in self.points_along(directed).skip(1) {
            [east, north] =
                [turn_angle(start.lon(), point.lon()) * east_scale, point.lat() - start.lat()];
            if east * east + north * north >= reach_degrees * reach_degrees {
                break;
            }
        }
        east.atan2(north).to_degrees()
    }
}

#[inline]
fn in_order_of_travel<I: DoubleEndedIterator + Clone>(
    directed: DirectedRoad,
    mut items: I,
) -> impl Iterator<Item = I::Item> + Clone {
    std::iter::from_fn(
        move || if directed.is_backward() { items.next_back() } else { items.next() },
    )
}
