//! Traces as devices, loggers and spreadsheets write them, whole or cut short.

use std::io::{Cursor, Write};

use fastrand::Rng;
use flate2::write::GzEncoder;
use route_router::{Fix, Traces};

use super::NOON;
use super::files::{clock, fixes, gpx, gpx_points, iso, joined, rows, run};
use crate::support::{assert_says, columns};

fn read(file: &[u8]) -> Option<(Vec<Fix>, String)> {
    let traces = Traces::read("file", file, &Default::default()).ok()?;
    let notices = traces.notices().iter().map(ToString::to_string).collect();
    Some((traces.flat_map(|trace| trace.unwrap().fixes).collect(), notices))
}

#[track_caller]
fn assert_same(found: &[Fix], expected: &[Fix], file: &[u8]) {
    let is_same = |(a, b): (&Fix, &Fix)| {
        route_testkit::haversine_m(a.place, b.place) < 0.1 && a.time_s == b.time_s
    };
    let is_right = found.len() == expected.len() && found.iter().zip(expected).all(is_same);
    assert!(is_right, "{found:?} from {}", String::from_utf8_lossy(file));
}

/// Each fix is a record of a time and a position. One with no position comes first.
fn fit(fixes: &[Fix]) -> Vec<u8> {
    let mut records = vec![0x40, 0, 0, 20, 0, 3, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85];
    let semicircles = |degrees: f64| (degrees / 180.0 * 2f64.powi(31)).round() as i32;
    let places = fixes.iter().map(|fix| [fix.place.lat(), fix.place.lon()].map(semicircles));
    for (fix, place) in
        [&fixes[0]].into_iter().chain(fixes).zip([[i32::MAX; 2]].into_iter().chain(places))
    {
        records.push(0);
        records.extend((fix.time_s.unwrap() as u32 - 631_065_600).to_le_bytes());
        records.extend(place.into_iter().flat_map(i32::to_le_bytes));
    }
    [&[12, 16, 100, 0], &(records.len() as u32).to_le_bytes(), b".FIT", &records[..], &[0, 0]]
        .concat()
}

fn tcx(fixes: &[Fix]) -> String {
    let points = joined(fixes, "\n", |lat, lon, s| {
        format!(
            "<Trackpoint><Time>{}</Time><Position><LatitudeDegrees>{lat}</LatitudeDegrees>\
             <LongitudeDegrees>{lon}</LongitudeDegrees></Position></Trackpoint>\
             <Trackpoint><Time>{0}</Time></Trackpoint>",
            iso(s)
        )
    });
    format!(
        "<TrainingCenterDatabase><Activities><Activity><Id>Ride</Id><Lap><Track>{points}</Track></Lap>\
         <Creator><Name>Watch</Name></Creator></Activity></Activities></TrainingCenterDatabase>"
    )
}

fn kml(body: &str) -> String {
    let pin = "<Placemark><Point><coordinates>1,2</coordinates></Point></Placemark>";
    format!("<kml><Document><Folder>{pin}<Placemark>{body}</Placemark></Folder></Document></kml>")
}

fn kml_track(fixes: &[Fix]) -> String {
    let times = joined(fixes, "", |_, _, s| format!("<when>{}</when>", iso(s)));
    let places = joined(fixes, "", |lat, lon, _| format!("<gx:coord>{lon} {lat} 5</gx:coord>"));
    kml(&format!("<gx:MultiTrack><gx:Track>{times}{places}</gx:Track></gx:MultiTrack>"))
}

fn sentence(body: &str) -> String {
    format!("${body}*{:02X}\r\n", body.bytes().fold(0, |sum, byte| sum ^ byte))
}

/// Only every third fix has a sentence with the date, and not the first.
fn nmea(fixes: &[Fix]) -> String {
    let minutes = |degrees: f64| degrees.trunc() * 100.0 + degrees.fract() * 60.0;
    let lost = sentence("GPRMC,000012.00,V,,,,,,,060180,,,N") + &*sentence("GPGSV,1,1,00");
    lost + &*joined(fixes, "", |lat, lon, s| {
        let place = format!("{:010.5},N,{:011.5},E", minutes(lat), minutes(lon));
        let time = clock(s).replace(':', "");
        let dated = (s % 30.0 == 10.0)
            .then(|| sentence(&format!("GNRMC,{time}.00,A,{place},19.4,90.0,010726,,,A")));
        sentence(&format!("GPGGA,{time}.00,{place},1,08,0.9,545.4,M,46.9,M,,"))
            + &*dated.unwrap_or_default()
    })
}

