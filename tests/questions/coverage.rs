use route_testkit::AsciiMap;
use serde_json::{Value, json};

use super::places_csv;
use crate::support::{Folder, Run, assert_says};

/// Homes that are 200, 300, 400, 700 and 1,000 seconds from `s`, and one that is off the map.
fn street() -> Folder {
    let map = AsciiMap::new("s-------a---b---c-----------d-----------e").ways(["sabcde"]);
    let people = [('a', "1"), ('b', "2"), ('c', "3,5"), ('d', "4"), ('e', "8,5")];
    let row = |(name, people)| {
        format!("{name};{};{people}\n", map.place(name).to_string().replace(',', ";"))
    };
    let folder = Folder::with_map(map.xml());
    folder
        .write("from.csv", format!("id;lat;lon;people\n{}far;10;10;1\n", people.map(row).concat()));
    folder.write("to.csv", places_csv(&map, "s")).write("speeds.csv", "way_id,speed_kmh\n1,3.6");
    folder
}

fn nearest(folder: &Folder, args: &str) -> Run {
    let files = "--sources from.csv --destinations to.csv --map map.osm --speeds speeds.csv";
    folder.run(&format!("nearest {files} --traffic free {args}"))
}

#[test]
fn geojson_has_the_rows_of_csv_and_the_weighted_shares() {
    let folder = street();
    let (csv, answer) = (
        nearest(&folder, "--details --count 3"),
        nearest(&folder, "--details --count 3 --format geojson").json(),
    );
    let rows = Vec::from_iter(csv.text().lines().map(|row| Vec::from_iter(row.split(','))));
    let features = answer["features"].as_array().unwrap();
    assert_eq!(features.len(), rows.len() - 1);
    for (feature, row) in features.iter().zip(&rows[1..]) {
        for (&name, &cell) in rows[0].iter().zip(row) {
            let expected =
                serde_json::from_str(cell).unwrap_or(json!(Some(cell).filter(|c| !c.is_empty())));
            assert_eq!(feature["properties"][name], expected, "{name}");
        }
    }
    assert_eq!(features[5]["geometry"]["coordinates"], json!([10.0, 10.0]));
    assert_eq!(features[5]["properties"]["from_people"], "1");
    let shares =
        |answer: &Value| [0, 1, 2].map(|at| answer["shares"][at]["share"].as_f64().unwrap());
    let sixths = shares(&answer).map(|share| (6.0 * share * 1e6).round() / 1e6);
    assert_eq!(sixths, [2.0, 3.0, 4.0]);
    let weighted = nearest(&folder, "--weight-column People --format geojson").json();
    assert_eq!(shares(&weighted), [3.0, 6.5, 10.5].map(|people| people / 20.0));
}

#[test]
fn the_page_colours_each_source_by_its_time() {
    let folder = street();
    let run = nearest(&folder, "--weight-column people --format html");
    let data = run.text().split(r#"id="data">"#).nth(1).unwrap().split("</script>").next().unwrap();
    let page = &serde_json::from_str::<Value>(data).unwrap()["page"];
    assert_says(
        page["caption"].as_str().unwrap(),
        &["15% within 5 minutes, 33% within 10 minutes, 53% within 15"],
    );
    let expected = [
        ("Up to 5 min: 15%", vec!["a: 3.3 min to s", "b: 5.0 min to s"]),
        ("5 to 10 min: 18%", vec!["c: 6.7 min to s"]),
        ("10 to 15 min: 20%", vec!["d: 11.7 min to s"]),
        ("Over 15 min: 43%", vec!["e: 16.7 min to s"]),
    ];
    for (band, (text, notes)) in expected.into_iter().enumerate() {
        let (key, layer) = (&page["legend"][band], &page["layers"][band]);
        assert_eq!((&key["text"], &layer["notes"]), (&json!(text), &json!(notes)));
        assert_eq!(key["colour"], layer["paint"]["stroke"]);
    }
    assert_eq!(page["legend"][4]["text"], "No route: 5%");
    assert_eq!(page["layers"][4]["notes"], json!(["s: the nearest for 95%"]));
}

#[test]
fn weights_leave_csv_as_it_is_and_must_all_be_numbers() {
    let folder = street();
    let weighted = nearest(&folder, "--weight-column people");
    assert_eq!(weighted.text(), nearest(&folder, "").text());
    assert_says(&weighted.stderr, &["15% within 5 minutes"]);
    nearest(&folder, "--weight-column homes").fails(2, &["homes", "people"]);
    folder.write("from.csv", "id,lat,lon,people\na,1,1,3\nb,1,1,-2\n");
    nearest(&folder, "--weight-column people").fails(1, &["from.csv", "line 3", "people", "-2"]);
}
