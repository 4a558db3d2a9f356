//! The record of what an import kept, so that a tag that was dropped is never taken for absent.

use std::io;

use route_store::{SectionFile, SectionWriter, StoreError};

const SECTION: &str = "network.manifest";

/// What an import of format version 1 kept, in the form of the section.
const VERSION_1: &str = "\
    way highway:* route:* railway:* public_transport:* man_made:* area:* junction access:* \
    vehicle:* motor_vehicle:* motorcar:* bicycle:* foot:* maxheight:* maxwidth:* maxweight:* hgv:* \
    psv:* bus:* taxi:* motorcycle:* moped:* wheelchair:* hov:* oneway:* cycleway:* sidewalk:* \
    footway:* motorroad:* bicycle_road:* cyclestreet:* segregated:* service:* lanes:* \
    driving_side:* construction:* proposed:* disused:* abandoned:* impassable:* status:* surface:* \
    smoothness:* tracktype:* sac_scale:* mtb:* maxspeed:* source:maxspeed:* zone:* duration:* \
    toll:* tunnel:* bridge:* covered:* ford:* layer:* maxweightrating:* maxlength:* maxaxleload:* \
    ice_road:* winter_road:* seasonal:* indoor:* conveying:* ramp:*\n\
    label name ref int_ref junction:name junction:ref destination destination:forward \
    destination:backward destination:ref destination:ref:forward destination:ref:backward\n\
    node highway kerb bollard sensory locked direction crossing ref barrier:* traffic_signals:* \
    access:* vehicle:* motor_vehicle:* motorcar:* bicycle:* foot:* maxheight:* maxwidth:* \
    maxweight:*\n\
    relation restriction";

/// Which keys and relations an import kept.
///
/// An entry is a key, or `key:*` for the key itself and all that add a colon and more to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The keys of ways' routing tags.
    pub way_keys: Vec<String>,
    /// The keys of ways' names.
    pub label_keys: Vec<String>,
    /// The keys of junctions' tags.
    pub node_keys: Vec<String>,
    /// The kinds of relation that were read: `restriction`, `ferry`, `square` and `route`.
    pub relations: Vec<String>,
}

impl Manifest {
    /// Whether ways have this key among their routing tags wherever the map has it.
    pub fn keeps(&self, key: &str) -> bool {
        let is_of_relations = covers(&["route:bicycle:*", "route:mtb:*", "route:hiking:*"], key);
        covers(&self.way_keys, key) && (!is_of_relations || self.has_signed_routes())
    }

    /// Whether ways have the tags that the import makes of cycle, mountain-bike and hiking routes.
    pub fn has_signed_routes(&self) -> bool {
        self.relations.iter().any(|kind| kind == "route")
    }

    /// Whether junctions have this key wherever the map has it.
    pub fn keeps_on_nodes(&self, key: &str) -> bool {
        covers(&self.node_keys, key)
    }

    /// False for an import of format version 1, also once its file is upgraded. That one lacks
    /// much of what trucks, wheelchairs, dates, lanes and other languages need.
    pub fn is_complete(&self) -> bool {
        self.relations.iter().any(|kind| kind == "square")
    }

    pub(crate) fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        let lists = [&self.way_keys, &self.label_keys, &self.node_keys, &self.relations];
        let lines = ["way", "label", "node", "relation"].into_iter().zip(lists);
        let lines = lines.map(|(title, entries)| format!("{title}\t{}\n", entries.join("\t")));
        file.put(SECTION, lines.collect::<String>().as_bytes())
    }

    pub(crate) fn read(file: &SectionFile) -> Result<Self, StoreError> {
        if file.version() == 1 {
            return Ok(Self::parse(VERSION_1, ' '));
        }
        Ok(Self::parse(&String::from_utf8_lossy(&file.array(SECTION)?), '\t'))
    }

    fn parse(text: &str, separator: char) -> Self {
        let list = |title| {
            let lines = text.lines().filter_map(|line| line.split_once(separator));
            let lists = lines.filter(|line| line.0 == title).map(|line| line.1);
            lists.flat_map(|entries| entries.split(separator)).map(String::from).collect()
        };
        Self {
            way_keys: list("way"),
            label_keys: list("label"),
            node_keys: list("node"),
            relations: list("relation"),
        }
    }
}

fn covers(entries: &[impl AsRef<str>], key: &str) -> bool {
    entries.iter().map(AsRef::as_ref).any(|entry| match entry.strip_suffix(":*") {
        Some(stem) => key.strip_prefix(stem).is_some_and(|s| s.is_empty() || s.starts_with(':')),
        None => entry == key,
    })
}
