//! Turn-by-turn directions, on drawn maps and against what must hold of any leg.

mod byways;
mod footing;
mod sight;
mod signs;
mod wording;

use route_router::{Avoid, Leg, Mode, Options, Profile, Step, StepKind};
use route_testkit::{AsciiMap, RandomMap, haversine_m, options};

use crate::support::{place_in_sample, sample};

/// The sentences between the departure and the arrival.
fn told_with(map: &AsciiMap, options: Options, stops: &str) -> Vec<String> {
    let route = map.route(options, stops).unwrap();
    let steps = route.legs()[0].steps();
    assert_consistent(&route.legs()[0]);
    steps[1..steps.len() - 1].iter().map(Step::instruction).collect()
}

fn drive(map: &AsciiMap, stops: &str) -> Vec<String> {
    told_with(map, options(Profile::Car), stops)
}

fn walk(map: &AsciiMap, stops: &str) -> Vec<String> {
    told_with(map, options(Profile::Foot), stops)
}

/// The type and modifier of each step between the departure and the arrival, by car.
fn kinds(map: &AsciiMap, stops: &str) -> Vec<String> {
    let route = map.route(options(Profile::Car), stops).unwrap();
    let name = |step: &Step| Some(format!("{}/{}", step.kind.name(), step.modifier?.name()));
    route.legs()[0].steps().iter().filter_map(name).collect()
}

const NOTHING: [&str; 0] = [];

#[test]
fn a_crossroads_is_told_only_to_those_who_turn() {
    let map = AsciiMap::new(
        "
            n
        w---x---e
            s",
    )
    .way("wx", "name=High Street")
    .way("xe", "name=High Street, maxspeed=30")
    .way("nxs", "name=Mill Lane, ref=B1;B2");
    assert_eq!(drive(&map, "we"), NOTHING);
    assert_eq!(drive(&map, "wn"), ["Turn left onto Mill Lane (B1, B2)"]);
    assert_eq!(drive(&map, "ws"), ["Turn right onto Mill Lane (B1, B2)"]);

    let route = map.route(options(Profile::Car), "ws").unwrap();
    let [depart, turn, arrive] = &route.legs()[0].steps()[..] else { panic!() };
    assert_eq!(depart.instruction(), "Head east on High Street");
    assert_eq!(arrive.instruction(), "Arrive on Mill Lane (B1, B2)");
    assert_eq!((turn.place, turn.bearing_before, turn.bearing_after), (map.place('x'), 90, 180));
    assert_eq!(turn.intersection.bearings, [0, 90, 180, 270]);
    assert_eq!(turn.intersection.entry, [true, true, true, false]);
    assert_eq!((turn.intersection.from, turn.intersection.to), (Some(3), Some(2)));
}

#[test]
fn bends_drives_and_blips_are_followed_in_silence() {
    let map = AsciiMap::new(
        "
        a---b-c-d--e--z
                   |
                   f-g-h",
    )
    .way("ab", "name=Long Road")
    .way("bc", "name=")
    .way("cd", "name=Old Bridge")
    .way("defg", "name=Long Road")
    .way("gh", "name=North Long Road")
    .way("ez", "highway=service, name=");
    assert_eq!(drive(&map, "ah"), NOTHING);
    assert_eq!(drive(&map, "az"), ["Go straight onto the service road"]);
}

#[test]
fn a_new_name_is_told_unless_the_number_goes_on() {
    let road = |tags| AsciiMap::new("a---b---c").way("ab", "ref=7").way("bc", tags);
    assert_eq!(drive(&road(""), "ac"), ["Continue onto bc"]);
    assert_eq!(drive(&road("ref=E4;7"), "ac"), NOTHING);
}

#[test]
fn a_road_that_turns_off_is_told_both_ways() {
    let map = AsciiMap::new(
        "
            d
        a---b---c",
    )
    .ways(["abd", "bc"]);
    assert_eq!(drive(&map, "ad"), ["Turn left to stay on abd"]);
    assert_eq!(kinds(&map, "ad"), ["continue/left"]);
    assert_eq!(drive(&map, "dc"), ["At the end of the road, turn left onto bc"]);
}

