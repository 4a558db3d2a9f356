use route_router::Places;
use route_testkit::AsciiMap;
use serde_json::json;

use super::{places_csv, trips_csv};
use crate::support::{Folder, assert_says};

#[test]
fn details_show_ferries_tolls_and_places_that_moved() {
    let map = AsciiMap::new("a---b-------c---d\nx-y").ways(["ab", "xy"]);
    let map = map.way("bc", "route=ferry, motorcar=yes, duration=00:10").way("cd", "toll=yes");
    let folder = Folder::with_map(map.xml());
    folder.write("trips.csv", trips_csv(&map, &[("ad", ""), ("xb", "")]) + "1,2,3,4\n");
    let batch = folder.run("batch trips.csv --map map.osm --details");
    let ends: Vec<_> = batch.text().lines().map(|row| row.splitn(9, ',').last().unwrap()).collect();
    let expected = [
        "status,from_snap_m,to_snap_m,moved,ferry_m,toll_m",
        "ok,0.0,0.0,false,200.0,100.0",
        "ok,50.0,0.0,true,0.0,0.0",
        "no_road_nearby,,,,,",
    ];
    assert_eq!(ends, expected);
    let features = &folder.run("batch trips.csv --map map.osm --format geojson").json()["features"];
    assert_eq!(features[0]["properties"]["ways"], json!([1, 3, 4]));
    assert!(features[0]["properties"].get("ferry_m").is_none());

    folder.write("from.csv", places_csv(&map, "ax")).write("to.csv", places_csv(&map, "dy"));
    let run = |args| folder.run(&format!("matrix --sources from.csv --destinations to.csv {args}"));
    let cells = [
        expected[0],
        expected[1],
        "ok,50.0,0.0,true,200.0,100.0\nx,y,50.0",
        "ok,0.0,0.0,false,0.0,0.0",
    ];
    assert_says(run("--map map.osm --details").text(), &cells);
    run("--details --wide").fails(2, &["--details", "--wide"]);
}

#[test]
fn ids_come_from_the_obvious_column() {
    let ids = |text: &str| {
        let places = Places::read("places", text.as_bytes()).unwrap();
        places.iter().map(|place| place.id().into_owned()).collect::<Vec<_>>().join(" ")
    };
    for name in ["customer_id", "Customer ID", "stop_id", "customerid", "fid", "OBJECTID", "name"] {
        assert_eq!(ids(&format!("paid,{name},lat,lon\nx,2,1,1\ny,1,1,1")), "2 1", "{name}");
        let point = json!({ "type": "Point", "coordinates": [1, 1] });
        let feature = json!({ "type": "Feature", "properties": { name: 7 }, "geometry": point });
        assert_eq!(ids(&feature.to_string()), "7", "{name}");
    }
    assert_eq!(ids("name,fid,shop_id,lat,lon\na,b,c,1,1"), "c");
    assert_eq!(ids("zone_id,stop_id,lat,lon\nz,a,1,1\nz,b,1,1"), "a b");
}

#[test]
fn ids_are_never_numbered_or_chosen_in_silence() {
    let map = AsciiMap::new("a-b").ways(["ab"]);
    let folder = Folder::with_map(map.xml());
    folder
        .write("plain.csv", "nr,lat,lon\n9,48,11")
        .write("two.csv", "a_id,b_id,lat,lon\na,b,48,11");
    let run = |args: &str| {
        folder
            .run(&format!("matrix --map map.osm --sources plain.csv --destinations two.csv {args}"))
    };
    assert_says(run("").text(), &["\n1,a,"]);
    assert_says(
        &run("").stderr,
        &["plain.csv: no column holds ids", "from \"a_id\", not \"b_id\""],
    );
    let named = run("--id-column NR --id-column b_id");
    assert_eq!((named.text().lines().nth(1), named.stderr.as_str()), (Some("9,b,0.0,0.0,ok"), ""));
    run("--id-column code").fails(2, &["no column is named \"code\"", "\"nr\""]);
}

