//! What both parsers hand their objects to. It keeps what is wanted of them.

use route_graph::Point;
use rustc_hash::FxHashSet;

use crate::address_shapes::{is_boundary, is_interpolation};
use crate::entrances::Grade;
use crate::error::ReadError;
use crate::keys::{AS_KIND, AS_LABEL, Keys, ON_NODE, ON_PLACE, ON_RESTRICTION, ON_WAY, Tag};
use crate::kinds;
use crate::objects::{Kind, MemberRef, NodeRecord, Object, Objects, RelationTags, Role, WayTags};
use crate::tag_pool::{Interner, NO_TAGS, TagPool};
use crate::versions::{Rank, Revision};
use crate::wanted::Wanted;

/// What to keep of one source.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    /// The source's index.
    pub source: u32,
    pub wanted: &'a Wanted,
    /// The ways that relations need. `None` until the relations have been read.
    pub members: Option<&'a FxHashSet<i64>>,
}

impl<'a> Filter<'a> {
    pub fn collector(self, pool: &'a TagPool) -> Collector<'a> {
        let (keys, interner) = (&pool.keys, pool.interner());
        Collector { filter: self, keys, interner, objects: Objects::default() }
    }
}

pub(crate) struct Collector<'a> {
    filter: Filter<'a>,
    pub keys: &'a Keys,
    interner: Interner<'a>,
    pub objects: Objects,
}

