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

use std::sync::Arc;

use rayon::prelude::*;
use route_graph::limits;

use field::Field;
use flood::Flood;
use route_engine::anchor::{Anchor, Failure};
use route_engine::snapping::Role;
use route_engine::{Engine, Stop};
use route_request::Optimize;
use route_values::{Error, Waypoint};
use shape::Shape;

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
    pub areas: Vec<(f64, Shape)>,
    pub unit: IsochroneUnit,
    pub centre: Stop,
    pub notices: Vec<String>,
    pub engine: Arc<Engine>,
    pub reverse: bool,
}

impl Isochrone {
    /// The areas that routes from `place`, or to it, cover within each limit.
    pub fn new(
        engine: &Arc<Engine>,
        place: Waypoint,
        options: &IsochroneOptions,
    ) -> Result<Self, Error> {
        let limits = options.sorted_limits()?;
        if options.unit == IsochroneUnit::Kilometres && engine.options.optimize == Optimize::Time {
            let mut shortest = (*engine.options).clone();
            shortest.optimize = Optimize::Distance;
            return Self::new(&Arc::new(Engine::on(&engine.map, shortest)), place, options);
        }
        engine.in_pool(|| Self::find(engine, place, &limits, options))
    }

    fn find(
        engine: &Arc<Engine>,
        waypoint: Waypoint,
        limits: &[f64],
        &IsochroneOptions { unit, reverse, .. }: &IsochroneOptions,
    ) -> Result<Self, Error> {
        let role = if reverse { Role::Goal } else { Role::Start };
        let nearest = engine.snap(waypoint);
        let nearest = nearest.ok_or_else(|| {
            route_reasons::error(engine, &Failure::NoRoadNearby { index: 0, waypoint, role })
        })?;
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
        let anchor =
            Anchor { moved_from: moved.map(|_| nearest), ..Anchor::new(waypoint, role, centre) };
        Ok(Self {
            areas,
            unit,
            centre: engine.stop(&centre),
            notices: route_reasons::of_place(engine, &anchor)
                .iter()
                .map(ToString::to_string)
                .collect(),
            engine: engine.clone(),
            reverse,
        })
    }
}
