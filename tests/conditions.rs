//! Rules that hold only at some times.

use fastrand::Rng;
use route_router::Profile::{Car, Foot, Truck};
use route_router::{Algorithm, Options, Profile, Traffic};
use route_testkit::{AsciiMap, any_time, options};

use crate::departures::is_near_best;
use crate::profiles::{bypass, takes_short_way, with_rules};
use crate::support::assert_says;

fn leaving(profile: Profile, time: &str) -> Options {
    let mut options = options(profile);
    (options.depart, options.traffic) = (Some(time.parse().unwrap()), Some(Traffic::Free));
    options
}

// A Wednesday in summer, and one in winter.
const MORNING: &str = "2026-07-01T08:00";
const NOON: &str = "2026-07-01T12:00";
const WINTER: &str = "2027-01-13T08:00";

#[test]
fn each_kind_of_condition_holds_at_its_time_on_ways_and_nodes() {
    // Whether the short way is taken at any time, and at each of the three.
    let table = [
        ("access:conditional=no @ (Nov-Apr)", "+++-"),
        ("motor_vehicle:conditional=no @ (Mo-Fr 07:00-09:00)", "+-+-"),
        ("motor_vehicle:forward:conditional=no @ 07:00-09:00", "+-+-"),
        ("motor_vehicle:backward:conditional=no @ 07:00-09:00", "++++"),
        ("vehicle:conditional=destination @ (07:00-09:00)", "+-+-"),
        ("motor_vehicle=no, motor_vehicle:conditional=yes @ (11:00-13:00)", "--+-"),
        ("access=private, access:conditional=yes @ (11:00-13:00)", "--+-"),
        ("access:conditional=no @ (06:00-20:00); yes @ (Jul 07:00-09:00)", "++--"),
        ("access:conditional=no @ winter, motorcar=yes", "++++"),
        ("hgv:conditional=no @ (07:00-09:00)", "++++"),
        ("access=no, access:conditional=yes @ (when the flag is down)", "----"),
        ("access=no, access:conditional=perhaps @ (07:00-09:00)", "----"),
        ("opening_hours=Mo-Su 10:00-20:00", "+-+-"),
        ("opening_hours=ask the warden", "++++"),
        ("seasonal=summer", "+++-"),
        ("motor_vehicle=no, hour_on=7, hour_off=09:00, day_on=Monday, day_off=Friday", "--+-"),
        ("motor_vehicle=no, hour_on=7", "----"),
    ];
    let ways_only = [
        ("ice_road=yes", "+--+"),
        ("winter_road=yes, seasonal=yes", "+--+"),
        ("oneway:conditional=-1 @ (07:00-09:00)", "+-+-"),
        ("oneway=reversible, oneway:conditional=yes @ (11:00-13:00); -1 @ (07:00-09:00)", "--+-"),
        ("maxspeed:conditional=10 @ (07:00-09:00)", "+-+-"),
        ("maxspeed=10, maxspeed:conditional=50 @ (11:00-13:00)", "--+-"),
    ];
    let on_ways = table.iter().chain(&ways_only).map(|row| (bypass(row.0, ""), row));
    let on_nodes = table.iter().map(|row| (bypass("", &format!("barrier=gate, {}", row.0)), row));
    for (map, (tags, expected)) in on_ways.chain(on_nodes) {
        let all = [any_time(Car), leaving(Car, MORNING), leaving(Car, NOON), leaving(Car, WINTER)];
        let found: String =
            all.into_iter().map(|o| if takes_short_way(&map, o) { '+' } else { '-' }).collect();
        assert_eq!(found, *expected, "{tags}");
    }
}

