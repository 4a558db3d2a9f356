//! Trucks, wheelchairs, countries, and users' own profiles.

use route_router::Profile::{self, Bike, Car, Foot, Truck, Wheelchair};
use route_router::{Avoid, Options, Traffic};
use route_testkit::{AsciiMap, any_time, options};

use crate::support::{Folder, assert_says, project_file};

/// A short way from `a` to `b`, and one round that is half as long again.
pub fn bypass(way_tags: &str, node_tags: &str) -> AsciiMap {
    let map = AsciiMap::new("s-a-1-m-2-b-g\n  c-------d").scale(100.0).ways(["sa", "bg", "acdb"]);
    map.way("amb", way_tags).node('m', node_tags)
}

pub fn takes_short_way(map: &AsciiMap, options: Options) -> bool {
    map.taken(options, "sg").contains(&"amb")
}

pub fn with_rules(toml: &str) -> Options {
    options(Profile::parse("my.toml", toml).unwrap())
}

#[test]
fn a_truck_heeds_every_limit_on_ways_and_nodes_and_a_small_one_passes() {
    let limits = [
        "maxheight=3.8",
        "maxheight:physical=12'6\"",
        "maxheight=below_default",
        "maxwidth=2.2",
        "maxwidth:physical=2.5",
        "width=2.4",
        "maxlength=12",
        "maxlength:hgv=40 ft",
        "maxweight=7.5",
        "maxweight:hgv=7500 kg",
        "maxweight:forward=12",
        "maxweightrating:hgv=12",
        "maxgcweight=30",
        "maxaxleload=8",
        "maxbogieweight=16",
        "hgv:conditional=no @ (weight>7.5)",
        "hgv_articulated=no",
        "maxweight=7.5, maxweight:conditional=none @ destination",
        "maxweight=7.5, maxweight:delivery=none",
        "access:conditional=destination @ (length>=10)",
    ];
    let mut small = options(Truck);
    let size = &mut small.what_if;
    [size.height_m, size.width_m, size.length_m, size.weight_t] = [3.0, 2.1, 8.0, 7.0].map(Some);
    for tags in limits {
        let on_node = (!tags.starts_with("width")).then(|| bypass("", tags));
        for map in [bypass(tags, "")].into_iter().chain(on_node) {
            assert!(!takes_short_way(&map, options(Truck)), "{tags}");
            assert!(takes_short_way(&map, small.clone()), "{tags}");
            let mut walker = options(Foot);
            (walker.what_if.weight_t, walker.what_if.height_m) = (Some(40.0), Some(4.0));
            assert!(takes_short_way(&map, options(Car)) && takes_short_way(&map, walker), "{tags}");
        }
    }
}

#[test]
fn a_truck_has_its_own_access_tolls_and_speeds() {
    let table = [
        ("hgv=no", false),
        ("goods=no", false),
        ("motorcar=no", false),
        ("hgv=delivery", false),
        ("maxspeed:hgv=10", false),
        ("motor_vehicle=no, motorcar=yes", false),
        ("motor_vehicle=no, hgv=yes", true),
        ("access=hgv", true),
        ("access=foot", false),
        ("maxweight=3.5, maxweight:hgv=none", true),
        ("maxweight:backward=3.5, maxweight:bus=3.5, maxheight=4, hazmat=no", true),
    ];
    for (tags, short) in table {
        assert_eq!(takes_short_way(&bypass(tags, ""), options(Truck)), short, "{tags}");
    }
    let mut wary = options(Truck);
    (wary.what_if.hazmat, wary.what_if.avoid) = (true, vec![Avoid::Toll]);
    for tags in
        ["hazmat=no", "hazmat=destination", "hazmat:water=no", "hazmat:E=no", "toll:hgv=yes"]
    {
        assert!(!takes_short_way(&bypass(tags, ""), wary.clone()), "{tags}");
    }
    assert!(takes_short_way(&bypass("toll=yes, toll:hgv=no, hazmat=designated", ""), wary));
}

#[test]
fn an_exception_for_access_admits_a_heavy_vehicle_to_its_goal() {
    let map = bypass("maxweight=7.5, maxweight:conditional=none @ (destination; delivery)", "");
    let mut heavy = options(Car);
    heavy.what_if.weight_t = Some(12.0);
    for options in [heavy, options(Truck)] {
        assert!(!takes_short_way(&map, options.clone()));
        assert_eq!(map.taken(options, "s1"), ["sa", "amb"]);
    }
}

