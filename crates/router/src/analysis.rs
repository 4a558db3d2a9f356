//! Isochrones.

use std::io::{self, Write};

pub use route_analysis::isochrone::{IsochroneOptions, IsochroneUnit};
use route_engine::Stop;
use route_values::{Cancel, Error, Waypoint};
use serde_json::Value;

use crate::router::Router;

/// Nested areas around a place, one for each limit.
pub struct Isochrone(route_analysis::isochrone::Isochrone);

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
}

impl Isochrone {
    /// The place, as it was snapped to a road.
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
        route_viewer::write_isochrone(&self.0, out)
    }
}