fn gzipped(file: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(file).unwrap();
    encoder.finish().unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, file) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(file).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn every_format(fixes: &[Fix]) -> [Vec<u8>; 5] {
    let track = gpx(&format!("<trk><trkseg>{}</trkseg></trk>", gpx_points("trkpt", fixes)));
    let [a, b, c, d] = [track, tcx(fixes), kml_track(fixes), nmea(fixes)].map(String::into_bytes);
    [a, b, c, d, fit(fixes)]
}

#[test]
fn every_format_gives_the_same_fixes_also_gzipped_or_zipped() {
    let fixes = fixes("13");
    for plain in every_format(&fixes) {
        let zip = zipped(&[("icon.png", b"x"), ("files/doc.KML", &plain)]);
        for file in [gzipped(&plain), zip, plain] {
            let (found, notices) = read(&file).unwrap();
            assert_same(&found, &fixes, &file);
            assert_eq!(notices, "");
        }
    }
    assert_eq!(run(tcx(&fixes), "").properties()["id"], "Ride");
    let mut unfinished = fit(&fixes);
    unfinished[4..8].fill(0);
    unfinished.truncate(unfinished.len() - 2);
    assert_same(&read(&unfinished).unwrap().0, &fixes, &[]);
}

#[test]
fn a_line_and_a_planned_route_give_their_whole_course() {
    let untimed = Vec::from_iter(fixes("13").iter().map(|fix| Fix::from(fix.place)));
    let tuples = joined(&fixes("13"), "\n\t", |lat, lon, _| format!("{lon}, {lat},0"));
    let line = kml(&format!("<LineString><coordinates> {tuples} </coordinates></LineString>"));
    let shape =
        joined(&fixes("13")[1..6], "", |lat, lon, _| format!("<x:rpt lat='{lat}' lon='{lon}'/>"));
    let [from, to] = [0, 6]
        .map(|at| untimed[at].place)
        .map(|at| format!("lat='{}' lon='{}'", at.lat(), at.lon()));
    let route = gpx(&format!(
        "<rte><rtept {from}><time>{}</time><extensions><x:RoutePointExtension>{shape}\
         </x:RoutePointExtension></extensions></rtept><rtept {to}/></rte>",
        iso(0.0)
    ));
    for file in [line.as_bytes(), route.as_bytes()] {
        assert_same(&read(file).unwrap().0, &untimed, file);
    }
    let cut = &line.as_bytes()[..line.find(" </coordinates>").unwrap() - 4];
    assert_same(&read(cut).unwrap().0, &untimed[..6], cut);
}

#[test]
fn a_file_that_is_cut_anywhere_gives_only_true_fixes_and_says_so() {
    let fixes = fixes("13");
    // The track has the pin before it, and NMEA its first date only with the second fix.
    for (file, from) in every_format(&fixes).into_iter().zip([0, 0, 500, 290, 0]) {
        let mut most = 0;
        for end in from..file.len() - 2 {
            let Some((found, notices)) = read(&file[..end]) else { continue };
            assert_same(&found, &fixes[..found.len()], &file[..end]);
            assert!(found.len() >= most && (file[0] == b'$' || notices.contains("cut short")));
            most = found.len();
        }
        assert!(most >= 6, "{most}");
    }
    let many = Vec::from_iter(fixes.iter().cycle().take(70_000).copied());
    let gzip = gzipped(format!("id,time,lat,lon\n{}", rows("1", &many)).as_bytes());
    let (found, notices) = read(&gzip[..gzip.len() / 2]).unwrap();
    assert_same(&found, &many[..found.len().max(10_000)], &[]);
    assert_says(&notices, &["cut short"]);
}

#[test]
fn damaged_files_never_panic() {
    let rng = &mut Rng::with_seed(31);
    for file in every_format(&fixes("13")) {
        let readable = (0..3000).filter(|_| {
            let mut file = file.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..file.len());
                file[at] = rng.u8(..);
            }
            read(&file).is_some()
        });
        assert!(readable.count() > 100);
    }
    let noisy = nmea(&fixes("13")).replacen("545.4", "545.5", 1);
    assert_says(&read(noisy.as_bytes()).unwrap().1, &["1 record has been damaged", "line 3"]);
}