#[test]
fn a_turn_is_told_even_if_it_is_the_only_legal_one() {
    let map = AsciiMap::new(
        "
        a---b---c
            d",
    )
    .ways(["ab", "bd"])
    .way("cb", "oneway=yes");
    assert_eq!(drive(&map, "ad"), ["Turn right onto bd"]);
}

#[test]
fn forks_name_their_prong() {
    let map = AsciiMap::new(
        "
                    l
        a---b       m
                    r",
    );
    let three = map.clone().ways(["ab", "bl", "bm", "br"]);
    assert_eq!(drive(&three, "al"), ["Keep left onto bl"]);
    assert_eq!(drive(&three, "am"), ["Keep to the middle onto bm"]);
    // A name alone does not show which prong goes on.
    let two = map.ways(["abr", "bl"]);
    assert_eq!(drive(&two, "ar"), ["Keep right to stay on abr"]);
}

#[test]
fn a_motorway_is_joined_passed_and_left() {
    let link = "highway=motorway_link, oneway=yes, name=";
    let map = AsciiMap::new(
        "
        a-----------b-------c-------d-----------e
          p                   q             r
          s                                 t",
    )
    .way("abcde", "highway=motorway, name=, ref=M1")
    .way("pb", link)
    .way("cq", link)
    .way("dr", &format!("{link}, ref=M1, destination=Leeds;York, destination:ref=A64"))
    .ways(["sp", "rt"])
    .node('d', "highway=motorway_junction, ref=44");
    assert_eq!(drive(&map, "ae"), NOTHING);
    assert_eq!(drive(&map, "pe"), ["Merge left onto M1"]);
    assert_eq!(drive(&map, "aq"), ["Take the exit on the right"]);
    assert_eq!(drive(&map, "ar"), ["Take exit 44 on the right towards A64, Leeds, York"]);

    let map = map.ways(["tp"]);
    assert_eq!(drive(&map, "se")[0], "Take the slip road on the right towards M1");
    assert_eq!(kinds(&map, "se"), ["on ramp/right", "merge/slight left"]);
}

fn dual_carriageway() -> AsciiMap {
    AsciiMap::new(
        "
                  n

        a---------b---------c
        d---------e---------f

                  s",
    )
    .scale(10.0)
    .way("cba", "name=Avenue, oneway=yes")
    .way("def", "name=Avenue, oneway=yes")
    .way("nb", "name=Cross Street")
    .way("es", "name=Cross Street")
}

#[test]
fn the_hop_across_a_dual_carriageway_is_no_step() {
    for hop in ["name=", "name=Avenue", "name=Cross Street"] {
        let map = dual_carriageway().way("be", hop);
        assert_eq!(drive(&map, "dn"), ["Turn left onto Cross Street"], "{hop}");
        assert_eq!(drive(&map, "da"), ["Make a U-turn on Avenue"], "{hop}");
        assert_eq!(drive(&map, "sn"), NOTHING, "{hop}");
        assert_eq!(drive(&map, "sa"), ["Turn left onto Avenue"], "{hop}");
    }
}

#[test]
fn a_lane_that_cuts_a_corner_is_one_turn() {
    let map = AsciiMap::new(
        "
        a-----b-------x---e
                   l

                      c

                      s",
    )
    .scale(5.0)
    .way("abxe", "highway=primary")
    .way("xcs", "highway=primary")
    .way("blc", "highway=primary_link, oneway=yes, name=")
    .restriction("no_right_turn", "abxe", "x", "xcs");
    assert_eq!(drive(&map, "as"), ["Turn right onto xcs"]);
}

#[test]
fn a_stagger_is_two_turns_a_sidestep_or_nothing_by_its_size() {
    let stagger = |column_m| {
        let drawing = "
                                n
            a-------------------b
                                c-------------------d
                                s";
        AsciiMap::new(drawing)
            .scale(column_m)
            .way("ab", "name=A")
            .way("cd", "name=A")
            .ways(["nbcs"])
    };
    let turns = ["At the end of the road, turn right onto nbcs", "Turn left onto A"];
    assert_eq!(drive(&stagger(8.0), "ad"), turns);
    assert_eq!(walk(&stagger(8.0), "ad"), ["Go right, then left to stay on A"]);
    assert_eq!(drive(&stagger(2.0), "ad"), NOTHING);
}

