//! `route batch` and `route matrix`, and tables as people save them.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use fastrand::Rng;
use route_router::{Format, LatLon, Options, Places, Trips};
use route_testkit::AsciiMap;
use serde_json::json;

use crate::support::{Folder, assert_says, columns};

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn places(bytes: impl AsRef<[u8]>) -> Result<Vec<(String, Option<LatLon>)>, String> {
    let places = Places::read("places.csv", bytes.as_ref()).map_err(|error| error.to_string())?;
    Ok(places.iter().map(|at| (at.id().into(), at.waypoint().ok().map(|at| at.place))).collect())
}

/// A road of 200 m at 48°N 11°E, and a scrap of road 50 m south of it.
fn folder() -> Folder {
    let map = AsciiMap::new("a---b---c\nx-y").ways(["ab", "bc", "xy"]);
    let folder = Folder::with_map(map.xml());
    folder.write("speeds.csv", "way_id,speed_kmh\n1,36\n2,36");
    folder
}

const ON_MAP: &str = "--map map.osm --speeds speeds.csv";
const HEADER: &str = "from_lat,from_lon,to_lat,to_lon";

#[test]
fn places_as_people_save_them() {
    let clean = "id,lat,lon\n007,60.17,24.94\nCafé,-33.5,-70.25\n";
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    let point = |lon, lat| json!({ "type": "Point", "coordinates": [lon, lat, 3.0] });
    let geojson = json!({ "type": "FeatureCollection", "features": [
        { "type": "Feature", "id": 9, "properties": { "ID": "007" }, "geometry": point(24.94, 60.17) },
        { "type": "Feature", "id": "Café", "properties": null, "geometry": point(-70.25, -33.5) },
    ]});
    let variants: Vec<Vec<u8>> = vec![
        clean.into(),
        clean.trim_end().into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        clean.replace(',', ";").replace('.', ",").into(),
        format!("sep=;\r\n{}", clean.replace(',', ";")).into(),
        clean.replace(',', " | ").into(),
        clean.replace('\n', ",,\n,,,,\n\n").into(),
        format!("Depots (lat, lon)\n\"Made on Friday; by \"\"us\"\"\",,\n\n{clean}").into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "\"Longitude\",\"ID\",\"LATITUDE\"\n\"24,94\",\"007\",\"60,17\"\n-70.25,Café,-33.5".into(),
        ",X,Y,id,note\n0,24.94,60.17,007,\"two,\nlines\"\n1,-70.25,-33.5,Café,5\" pipe".into(),
        "id,x,name,Lat (°),shopLng\n007,1,a,60.17,24.94\nCafé,1,b,-33.5,-70.25".into(),
        "id,lat,lng\n007,60°10'12\"N,24.94E\nCafé,33.5S,−70.25".into(),
        format!("\u{feff} {geojson:#}").into(),
    ];
    let expected = [("007", 60.17, 24.94), ("Café", -33.5, -70.25)];
    let expected = expected.map(|(id, lat, lon)| (id.to_owned(), LatLon::new(lat, lon).ok()));
    for variant in variants {
        assert_eq!(places(&variant).as_deref(), Ok(&expected[..]), "{}", variant.escape_ascii());
    }
    let ids: Vec<_> =
        places("lat,lon\n\n1,2\nx,y\n3,4").unwrap().into_iter().map(|p| p.0).collect();
    assert_eq!(ids, ["1", "2", "3"]);
}

#[test]
fn a_row_that_looks_like_a_header_does_not_displace_the_one_above_it() {
    let ids = |text| Vec::from_iter(places(text).unwrap().into_iter().map(|place| place.0));
    assert_eq!(ids("id,address,note\na,High Street 1,x|y\nb,Low Road,"), ["a", "b"]);
    assert_eq!(ids("Address,High Street 1,\nid,x,y\na,1,2"), ["a"]);
}

