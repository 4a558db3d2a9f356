//! With no time given, a question is about an ordinary working day.

use fastrand::Rng;
use route_router::{NoticeKind, Options, Route, Time, Traffic};
use route_testkit::AsciiMap;

use super::city::City;

const SHORT_M: f64 = 30.0;
const LONG_M: f64 = 1500.0;

/// A street `bc`, and a way round it that is twice `aside_m` longer.
fn street(tags: &str, aside_m: f64) -> AsciiMap {
    let rows = "\n".repeat((aside_m / 30.0) as usize);
    let map = AsciiMap::new(&format!("a----b--------------c----d{rows}     e--------------f"));
    map.scale(15.0).way("bc", tags).ways(["ab", "cd", "befc"])
}

fn kinds(route: &Route) -> Vec<NoticeKind> {
    route.notices().iter().map(|notice| notice.kind()).collect()
}

fn plain(map: &AsciiMap) -> (bool, Vec<NoticeKind>) {
    let route = map.route(Options::default(), "ad").unwrap();
    (map.ways_of(&route).contains(&"bc"), kinds(&route))
}

#[test]
fn what_is_closed_for_most_of_the_day_or_year_is_kept_off_and_a_notice_says_what_that_costs() {
    for tags in [
        "access:conditional=no @ (06:00-22:00)",
        "access:conditional=no @ (Mo-Th)",
        "access:conditional=no @ (Oct 15-May 31)",
        "access:conditional=no @ (2020 Jan 01-2099 Dec 31)",
        "access:conditional=destination @ (07:00-19:00)",
        "access=no, access:conditional=yes @ (20:00-08:00)",
        "oneway:conditional=-1 @ (Mo-Sa)",
        "opening_hours=Sa-Su",
    ] {
        assert_eq!(
            plain(&street(tags, LONG_M)),
            (false, vec![NoticeKind::QuickerAtTimes]),
            "{tags}"
        );
    }
    let gate = street("", LONG_M).node('b', "barrier=gate, opening_hours=19:00-07:00");
    let route = gate.route(Options::default(), "ad").unwrap();
    assert_eq!(kinds(&route), [NoticeKind::NoOtherWay]);
}

#[test]
fn what_is_closed_for_a_part_of_it_is_worth_a_short_detour_and_no_long_one() {
    for tags in ["access:conditional=no @ (Mo-Fr 07:30-09:00)", "access:conditional=no @ (Dec-Feb)"]
    {
        assert_eq!(plain(&street(tags, SHORT_M)), (false, vec![]), "{tags}");
        assert_eq!(
            plain(&street(tags, LONG_M)),
            (true, vec![NoticeKind::SometimesClosed]),
            "{tags}"
        );
    }
}

#[test]
fn what_is_open_by_day_is_used() {
    for tags in [
        "access:conditional=no @ (22:00-06:00)",
        "access:conditional=no @ (Su; PH)",
        "access:conditional=no @ (2015 Jan 01-2016 Dec 31)",
        "access=no, access:conditional=yes @ (06:00-20:00)",
    ] {
        assert!(plain(&street(tags, SHORT_M)).0, "{tags}");
    }
}

#[test]
fn what_is_mostly_closed_serves_where_there_is_no_other_way_unless_it_never_opens() {
    let route = |tags| {
        let map = AsciiMap::new("a---b-c---d").scale(2000.0).way("bc", tags).ways(["ab", "cd"]);
        map.route(Options::default(), "ad").ok().map(|route| kinds(&route))
    };
    for tags in
        ["access:conditional=no @ (06:00-22:00)", "access=no, access:conditional=yes @ (Su)"]
    {
        assert_eq!(route(tags), Some(vec![NoticeKind::NoOtherWay]), "{tags}");
    }
    for tags in ["opening_hours=off", "access=no, access:conditional=yes @ (2015 Jan-2016 Dec)"] {
        assert_eq!(route(tags), None, "{tags}");
    }
}

#[test]
fn a_notice_names_the_condition_of_the_travellers_own_mode() {
    for bikes in ["06:00-11:00", "05:00-10:00"] {
        let tags = format!(
            "highway=pedestrian, bicycle:conditional=yes @ ({bikes}), \
             motor_vehicle:conditional=yes @ (06:00-11:00)"
        );
        let map = AsciiMap::new("a-b-c-d").ways(["ab", "cd"]).way("bc", &tags);
        let route = map.route(Options::default(), "ad").unwrap();
        let notices: String = route.notices().iter().map(ToString::to_string).collect();
        assert!(notices.contains("motor_vehicle:") && !notices.contains("bicycle"), "{notices}");
    }
}

#[test]
fn any_time_has_the_unconditional_tags_and_empty_roads() {
    let map = street("access:conditional=no @ (06:00-22:00)", SHORT_M);
    let route = |depart, traffic| {
        let mut options = Options::default();
        (options.depart, options.traffic) = (depart, traffic);
        let route = map.route(options, "ad").unwrap();
        (map.ways_of(&route).contains(&"bc"), route.traffic().name().to_owned(), route.times())
    };
    assert_eq!(route(None, None), (false, "typical".into(), None));
    assert_eq!(route(None, Some(Traffic::Free)), (false, "free".into(), None));
    assert_eq!(route(Some(Time::ANY), None), (true, "free".into(), None));
    assert_eq!(route(Some(Time::ANY), Some(Traffic::Typical)), (true, "typical".into(), None));
}

#[test]
fn no_plain_route_breaks_a_rule_of_noon_where_a_short_way_round_exists() {
    let mut tempted = 0;
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        // Going round a block takes well under a minute.
        let city = City::new(rng, 16, 80.0);
        let (map, mut any) = (city.map(), Options::default());
        any.depart = Some(Time::ANY);
        let routers = [Options::default(), any].map(|options| map.router(options).unwrap());
        for _ in 0..100 {
            let ends = city.ends(rng).map(|node| city.nodes[node]);
            let [plain, any] = routers.each_ref().map(|router| {
                let route = router.route(&ends).unwrap();
                city.streets_of(&route).any(|street| street.is_closed_at(12.0 * 3600.0))
            });
            assert!(!plain, "seed {seed}: {ends:?}");
            tempted += usize::from(any);
        }
    }
    assert!(tempted > 40, "{tempted}");
}
