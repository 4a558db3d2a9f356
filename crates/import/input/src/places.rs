//! A list of places with ids, from a table or GeoJSON.

use std::io::Read;
use std::sync::Arc;

use crate::limits::{
    MAX_PLAN_CELLS, MAX_PLAN_TASKS, MAX_PLAN_TEXT_BYTES, MAX_PLAN_VEHICLES, MAX_TABLE_CELLS,
    MAX_TABLE_PLACES, MAX_TABLE_TEXT_BYTES,
};
use rayon::prelude::*;
use route_graph::{Error, LatLon};
use serde_json::Value;

use crate::address_columns::AddressColumns;
use crate::cells::{self, Flaw, excerpt};
use crate::columns::{Column, read_header};
use crate::dates::DateOrder;
use crate::heading::{self, Heading};
use crate::ids::{self, IdNotice};
use crate::location::{Locate, Location};
use crate::place::{Entry, Field};
use crate::reader::TableInput;
use crate::sheet::Sheet;
use crate::{features, geojson};

pub const POINT_COLUMNS: [Column; 2] = [Column::LAT, Column::LON];
pub const ADDRESS_COLUMNS: [Column; 1] = [Column::ADDRESS];

const OF_END: &[&str] = &["end", "to", "finish", "dest", "destination", "return"];
/// As [`OF_END`], with the words for an address that is the depot only if nothing else is.
const OF_OTHERS: &[&str] =
    &["end", "to", "finish", "dest", "destination", "return", "home", "driver", "owner", "billing"];
/// The ways to give a vehicle's depot, the first by coordinates and the others in words.
const DEPOT_LAYOUTS: &[&[Column]] = &[
    &[Column::LAT.without(OF_END), Column::LON.without(OF_END)],
    &[Column::ADDRESS.without(OF_OTHERS)],
    &[Column::named("depot", true, &["depot", "base", "home", "garage", "startdepot", "location"])],
    &[Column::named("start", true, &["start", "from", "origin", "startlocation"])],
    &[Column::ADDRESS.without(OF_END)],
];
/// Nothing is delivered to where the bill goes.
const ORDER_LAYOUTS: &[&[Column]] = &[
    &POINT_COLUMNS,
    &[Column::ADDRESS.without(&["bill", "billing", "invoice", "invoicing"])],
    &[Column::named("ship_to", true, &["shipto", "deliverto"])],
];
const VEHICLE_IDS: &[&str] = &[
    "id",
    "vehicle_id",
    "vehicle",
    "van",
    "truck",
    "lorry",
    "registration",
    "plate",
    "name",
    "driver",
];

/// The sources, destinations or stops of a question.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The file's name, for messages.
    pub name: String,
    /// In the file's order.
    pub entries: Vec<Entry>,
    /// Whether they are given in words.
    pub has_addresses: bool,
    /// What the user should know about where the ids come from.
    pub id_notice: Option<IdNotice>,
    /// Whether its numbers are likely to be written as `1.234,5`.
    pub(crate) has_decimal_comma: bool,
    /// How its dates are to be read, if the user has said.
    pub(crate) date_order: Option<DateOrder>,
    /// The property that holds the ids of GeoJSON.
    pub(crate) id_name: String,
    /// `line` or `feature`: what the entries' positions count.
    unit: &'static str,
    /// The names of the columns, or of the first feature's properties.
    columns: Vec<Vec<u8>>,
}

/// What the places of a list are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Any,
    Orders,
    /// Each is at its depot.
    Vehicles,
}

impl Role {
    /// Fails if a list is too long, or has too many cells or too much text in them.
    fn check(self, places: usize, cells: usize, bytes: usize) -> Result<(), String> {
        let (whole, most, things) = match self {
            Self::Any => ("a table may have", MAX_TABLE_PLACES, "places"),
            Self::Orders => ("a plan has", MAX_PLAN_TASKS, "stops"),
            Self::Vehicles => ("a plan has", MAX_PLAN_VEHICLES, "vehicles"),
        };
        let (most_cells, most_bytes) = match self {
            Self::Any => (MAX_TABLE_CELLS, MAX_TABLE_TEXT_BYTES),
            _ => (MAX_PLAN_CELLS, MAX_PLAN_TEXT_BYTES),
        };
        match (places > most, cells > most_cells || bytes > most_bytes) {
            (true, _) => Err(format!("{whole} at most {most} {things}")),
            (_, true) => Err(format!(
                "a table of {things} may have at most {most_cells} cells, and {} MiB of text in them",
                most_bytes >> 20
            )),
            _ => Ok(()),
        }
    }
}

