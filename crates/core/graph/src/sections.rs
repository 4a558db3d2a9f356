//! The network's sections of a prepared file, which every later release must read.

use std::io;

use bytemuck::{Pod, Zeroable};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::groups::Groups;
use crate::heights::Heights;
use crate::ids::Ids;
use crate::manifest::Manifest;
use crate::network::{Network, OsmIds};
use crate::scenery::Scenery;
use crate::tags::TagSets;

/// A record after its id. Format version 1, and some files of version 2, store them so.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct WithId<T>(i64, T);

fn write_with_ids<T: Pod>(
    file: &mut SectionWriter,
    name: &str,
    records: &[T],
    Ids(ids): &Ids,
) -> io::Result<()> {
    file.put(&format!("{name}.records"), records)?;
    ids.write(file, &format!("{name}.ids"))
}

fn read_with_ids<T: Pod + Send + Sync>(
    file: &SectionFile,
    name: &str,
) -> Result<(Array<T>, Ids), StoreError> {
    if !file.has(name) {
        let ids = Ids(Groups::read(file, &format!("{name}.ids"))?);
        return Ok((file.array(&format!("{name}.records"))?, ids));
    }
    let whole = file.array::<WithId<T>>(name)?;
    let (ids, records): (Vec<_>, Vec<_>) = whole.iter().map(|&WithId(id, rest)| (id, rest)).unzip();
    Ok((records.into(), Ids::pack(&ids).ok_or_else(|| StoreError::in_section(name))?))
}

impl Network {
    /// Writes the sections `network.*`.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        write_with_ids(file, "network.junctions", &self.junctions, &self.ids.junctions)?;
        self.exits.write(file, "network.exits")?;
        file.put("network.roads", &self.roads)?;
        file.put("network.shapes.starts", &self.shapes.starts)?;
        write_with_ids(file, "network.shapes", &self.shapes.items, &self.ids.shapes)?;
        write_with_ids(file, "network.ways", &self.ways, &self.ids.ways)?;
        self.way_roads.write(file, "network.way_roads")?;
        file.put("network.restrictions", &self.restrictions)?;
        self.members.write(file, "network.members")?;
        self.tags.strings.write(file, "network.strings")?;
        self.tags.sets.write(file, "network.tag_sets")?;
        self.manifest.write(file)?;
        file.put("network.crossings", &self.crossings)?;
        self.heights.iter().try_for_each(|heights| heights.write(file))?;
        self.scenery.iter().try_for_each(|scenery| scenery.write(file))?;
        file.put("network.import", &[self.import])
    }

    /// Maps what [`Network::write`] wrote.
    pub fn read(file: &SectionFile) -> Result<Self, StoreError> {
        let (junctions, junction_ids) = read_with_ids(file, "network.junctions")?;
        let (points, shape_ids) = read_with_ids(file, "network.shapes")?;
        let (ways, way_ids) = read_with_ids(file, "network.ways")?;
        Ok(Self {
            junctions,
            exits: Groups::read(file, "network.exits")?,
            roads: file.array("network.roads")?,
            shapes: Groups { starts: file.array("network.shapes.starts")?, items: points },
            ways,
            way_roads: Groups::read(file, "network.way_roads")?,
            ids: OsmIds { junctions: junction_ids, shapes: shape_ids, ways: way_ids },
            restrictions: file.array("network.restrictions")?,
            members: Groups::read(file, "network.members")?,
            tags: TagSets {
                strings: Groups::read(file, "network.strings")?,
                sets: Groups::read(file, "network.tag_sets")?,
            },
            import: file.value("network.import")?,
            manifest: Manifest::read(file)?,
            crossings: match file.version() {
                1 => Array::default(),
                _ => file.array("network.crossings")?,
            },
            heights: Heights::read(file)?,
            scenery: Scenery::read(file)?,
            places: None,
            warnings: Vec::new(),
        })
    }
}
