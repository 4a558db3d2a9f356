//! Isochrones, of one place or many.

use std::io::{self, Write};

use route_analysis::isochrone::Finder;
pub use route_analysis::isochrone::{IsochroneOptions, IsochroneUnit};
use route_engine::Stop;
use route_graph::{Cancel, Error, ErrorKind, Progress, Waypoint};
use route_input::places::Places;
use serde_json::Value;

use super::pages;
use crate::router::Router;
use crate::tables::{caught, words};

/// Nested areas around a place, or around any of several, one for each limit.
pub struct Isochrone(#[doc(hidden)] pub route_analysis::isochrone::Isochrone);

/// An [`Isochrone`] for each of several places.
#[non_exhaustive]
pub struct Isochrones {
    /// In the places' order: each one's areas, or why it has none.
    pub areas: Vec<Result<Isochrone, ErrorKind>>,
    /// What the user should know about the places.
    pub notices: Vec<String>,
    places: Places,
    router: Router,
}

impl Router {
    /// The areas that routes from `place`, or to it, cover within each limit.
    pub fn isochrone(
        &self,
        place: impl Into<Waypoint>,
        options: &IsochroneOptions,
    ) -> Result<Isochrone, Error> {
        let find = || route_analysis::isochrone::Isochrone::new(&self.0, place.into(), options);
        Cancel::catch(find)?.map(Isochrone)
    }

    /// The areas that the best routes from any of `places`, or to any, cover. It takes one search.
    pub fn isochrone_of_any(
        &self,
        places: &Places,
        options: &IsochroneOptions,
    ) -> Result<Isochrone, Error> {
        let find = || Finder::new(&self.0, options)?.of_any(&*self.located(places)?);
        Cancel::catch(find)?.map(Isochrone)
    }

    /// The areas of each place on its own, found on all cores.
    pub fn isochrones(
        &self,
        places: &Places,
        options: &IsochroneOptions,
        progress: Progress<'_>,
    ) -> Result<Isochrones, Error> {
        Cancel::catch(|| {
            let (places, mut areas) = (self.located(places)?, Vec::new());
            let keep = |found| {
                areas.push(found);
                progress("Finding areas", areas.len() as u64, places.entries.len() as u64);
                Ok::<_, Error>(())
            };
            let finder = Finder::new(&self.0, options)?;
            let notices = words(finder.of_each(&places, |_, found| found.map(Isochrone), keep)?);
            Ok(Isochrones { areas, notices, places: places.into_owned(), router: self.clone() })
        })?
    }

    /// Writes [`Router::isochrones`] as they are found, as one FeatureCollection whose features have
    /// `id` and `status`. It returns the notices. An [`Error`] comes wrapped in an I/O error.
    pub fn write_isochrones(
        &self,
        places: &Places,
        options: &IsochroneOptions,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        caught(|| {
            let (finder, places) = (Finder::new(&self.0, options)?, self.located(places)?);
            Ok(route_formats::analysis::isochrone::write_each(&finder, &places, out, progress))
        })
    }
}

impl Isochrones {
    /// Writes what [`Router::write_isochrones`] does.
    pub fn write_geojson(&self, out: impl Write) -> io::Result<()> {
        let areas = self
            .areas
            .iter()
            .map(|areas| areas.as_ref().map(|areas| &areas.0).map_err(|&kind| kind));
        route_formats::analysis::isochrone::write_found(&self.places, areas, out)
    }

    /// Writes a web page that shows every area over the map's own roads, and needs no network.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        let ids: Vec<_> = self.places.iter().map(|(id, _)| id).collect();
        let found = ids.iter().zip(&self.areas);
        let found = found.filter_map(|(id, areas)| Some((id.as_ref(), &areas.as_ref().ok()?.0)));
        crate::html::write_page(
            &pages::of_isochrones(&self.router.0, &found.collect::<Vec<_>>(), &self.notices),
            out,
        )
    }
}

impl Isochrone {
    /// The place, or the first that has a road, as it was snapped.
    pub fn centre(&self) -> &Stop {
        &self.0.centre
    }

    /// What the user should know: that the place was moved off a road that is closed or cut off.
    pub fn notices(&self) -> Vec<String> {
        self.0.notices.clone()
    }

    /// Writes a FeatureCollection with a Polygon or MultiPolygon for each limit, largest first.
    pub fn write_geojson(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, &self.to_geojson())?;
        writeln!(out)
    }

    /// What [`Isochrone::write_geojson`] writes.
    pub fn to_geojson(&self) -> Value {
        route_formats::analysis::isochrone::to_geojson(&self.0)
    }

    /// Writes a web page that shows the areas over the map's own roads.
    ///
    /// The page is complete in itself and makes no request.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        crate::html::write_page(&route_viewer::Page::of_isochrone(&self.0), out)
    }
}
