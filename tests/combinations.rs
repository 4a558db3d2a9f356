//! Every pair of options, on every front, against the single route.

use route_testkit::AsciiMap;
use serde_json::json;

use crate::server::client::{Server, escaped};
use crate::support::{Folder, assert_says, columns, project_bytes};

/// The short way from 1 to 2 is over `bc`, where every option finds something to mind.
fn town() -> AsciiMap {
    let rules = "toll=yes, maxheight=3, maxwidth=2.2, maxlength=10, maxweight=7.5, maxaxleload=5, \
        hazmat=no, maxspeed:conditional=5 @ (08:00-09:00)";
    AsciiMap::new(
        "
        a-1-b---3---c-2-d
            |       |
            e-------f",
    )
    .at(48.5, 11.5)
    .ways(["ab", "cd", "befc"])
    .way("bc", rules)
}

/// An option as flags, and as the profile and query of a URL.
struct Spelling {
    flags: String,
    profile: Option<&'static str>,
    query: String,
}

fn spellings(area: &str) -> Vec<Spelling> {
    let option = |flags: &str, query: &str| Spelling {
        flags: flags.into(),
        profile: None,
        query: query.into(),
    };
    let profile =
        |name| Spelling { profile: Some(name), ..option(&format!("--profile {name}"), "") };
    let alike = |(name, value): (&str, &str)| {
        option(&format!("--{} {value}", name.replace('_', "-")), &format!("{name}={value}"))
    };
    let alike = [
        ("optimize", "distance"),
        ("depart", "2026-07-01T08:30"),
        ("arrive", "2026-07-01T08:45"),
        ("avoid", "toll"),
        ("close", "4"),
        ("height", "3.5"),
        ("width", "2.4"),
        ("length", "12"),
        ("weight", "12"),
        ("axle_load", "6"),
    ]
    .map(alike);
    let others = [
        option("--hazmat", "hazmat=true"),
        option("--speeds speeds.csv", "speeds=1,7"),
        option("--avoid-area area.json", &format!("avoid_area={}", escaped(area))),
        option("--traffic city.traffic", "traffic=city"),
    ];
    let profiles = ["truck", "gravel", "wheelchair", "slow"].map(profile);
    profiles.into_iter().chain(alike).chain(others).collect()
}

/// A server of the town on a slope, whose folder has every file that the options name.
fn serve(town: &AsciiMap, area: &str) -> Server {
    let folder = Folder::new();
    let slope =
        (0..601 * 601).flat_map(|index| (index % 601 * 4_i32).to_be_bytes().into_iter().skip(2));
    let [from, to] = ['1', '2'].map(|name| town.place(name));
    folder
        .write("town.osm", town.xml())
        .write("N48E011.hgt", slope.collect::<Vec<_>>())
        .write("slow.toml", "base = 'car'\nmax_speed_kmh = 12")
        .write("speeds.csv", "way_id,speed_kmh\n1,7")
        .write("area.json", area)
        .write("city.traffic", project_bytes("tests/fixtures/version-1.traffic"))
        .write("trips.csv", format!("from_lat,from_lon,to_lat,to_lon\n{from},{to}"))
        .write("from.csv", format!("id,lat,lon\na,{from}"))
        .write("to.csv", format!("id,lat,lon\nb,{to}"))
        .write("van.csv", format!("id,lat,lon,end\nv,{from},any"))
        .write("both.csv", format!("id,lat,lon\na,{from}\nb,{to}"));
    let profiles = "car,gravel,truck,wheelchair,slow.toml";
    folder
        .run(&format!("build town.osm -o town.route --profile {profiles} --elevation N48E011.hgt"))
        .text();
    Server::start(folder, "--map town.route --traffic city.traffic")
}

