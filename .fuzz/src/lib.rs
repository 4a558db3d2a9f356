//! What the fuzz targets share.

use route_loader::{Source, load};

/// Loads an OpenStreetMap file. It must be refused in one line, or give a network whose roads
/// can all be walked.
pub fn load_map(name: &str, bytes: &[u8]) {
    let network = match load(&[Source::Bytes { name, bytes }], &|_, _, _| {}) {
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
pub fn cross(map: Result<route_planar::IntersectionMap, route_planar::IntersectionError>) {
    use route_planar::{Guide, Place, Trip};
    let map = match map {
        Ok(map) => map,
        Err(error) => return assert!(!error.to_string().contains('\n'), "{error:?}"),
    };
    assert!(route_planar::summary(&map)["components"].as_u64() > Some(0));
    let places = ["0,0", "1,1"].map(|point| Place::find(&map, point).unwrap());
    let trips = [Guide::StraightLine, Guide::Nothing].map(|guide| Trip::find(&map, &places, guide));
    assert_eq!(trips[0].is_ok(), trips[1].is_ok());
    if let [Ok(astar), Ok(dijkstra)] = trips {
        assert!((astar.distance() - dijkstra.distance()).abs() <= dijkstra.distance() * 1e-9);
        assert!(astar.to_svg().ends_with("</svg>\n"));
    }
}
