//! What a search for a name found.

use std::io::{self, Write};

use route_graph::digits::tenths;
use route_names::Found;
use serde_json::{Value, json};

use crate::geojson::{collection, feature, position};
use crate::tables::cells::push_text;

pub fn geojson(found: &[Found]) -> Value {
    let point = |found: &Found| {
        let mut properties = json!({
            "label": found.label,
            "kind": found.kind.name(),
            "category": Some(&found.category).filter(|category| !category.is_empty()),
            "osm_type": found.osm_type,
            "osm_id": found.osm_id,
            "street_id": found.street,
            "notices": found.notices(),
            "status": found.status(),
        });
        if let Some(metres) = found.distance_m {
            properties["distance_m"] = tenths(metres).into();
        }
        feature("Point", position(found.place), properties)
    };
    collection(found.iter().map(point).collect())
}

pub fn write_csv(mut out: impl Write, found: &[Found]) -> io::Result<()> {
    let mut rows = b"label,kind,category,osm_type,osm_id,lat,lon,notices\n".to_vec();
    for found in found {
        push_text(&mut rows, found.label.as_bytes());
        write!(rows, ",{},", found.kind.name())?;
        push_text(&mut rows, found.category.as_bytes());
        write!(rows, ",{},{},{},", found.osm_type, found.osm_id, found.place)?;
        push_text(&mut rows, found.notices().join("; ").as_bytes());
        rows.push(b'\n');
    }
    out.write_all(&rows)
}
