//! Signs that a well-formed file lacks part of its map.
//!
//! PBF has no end marker, so a download that stops between two blocks reads as a smaller map. An
//! Overpass query returns only what it asks for. Neither can be proved, so these are warnings.

use crate::objects::Objects;
use crate::versions::Detail;

/// The sparsest real extracts have a relation for every 150 roads.
const ROADS_WITH_A_RELATION: usize = 300;
/// Among so many roads, some node is a crossing, a signal or a gate.
const ROADS_WITH_A_TAGGED_NODE: usize = 30;
/// Writers end a PBF block at this many objects, so the last block of a whole file is rarely full.
const FULL_BLOCK: usize = 8000;
const FULL_QUERY: &str = "way[highway](BOX)->.w; (.w; node(w.w); rel(bw.w);); out;";

/// What one source holds.
#[derive(Default)]
pub(crate) struct Census {
    is_pbf: bool,
    /// Whether it is an answer from Overpass, by its own word or by its form.
    is_query: bool,
    has_nodes: bool,
    has_tagged_nodes: bool,
    roads: usize,
    relations: usize,
    ends_with_full_block: bool,
}

impl Census {
    pub fn of_xml(file: &Objects) -> Self {
        let has = |detail| file.nodes.iter().any(|node| node.revision.detail == detail);
        let mut census = Self {
            is_query: file.is_from_overpass || has(Detail::Position),
            has_nodes: has(Detail::Full) || has(Detail::Untagged),
            has_tagged_nodes: has(Detail::Full),
            relations: file.relation_count,
            ..Self::default()
        };
        census.count_roads(file);
        census
    }

    pub fn of_pbf() -> Self {
        Self { is_pbf: true, ..Self::default() }
    }

    pub fn count_relations(&mut self, block: &Objects) {
        self.relations += block.relation_count;
        self.ends_with_full_block = block.relation_count == FULL_BLOCK;
    }

    pub fn count_roads(&mut self, block: &Objects) {
        self.roads += block.ways.records().filter(|(way, _)| way.tags.is_road()).count();
    }

    /// What this source seems to lack, and the remedy. `all` are the sources that are merged.
    pub fn warning(&self, all: &[Self]) -> Option<String> {
        if self.is_pbf {
            let is_supplied = all.iter().any(|other| other.relations > 0 && other.roads == 0);
            let sign = if self.ends_with_full_block {
                "it ends with a full block, so turn restrictions may be missing"
            } else if self.relations == 0 && self.roads >= ROADS_WITH_A_RELATION && !is_supplied {
                "it has no relations, so routes obey no turn restrictions"
            } else {
                return None;
            };
            return Some(format!(
                "{sign}; if its download was cut short, fetch it again, and if it was filtered, \
                 keep `r/type=restriction`"
            ));
        }
        let lacks_nodes = (!self.has_nodes || self.roads >= ROADS_WITH_A_TAGGED_NODE)
            && !all.iter().any(|source| source.is_pbf || source.has_tagged_nodes);
        let lacks_relations = (lacks_nodes || self.roads >= ROADS_WITH_A_RELATION)
            && all.iter().all(|source| source.relations == 0);
        let (lacked, ignored) = match (lacks_nodes, lacks_relations) {
            _ if !self.is_query || self.roads == 0 => return None,
            (true, true) => ("relations or tags on nodes", "turn restrictions or barriers"),
            (true, false) => ("tags on nodes", "barriers"),
            (false, true) => ("relations", "turn restrictions"),
            (false, false) => return None,
        };
        Some(format!(
            "it has no {lacked}, so routes obey no {ignored}; in Overpass, ask for them with \
             `{FULL_QUERY}`"
        ))
    }
}