#[test]
fn the_times_of_loggers_and_spreadsheets_are_the_same_instants() {
    let fixes = fixes("13");
    let digits = |s| clock(s).replace(':', "");
    // The map lies in Germany, two hours ahead of UTC.
    let serial = |s: f64| 46_204.0 + (14.0 * 3600.0 + s) / 86_400.0;
    let tables: [(&str, &dyn Fn(f64) -> String); 9] = [
        ("time_utc", &|s| format!("2026-07-01 {}", clock(s))),
        ("Timestamp (GMT-3)", &|s| format!("2026-07-01 {}", clock(s).replacen("12", "09", 1))),
        ("LOCAL TIME,UTC DATE,UTC TIME", &|s| format!("1:00:00,2026/07/01,{}", clock(s))),
        ("time", &|s| format!("{:.8}", serial(s))),
        ("date,time", &|s| format!("46204,{}", serial(s).fract())),
        ("date,time", &|s| format!("2026-07-01,{}", clock(s).replacen("12", "2", 1) + " PM")),
        ("date,utc", &|s| format!("20260701,{}.00", digits(s))),
        ("DATE,TIME UTC", &|s| format!("260701,{}\0\0", digits(s))),
        ("date,timestamp", &|s| format!("2026-07-01,{}", NOON + s)),
    ];
    for (headings, cells) in tables {
        let rows = joined(&fixes, "\n", |lat, lon, s| format!("{lat},{lon},{}", cells(s)));
        let file = format!("lat,lon,{headings}\n{rows}").into_bytes();
        assert_same(&read(&file).unwrap().0, &fixes, &file);
    }
    let bare = gpx(&gpx_points("wpt", &fixes)).replace("Z<", "<").into_bytes();
    assert_same(&read(&bare).unwrap().0, &fixes, &bare);
}

#[test]
fn numbers_are_seconds_unless_their_column_shows_otherwise() {
    let elapsed_s = |times: &str| {
        let rows = String::from_iter(times.split(' ').map(|time| format!("48,11,{time}\n")));
        let (found, _) = read(format!("lat,lon,time\n{rows}").as_bytes()).unwrap();
        found[found.len() - 1].time_s.unwrap() - found[0].time_s.unwrap()
    };
    assert_eq!(elapsed_s("0 100 200 300"), 300.0);
    assert_eq!(elapsed_s("46204.25 46204.5 46205.25"), 1.0);
    assert_eq!(elapsed_s("46204 46234 46264 46304"), 100.0);
    assert_eq!(elapsed_s("85930 85950 90010"), 40.0);
    assert_eq!(elapsed_s("235950 000005 000020"), 30.0);
    assert_eq!(elapsed_s("23:59:50 0:00:05 00:00:20"), 30.0);
    let (found, notices) = read(b"date,time,lat,N/S,lon,E/W\n150326,120000,33.9,S,70.7,W").unwrap();
    assert_eq!((found[0].place.lat(), found[0].place.lon()), (-33.9, -70.7));
    assert_says(&notices, &["\"150326\" is read as 2015-03-26, not 2026-03-15"]);
}

#[test]
fn fixes_at_zero_are_no_positions_and_choose_no_time_zone() {
    let local = rows("1", &fixes("13")).replace("T12", " 14").replace('Z', "");
    let file = format!("id,time,lat,lon\n{}{local}", "1,2026-07-01 13:59:00,0,0\n".repeat(9));
    let line = run(&file, "").properties();
    assert_eq!((&line["status"], &line["elapsed_s"]), (&"ok".into(), &60.0.into()));
    assert!(line["confidence"].as_f64().unwrap() > 0.9);
    let table = run(&file, "--format csv");
    let found = columns(table.text(), ["time", "status"]);
    assert_eq!(found[8..10], [["", "no_position"], ["2026-07-01T12:00:00Z", "ok"]]);
}

#[test]
fn an_impossible_speed_is_no_sound_match() {
    let run_at = |pace: f64, profile: &str| {
        let rows = joined(&fixes("13"), "\n", |lat, lon, s| format!("{lat},{lon},{}", s * pace));
        let result = run(format!("lat,lon,time\n{rows}"), profile);
        (
            result.properties()["confidence"].as_f64().unwrap() > 0.3,
            result.stderr.contains("impossible speeds"),
        )
    };
    assert_eq!(run_at(0.3, ""), (true, false));
    assert_eq!(run_at(0.07, ""), (false, true));
    assert_eq!(run_at(0.3, "--profile foot"), (false, true));
}

#[test]
fn what_is_no_trace_is_told_so() {
    let noise = Vec::from_iter((1..=u8::MAX).cycle().take(3000));
    let indoors = tcx(&[]);
    for (file, what) in [
        (&b"\xff\xd8\xff\xe0 x,y\n1,2"[..], "JPEG picture"),
        (&[b"a", &noise[..]].concat(), "binary file"),
        (b"<osm version='0.6'/>", "OpenStreetMap"),
        (b"Dear diary", "traces are read from"),
        (indoors.as_bytes(), "records no position"),
        (&zipped(&[("xl/workbook.xml", b"")]), "zip of other files"),
        (&zipped(&[("a.fit", b""), ("b.gpx", b"")]), "several files"),
    ] {
        run(file, "").fails(1, &["traces", what]);
    }
}