#[test]
fn each_profile_keeps_off_what_it_cannot_manage() {
    let table: [(Profile, &[&str], &[&str]); 8] = [
        (
            Wheelchair,
            &[
                "highway=steps",
                "incline=-12%",
                "incline=8°",
                "width=60 cm",
                "surface=sand",
                "surface=gravel",
                "smoothness=very_bad",
                "wheelchair=no",
                "foot=no, wheelchair=yes",
            ],
            &["incline=3%", "highway=steps, ramp:wheelchair=yes", "surface=gravel, wheelchair=yes"],
        ),
        (
            Wheelchair,
            &[
                "@barrier=kerb, kerb=raised",
                "@highway=crossing, kerb=raised",
                "@barrier=kerb, kerb:height=12 cm",
                "@barrier=kerb",
                "@barrier=stile",
                "@barrier=gate, wheelchair=no",
            ],
            &["@barrier=kerb, kerb=lowered", "@barrier=kerb, kerb:height=0.02", "@barrier=bollard"],
        ),
        (
            Foot,
            &[
                "highway=path, via_ferrata_scale=2+",
                "highway=path, sac_scale=demanding_mountain_hiking",
            ],
            &["highway=path, sac_scale=hiking", "highway=footway, maxwidth=0.5"],
        ),
        (
            Bike,
            &[
                "highway=path, mtb:scale=3-",
                "highway=path, via_ferrata_scale=1",
                "@ford=yes, depth=60 cm",
            ],
            &["highway=path, mtb:scale=0"],
        ),
        (
            Car,
            &["hov=designated", "hov:lanes=designated|designated"],
            &["hov:lanes=designated|yes", "hov=designated, hov:lanes=designated||"],
        ),
        (
            Car,
            &["4wd_only=yes", "@ford=yes, depth=1"],
            &["4wd_only=no", "@ford=no", "@barrier=kerb, kerb=rolled"],
        ),
        (Truck, &["hov=designated", "4wd_only=yes", "highway=footway, motor_vehicle=yes"], &[""]),
        (Foot, &["@ford=yes, depth=1"], &["hov=designated", "@ford=stepping_stones"]),
    ];
    for (profile, avoided, taken) in table {
        for (list, short) in [(avoided, false), (taken, true)] {
            for tags in list {
                let map =
                    tags.strip_prefix('@').map_or_else(|| bypass(tags, ""), |n| bypass("", n));
                assert_eq!(takes_short_way(&map, options(profile)), short, "{profile}: {tags}");
            }
        }
    }
}

#[test]
fn the_country_says_who_may_use_a_way_that_has_no_sign() {
    let [britain, switzerland, germany, norway] =
        [(52.3, -1.4), (47.0, 8.0), (48.0, 11.0), (60.5, 10.0)];
    let table = [
        (britain, Foot, "highway=cycleway", true),
        (britain, Foot, "highway=cycleway, foot=no", false),
        (britain, Bike, "highway=bridleway, surface=asphalt", true),
        (germany, Foot, "highway=cycleway", false),
        (germany, Bike, "highway=footway", false),
        (norway, Foot, "highway=cycleway", true),
        (switzerland, Foot, "highway=cycleway", true),
        ((39.9, 32.8), Foot, "highway=cycleway", true),
        ((-15.8, -47.9), Bike, "highway=footway", false),
        ((43.0, 12.3), Bike, "highway=pedestrian, bicycle=no", false),
        (switzerland, Foot, "highway=trunk, sidewalk=left", true),
    ];
    for ((lat, lon), profile, tags, short) in table {
        assert_eq!(
            takes_short_way(&bypass(tags, "").at(lat, lon), options(profile)),
            short,
            "{tags}"
        );
    }
    let road = |(lat, lon), tags| AsciiMap::new("a-b").scale(500.0).way("ab", tags).at(lat, lon);
    assert!(road(switzerland, "highway=trunk").travel(Bike, 'a', 'b').is_empty());
    assert!(!road(germany, "highway=trunk").travel(Bike, 'a', 'b').is_empty());
    let seconds =
        |place, profile, tags| road(place, tags).totals(any_time(profile), "ab").duration_s.round();
    assert_eq!([germany, norway].map(|at| seconds(at, Bike, "highway=footway")), [720.0, 360.0]);
    let (italy, netherlands) = ((43.0, 12.3), (52.2, 5.5));
    assert_eq!([germany, italy].map(|at| seconds(at, Bike, "highway=pedestrian")), [720.0, 360.0]);
    assert!(!road(netherlands, "highway=trunk").travel(Bike, 'a', 'b').is_empty());
    let japan = (36.3, 138.3);
    assert_eq!([germany, japan].map(|at| seconds(at, Car, "highway=trunk")), [45.0, 75.0]);
    let route = bypass("highway=trunk", "").at(47.0, 8.0).route(options(Bike), "sg").unwrap();
    let why_not = route.why_not(4).unwrap();
    assert_says(&why_not, &["highway=trunk", "by default in Switzerland"]);
}

