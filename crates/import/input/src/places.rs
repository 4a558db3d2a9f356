//! A list of places with ids, from CSV or GeoJSON.

use std::borrow::Cow;
use std::io::Read;

use rayon::prelude::*;
use route_graph::limits::MAX_TABLE_PLACES;
use route_graph::{Error, LatLon, Waypoint};
use serde_json::Value;

use crate::cells::{self, Flaw, excerpt};
use crate::columns::Column;
use crate::heading::{self, Heading};
use crate::ids::{self, IdNotice};
use crate::sheet::Sheet;
use crate::spot::{Locate, Spot};
use crate::{geojson, open};

pub const POINT_COLUMNS: [Column; 2] = [Column::LAT, Column::LON];
pub const ADDRESS_COLUMNS: [Column; 3] = [Column::ADDRESS, Column::HOUSE_NUMBER, Column::CITY];

/// The sources, destinations or stops of a question.
#[derive(Clone, Default)]
pub struct Places {
    /// The file's name, for messages.
    #[doc(hidden)]
    pub name: String,
    /// In the file's order.
    #[doc(hidden)]
    pub entries: Vec<Entry>,
    /// Whether they are given in words.
    #[doc(hidden)]
    pub has_addresses: bool,
    /// What the user should know about where the ids come from.
    #[doc(hidden)]
    pub id_notice: Option<IdNotice>,
    /// `line` or `feature`: what the entries' positions count.
    unit: &'static str,
    /// The names of the columns, or of the first feature's properties.
    columns: Vec<Vec<u8>>,
}

/// One of [`Places`].
#[derive(Clone)]
pub struct Entry {
    /// As the file has it, in any encoding.
    pub id: Vec<u8>,
    /// Where it is.
    pub spot: Spot,
    position: usize,
}

fn too_many() -> String {
    format!("a table may have at most {MAX_TABLE_PLACES} places")
}