#[test]
fn a_table_that_is_ambiguous_or_none_is_refused_with_the_cause() {
    let refused = [
        ("".into(), "empty"),
        ("60.17,24.94\n".into(), "line 1: no column is named lat or lon"),
        ("Depots\n\nid;lat;easting\n1;2;3".into(), "line 3: no column is named lon"),
        ("lat,Latitude,lon\n1,2,3".into(), "both \"lat\" and \"Latitude\" could be lat"),
        (format!("{HEADER}\n1,2,3,4"), "both \"from_lon\" and \"to_lon\""),
        ("PK\u{3}\u{4}\0\0".into(), "no .xlsx, .xls or .ods, or it is damaged"),
        ("\0\0\0".into(), "CSV UTF-8"),
        (format!("{}lat,lon\n1,2", "Title\n".repeat(101)), "at most 100 rows of titles"),
        (format!("lat,lon{}\n1,2", ",".repeat(16_383)), "at most 16384 cells"),
        ("{\"type\":".into(), "not GeoJSON"),
        (format!("lat,lon\n{}", "1".repeat(2 << 20)), "line 2: a row may have at most 1 MiB"),
        (format!("lat,lon\n{}", ",".repeat(20_000)), "at most 16384 cells"),
        ("1".repeat(2 << 20), "at most 1 MiB"),
    ];
    for (text, cause) in refused {
        assert_says(&places(text).unwrap_err(), &["places.csv", cause]);
    }
}

#[test]
fn a_batch_keeps_every_row_and_gives_each_a_status() {
    let folder = folder();
    let rows = [
        (
            "\"a, \"\"b\"\"\nc\",48,11,48,11.001344",
            "\"a, \"\"b\"\"\nc\",48,11,48,11.001344,100.0,10.0,10.0,ok",
        ),
        ("\"stray,48,11,48,11", "\"\"\"stray\",48,11,48,11,0.0,0.0,0.0,ok"),
        ("=1+1,-48,11,48,11", "'=1+1,-48,11,48,11,,,,no_road_nearby"),
        ("a;=2+2;-3,48,11,48,11", "a;'=2+2;-3,48,11,48,11,0.0,0.0,0.0,ok"),
        ("\"@x\",48,11,48", "'@x,48,11,48,,,,,bad_input"),
        ("-5,48,0,11,0,48,0,11,0", "-5,48,0,11,0,,,,bad_input"),
        ("007,\"48,0\",11,NaN,-x", "007,48.0,11,NaN,'-x,,,,bad_input"),
        ("scrap, 47.99955 ,11,48,11.001344", "scrap,47.99955,11,48,11.001344,100.0,10.0,10.0,ok"),
    ];
    folder.write("trips.csv", format!("note,{HEADER}\n{}", rows.map(|row| row.0).join("\r\n")));
    let run = folder.run(&format!("batch trips.csv {ON_MAP}"));
    let expected = rows.map(|row| row.1).join("\n");
    assert_eq!(
        run.text(),
        format!("note,{HEADER},distance_m,duration_s,cost,status\n{expected}\n")
    );
    let notices = [
        "4 of 16 points could not be read; the first is at line 7",
        "1 of 16 points had no usable road within 2.0 km; the first is at line 5",
        "1 of 16 points are on a road that is cut off",
    ];
    assert_says(&run.stderr, &notices);

    let features =
        &folder.run(&format!("batch trips.csv {ON_MAP} --format geojson")).json()["features"];
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[11.0, 48.0], [11.001344, 48.0]]));
    assert_eq!(features[0]["properties"]["duration_s"], 10.0);
    assert_eq!(features[6]["properties"]["note"], "007");
    assert_eq!((&features[6]["geometry"], &features[8]), (&json!(null), &json!(null)));
    let single = folder.run(&format!("--from 48,11 --to 48,11.001344 {ON_MAP} --format csv"));
    assert_says(single.text(), &[HEADER, "\n48,11,48,11.001344,100.0,10.0,10.0,ok\n"]);
}

#[test]
fn text_in_a_legacy_encoding_comes_back_as_it_went_in() {
    let folder = folder();
    folder.write("places.csv", b"id;lat;lon\nK\xf6ln;48;11");
    folder.run(&format!("matrix --sources places.csv {ON_MAP} --wide -o out.csv")).text();
    assert_eq!(folder.read("out.csv"), b"from_id,K\xf6ln\nK\xf6ln,0.0\n");
}

#[test]
fn a_code_page_is_read_once_it_is_named_and_the_message_says_so() {
    let folder = Folder::new();
    folder.write("places.csv", b"id;Stra\xdfe\nK\xf6ln;T\xf6\xf6l\xf6nlahdenkatu 3");
    folder.run("geocode places.csv").fails(1, &["places.csv", "--encoding", "windows-1252"]);
    for name in ["windows-1252", "CP1252", "latin_1"] {
        let run = folder.run(&format!("geocode places.csv --encoding {name}"));
        assert_says(run.text(), &["id,Straße,lat", "\nKöln,Töölönlahdenkatu 3,60.17", ",ok\n"]);
    }
    folder.write("marked.csv", "\u{feff}id,lat,lon\nKöln,60.17,24.94");
    assert_says(folder.run("geocode marked.csv --encoding cp1252").text(), &["\nKöln,"]);
    folder.run("geocode places.csv --encoding klingon").fails(2, &["--encoding", "\"klingon\""]);
}

