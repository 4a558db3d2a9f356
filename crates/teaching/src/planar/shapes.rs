//! Finds the intersections and roads in plain data, which may have one of three shapes:
//!
//! ```text
//! {"intersections": {id: [x, y]}, "roads": {id: [id, ...]}}
//! {id: {"pos": [x, y], "connections": [id, ...]}}
//! {"node": {id: {"pos": [x, y]}}, "adj": {id: {id: {}, ...}}}        a networkx graph
//! ```
//!
//! Wherever ids are keys, a list may stand instead, whose positions are the ids.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::limits::MAX_PLANAR_COORDINATE;
use route_graph::Groups;

use crate::planar::data::{Data, Ref, Value, check_count};
use crate::planar::{IntersectionId, IntersectionMap};

const EXPECTED: &str = r#"not an intersection map: expected {"intersections": {id: [x, y]}, "roads": [[id, ...]]} or {id: {"pos": [x, y], "connections": [id, ...]}}"#;

type Entries = Vec<(IntersectionId, Ref)>;

pub(crate) fn find_map(data: &Data, root: Ref) -> Result<IntersectionMap, String> {
    let mut reader = Reader { data, is_networkx: false, work: 0 };
    if let Some(intersections) = data.field(root, &["intersections"]) {
        let intersections = reader.entries(intersections, "intersections")?;
        let roads = match data.field(root, &["roads"]) {
            Some(roads) => reader.roads_for(&intersections, roads)?,
            None => reader.connections(&intersections)?,
        };
        return reader.map(&intersections, &roads);
    }
    // networkx 2 put an underscore before each name, and gave the old names to views.
    let graph = [["_node", "node"], ["_adj", "adj"]].map(|names| data.field(root, &names));
    if let [Some(nodes), Some(adjacency)] = graph {
        reader.is_networkx = true;
        return reader.map(&reader.entries(nodes, "node")?, &reader.entries(adjacency, "adj")?);
    }
    let intersections = reader.entries(root, "the map").map_err(|_| EXPECTED)?;
    let first =
        intersections.first().and_then(|first| data.field(first.1, &["pos", "connections"]));
    first.ok_or(EXPECTED)?;
    let roads = reader.connections(&intersections)?;
    reader.map(&intersections, &roads)
}

struct Reader<'a> {
    data: &'a Data,
    is_networkx: bool,
    /// Counts the items that have been read, since in a pickle every intersection could share one huge list.
    work: usize,
}