impl Places {
    /// Reads CSV with `lat` and `lon` or with `address`, or GeoJSON points. `name` is for messages.
    ///
    /// Ids come from the obvious column, or else count from 1. A place that cannot be read keeps its
    /// position in the list.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        Self::read_preferring(name, input, &[])
    }

    /// [`Places::read`], with the ids from a column or property that it must have.
    pub fn read_with_ids(name: &str, input: impl Read, id_column: &str) -> Result<Self, Error> {
        let places = Self::read_preferring(name, input, &[id_column])?;
        Self::check_id_columns(&[&places], &[id_column]).map(|()| places)
    }

    /// [`Places::read`], with the ids from the first of `id_columns` that it has, if any.
    #[doc(hidden)]
    pub fn read_preferring(
        name: &str,
        input: impl Read,
        id_columns: &[&str],
    ) -> Result<Self, Error> {
        const SNIFFED_BYTES: u64 = 1024;
        let sniffed = open::decoded(input).and_then(|input| open::peek(input, SNIFFED_BYTES));
        let (start, input) = sniffed.map_err(|cause| Error::file(name, cause))?;
        let mut places = Self { name: name.into(), ..Self::default() };
        if start.trim_ascii_start().starts_with(b"{") {
            places.read_geojson(input, id_columns).map_err(|cause| Error::file(name, cause))?;
        } else {
            places.read_csv(input, id_columns)?;
        }
        Ok(places)
    }

    /// Places that a program gives. Their ids are their indexes, and `name` is for messages.
    pub fn new(name: &str, places: impl IntoIterator<Item = impl Into<Waypoint>>) -> Self {
        Self::of_spots(name, places.into_iter().map(|place| place.into().into()))
    }

    #[doc(hidden)]
    pub fn of_spots(name: &str, spots: impl Iterator<Item = Spot>) -> Self {
        let entry = |(position, spot): (usize, Spot)| Entry {
            id: position.to_string().into(),
            spot,
            position,
        };
        let entries: Vec<_> = spots.enumerate().map(entry).collect();
        let has_addresses = entries.iter().any(|entry| matches!(entry.spot, Spot::Words(_)));
        Self { name: name.into(), entries, has_addresses, unit: "index", ..Self::default() }
    }

    /// These places with their addresses looked up, on all cores.
    #[doc(hidden)]
    pub fn located(&self, locate: Locate<'_>) -> Cow<'_, Self> {
        let mut places = Cow::Borrowed(self);
        if self.has_addresses {
            places.to_mut().entries.par_iter_mut().for_each(|entry| entry.spot.locate(locate));
        }
        places
    }

    /// Fails unless each of `id_columns` is in one of the `lists`.
    #[doc(hidden)]
    pub fn check_id_columns(lists: &[&Self], id_columns: &[&str]) -> Result<(), Error> {
        let is_missing =
            |name: &&&str| lists.iter().all(|list| heading::find(&list.columns, name).is_none());
        match id_columns.iter().find(is_missing).zip(lists.first()) {
            Some((name, list)) => Err(heading::no_such_column(&list.name, &list.columns, name)),
            None => Ok(()),
        }
    }

    /// Each id with its place, if that could be read.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cow<'_, str>, Option<LatLon>)> {
        self.entries.iter().map(|Entry { id, spot, .. }| {
            (String::from_utf8_lossy(id), spot.waypoint().ok().map(|found| found.place))
        })
    }

    /// Where an entry is in its file, such as `line 3`.
    #[doc(hidden)]
    pub fn origin(&self, entry: &Entry) -> String {
        format!("{} {}", self.unit, entry.position)
    }

    fn read_csv(&mut self, input: impl Read, id_columns: &[&str]) -> Result<(), Error> {
        let mut sheet =
            Sheet::with_layouts(&self.name, input, &[&POINT_COLUMNS, &ADDRESS_COLUMNS])?;
        (self.unit, self.has_addresses) = ("line", sheet.layout == 1);
        self.columns.clone_from(&sheet.header);
        let candidates = ids::candidates(&sheet.header, id_columns);
        let mut ids: Vec<Vec<Vec<u8>>> = vec![Vec::new(); candidates.len()];
        while let Some(row) = sheet.next_row(true)? {
            if self.entries.len() == MAX_TABLE_PLACES {
                return Err(sheet.error(row.line, too_many()));
            }
            let cell = |column| sheet.cell(&row, column);
            let spot = match sheet.check_width(&row) {
                Err(cause) => Spot::flawed(cause),
                Ok(()) if self.has_addresses => Spot::address(&[0, 1, 2].map(cell)),
                Ok(()) => cells::place(cell(0), cell(1)).into(),
            };
            candidates.iter().zip(&mut ids).for_each(|(&at, ids)| ids.push(row.cell(at).into()));
            self.entries.push(Entry { id: Vec::new(), spot, position: row.line });
        }
        let ids = if candidates.is_empty() {
            self.id_notice = Some(IdNotice::Numbered);
            (1..=self.entries.len()).map(|number| number.to_string().into()).collect()
        } else {
            let names = candidates.iter().map(|&index| sheet.header[index].trim_ascii());
            let (ids, notice) = ids::choose(names.zip(ids).collect());
            self.id_notice = notice;
            ids
        };
        self.entries.iter_mut().zip(ids).for_each(|(entry, id)| entry.id = id);
        Ok(())
    }

    fn read_geojson(&mut self, input: impl Read, id_columns: &[&str]) -> Result<(), String> {
        self.unit = "feature";
        let (mut source, mut numbered) = (None, 0);
        geojson::for_each(input, |feature| {
            if self.entries.len() == MAX_TABLE_PLACES {
                return Err(too_many());
            }
            let position = self.entries.len() + 1;
            let key = source.get_or_insert_with(|| self.id_property(feature, id_columns));
            let mut properties = feature["properties"].as_object().into_iter().flatten();
            let own = properties.find(|(name, id)| name.eq_ignore_ascii_case(key) && !id.is_null());
            let id = match own.map_or(&feature["id"], |(_, id)| id) {
                Value::Null => {
                    numbered += 1;
                    position.to_string()
                }
                Value::String(id) => id.clone(),
                other => other.to_string(),
            };
            let spot = point(geojson::geometry(feature)).into();
            self.entries.push(Entry { id: id.into(), spot, position });
            Ok(())
        })?;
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
