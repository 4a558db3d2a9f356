//! The edge of the library: whatever stops a call comes back as its error.

use std::io::{self, sink};
use std::sync::{Arc, Mutex};

use route_router::viewer::View;
use route_router::{
    Cancel, Contents, Error, ErrorKind, Extras, Faults, Fix, Format, Isochrone, IsochroneOptions,
    Journey, Language, LatLon, Loads, Map, MatrixLayout, OpenOptions, Options, Places, Profile,
    Route, Router, Traces, Trip, Trips,
};

use crate::support::{Folder, project_file, sample};

type Outcomes = Vec<(&'static str, Result<(), Error>)>;

fn places() -> [LatLon; 3] {
    ["60.1675,24.9380", "60.1700,24.9440", "60.1690,24.9410"].map(|text| text.parse().unwrap())
}

fn everything() -> Extras {
    let mut extras = Extras::default();
    (extras.steps, extras.details) = (true, true);
    extras
}

/// The methods of a route that cannot fail.
fn read(route: &Route) {
    assert!(route.line().len() >= 2 && route.stops().len() >= 2);
    assert_eq!(route.ways().len(), route.segments().len());
    assert!(route.ferry_m() + route.toll_m() >= 0.0 && route.climb().is_none());
    for leg in route.legs() {
        assert!(leg.passages().len() <= leg.track().len());
        assert!(Language::all().all(|language| leg.steps_in(language).len() >= 2));
    }
}

/// Each question of a router, with its answer in each format.
fn ask(router: &Router) -> Outcomes {
    let (places @ [from, to, _], extras) = (places(), &everything());
    let (list, journeys) = (&Places::new("places", places), &[Journey::new(from, to)]);
    let rows = format!("from_lat,from_lon,to_lat,to_lon\n{from},{to}\n");
    let trips = || Trips::read("trips", rows.as_bytes()).unwrap();
    let fixes = format!("lat,lon\n{from}\n{to}\n");
    let traces = || Traces::read("traces", fixes.as_bytes(), &Default::default()).unwrap();
    let mut reach = IsochroneOptions::default();
    reach.limits = vec![0.5];
    let in_each = |formats: &[Format], write: &dyn Fn(Format) -> Result<(), Error>| {
        formats.iter().copied().filter(|&format| format != Format::Html).try_for_each(write)
    };
    let row = router.matrix(&places).row(from).into_iter().try_for_each(|cell| cell.map(drop));
    let route = router.route(&places).and_then(|route| {
        read(&route);
        in_each(Route::FORMATS, &|format| route.write(format, sink(), extras))?;
        route.why_not(route.ways()[0]).map(drop)
    });
    let alternatives = router.alternatives(&[from, to], 1).and_then(|choices| {
        choices.iter().for_each(|choice| read(&choice.route));
        View::of_routes(&choices, extras).map(drop)
    });
    let matched =
        router.match_trace(&places.map(Fix::from), &Default::default()).and_then(|found| {
            let read_part = |part| found.route(part, |_| true).map(|route| read(&route.0));
            (0..found.parts.len()).try_for_each(read_part)
        });
    let (pairs, matching) = (MatrixLayout::Pairs, &Default::default());
    let trip = |trip: Trip| in_each(Trip::FORMATS, &|format| trip.write(format, sink(), extras));
    let areas = |one: Isochrone| in_each(Isochrone::FORMATS, &|format| one.write(format, sink()));
    let loads = |loads: Loads| in_each(Loads::FORMATS, &|format| loads.write(format, sink()));
    let faults = |faults: Faults| in_each(Faults::FORMATS, &|format| faults.write(format, sink()));
    vec![
        ("route", route),
        ("alternatives", alternatives),
        ("why_not", router.why_not(&places, 1).map(drop)),
        ("measure", router.measure(from, to).map(drop)),
        ("snap", router.snap(from).map(drop)),
        ("nearest", router.nearest(from, 3).map(drop)),
        ("prepare", router.prepare(1)),
        ("matrix", row.map_err(|kind| Error::new(kind, ""))),
        ("batch", router.batch(journeys, extras).map(drop)),
        ("table", router.table(list, list, extras).map(drop)),
        ("nearest_destinations", router.nearest_destinations(list, list, 1, extras).map(drop)),
        ("write_batch", router.write_batch(trips(), Format::Geojson, extras, sink()).map(drop)),
        ("write_matrix", router.write_matrix(list, list, pairs, extras, sink()).map(drop)),
        ("write_nearest", router.write_nearest(list, list, 1, extras, sink()).map(drop)),
        ("trip", router.trip(&places, &Default::default()).and_then(trip)),
        ("isochrone", router.isochrone(from, &reach).and_then(areas)),
        ("isochrone_of_any", router.isochrone_of_any(list, &reach).map(drop)),
        ("isochrones", router.isochrones(list, &reach).map(drop)),
        ("write_isochrones", router.write_isochrones(list, &reach, sink()).map(drop)),
        ("loads", router.loads(journeys).and_then(loads)),
        ("loads_of_table", router.loads_of_table(trips()).map(drop)),
        ("match_trace", matched),
        ("write_matches", router.write_matches(traces(), matching, Format::Csv, sink()).map(drop)),
        ("check", router.check().and_then(faults)),
    ]
}

#[test]
fn a_cancelled_router_stops_each_call_and_its_twin_goes_on() {
    let (router, cancel) = (sample().router(Options::default()).unwrap(), Cancel::new());
    let stopped = router.with_cancel(cancel.clone());
    cancel.cancel();
    for (call, outcome) in ask(&stopped) {
        assert_eq!(outcome.map_err(|error| error.kind()), Err(ErrorKind::Cancelled), "{call}");
    }
    ask(&router).into_iter().for_each(|(call, outcome)| outcome.expect(call));
}

#[test]
fn progress_is_reported_on_request_and_can_stop_a_call() {
    let stages = Arc::new(Mutex::new(Vec::new()));
    let seen = stages.clone();
    let map =
        sample().with_progress(move |stage, _, _| seen.lock().unwrap().push(stage.to_owned()));
    let [from, to, _] = places();
    let router = map.router(Options::default()).unwrap();
    router.batch(&[Journey::new(from, to)], &Extras::default()).unwrap();
    assert_eq!(*stages.lock().unwrap(), ["Preparing the map", "Routing"]);

    let stop = |_: &str, _, _| {
        let cancel = Cancel::new();
        cancel.cancel();
        cancel.check();
    };
    let folder = Folder::new();
    let opened =
        OpenOptions::default().with_progress(stop).open(&[project_file("data/helsinki.osm.pbf")]);
    let built = map.with_progress(stop).build(folder.path("stopped.route"), &Contents::default());
    assert_eq!([opened.unwrap_err().kind(), built.unwrap_err().kind()], [ErrorKind::Cancelled; 2]);
}

/// One byte is changed at a time, at even steps through the file. A panic fails the test.
#[test]
fn damage_anywhere_in_a_prepared_file_is_an_error_of_the_call_that_meets_it() {
    const TRIES: usize = 24;
    let (folder, mut contents) = (Folder::new(), Contents::default());
    contents.profiles = vec![Profile::Car];
    sample().build(folder.path("sound.route"), &contents).unwrap();
    let (sound, mut failed) = (folder.read("sound.route"), std::collections::BTreeSet::new());
    for at in (1..TRIES).map(|step| step * sound.len() / TRIES) {
        let (mut bytes, name) = (sound.clone(), format!("{at}.route"));
        bytes[at] ^= 0xff;
        let Ok(map) = Map::open(folder.write(&name, bytes).path(&name)) else { continue };
        let mut outcomes: Outcomes = match map.router(Options::default()) {
            Ok(router) => ask(&router),
            Err(error) => vec![("router", Err(error))],
        };
        outcomes.extend([
            ("bounds", map.bounds().map(drop)),
            ("find", map.find("Ateneum", None, 1).map(drop)),
            ("locate", map.locate("Ateneum", &[]).map(drop)),
        ]);
        for (call, error) in outcomes.into_iter().filter_map(|(call, at)| Some((call, at.err()?))) {
            assert_eq!(error.kind(), ErrorKind::File, "{call}, byte {at}: {error}");
            failed.insert(call);
        }
        assert_eq!(map.write_geojson(sink(), None).unwrap_err().kind(), ErrorKind::File);
    }
    for call in ["route", "snap", "matrix", "write_batch", "isochrone", "bounds", "find"] {
        assert!(failed.contains(call), "{call} never met the damage");
    }
}

#[test]
fn a_failure_of_the_writer_is_told_apart_and_errors_name_no_flag() {
    let route = sample().router(Options::default()).unwrap().route(&places()).unwrap();
    let error = route.write(Format::Gpx, &mut [0; 10][..], &Extras::default()).unwrap_err();
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::File, Some(io::ErrorKind::WriteZero)));

    let mut walking = Options::default();
    (walking.profile, walking.no_u_turns) = (Profile::Foot, true);
    assert!(walking.check().unwrap_err().to_string().starts_with("the option `no_u_turns` is"));
    let run = Folder::new().run("--from 1,1 --to 2,2 --profile foot --no-u-turns");
    run.fails(2, &["route: --no-u-turns is for vehicles"]);
}

#[test]
fn a_profile_from_a_file_takes_the_place_of_a_built_in_one() {
    let parse = |toml| Profile::parse("van.toml", toml).unwrap();
    let (van, mut options) = (parse("base = \"car\""), Options::default());
    assert_eq!((van, van.name()), (parse("base = \"car\""), "van"));
    assert_ne!(van, parse("base = \"bike\""));
    options.profile = van;
    assert_eq!(sample().router(options).unwrap().route(&places()).unwrap().profile(), van);
}