impl Collector<'_> {
    /// `point` is `None` for a deleted node. A node that is on no way may still be a place.
    #[inline]
    pub fn add_node(
        &mut self,
        node: Object,
        point: Option<Point>,
        is_on_way: bool,
    ) -> Result<(), ReadError> {
        if is_on_way {
            let (mut tags, mut is_junction) = (NO_TAGS, false);
            if !node.deleted && !node.tags.is_empty() {
                let label = if node.is(kinds::is_named_junction) { AS_LABEL } else { 0 };
                tags = self.interner.intern(node.tags, ON_NODE | label)?;
                is_junction = node.is(kinds::is_junction);
            }
            let (id, revision) = (node.id, node.revision());
            self.objects.nodes.push(NodeRecord { id, point, tags, is_junction, revision });
        }
        if self.filter.wanted.places {
            let (rank, tags) = (self.rank(node), self.place(node, Kind::Node)?);
            let tags = if tags == NO_TAGS { self.listed(node)? } else { tags };
            match point.filter(|_| tags != NO_TAGS) {
                Some(at) => self.objects.places.keep(node.id, rank, (at, tags), [].into_iter()),
                None => self.objects.places.discard(node.id, rank),
            }
            match point.zip(Grade::of(node.tags)) {
                Some(entrance) => {
                    self.objects.entrances.keep(node.id, rank, entrance, [].into_iter())
                }
                None => self.objects.entrances.discard(node.id, rank),
            }
        }
        Ok(())
    }

    /// `read` is called only if the way is kept. It returns the way's nodes, and adds a record for
    /// each whose position the way itself gives.
    pub fn add_way<'n>(
        &mut self,
        way: Object,
        read: impl FnOnce(&mut Vec<NodeRecord>) -> Result<&'n [i64], ReadError>,
    ) -> Result<(), ReadError> {
        let mut tags = WayTags::default();
        if way.is(kinds::is_road) {
            tags.routing = self.interner.intern(way.tags, ON_WAY)?;
            tags.labels = self.interner.intern(way.tags, AS_LABEL)?;
            tags.is_square = way.is(kinds::is_square_way);
            tags.says_signed = way.is(kinds::says_signed);
        } else {
            tags.place = self.place(way, Kind::Way)?;
            tags.boundary = self.shape(way, is_boundary)?;
            tags.interpolation = self.shape(way, is_interpolation)?;
        }
        if tags.place == NO_TAGS {
            tags.place = self.listed(way)?;
            let is_named = || way.is(kinds::is_named_or_addressed);
            tags.is_only_listed = tags.place != NO_TAGS && (tags.is_road() || is_named());
        }
        if self.filter.wanted.scenery && !way.deleted {
            tags.scenery = kinds::scenery(way.tags);
        }
        let is_member = || !way.deleted && self.filter.members.is_none_or(|m| m.contains(&way.id));
        let is_shape = tags.boundary != NO_TAGS || tags.interpolation != NO_TAGS;
        let is_needed = tags.is_road() || is_shape || tags.scenery.is_some() || is_member();
        let rank = self.rank(way);
        let Objects { ways, nodes, .. } = &mut self.objects;
        if is_needed || tags.place != NO_TAGS {
            ways.keep(way.id, rank, tags, read(nodes)?.iter().copied());
        } else {
            ways.discard(way.id, rank);
        }
        Ok(())
    }

    /// `members` is called only if the relation is kept.
    pub fn add_relation(
        &mut self,
        relation: Object,
        members: impl FnOnce() -> Result<Vec<MemberRef>, ReadError>,
    ) -> Result<(), ReadError> {
        self.objects.relation_count += 1;
        let (id, rank) = (relation.id, self.rank(relation));
        if relation.is(kinds::is_restriction) {
            let tags = self.interner.intern(relation.tags, ON_RESTRICTION)?;
            let members = members()?.into_iter().filter_map(MemberRef::in_restriction);
            self.objects.restrictions.keep(id, rank, tags, members);
            self.objects.relations.discard(id, rank);
            return Ok(());
        }
        self.objects.restrictions.discard(id, rank);
        let Wanted { places, scenery, .. } = *self.filter.wanted;
        let is_area = relation.is(kinds::is_multipolygon);
        let mut tags = RelationTags {
            is_ferry: relation.is(kinds::is_ferry_route),
            is_square: is_area && relation.is(kinds::is_pedestrian),
            scenery: (is_area && scenery).then(|| kinds::scenery(relation.tags)).flatten(),
            is_street: places && relation.is(kinds::is_street),
            place: if is_area { self.place(relation, Kind::Relation)? } else { NO_TAGS },
            boundary: self.shape(relation, is_boundary)?,
            ..RelationTags::default()
        };
        // A relation that is kept for nothing else is placed by all of its members.
        let keeps_all = !tags.needs_shapes() && !tags.is_street && !is_area;
        if tags.place == NO_TAGS {
            tags.place = self.listed(relation)?;
            tags.is_only_listed = !is_area || relation.is(kinds::is_named_or_addressed);
        }
        if !is_area && relation.is(kinds::is_signed_route) {
            tags.signed = self.interner.intern(relation.tags, AS_KIND | AS_LABEL)?;
        }
        if !tags.needs_shapes() && !tags.is_street && tags.signed == NO_TAGS {
            self.objects.relations.discard(id, rank);
            return Ok(());
        }
        tags.routing = self.interner.intern(relation.tags, ON_WAY)?;
        tags.labels = self.interner.intern(relation.tags, AS_LABEL)?;
        let members = members()?.into_iter().filter(|member| match member.role {
            _ if keeps_all => true,
            Role::House => tags.is_street,
            Role::Main | Role::Inner => member.kind == Kind::Way && !tags.is_street,
            _ => false,
        });
        self.objects.relations.keep(id, rank, tags, members);
        Ok(())
    }

    fn rank(&self, object: Object) -> Rank {
        Rank { source: self.filter.source, revision: object.revision() }
    }

    /// Its tags, if it is a shape of that `kind` and places are wanted.
    #[inline(always)]
    fn shape(&mut self, object: Object, kind: fn(&[Tag]) -> bool) -> Result<u32, ReadError> {
        if self.filter.wanted.places && object.is(kind) {
            return self.interner.add(object.tags, ON_PLACE);
        }
        Ok(NO_TAGS)
    }

    /// Its tags as a place, if it belongs in the catalog and places are wanted.
    #[inline(always)]
    fn listed(&mut self, object: Object) -> Result<u32, ReadError> {
        if self.filter.wanted.places && object.is(|tags| self.keys.lists(tags)) {
            return self.interner.add(object.tags, ON_PLACE);
        }
        Ok(NO_TAGS)
    }

    /// Its tags as a place, if it is one and places are wanted.
    #[inline(always)]
    fn place(&mut self, object: Object, kind: Kind) -> Result<u32, ReadError> {
        let is_place = |tags: &[Tag]| !tags.is_empty() && kinds::is_place(tags, kind);
        if self.filter.wanted.places && object.is(is_place) {
            return self.interner.add(object.tags, ON_PLACE);
        }
        Ok(NO_TAGS)
    }
}

/// The record of a node whose position a way gives.
pub(crate) fn located(id: i64, at: Point) -> NodeRecord {
    NodeRecord {
        id,
        point: Some(at),
        tags: NO_TAGS,
        is_junction: false,
        revision: Revision::default(),
    }
}
