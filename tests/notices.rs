//! Notices reach every output, and no file is misread or misnamed in silence.

use route_router::{Extras, Journey, LatLon, Map, Notice, NoticeKind, Options, Places};
use serde_json::{Value, json};

use crate::support::{Folder, assert_says};

/// A street from west to east in three ways, of which the middle one has `tags`.
fn map(tags: &str) -> String {
    let nodes = (1..=4).map(|id| format!(r#"<node id="{id}" lat="48.14" lon="11.5{id}"/>"#));
    let ways = (1..=3).map(|id| {
        let (next, tags) = (id + 1, if id == 2 { tags } else { "" });
        format!(r#"<way id="{id}"><nd ref="{id}"/><nd ref="{next}"/><tag k="highway" v="residential"/>{tags}</way>"#)
    });
    format!(r#"<osm version="0.6">{}</osm>"#, nodes.chain(ways).collect::<String>())
}

const BY_NIGHT: &str = r#"<tag k="access:conditional" v="no @ (22:00-06:00)"/>"#;
const PRIVATE: &str = r#"<tag k="access" v="private"/>"#;
/// 1.8 km south of the street's west end, and on its east end.
const FAR: &str = "48.1238,11.51";
const EAST: &str = "48.14,11.54";

fn folder(tags: &str) -> Folder {
    let folder = Folder::new();
    let trips =
        format!("from_lat,from_lon,to_lat,to_lon\n{EAST},{EAST}\n{FAR},{EAST}\n{FAR},{EAST}\n");
    folder.write("map.osm", map(tags)).write("trips.csv", trips);
    folder.write("places.csv", format!("id,lat,lon\neast,{EAST}\nfar,{FAR}\n"));
    folder.write("east.csv", format!("id,lat,lon\neast,{EAST}\n"));
    folder
}

/// Each question that has routes, with the formats that hold notices.
fn questions() -> [(String, &'static str); 7] {
    [
        (format!("--from {FAR} --to {EAST}"), "geojson text gpx svg html"),
        ("trip places.csv".into(), "geojson text gpx html"),
        ("batch trips.csv".into(), "geojson"),
        ("loads trips.csv".into(), "geojson html"),
        ("matrix --sources places.csv".into(), ""),
        ("matrix --sources east.csv --destinations places.csv --wide".into(), ""),
        ("nearest --sources places.csv --destinations east.csv".into(), ""),
    ]
}

/// Stderr has the words once, and each file has them too.
fn assert_tells(folder: &Folder, (question, formats): &(String, &str), words: &str) {
    let run = folder.run(&format!("{question} --map map.osm"));
    assert_eq!((run.code, run.stderr.matches(words).count()), (0, 1), "{question}: {}", run.stderr);
    for format in formats.split_whitespace() {
        assert_says(
            folder.run(&format!("{question} --map map.osm --format {format}")).text(),
            &[words],
        );
    }
}

#[test]
fn a_far_place_and_an_idle_closure_are_told_in_every_output() {
    let areas = [
        format!("--from {FAR}"),
        "--sources places.csv".into(),
        "--sources places.csv --each".into(),
    ];
    let areas = areas.map(|places| (format!("isochrone {places} --minutes 1"), "geojson html"));
    let folder = folder("");
    for (question, formats) in questions().into_iter().chain(areas) {
        assert_tells(&folder, &(question.clone(), formats), "1.8 km");
        assert_tells(&folder, &(question + " --close 77", formats), "way 77 is not a road");
    }
    let batch = folder.run("batch trips.csv --map map.osm").stderr;
    assert_says(&batch, &["2 of 6 points are over 500 m", "line 3, 1.8 km away"]);
    assert_eq!(folder.run("matrix --sources east.csv --map map.osm").stderr, "");
}

#[test]
fn a_doubtful_road_is_told_in_every_output() {
    for (tags, words) in [(BY_NIGHT, "sometimes closed"), (PRIVATE, "there is no other way")] {
        let folder = folder(tags);
        for (question, formats) in questions() {
            assert_tells(
                &folder,
                &(question.replace("trip places.csv", "trip places.csv --end last"), formats),
                words,
            );
        }
        let batch = folder.run("batch trips.csv --map map.osm --format geojson");
        assert_says(&batch.stderr, &["on the route at line 3, and perhaps on others, way 2"]);
        let rows = batch.json()["features"].take();
        assert_eq!(rows[0]["properties"]["notices"], json!([]));
        assert_says(&rows[2]["properties"]["notices"].to_string(), &["1.8 km", words]);
    }
}

#[test]
fn the_library_gives_their_kinds_however_large_the_table() {
    let router = Map::from_bytes("map.osm", map(BY_NIGHT).as_bytes()).unwrap();
    let (router, extras) = (router.router(Options::default()).unwrap(), &Extras::default());
    let [far, east]: [LatLon; 2] = [FAR, EAST].map(|place| place.parse().unwrap());
    let kinds = |notices: &[Notice]| notices.iter().map(Notice::kind).collect::<Vec<_>>();
    let both = [NoticeKind::FarFromRoad, NoticeKind::SometimesClosed];
    let route = router.route(&[east, far]).unwrap();
    assert_eq!((kinds(route.notices()), route.notices()[0].place()), (both.into(), Some(1)));

    let mut journeys = vec![Journey::new(east, east); 20_000];
    journeys[19_000..].fill(Journey::new(far, east));
    let notices = router.batch(&journeys, extras).unwrap().notices;
    assert_eq!(kinds(&notices), both);
    assert_says(&notices[1].to_string(), &["at index 19000,"]);

    let (from, to) = (Places::new("from", [far; 30]), Places::new("to", [east; 30]));
    assert_eq!(kinds(&router.table(&from, &to, extras).unwrap().notices), both);
    assert_eq!(kinds(&router.matrix(&[east]).notices(&[far]).unwrap()), both);
}

#[test]
fn text_that_a_format_cannot_hold_is_told() {
    let folder = folder("");
    folder.write("old.csv", b"id,lat,lon,town\na,48.14,11.51,M\xfcnchen\nb,48.14,11.54,\n");
    for question in ["trip old.csv", "isochrone --sources old.csv --each --minutes 1"] {
        assert_tells(&folder, &(question.into(), "geojson html"), "not UTF-8");
    }
}

#[test]
fn a_file_is_never_written_under_the_name_of_another_format() {
    let folder = folder("");
    let run =
        |question: &str, output: &str| folder.run(&format!("{question} --map map.osm -o {output}"));
    let route = &format!("--from {EAST} --to {EAST}");
    for output in [
        "a.shp",
        "a.KML",
        "a.geoparquet",
        "a.geojson.gz",
        "a.csv --format gpx",
        "a.png --format svg",
    ] {
        run(route, output).fails(2, &["geojson"]);
        assert!(!folder.path(output.split(' ').next().unwrap()).exists());
    }
    for question in ["batch trips.csv", "matrix --sources east.csv", "check", "export", "info"] {
        run(question, "a.xlsx").fails(2, &["a.xlsx"]);
    }
    for output in
        ["a", "a.tmp", "a.2026", "tmp.Xk3fQ9a1Zp", "a.xml --format gpx", "a.txt --format csv"]
    {
        assert_eq!((run(route, output).code, output), (0, output));
    }
}

#[test]
fn geojson_in_another_coordinate_system_is_refused_by_name() {
    let folder = folder("");
    let line = json!([[11.51, 48.14], [11.52, 48.14], [11.52, 48.141]]);
    let inputs = [
        ("matrix --sources", json!({ "type": "Point", "coordinates": line[0] })),
        ("match", json!({ "type": "LineString", "coordinates": line })),
        (
            "matrix --sources east.csv --avoid-area",
            json!({ "type": "Polygon", "coordinates": [line] }),
        ),
    ];
    let named = |name: &str| json!({ "type": "name", "properties": { "name": name } });
    for (command, geometry) in inputs {
        let run = |at: &str, crs: Value| {
            let feature =
                json!({ "type": "Feature", "properties": { "id": 1 }, "geometry": geometry });
            let mut file = json!({ "type": "FeatureCollection", "features": [feature] });
            file.pointer_mut(at).unwrap()["crs"] = crs;
            folder
                .write("in.geojson", file.to_string())
                .run(&format!("{command} in.geojson --map map.osm"))
        };
        for at in ["", "/features/0", "/features/0/geometry"] {
            run(at, named("urn:ogc:def:crs:EPSG::4230"))
                .fails(1, &["in.geojson", "EPSG::4230", "WGS 84"]);
        }
        run("", json!({ "type": "EPSG", "properties": { "code": 3857 } })).fails(1, &["EPSG:3857"]);
        run("", named("WGS 84 / UTM zone 32N")).fails(1, &["UTM zone 32N"]);
        let plain = run("", Value::Null).text().to_owned();
        for name in ["urn:ogc:def:crs:OGC:1.3:CRS84", "EPSG:4326", "urn:ogc:def:crs:EPSG::4258"] {
            assert_eq!(run("", named(name)).text(), plain);
        }
    }
}

#[test]
fn a_drawn_circle_is_not_taken_for_a_marker() {
    let polygon = json!({ "type": "Polygon", "coordinates": [[[1, 1], [2, 1], [2, 2]]] });
    let point = json!({ "type": "Point", "coordinates": [11.52, 48.14] });
    let circle = json!({ "type": "Feature", "properties": { "radius": 200 }, "geometry": point });
    let area = json!({ "type": "FeatureCollection", "features": [polygon, circle] });
    assert_says(
        &route_router::Area::from_geojson(&area).unwrap_err().to_string(),
        &["feature 2", "radius"],
    );
}
