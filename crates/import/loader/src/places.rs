//! Gives addresses and other places their positions.

use std::ops::Range;

use route_graph::{Catalog, OsmType, Poi, Point, Pois};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::address_shapes::UnlocatedShapes;
use crate::entrances::{EntranceNodes, Outlines};
use crate::error::ReadError;
use crate::keys::{DESCRIBING, ON_PLACE};
use crate::nodes::NodeTable;
use crate::objects::{Kind, MemberRef, RawWays, Relations, Role};
use crate::rings;
use crate::tag_pool::{NO_TAGS, TagPool};
use crate::versions::Versions;

/// The ways and relations that are places, before their nodes are read.
pub(crate) struct UnlocatedPlaces {
    /// Each with its part of `samples`.
    places: Vec<(Poi, Range<u32>)>,
    samples: Vec<i64>,
    /// Those that are for the catalog alone.
    only_listed: FxHashSet<(OsmType, i64)>,
    shapes: UnlocatedShapes,
    outlines: Outlines,
}

impl UnlocatedPlaces {
    pub fn collect(ways: &RawWays, relations: &Relations) -> Self {
        let shaped = ways.iter().filter(|(way, _)| way.tags.place != NO_TAGS);
        let count = shaped.clone().count() + relations.objects.len();
        let shapes = UnlocatedShapes::collect(ways, relations);
        let (samples, only_listed, outlines) = Default::default();
        let mut found =
            Self { places: Vec::with_capacity(count), samples, only_listed, shapes, outlines };
        for (way, nodes) in shaped {
            found.only_listed.extend(way.tags.is_only_listed.then_some((OsmType::Way, way.id)));
            found.add(OsmType::Way, way.id, way.tags.place, rings::samples(nodes));
            if rings::is_ring(nodes) {
                found.outlines.add(OsmType::Way, way.id, nodes[1..].iter().copied());
            }
        }
        for (relation, members) in
            relations.iter().filter(|(relation, _)| relation.tags.place != NO_TAGS)
        {
            let (id, tags) = (relation.id, relation.tags);
            found.only_listed.extend(tags.is_only_listed.then_some((OsmType::Relation, id)));
            let samples = samples_of(members, !tags.is_only_listed, ways);
            found.add(OsmType::Relation, id, tags.place, samples.into_iter());
            let outer = members.iter().filter(|m| m.kind == Kind::Way && m.role == Role::Main);
            let outer = outer.filter_map(|m| ways.find(m.id)).flat_map(|(_, nodes)| nodes);
            found.outlines.add(OsmType::Relation, id, outer.copied());
        }
        found
    }

    fn add(&mut self, osm_type: OsmType, osm_id: i64, tags: u32, nodes: impl Iterator<Item = i64>) {
        let before = self.samples.len();
        self.samples.extend(nodes);
        let place = Poi { osm_id, osm_type, point: Point::default(), tags };
        self.places.push((place, before as u32..self.samples.len() as u32));
    }

    pub fn nodes(&self) -> impl Iterator<Item = i64> {
        self.samples.iter().copied().chain(self.shapes.nodes())
    }

    /// Leaves out a place whose nodes are all missing.
    pub fn finish(
        self,
        on_nodes: Versions<(Point, u32), ()>,
        entrances: EntranceNodes,
        relations: &Relations,
        nodes: &NodeTable,
        pool: &TagPool,
    ) -> Result<Pois, ReadError> {
        let on_nodes = on_nodes.into_latest().objects;
        let mut items = Vec::with_capacity(on_nodes.len() + self.places.len());
        let on_nodes = on_nodes.into_iter().map(|node| {
            let (point, tags) = node.tags;
            Poi { osm_id: node.id, osm_type: OsmType::Node, point, tags }
        });
        let shaped = self.places.into_iter().filter_map(|(place, Range { start, end })| {
            let samples = &self.samples[start as usize..end as usize];
            let points = samples.iter().filter_map(|&id| nodes.position(id));
            Some(Poi { point: Point::middle(points)?, ..place })
        });
        items.extend(on_nodes.chain(shaped));
        name_streets(&mut items, relations, pool)?;
        let mut tags = pool.renumbering();
        items.iter_mut().for_each(|place| place.tags = tags.number(place.tags));
        let (boundaries, interpolations) = self.shapes.finish(nodes, &mut tags);
        let (tags, describing) = (tags.finish()?, Vec::from_iter(DESCRIBING.split(' ')));
        let catalog = Catalog::pack(&items, &tags, pool.keys.listed.clone(), &describing);
        let entrances = self.outlines.finish(entrances, &items, &tags);
        items.retain(|place| !self.only_listed.contains(&(place.osm_type, place.osm_id)));
        Ok(Pois { items, boundaries, interpolations, entrances, tags, catalog })
    }
}

/// The nodes that place a relation: those of its longest outline, or else some of each member.
fn samples_of(members: &[MemberRef], is_area: bool, ways: &RawWays) -> Vec<i64> {
    let of_ways = Vec::from_iter(members.iter().copied().filter(|member| member.kind == Kind::Way));
    let longest = rings::of_role(&of_ways, Role::Main, ways).into_iter().max_by_key(Vec::len);
    if let Some(outline) = longest.filter(|line| is_area || rings::is_ring(line)) {
        return rings::samples(&outline).collect();
    }
    let shapes = of_ways.iter().filter_map(|member| ways.find(member.id));
    let nodes = members.iter().filter(|member| member.kind == Kind::Node).map(|member| member.id);
    shapes.flat_map(|(_, nodes)| rings::samples(nodes)).chain(nodes).collect()
}

/// Gives a house without `addr:street` the name of the street relation that it is in.
fn name_streets(
    places: &mut [Poi],
    relations: &Relations,
    pool: &TagPool,
) -> Result<(), ReadError> {
    let streets = relations.iter().filter(|(relation, _)| relation.tags.is_street);
    let houses = streets.flat_map(|(street, houses)| {
        houses.iter().map(|house| ((house.kind, house.id), street.tags.labels))
    });
    let houses: FxHashMap<_, _> = houses.collect();
    for place in places {
        let kind = match place.osm_type {
            OsmType::Node => Kind::Node,
            OsmType::Way => Kind::Way,
            OsmType::Relation => Kind::Relation,
        };
        let street = houses.get(&(kind, place.osm_id));
        if let Some(name) = street.and_then(|&labels| pool.read(labels).remove("name")) {
            let mut tags = pool.read(place.tags);
            tags.entry("addr:street".into()).or_insert(name);
            place.tags = pool.write(&tags, ON_PLACE)?;
        }
    }
    Ok(())
}
