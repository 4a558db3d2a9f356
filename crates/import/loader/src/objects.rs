//! OpenStreetMap objects, as far as they are kept.

use route_graph::limits::MAX_OBJECT_PARTS;
use route_graph::{MemberRole, OutlineKind, Point};

use crate::entrances::EntranceNodes;
use crate::error::ReadError;
use crate::keys::Tag;
use crate::tag_pool::NO_TAGS;
use crate::versions::{Detail, Latest, Revision, Versions};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// 0 if the file does not give it.
    pub version: u32,
    /// Whether an editor marked it as changed or deleted.
    pub is_edit: bool,
    pub deleted: bool,
    pub tags: &'a [Tag<'a>],
}

impl Object<'_> {
    #[inline]
    pub fn revision(self) -> Revision {
        let detail =
            if self.deleted || !self.tags.is_empty() { Detail::Full } else { Detail::Untagged };
        Revision {
            version: self.version.try_into().unwrap_or(u16::MAX),
            is_edit: self.is_edit,
            detail,
        }
    }

    pub fn is(self, kind: impl Fn(&[Tag]) -> bool) -> bool {
        !self.deleted && kind(self.tags)
    }
}

/// One appearance of a node in a file.
pub(crate) struct NodeRecord {
    pub id: i64,
    /// `None` if it is deleted.
    pub point: Option<Point>,
    pub tags: u32,
    pub is_junction: bool,
    pub revision: Revision,
}

/// What a way is kept for. The numbers are sets in the tag pool.
#[derive(Clone, Copy, Default)]
pub(crate) struct WayTags {
    /// Empty unless it is a road.
    pub routing: u32,
    pub labels: u32,
    /// Empty unless it is a place.
    pub place: u32,
    /// Empty unless it is a boundary, or a line along which house numbers run.
    pub boundary: u32,
    pub interpolation: u32,
    /// Whether that place is only in the catalog, as a road or a line is no point of interest.
    pub is_only_listed: bool,
    /// Whether `routing` comes from a ferry's relation, because the way is no road by itself.
    pub is_inherited: bool,
    pub is_square: bool,
    /// Whether its own tags may put it on a signed route.
    pub says_signed: bool,
    /// Whether a square needs its nodes, though it may be no road.
    pub bounds_square: bool,
    pub scenery: Option<OutlineKind>,
}

impl WayTags {
    pub fn is_road(self) -> bool {
        self.routing != NO_TAGS
    }
}

/// What a relation other than a restriction is kept for. The numbers are sets in the tag pool.
#[derive(Clone, Copy, Default)]
pub(crate) struct RelationTags {
    pub is_ferry: bool,
    pub is_square: bool,
    pub scenery: Option<OutlineKind>,
    /// Whether it names the street of its houses.
    pub is_street: bool,
    /// Whether it is a place but no multipolygon, and so only in the catalog.
    pub is_only_listed: bool,
    pub routing: u32,
    pub labels: u32,
    pub place: u32,
    pub boundary: u32,
    /// Empty unless it is a signed route.
    pub signed: u32,
}

impl RelationTags {
    pub fn needs_shapes(self) -> bool {
        let is_area = self.place != NO_TAGS || self.boundary != NO_TAGS;
        self.is_ferry || self.is_square || self.scenery.is_some() || is_area
    }
}

/// Ways that still list their nodes by OpenStreetMap id.
pub(crate) type RawWays = Latest<WayTags, i64>;
pub(crate) type Relations = Latest<RelationTags, MemberRef>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    From,
    Via,
    To,
    Inner,
    /// An outer ring, or a stretch of a route.
    Main,
    House,
    Other,
}

/// A member of a relation.
#[derive(Clone, Copy)]
pub(crate) struct MemberRef {
    pub role: Role,
    pub kind: Kind,
    pub id: i64,
    /// If a route runs along it in one direction only, whether that is against the way.
    pub only_backward: Option<bool>,
}

impl MemberRef {
    pub fn new(role: &[u8], kind: Kind, id: i64) -> Self {
        let only_backward = matches!(role, b"forward" | b"backward").then(|| role == b"backward");
        let role = match role {
            b"from" => Role::From,
            b"via" => Role::Via,
            b"to" => Role::To,
            b"inner" => Role::Inner,
            b"" | b"outer" | b"forward" | b"backward" | b"main" | b"route" => Role::Main,
            b"house" | b"address" => Role::House,
            _ => Role::Other,
        };
        Self { role, kind, id, only_backward }
    }

    /// Its role in a restriction, and its id if its type suits that role.
    pub fn in_restriction(self) -> Option<(MemberRole, Option<i64>)> {
        let (role, suitable) = match self.role {
            Role::From => (MemberRole::FROM, Kind::Way),
            Role::Via if self.kind == Kind::Node => (MemberRole::VIA_NODE, Kind::Node),
            Role::Via => (MemberRole::VIA_WAY, Kind::Way),
            Role::To => (MemberRole::TO, Kind::Way),
            _ => return None,
        };
        Some((role, (self.kind == suitable).then_some(self.id)))
    }
}

pub(crate) type Restrictions = Latest<u32, (MemberRole, Option<i64>)>;

/// Objects in the order of their files.
#[derive(Default)]
pub(crate) struct Objects {
    pub nodes: Vec<NodeRecord>,
    /// The nodes that are places, with their tags.
    pub places: Versions<(Point, u32), ()>,
    pub entrances: EntranceNodes,
    pub ways: Versions<WayTags, i64>,
    pub restrictions: Versions<u32, (MemberRole, Option<i64>)>,
    pub relations: Versions<RelationTags, MemberRef>,
    /// Of all kinds, kept or not.
    pub relation_count: usize,
    /// Whether they are an answer of the Overpass API.
    pub is_from_overpass: bool,
}

pub(crate) fn check_part_count(count: usize) -> Result<(), ReadError> {
    if count > MAX_OBJECT_PARTS {
        return Err(ReadError::over_limit("nodes, members or tags", MAX_OBJECT_PARTS));
    }
    Ok(())
}

/// The point at a latitude and longitude in units of 10⁻⁷ degrees, if there is one on Earth.
pub(crate) fn point_on_earth(lat_e7: i64, lon_e7: i64) -> Option<Point> {
    (lat_e7.unsigned_abs() <= 900_000_000 && lon_e7.unsigned_abs() <= 1_800_000_000)
        .then_some(Point { lat_e7: lat_e7 as i32, lon_e7: lon_e7 as i32 })
}

pub(crate) fn off_the_earth(lat_e7: i64, lon_e7: i64) -> ReadError {
    let (lat, lon) = (lat_e7 as f64 / 1e7, lon_e7 as f64 / 1e7);
    ReadError::new(
        format_args!("latitude {lat}, longitude {lon} is not on Earth"),
        "give degrees, with the latitude within ±90 and the longitude within ±180",
    )
}
