//! The area that routes of a limited duration or length cover.
//!
//! [`flood`] finds the best route to every road nearby, [`spans`] the parts of those roads that
//! lie within a limit, [`field`] the ground that is nearer to such a part than to any other road,
//! and [`shape`] makes valid polygons of it.

mod field;
mod flood;
mod grid;
mod shape;
mod spans;

use std::io::{self, Write};
use std::sync::Arc;

use rayon::prelude::*;
use route_graph::limits;
use serde_json::{Value, json};

use crate::engine::Engine;
use crate::output::{collection, feature};
use crate::snapping::Role;
use crate::{Error, Optimize, Options, Router, Stop, Waypoint};
use field::Field;
use flood::Flood;
use shape::Shape;

/// From near to far.
const COLOURS: [[f64; 3]; 4] =
    [[26.0, 152.0, 80.0], [214.0, 200.0, 40.0], [244.0, 125.0, 50.0], [200.0, 40.0, 70.0]];

/// What an isochrone's limits measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IsochroneUnit {
    /// The duration of the router's best route.
    #[default]
    Minutes,
    /// The length of the shortest route, whatever the router optimises.
    Kilometres,
}

impl IsochroneUnit {
    /// `minutes` or `km`: the property that holds a feature's limit.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minutes => "minutes",
            Self::Kilometres => "km",
        }
    }
}

/// The areas to find.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IsochroneOptions {
    /// One area is found for each, in any order. There must be at least one.
    pub limits: Vec<f64>,
    /// What the limits measure.
    pub unit: IsochroneUnit,
    /// Whether routes end at the place instead of starting there.
    pub reverse: bool,
}

impl IsochroneOptions {
    /// The distinct limits, smallest first.
    fn sorted_limits(&self) -> Result<Vec<f64>, Error> {
        let (most, largest) = (limits::MAX_ISOCHRONE_LIMITS, limits::MAX_ISOCHRONE_LIMIT);
        if !(1..=most).contains(&self.limits.len()) {
            let given = self.limits.len();
            return Err(Error::usage(format_args!(
                "an isochrone has 1 to {most} limits, not {given}"
            )));
        }
        if let Some(limit) = self.limits.iter().find(|&&limit| !(limit > 0.0 && limit <= largest)) {
            return Err(Error::usage(format_args!(
                "a limit must be above 0 and at most {largest} {}, not {limit}",
                self.unit.name()
            )));
        }
        let mut sorted = self.limits.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.dedup();
        Ok(sorted)
    }
}

/// Nested areas around a place, one for each limit.
pub struct Isochrone {
    /// Smallest first.
    areas: Vec<(f64, Shape)>,
    unit: IsochroneUnit,
    centre: Stop,
    notices: Vec<String>,
    pub(crate) engine: Arc<Engine>,
    pub(crate) reverse: bool,
}

impl Router {
    /// The areas that routes from `place`, or to it, cover within each limit.
    pub fn isochrone(
        &self,
        place: impl Into<Waypoint>,
        options: &IsochroneOptions,
    ) -> Result<Isochrone, Error> {
        let limits = options.sorted_limits()?;
        if options.unit == IsochroneUnit::Kilometres && self.0.options.optimize == Optimize::Time {
            let shortest = Options { optimize: Optimize::Distance, ..self.0.options.clone() };
            return self.0.map.router(shortest)?.isochrone(place.into(), options);
        }
        Isochrone::find(&self.0, place.into(), &limits, options)
    }
}

impl Isochrone {
    fn find(
        engine: &Arc<Engine>,
        waypoint: Waypoint,
        limits: &[f64],
        &IsochroneOptions { unit, reverse, .. }: &IsochroneOptions,
    ) -> Result<Self, Error> {
        let role = if reverse { Role::Goal } else { Role::Start };
        let nearest = engine.snap(waypoint);
        let nearest = nearest.ok_or_else(|| engine.no_road_nearby(waypoint, role).at_place(0))?;
        let moved = engine.rescue(waypoint, &nearest, role);
        let centre = moved.unwrap_or(nearest);
        let flood = Flood { engine, unit, reverse };
        let largest = limits[limits.len() - 1];
        let mut runs = flood.runs(&centre, largest);
        if moved.is_some() {
            // Routes that stay on the scrap of road are not moved.
            runs.extend(flood.runs(&nearest, largest));
        }
        let outlines = |&limit: &f64| {
            (limit, Field::around(flood, centre.point, &spans::within(&runs, limit)).outlines())
        };
        let mut areas: Vec<(f64, Shape)> = Vec::new();
        for (limit, outlines) in limits.par_iter().map(outlines).collect::<Vec<_>>() {
            let shape = Shape::new(&outlines, areas.last().map(|(_, smaller)| smaller));
            areas.push((limit, shape));
        }
        let notices = moved.map(|moved| engine.moved_text(waypoint, role, &nearest, &moved));
        Ok(Self {
            areas,
            unit,
            centre: engine.stop(&centre),
            notices: engine
                .displaced_text(waypoint, role, &nearest)
                .into_iter()
                .chain(notices)
                .collect(),
            engine: engine.clone(),
            reverse,
        })
    }

    /// The place, as it was snapped to a road.
    pub fn centre(&self) -> &Stop {
        &self.centre
    }

    /// What the user should know: that the place was moved off a road that is closed or cut off.
    pub fn notices(&self) -> Vec<String> {
        self.notices.clone()
    }

    /// Writes a FeatureCollection with a Polygon or MultiPolygon for each limit, largest first.
    pub fn write_geojson(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, &self.to_geojson())?;
        writeln!(out)
    }

    /// What [`Isochrone::write_geojson`] writes.
    pub fn to_geojson(&self) -> Value {
        let features = self.areas.iter().enumerate().rev().map(|(index, (limit, shape))| {
            let colour = colour(index as f64 / (self.areas.len() - 1).max(1) as f64);
            let limit = if limit.fract() == 0.0 { json!(*limit as u64) } else { json!(limit) };
            let properties = json!({
                self.unit.name(): limit,
                "fill": colour,
                "fill-opacity": 0.3,
                "stroke": colour,
                "stroke-width": 1.5,
            });
            match shape.polygons().as_slice() {
                [only] => feature("Polygon", json!(only), properties),
                several => feature("MultiPolygon", json!(several), properties),
            }
        });
        collection(features.collect())
    }
}

/// The colour at `share`, from 0 to 1, of the way through [`COLOURS`].
fn colour(share: f64) -> String {
    let at = share * (COLOURS.len() - 1) as f64;
    let (near, far) = (COLOURS[at.floor() as usize], COLOURS[at.ceil() as usize]);
    let [red, green, blue] = [0, 1, 2].map(|i| (near[i] + (far[i] - near[i]) * at.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
