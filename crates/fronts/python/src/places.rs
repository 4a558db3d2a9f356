//! Lists of places, and the columns of a table that hold them.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use route_formats::tables::cells::push_text;
use route_input::cells::place_at;
use route_input::places::{ADDRESS_COLUMNS, POINT_COLUMNS};
use route_input::sheet::Sheet;
use route_input::spot::Spot;
use route_router::{Error, LatLon, Map, Trips, Waypoint};

use crate::array::{Array, floats};
use crate::errors::raise;
use crate::work;

#[pyclass(frozen)]
pub struct Places(pub route_router::Places);

#[pymethods]
impl Places {
    /// From pairs of latitude and longitude.
    #[staticmethod]
    fn of_degrees(py: Python<'_>, name: &str, degrees: &[u8]) -> Self {
        let (lats, lons) = (floats(degrees).step_by(2), floats(degrees).skip(1).step_by(2));
        let spot = |(lat, lon): (f64, f64)| match lat.is_nan() || lon.is_nan() {
            true => Spot::flawed("a coordinate is NaN".to_owned()),
            false => place_at(lat, lon).into(),
        };
        py.detach(|| Self(route_router::Places::of_spots(name, lats.zip(lons).map(spot))))
    }

    /// From names, addresses, or coordinates in words.
    #[staticmethod]
    fn of_texts(name: &str, texts: Vec<String>) -> Self {
        let spots = texts.iter().map(|text| Spot::address(&[text.trim().as_bytes()]));
        Self(route_router::Places::of_spots(name, spots))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, id_column: Option<&str>) -> PyResult<Self> {
        work::run(py, 0, None, |_, _| {
            let file = File::open(&path).map_err(|cause| Error::file(&path, cause))?;
            let name = path.display().to_string();
            match id_column {
                Some(column) => route_router::Places::read_with_ids(&name, file, column),
                None => route_router::Places::read(&name, file),
            }
        })
        .map(Self)
    }

    fn with_ids(&self, ids: Vec<String>) -> Self {
        let mut places = self.0.clone();
        places.entries.iter_mut().zip(ids).for_each(|(entry, id)| entry.id = id.into());
        Self(places)
    }

    fn ids(&self) -> Vec<String> {
        self.0.iter().map(|(id, _)| id.into()).collect()
    }

    /// Latitudes and longitudes in turn, with NaN for a place that has none.
    fn degrees(&self) -> Array {
        let pair = |place: Option<LatLon>| place.map_or([f64::NAN; 2], |at| [at.lat(), at.lon()]);
        self.0.iter().flat_map(|(_, place)| pair(place)).collect()
    }

    /// What each address was taken for, once they have been looked up.
    fn labels(&self) -> Option<Vec<&str>> {
        self.0
            .has_addresses
            .then(|| self.0.entries.iter().map(|entry| entry.spot.label()).collect())
    }

    /// Why there is no place at all, if there are entries and each is unreadable.
    fn hopeless(&self) -> Option<String> {
        let first = self.0.entries.first()?;
        let Spot::Flawed(flaw) = &first.spot else { return None };
        let all = self.0.entries.iter().all(|entry| matches!(entry.spot, Spot::Flawed(_)));
        all.then(|| format!("{}: {}: {}", self.0.name, self.0.origin(first), flaw.cause))
    }

    fn __len__(&self) -> usize {
        self.0.entries.len()
    }
}

impl Places {
    /// Every place, or the error of the first that is none.
    pub fn waypoints(&self, map: &Map) -> Result<Vec<Waypoint>, Error> {
        let spots = self.0.entries.iter().map(|entry| &entry.spot).enumerate();
        let text = |(index, spot): (usize, &Spot)| match spot {
            Spot::Flawed(flaw) => {
                let message = format!("{}: index {index}: {}", self.0.name, flaw.cause);
                Err(Error::usage(message).at_place(index))
            }
            Spot::Words(text) => Ok(Err(text.to_string())),
            known => Ok(known.waypoint().map_err(|_| String::new())),
        };
        let places: Vec<_> = spots.map(text).collect::<Result<_, _>>()?;
        if places.iter().all(Result::is_ok) {
            return Ok(places.into_iter().flatten().collect());
        }
        let texts = places
            .into_iter()
            .map(|place| place.map_or_else(|text| text, |at| at.place.to_string()));
        let located = map.locate_all(&texts.collect::<Vec<_>>())?;
        Ok(located.into_iter().map(|place| place.waypoint).collect())
    }
}

fn header(names: &[String]) -> Vec<u8> {
    let mut line = Vec::new();
    for name in names {
        push_text(&mut line, name.as_bytes());
        line.push(b',');
    }
    line
}

/// Whether a table with these column names has addresses, and the indexes of its latitude and
/// longitude, or of its address, house number and town.
#[pyfunction]
pub fn place_columns(name: &str, names: Vec<String>) -> PyResult<(bool, Vec<Option<usize>>)> {
    let header = header(&names);
    let sheet = Sheet::with_layouts(name, &header[..], &[&POINT_COLUMNS, &ADDRESS_COLUMNS]);
    let sheet = sheet.map_err(|error| raise(Error::usage(error)))?;
    Ok((sheet.layout == 1, sheet.indexes))
}

/// The index of the obvious column of ids.
#[pyfunction]
pub fn id_column(names: Vec<String>) -> Option<usize> {
    route_input::ids::candidates(&names, &[]).first().copied()
}

/// The indexes of a table's four coordinates, or of its two addresses.
#[pyfunction]
pub fn trip_columns(names: Vec<String>) -> PyResult<Vec<usize>> {
    let header = header(&names);
    let trips = Trips::read("trips", &header[..]).map_err(|error| raise(Error::usage(error)))?;
    Ok(trips.sheet.indexes.into_iter().flatten().collect())
}