#[test]
fn a_column_of_dates_is_read_in_the_one_order_that_it_shows() {
    let folder = folder();
    let days = |dates: &[&str], more: &str| {
        let rows = dates.iter().map(|date| format!("48,11,48,11.001344,{date} 12:00\n"));
        folder.write("trips.csv", format!("{HEADER},by\n{}", String::from_iter(rows)));
        let run = folder.run(&format!("batch trips.csv {ON_MAP} --arrive-column by {more}"));
        let days = columns(run.text(), ["depart"]).into_iter().map(|[time]| time.get(5..10));
        (Vec::from_iter(days.map(|day| day.unwrap_or("none"))).join(" "), run.stderr)
    };
    for (dates, more, expected) in [
        (&["03.07.2026"][..], "", "07-03"),
        (&["03/07/2026", "14/07/2026", "1/2/2026"], "", "07-03 07-14 02-01"),
        (&["03/07/2026", "07/14/2026"], "", "03-07 07-14"),
        (&["03.07.2026", "07.14.2026"], "", "03-07 07-14"),
        (&["03/07/2026", "05/05/2026"], "", "none 05-05"),
        (&["03/07/2026", "3/7/26"], "--date-order mdy", "03-07 03-07"),
        (&["03/07/2026", "07/14/2026"], "--date-order dmy", "07-03 none"),
        (&["03/07/2026", "14/07/2026", "07/14/2026"], "", "07-03 07-14 none"),
    ] {
        assert_eq!(days(dates, more).0, expected, "{dates:?} {more}");
    }
    assert_says(&days(&["03/07/2026"], "").1, &["line 2", "--date-order"]);
    let late = [vec!["03/07/2026"; 20_000], vec!["14/07/2026"]].concat();
    assert!(days(&late, "").0.starts_with("07-03 07-03"));
}

#[test]
fn geojson_is_geocoded_in_either_direction() {
    let folder = Folder::new();
    let collection = |properties, geometry| {
        let feature = json!({ "type": "Feature", "properties": properties, "geometry": geometry });
        let other = json!({ "type": "Feature", "properties": { "more": 2 }, "geometry": null });
        json!({ "type": "FeatureCollection", "features": [feature, other] }).to_string()
    };
    let address = json!({ "shop_id": "a", "street": "Kluuvikatu", "housenumber": 4 });
    let found =
        folder.write("a.geojson", collection(address, json!(null))).run("geocode a.geojson");
    let text = found.text().replace(", ", " ");
    let rows = columns(&text, ["shop_id", "lat", "lon", "more", "status"]);
    let [[id, lat, lon, "", "ok"], [_, "", "", "2", "bad_input"]] = rows[..] else {
        panic!("{text}")
    };
    assert_says(&found.stderr, &["feature 2"]);
    let position = [lon, lat].map(|degrees| degrees.parse::<f64>().unwrap());
    let point = json!({ "type": "Point", "coordinates": position });
    folder.write("b.geojson", collection(json!({ "id": id }), point));
    let row = format!("id,more,lat,lon,address,distance_m,status\na,,{lat},{lon},");
    assert_says(folder.run("geocode b.geojson").text(), &[&row, "Kluuvikatu 4"]);
}

#[test]
fn a_batch_is_the_same_however_its_input_arrives_or_is_damaged() {
    let router = AsciiMap::new("a---b").ways(["ab"]).map().router(Options::default()).unwrap();
    let batch = |input: &mut dyn Read| {
        let mut out = Vec::new();
        let trips = Trips::read("trips", input).unwrap();
        let notices =
            router.write_batch(trips, Format::Csv, &Default::default(), &mut out).unwrap();
        (out, notices)
    };
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let mut rows = b"\"x,\ny\",48,11,48,11.001\r\n".repeat(6);
        for _ in 0..5 {
            let at = rng.usize(..rows.len());
            rows[at] = rng.choice(*b"\",\n\r=\xff0").unwrap();
        }
        let text = [format!("n,{HEADER}\n").as_bytes(), &rows].concat();
        assert_eq!(batch(&mut Trickle(&text)), batch(&mut &text[..]), "{}", text.escape_ascii());
    }
    let rows: String = (0..20_000).map(|row| format!("{row},48,11,48,11\n")).collect();
    let (out, _) = batch(&mut format!("n,{HEADER}\n{rows}").as_bytes());
    let expected = rows.replace('\n', ",0.0,0.0,0.0,ok\n");
    assert!(out.ends_with(format!("status\n{expected}").as_bytes()));
}