#[test]
fn a_path_beside_a_closed_bridge_is_pointed_out() {
    let drawing = "
          p-------------------q
        a-b-------------------c-d


          e-------------------f";
    let map = AsciiMap::new(drawing).scale(5.0).ways(["bc", "ab", "cd", "befc"]);
    let map = map.way("bpqc", "highway=footway");
    let folder = Folder::with_map(map.xml());
    folder.write("trips.csv", trips_csv(&map, &[("ad", "")])).write("a.csv", places_csv(&map, "a"));
    for command in ["loads trips.csv", "batch trips.csv", "isochrone --minutes 5 --sources a.csv"] {
        let notices = |args| folder.run(&format!("{command} --map map.osm {args}")).stderr;
        assert_says(&notices("--profile foot --close 1"), &["beside closed way 1, on way 5;"]);
        assert_eq!(["--profile foot --close 1,5", "--close 1"].map(notices), ["", ""]);
    }
}

#[test]
fn faults_of_files_are_named_with_their_limit_or_remedy() {
    let error = |bytes: &[u8]| Places::read("places", bytes).err().unwrap().to_string();
    assert_says(&error(b"lat,long_name\n1,2"), &["no column is named lon"]);
    assert_eq!(Places::read("places", &b"lat,long_name,x\n1,a,2"[..]).unwrap().iter().len(), 1);
    assert_says(&error(b"breite;l\xe4nge\n1;2"), &["encoding", "UTF-8"]);
    assert_says(&error(b"{\"type\":\"K\xf6ln\"}"), &["encoding", "UTF-8"]);
    assert_says(&error(b"l\0a\0t\0,\0l\0o\0n\0"), &["encoding", "UTF-8"]);
    let titled = format!("{}lat,lon\n1,2", "title\n".repeat(101));
    assert_says(&error(titled.as_bytes()), &["at most 100 rows of titles"]);
}

#[test]
#[ignore = "slow without optimisation"]
fn geojson_may_have_as_many_points_as_csv() {
    let point =
        r#"{"type":"Feature","properties":{},"geometry":{"type":"Point","coordinates":[1,2]}}"#;
    let text = format!(
        r#"{{"type":"FeatureCollection","features":[{}]}}"#,
        vec![point; 300_001].join(",")
    );
    assert_eq!(Places::read("points", text.as_bytes()).unwrap().iter().len(), 300_001);
}

#[test]
fn a_marker_beside_an_area_is_passed_over() {
    let square = json!({ "type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]] });
    let marker = json!({ "type": "Point", "coordinates": [5, 5] });
    let both = json!({ "type": "FeatureCollection", "features": [marker, square] });
    assert_eq!(
        format!("{:?}", route_router::Area::from_geojson(&both).unwrap()),
        "Area { edges: 4 }"
    );
}

#[test]
fn tables_may_hold_addresses() {
    let map = AsciiMap::new("a---b---c").way("ab", "name=Mill Lane").way("bc", "name=High Street");
    let folder = Folder::with_map(map.xml());
    folder
        .write("trips.csv", "From Address,To Address\nmill lane,7 High Street\nMill Lane,Zzyzx\n");
    let batch = folder.run("batch trips.csv --map map.osm");
    let rows = [
        "status,from_match,to_match\n",
        ",approximate,Mill Lane,High Street; house number 7 is not mapped\n",
        "Zzyzx,,,,not_found,Mill Lane,\n",
    ];
    assert_says(batch.text(), &rows);
    assert_says(&batch.stderr, &["found only in part", "not on the map; the first is at line 3"]);
    folder.write("from.csv", "name;email address;street\nmill;a@b.c;Mill Lane");
    folder.write("to.csv", places_csv(&map, "c"));
    let nearest = folder.run("nearest --sources from.csv --destinations to.csv --map map.osm");
    assert_says(nearest.text(), &["status,from_match\nmill,c,1,", ",ok,Mill Lane\n"]);
    folder.write("axes.csv", "id,address\nx,Mill Lane\nLong,High Street\n");
    assert_says(folder.run("matrix --sources axes.csv --map map.osm").text(), &["\nx,Long,"]);
}
