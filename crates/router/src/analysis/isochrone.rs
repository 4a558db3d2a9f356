//! Isochrones, of one place or many.

use std::io::Write;

use route_analysis::isochrone::{self, Finder, IsochroneOptions};
use route_engine::Stop;
use route_engine::request::Options;
use route_formats::Format;
use route_formats::analysis::isochrone as formats;
use route_graph::{Error, ErrorKind};
use route_viewer::Page;
use serde_json::Value;

use super::pages;
use crate::Notice;
use crate::map::Map;
use crate::place::{Place, Places};
use crate::router::Router;

/// Nested areas around a place, or around any of several, one for each limit.
pub struct Isochrone {
    pub(crate) inner: isochrone::Isochrone,
    pub(crate) map: Map,
}

/// An [`Isochrone`] for each of several places.
pub struct Isochrones {
    /// In the places' order: each one's areas, or why it has none.
    pub areas: Vec<Result<Isochrone, ErrorKind>>,
    notices: Vec<Notice>,
    places: Places,
    router: Router,
}

impl Router {
    /// The areas that routes from `place`, or to it, cover within each limit.
    pub fn isochrone(
        &self,
        place: impl Into<Place>,
        options: &IsochroneOptions,
    ) -> Result<Isochrone, Error> {
        self.call(|| {
            let mut place = place.into().0;
            let waypoint = self.map.locate_entries(std::slice::from_mut(&mut place))?[0];
            Ok(self.wrap(isochrone::Isochrone::new(&self.engine, place, waypoint, options)?))
        })
    }

    /// The areas that the best routes from any of `places`, or to any, cover. It takes one search.
    pub fn isochrone_of_any(
        &self,
        places: &Places,
        options: &IsochroneOptions,
    ) -> Result<Isochrone, Error> {
        self.call(|| {
            Ok(self.wrap(Finder::new(&self.engine, options)?.of_any(&self.locate(places)?.0)?))
        })
    }

    /// The areas of each place on its own, found on all cores.
    pub fn isochrones(
        &self,
        places: &Places,
        options: &IsochroneOptions,
    ) -> Result<Isochrones, Error> {
        self.call(|| {
            let (places, mut areas) = (self.locate(places)?.into_owned(), Vec::new());
            let keep = |found| {
                areas.push(found);
                self.map.progress()("Finding areas", areas.len() as u64, places.len() as u64);
                Ok::<_, Error>(())
            };
            let finder = Finder::new(&self.engine, options)?;
            let notices =
                finder.of_each(&places.0, |_, found| found.map(|one| self.wrap(one)), keep)?;
            Ok(Isochrones { areas, notices, places, router: self.clone() })
        })
    }

    /// Writes the GeoJSON of [`Router::isochrones`] in bounded memory, and returns its notices.
    pub fn write_isochrones(
        &self,
        places: &Places,
        options: &IsochroneOptions,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        self.call(|| {
            let (finder, places) = (Finder::new(&self.engine, options)?, self.locate(places)?);
            Ok(formats::write_each(&self.engine, &finder, &places.0, out, self.map.progress())?)
        })
    }

    fn wrap(&self, inner: isochrone::Isochrone) -> Isochrone {
        Isochrone { inner, map: self.map.clone() }
    }
}

impl Isochrones {
    /// The places, with their addresses looked up.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// What the user should know about the places.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// As [`Isochrone::write`], with each place's `id`, `status` and own columns on its features.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        format.check_among(Isochrone::FORMATS)?;
        let Router { engine, map, .. } = &self.router;
        let areas = self.areas.iter().map(|areas| Ok(&areas.as_ref().map_err(|&kind| kind)?.inner));
        if format == Format::Geojson {
            return Ok(formats::write_found(engine, &self.places.0, areas, &self.notices, out)?);
        }
        let found: Vec<_> = areas.flatten().collect();
        map.boundary(|| map.write_page(&pages::of_isochrones(engine, &found, &self.notices), out))
    }
}

impl Isochrone {
    /// The formats of [`Isochrone::write`], the usual one first.
    pub const FORMATS: &[Format] = &[Format::Geojson, Format::Html];

    /// The place as it was given, unless the areas are those of any of several.
    pub fn place(&self) -> Option<&Place> {
        self.inner.place.as_ref().map(bytemuck::TransparentWrapper::wrap_ref)
    }

    /// The place, or the first that has a road, as it was snapped.
    pub fn centre(&self) -> &Stop {
        &self.inner.centre
    }

    /// The options that it was found with.
    pub fn options(&self) -> &Options {
        &self.inner.engine.options
    }

    /// What the user should know, such as that the place was moved off a closed road.
    pub fn notices(&self) -> &[Notice] {
        &self.inner.notices
    }

    /// Writes a Polygon or MultiPolygon for each limit, largest first, or a page that shows them.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        match format {
            Format::Html => {
                self.map.boundary(|| self.map.write_page(&Page::of_isochrone(&self.inner), out))
            }
            _ => Ok(writeln!(out, "{}", self.to_geojson())?),
        }
    }

    /// Its GeoJSON as a value.
    pub fn to_geojson(&self) -> Value {
        formats::to_geojson(&self.inner)
    }
}