#[test]
fn pavements_and_crossings_read_as_one_way() {
    let map = AsciiMap::new(
        "
             n
        a---bxc---d---e
             s    f",
    )
    .way("ab", "highway=footway, footway=sidewalk, name=")
    .way("bxc", "highway=footway, footway=crossing, name=")
    .way("cde", "highway=footway, footway=sidewalk, name=")
    .way("df", "highway=steps, name=")
    .ways(["nxs"]);
    assert_eq!(walk(&map, "ae"), NOTHING);
    assert_eq!(walk(&map, "af"), ["Turn right onto the steps"]);
}

/// `ring` is `abcda` clockwise, and `adcba` the other way.
fn roundabout(ring: &str, north: &str) -> AsciiMap {
    AsciiMap::new(
        "
                n

                b
               1
        w---a   i   c---e

                d

                s",
    )
    .way(&ring.replace("ab", "a1b").replace("ba", "b1a"), "junction=roundabout, name=")
    .ways(["wa", "ce", "ds"])
    .way("bn", north)
}

fn exit(map: &AsciiMap, options: Options, stops: &str) -> Option<u32> {
    let route = map.route(options, stops).unwrap();
    route.legs()[0].steps().iter().find_map(|step| step.exit)
}

#[test]
fn exits_are_counted_on_either_side_of_the_road() {
    for (ring, order) in [("abcda", "nes"), ("adcba", "sen")] {
        let map = roundabout(ring, "");
        for (goal, number) in order.chars().zip(1..) {
            assert_eq!(exit(&map, options(Profile::Car), &format!("w{goal}")), Some(number));
        }
        assert_eq!(drive(&map, "we"), ["At the roundabout, take the 2nd exit onto ce"]);
        assert_eq!(kinds(&map, "wn"), ["roundabout/left"]);
    }
}

#[test]
fn only_exits_that_can_be_taken_count() {
    let number = |profile, north| exit(&roundabout("abcda", north), options(profile), "we");
    for north in
        ["oneway=-1", "access=private", "highway=footway", "highway=service, service=driveway"]
    {
        assert_eq!(number(Profile::Car, north), Some(1), "{north}");
        assert_eq!(number(Profile::Bike, north), Some(1), "{north}");
    }
    assert_eq!(number(Profile::Car, "highway=service"), Some(2));
    assert_eq!(number(Profile::Car, "access=destination"), Some(2));
    assert_eq!(number(Profile::Car, "highway=cycleway"), Some(1));
    assert_eq!(number(Profile::Bike, "highway=cycleway"), Some(2));

    let car = || options(Profile::Car);
    let banned = roundabout("abcda", "").restriction("no_left_turn", "a1bcda", "b", "bn");
    assert_eq!(exit(&banned, car(), "we"), Some(1));
    let island = roundabout("abcda", "").way("bi", "highway=service");
    assert_eq!(exit(&island, car(), "we"), Some(2));

    // The driver still sees an exit that the route was told to avoid.
    let mut avoiding = car();
    avoiding.what_if.avoid = vec![Avoid::Toll];
    assert_eq!(exit(&roundabout("abcda", "toll=yes"), avoiding, "we"), Some(2));
}

#[test]
fn a_road_that_is_barred_within_sight_of_the_ring_is_no_exit() {
    let map = AsciiMap::new(
        "
                n
                g
                b

        w---a       c---e

                d",
    )
    .scale(5.0)
    .way("abcda", "junction=roundabout, name=")
    .ways(["wa", "ce", "bg"]);
    let number = |map: AsciiMap| exit(&map, options(Profile::Car), "we");
    assert_eq!(number(map.clone()), Some(2), "a short dead end can be taken");
    assert_eq!(number(map.clone().ways(["gn"])), Some(2));
    assert_eq!(number(map.clone().ways(["gn"]).node('g', "barrier=bollard")), Some(1));
    for beyond in ["oneway=-1", "access=private", "highway=footway"] {
        assert_eq!(number(map.clone().way("gn", beyond)), Some(1), "{beyond}");
    }
}

