//! The ground's height at even steps along every road.

use std::ops::Range;

use route_graph::Error;
use route_graph::{Network, Point};

use crate::limits::{MAX_ROAD_SAMPLES, MAX_SAMPLES};
use crate::raster::{Grid, Raster, RasterError, Source};
use crate::structures::Structure;

const STEP_CM: u32 = 2000;
/// Samples are read in chunks of this many, and a raster skips the chunks outside its latitudes.
const CHUNK: usize = 4096;

/// What the rasters say of a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ground {
    /// None of them covers it.
    Uncovered,
    /// It is covered, but has no value.
    Void,
    /// The road is not on the ground there, but on a bridge, in a tunnel or afloat.
    Untouched,
    /// Its height, from a raster with values `cell_m` apart.
    At { metres: f32, cell_m: u8 },
}

impl Ground {
    pub fn metres(self) -> Option<f64> {
        if let Self::At { metres, .. } = self { Some(metres.into()) } else { None }
    }
}

pub(crate) struct Samples {
    /// For each road, where its samples start, and then their count. Both ends are sampled.
    starts: Vec<u32>,
    points: Vec<Point>,
    /// For each chunk, its least and greatest latitude.
    latitudes: Vec<[f64; 2]>,
    ground: Vec<Ground>,
}

impl Samples {
    pub fn along(network: &Network) -> Result<Self, Error> {
        let sets = 0..network.tags.sets.count() as u32;
        let is_off_ground: Vec<_> =
            sets.map(|set| Structure::of(network.tags.get(set)).is_off_ground()).collect();
        let is_off_ground = |road| is_off_ground[network.way_of(road).tags as usize];
        let steps = |road| match is_off_ground(road) {
            true => 1,
            false => network.road(road).length_cm.div_ceil(STEP_CM).clamp(1, MAX_ROAD_SAMPLES),
        };
        let roads = 0..network.roads.len() as u32;
        let count: u64 = roads.clone().map(|road| u64::from(steps(road)) + 1).sum();
        if count > MAX_SAMPLES {
            let limit = format!("the roads need more than the limit of {MAX_SAMPLES} heights");
            return Err(Error::usage(limit));
        }
        let mut starts = vec![0];
        let mut points = Vec::with_capacity(count as usize);
        let mut ground = Vec::with_capacity(count as usize);
        for road in roads {
            walk(network, road, steps(road), &mut points);
            ground.resize(
                points.len(),
                if is_off_ground(road) { Ground::Untouched } else { Ground::Uncovered },
            );
            starts.push(points.len() as u32);
        }
        let range = |chunk: &[Point]| {
            chunk.iter().fold([90.0, -90.0], |[south, north]: [f64; 2], point| {
                [south.min(point.lat()), north.max(point.lat())]
            })
        };
        Ok(Self { starts, latitudes: points.chunks(CHUNK).map(range).collect(), points, ground })
    }

    /// Takes from a raster the heights that are still lacking.
    pub fn read(&mut self, source: &Source) -> Result<(), RasterError> {
        let mut raster = Raster::new(source);
        let ([south, north], cell_m) = (source.grid.latitudes(), source.grid.cell_m() as u8);
        let chunks =
            self.points.chunks(CHUNK).zip(self.ground.chunks_mut(CHUNK)).zip(&self.latitudes);
        for ((points, ground), _) in
            chunks.filter(|(_, chunk)| chunk[0] <= north && south <= chunk[1])
        {
            for (&point, ground) in points.iter().zip(ground) {
                if matches!(ground, Ground::Uncovered | Ground::Void)
                    && let Some(position) = source.grid.position(point)
                {
                    let height = raster.at(position)?;
                    *ground = height.map_or(Ground::Void, |metres| Ground::At { metres, cell_m });
                }
            }
        }
        Ok(())
    }

    /// Where the samples that a grid covers lie in it.
    pub fn positions_in(&self, grid: Grid) -> impl Iterator<Item = [f64; 2]> {
        let [south, north] = grid.latitudes();
        let chunks = self.points.chunks(CHUNK).zip(&self.latitudes);
        let near = chunks.filter(move |(_, range)| range[0] <= north && south <= range[1]);
        near.flat_map(|(points, _)| points).filter_map(move |&point| grid.position(point))
    }

    /// A place on the map, if no height was found anywhere.
    pub fn first_if_none_known(&self) -> Option<Point> {
        let is_known = self.ground.iter().any(|ground| matches!(ground, Ground::At { .. }));
        self.points.first().copied().filter(|_| !is_known)
    }

    /// The samples of a road, from its start to its end.
    pub fn of(&self, road: u32) -> &[Ground] {
        &self.ground[self.range(road)]
    }

    pub fn of_mut(&mut self, road: u32) -> &mut [Ground] {
        let range = self.range(road);
        &mut self.ground[range]
    }

    fn range(&self, road: u32) -> Range<usize> {
        self.starts[road as usize] as usize..self.starts[road as usize + 1] as usize
    }
}

/// Adds the points that cut a road into equal steps, and its ends.
fn walk(network: &Network, road: u32, steps: u32, points: &mut Vec<Point>) {
    let step_m = f64::from(network.road(road).length_cm) / 100.0 / f64::from(steps);
    let mut nodes = network.points(road);
    let Some(mut behind) = nodes.next() else { return };
    let (end, mut until_m) = (points.len() + steps as usize, 0.0);
    for ahead in nodes {
        let length_m = behind.distance_m(ahead);
        while until_m < length_m && points.len() < end {
            let share = until_m / length_m;
            let east = route_graph::turn_angle(behind.lon(), ahead.lon());
            let lon = route_graph::turn_angle(0.0, behind.lon() + east * share);
            points.push(Point::from_degrees(
                behind.lat() + (ahead.lat() - behind.lat()) * share,
                lon,
            ));
            until_m += step_m;
        }
        (behind, until_m) = (ahead, until_m - length_m);
    }
    points.resize(end + 1, behind);
}
