//! The map's own places as CSV and GeoJSON.

use std::borrow::Cow;
use std::io::{self, Write};

use route_graph::{ATTRIBUTION, Catalog, Listed, PlaceFilter};
use serde_json::json;

use crate::geojson::{feature, position};

/// The columns that CSV always has.
pub const COLUMNS: [&str; 6] = ["id", "name", "lat", "lon", "osm_type", "osm_id"];

fn id(place: &Listed<'_>) -> String {
    format!("{}/{}", place.osm_type.name(), place.osm_id)
}

/// In a list of addresses, one with no name goes by its address.
fn name<'a>(place: &Listed<'a>, is_address: bool) -> Option<Cow<'a, str>> {
    let address = || {
        let first_of = |keys: [&str; 2]| keys.into_iter().find_map(|key| place.get(key));
        let house = first_of(["addr:housenumber", "addr:housename"]).filter(|_| is_address)?;
        let street = first_of(["addr:street", "addr:place"]);
        Some(street.map_or(house.into(), |street| format!("{street} {house}").into()))
    };
    place.get("name").map(Cow::from).or_else(address)
}

/// Writes [`COLUMNS`], and then one for each of `keys`. `push_text` appends a cell.
pub fn write_csv(
    catalog: &Catalog,
    filter: &PlaceFilter,
    keys: &[&str],
    push_text: fn(&mut Vec<u8>, &[u8]),
    mut out: impl Write,
) -> io::Result<()> {
    let (mut row, is_address) = (Vec::from(COLUMNS.join(",")), filter.has_addresses());
    let mut end_row = |row: &mut Vec<u8>, cells: &mut dyn Iterator<Item = &str>| {
        for cell in cells {
            row.push(b',');
            push_text(row, cell.as_bytes());
        }
        row.push(b'\n');
        out.write_all(row).map(|()| row.clear())
    };
    end_row(&mut row, &mut keys.iter().copied())?;
    catalog.select(filter).try_for_each(|place| {
        write!(row, "{},", id(&place))?;
        push_text(&mut row, name(&place, is_address).unwrap_or_default().as_bytes());
        write!(row, ",{},{},{}", place.point.lat_lon(), place.osm_type.name(), place.osm_id)?;
        end_row(&mut row, &mut keys.iter().map(|key| place.get(key).unwrap_or_default()))
    })
}

/// Writes a Point for each place, whose properties end with its tags.
pub fn write_geojson(
    catalog: &Catalog,
    filter: &PlaceFilter,
    mut out: impl Write,
) -> io::Result<()> {
    let (credit, is_address) = (json!(ATTRIBUTION), filter.has_addresses());
    write!(out, r#"{{"type":"FeatureCollection","attribution":{credit},"features":["#)?;
    for (index, place) in catalog.select(filter).enumerate() {
        let mut properties = json!({
            "id": id(&place),
            "name": name(&place, is_address),
            "osm_type": place.osm_type.name(),
            "osm_id": place.osm_id,
        });
        for &(key, value) in place.tags.iter().filter(|(key, _)| !COLUMNS.contains(key)) {
            properties[key] = value.into();
        }
        let point = feature("Point", position(place.point.lat_lon()), properties);
        write!(out, "{}\n{point}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"\n]}\n")
}