#[test]
fn hours_close_only_what_can_be_shut() {
    let table = [
        ("", "highway=traffic_signals", true),
        ("", "highway=crossing", true),
        ("", "highway=speed_camera", true),
        ("", "highway=bus_stop", true),
        ("", "barrier=toll_booth", true),
        ("", "barrier=bollard", true),
        ("", "railway=level_crossing", true),
        ("highway=pedestrian, amenity=marketplace", "", true),
        ("", "barrier=border_control", false),
        ("", "barrier=gate, amenity=parking_entrance", false),
        ("", "entrance=yes", false),
        ("", "highway=elevator", false),
        ("highway=pedestrian", "", false),
    ];
    for (way, node, short) in table {
        let timed = |tags: &str| match tags {
            "" => String::new(),
            _ => format!("{tags}, opening_hours=10:00-20:00"),
        };
        let map = bypass(&timed(way), &timed(node));
        assert_eq!(takes_short_way(&map, leaving(Foot, MORNING)), short, "{way}{node}");
    }
    let signal = "highway=traffic_signals, hour_on=10:00, hour_off=20:00";
    for map in [bypass("", signal), bypass("ford=yes, seasonal=winter", "")] {
        assert_eq!(map.taken(leaving(Foot, MORNING), "s2"), ["sa", "amb"]);
    }
}

#[test]
fn conditions_on_the_vehicle_group_as_their_brackets_say() {
    // Whether a truck of 40 t, and one of 5 t, takes the short way on a Wednesday morning.
    let table = [
        ("hgv:conditional=no @ (weight>7.5 AND (We OR Su))", [false, true]),
        ("hgv:conditional=no @ ((We OR Su) AND weight>7.5)", [false, true]),
        ("hgv:conditional=no @ (We OR Su AND weight>7.5)", [false, false]),
        ("hgv:conditional=no @ ((weight>7.5 OR height>5) AND Su)", [true, true]),
        ("hgv:conditional=no @ (weight>7.5; Su)", [false, true]),
        ("hgv:conditional=no @ (We 07:00-09:00 and 16:00-18:00)", [false, false]),
        ("access:conditional=no @ (occupants<2)", [false, false]),
        ("access:conditional=no @ (occupants=1 AND weight≥40)", [false, true]),
        ("access:conditional=no @ (occupants>1)", [true, true]),
        ("access:conditional=no @ trailer", [false, false]),
        ("access=no, access:conditional=yes @ We; psv @ We", [true, true]),
    ];
    for (tags, expected) in table {
        let (map, mut light) = (bypass(tags, ""), leaving(Truck, MORNING));
        light.what_if.weight_t = Some(5.0);
        let found = [leaving(Truck, MORNING), light].map(|options| takes_short_way(&map, options));
        assert_eq!(found, expected, "{tags}");
    }
}

#[test]
fn a_route_says_when_it_relies_on_holidays_that_are_not_known() {
    let (bavaria, sea) = ((48.0, 11.0), (30.0, -40.0));
    let many = (1..=9).map(|hour| format!("no @ (Su 0{hour}:00-10:00)")).collect::<Vec<_>>();
    let table = [
        (bavaria, "access:conditional=no @ SH", "school holiday"),
        (bavaria, "opening_hours=07:00-18:00; SH off", "school holiday"),
        (bavaria, "access:conditional=no @ (SH 10:00-12:00)", ""),
        (bavaria, "access:conditional=no @ PH", ""),
        (sea, "access:conditional=no @ PH", "public holiday"),
        (sea, "access=no, access:conditional=yes @ (Mo-Fr; PH off)", "public holiday"),
        (bavaria, "opening_hours=We unknown; Th 08:00-10:00", "cannot be read"),
        (bavaria, &format!("access:conditional={}", many.join("; ")), "cannot be read"),
    ];
    for ((lat, lon), tags, words) in table {
        for map in [bypass(tags, ""), bypass("", &format!("barrier=gate, {tags}"))] {
            let notices = map.at(lat, lon).notices(leaving(Foot, MORNING), "sg");
            assert!(
                notices.contains(words) && notices.is_empty() == words.is_empty(),
                "{tags}: {notices}"
            );
        }
    }
}

