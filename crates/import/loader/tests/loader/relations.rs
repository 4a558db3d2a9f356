//! Ferry lines, places, water and further keys.

use route_graph::{Network, OsmType, OutlineKind};
use route_loader::Wanted;

use crate::drawn::{Drawn, at, merged, rectangle};
use crate::spelled;

fn tags_of(network: &Network, way: i64) -> String {
    spelled(network.tags.get(network.ways[network.find_way(way).unwrap() as usize].tags))
}

fn crossing(first: &str, second: &str) -> Drawn {
    let spots = [[0.0, 0.0], [1000.0, 0.0], [4000.0, 0.0], [4100.0, 0.0]];
    let ways = Drawn::default().nodes(1, &spots).way(1, [1, 2], first).way(2, [2, 3], second);
    ways.way(3, [3, 4], "highway=service")
}

#[test]
fn a_ferry_line_shares_its_time_among_its_ways_by_length() {
    let line = "type=route route=ferry duration=00:40 hgv=yes";
    let members = [(1, ""), (2, "forward"), (3, "")];
    let network = crossing("", "route=ferry hgv=no").relation(5, &members, line).load();
    assert_eq!(tags_of(&network, 1), "duration=00:40 duration:share=0.2500 hgv=yes route=ferry");
    assert_eq!(tags_of(&network, 2), "duration=00:40 duration:share=0.7500 hgv=no route=ferry");
    assert_eq!(tags_of(&network, 3), "highway=service");

    let network = crossing("route=ferry duration=5", "").relation(5, &members, line).load();
    assert_eq!(tags_of(&network, 1), "duration=5 hgv=yes route=ferry");
    let network = crossing("", "").relation(5, &[(1, ""), (2, "platform"), (9, "")], line).load();
    assert_eq!((tags_of(&network, 1).as_str(), network.find_way(2)), ("hgv=yes route=ferry", None));
}

#[test]
fn a_ferry_line_s_time_is_neither_doubled_nor_halved() {
    let (line, members) = ("type=route route=ferry duration=40", [(1, ""), (2, "")]);
    let split = "route=ferry duration=40";
    let network = crossing(split, split).relation(5, &members, line).load();
    assert_eq!(tags_of(&network, 1), "duration=40 duration:share=0.2500 route=ferry");
    let there_and_back = crossing("route=ferry", "").way(4, [2, 1], "route=ferry");
    let network = there_and_back.relation(5, &[(1, "forward"), (4, "backward")], line).load();
    assert_eq!(tags_of(&network, 4), "duration=40 duration:share=1.0000 route=ferry");
}

#[test]
fn one_ship_that_takes_cars_is_enough() {
    let drawn = crossing("", "").relation(5, &[(1, "")], "route=ferry motorcar=no duration=9");
    let drawn = drawn.relation(4, &[(1, ""), (2, "")], "route=ferry motorcar=yes duration=50");
    assert_eq!(tags_of(&drawn.load(), 1), "duration=9 motorcar=yes route=ferry");
}

#[test]
fn places_have_positions_and_follow_later_files() {
    let town = crossing("highway=path name=Tie", "waterway=river name=Joki")
        .node(8, [5.0, 5.0], "name=Kioski shop=kiosk phone=1")
        .node(9, [6.0, 6.0], "name=Closed")
        .ring(10, &rectangle([0.0, 20.0], [40.0, 30.0]), "building=yes addr:housenumber=4")
        .ring(20, &rectangle([0.0, 40.0], [40.0, 60.0]), "building=yes")
        .relation(1, &[(20, "outer")], "type=multipolygon name=Talo")
        .relation(2, &[(10, "house")], "type=associatedStreet name=Tie");
    let edit = Drawn::default().node(9, [6.0, 6.0], "");
    let network = merged(&[&town, &edit], &Wanted { places: true, ..Wanted::default() });
    let places = network.places.as_ref().unwrap();
    let expected = [
        (OsmType::Node, 8, "name=Kioski shop=kiosk", at(5.0, 5.0)),
        (OsmType::Way, 10, "addr:housenumber=4 addr:street=Tie building=yes", at(20.0, 25.0)),
        (OsmType::Relation, 1, "name=Talo", at(20.0, 50.0)),
    ];
    assert_eq!(places.items.len(), expected.len());
    for (place, (osm_type, id, tags, point)) in places.items.iter().zip(expected) {
        assert_eq!((place.osm_type, place.osm_id), (osm_type, id));
        assert_eq!(spelled(places.tags.get(place.tags)), tags);
        assert!(place.point.distance_m(point) < 0.05);
    }
    assert_eq!(Network { places: None, ..network }, town.load());
}

#[test]
fn water_is_joined_and_simplified() {
    let coast = [[0.0, 0.0], [100.0, 1.0], [200.0, 0.0], [200.0, 90.0]];
    let drawn = Drawn::default()
        .nodes(1, &coast)
        .way(1, [2, 3, 4], "natural=coastline")
        .way(2, [1, 2], "natural=coastline")
        .ring(10, &rectangle([0.0, 200.0], [300.0, 500.0]), "")
        .ring(20, &rectangle([100.0, 300.0], [200.0, 400.0]), "")
        .relation(1, &[(20, "inner"), (10, "outer")], "type=multipolygon natural=water")
        .ring(30, &rectangle([0.0, 600.0], [5.0, 605.0]), "natural=water")
        .way(40, [10, 11, 99, 10], "natural=water");
    let water =
        merged(&[&drawn], &Wanted { scenery: true, ..Wanted::default() }).scenery.unwrap().water;
    let found =
        water.outlines.iter().zip(0..).map(|(line, at)| (line.kind, water.points[at].len()));
    let kinds = [OutlineKind::COAST, OutlineKind::SHORE, OutlineKind::ISLAND, OutlineKind::RIVER];
    assert_eq!(Vec::from_iter(found), Vec::from_iter(kinds.into_iter().zip([3, 5, 5, 2])));
    assert_eq!(water.points[0], [at(0.0, 0.0), at(200.0, 0.0), at(200.0, 90.0)]);
    assert!(drawn.load().scenery.is_none());
}

#[test]
fn the_manifest_says_exactly_which_keys_of_ways_are_kept() {
    let keys = "colour name name:fi lit lit:x oneway:bus source source:maxspeed:x bridge:name ref \
                turn:lanes:forward hazmat:water operator junction:ref width:lanes fixme:highway";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let tags = keys.iter().fold("highway=path".to_owned(), |tags, key| format!("{tags} {key}=1"));
    for extra in [&[][..], &["colour", "name", "name:fi", "junction:ref"]] {
        let extra_keys = extra.iter().map(|&key| key.into()).collect();
        let network = merged(&[&crossing(&tags, "")], &Wanted { extra_keys, ..Wanted::default() });
        let found = network.tags.get(network.ways[0].tags);
        for key in &keys {
            assert_eq!(network.manifest.keeps(key), found.get(key).is_some(), "{key}");
        }
        assert!(extra.iter().all(|key| network.manifest.keeps(key)));
    }
}