#[test]
fn a_lorry_keeps_to_the_national_limit_for_its_weight() {
    let [germany, scotland, england] = [(48.0, 11.0), (56.5, -4.0), (52.3, -1.4)];
    let table = [
        (germany, "highway=primary, maxspeed=100", 40.0, 54.0),
        (germany, "highway=primary, maxspeed=100", 44.0, 54.0),
        (germany, "highway=primary, maxspeed=100", 7.5, 72.0),
        (germany, "highway=primary, maxspeed=100, maxspeed:hgv=70", 40.0, 63.0),
        (germany, "highway=primary, maxspeed=50", 40.0, 40.0),
        (germany, "highway=trunk, oneway=yes, maxspeed=100", 40.0, 72.0),
        (germany, "highway=motorway", 40.0, 80.0),
        (germany, "highway=motorway", 3.5, 85.0),
        (scotland, "highway=trunk", 40.0, 58.0),
        (england, "highway=trunk", 40.0, 72.0),
    ];
    for ((lat, lon), tags, weight_t, kmh) in table {
        let mut options = options(Truck);
        (options.what_if.weight_t, options.traffic) = (Some(weight_t), Some(Traffic::Free));
        options.depart = Some("2026-07-01T12:00".parse().unwrap());
        let map = AsciiMap::new("a-b").scale(500.0).way("ab", tags).at(lat, lon);
        let totals = map.totals(options, "ab");
        assert_eq!(
            (totals.distance_m / totals.duration_s * 3.6).round(),
            kmh,
            "{tags}, {weight_t} t"
        );
    }
}

#[test]
fn a_rough_road_is_open_for_the_ends_of_a_trip_or_closed() {
    // For `very_bad`, `horrible` and `very_horrible`, where the way round is 40 times as long.
    for (profile, expected) in [(Car, "oex"), (Truck, "exx")] {
        let mark = |smoothness| {
            let tags = format!("smoothness={smoothness}");
            let drawing = format!("s-a-b-g{}  c-d", "\n".repeat(40));
            let map = AsciiMap::new(&drawing).ways(["sa", "bg", "acdb"]).way("ab", &tags);
            let is_shortcut = map.taken(options(profile), "sg").contains(&"ab");
            let is_open =
                !AsciiMap::new("a-b").way("ab", &tags).travel(profile, 'a', 'b').is_empty();
            ['x', 'e', 'o'][usize::from(is_open) + usize::from(is_shortcut)]
        };
        assert_eq!(
            String::from_iter(["very_bad", "horrible", "very_horrible"].map(mark)),
            expected
        );
    }
}

#[test]
fn a_size_in_the_wrong_unit_is_refused() {
    let folder = Folder::new();
    for (size, unit) in
        [("--height 13.5", "metres"), ("--width 255", "metres"), ("--weight 7500", "tonnes")]
    {
        let run = folder.run(&format!("--from 60.1699,24.9384 --to 60.1675,24.9525 {size}"));
        run.fails(2, &[unit, size.split_once(' ').unwrap().1]);
    }
    folder.write("van.toml", "base = 'car'\nheight_m = 270");
    let run = folder.run("--from 60.1699,24.9384 --to 60.1675,24.9525 --profile van.toml");
    run.fails(1, &["line 2", "not 270"]);
}

#[test]
fn a_map_over_a_border_is_right_on_both_sides() {
    // From Shenzhen in the north to Hong Kong, with a crossing in each.
    let drawing = format!("  n\nw-c-e\n  s{}  N\nW-C-E\n  S", "\n".repeat(400));
    let map = AsciiMap::new(&drawing).at(22.6, 114.1).ways(["wce", "ncs", "WCE", "NCS", "sN"]);
    let seconds = |stops| map.totals(options(Car), stops).duration_s;
    assert!(seconds("se") + 1.0 < seconds("sw") && seconds("SW") + 1.0 < seconds("SE"));
    assert_eq!(map.map().summary().unwrap()["countries"], serde_json::json!(["CN", "HK"]));
}