#[test]
fn a_condition_may_join_a_time_and_a_size() {
    for tags in [
        "hgv:conditional=no @ (weight>7.5 AND 07:00-09:00)",
        "maxweight:conditional=7.5 @ (07:00-09:00)",
    ] {
        let (map, mut light) = (bypass(tags, ""), leaving(Truck, MORNING));
        light.what_if.weight_t = Some(7.5);
        let all = [options(Truck), leaving(Truck, NOON), light, leaving(Truck, MORNING)];
        assert_eq!(all.map(|options| takes_short_way(&map, options)), [true, true, true, false]);
    }
}

#[test]
fn a_route_meets_a_rule_at_the_local_time_at_which_it_gets_there() {
    // The gate is 600 m, and so 7.2 minutes, from the start.
    let map = bypass("", "barrier=gate, opening_hours=07:00-20:00");
    let table = [
        ("2026-07-01T19:50", true),
        ("2026-07-01T19:55", false),
        ("2026-07-01T06:55", true),
        ("2026-07-01T18:30Z", false),
        ("2026-01-07T18:30Z", true),
    ];
    for (time, short) in table {
        assert_eq!(takes_short_way(&map, leaving(Foot, time)), short, "{time}");
    }
}

#[test]
fn restrictions_hold_at_their_times_through_nodes_and_ways() {
    let map =
        AsciiMap::new("s-a-m-b-g\n  c---d").scale(100.0).ways(["sa", "am", "mb", "bg", "acdb"]);
    let table = [
        ("restriction:conditional=no_straight_on @ (07:00-09:00)", [true, false, true]),
        ("no_straight_on, restriction:conditional=none @ (11:00-13:00)", [false, false, true]),
        ("no_straight_on, hour_on=07:00;16:00, hour_off=09:00;18:00", [false, false, true]),
        ("no_straight_on, day_on=Saturday, day_off=Sunday", [false, true, true]),
        ("no_straight_on, hour_on=dawnish, hour_off=9", [false; 3]),
        ("no_straight_on, except:conditional=motorcar @ (11:00-13:00)", [false, false, true]),
        ("restriction:conditional=no_straight_on @ (length>12)", [true; 3]),
    ];
    for (tags, expected) in table {
        for (via, to) in [("a", "am"), ("am", "mb")] {
            let map = map.clone().restriction(tags, "sa", via, to);
            let direct = |options| map.taken(options, "sg").contains(&"mb");
            let all = [any_time(Car), leaving(Car, MORNING), leaving(Car, NOON)];
            assert_eq!(all.map(direct), expected, "{tags} via {via}");
            assert!(!tags.contains("length") || !direct(options(Truck)));
        }
    }
}

#[test]
fn what_is_not_evaluated_is_noticed_and_counted() {
    let notices = |map: &AsciiMap, options| map.notices(options, "sg");
    let pass =
        bypass("access:conditional=no @ (Nov-Apr)", "barrier=gate, access:conditional=no @ snow");
    assert_says(
        &notices(&pass, any_time(Car)),
        &["way 4", "no @ (Nov-Apr)", "node 109", "no @ snow"],
    );
    let in_july = notices(&pass, leaving(Car, NOON));
    assert!(in_july.contains("no @ snow") && !in_july.contains("Nov-Apr"), "{in_july}");
    assert_eq!(
        notices(
            &bypass("maxspeed:conditional=20 @ Su, hgv:conditional=no @ Su", ""),
            any_time(Car)
        ),
        ""
    );
    assert_says(
        &pass.route(leaving(Car, WINTER), "sg").unwrap().why_not(4).unwrap(),
        &["no @ (Nov-Apr)"],
    );
    let summary = pass.map().summary().unwrap();
    let counts = |key: &str| ["ways", "nodes"].map(|kind| summary[key][kind].as_u64().unwrap());
    assert_eq!(
        [counts("conditional_tags_not_evaluated"), counts("unreadable_conditions")],
        [[1, 1], [0, 1]]
    );
}

