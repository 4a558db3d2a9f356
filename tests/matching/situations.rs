//! What real traces hold, each on a drawn map.

use fastrand::Rng;
use route_router::{Cause, Fix, Match, MatchOptions, Options, Profile, Unused};
use route_testkit::{AsciiMap, haversine_m, options};

use super::{blur, shifted, travel};

fn town() -> AsciiMap {
    AsciiMap::new(
        "
        a---1-------b-----2-----c-------3---d
        |           |           |           |
        |           4           |           |
        |           |           |           |
        |           |           |           |
        e-----5-----f-----------g-----------h",
    )
}

fn open_town() -> AsciiMap {
    town().ways(["ab", "bc", "cd", "ef", "fg", "gh", "ae", "bf", "cg", "dh"])
}

/// At 10 m/s through the named points, with 3 m of noise.
fn drive(map: &AsciiMap, points: &str, every_s: f64) -> Vec<Fix> {
    let line: Vec<_> = points.chars().map(|name| map.place(name)).collect();
    let mut fixes = travel(&line, 10.0, every_s);
    blur(&mut fixes, 3.0, &mut Rng::with_seed(1));
    fixes
}

fn match_with(map: &AsciiMap, options: Options, fixes: &[Fix]) -> Match {
    map.map().router(options).unwrap().match_trace(fixes, &MatchOptions::default()).unwrap()
}

fn by_car(map: &AsciiMap, fixes: &[Fix]) -> Match {
    match_with(map, Options::default(), fixes)
}

#[track_caller]
fn assert_parts(map: &AsciiMap, matched: &Match, expected: &[&[&str]]) {
    let ids = |names: &&[&str]| names.iter().map(|name| map.way_id(name)).collect::<Vec<_>>();
    let found: Vec<_> = matched.parts.iter().map(|part| part.ways.clone()).collect();
    assert_eq!(found, expected.iter().map(ids).collect::<Vec<_>>(), "{matched:?}");
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not near {expected}");
}

fn causes(matched: &Match) -> Vec<Cause> {
    matched.breaks.iter().map(|found| found.cause).collect()
}

#[test]
fn a_drive_is_found_at_any_interval_with_or_without_times() {
    let map = open_town();
    for (every_s, is_timed) in [(0.2, true), (1.0, true), (1.0, false), (15.0, false), (30.0, true)]
    {
        let mut fixes = drive(&map, "1bfgc3", every_s);
        fixes.iter_mut().for_each(|fix| fix.time_s = fix.time_s.filter(|_| is_timed));
        let matched = by_car(&map, &fixes);
        assert_parts(&map, &matched, &[&["ab", "bf", "fg", "cg", "cd"]]);
        assert_near(matched.distance_m(), 1200.0, 15.0);
        assert!(matched.confidence() > 0.9 && matched.fixes.iter().all(Result::is_ok));
        assert_eq!(matched.elapsed_s().is_some(), is_timed);
    }
}

#[test]
fn each_fix_has_its_way_offset_and_direction() {
    let map = town().ways(["dcba", "bf", "cg"]);
    let fixes = ['1', '2', '3'].map(|name| Fix::from(shifted(map.place(name), 0.0, 4.0)));
    let matched = by_car(&map, &fixes);
    for (fix, offset_m) in matched.fixes.iter().zip([800.0, 450.0, 100.0]) {
        let placed = fix.unwrap();
        assert_eq!((placed.way_id, placed.is_forward, placed.part), (1, false, 0));
        assert_near(placed.offset_m, offset_m, 0.5);
        assert_near(placed.along_m, 800.0 - offset_m, 0.5);
        assert_near(placed.snap_m, 4.0, 0.1);
    }
}

#[test]
fn standing_at_a_junction_adds_no_turn_and_no_length() {
    let map = open_town();
    for seed in 0..10 {
        let mut line = travel(&[map.place('1'), map.place('b')], 10.0, 1.0);
        line.extend([line[line.len() - 1]; 600]);
        line.extend(travel(&[map.place('b'), map.place('2')], 10.0, 1.0));
        let mut fixes: Vec<_> =
            line.iter().zip(0..).map(|(fix, s)| Fix::at(fix.place, s.into())).collect();
        blur(&mut fixes, 8.0, &mut Rng::with_seed(seed));
        let matched = by_car(&map, &fixes);
        assert_parts(&map, &matched, &[&["ab", "bc"]]);
        assert_near(matched.distance_m(), 350.0, 35.0);
    }
}

