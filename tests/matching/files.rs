//! `route match`, and the files that it reads and writes.

use std::io::Write;

use flate2::write::GzEncoder;
use route_router::{Fix, TraceOptions, Traces};
use route_testkit::AsciiMap;
use serde_json::{Value, json};

use super::{NOON, travel};
use crate::support::{Folder, Run, assert_says, project_file};

pub(super) fn street() -> AsciiMap {
    let map = AsciiMap::new("a-1-----b-----2-----c-----3-d");
    map.ways(["ab", "cd"]).way("bc", "oneway=yes")
}

/// Seven fixes 100 m and 10 s apart.
pub(super) fn fixes(points: &str) -> Vec<Fix> {
    let line: Vec<_> = points.chars().map(|name| street().place(name)).collect();
    let mut fixes = travel(&line, 10.0, 10.0);
    fixes.truncate(7);
    fixes
}

pub(super) fn joined(
    fixes: &[Fix],
    separator: &str,
    row: impl Fn(f64, f64, f64) -> String,
) -> String {
    let row = |fix: &Fix| row(fix.place.lat(), fix.place.lon(), fix.time_s.unwrap() - NOON);
    fixes.iter().map(row).collect::<Vec<_>>().join(separator)
}

pub(super) fn clock(seconds: f64) -> String {
    format!("12:{:02}:{:02}", (seconds / 60.0).floor(), seconds % 60.0)
}

pub(super) fn iso(seconds: f64) -> String {
    format!("2026-07-01T{}Z", clock(seconds))
}

pub(super) fn rows(id: &str, fixes: &[Fix]) -> String {
    joined(fixes, "", |lat, lon, s| format!("{id},{},{lat},{lon}\n", iso(s)))
}

pub(super) fn run(traces: impl AsRef<[u8]>, args: &str) -> Run {
    let folder = Folder::with_map(street().xml());
    folder.write("traces", traces);
    folder.run(&format!("match traces --map map.osm {args}"))
}

pub(super) fn column(features: &Value, key: &str) -> Value {
    features["features"].as_array().unwrap().iter().map(|f| f["properties"][key].clone()).collect()
}