impl Places {
    /// Reads a table or GeoJSON, with the ids from the first of `id_columns` that it has, if any.
    pub fn read(
        name: &str,
        input: TableInput<'_>,
        id_columns: &[&str],
        role: Role,
    ) -> Result<Self, Error> {
        let (is_geojson, mut input) =
            geojson::sniff(input).map_err(|cause| Error::file(name, cause))?;
        input.reader.role = role;
        let id_columns = if role == Role::Vehicles { VEHICLE_IDS } else { id_columns };
        let date_order = input.reader.date_order;
        let mut places = Self { name: name.into(), date_order, ..Self::default() };
        if is_geojson {
            let read = places.read_geojson(input.bytes, id_columns, role);
            read.map_err(|cause| Error::file(name, cause))?;
        } else {
            places.read_table(input, id_columns, role)?;
        }
        Ok(places)
    }

    /// Places that a program gives. One that has no id gets its index.
    pub fn new(name: &str, mut entries: Vec<Entry>) -> Self {
        for (position, entry) in entries.iter_mut().enumerate() {
            entry.position = position;
            if !entry.has_own_id {
                entry.id = position.to_string().into();
            }
        }
        let has_addresses = entries.iter().any(|entry| entry.location.is_named());
        Self { name: name.into(), entries, has_addresses, unit: "index", ..Self::default() }
    }

    /// Whether any has an address that is yet to be looked up.
    pub fn has_texts(&self) -> bool {
        self.has_addresses
            && self.entries.iter().any(|entry| matches!(entry.location, Location::Words(_)))
    }

    /// Whether all ids and own columns are UTF-8.
    pub fn is_utf_8(&self) -> bool {
        let cells = self.entries.iter().flat_map(|entry| &entry.fields).map(|field| &*field.cell);
        let ids = self.entries.iter().map(|entry| &*entry.id);
        ids.chain(cells).all(|text| str::from_utf8(text).is_ok())
    }

    /// Looks up their addresses, on all cores.
    pub fn locate(&mut self, locate: Locate<'_>) {
        self.entries.par_iter_mut().for_each(|entry| entry.location.locate(locate));
    }

    /// Fails unless each of `id_columns` is in one of the `lists`.
    pub fn check_id_columns(lists: &[Self], id_columns: &[&str]) -> Result<(), Error> {
        let is_missing =
            |name: &&&str| lists.iter().all(|list| heading::find(&list.columns, name).is_none());
        match id_columns.iter().find(is_missing).zip(lists.first()) {
            Some((name, list)) => Err(heading::no_such_column(&list.name, &list.columns, name)),
            None => Ok(()),
        }
    }

    /// Where an entry is in its file, such as `line 3`.
    pub fn origin(&self, entry: &Entry) -> String {
        format!("{} {}", self.unit, entry.position)
    }

    fn read_table(
        &mut self,
        input: TableInput<'_>,
        id_columns: &[&str],
        role: Role,
    ) -> Result<(), Error> {
        let are_vehicles = role == Role::Vehicles;
        let layouts = match role {
            Role::Vehicles => DEPOT_LAYOUTS,
            Role::Orders => ORDER_LAYOUTS,
            Role::Any => &[&POINT_COLUMNS[..], &ADDRESS_COLUMNS],
        };
        let mut sheet = Sheet::with_layouts(&self.name, input, layouts)?;
        (self.unit, self.has_addresses) = ("line", sheet.layout > 0);
        self.name.clone_from(&sheet.name);
        self.columns.clone_from(&sheet.header);
        self.has_decimal_comma = sheet.decimal_mark() == ',';
        let (address, is_in_words) = (sheet.address(0, &[]), self.has_addresses);
        // A day's sheet often has coordinates for only those places that are hard to find.
        let spare =
            (role != Role::Any && !is_in_words).then(|| read_header(layouts[1], &sheet.header));
        let spare = spare.filter(|it| it.fault.is_none()).and_then(|it| it.indexes[0]);
        let spare = spare.map(|main| AddressColumns::of(&sheet.header, main, &[]));
        let mut candidates = ids::candidates(&sheet.header, id_columns);
        // Many vehicles share a depot, so its name tells none apart.
        candidates.retain(|&at| !(are_vehicles && sheet.indexes.contains(&Some(at))));
        let mut ids: Vec<Vec<Vec<u8>>> = vec![Vec::new(); candidates.len()];
        // Which of several candidates holds the ids shows only at the end.
        let is_own =
            |&at: &usize| candidates != [at] && (is_in_words || !sheet.indexes.contains(&Some(at)));
        let own = (0..sheet.header.len()).filter(is_own);
        let own: Vec<_> = own.map(|at| (at, Arc::from(sheet.header[at].trim_ascii()))).collect();
        let mut bytes = 0;
        while let Some(row) = sheet.next_row(true)? {
            let count = self.entries.len() + 1;
            bytes += row.cells.iter().map(Vec::len).sum::<usize>();
            role.check(count, count * own.len(), bytes)
                .map_err(|cause| sheet.error(row.line, cause))?;
            let cell = |column| sheet.cell(&row, column);
            let location = match (sheet.check_width(&row), &spare) {
                (Err(cause), _) => Location::flawed(cause),
                _ if is_in_words => address.location(|at| row.cell(at)),
                (_, Some(spare)) if cell(0).is_empty() && cell(1).is_empty() => {
                    self.has_addresses = true;
                    spare.location(|at| row.cell(at))
                }
                _ => cells::place(cell(0), cell(1)).into(),
            };
            candidates.iter().zip(&mut ids).for_each(|(&at, ids)| ids.push(row.cell(at).into()));
            let fields =
                own.iter().map(|(at, name)| Field::new(Arc::clone(name), row.cell(*at))).collect();
            self.entries.push(Entry { fields, position: row.line, ..location.into() });
        }
        let ids = if candidates.is_empty() {
            self.id_notice = Some(IdNotice::Numbered);
            (1..=self.entries.len()).map(|number| number.to_string().into()).collect()
        } else {
            let names = candidates.iter().map(|&index| sheet.header[index].trim_ascii());
            let (chosen, ids, notice) = ids::choose(names.zip(ids).collect());
            self.id_notice = notice;
            let taken = own.iter().position(|&(at, _)| at == candidates[chosen]);
            for entry in &mut self.entries {
                entry.has_own_id = true;
                if let Some(taken) = taken {
                    entry.fields =
                        [&entry.fields[..taken], &entry.fields[taken + 1..]].concat().into();
                }
            }
            ids
        };
        self.entries.iter_mut().zip(ids).for_each(|(entry, id)| entry.id = id);
        Ok(())
    }

