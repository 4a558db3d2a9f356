//! Opening, building and searching a map.

use std::path::PathBuf;

use pyo3::prelude::*;
use route_router::{
    Contents, Error, FOUND_FORMATS, Format, Lookups, MapPlaces, OpenOptions, Optimize, write_found,
};

use crate::document::{Document, texts};
use crate::errors::raise;
use crate::places::Places;
use crate::reader::{Input, Reader};
use crate::router::Router;
use crate::settings;
use crate::work::{self, Reporter};

const SAMPLE: &[u8] = include_bytes!("../../../../data/helsinki.osm.pbf");

#[pyclass(frozen)]
pub struct Map(route_router::Map);

#[pymethods]
impl Map {
    /// With no paths, the built-in sample.
    #[new]
    fn new(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        elevation: Vec<PathBuf>,
        in_memory: bool,
        progress: Reporter,
    ) -> PyResult<Self> {
        work::run(py, 0, progress, |control| {
            let map = match paths.is_empty() {
                true => route_router::Map::from_bytes("helsinki.osm.pbf", SAMPLE)?,
                false => OpenOptions::default()
                    .in_memory(in_memory)
                    .with_progress(control.progress())
                    .open(&paths)?,
            };
            if elevation.is_empty() {
                Ok(map)
            } else {
                map.with_progress(control.progress()).with_elevation(&elevation)
            }
        })
        .map(Self)
    }

    fn notices(&self) -> Vec<String> {
        texts(&self.0.notices())
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        work::run(py, 0, None, |_| Ok(self.0.summary()?.to_string()))
    }

    /// South, west, north and east.
    fn bounds(&self, py: Python<'_>) -> PyResult<Option<(f64, f64, f64, f64)>> {
        let bounds = work::run(py, 0, None, |_| self.0.bounds())?;
        Ok(bounds.map(|[low, high]| (low.lat(), low.lon(), high.lat(), high.lon())))
    }

    fn router(&self, py: Python<'_>, keywords: &str, threads: usize) -> PyResult<Router> {
        work::run(py, threads, None, |_| {
            let (request, set_to_now) = settings::request(&self.0, keywords)?;
            Router::new(&self.0, request, set_to_now, threads)
        })
    }

    fn find(
        &self,
        py: Python<'_>,
        text: &str,
        near: Option<&str>,
        count: usize,
    ) -> PyResult<Document> {
        let found = work::run(py, 0, None, |_| {
            let near = near.map(|near| self.0.locate(near, &[])).transpose()?;
            self.0.find(text, near.map(|near| near.waypoint.place), count)
        })?;
        Ok(Document::new(FOUND_FORMATS, texts(&self.0.search_notices()), move |format, out| {
            write_found(&found, format, out)
        }))
    }

    fn places(&self, py: Python<'_>, filters: Vec<String>) -> PyResult<Document> {
        let places = work::run(py, 0, None, |_| self.0.places(&filters))?;
        Ok(Document::new(MapPlaces::FORMATS, Vec::new(), move |format, out| {
            places.write(format, out)
        }))
    }

    /// The same places for a question, with a column for `tag`.
    fn listed(
        &self,
        py: Python<'_>,
        filters: Vec<String>,
        id_column: Option<&str>,
        tag: Option<&str>,
    ) -> PyResult<Places> {
        work::run(py, 0, None, |_| {
            let places = self.0.places(&filters)?;
            let table = places.to_table(&[id_column.as_slice(), tag.as_slice()].concat())?;
            let input = (places.name(), &table[..]);
            let mut read = route_router::Places::read_all([input], id_column.as_slice())?.remove(0);
            places.identify(&mut read).map(|()| Places(read))
        })
    }

    /// Its GeoJSON is kept, and any other format looks it up again.
    fn geocode(
        &self,
        py: Python<'_>,
        table: Input,
        reverse: bool,
        reader: &Reader,
    ) -> PyResult<Document> {
        let reader = reader.0.clone();
        let write = move |map: &route_router::Map, format: Format, out: &mut Vec<u8>| {
            let table = match reverse {
                true => Lookups::read_positions(&table.0, table.table(&reader))?,
                false => Lookups::read(&table.0, table.table(&reader))?,
            };
            map.write_geocoded(table, format, out)
        };
        let (geojson, notices) = work::run(py, 0, None, |control| {
            let (map, mut text) = (self.0.clone().with_progress(control.progress()), Vec::new());
            let notices = write(&map, Format::Geojson, &mut text)?;
            Ok((text, texts(&notices)))
        })?;
        let map = self.0.clone();
        Ok(Document::new(&[Format::Geojson, Format::Csv], notices, move |format, out| {
            if format == Format::Geojson {
                out.extend_from_slice(&geojson);
                return Ok(());
            }
            write(&map, format, out).map(drop)
        }))
    }

    fn roads(&self, profile: Option<&str>) -> PyResult<Document> {
        const FORMATS: &[Format] = &[Format::Geojson];
        let profile = profile.map(|name| settings::profile(name, &self.0.profiles()));
        let (map, profile) = (self.0.clone(), profile.transpose().map_err(raise)?);
        Ok(Document::new(FORMATS, Vec::new(), move |format, out| {
            format.check_among(FORMATS)?;
            map.write_geojson(out, profile)
        }))
    }

    /// `contents` are the profiles, the metrics, whether to keep names, and further keys of tags.
    /// It returns what the file lacks.
    fn build(
        &self,
        py: Python<'_>,
        path: PathBuf,
        contents: (Vec<String>, Vec<String>, bool, Vec<String>),
        progress: Reporter,
    ) -> PyResult<Vec<String>> {
        let (profiles, metrics, names, keys) = contents;
        let metric = |name: &String| {
            let known = Optimize::ALL.iter().copied().find(|metric| metric.name() == name);
            known.ok_or_else(|| Error::usage("optimize: expected time or distance"))
        };
        work::run(py, 0, progress, |control| {
            let (mut contents, own) = (Contents::default(), self.0.own_profiles());
            contents.profiles.extend_from_slice(own);
            if !profiles.is_empty() {
                let profiles = profiles.iter().map(|name| settings::profile(name, own));
                contents.profiles = profiles.collect::<Result<_, _>>()?;
            }
            contents.metrics = metrics.iter().map(metric).collect::<Result<_, _>>()?;
            (contents.names, contents.keys) = (names, keys);
            self.0.clone().with_progress(control.progress()).build(path, &contents)?;
            Ok(texts(self.0.omissions(&contents).as_slice()))
        })
    }
}

/// A built-in profile or a profile file, as TOML.
#[pyfunction]
pub fn profile_toml(name: &str) -> PyResult<String> {
    settings::profile(name, &[]).map(|profile| profile.to_toml().to_string()).map_err(raise)
}