/// The single route's figures and cost, once every front has agreed. None if every front refuses.
fn agreed(server: &Server, town: &AsciiMap, options: &[&Spelling]) -> Option<[f64; 3]> {
    let [from, to] = ['1', '2'].map(|name| town.place(name));
    let flags = options.iter().map(|option| option.flags.as_str()).collect::<Vec<_>>().join(" ");
    let query = options.iter().map(|option| option.query.as_str()).collect::<Vec<_>>().join("&");
    let profile = options.iter().find_map(|option| option.profile).unwrap_or("car");
    let ends = format!("{},{};{},{}", from.lon(), from.lat(), to.lon(), to.lat());
    let get = |service, more| server.get(&format!("/{service}/v1/{profile}/{ends}?{query}{more}"));
    let run = |command: &str| server.folder.run(&format!("{command} --map town.route {flags}"));
    let single = run(&format!("--from {from} --to {to}"));
    let tables = [
        "batch trips.csv",
        "matrix --sources from.csv --destinations to.csv",
        "nearest --sources from.csv --destinations to.csv",
        "trip both.csv --end last --format csv",
    ]
    .map(run);
    let limit = if flags.contains("distance") { "--km 0.3" } else { "--minutes 1" };
    let arrives = flags.contains("--arrive");
    let reverse = if arrives { "--reverse" } else { "" };
    let areas = run(&format!("isochrone --from {from} {limit} {reverse}"));
    let loads = run("loads trips.csv");
    let replies = [get("route", ""), get("table", "&annotations=true")];
    if arrives && flags.contains("--depart") {
        let runs = tables.iter().chain([&single, &areas, &loads]);
        runs.for_each(|run| run.fails(2, &["--arrive", "--depart"]));
        for reply in replies {
            assert_eq!(reply.status, 400, "{flags}");
            assert_says(&reply.body, &["arrive", "depart"]);
        }
        return None;
    }
    let line = single.properties();
    let [distance_m, duration_s, cost] =
        ["distance_m", "duration_s", "cost"].map(|name| line[name].as_f64().unwrap());
    // A plan always has a clock, so it is the same question only with a time.
    let plan = || run("plan to.csv --vehicles van.csv --format csv --seconds 0");
    if arrives {
        plan().fails(2, &["--arrive"]);
    }
    for table in tables.iter().chain(&flags.contains("--depart").then(plan)) {
        let last = columns(table.text(), ["distance_m", "duration_s"]).pop().unwrap();
        let figures = last.map(|cell| cell.parse::<f64>().unwrap());
        assert_eq!(figures, [distance_m, duration_s], "{flags}: {}", table.stdout);
    }
    let [route, table] = replies.map(|reply| reply.json());
    let route = &route["routes"][0];
    assert_eq!([&route["distance"], &route["duration"]], [distance_m, duration_s], "{flags}");
    let cell = ["distances", "durations"].map(|name| &table[name][0][1]);
    assert_eq!(cell, [distance_m, duration_s], "{flags}");
    assert!(areas.json()["features"][0]["geometry"].is_object(), "{flags}");
    let loaded = loads.text().lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    let loaded = loaded.filter(|row| row[2..4] != ["0", "0"]).map(|row| row[0].parse().unwrap());
    let mut ways: Vec<i64> = serde_json::from_value(line["ways"].clone()).unwrap();
    ways.sort_unstable();
    assert_eq!(loaded.collect::<Vec<i64>>(), ways, "{flags}");
    Some([distance_m, duration_s, cost])
}

#[test]
fn every_option_counts_and_every_pair_gives_one_answer_or_one_refusal_on_every_front() {
    let town = town();
    let (lat, lon) = (town.place('3').lat(), town.place('3').lon());
    let ring = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0], [-1.0, -1.0]];
    let ring = ring.map(|[east, north]| [lon + east * 1e-4, lat + north * 1e-4]);
    let area = json!({"type": "Polygon", "coordinates": [ring]}).to_string();
    let (server, spellings) = (serve(&town, &area), spellings(&area));
    let plain = agreed(&server, &town, &[]);
    for (index, first) in spellings.iter().enumerate() {
        assert_ne!(agreed(&server, &town, &[first]), plain, "{} changes nothing", first.flags);
        for second in spellings[index + 1..].iter().filter(|second| second.profile.is_none()) {
            agreed(&server, &town, &[first, second]);
        }
    }
}
