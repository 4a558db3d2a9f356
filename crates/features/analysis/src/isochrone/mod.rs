//! The area that routes of a limited duration or length cover.
//!
//! `flood` finds the best route to every road nearby, `spans` the parts of those roads that
//! lie within a limit, `field` the ground that is nearer to such a part than to any other road,
//! and `shape` makes valid polygons of it.

mod clusters;
mod contour;
mod field;
mod flood;
mod grid;
mod options;
mod shape;
mod spans;

use std::convert::Infallible;
use std::sync::Arc;

use rayon::prelude::*;
use route_engine::anchor::{Anchor, Failure};
use route_engine::matrix::Footing;
use route_engine::request::{Optimize, Options};
use route_engine::snapping::{Role, Snap};
use route_engine::{Engine, Stop};
use route_graph::{Error, ErrorKind, LatLon, Waypoint};
use route_graph::{Point, map_chunks};
use route_input::place::Entry;
use route_input::places::Places;

use crate::beside;
use crate::notice::{Notice, NoticeKind};
use crate::table::place_notices;
use field::Field;
use flood::Flood;
pub use options::{IsochroneOptions, IsochroneUnit};
use shape::Shape;
use spans::Runs;

/// Nested areas around one place or several, one for each limit.
pub struct Isochrone {
    /// Smallest first.
    pub areas: Vec<(f64, Shape)>,
    pub unit: IsochroneUnit,
    /// The place as it was given, unless there are several.
    pub place: Option<Entry>,
    /// The first place, as it was snapped and as it was asked for.
    pub centre: Stop,
    pub asked: LatLon,
    /// The other places, as they were snapped.
    pub others: Vec<Stop>,
    pub notices: Vec<Notice>,
    pub engine: Arc<Engine>,
    pub reverse: bool,
}

/// A place on its road.
struct Centre {
    waypoint: Waypoint,
    nearest: Snap,
    moved: Option<Snap>,
}

impl Centre {
    fn snap(&self) -> Snap {
        self.moved.unwrap_or(self.nearest)
    }

    fn footing(&self, engine: &Engine) -> Footing {
        match self.moved.or_else(|| engine.displaced_from(self.waypoint, &self.nearest)) {
            Some(_) => Footing::Moved,
            None => Footing::Firm,
        }
    }
}

/// Finds isochrones with the same limits, on any number of threads.
pub struct Finder<'a> {
    /// The caller's engine, whose flag stops the work.
    caller: &'a Engine,
    engine: Arc<Engine>,
    limits: Vec<f64>,
    unit: IsochroneUnit,
    role: Role,
}

impl Isochrone {
    /// The areas that routes from `place`, or to it, cover within each limit.
    pub fn new(
        engine: &Arc<Engine>,
        place: Entry,
        waypoint: Waypoint,
        options: &IsochroneOptions,
    ) -> Result<Self, Error> {
        let finder = Finder::new(engine, options)?;
        let (engine, role) = (&finder.engine, finder.role);
        let no_road = Failure::NoRoadNearby { index: 0, waypoint: waypoint.into(), role };
        let centre =
            finder.centre(waypoint).ok_or_else(|| crate::reasons::error(engine, &no_road))?;
        let mut isochrone = finder.of_one(&centre, place);
        isochrone.notices.splice(..0, crate::reasons::of_what_if(engine));
        Ok(isochrone)
    }
}

impl<'a> Finder<'a> {
    pub fn new(caller: &'a Arc<Engine>, options: &IsochroneOptions) -> Result<Self, Error> {
        let (limits, mut engine) = (options.sorted_limits()?, caller.clone());
        if engine.runs_backward() && !options.reverse {
            return Err(Error::usage(
                "the option `arrive` needs the option `reverse`, for an isochrone",
            ));
        }
        if options.unit == IsochroneUnit::Kilometres && engine.options.optimize == Optimize::Time {
            let mut shortest = Options::clone(&engine.options);
            shortest.optimize = Optimize::Distance;
            engine = Arc::new(Engine::on(&engine.map, shortest));
        }
        let role = if options.reverse { Role::Goal } else { Role::Start };
        Ok(Self { caller, engine, limits, unit: options.unit, role })
    }

    fn centre(&self, waypoint: Waypoint) -> Option<Centre> {
        let nearest = self.engine.snap(waypoint)?;
        Some(Centre { waypoint, nearest, moved: self.engine.rescue(waypoint, &nearest, self.role) })
    }

    /// Each place on its road or why it has none, and what the user should know about them all.
    fn centres(&self, places: &Places) -> (Vec<Result<Centre, ErrorKind>>, Vec<Notice>) {
        let centres = places.entries.par_iter().map(|entry| {
            self.caller.checkpoint();
            self.centre(entry.location.waypoint()?).ok_or(ErrorKind::NoRoadNearby)
        });
        let centres: Vec<_> = self.engine.in_pool(|| centres.collect());
        let footings =
            centres.iter().map(|centre| Some(centre.as_ref().ok()?.footing(&self.engine)));
        let mut notices = crate::reasons::of_what_if(&self.engine);
        notices.extend(place_notices(&self.engine, places, footings));
        (centres, notices)
    }

    /// What any of the places reaches, in one search.
    pub fn of_any(&self, places: &Places) -> Result<Isochrone, Error> {
        let (centres, mut notices) = self.centres(places);
        notices.retain(|notice| notice.kind() != NoticeKind::Ids);
        let centres: Vec<_> = centres.into_iter().flatten().collect();
        if centres.is_empty() {
            let none = format!("{}: no place is near a usable road", places.name);
            return Err(Error::new(
                ErrorKind::NoRoadNearby,
                notices.iter().fold(none, |text, notice| format!("{text}\n  {notice}")),
            ));
        }
        let mut isochrone = self.around(&centres);
        isochrone.notices.splice(..0, notices);
        Ok(isochrone)
    }