pub(super) fn gpx(body: &str) -> String {
    format!(r#"<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>"#)
}

pub(super) fn gpx_points(tag: &str, fixes: &[Fix]) -> String {
    joined(fixes, "\n", |lat, lon, s| {
        let extra = "<name>x</name><extensions><time>no</time></extensions>";
        format!("<{tag} lon='{lon}' lat='{lat}'><ele>3</ele><time>{}</time>{extra}</{tag}>", iso(s))
    })
}

#[test]
fn every_spelling_of_a_trace_gives_the_same_rows() {
    let fixes = fixes("13");
    let clean = format!("id,time,lat,lon\n{}", rows("1", &fixes));
    let mut gzipped = GzEncoder::new(Vec::new(), Default::default());
    gzipped.write_all(clean.as_bytes()).unwrap();
    let track = gpx(&format!(
        "<metadata><name>no</name></metadata><wpt lat='1' lon='2'/>\
         <trk><trkseg>{}</trkseg><trkseg/><trkseg>{}</trkseg></trk>",
        gpx_points("trkpt", &fixes[..3]),
        gpx_points("trkpt", &fixes[3..]),
    ));
    let wide =
        [0xfeff].into_iter().chain(track.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let positions = joined(&fixes, ",", |lat, lon, _| format!("[{lon},{lat},3]"));
    let times = joined(&fixes, ",", |_, _, s| format!("{:?}", iso(s)));
    let points = joined(&fixes, ",", |lat, lon, s| {
        let geometry = json!({"type": "Point", "coordinates": [lon, lat]});
        json!({"type": "Feature", "id": s, "properties": {"time": (NOON + s) * 1e3}, "geometry": geometry}).to_string()
    });
    let spellings = [
        "Latitude,Longitude,Timestamp\n".to_owned()
            + &*joined(&fixes, "\r\n", |lat, lon, s| format!("{lat},{lon},{}", NOON + s)),
        "vehicle;Date;Time (UTC);lat;lon\n".to_owned()
            + &*joined(&fixes, "\n", |lat, lon, s| {
                format!("1;2026-07-01;{}Z;{lat};{lon}", clock(s)).replace('.', ",")
            }),
        // The map lies in Germany.
        clean.replace("T12", " 14").replace('Z', ""),
        track,
        gpx(&format!("<rte>{}</rte>", gpx_points("rtept", &fixes))),
        gpx(&gpx_points("wpt", &fixes)),
        format!(
            r#"{{"type":"Feature","properties":{{"coordTimes":[[{times}]]}},
            "geometry":{{"type":"MultiLineString","coordinates":[[{positions}]]}}}}"#
        ),
        format!(r#"{{"type":"FeatureCollection","features":[{points}]}}"#),
    ];
    let expected = run(&clean, "--format csv");
    let lines: Vec<_> = expected.text().lines().collect();
    assert_eq!(
        lines[0],
        "id,index,time,lat,lon,matched_lat,matched_lon,way_id,offset_m,snap_m,part,used,status"
    );
    assert!(lines[3].starts_with("1,2,2026-07-01T12:00:20Z,48.0,11.00"), "{}", lines[3]);
    assert!(lines[3].ends_with(",3,50.0,0.0,0,true,ok") && lines.len() == 8, "{}", lines[3]);
    for file in
        spellings.map(String::into_bytes).into_iter().chain([gzipped.finish().unwrap(), wide])
    {
        let found = run(&file, "--format csv");
        assert_eq!(
            (found.text(), &*found.stderr),
            (expected.text(), ""),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn interleaved_vehicles_and_bad_rows_each_get_their_status() {
    let (east, west) = (rows("east", &fixes("13")), rows("=west", &fixes("31")));
    let mixed: String =
        east.lines().zip(west.lines()).map(|(a, b)| format!("{a}\n{b}\n")).collect();
    let text = format!(
        "id,time,lat,lon\neast,,north,11\n{mixed}lone,soon,48,11\nfar,,11,48\nfar,,11.001,48\n"
    );
    let result = run(&text, "");
    let found = result.json();
    assert_eq!(column(&found, "id"), json!(["east", "=west", "lone", "far"]));
    assert_eq!(column(&found, "status"), json!(["ok", "broken", "too_few_fixes", "no_match"]));
    assert_eq!(column(&found, "ways"), json!([[1, 3, 2], [2, 1], [], []]));
    assert_eq!(column(&found, "fixes"), json!([8, 7, 1, 2]));
    assert_eq!(column(&found, "distance_m")[0], 600.0);
    let kinds: Value =
        (0..4).map(|index| found["features"][index]["geometry"]["type"].clone()).collect();
    assert_eq!(kinds, json!(["LineString", "MultiLineString", null, null]));
    let wrong_way = &column(&found, "breaks")[1][0];
    assert_eq!((&wrong_way["reason"], &wrong_way["way_id"]), (&json!("wrong_way"), &json!(3)));
    assert_says(
        &result.stderr,
        &["line 2", "\"north\"", "line 17", "\"soon\"", "one-way of way 3", "look swapped"],
    );

    let table = run(&text, "--format csv");
    assert_says(
        table.text(),
        &["\neast,0,,,,,,,,,,false,bad_input\neast,1,2026", "\n'=west,3,", "false,forbidden\n"],
    );
    assert_eq!(table.text().lines().count(), 19);
}

#[test]
fn a_file_too_large_for_memory_comes_back_whole_and_in_order() {
    let row = |index: u32| format!("v{},{index},1,2\n", index % 3);
    let text: String =
        ["id,time,lat,lon\n".into()].into_iter().chain((0..270_000).map(row)).collect();
    let traces = Traces::read("fleet", text.as_bytes(), &TraceOptions::default()).unwrap();
    let traces: Vec<_> = traces.map(Result::unwrap).collect();
    assert_eq!(traces.iter().map(|trace| &*trace.id).collect::<Vec<_>>(), ["v0", "v1", "v2"]);
    for (trace, first) in traces.iter().zip(0..) {
        let times = (first..270_000).step_by(3).map(|index| Some(f64::from(index)));
        assert!(trace.fixes.iter().map(|fix| fix.time_s).eq(times));
    }
}

#[test]
fn gpx_output_keeps_names_as_text_and_matches_to_itself() {
    let mut file = gpx(&format!(
        "<trk><name>K?ln &lt;&#38;<![CDATA[>]]></name><trkseg>{}</trkseg></trk>",
        gpx_points("trkpt", &fixes("13"))
    ))
    .replace("1.0\"", "1.0\" encoding='ISO-8859-1'")
    .into_bytes();
    let place = file.windows(2).position(|pair| pair == b"K?").unwrap();
    file[place + 1] = 0xf6;
    let written = run(&file, "--format gpx");
    assert_says(
        written.text(),
        &["<name>Köln &lt;&amp;&gt;</name>", "<time>2026-07-01T12:00:30Z</time>"],
    );
    assert_eq!(written.text().matches("<trkpt").count(), 9);
    let [first, again] = [&file[..], written.text().as_bytes()].map(|file| run(file, "").json());
    for key in ["id", "ways", "distance_m", "elapsed_s"] {
        assert_eq!(column(&first, key), column(&again, key));
    }
}

#[test]
fn the_page_names_each_break_and_keeps_ids_as_text() {
    let text = format!(
        "id,time,lat,lon\n{}{}",
        rows("east", &fixes("13")),
        rows("</script>w", &fixes("31"))
    );
    let page = run(text, "--format html");
    assert_says(page.text(), &["Trace east", "one-way of way 3"]);
    assert!(!page.text().contains("</script>w"));
}

#[test]
fn the_id_column_may_be_chosen() {
    let text = "id,lat,lon,Van\n".to_owned()
        + &*joined(&fixes("13"), "\n", |lat, lon, s| format!("{s},{lat},{lon},blue"));
    assert_says(&run(&text, "").stderr, &["each id has only one fix", "--id-column"]);
    assert_eq!(column(&run(&text, "--id-column van").json(), "id"), json!(["blue"]));
    run(&text, "--id-column lorry").fails(2, &["traces", "no column is named \"lorry\""]);
}

#[test]
fn what_cannot_be_read_or_done_is_refused_with_its_cause() {
    let whole = gpx(&format!("<trk><trkseg>{}</trkseg></trk>", gpx_points("trkpt", &fixes("13"))));
    run(&whole[..100], "").fails(1, &["traces: line 1"]);
    run(whole.replace("</trkseg>", "</rte>"), "").fails(1, &["line 7", "not well-formed"]);
    run("<svg/>", "").fails(1, &["\"svg\"", "no GPS trace", "GPX, FIT"]);
    run(gpx(&"<a>".repeat(200)), "").fails(1, &["nested at most 100"]);
    run("a,b\n1,2\n", "").fails(1, &["no column is named lat"]);
    run(r#"{"type":"FeatureCollection","features":[{"#, "").fails(1, &["not GeoJSON"]);
    run([0x1f, 0x8b, 8, 0], "").fails(1, &["traces"]);
    run(&whole, "--noise 0").fails(2, &["noise must be above 0"]);
    run(&whole, "--max-gap -1").fails(2, &["gap must be above 0"]);
    assert_eq!(run("lat,lon\n", "").json()["features"], json!([]));
}

#[test]
fn the_sample_ride_matches_in_one_piece() {
    let mut command = Folder::new().command("match --profile bike");
    let command = command.arg(project_file("data/ride.gpx")).current_dir(project_file("."));
    let found = crate::support::finish(command).json();
    assert_eq!(column(&found, "status"), json!(["ok"]));
    assert!(column(&found, "confidence")[0].as_f64().unwrap() > 0.9);
}