#[test]
fn a_batch_answers_rows_of_stdin_as_they_come() {
    let folder = folder();
    let mut command = folder.command(&format!("batch - {ON_MAP}"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
    writeln!(input, "{HEADER}").unwrap();
    for lon in ["11", "11.001344"] {
        writeln!(input, "48,11,48,{lon}").unwrap();
        assert_says(&lines.next().unwrap().unwrap(), &[lon, ",ok"]);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_matrix_has_every_pair_in_order_long_or_wide() {
    let folder = folder();
    folder.write("from.csv", "id,lat,lon\n=a,48,11\nfar,10,10\nbad,,");
    folder.write("to.csv", "lat,lon\nx,y\n48,11.001344\n48,11");
    let run = |args| {
        folder.run(&format!("matrix --sources from.csv --destinations to.csv {ON_MAP} {args}"))
    };
    let expected = "from_id,to_id,distance_m,duration_s,status
        '=a,1,,,bad_input '=a,2,100.0,10.0,ok '=a,3,0.0,0.0,ok
        far,1,,,bad_input far,2,,,no_road_nearby far,3,,,no_road_nearby
        bad,1,,,bad_input bad,2,,,bad_input bad,3,,,bad_input";
    let long = run("");
    assert_eq!(Vec::from_iter(long.text().lines()), Vec::from_iter(expected.split_whitespace()));
    assert_says(
        &long.stderr,
        &["from.csv: 1 of 3 points had no", "to.csv: 1 of 3 points could not"],
    );
    assert_eq!(run("--wide").text(), "from_id,1,2,3\n'=a,,10.0,0.0\nfar,,,\nbad,,,\n");
    assert_says(run("--wide distance").text(), &["'=a,,100.0,0.0"]);
    run("-o to.csv").fails(2, &["to.csv is an input"]);
    run("-o speeds.csv").fails(2, &["speeds.csv is an input"]);
    folder.run("matrix --sources - --destinations -").fails(2, &["only one", "stdin"]);
    folder.run("matrix --sources none.csv").fails(1, &["none.csv"]);

    let many: String = (0..1000).map(|id| format!("{id},48,11\n")).collect();
    folder.write("from.csv", format!("id,lat,lon\n{many}"));
    assert_eq!(
        run("--wide").text(),
        format!("from_id,1,2,3\n{}", many.replace("48,11", ",10.0,0.0"))
    );
}

#[test]
fn swapped_coordinates_and_repeated_ids_are_pointed_out() {
    let folder = folder();
    folder.write("places.csv", "id,lat,lon\na,11,48\na,11.001,48\nb,48,11");
    let stderr = folder.run(&format!("matrix --sources places.csv {ON_MAP}")).stderr;
    assert_says(&stderr, &["look swapped: 2 of", "first repeat is \"a\" at line 3"]);
    folder.write("trips.csv", format!("{HEADER}\n11,48,11.001,48"));
    assert_says(&folder.run(&format!("batch trips.csv {ON_MAP}")).stderr, &["look swapped"]);
    folder.write("trips.csv", format!("{HEADER}\n12,48,12.001,48"));
    assert!(!folder.run(&format!("batch trips.csv {ON_MAP}")).stderr.contains("swapped"));
}

#[test]
fn a_damaged_map_gives_no_part_of_a_long_result() {
    let folder = folder();
    folder.run("build map.osm -o map.route").text();
    let mut bytes = folder.read("map.route");
    let name = bytes.windows(11).position(|window| window == b"residential").unwrap();
    bytes[name] ^= 1;
    folder.write("map.route", bytes);
    folder
        .write("trips.csv", format!("lat,lon,{HEADER}\n{}", "48,11,48,11,48,11\n".repeat(100_000)));
    folder.run("batch trips.csv --map map.route").fails(1, &["map.route"]);
    folder.run("matrix --sources trips.csv --map map.route").fails(1, &["map.route"]);
}
