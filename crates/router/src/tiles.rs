//! The roads' speeds and the turns' costs, as Mapbox vector tiles with OSRM's layers.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use mvt::{Feature, GeomEncoder, GeomType, Layer};
use route_engine::{Engine, Totals};
use route_graph::digits::tenths;
use route_graph::{DirectedRoad, EARTH_RADIUS_M, Error, Point, mercator, turn_angle};

use crate::router::Router;

/// Farther out, a tile would hold a whole region's roads.
const ZOOMS: RangeInclusive<u32> = 12..=22;
const FIRST_ZOOM_WITH_TURNS: u32 = 15;
const EXTENT: u32 = 4096;
/// What lies this far outside a tile is kept, so that wide lines have no gaps at its edge.
const MARGIN: f64 = 128.0;
const BEARING_REACH_M: f64 = 10.0;

/// A square of the Web Mercator grid, for [`Router::speed_tile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeedTile {
    x: u32,
    y: u32,
    zoom: u32,
}

impl Router {
    /// A Mapbox vector tile under this router's options. Its layer `speeds` has a line for each
    /// open direction of a road, and from zoom 15 its layer `turns` has a point for each legal turn.
    pub fn speed_tile(&self, tile: SpeedTile) -> Result<Vec<u8>, Error> {
        self.call(|| {
            Ok(tile.encode(&self.engine).expect("lines have two points, and layers distinct names"))
        })
    }
}

impl SpeedTile {
    /// The tile in column `x` and row `y` from the north-west, at a zoom from 12 to 22.
    pub fn new(zoom: u32, x: u32, y: u32) -> Result<Self, Error> {
        if !ZOOMS.contains(&zoom) || x.max(y) >> zoom != 0 {
            let (first, last) = ZOOMS.into_inner();
            return Err(Error::usage(format_args!(
                "a tile has a zoom from {first} to {last}, and x and y below 2^zoom"
            )));
        }
        Ok(Self { x, y, zoom })
    }

    fn encode(self, engine: &Engine) -> Result<Vec<u8>, mvt::Error> {
        let mut tile = mvt::Tile::new(EXTENT);
        let [mut speeds, mut turns] = ["speeds", "turns"].map(|name| tile.create_layer(name));
        for road in self.nearby_roads(engine).into_iter().flat_map(DirectedRoad::both) {
            engine.checkpoint();
            let Some(state) = engine.graph().plain_state(road) else { continue };
            let Some(weight) = engine.across(state) else { continue };
            let points = engine.network().points_along(road);
            let mut line: Vec<[f64; 2]> = points.map(|point| self.project(point)).collect();
            line.dedup();
            let end = line[line.len() - 1];
            if line.len() > 1 && touches(&line) {
                let mut feature = feature(speeds, GeomType::Linestring, &line)?;
                describe_road(&mut feature, engine, state, engine.totals(weight));
                speeds = feature.into_layer();
            }
            if self.zoom >= FIRST_ZOOM_WITH_TURNS && touches(&[end]) {
                turns = add_turns(turns, engine, state, end)?;
            }
        }
        for layer in [speeds, turns].into_iter().filter(|layer| layer.num_features() > 0) {
            tile.add_layer(layer)?;
        }
        tile.to_bytes()
    }

    fn nearby_roads(self, engine: &Engine) -> Vec<u32> {
        let tiles = f64::from(1 << self.zoom);
        let centre = mercator::unproject([self.x, self.y].map(|at| (f64::from(at) + 0.5) / tiles));
        let width_m = TAU * EARTH_RADIUS_M * centre.lat().to_radians().cos() / tiles;
        let mut roads = Vec::new();
        engine.map.index().scan(centre, width_m * 0.8, |road, _| roads.push(road));
        roads.sort_unstable();
        roads
    }

    /// Whole units east and south of the tile's corner.
    fn project(self, point: Point) -> [f64; 2] {
        let tiles = f64::from(1 << self.zoom);
        let [x, y] = mercator::project(point.lon(), point.lat());
        let [east, south] =
            [mercator::nearest_copy(x, f64::from(self.x) / tiles), y].map(|at| at * tiles);
        // The format's differences have 32 bits.
        let units = |tiles: f64| (tiles * f64::from(EXTENT)).round().clamp(-1e9, 1e9);
        [units(east - f64::from(self.x)), units(south - f64::from(self.y))]
    }
}

/// Whether the box round some points meets the tile.
fn touches(points: &[[f64; 2]]) -> bool {
    (0..2).all(|axis| {
        points.iter().any(|point| point[axis] >= -MARGIN)
            && points.iter().any(|point| point[axis] <= f64::from(EXTENT) + MARGIN)
    })
}

fn feature(layer: Layer, kind: GeomType, points: &[[f64; 2]]) -> Result<Feature, mvt::Error> {
    let geometry =
        points.iter().try_fold(GeomEncoder::new(kind), |all, &[x, y]| all.point(x, y))?;
    let id = layer.num_features() as u64 + 1;
    let mut feature = layer.into_feature(geometry.encode()?);
    feature.set_id(id);
    Ok(feature)
}

fn describe_road(feature: &mut Feature, engine: &Engine, state: u32, totals: Totals) {
    let (network, road) = (engine.network(), engine.graph().road(state));
    let reach = engine.layer.components(network);
    let per = |figure: f64| totals.distance_m / figure.max(0.001);
    feature.add_tag_uint("speed", (per(totals.duration_s) * 3.6).round() as u64);
    feature.add_tag_bool("is_small", !(reach.can_leave(state) && reach.can_reach(state)));
    feature.add_tag_string("datasource", "profile");
    feature.add_tag_double("weight", tenths(totals.cost));
    feature.add_tag_double("duration", tenths(totals.duration_s));
    feature.add_tag_string("name", network.road_name(road.road()).unwrap_or_default());
    feature.add_tag_double("rate", tenths(per(totals.cost)));
    feature.add_tag_bool("is_startpoint", engine.may_stop_on(road));
    feature.add_tag_sint("way_id", network.way_id_of(road.road()));
}

fn add_turns(
    mut layer: Layer,
    engine: &Engine,
    state: u32,
    at: [f64; 2],
) -> Result<Layer, mvt::Error> {
    let (network, graph) = (engine.network(), engine.graph());
    let bearing_in =
        network.departure_bearing(graph.road(state).reversed(), BEARING_REACH_M) + 180.0;
    let mut turns = Vec::new();
    engine.for_each_turn(state, |next, weight| turns.push((next, engine.totals(weight))));
    for (next, totals) in turns.into_iter().filter(|&(next, _)| engine.is_open(next)) {
        let bearing_out = network.departure_bearing(graph.road(next), BEARING_REACH_M);
        let mut feature = feature(layer, GeomType::Point, &[at])?;
        feature.add_tag_sint("bearing_in", bearing_in.round() as i64 % 360);
        feature.add_tag_sint("turn_angle", turn_angle(bearing_in, bearing_out).round() as i64);
        feature.add_tag_double("cost", tenths(totals.duration_s));
        feature.add_tag_double("weight", tenths(totals.cost));
        layer = feature.into_layer();
    }
    Ok(layer)
}
