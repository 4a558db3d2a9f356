//! What the fuzz targets share.

pub mod server;

use std::path::PathBuf;
use std::sync::LazyLock;

use route_loader::{Source, load};
use route_router::{Error, Extras, LatLon, Map, Options, Plan, PlanOptions, Router};

/// A small town with names, conditions and a square, so that the time goes into parsers.
pub const TOWN_XML: &str = include_str!("../../tests/fixtures/version-2.osm");

pub static TOWN: LazyLock<Map> =
    LazyLock::new(|| Map::from_bytes("town.osm", TOWN_XML.as_bytes()).unwrap());

pub static ROUTER: LazyLock<Router> = LazyLock::new(|| TOWN.router(Options::default()).unwrap());

/// A target whose parallel work stays on its thread: a handover takes longer than most inputs do.
#[macro_export]
macro_rules! serial_target {
    ($($target:tt)*) => {
        libfuzzer_sys::fuzz_target!(
            init: rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap(),
            $($target)*
        );
    };
}

/// A file of this process, for the readers that take a path.
pub fn scratch(name: &str, bytes: &[u8]) -> PathBuf {
    let path = std::env::temp_dir().join(format!("route-fuzz-{}-{name}", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Crosses the town and writes the route, unless the options or the route are refused.
pub fn cross_town(map: &Map, options: Options) {
    let ends = [(48.0, 11.001), (48.004, 11.005)].map(|(lat, lon)| LatLon::new(lat, lon).unwrap());
    let Ok(router) = map.router(options) else { return };
    let Ok(route) = router.route(&ends) else { return };
    assert!(route.totals().duration_s.is_finite());
    let mut extras = Extras::default();
    (extras.steps, extras.details) = (true, true);
    route.write(route_router::Format::Geojson, std::io::sink(), &extras).unwrap();
}

/// The default options, on a Wednesday morning.
pub fn in_the_morning() -> Options {
    let mut options = Options::default();
    options.depart = Some("2026-07-01T08:59:50".parse().unwrap());
    options
}

/// For a plan with next to no search.
pub fn hurried() -> PlanOptions {
    let mut options = PlanOptions::default();
    options.until = Some(std::time::Instant::now());
    options
}

/// Writes a plan, unless it was refused, in the format that a number picks.
pub fn write_plan(plan: Result<Plan, Error>, number: usize) {
    let Ok(plan) = plan else { return };
    let format = plan.formats()[number % plan.formats().len()];
    plan.write(format, std::io::sink(), &Extras::default()).unwrap();
}

/// Loads an OpenStreetMap file. It must be refused in one line, or give a network whose roads
/// can all be walked.
pub fn load_map(name: &str, bytes: &[u8]) {
    let network = match load(&[Source::Bytes { name, bytes }], &Default::default(), &|_, _, _| {}) {
        Ok(network) => network,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    for road in 0..network.roads.len() as u32 {
        let on_earth = |at: route_graph::Point| at.lat().abs() <= 90.0 && at.lon().abs() <= 180.0;
        assert!(network.nodes(road).all(|node| on_earth(node.point)));
        assert!(network.road_tags(road).iter().next().is_some());
        assert!(network.way_roads[network.road(road).way].contains(&road));
        for directed in route_graph::DirectedRoad::both(road) {
            assert!(network.exits[network.tail(directed)].contains(&directed));
        }
    }
}

/// An intersection map must be refused in one line, or be fit to search, describe and draw.
pub fn cross(
    map: Result<route_teaching::planar::IntersectionMap, route_teaching::planar::IntersectionError>,
) {
    use route_teaching::planar::{Guide, Selection, Trip};
    let map = match map {
        Ok(map) => map,
        Err(error) => return assert!(!error.to_string().contains('\n'), "{error:?}"),
    };
    assert!(route_teaching::planar::summary(&map)["components"].as_u64() > Some(0));
    let places = ["0,0", "1,1"].map(|point| Selection::find(&map, point).unwrap());
    let trips = [Guide::StraightLine, Guide::Nothing].map(|guide| Trip::find(&map, &places, guide));
    assert_eq!(trips[0].is_ok(), trips[1].is_ok());
    if let [Ok(astar), Ok(dijkstra)] = trips {
        assert!((astar.distance() - dijkstra.distance()).abs() <= dijkstra.distance() * 1e-9);
        assert!(astar.to_svg().ends_with("</svg>\n"));
    }
}
