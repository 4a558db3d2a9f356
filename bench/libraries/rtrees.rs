//! Times the search for the nearest road in our R-tree, `geo-index`'s and `rstar`'s:
//!
//! ```text
//! cargo bench --manifest-path bench/libraries/Cargo.toml --bench rtrees -- "$PWD/CITY.route"
//! ```
//!
//! The other two get boxes on a local plane, which suits a city only. All measure roads alike.

use std::time::Instant;

use geo_index::rtree::sort::HilbertSort;
use geo_index::rtree::{NeighborsOptions, RTreeBuilder, RTreeIndex};
use route_graph::{LocalPlane, Network, Point};
use route_snap::{Probe, RoadIndex};
use route_store::SectionFile;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

const QUERIES: u32 = 100_000;
/// A squared distance on the plane, times this, is no more than that on the sphere.
const SLACK: f64 = 0.99;

fn timed<T>(name: &str, count: u32, work: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), work());
    println!("{name}: {:.1?}", started.elapsed() / count);
    result
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(path) = std::env::args().skip(1).find(|arg| arg != "--bench") else { return Ok(()) };
    let file = SectionFile::open(path.as_ref())?;
    let network = &Network::read(&file)?;
    let (plane, mut rng) = (LocalPlane::at(network.point(0)), fastrand::Rng::with_seed(1));
    let flat = |point| plane.project(point).map(|metres| metres as f32);
    let bounds = |road| AABB::from_points(&Vec::from_iter(network.points(road).map(flat)));
    let roads = 0..network.roads.len() as u32;
    let ours = timed("build ours", 1, || RoadIndex::build(network));
    let packed = timed("build geo-index", 1, || {
        let mut builder = RTreeBuilder::<f32>::new(roads.end);
        for [[west, south], [east, north]] in
            roads.clone().map(bounds).map(|b| [b.lower(), b.upper()])
        {
            builder.add(west, south, east, north);
        }
        builder.finish::<HilbertSort>()
    });
    let leaves = roads.map(|road| GeomWithData::new(Rectangle::from_aabb(bounds(road)), road));
    let rstar = timed("build rstar", 1, || RTree::bulk_load(leaves.collect()));
    let sizes = [file.array::<u8>("index.tree")?.len(), packed.as_ref().len()];
    println!("bytes of ours and geo-index's: {sizes:?}");

    let points = Vec::from_iter((0..QUERIES).map(|_| {
        let Point { lat_e7, lon_e7 } = network.point(rng.u32(..network.junctions.len() as u32));
        Point { lat_e7: lat_e7 + rng.i32(-3000..3000), lon_e7: lon_e7 + rng.i32(-3000..3000) }
    }));
    let query = |name, nearest_m: &dyn Fn(Point, &Probe) -> f64| {
        let distances = points.iter().map(|&point| nearest_m(point, &Probe::new(point)));
        timed(name, QUERIES, || distances.sum::<f64>().round())
    };
    let total_m = query("query ours", &|point, probe| {
        let mut best_m = 5000.0;
        ours.scan(point, best_m, |road, radius_m| {
            if !probe.is_beyond(network, road, best_m) {
                best_m = best_m.min(probe.hit(network, road).chord_m);
                *radius_m = best_m;
            }
        });
        best_m
    });
    let packed_m = query("query geo-index", &|point, probe| {
        let [x, y] = flat(point);
        let to_box = |[west, south, east, north]: [f32; 4]| {
            let [across, up] = [x - x.clamp(west, east), y - y.clamp(south, north)];
            f64::from(across * across + up * up) * SLACK
        };
        let to_road = |road, _| Some(probe.hit(network, road).chord_m.powi(2));
        packed.neighbors_with_callbacks(NeighborsOptions::k(1), to_box, to_road)[0].1.sqrt()
    });
    let rstar_m = query("query rstar", &|point, probe| {
        let mut best_m = f64::INFINITY;
        for (leaf, squared) in rstar.nearest_neighbor_iter_with_distance_2(flat(point)) {
            if f64::from(squared) * SLACK > best_m * best_m {
                break;
            }
            best_m = best_m.min(probe.hit(network, leaf.data).chord_m);
        }
        best_m
    });
    assert_eq!([packed_m, rstar_m], [total_m; 2], "the trees disagree");
    Ok(())
}
