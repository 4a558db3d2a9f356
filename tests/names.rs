//! Places by name, on the command line and in the library.

use route_router::{ErrorKind, Place, PlaceKind, Places};
use route_testkit::AsciiMap;

use crate::support::{Folder, Run, assert_says, finish};

/// The house at `1` is nearer to Back Lane than to its own street. Two villages have a High Street.
fn villages() -> AsciiMap {
    AsciiMap::new(
        "
        a-----b-----c-------------------------------------------------------------x--3--y
        |     |
        |  1  |
        d-----e  2",
    )
    .way("ab", "name=Front Street")
    .way("bc", "name=High Street")
    .way("de", "name=Back Lane")
    .way("xy", "name=High Street")
    .ways(["ad", "be", "cx"])
    .node('1', "addr:street=Front Street, addr:housenumber=7")
    .node('2', "amenity=cafe, name==Café <b>")
    .node('3', "place=hamlet, name=Easton")
}

fn folder() -> Folder {
    Folder::with_map(villages().xml())
}

fn run(folder: &Folder, args: &str) -> Run {
    finish(folder.command("").args(args.split('|')))
}

#[test]
fn find_lists_points_alike_from_an_extract_and_a_prepared_file() {
    let folder = folder();
    folder.run("build map.osm --profile car -o map.route").text();
    let found = folder.run("find 7 front st --map map.osm").json();
    let (first, house) = (&found["features"][0], villages().place('1'));
    assert_eq!(first["properties"]["label"], "7 Front Street");
    assert_eq!(first["properties"]["kind"], "address");
    assert_eq!(first["properties"]["osm_id"], b'1');
    assert_eq!(first["geometry"]["coordinates"], serde_json::json!([house.lon(), house.lat()]));
    assert_eq!(folder.run("find 7 front st --map map.route").json(), found);
    folder.run("find Nowhere --map map.route").fails(3, &["nothing", "Nowhere"]);
    assert_says(
        folder.run("find cafe --map map.route --format csv").text(),
        &["\n'=Café <b>,place,cafe,node"],
    );
}

#[test]
fn near_and_count_order_and_cut_the_list() {
    let folder = folder();
    for (near, way) in [("Easton", "xy"), ("Back Lane", "bc")] {
        let found =
            run(&folder, &format!("find|High Street|--map|map.osm|--count|1|--near|{near}")).json();
        assert_eq!(found["features"].as_array().unwrap().len(), 1);
        assert_eq!(found["features"][0]["properties"]["osm_id"], villages().way_id(way));
    }
}

#[test]
fn a_route_by_name_says_what_it_took_and_starts_in_the_addresss_own_street() {
    let (map, folder) = (villages(), folder());
    let by_name = run(&folder, "--map|map.osm|--from|7 Front Street|--to|high st");
    assert_says(
        &by_name.stderr,
        &["--from \"7 Front Street\" is taken for 7 Front Street (address at"],
    );
    let ways = |run: &Run| run.properties()["ways"].take();
    assert_eq!(ways(&by_name), serde_json::json!([map.way_id("ab"), map.way_id("bc")]));
    let by_position =
        run(&folder, &format!("--map|map.osm|--from|{}|--to|high st", map.place('1')));
    assert_eq!(ways(&by_position)[0], map.way_id("de"));
    let unmapped = run(&folder, "--map|map.osm|--from|9 Front Street|--to|Easton");
    assert_says(&unmapped.stderr, &["house number 9 is not mapped"]);
}

#[test]
fn what_cannot_be_placed_is_refused_with_its_cause() {
    let folder = folder();
    let route = |places: &str| run(&folder, &format!("--map|map.osm|{places}"));
    route("--from|Easton|--to|Nowhere").fails(3, &["--to", "Nowhere"]);
    route("--from|High Street|--to|High Street").fails(3, &["several", "High Street, Easton"]);
    route("--from|48.001,11.0x|--to|Easton").fails(2, &["--from", "latitude,longitude"]);
    route(&format!("--from|Easton|--to|{}", "High ".repeat(99))).fails(2, &["300 characters"]);
    folder.run("build map.osm --profile car --no-names -o bare.route").text();
    folder.run("find Easton --map bare.route").fails(2, &["route build"]);
}

#[test]
fn names_are_the_same_whether_indexed_before_the_profiles_or_beside_them() {
    let folder = folder();
    let expected = folder.run("find front st --map map.osm").json();
    assert_eq!(expected["features"][0]["properties"]["kind"], "street");
    for profiles in ["car", "car,foot"] {
        folder.run(&format!("build map.osm --profile {profiles} -o map.route")).text();
        folder.run(&format!("build map.route --profile {profiles} -o again.route")).text();
        assert_eq!(folder.run("find front st --map map.route").json(), expected);
        assert!(folder.read("map.route") == folder.read("again.route"));
    }
}