#[test]
fn a_trace_that_never_moves_is_a_point_on_its_road() {
    let map = open_town();
    let matched = by_car(&map, &[Fix::from(map.place('2')); 50]);
    assert_parts(&map, &matched, &[&["bc"]]);
    assert_eq!((matched.distance_m(), matched.parts[0].line.len()), (0.0, 2));
}

#[test]
fn wild_fixes_are_left_out_even_on_another_road() {
    let map = open_town();
    for (every_s, is_timed) in [(1.0, true), (1.0, false), (5.0, true)] {
        let mut fixes = drive(&map, "13", every_s);
        fixes.iter_mut().for_each(|fix| fix.time_s = fix.time_s.filter(|_| is_timed));
        let far = "1,1".parse().unwrap();
        let wild = [(0, far), (4, map.place('h')), (8, far), (9, far), (fixes.len() - 1, far)];
        wild.iter().for_each(|&(index, place)| fixes[index].place = place);
        let matched = by_car(&map, &fixes);
        assert_parts(&map, &matched, &[&["ab", "bc", "cd"]]);
        let unused = (0..fixes.len()).filter(|&index| matched.fixes[index] == Err(Unused::Outlier));
        assert_eq!(unused.collect::<Vec<_>>(), wild.map(|(index, _)| index));
        assert_eq!(causes(&matched), []);
    }
}

#[test]
fn repeated_slipped_and_shuffled_times_change_nothing() {
    let map = open_town();
    let changes: [fn(&mut Vec<Fix>); 5] = [
        |fixes| {
            fixes.iter_mut().for_each(|f| f.time_s = f.time_s.map(|s| (s / 60.0).floor() * 60.0))
        },
        |fixes| fixes.iter_mut().for_each(|fix| fix.time_s = Some(0.0)),
        |fixes| fixes[20..].iter_mut().for_each(|fix| fix.time_s = fix.time_s.map(|s| s - 3600.0)),
        |fixes| fixes.reverse(),
        |fixes| Rng::with_seed(2).shuffle(fixes),
    ];
    for change in changes {
        let mut fixes = drive(&map, "1bfgc3", 2.0);
        change(&mut fixes);
        assert_parts(&map, &by_car(&map, &fixes), &[&["ab", "bf", "fg", "cg", "cd"]]);
    }
}

#[test]
fn a_tunnel_without_fixes_is_passed() {
    let map = town().ways(["ab", "cd", "bf", "fg", "cg"]).way("bc", "tunnel=yes").scale(100.0);
    let mut fixes = drive(&map, "13", 1.0);
    fixes.drain(75..205);
    assert_parts(&map, &by_car(&map, &fixes), &[&["ab", "bc", "cd"]]);
}

#[test]
fn a_real_u_turn_is_kept_and_is_a_stop_of_the_route() {
    let map = open_town();
    for every_s in [1.0, 5.0, 35.0] {
        let matched = by_car(&map, &drive(&map, "121", every_s));
        assert_parts(&map, &matched, &[&["ab", "bc", "ab"]]);
        assert_near(matched.distance_m(), 700.0, 30.0);
        let (route, stops) = matched.route(0, |_| false).unwrap();
        assert_eq!((route.legs().len(), stops.len()), (2, 3));
        assert!(haversine_m(route.stops()[1].place, map.place('2')) < 15.0);
        assert_near(route.totals().distance_m, matched.distance_m(), 0.01);
    }
}

#[test]
fn laps_are_each_counted() {
    let map = open_town();
    let matched = by_car(&map, &drive(&map, "2cgfbcgfb2", 10.0));
    assert_parts(&map, &matched, &[&["bc", "cg", "fg", "bf", "bc", "cg", "fg", "bf", "bc"]]);
}