/// A grid of 6 by 6 whose streets and junctions have random rules.
fn town(rng: &mut Rng) -> (AsciiMap, Vec<char>) {
    const TAGS: &[&str] = &[
        "",
        "",
        "",
        "oneway=yes",
        "highway=primary",
        "surface=sett",
        "access=destination",
        "access:conditional=no @ (08:02-09:00)",
        "access:conditional=destination @ (07:00-08:03)",
        "access=no, access:conditional=yes @ (08:00-10:00)",
        "maxheight=3.5",
        "maxweight=12",
        "access=private, access:conditional=yes @ (07:00-10:00)",
        "hazmat=destination",
        "maxspeed=20, maxspeed:conditional=90 @ (08:01-09:00)",
        "oneway:conditional=-1 @ We",
        "maxweight=7.5, maxweight:conditional=none @ destination",
        "maxspeed:conditional=10 @ (weight>20)",
        "access=no, access:conditional=yes @ (weight>5)",
    ];
    let names: Vec<char> = ('a'..='z').chain('A'..='J').collect();
    let rows =
        names.chunks(6).map(|row| row.iter().map(|name| format!("{name} ")).collect::<String>());
    let mut map = AsciiMap::new(&rows.collect::<Vec<_>>().join("\n")).scale(100.0);
    let way = |from: usize, step: usize| format!("{}{}", names[from], names[from + step]);
    for (from, step) in (0..36).flat_map(|from| [(from, 1), (from, 6)]) {
        if from + step < 36 && (step == 6 || from % 6 < 5) {
            map = map.way(&way(from, step), rng.choice(TAGS).unwrap());
        }
    }
    for _ in 0..5 {
        let at = rng.usize(..5) * 6 + rng.usize(1..5);
        map = map.node(names[rng.usize(..36)], rng.choice(&TAGS[6..13]).unwrap());
        let when = rng.choice(["08:01-09:00", "weight>7.5"]).unwrap();
        let tags = format!("restriction:conditional=only_right_turn @ ({when})");
        map = map.restriction(&tags, &way(at - 1, 1), &names[at].to_string(), &way(at, 6));
    }
    (map, names)
}

#[test]
fn every_algorithm_agrees_under_conditions_sizes_and_profile_files() {
    let van =
        "base = 'car'\nheight_m = 3.6\n[[rule]]\nwhen = { surface = 'sett' }\nreluctance = 0.3";
    let (mut found, mut timed, mut misses) = (0, 0, 0);
    for seed in 0..240 {
        let rng = &mut Rng::with_seed(seed);
        let (town, names) = town(rng);
        let mut options =
            [options(Car), options(Truck), with_rules(van)][seed as usize % 3].clone();
        let time = rng.choice([None, Some("any"), Some(MORNING), Some(MORNING)]).unwrap();
        options.depart = time.map(|time| time.parse().unwrap());
        options.what_if.weight_t = rng.choice([None, Some(7.0), Some(15.0), Some(44.0)]).unwrap();
        (options.what_if.hazmat, options.explain) = (rng.bool(), false);
        let map = town.map();
        let router = |algorithm| {
            let mut options = options.clone();
            options.algorithm = algorithm;
            map.router(options).unwrap()
        };
        let mut plain = options.clone();
        (plain.depart, plain.what_if) = Default::default();
        map.router(plain).unwrap().prepare(usize::MAX).unwrap();
        let routers = [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Auto].map(router);
        for _ in 0..25 {
            let places = [(); 2].map(|()| town.place(names[rng.usize(..36)]));
            let costs = routers.each_ref().map(|r| r.route(&places).ok().map(|r| r.totals().cost));
            if time == Some(MORNING) {
                timed += 1;
                misses += usize::from(!costs.iter().all(|&cost| is_near_best(cost, costs[0])));
            } else {
                assert_eq!(costs, [costs[0]; 3], "seed {seed} at {time:?}: {places:?}");
            }
            found += usize::from(costs[0].is_some());
        }
    }
    assert!(found > 4000 && misses * 100 <= timed, "{found} found, {misses} of {timed} missed");
}