    /// Gives `keep` what `convert` makes, on any core, of each place's index and areas, in order.
    pub fn of_each<T: Send, E>(
        &self,
        places: &Places,
        convert: impl Fn(usize, Result<Isochrone, ErrorKind>) -> T + Sync,
        mut keep: impl FnMut(T) -> Result<(), E>,
    ) -> Result<Vec<Notice>, E> {
        const PLACES_PER_CORE: usize = 4;
        let (centres, mut notices) = self.centres(places);
        let size = PLACES_PER_CORE * self.engine.in_pool(rayon::current_num_threads);
        let chunks = centres.chunks(size).zip((0..).step_by(size)).map(Ok);
        let work = |(chunk, first): (&[Result<Centre, ErrorKind>], usize)| -> Vec<T> {
            let made = chunk.par_iter().enumerate().map(|(index, centre)| {
                let centre = centre.as_ref().map_err(|&kind| kind);
                let around = |one| self.of_one(one, places.entries[first + index].clone());
                convert(first + index, centre.map(around))
            });
            made.collect()
        };
        let threads = self.engine.options.threads.as_ref();
        map_chunks(threads, chunks, work, |made| made.into_iter().try_for_each(&mut keep))?;
        notices.extend((!places.is_utf_8()).then(|| crate::notice::not_utf_8(&places.name)));
        notices.extend(beside::open(&self.engine));
        Ok(notices)
    }

    fn of_one(&self, centre: &Centre, place: Entry) -> Isochrone {
        let moved_from = centre.moved.map(|_| centre.nearest);
        let anchor =
            Anchor { moved_from, ..Anchor::new(centre.waypoint, self.role, centre.snap()) };
        let snapped = crate::reasons::of_place(&self.engine, &anchor).into_iter().map(Notice::from);
        let mut isochrone = self.around(std::slice::from_ref(centre));
        isochrone
            .notices
            .splice(..0, Notice::of_rough_address(&place, self.role).into_iter().chain(snapped));
        Isochrone { place: Some(place), ..isochrone }
    }

    fn around(&self, centres: &[Centre]) -> Isochrone {
        let (first, reverse) = (&centres[0], self.role == Role::Goal);
        let engine = self.engine.local_to(Point::of(first.waypoint.place));
        let searched = if reverse == engine.runs_backward() {
            Engine::clone(&engine)
        } else {
            engine.frozen()
        };
        let flood = Flood { engine: &searched, unit: self.unit, reverse };
        let snaps: Vec<_> = centres.iter().map(Centre::snap).collect();
        let largest = self.limits[self.limits.len() - 1];
        let mut runs = flood.runs(&snaps, largest);
        // Routes that stay on a scrap of road are not moved.
        let scraps: Vec<_> = centres.iter().filter_map(|c| c.moved.map(|_| c.nearest)).collect();
        if let [_] = centres {
            runs.extend(flood.runs(&scraps, largest));
        } else {
            for (road, more) in flood.runs(&scraps, largest) {
                runs.entry(road).or_default().extend(more);
            }
            runs.values_mut().for_each(spans::thin);
        }
        let points: Vec<_> = snaps.iter().map(|snap| snap.point).collect();
        let shapes = engine.in_pool(|| self.shapes(flood, &points, &runs));
        let is_reached = |road| runs.get(&road).is_some_and(|runs| spans::enters(runs, largest));
        Isochrone {
            areas: self.limits.iter().copied().zip(shapes).collect(),
            unit: self.unit,
            place: None,
            centre: engine.stop(&snaps[0]),
            asked: first.waypoint.place,
            others: snaps[1..].iter().map(|snap| engine.stop(snap)).collect(),
            notices: beside::used(&engine, is_reached).into_iter().collect(),
            engine,
            reverse,
        }
    }

    /// A shape for each limit. One core nests each round of outlines while the rest trace the next.
    fn shapes(&self, flood: Flood<'_>, centres: &[Point], runs: &Runs) -> Vec<Shape> {
        let outlines = |&limit: &f64| {
            self.caller.checkpoint();
            let spans = spans::within(runs, limit);
            let outlines = |field: Field| match flood.engine.options.door_to_door {
                true => field.walked_to(flood, centres, runs, limit).outlines(),
                false => field.outlines(),
            };
            match centres {
                &[centre] => outlines(Field::around(flood, centre, &spans)),
                _ => Field::around_all(flood, centres, &spans, spans::farthest_m(runs, limit))
                    .flat_map_iter(outlines)
                    .collect(),
            }
        };
        // Once the search has run out of roads, every larger limit has the same area.
        let most =
            if flood.engine.options.door_to_door { f64::INFINITY } else { spans::most_spent(runs) };
        let distinct =
            self.limits.len().min(self.limits.partition_point(|&limit| limit < most) + 1);
        let rounds = self.limits[..distinct].chunks(4 * rayon::current_num_threads());
        let mut shapes = Vec::<Shape>::new();
        let trace = |round: &[f64]| round.par_iter().with_max_len(1).map(outlines).collect();
        let Ok(()) = map_chunks(None, rounds.map(Ok::<_, Infallible>), trace, |traced: Vec<_>| {
            traced.iter().for_each(|rings| shapes.push(Shape::new(rings, shapes.last())));
            Ok(())
        });
        shapes.resize(self.limits.len(), shapes[distinct - 1].clone());
        shapes
    }
}
