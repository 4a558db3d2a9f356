//! `route places`, and `osm:FILTER` in place of a table.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::support::{Folder, assert_says, project_file};

const HEADER: &str = "id,name,lat,lon,osm_type,osm_id\n";

fn tags(spelled: &str) -> String {
    let tag = |(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#);
    spelled.split(' ').filter_map(|tag| tag.split_once('=')).map(tag).collect()
}

/// So many thousandths of a degree from 50°N 10°E.
fn node(id: u32, [north, east]: [u32; 2], spelled: &str) -> String {
    format!(r#"<node id="{id}" lat="50.{north:03}" lon="10.{east:03}">{}</node>"#, tags(spelled))
}

fn way(id: u32, nodes: &[u32], spelled: &str) -> String {
    let nodes: String = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
    format!(r#"<way id="{id}">{nodes}{}</way>"#, tags(spelled))
}

fn relation(id: u32, members: &[(&str, u32, &str)], spelled: &str) -> String {
    let member =
        |(kind, id, role): &_| format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#);
    let members: String = members.iter().map(member).collect();
    format!(r#"<relation id="{id}">{members}{}</relation>"#, tags(spelled))
}

/// A street and a square of nodes 3 to 6, with `objects`, as `map.osm` and `map.route`.
fn town(objects: &[String]) -> Folder {
    let corners = [[0, 0], [0, 9], [1, 2], [1, 4], [3, 4], [3, 2]].into_iter().zip(1..);
    let corners: String = corners.map(|(at, id)| node(id, at, "")).collect();
    let street = way(1, &[1, 2], "highway=residential name=Main");
    let folder = Folder::new();
    folder.write(
        "map.osm",
        format!(r#"<osm version="0.6">{corners}{street}{}</osm>"#, objects.concat()),
    );
    folder.run("build map.osm -o map.route --profile foot").text();
    folder
}

fn village() -> Folder {
    town(&[
        node(10, [1, 1], "amenity=school name=@home capacity=30 phone=1"),
        node(11, [1, 7], "amenity=library;school capacity=10"),
        node(12, [1, 9], "amenity=preschool addr:housenumber=7 addr:street=Main"),
        way(2, &[3, 4, 5, 6, 3], "amenity=school building=yes"),
        way(3, &[3, 4, 5, 6, 3], "building=yes addr:housename=Mill"),
        way(4, &[1, 3, 6], "highway=footway tourism=attraction name=Ramble"),
        relation(1, &[("way", 3, "outer")], "type=multipolygon amenity=school"),
        relation(
            2,
            &[("node", 10, "entrance"), ("node", 11, "")],
            "type=site amenity=school name=Campus",
        ),
    ])
}

#[test]
fn every_kind_of_object_is_listed_alike_from_an_extract_and_its_prepared_file() {
    let folder = village();
    folder.run("build map.route -o again.route --profile foot").text();
    let schools = "node/10,'@home,50.001,10.001,node,10\nnode/11,,50.001,10.007,node,11\n\
        way/2,,50.002,10.003,way,2\nrelation/1,,50.002,10.003,relation,1\n\
        relation/2,Campus,50.001,10.004,relation,2\n";
    for map in ["map.osm", "map.route", "again.route"] {
        let run = |args: &str| folder.run(&format!("places {args} --map {map}"));
        assert_eq!(run("amenity=school").text(), format!("{HEADER}{schools}"));
        let houses = "node/12,Main 7,50.001,10.009,node,12\nway/3,Mill,50.002,10.003,way,3\n";
        assert_eq!(run("addresses").text(), format!("{HEADER}{houses}"));
        assert_eq!(run("tourism=*").text(), format!("{HEADER}way/4,Ramble,50.001,10.002,way,4\n"));
        let expected = serde_json::json!({ "id": "node/10", "name": "@home", "osm_type": "node",
            "osm_id": 10, "amenity": "school", "capacity": "30" });
        assert_eq!(
            run("amenity=school --format geojson").json()["features"][0]["properties"],
            expected
        );
        let none = run("shop=*");
        assert_eq!(none.text(), HEADER);
        assert_says(&none.stderr, &["nothing on the map matches shop=*"]);
    }
}

#[test]
fn random_filters_give_the_objects_that_have_their_tags() {
    let (keys, values) = (["amenity", "shop", "leisure", "colour"], ["a", "b", "ab"]);
    let mut rng = Rng::with_seed(1);
    let tag = |rng: &mut Rng| (keys[rng.usize(..4)], values[rng.usize(..3)]);
    let objects: Vec<_> = (100..400).map(|id| (id, rng.bool(), tag(&mut rng))).collect();
    let xml = objects.iter().map(|&(id, is_node, (key, value))| match is_node {
        true => node(id, [id, 999 - id], &format!("{key}={value}")),
        false => way(id, &[3, 4, 5], &format!("{key}={value}")),
    });
    let folder = town(&Vec::from_iter(xml));
    folder.run("build map.osm -o map.route --profile foot --keep-tags colour").text();
    for map in ["map.osm", "map.route"].repeat(5) {
        let ((key, value), (any, _)) = (tag(&mut rng), tag(&mut rng));
        let run = folder.run(&format!("places {key}={value} {any}=* --map {map}"));
        let ids =
            run.text().lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap());
        let expected = objects.iter().filter(|(.., own)| *own == (key, value) || own.0 == any);
        assert_eq!(BTreeSet::<u32>::from_iter(ids), expected.map(|object| object.0).collect());
    }
}

#[test]
fn what_a_file_did_not_keep_is_refused_by_name() {
    let folder = village();
    let run = |args: &str| folder.run(&format!("places {args}"));
    assert_eq!(run("building=* --map map.osm").text().lines().count(), 3);
    run("amenity=school building=* --map map.route")
        .fails(2, &["building=*", "--keep-tags building"]);
    run("highway=* --map map.route").fails(2, &["highway=*"]);
    assert_eq!(run("highway=bus_stop --map map.route").text(), HEADER);
    folder.run("build map.osm -o bare.route --profile foot --no-names").text();
    folder
        .write("old.route", std::fs::read(project_file("tests/fixtures/version-1.route")).unwrap());
    for map in ["bare.route", "old.route"] {
        run(&format!("addresses --map {map}")).fails(2, &["without its places", "route build"]);
        let rebuilt = folder.run(&format!("build {map} -o new.route --profile foot"));
        assert_says(&rebuilt.stderr, &["places to list"]);
    }
    for filter in ["pharmacy", "amenity=", "amenity!=school", "n/amenity=school", "name=Cam*"] {
        run(&format!("{filter} --map map.osm")).fails(2, &[filter, "amenity=pharmacy"]);
    }
}

#[test]
fn a_filter_stands_for_its_table_in_every_command() {
    let folder = village();
    folder.run("places addresses --map map.route -o homes.csv").text();
    let run = |args: &str| folder.run(&format!("{args} --map map.route --profile foot"));
    for command in [
        "matrix --keep-columns --sources @",
        "nearest --id-column name --sources @ --destinations @",
        "isochrone --minutes 3 --each --sources @",
        "trip --format csv @",
    ] {
        let [listed, read] =
            ["osm:addresses", "homes.csv"].map(|table| run(&command.replace('@', table)));
        assert_eq!(listed.text(), read.text(), "{command}");
    }
    let by_tag = run("matrix --sources osm:amenity=library,preschool --id-column amenity --wide");
    assert_says(by_tag.text(), &["from_id,library;school,preschool\n"]);
    let page =
        run("nearest --sources osm:addresses --destinations osm:amenity=school --format html");
    assert!(page.text().contains("\"@home") && !page.text().contains("'@home"));
    run("matrix --sources osm:shop=*").fails(3, &["osm:shop=*", "no such place"]);
    run("batch osm:addresses").fails(2, &["osm:addresses", "trips"]);
    folder.write("osm:addresses", "id,lat,lon\nfile,50,10\n");
    assert_says(run("matrix --sources osm:addresses").text(), &["file,file"]);
}

#[test]
fn listed_places_are_reached_by_their_entrances_but_parts_of_roads_where_they_lie() {
    let folder = town(&[
        node(10, [0, 8], "entrance=main"),
        node(11, [20, 0], ""),
        node(12, [20, 5], "highway=motorway_junction"),
        node(13, [20, 9], ""),
        way(2, &[3, 10, 5, 6, 3], "amenity=school"),
        way(3, &[1, 11, 12, 13, 2], "highway=motorway oneway=no"),
    ]);
    folder.run("places amenity=school --map map.osm -o saved.csv").text();
    folder.write("from.csv", "lat,lon\n50,10\n");
    folder.write("bare.csv", "lat,lon\n50,10.008\n50.002,10.003\n50.02,10.005\n");
    let metres = |table: &str, map: &str| {
        let files = format!("--sources from.csv --destinations {table} --map {map}");
        let run = folder.run(&format!("matrix {files} --optimize distance --wide"));
        Vec::from_iter(run.text().lines().nth(1).unwrap().split(',').skip(1).map(String::from))
    };
    let [door, middle, junction] = &metres("bare.csv", "map.osm")[..] else { panic!() };
    assert_ne!(door, middle);
    for map in ["map.osm", "map.route"] {
        assert_eq!(metres("osm:amenity=school", map), [door.as_str()]);
        assert_eq!(metres("saved.csv", map), [door.as_str()]);
    }
    assert_eq!(metres("osm:highway=motorway_junction", "map.osm"), [junction.as_str()]);
}