#[test]
fn a_users_rules_apply_in_order_after_the_bases() {
    let van = |rules: &str| any_time(with_rules(&format!("base = 'car'\n{rules}")).profile);
    let seconds = |rules, tags| {
        let map = AsciiMap::new("a-b").scale(500.0).way("ab", tags);
        map.route(van(rules), "ab")
            .map(|route| route.totals())
            .map(|t| [t.duration_s, t.cost].map(f64::round))
            .ok()
    };
    let sett = "[[rule]]\nwhen = { surface = 'sett', lit = ['no', 'disused'] }\nspeed_kmh = 15\n\
                [[rule]]\nspeed_factor = 0.5\nreluctance = 2";
    assert_eq!(seconds(sett, "surface=sett, lit=no"), Some([480.0, 960.0]));
    assert_eq!(seconds(sett, "surface=sett"), Some([288.0, 576.0]));
    assert_eq!(seconds(sett, "highway=footway, surface=sett, lit=no"), None);
    assert_eq!(seconds("max_speed_kmh = 60", "highway=motorway"), Some([60.0, 60.0]));
    assert_eq!(seconds("max_speed_kmh = 5", "route=ferry"), Some([300.0, 300.0]));
    let fast = "[[rule]]\nwhen = { maxspeed = '>=80', _country = 'DE' }\nclosed = true";
    assert_eq!(
        [seconds(fast, "maxspeed=50 mph"), seconds(fast, "maxspeed=45")],
        [None, Some([100.0; 2])]
    );
    let emergency = "[[rule]]\nignore_access = true\nignore_oneway = true";
    assert_eq!(seconds(emergency, "access=no, oneway=-1"), Some([144.0; 2]));
    let closing = van("\n[[rule]]\nwhen = { surface = 'sett' }\nclosed = true");
    let why_not = bypass("surface=sett", "").route(closing, "sg").unwrap().why_not(4).unwrap();
    assert_says(&why_not, &["surface=sett", "rule on line 3"]);
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    let table = [
        ("base = 'cra'", "line 1", "`car`"),
        ("name = 'van'", "line 1", "base = \"car\""),
        ("base = 'car'\nmax_speed = 90", "line 2", "`max_speed_kmh`"),
        ("base = 'car'\nname = 'my van'", "line 2", "my-van"),
        ("base = 'car'\n[[rules]]\nclosed = true", "line 2", "`rule`"),
        ("base = 'car'\n[rule]\nclosed = true", "line 2", "[[rule]]"),
        ("base = 'car'\n[[rule]]\nclsoed = true", "line 3", "`closed`"),
        ("base = 'car'\n[[rule]]\nclosed = 'yes'", "line 3", "boolean"),
        ("base = 'car'\n[[rule]]\nspeed_kmh = 0", "line 3", "closed = true"),
        ("base = 'car'\n[[rule]]\nreluctance = nan", "line 3", "from 0.01 to 1000"),
        ("base = 'car'\n\n[[rule]]\nwhen = { lit = 'no' }", "line 3", "does nothing"),
        ("base = 'car'\n[[rule]]\nwhen = { higway = 'track' }", "line 3", "`highway`"),
        ("base = 'car'\n[[rule]]\nwhen = { highway = 'trak' }", "line 3", "`track`"),
        ("base = 'car'\n[[rule]]\nwhen = { mtb:scale = '3' }", "line 3", "needs quotes"),
        ("base = 'car'\n[[rule]]\nwhen = { _surface = 'sett' }", "line 3", "cobbled"),
        ("base = 'car'\n[[rule]]\nwhen = 'highway=track'", "line 3", "{ highway = \"track\" }"),
        ("base = 'car'\n[[rule]]\nclosed = true\nheight_m = 3", "line 4", "above the first"),
        ("base = “car”", "line 1", "straight quotes"),
        ("base = 'bike'\n[hills]\npower_w = 1", "line 3", "from 10 to 5000"),
    ];
    for (toml, line, hint) in table {
        let error = Profile::parse("my.toml", toml).expect_err(toml).to_string();
        assert_says(&error, &["my.toml", line, hint]);
    }
}

#[test]
fn printed_profiles_and_the_examples_work_from_the_command_line() {
    let folder = Folder::with_map(bypass("maxheight=2.5, lit=no, moped=no", "").xml());
    let [from, to] = ['s', 'g'].map(|point| bypass("", "").place(point));
    let ways = |profile: &str| {
        let run = folder.run(&format!("--map map.osm --from {from} --to {to} --profile {profile}"));
        let properties = &run.properties();
        (properties["ways"].to_string(), properties["cost"].as_f64())
    };
    assert_says(folder.run("profile").text(), &["car ", "truck ", "wheelchair "]);
    for profile in Profile::BUILT_IN {
        folder.write("my.toml", folder.run(&format!("profile {profile}")).text());
        assert_eq!(ways("my.toml"), ways(profile.name()));
    }
    for example in ["van", "moped", "lit-walk"] {
        let text =
            std::fs::read_to_string(project_file(&format!("profiles/{example}.toml"))).unwrap();
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        for saved in
            [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16.collect()]
        {
            folder.write("my.toml", saved);
            assert_eq!(ways("my.toml").0, "[1,3,2]", "{example}");
        }
    }
    folder.run("profile lorri").fails(2, &["truck"]);
}