    fn read_geojson(
        &mut self,
        input: impl Read,
        id_columns: &[&str],
        role: Role,
    ) -> Result<(), String> {
        self.unit = "feature";
        let (mut source, mut numbered, mut cells, mut bytes) = (None, 0, 0, 0);
        features::for_each(input, &mut |feature| {
            let position = self.entries.len() + 1;
            cells += feature["properties"].as_object().map_or(0, |properties| properties.len());
            let key = source.get_or_insert_with(|| self.id_property(feature, id_columns));
            let mut properties = feature["properties"].as_object().into_iter().flatten();
            let own = properties.find(|(name, id)| name.eq_ignore_ascii_case(key) && !id.is_null());
            let rest = feature["properties"].as_object().into_iter().flatten();
            let rest = rest.filter(|(name, _)| !name.eq_ignore_ascii_case(key));
            let fields: Box<[_]> =
                rest.map(|(name, value)| Field::of_property(name, value)).collect();
            let given = own.map_or(&feature["id"], |(_, id)| id);
            let id = match given {
                Value::Null => {
                    numbered += 1;
                    position.to_string()
                }
                Value::String(id) => id.clone(),
                other => other.to_string(),
            };
            bytes +=
                id.len() + fields.iter().map(|it| it.name.len() + it.cell.len()).sum::<usize>();
            role.check(position, cells, bytes)?;
            let location = point(geojson::geometry(feature)).into();
            self.entries.push(Entry {
                id: id.into(),
                has_own_id: !given.is_null(),
                location,
                fields,
                position,
            });
            Ok(())
        })?;
        self.id_name = source.unwrap_or_default();
        match numbered {
            0 => {}
            all if all == self.entries.len() => self.id_notice = Some(IdNotice::Numbered),
            _ => self.id_notice = Some(IdNotice::PartlyNumbered),
        }
        Ok(())
    }

    /// The property that holds the ids, as the first feature shows. A feature's own id comes before
    /// any but `id` and one that is asked for.
    fn id_property(&mut self, first: &Value, id_columns: &[&str]) -> String {
        let names = first["properties"].as_object().into_iter().flatten();
        self.columns = names.map(|(name, _)| name.clone().into()).collect();
        let is_asked_for =
            id_columns.iter().any(|name| heading::find(&self.columns, name).is_some());
        let candidates = ids::candidates(&self.columns, id_columns);
        let mut names = candidates.iter().map(|&index| &self.columns[index]);
        let Some(best) = names.next() else { return "id".into() };
        let looseness = Heading::new(best).looseness_as_id();
        if !is_asked_for && looseness != Some(0) && !first["id"].is_null() {
            let taken = "the features' own".into();
            let notice = IdNotice::Chosen { taken, rival: excerpt(best) };
            self.id_notice = Some(notice).filter(|_| looseness == Some(Heading::THINGS_ID));
            return "id".into();
        }
        let chosen =
            |rival: &Vec<u8>| IdNotice::Chosen { taken: excerpt(best), rival: excerpt(rival) };
        self.id_notice = names.next().map(chosen);
        String::from_utf8_lossy(best).into()
    }
}

fn point(geometry: &Value) -> Result<LatLon, Flaw> {
    let position = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        (Some("Point"), position) => position,
        // A shapefile's points often come out so.
        (Some("MultiPoint"), Value::Array(positions)) if positions.len() == 1 => &positions[0],
        _ => return Err(String::from("its geometry is not one point").into()),
    };
    let [lon, lat] = geojson::position(position)?;
    cells::place_at(lat, lon)
}
