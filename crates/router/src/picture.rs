//! A route and its search as a picture.

use std::io::{self, Write};

use route_graph::{DirectedRoad, EARTH_RADIUS_M, Point};
use route_teaching::picture::{Frame, Mark, Picture, Position};

use route_analysis::itinerary::Itinerary;
use route_engine::snapping::Role;
use route_graph::ATTRIBUTION;
use route_graph::words::xml_text;

/// The margin round the route, as a share of its extent. The frame ignores what was settled, so
/// that pictures of different algorithms can be compared.
const MARGIN_SHARE: f64 = 0.8;
const LEAST_MARGIN_M: f64 = 150.0;

/// Writes an SVG picture of the roads around the route, those that the search settled, shaded
/// by order, and the route. A search of the hierarchy has no roads to shade.
pub(crate) fn write_svg(route: &Itinerary, mut out: impl Write) -> io::Result<()> {
    let (network, graph) = (route.engine.network(), route.engine.graph());
    let project = &stereographic(route.anchors[0].snap.point);
    let shape = |road: u32| network.points(road).map(project);
    let usable = (0..network.roads.len() as u32)
        .filter(|&road| DirectedRoad::both(road).iter().any(|&r| graph.plain_state(r).is_some()));
    let line: Vec<Position> = route.line().iter().map(|place| project(Point::of(*place))).collect();

    let around_route = Frame::around(line.iter().copied());
    let margin = (around_route.span() * MARGIN_SHARE).max(LEAST_MARGIN_M);
    let whole_map = Frame::around(usable.clone().flat_map(shape).chain(line.iter().copied()));
    let mut picture = Picture::new(around_route.grown(margin).within(whole_map));
    picture.network(usable.map(shape));
    picture.settled_lines(route.stats.trace.iter().map(|&s| shape(graph.road(s).road())));
    picture.route(line);
    for anchor in &route.anchors {
        let mark = match anchor.role {
            Role::Start => Mark::Start,
            Role::Via => Mark::Via,
            Role::Goal => Mark::Goal,
        };
        picture.mark(mark, project(anchor.snap.point));
    }
    let svg = picture.to_svg(route.stats.algorithm, route.stats.settled, Some(ATTRIBUTION));
    let notices = route
        .notices
        .iter()
        .map(|notice| format!("\n<desc>{}</desc>", xml_text(&notice.to_string())));
    out.write_all(
        svg.replacen("</title>", &format!("</title>{}", notices.collect::<String>()), 1).as_bytes(),
    )
}

/// Metres east and north of `centre`. This projection keeps shapes at any latitude, and has no
/// seam at the antimeridian.
fn stereographic(centre: Point) -> impl Fn(Point) -> Position {
    let (sin_centre, cos_centre) = centre.lat().to_radians().sin_cos();
    move |point| {
        let (sin_lat, cos_lat) = point.lat().to_radians().sin_cos();
        let (sin_east, cos_east) = (point.lon() - centre.lon()).to_radians().sin_cos();
        let scale =
            2.0 * EARTH_RADIUS_M / (1.0 + sin_centre * sin_lat + cos_centre * cos_lat * cos_east);
        [cos_lat * sin_east, cos_centre * sin_lat - sin_centre * cos_lat * cos_east]
            .map(|length| length * scale)
    }
}
