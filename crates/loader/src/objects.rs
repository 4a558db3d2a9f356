//! What both parsers hand their objects to. It keeps what routing needs of them.

use route_graph::limits::MAX_OBJECT_PARTS;
use route_graph::{MemberRole, Point};

use crate::error::Fault;
use crate::keys::{AS_LABEL, ON_NODE, ON_RESTRICTION, ON_WAY, Tag};
use crate::kinds;
use crate::nodes::NodeRecord;
use crate::tag_pool::{Interner, NO_TAGS};
use crate::versions::{Detail, Versions};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Node,
    Way,
    Relation,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Way => "way",
            Self::Relation => "relation",
        }
    }

    /// Names an object in a message.
    pub fn place(self, id: i64) -> String {
        format!("{} {id}", self.name())
    }
}

/// What nodes, ways and relations have in common.
#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    pub id: i64,
    pub deleted: bool,
    pub tags: &'a [Tag<'a>],
}

impl Object<'_> {
    fn detail(self) -> Detail {
        if self.deleted || !self.tags.is_empty() { Detail::Full } else { Detail::Untagged }
    }

    fn is(self, kind: impl Fn(&[Tag]) -> bool) -> bool {
        !self.deleted && kind(self.tags)
    }
}

/// A way's sets in the tag pool.
#[derive(Clone, Copy)]
pub(crate) struct WayTags {
    pub routing: u32,
    pub labels: u32,
}

/// A member of a restriction.
#[derive(Clone, Copy)]
pub(crate) struct MemberRef {
    pub role: MemberRole,
    /// `None` if its type does not suit its role.
    pub id: Option<i64>,
}

impl MemberRef {
    /// `None` for a role that plays no part in a restriction.
    pub fn new(role: &[u8], kind: Kind, id: i64) -> Option<Self> {
        let (role, suitable) = match role {
            b"from" => (MemberRole::FROM, Kind::Way),
            b"via" if kind == Kind::Node => (MemberRole::VIA_NODE, Kind::Node),
            b"via" => (MemberRole::VIA_WAY, Kind::Way),
            b"to" => (MemberRole::TO, Kind::Way),
            _ => return None,
        };
        Some(Self { role, id: (kind == suitable).then_some(id) })
    }
}

/// Objects in the order of their files.
#[derive(Default)]
pub(crate) struct Objects {
    /// The index of the source being read.
    pub source: u32,
    pub nodes: Vec<NodeRecord>,
    pub ways: Versions<WayTags, i64>,
    pub restrictions: Versions<u32, MemberRef>,
}

impl Objects {
    pub fn of_source(source: u32) -> Self {
        Self { source, ..Self::default() }
    }

    /// `point` is `None` for a deleted node.
    pub fn add_node(
        &mut self,
        node: Object,
        point: Option<Point>,
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        let uses = if node.is(kinds::is_named_junction) { ON_NODE | AS_LABEL } else { ON_NODE };
        let tags = interner.intern(if node.deleted { &[] } else { node.tags }, uses)?;
        let is_junction = tags != NO_TAGS && node.is(kinds::is_junction);
        self.nodes.push(NodeRecord::new(node.id, point, node.detail(), tags, is_junction));
        Ok(())
    }

    /// `located` holds those of its nodes whose position the way itself gives.
    pub fn add_way(
        &mut self,
        way: Object,
        nodes: &[i64],
        located: &[(i64, Point)],
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        if !way.is(kinds::is_road) {
            self.ways.discard(way.id, self.source, way.detail());
            return Ok(());
        }
        let routing = interner.intern(way.tags, ON_WAY)?;
        let labels = interner.intern(way.tags, AS_LABEL)?;
        self.ways.keep(way.id, self.source, WayTags { routing, labels }, nodes.iter().copied());
        self.nodes.extend(
            located
                .iter()
                .map(|&(id, at)| NodeRecord::new(id, Some(at), Detail::Position, NO_TAGS, false)),
        );
        Ok(())
    }

    pub fn add_relation(
        &mut self,
        relation: Object,
        members: &[MemberRef],
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        if relation.is(kinds::is_restriction) {
            let tags = interner.intern(relation.tags, ON_RESTRICTION)?;
            self.restrictions.keep(relation.id, self.source, tags, members.iter().copied());
        } else {
            self.restrictions.discard(relation.id, self.source, relation.detail());
        }
        Ok(())
    }

    pub fn append(&mut self, later: Self) {
        self.nodes.extend(later.nodes);
        self.ways.append(later.ways);
        self.restrictions.append(later.restrictions);
    }
}

pub(crate) fn check_part_count(count: usize) -> Result<(), Fault> {
    if count > MAX_OBJECT_PARTS {
        return Err(Fault::over_limit("nodes, members or tags", MAX_OBJECT_PARTS));
    }
    Ok(())
}

/// The point at a latitude and longitude in units of 10⁻⁷ degrees, if there is one on Earth.
pub(crate) fn point_on_earth(lat_e7: i64, lon_e7: i64) -> Option<Point> {
    (lat_e7.unsigned_abs() <= 900_000_000 && lon_e7.unsigned_abs() <= 1_800_000_000)
        .then_some(Point { lat_e7: lat_e7 as i32, lon_e7: lon_e7 as i32 })
}

pub(crate) fn off_the_earth(lat_e7: i64, lon_e7: i64) -> Fault {
    let (lat, lon) = (lat_e7 as f64 / 1e7, lon_e7 as f64 / 1e7);
    Fault::new(
        format_args!("latitude {lat}, longitude {lon} is not on Earth"),
        "give degrees, with the latitude within ±90 and the longitude within ±180",
    )
}