#[test]
fn a_turn_of_75_degrees_is_never_continue() {
    let map = AsciiMap::new(
        "
             d

        a---b---c",
    );
    let main = |tags: &str| {
        let map = map.clone().way("ab", "highway=primary, name=High Street, ref=A1");
        map.way("bd", &format!("highway=primary, {tags}"))
    };
    let with_side = |tags| drive(&main(tags).ways(["bc"]), "ad");
    assert_eq!(with_side("name=Mill Lane, ref=A1"), ["Turn left onto Mill Lane (A1)"]);
    assert_eq!(with_side("name=High Street"), ["Turn left to stay on High Street"]);
    for side in ["highway=pedestrian", "access=no"] {
        let map = main("name=Mill Lane").way("bc", side);
        assert_eq!(drive(&map, "ad"), ["Turn left onto Mill Lane"], "{side}");
    }
    let numbered = main("name=Mill Lane, ref=A1").way("bc", "highway=pedestrian");
    assert_eq!(drive(&numbered, "ad"), ["Turn left onto Mill Lane (A1)"]);
    let path = map.ways(["ab"]).way("bd", "highway=footway, name=");
    let pushed = told_with(&path, options(Profile::Bike), "ad");
    assert_eq!(pushed, ["Turn left onto the path, pushing your bike"]);
}

#[test]
fn a_leg_may_start_or_end_on_a_roundabout() {
    let map = roundabout("abcda", "");
    assert_eq!(drive(&map, "1e"), ["Leave the roundabout by the 2nd exit onto ce"]);
    assert_eq!(drive(&map, "s1"), ["Enter the roundabout"]);
    assert_eq!(drive(&map, "1c"), NOTHING);
}

#[test]
fn a_walker_is_told_which_way_round() {
    let map = roundabout("abcda", "");
    assert_eq!(walk(&map, "wn"), ["At the roundabout, go left and take the 1st exit onto bn"]);
    assert_eq!(walk(&map, "ws"), ["At the roundabout, go right and take the 1st exit onto ds"]);
}

#[test]
fn a_mini_roundabout_has_exits_too() {
    let map = AsciiMap::new(
        "
            n
        w---x---e
            s",
    );
    let sides =
        [("", "", "sen"), ("driving_side=left", "", "nes"), ("", ", direction=clockwise", "nes")];
    for (way, node, order) in sides {
        let map = map.clone().way("wxe", way).way("nxs", way);
        let map = map.node('x', &format!("highway=mini_roundabout{node}"));
        for (goal, number) in order.chars().zip(1..) {
            assert_eq!(exit(&map, options(Profile::Car), &format!("w{goal}")), Some(number));
        }
        assert_eq!(walk(&map, "we"), NOTHING);
    }
}

#[test]
fn every_change_of_mode_is_told() {
    let map = |tags| AsciiMap::new("a---bc---d").scale(4.0).ways(["ab", "cd"]).way("bc", tags);
    let ferry = ["Take the ferry: bc", "Leave the ferry and continue onto cd"];
    assert_eq!(drive(&map("route=ferry"), "ad"), ferry);
    let hourly = drive(&map("route=ferry, interval=01:00"), "ad");
    assert_eq!(hourly[0], "Take the ferry: bc, after a wait of about 30 min");
    assert_eq!(drive(&map("route=shuttle_train"), "ad")[0], "Take the shuttle train: bc");

    let steps = map("highway=steps, name=");
    let pushed = [
        "Continue onto the steps towards cd, pushing your bike",
        "Continue onto cd, and ride again",
    ];
    assert_eq!(told_with(&steps, options(Profile::Bike), "ad"), pushed);
    let route = steps.route(options(Profile::Bike), "ad").unwrap();
    let modes: Vec<_> = route.legs()[0].steps().iter().map(|step| step.mode).collect();
    assert_eq!(modes, [Mode::Cycling, Mode::PushingBike, Mode::Cycling, Mode::Cycling]);
}