#[test]
fn the_library_finds_and_locates() {
    let (drawn, map) = (villages(), villages().map());
    assert_eq!(map.find("easton", None, 1).unwrap()[0].kind, PlaceKind::Town);
    assert_eq!(map.locate("High Street", &[]).unwrap_err().kind(), ErrorKind::Ambiguous);
    let [street, end] =
        &map.locate_all(&["High Street", &drawn.place('y').to_string()]).unwrap()[..]
    else {
        panic!("there are two places");
    };
    assert_eq!((street.waypoint.street, &end.found), (Some(drawn.way_id("xy")), &None));
    assert_eq!(map.locate_all(&["Easton", "Weston-under-Wood"]).unwrap_err().place(), Some(1));
}

#[test]
fn geocode_grades_each_row_and_keeps_its_columns() {
    let (folder, house) = (folder(), villages().place('1'));
    let rows = "7 Front Street,\n9 Front Street,\nHigh Street,\nNULL,\n,Easton\n";
    folder.write("orders.csv", format!("Address Line 1,Town\n{rows}"));
    let run = folder.run("geocode orders.csv --map map.osm");
    let lines = Vec::from_iter(run.text().lines());
    assert_eq!(lines[0], "Address Line 1,Town,lat,lon,match,kind,status");
    assert_eq!(lines[1], format!("7 Front Street,,{house},7 Front Street,address,ok"));
    let statuses = Vec::from_iter(lines[2..].iter().flat_map(|line| line.rsplit(',').next()));
    assert_eq!(statuses, ["approximate", "ambiguous", "not_found", "bad_input"]);
    assert_says(&run.stderr, &["1 of 5 rows are not on the map; the first is at line 5"]);
    let points = folder.run("geocode orders.csv --map map.osm --format geojson").json();
    assert_eq!(points["features"][1]["properties"]["status"], "approximate");
    assert!(points["features"][3]["geometry"].is_null());
}

#[test]
fn coordinates_give_the_address_there() {
    let (folder, house) = (folder(), villages().place('1'));
    folder.write("stops.csv", format!("lat,lon\n{house}\n-40,-40\n"));
    assert_eq!(
        folder.run("geocode stops.csv --map map.osm").text(),
        format!(
            "lat,lon,address,distance_m,status\n{house},Front Street 7,0,ok\n-40,-40,,,not_found\n"
        )
    );
    let link = format!("https://www.openstreetmap.org/#map=19/{}/{}", house.lat(), house.lon());
    let found = folder.run(&format!("find {link} --map map.osm")).json();
    assert_eq!(found["features"][0]["properties"]["osm_id"], b'1');
    folder.run("find 48.001,11.0x --map map.osm").fails(2, &["latitude,longitude"]);
    folder.run("find -40.5,-40.5 --map map.osm").fails(3, &["nothing"]);
}

#[test]
fn a_street_that_stands_in_for_a_house_is_approximate_in_every_table() {
    let folder = folder();
    folder.write("trips.csv", "from_street,from_number,to_address\nFront Street,9,Easton\n");
    folder.write("homes.csv", "address\n9 Front Street\n");
    for question in [
        "batch|trips.csv",
        "matrix|--sources|homes.csv",
        "nearest|--sources|homes.csv|--destinations|homes.csv",
        "--from|9 Front Street|--to|Easton|--format|csv",
    ] {
        assert_says(run(&folder, &format!("{question}|--map|map.osm")).text(), &[",approximate"]);
    }
    let router = villages().map().router(Default::default()).unwrap();
    let texts = ["7 Front Street", "9 Front Street"];
    let places = Places::new("homes", texts.map(Place::from_text));
    let figures = router.table(&places, &places, &Default::default()).unwrap();
    assert_eq!([0, 1, 2].map(|at| figures.status(at)), ["ok", "approximate", "approximate"]);
}

#[test]
fn the_sample_has_its_names() {
    let route = Folder::new().run("--from Rautatientori --to Esplanadi --profile foot").json();
    let metres = route["features"][0]["properties"]["distance_m"].as_f64().unwrap();
    assert!((300.0..1000.0).contains(&metres), "{metres}");
    let found = Folder::new().run("find Esplanadi").json();
    assert_eq!(found["features"][0]["properties"]["category"], "park");
}