#[test]
fn of_two_carriageways_the_lawful_one_is_taken_though_the_other_is_nearer() {
    let map = AsciiMap::new(&format!("a{0}b\nc{0}d", "-".repeat(150))).scale(6.0);
    let map = map.way("ab", "oneway=yes").way("dc", "oneway=yes");
    let matched = by_car(&map, &drive(&map, "cd", 1.0));
    assert_parts(&map, &matched, &[&["ab"]]);
}

#[test]
fn going_against_a_one_way_breaks_the_line_and_names_the_way() {
    let map = town().ways(["ab", "cd", "ef", "fg", "gh", "bf", "cg"]).way("cb", "oneway=yes");
    for every_s in [1.0, 10.0] {
        let fixes = drive(&map, "13", every_s);
        let matched = by_car(&map, &fixes);
        assert_parts(&map, &matched, &[&["ab"], &["cd"]]);
        assert_eq!(causes(&matched), [Cause::WrongWay { way_id: map.way_id("cb") }]);
        let found = matched.breaks[0];
        assert_eq!(found.place, map.place('b'));
        let between = &matched.fixes[found.after_fix.unwrap() + 1..found.before_fix.unwrap()];
        assert!(!between.is_empty() && between.iter().all(|&fix| fix == Err(Unused::Forbidden)));
        assert_parts(
            &map,
            &match_with(&map, options(Profile::Foot), &fixes),
            &[&["ab", "cb", "cd"]],
        );
    }
}

#[test]
fn a_banned_turn_breaks_the_line_and_names_its_ways() {
    let map = open_town().restriction("no_right_turn", "ab", "b", "bf");
    for every_s in [1.0, 5.0] {
        let matched = by_car(&map, &drive(&map, "1bf5", every_s));
        assert_parts(&map, &matched, &[&["ab"], &["bf", "ef"]]);
        let (from_way_id, to_way_id) = (map.way_id("ab"), map.way_id("bf"));
        assert_eq!(
            causes(&matched),
            [Cause::BannedTurn { from_way_id, node_id: 'b' as i64, to_way_id }]
        );
    }
}

#[test]
fn with_time_for_it_the_lawful_way_round_a_restriction_is_taken() {
    let map = open_town().restriction("no_right_turn", "ab", "bc", "cg");
    let fixes = [Fix::at(map.place('1'), 0.0), Fix::at(shifted(map.place('g'), 0.0, 100.0), 120.0)];
    assert_parts(&map, &by_car(&map, &fixes), &[&["ab", "bf", "fg", "cg"]]);
    let seen = by_car(&map, &drive(&map, "1cg", 1.0));
    assert!(matches!(causes(&seen)[..], [Cause::BannedTurn { node_id: 99, .. }]), "{seen:?}");
}

#[test]
fn a_closed_road_and_a_barrier_are_named() {
    let (map, mut options) = (open_town(), Options::default());
    options.what_if.close = vec![map.way_id("bc")];
    let matched = match_with(&map, options, &drive(&map, "13", 1.0));
    assert_eq!(causes(&matched), [Cause::ClosedRoad { way_id: map.way_id("bc") }]);

    let map = town().ways(["ab2cd"]).node('2', "barrier=bollard");
    let matched = by_car(&map, &drive(&map, "13", 1.0));
    assert_eq!(causes(&matched), [Cause::Barrier { node_id: '2' as i64 }]);
}

#[test]
fn a_stretch_off_the_map_breaks_the_line_instead_of_taking_a_detour() {
    let map = town().ways(["ab", "cd", "bf", "fg", "cg"]).scale(50.0);
    for every_s in [1.0, 10.0] {
        let matched = by_car(&map, &drive(&map, "13", every_s));
        assert_parts(&map, &matched, &[&["ab"], &["cd"]]);
        assert_eq!(causes(&matched), [Cause::OffMap]);
        assert_eq!(matched.fixes[matched.fixes.len() / 2], Err(Unused::OffMap));
        assert!(matched.confidence() < 0.7);
    }
}