impl Reader<'_> {
    fn map(&mut self, intersections: &Entries, roads: &Entries) -> Result<IntersectionMap, String> {
        if intersections.is_empty() {
            return Err("the map has no intersections".into());
        }
        let mut nodes = HashMap::new();
        let mut positions = Vec::new();
        for (node, (id, value)) in (0..).zip(intersections) {
            if nodes.insert(id.clone(), node).is_some() {
                return Err(format!("intersection {id} is listed twice"));
            }
            positions.push(self.position(*value).map_err(|e| format!("intersection {id}: {e}"))?);
        }
        let mut pairs = Vec::new();
        let mut listed = vec![false; intersections.len()];
        for (id, value) in roads {
            let fault = |cause| format!("the roads from intersection {id}: {cause}");
            let node = |id: &IntersectionId| {
                nodes
                    .get(id)
                    .copied()
                    .ok_or_else(|| fault(format!("there is no intersection {id}")))
            };
            for neighbour in self.neighbours(*value).map_err(fault)? {
                pairs.push((node(id)?, node(&self.id(neighbour).map_err(fault)?)?));
            }
            if nodes.get(id).is_some_and(|&n| std::mem::replace(&mut listed[n as usize], true)) {
                return Err(fault("they are listed twice".into()));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(IntersectionMap {
            ids: intersections.iter().map(|entry| entry.0.clone()).collect(),
            roads: Groups::from_pairs(positions.len(), pairs.into_iter()),
            nodes,
            positions,
            index: OnceLock::new(),
        })
    }

    fn entries(&self, value: Ref, name: &str) -> Result<Entries, String> {
        match &self.data[value] {
            Value::List(items) => {
                Ok((0..).map(IntersectionId::Number).zip(items.clone()).collect())
            }
            Value::Table(entries) => {
                entries.iter().map(|&[key, value]| Ok((self.id(key)?, value))).collect()
            }
            _ => Err(format!("expected a list or an object, not {}", self.data.describe(value))),
        }
        .map_err(|cause| format!("{name}: {cause}"))
    }

    /// A short list is more likely a list of edges, or has lost an entry, than meant as it reads.
    fn roads_for(&self, intersections: &Entries, roads: Ref) -> Result<Entries, String> {
        if let Value::List(list) = &self.data[roads] {
            let has_entry = |id: &IntersectionId| matches!(id, IntersectionId::Number(n) if (0..list.len() as i64).contains(n));
            if let Some((id, _)) = intersections.iter().find(|entry| !has_entry(&entry.0)) {
                return Err(format!(
                    "roads: no entry for intersection {id}; as a list, roads[i] holds the \
                     neighbours of intersection i, from 0"
                ));
            }
        }
        self.entries(roads, "roads")
    }

    fn connections(&mut self, intersections: &Entries) -> Result<Entries, String> {
        let mut roads = Vec::new();
        for (id, value) in intersections {
            let missing =
                || format!("intersection {id} has no \"connections\", nor the map \"roads\"");
            roads.push((id.clone(), self.field(*value, "connections")?.ok_or_else(missing)?));
        }
        Ok(roads)
    }

    fn neighbours(&mut self, value: Ref) -> Result<Vec<Ref>, String> {
        let neighbours = match &self.data[value] {
            Value::List(items) => items.clone(),
            Value::Table(edges) if self.is_networkx => edges.iter().map(|edge| edge[0]).collect(),
            _ => return Err(format!("expected a list of ids, not {}", self.data.describe(value))),
        };
        self.spend(neighbours.len()).map(|()| neighbours)
    }

    fn id(&self, value: Ref) -> Result<IntersectionId, String> {
        match self.data[value] {
            Value::Integer(number) => Ok(number.into()),
            Value::Float(number) if f64::from(number as i32) == number => {
                Ok((number as i64).into())
            }
            Value::Text(ref text) => Ok(text.as_str().into()),
            _ => {
                Err(format!("an id is a whole number or a name, not {}", self.data.describe(value)))
            }
        }
    }

    fn position(&mut self, value: Ref) -> Result<[f64; 2], String> {
        let value = self.field(value, "pos")?.unwrap_or(value);
        match &self.data[value] {
            Value::List(pair) if pair.len() == 2 => {
                Ok([self.coordinate("x", pair[0])?, self.coordinate("y", pair[1])?])
            }
            Value::Table(_) => Err("it has no \"pos\": [x, y]".into()),
            _ => Err(format!("a position is [x, y], not {}", self.data.describe(value))),
        }
    }

    fn coordinate(&self, axis: &str, value: Ref) -> Result<f64, String> {
        match self.data[value] {
            Value::Integer(number) => Ok(number as f64),
            Value::Float(number) if number.abs() <= MAX_PLANAR_COORDINATE => Ok(number),
            Value::Float(number) if !number.is_nan() => {
                Err(format!("{axis} is {number:e}, past the limit of {MAX_PLANAR_COORDINATE:e}"))
            }
            _ => Err(format!("{axis} is {}, not a number", self.data.describe(value))),
        }
    }

    fn field(&mut self, table: Ref, name: &str) -> Result<Option<Ref>, String> {
        if let Value::Table(entries) = &self.data[table] {
            self.spend(entries.len())?;
        }
        Ok(self.data.field(table, &[name]))
    }

    fn spend(&mut self, items: usize) -> Result<(), String> {
        self.work += items;
        check_count(self.work)
    }
}
