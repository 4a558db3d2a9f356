//! The node, way or relation whose element is open.

use quick_xml::events::BytesStart;
use route_graph::Point;
use route_graph::limits::MAX_XML_TOKEN_BYTES;

use super::attributes::{Value, pick};
use crate::collector::{Collector, located};
use crate::error::ReadError;
use crate::objects::{Kind, MemberRef, Object, check_part_count, off_the_earth, point_on_earth};

#[derive(Default)]
pub(super) struct OpenObject {
    /// The type and id of this object, or of the last one once it is closed.
    identity: Option<(Kind, i64)>,
    /// What is added to negative ids. See [`crate::new_objects`].
    id_shift: i64,
    version: u32,
    is_edit: bool,
    deleted: bool,
    point: Option<Point>,
    /// Keys and values, end to end.
    tag_text: Vec<u8>,
    /// The lengths of each key and value.
    tag_lengths: Vec<(usize, usize)>,
    nodes: Vec<i64>,
    located: Vec<(i64, Point)>,
    members: Vec<MemberRef>,
}

impl OpenObject {
    pub fn new(id_shift: i64) -> Self {
        Self { id_shift, ..Self::default() }
    }

    fn id(&self, value: &Value) -> Result<i64, ReadError> {
        value.integer().map(|id| if id < 0 { id.saturating_add(self.id_shift) } else { id })
    }

    pub fn start(&mut self, kind: Kind, element: &BytesStart) -> Result<(), ReadError> {
        let [id, lat, lon, version, action, visible] =
            pick(element, ["id", "lat", "lon", "version", "action", "visible"])?;
        self.identity = Some((kind, self.id(&id).map_err(|error| error.at(kind.name()))?));
        self.version = version.optional().and_then(|version| version.parse().ok()).unwrap_or(0);
        self.is_edit = matches!(action.optional(), Some("modify" | "delete"));
        self.deleted = action.optional() == Some("delete") || visible.optional() == Some("false");
        self.point = (kind == Kind::Node && !self.deleted)
            .then(|| position(&lat, &lon).map_err(|error| self.locate(error)))
            .transpose()?;
        self.tag_text.clear();
        self.tag_lengths.clear();
        self.nodes.clear();
        self.located.clear();
        self.members.clear();
        Ok(())
    }

    pub fn add_tag(&mut self, element: &BytesStart) -> Result<(), ReadError> {
        let [key, value] = pick(element, ["k", "v"])?;
        let (key, value) = (key.required()?, value.required()?);
        self.tag_text.extend_from_slice(key.as_bytes());
        self.tag_text.extend_from_slice(value.as_bytes());
        self.tag_lengths.push((key.len(), value.len()));
        if self.tag_text.len() > MAX_XML_TOKEN_BYTES {
            return Err(ReadError::over_limit("bytes of tags", MAX_XML_TOKEN_BYTES));
        }
        check_part_count(self.tag_lengths.len())
    }

    pub fn add_node(&mut self, element: &BytesStart) -> Result<(), ReadError> {
        let [id, lat, lon] = pick(element, ["ref", "lat", "lon"])?;
        let id = self.id(&id)?;
        self.nodes.push(id);
        if lat.optional().or(lon.optional()).is_some() {
            self.located.push((id, position(&lat, &lon)?));
        }
        check_part_count(self.nodes.len())
    }

    pub fn add_member(&mut self, element: &BytesStart) -> Result<(), ReadError> {
        let [kind, id, role] = pick(element, ["type", "ref", "role"])?;
        let (name, id) = (kind.required()?, self.id(&id)?);
        let known = [Kind::Node, Kind::Way, Kind::Relation].into_iter().find(|k| k.name() == name);
        let kind = known.ok_or_else(|| kind.is_not("node, way or relation"))?;
        let role = role.optional().unwrap_or_default();
        self.members.push(MemberRef::new(role.as_bytes(), kind, id));
        check_part_count(self.members.len())
    }

    pub fn finish(&self, collector: &mut Collector) -> Result<(), ReadError> {
        let Some((kind, id)) = self.identity else { return Ok(()) };
        let mut rest = self.tag_text.as_slice();
        let tags = self.tag_lengths.iter().map(|&(key, value)| {
            let pair;
            (pair, rest) = rest.split_at(key + value);
            collector.keys.tag(&pair[..key], &pair[key..])
        });
        let Self { version, is_edit, deleted, .. } = *self;
        let object = Object { id, version, is_edit, deleted, tags: &tags.collect::<Vec<_>>() };
        let added = match kind {
            Kind::Node => collector.add_node(object, self.point, true),
            Kind::Way => collector.add_way(object, |records| {
                records.extend(self.located.iter().map(|&(id, point)| located(id, point)));
                Ok(&self.nodes)
            }),
            Kind::Relation => collector.add_relation(object, || Ok(self.members.clone())),
        };
        added.map_err(|error| self.locate(error))
    }

    /// Names this object as the place of an error.
    pub fn locate(&self, error: ReadError) -> ReadError {
        match self.identity {
            Some((kind, id)) => error.at(kind.place(id)),
            None => error,
        }
    }
}

fn position(lat: &Value, lon: &Value) -> Result<Point, ReadError> {
    let (lat, lon) = (lat.degrees_e7()?, lon.degrees_e7()?);
    point_on_earth(lat, lon).ok_or_else(|| off_the_earth(lat, lon))
}
