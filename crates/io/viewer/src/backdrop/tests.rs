use std::f64::consts::PI;
use std::fmt::Write;

use super::*;

/// A map of ways, each a `highway` value, a name and its `[lon, lat]` points.
fn map_of(ways: &[(&str, &str, Vec<[f64; 2]>)]) -> Map {
    let (mut nodes, mut text, mut id) = (String::new(), String::new(), 0);
    for (way, (highway, name, points)) in (1..).zip(ways) {
        write!(text, r#"<way id="{way}"><tag k="highway" v="{highway}"/>"#).unwrap();
        for [lon, lat] in points {
            id += 1;
            write!(nodes, r#"<node id="{id}" lat="{lat:.7}" lon="{lon:.7}"/>"#).unwrap();
            write!(text, r#"<nd ref="{id}"/>"#).unwrap();
        }
        write!(text, r#"<tag k="name" v="{name}"/></way>"#).unwrap();
    }
    let xml = format!(r#"<osm version="0.6">{nodes}{text}</osm>"#);
    let source = route_loader::Source::Bytes { name: "test.osm", bytes: xml.as_bytes() };
    let network = route_loader::load(&[source], &Default::default(), &|_, _, _| {});
    Map::new("test.osm".into(), network.unwrap(), None)
}

/// The tile of a point and its place in it, by the textbook formula.
fn locate(zoom: u32, [lon, lat]: [f64; 2]) -> (Tile, [f64; 2]) {
    let count = 2f64.powi(zoom as i32);
    let x = (lon + 180.0) / 360.0 * count;
    let y = (1.0 - (PI / 4.0 + lat.to_radians() / 2.0).tan().ln() / PI) / 2.0 * count;
    (Tile::new(zoom, x as u32, y as u32).unwrap(), [x.fract(), y.fract()])
}

fn drawn_segments(drawing: &Drawing<'_>) -> Vec<geo::Line> {
    let lines = drawing.roads.iter().flat_map(|group| &group.lines);
    let segments = lines.flat_map(|line| {
        let mut at = geo::Coord::zero();
        let points = line.chunks(2).map(|step| {
            at = at + geo::Coord::from((f64::from(step[0]), f64::from(step[1])));
            at
        });
        points.collect::<geo::LineString>().lines().collect::<Vec<_>>()
    });
    segments.collect()
}

fn kinds_and_names(map: &Map, zoom: u32, room: usize) -> Vec<(Kind, &str)> {
    let drawing = locate(zoom, [10.003, 50.003]).0.drawing(map, room);
    drawing.roads.iter().map(|group| (group.kind, group.name)).collect()
}

fn across(lat: f64) -> Vec<[f64; 2]> {
    vec![[9.9, lat], [10.1, lat]]
}

#[test]
fn every_node_lies_on_a_line_of_its_tile() {
    use geo::{Distance, Euclidean};
    let mut random = fastrand::Rng::with_seed(7);
    for [lon, lat] in [[0.0, 0.0], [24.9, 60.2], [180.0, -16.8], [-70.0, -80.0]] {
        let mut wander = |step: f64| {
            let mut at = [lon, lat];
            let points = (0..12).map(|_| {
                at = at.map(|degrees| degrees + (random.f64() - 0.5) * step);
                [(at[0] + 540.0) % 360.0 - 180.0, at[1]]
            });
            ("motorway", "", points.collect::<Vec<_>>())
        };
        let ways: Vec<_> = (0..150).map(|way| wander([0.02, 0.1, 0.5][way % 3])).collect();
        let map = map_of(&ways);
        for &point in ways.iter().flat_map(|way| &way.2).step_by(17) {
            for zoom in [7, 11, 14] {
                let (tile, place) = locate(zoom, point);
                let drawing = tile.drawing(&map, usize::MAX);
                let place = geo::Point::from(place) * f64::from(drawing.extent);
                let is_near = |line: &geo::Line| Euclidean.distance(&place, line) < 2.0;
                assert!(drawn_segments(&drawing).iter().any(is_near), "{point:?} in {tile:?}");
            }
        }
    }
}

#[test]
fn a_road_over_the_antimeridian_is_short_on_both_sides() {
    let map = map_of(&[("motorway", "", vec![[179.0, 10.0], [-179.0, 10.0]])]);
    let lines = |x| Tile::new(2, x, 1).unwrap().drawing(&map, 9).roads.pop().map(|g| g.lines);
    assert_eq!(lines(0), Some(vec![vec![-11, 910, 22, 0]]));
    assert_eq!(lines(3), Some(vec![vec![1013, 910, 22, 0]]));
    assert_eq!((lines(1), lines(2)), (None, None));
}

#[test]
fn lesser_roads_and_names_come_with_zoom_and_go_for_want_of_room() {
    let map = map_of(&[
        ("primary", "High Road", across(50.002)),
        ("residential", "Low Street", across(50.003)),
        ("footway", "Cut", across(50.004)),
        ("proposed", "Dream", across(50.0035)),
    ]);
    let all = [(Kind::Primary, "High Road"), (Kind::Street, "Low Street"), (Kind::Path, "Cut")];
    assert_eq!(kinds_and_names(&map, 8, 9), [(Kind::Primary, "")]);
    assert_eq!(kinds_and_names(&map, 11, 9), [(Kind::Primary, ""), (Kind::Street, "")]);
    assert_eq!(kinds_and_names(&map, 14, 9), all);
    assert_eq!(kinds_and_names(&map, 14, 2), all[..2]);
    assert!(Kind::ALL.map(Kind::shown_from).is_sorted());
}

#[test]
fn a_map_of_paths_shows_from_afar_within_its_room() {
    let ways: Vec<_> = (0..9).map(|i| ("path", "", across(50.0 + f64::from(i) / 100.0))).collect();
    let (map, (tile, _)) = (map_of(&ways), locate(6, [10.0, 50.0]));
    assert_eq!(drawn_segments(&tile.drawing(&map, 99)).len(), 9);
    assert_eq!(drawn_segments(&tile.drawing(&map, 4)).len(), 4);
}

#[test]
fn a_street_of_many_ways_is_one_straight_line() {
    let piece = |i: i32| [i, i + 1].map(|end| [10.0 + f64::from(end) / 5000.0, 50.003]).to_vec();
    let ways: Vec<_> = [3, 0, 4, 1, 2].map(|i| ("residential", "Long Lane", piece(i))).into();
    let map = map_of(&ways);
    assert_eq!(drawn_segments(&locate(14, [10.0, 50.003]).0.drawing(&map, 99)).len(), 1);
}

#[test]
fn only_tiles_of_the_world_exist() {
    assert!(Tile::new(14, 16383, 16383).is_some());
    for (zoom, x, y) in [(1, 0, 0), (15, 0, 0), (u32::MAX, 0, 0), (2, 4, 0), (2, 0, 4)] {
        assert_eq!(Tile::new(zoom, x, y), None);
    }
}