#[test]
fn a_leg_of_no_length_departs_and_arrives() {
    assert_eq!(drive(&AsciiMap::new("a-1-b").ways(["ab"]), "11"), NOTHING);
}

/// The steps tile the leg's line and figures.
fn assert_consistent(leg: &Leg) {
    let (steps, line, totals) = (leg.steps(), leg.line(), leg.totals());
    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    assert_eq!((first.kind, first.points.start), (StepKind::Depart, 0));
    assert_eq!((last.kind, last.points.clone()), (StepKind::Arrive, line.len() - 1..line.len()));
    let sum = |figure: fn(&Step) -> f64| steps.iter().map(figure).sum::<f64>();
    assert!((sum(|step| step.totals.distance_m) - totals.distance_m).abs() < 1e-6);
    assert!((sum(|step| step.totals.duration_s) - totals.duration_s).abs() < 1e-6);
    assert!((sum(|step| step.totals.cost) - totals.cost).abs() < 1e-6);
    for (step, next) in steps.iter().zip(&steps[1..]) {
        let part = &line[step.points.clone()];
        assert_eq!((part[0], step.points.end - 1), (step.place, next.points.start));
        let metres: f64 = part.windows(2).map(|pair| haversine_m(pair[0], pair[1])).sum();
        assert!((metres - step.totals.distance_m).abs() < 0.03 * part.len() as f64, "{step:?}");
        let junction = &step.intersection;
        let to = junction.to.unwrap();
        assert!(junction.entry[to] && junction.bearings.is_sorted(), "{step:?}");
        assert_eq!(junction.bearings[to], step.bearing_after);
        assert_eq!(junction.from.is_none(), step.kind == StepKind::Depart);
        assert!(step.instruction().starts_with(char::is_uppercase));
    }
}

#[test]
fn steps_tile_their_leg_on_random_maps() {
    for seed in 0..24 {
        let (random, mut rng) = (RandomMap::new(seed, 6), fastrand::Rng::with_seed(seed));
        let router = random.map().router(options(Profile::ALL[seed as usize % 3])).unwrap();
        let places = |_| [(); 3].map(|()| random.place_near_road(&mut rng));
        let routes: Vec<_> = (0..30).map(places).flat_map(|places| router.route(&places)).collect();
        assert!(!routes.is_empty());
        routes.iter().flat_map(|route| route.legs()).for_each(assert_consistent);
    }
}

#[test]
fn steps_tile_their_leg_in_a_real_city() {
    let map = sample();
    let mut rng = fastrand::Rng::with_seed(7);
    let mut place = || place_in_sample(&mut rng);
    for &profile in Profile::ALL {
        let router = map.router(options(profile)).unwrap();
        let routes: Vec<_> = (0..150).flat_map(|_| router.route(&[place(), place()])).collect();
        assert!(routes.len() > 100);
        routes.iter().for_each(|route| assert_consistent(&route.legs()[0]));
    }
}

#[test]
fn steps_do_not_depend_on_earlier_routes() {
    let open = |profile| sample().router(options(profile)).unwrap();
    let mut rng = fastrand::Rng::with_seed(8);
    let trips: Vec<_> = (0..200).map(|_| [(); 2].map(|()| place_in_sample(&mut rng))).collect();
    for &profile in Profile::ALL {
        let told = |router: &route_router::Router, trip: &[_; 2]| {
            router.route(trip).ok().map(|route| format!("{:?}", route.legs()[0].steps()))
        };
        let (forward, backward) = (open(profile), open(profile));
        let first: Vec<_> = trips.iter().map(|trip| told(&forward, trip)).collect();
        assert!(first.iter().flatten().count() > 150);
        for (trip, expected) in trips.iter().zip(&first).rev() {
            assert_eq!(&told(&backward, trip), expected, "{trip:?}");
        }
    }
}
