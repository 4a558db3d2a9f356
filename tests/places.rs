//! A place keeps its id, its label and its own columns, and a result keeps its question.

use serde_json::json;

use crate::support::{Folder, assert_says};

const STOPS: &str = "\
order_id,lat,lon,phone,status
depot,60.1675,24.9380,,open
A-17,60.1700,24.9440,=555,<late>
lost,10,10,556,open
";
const POINTS: &str = r#"{"type":"FeatureCollection","features":[
{"type":"Feature","properties":{"id":"a","beds":3},"geometry":{"type":"Point","coordinates":[24.938,60.1675]}},
{"type":"Feature","properties":{"id":"b","open":true},"geometry":{"type":"Point","coordinates":[24.944,60.17]}}]}"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("stops.csv", STOPS).write("points.geojson", POINTS);
    folder.write("named.csv", "id,address,note\nhome,\"60.1675,24.9380\",\nart,Ateneum,ring\n");
    folder
}

#[test]
fn a_trip_shows_its_stops_as_they_were_given() {
    let folder = folder();
    let features = &folder.run("trip stops.csv --steps").json()["features"];
    let (line, stop) = (&features[0]["properties"], &features[2]["properties"]);
    assert_eq!([&stop["id"], &stop["phone"], &stop["status"]], ["A-17", "=555", "<late>"]);
    let lost =
        json!({ "id": "lost", "status": "no_road_nearby", "phone": "556", "input_status": "open" });
    assert_eq!(line["left_out"], json!([lost]));
    assert_says(&line["steps"].to_string(), &["via point 1 (A-17)"]);

    let written = |options| folder.run(&format!("trip {options}")).text().to_owned();
    assert_says(
        &written("stops.csv --format gpx"),
        &["<cmt>phone: =555; status: &lt;late&gt;</cmt>"],
    );
    assert_says(&written("stops.csv --format html"), &[r"A-17; phone: =555; status: \u003clate>"]);
    let usual = "order,id,lat,lon,distance_m,duration_s,status";
    assert_eq!(written("stops.csv --format csv").lines().next(), Some(usual));
    let kept = written("stops.csv --format csv --keep-columns");
    assert_says(
        &kept,
        &["status,phone,input_status\n", ",ok,'=555,<late>\n", "no_road_nearby,556,open\n"],
    );
    let named = written("named.csv --format text --keep-columns");
    assert_says(&named, &["[1] art: ", "; Ateneum", "address: Ateneum; note: ring\n"]);
}

#[test]
fn tables_have_the_own_columns_on_request_and_areas_always() {
    let (folder, files) = (folder(), "--sources stops.csv --destinations points.geojson");
    let matrix = folder.run(&format!("matrix {files} --keep-columns"));
    let header = "duration_s,status,from_phone,from_status,to_beds,to_open\n";
    assert_says(
        matrix.text(),
        &[header, "depot,a,0.0,0.0,ok,,open,3,\n", "ok,'=555,<late>,,true\n"],
    );
    let nearest = folder.run(&format!("nearest {files} --keep-columns"));
    assert_says(nearest.text(), &[header, "lost,,,,,no_road_nearby,556,open,,\n"]);
    assert!(
        folder
            .run(&format!("matrix {files}"))
            .text()
            .starts_with("from_id,to_id,distance_m,duration_s,status\n")
    );

    let areas = folder.run("isochrone --sources points.geojson --each --minutes 1").json();
    assert_eq!(areas["features"][0]["properties"]["beds"], 3);
    assert_eq!(areas["features"][1]["properties"]["open"], true);
}

#[test]
fn a_file_says_what_a_name_was_taken_for_and_what_was_asked() {
    let (folder, what_if) = (folder(), "--profile bike --close 4236349 --avoid ferry");
    folder.write("trips.csv", "from_lat,from_lon,to_lat,to_lon\n60.1675,24.9380,60.1700,24.9440\n");
    let route = "--from Ateneum --to 60.1675,24.9380";
    let question = json!({ "profile": "bike", "avoid": ["ferry"], "close": [4236349] });
    let others = [
        "trip stops.csv",
        "batch trips.csv",
        "loads trips.csv",
        "isochrone --from Ateneum --minutes 1",
    ];
    for command in [route].into_iter().chain(others) {
        let geojson = folder.run(&format!("{command} {what_if} --format geojson")).json();
        assert_eq!(geojson["question"], question, "{command}");
    }
    let start = &folder.run(route).json()["features"][1]["properties"];
    assert_says(start["match"].as_str().unwrap(), &["Ateneum"]);
    let gpx = folder.run(&format!("{route} {what_if} --format gpx"));
    assert_says(gpx.text(), &["<cmt>Ateneum", "profile: bike; avoid: ferry; closed ways: 4236349"]);
}
