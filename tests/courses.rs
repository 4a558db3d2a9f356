//! What a route is made of, and courses for bike computers. Garmin's own decoder reads those in
//! `.ci/courses.py`.

use route_router::{Extras, Format, Profile};
use route_testkit::{AsciiMap, options};
use serde_json::json;

use crate::support::{Folder, assert_says, project_file, written};

fn mixed() -> AsciiMap {
    (AsciiMap::new("a---b-------c-----d-e\n                    f"))
        .way("ab", "surface=sett, cycleway:right=track, cycleway:right:surface=asphalt")
        .way("bc", "highway=track, surface=asphalt;gravel")
        .way("cd", "highway=track, tracktype=grade3")
        .way("de", "route=ferry")
        .way("ef", "name=<b>Tom & Jerry's Very Long Lane")
        .signed("ab bc:forward", "route=bicycle")
}

#[test]
fn a_route_says_how_much_of_it_is_on_what() {
    let map = mixed();
    let makeup = |profile, stops| {
        let route = map.route(options(profile), stops).unwrap();
        let spelled = |lengths: Vec<(&str, f64)>| {
            let mut all = Vec::from_iter(lengths.iter().map(|(kind, m)| format!("{kind} {m:.0}")));
            assert!(lengths.is_sorted_by(|a, b| a.1 >= b.1));
            all.sort();
            all.join(", ")
        };
        (spelled(route.surfaces()), spelled(route.road_classes()), route.signed_m().map(f64::round))
    };
    let (surfaces, classes, signed_m) = makeup(Profile::Bike, "af");
    assert_eq!(surfaces, "asphalt 100, ferry 50, gravel 200, unknown 50, unpaved 150");
    assert_eq!((classes.as_str(), signed_m), ("ferry 50, residential 150, track 350", Some(300.0)));
    let (surfaces, _, signed_m) = makeup(Profile::Bike, "ca");
    assert_eq!((surfaces.as_str(), signed_m), ("gravel 200, sett 100", Some(100.0)));
    assert_eq!(makeup(Profile::Hike, "ac").2, Some(0.0));
}

#[test]
fn only_details_add_it_and_an_old_file_does_not_guess() {
    let (map, trip) = (mixed(), "--profile bike --from 48,11 --to 48,11.002");
    let folder = Folder::with_map(map.xml());
    assert!(folder.run(&format!("--map map.osm {trip}")).properties().get("surfaces").is_none());
    let line = folder.run(&format!("--map map.osm {trip} --details")).properties();
    assert_eq!(
        (&line["surfaces"]["asphalt"], &line["signed_m"]),
        (&json!(100.0), &line["distance_m"])
    );
    let text = folder.run(&format!("--map map.osm {trip} --details --format text"));
    assert_says(text.text(), &["ground: asphalt 100 m, gravel 49 m", "signed: 149 m"]);

    let old = project_file("tests/fixtures/version-2.route");
    let old = format!("--map {} --from 48,11 --to 48.004,11.006 --details", old.display());
    let run = folder.run(&format!("{old} --profile gravel"));
    assert!(run.properties()["signed_m"].is_null());
    assert_says(&run.stderr, &["without signed routes"]);
    folder.write(
        "tour.toml",
        "base = 'bike'\n[[rule]]\nwhen.'route:bicycle' = true\nreluctance = 0.5",
    );
    folder.run(&format!("{old} --profile tour.toml")).fails(2, &["route:bicycle"]);
}

#[test]
fn a_course_has_a_cue_for_each_step_and_names_stay_text() {
    let route = mixed().route(options(Profile::Bike), "af").unwrap();
    let tcx = written(|out| route.write(Format::Tcx, out, &Extras::default()));
    assert_eq!(tcx.matches("<CoursePoint>").count(), route.legs()[0].steps().len());
    assert_eq!(tcx.matches("<Trackpoint>").count(), route.line().len());
    assert_says(&tcx, &["<Name>&lt;b&gt;Tom &amp; J</Name>", "<PointType>Right</PointType>"]);
    assert!(!tcx.contains("<b>"));
}

#[test]
fn a_course_is_written_where_its_name_says() {
    let (folder, trip) = (Folder::new(), "--from Ateneum --to Esplanadi --profile bike");
    folder.run(&format!("{trip} -o ride.fit")).text();
    let fit = folder.read("ride.fit");
    // The header gives its own size and that of the data. A checksum ends the file.
    let size = usize::from(fit[0]) + u32::from_le_bytes(fit[4..8].try_into().unwrap()) as usize + 2;
    assert_eq!((&fit[8..12], fit.len()), (&b".FIT"[..], size));
    folder.run(&format!("{trip} --format fit -o ride.txt")).fails(2, &["would hold fit"]);
    folder.run(&format!("{trip} --format gpx -o ride.tcx")).fails(2, &["would hold gpx"]);
    folder.run(&format!("{trip} --format tcx --alternatives 1")).fails(2, &["--alternatives"]);
    assert_says(folder.run("--from Ateneum --to Ateneum --format tcx").text(), &["</Course>"]);
    let stops = project_file("data/stops.csv");
    assert_says(
        folder.run(&format!("trip {} --format tcx", stops.display())).text(),
        &["</Course>"],
    );
}
