//! OSRM's table and nearest services.

use route_router::Profile;
use route_testkit::{RandomMap, haversine_m, options};
use serde_json::json;

use super::client::Server;
use super::{in_town, items, number, town};

#[test]
fn each_cell_is_the_single_route_whatever_the_size_of_the_table() {
    let map = RandomMap::new(5, 10);
    let (server, mut rng) = (Server::of(&map.xml(), ""), fastrand::Rng::with_seed(5));
    for (count, close) in [(4, vec![]), (40, vec![]), (300, vec![]), (120, vec![3, 8, 21])] {
        let places: Vec<_> = (0..count).map(|_| map.place_near_road(&mut rng)).collect();
        let coordinates: Vec<_> = places.iter().map(|place| [place.lon(), place.lat()]).collect();
        let body = json!({ "coordinates": coordinates, "annotations": ["duration", "distance"], "close": close });
        let table = server.post("/table/v1/car", &body).json();
        assert_eq!(
            [&table["sources"], &table["durations"]].map(|rows| items(rows).len()),
            [count; 2]
        );
        let mut options = options(Profile::Car);
        options.what_if.close = close;
        let router = map.map().router(options).unwrap();
        for _ in 0..300 {
            let (row, column) = (rng.usize(..count), rng.usize(..count));
            let totals = router.measure(places[row], places[column]).ok();
            let tenths = |figure: f64| (figure * 10.0).round() / 10.0;
            let cell = ["durations", "distances"].map(|name| &table[name][row][column]);
            let figures = totals.map(|t| [t.duration_s, t.distance_m].map(|f| json!(tenths(f))));
            assert_eq!(cell, figures.unwrap_or_default().each_ref());
        }
    }
}

#[test]
fn sources_and_destinations_pick_and_order_the_cells() {
    let server = Server::of_town("");
    let url = format!("/table/v1/car/{}", in_town("145"));
    let all = server.get(&format!("{url}?sources=all")).json();
    let some = server.get(&format!("{url}?sources=2&destinations=1;0;1")).json();
    let row = &all["durations"][2];
    assert_eq!(some["durations"], json!([[row[1], row[0], row[1]]]));
    assert_eq!((some.get("distances"), &some["sources"][0]["name"]), (None, &json!("ef")));
    assert_eq!(some["destinations"][1], all["destinations"][0]);
}

#[test]
fn a_cell_without_a_route_is_null_or_estimated() {
    let map = town();
    let server = Server::of_town("--max-snap 100");
    let url = format!("/table/v1/car/{}?annotations=distance,duration", in_town("149"));
    let plain = server.get(&url).json();
    assert!(plain["durations"][0][2].is_null() && plain["distances"][2][0].is_null());
    let table = server.get(&format!("{url}&fallback_speed=5&scale_factor=2")).json();
    assert_eq!(table["fallback_speed_cells"], json!([[0, 2], [1, 2], [2, 0], [2, 1]]));
    let metres = haversine_m(map.place('1'), map.place('9'));
    assert!((number(&table["distances"][0][2]) - metres).abs() < 0.1);
    assert!((number(&table["durations"][0][2]) - metres / 5.0 * 2.0).abs() < 0.1);
    assert!(
        (number(&table["durations"][0][1]) - number(&plain["durations"][0][1]) * 2.0).abs() < 0.2
    );
    assert_eq!(table["distances"][0][1], plain["distances"][0][1]);
}

#[test]
fn nearest_lists_roads_by_distance() {
    let server = Server::of_town("");
    let reply = server.get(&format!("/nearest/v1/car/{}?number=3", in_town("2"))).json();
    let metres: Vec<_> =
        items(&reply["waypoints"]).iter().map(|w| number(&w["distance"]).round()).collect();
    assert_eq!(metres, [0.0, 50.0, 50.0]);
    assert_eq!(reply["waypoints"][0]["nodes"], json!(b"bc"));
    assert_eq!(reply["waypoints"][0]["name"], "Toll \"Road\" <b>");
    let several = server.get(&format!("/nearest/v1/car/{};1,1", in_town("2"))).json();
    assert_eq!(several["waypoints"][0], json!([reply["waypoints"][0]]));
    assert_eq!(several["waypoints"][1]["code"], "NoSegment");
}