#[test]
fn a_detour_that_nobody_saw_has_little_confidence_and_a_longer_one_is_no_path() {
    let across = |rows| {
        let map = AsciiMap::new(&format!("a-1-b c-2-d{}    f g", "\n".repeat(rows)));
        let map = map.ways(["ab", "bf", "fg", "gc", "cd"]);
        by_car(&map, &[Fix::at(map.place('1'), 0.0), Fix::at(map.place('2'), 180.0)])
    };
    let (short, long) = (across(10), across(60));
    assert_eq!(short.ways(), [1, 2, 3, 4, 5]);
    assert!(short.confidence() < 0.1, "{}", short.confidence());
    assert_eq!((long.ways(), causes(&long)), (vec![], vec![Cause::NoPath]));
}

#[test]
fn a_long_silence_breaks_the_line_unless_the_vehicle_was_parked() {
    let map = open_town();
    let pause = |mut fixes: Vec<Fix>, missing: usize| {
        fixes.drain(10..10 + missing);
        fixes[10..].iter_mut().for_each(|fix| fix.time_s = fix.time_s.map(|s| s + 7200.0));
        fixes
    };
    assert_parts(&map, &by_car(&map, &pause(drive(&map, "13", 1.0), 0)), &[&["ab", "bc", "cd"]]);
    let fixes = pause(drive(&map, "13", 1.0), 45);
    assert_eq!(causes(&by_car(&map, &fixes)), [Cause::TimeGap]);

    let mut patient = MatchOptions::default();
    patient.max_gap_s = Some(f64::INFINITY);
    let matched = map.map().router(Options::default()).unwrap().match_trace(&fixes, &patient);
    assert_parts(&map, &matched.unwrap(), &[&["ab", "bc", "cd"]]);
}

#[test]
fn the_noise_is_estimated() {
    let map = open_town().scale(100.0);
    for deviation_m in [10.0, 30.0] {
        let mut fixes = drive(&map, "1bfgc3", 2.0);
        blur(&mut fixes, deviation_m, &mut Rng::with_seed(3));
        let matched = by_car(&map, &fixes);
        assert_parts(&map, &matched, &[&["ab", "bf", "fg", "cg", "cd"]]);
        assert_near(matched.noise_m, deviation_m, 0.4 * deviation_m);
    }
}

#[test]
fn no_fix_one_fix_and_another_country_have_no_parts() {
    let map = open_town();
    let abroad = ["10,10", "10,10.001", "10,10.002"]
        .map(|text| Fix::from(text.parse::<route_router::LatLon>().unwrap()));
    for (fixes, why) in [
        (&[][..], Unused::OffMap),
        (&[map.place('1').into()], Unused::Isolated),
        (&abroad, Unused::OffMap),
    ] {
        let matched = by_car(&map, fixes);
        assert!(matched.parts.is_empty() && matched.confidence() == 0.0);
        assert_eq!(matched.fixes, vec![Err(why); fixes.len()]);
    }
}

#[test]
fn after_a_wrong_way_the_lawful_carriageway_beside_it_is_found_again() {
    // The rows are 16 m apart, and the eastbound carriageway starts after 240 m.
    let drawing = format!("a{}b\n{}c{}d", "-".repeat(599), " ".repeat(30), "-".repeat(569));
    let map = AsciiMap::new(&drawing).scale(8.0).way("ba", "oneway=yes").way("cd", "oneway=yes");
    let line = ['a', 'b'].map(|name| shifted(map.place(name), 0.0, -7.5));
    let mut stated = MatchOptions::default();
    stated.noise_m = Some(5.0);
    let router = map.map().router(Options::default()).unwrap();
    let matched = router.match_trace(&travel(&line, 25.0, 1.0), &stated).unwrap();
    assert!(matched.ways() == [2] && matched.distance_m() > 4000.0, "{matched:?}");
}

#[test]
fn a_night_with_the_device_off_breaks_no_sparse_trace() {
    let map = AsciiMap::new("a-------b").scale(600.0).ways(["ab"]);
    let mut fixes = travel(&[map.place('a'), map.place('b')], 10.0, 60.0);
    fixes[4..].iter_mut().for_each(|fix| fix.time_s = fix.time_s.map(|time| time + 36_000.0));
    let matched = by_car(&map, &fixes);
    assert_eq!((causes(&matched), matched.stops.len()), (vec![], 1));
}
