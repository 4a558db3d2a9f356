//! Pavements, crossings and cycle paths.

use route_router::Profile;
use route_testkit::{AsciiMap, options};

use super::{NOTHING, told_with, walk};

const PAVEMENT: &str = "highway=footway, footway=sidewalk, name=";
const CROSSING: &str = "highway=footway, footway=crossing, name=";

/// Streets that are closed to walkers, with a pavement that jogs to cross Side Street.
fn corner(path: &str, crossing: &str) -> AsciiMap {
    AsciiMap::new(
        "
        A-------------------X-------------------Y
        a----------------b     e-------------f
                         c  x  d

                            |                |
                            |                |
                            |                |
                            S                g  Z",
    )
    .scale(4.0)
    .way("AXY", "name=High Street, foot=no, bicycle=no")
    .way("XxS", "name=Side Street, foot=no, bicycle=no")
    .way("YZ", "name=Mill Lane, foot=no, bicycle=no")
    .way("abc", path)
    .way("cxd", crossing)
    .way("def", path)
    .way("fg", path)
}

#[test]
fn a_pavement_beside_a_street_is_that_street() {
    let map = corner(PAVEMENT, CROSSING);
    assert_eq!(walk(&map, "af"), NOTHING);
    assert_eq!(walk(&map, "ag"), ["Turn right onto Mill Lane"]);
    let route = map.route(options(Profile::Foot), "ag").unwrap();
    let names: Vec<_> = route.legs()[0].steps().iter().map(|step| step.name).collect();
    assert_eq!(names, ["High Street", "Mill Lane", "Mill Lane"].map(Some));
}

#[test]
fn a_cycle_path_is_its_street_too_and_a_short_push_is_one_step() {
    let ride = |crossing| {
        told_with(&corner("highway=cycleway, name=", crossing), options(Profile::Bike), "af")
    };
    assert_eq!(ride("highway=cycleway, cycleway=crossing, name="), NOTHING);
    let pushed = "Continue on High Street, pushing your bike for the first few metres";
    assert_eq!(ride(CROSSING), [pushed]);
}

#[test]
fn a_path_takes_no_name_from_a_street_that_is_far_across_or_on_another_level() {
    let name = |column_m, street: &str, path: &str| {
        let drawing = "
            A-------N-------B
            a-------x-------b
                    S";
        let map = AsciiMap::new(drawing).scale(column_m).way(street, "name=High Street, foot=no");
        let route = map.way("ab", path).route(options(Profile::Foot), "ab").unwrap();
        route.legs()[0].steps()[0].instruction()
    };
    let path = "highway=footway, name=";
    assert_eq!(name(5.0, "AB", path), "Head east on High Street");
    assert_eq!(name(12.0, "AB", path), "Head east on the path");
    assert_eq!(name(12.0, "AB", PAVEMENT), "Head east on High Street");
    assert_eq!(name(5.0, "NS", path), "Head east on the path");
    assert_eq!(name(5.0, "AB", &format!("{path}, layer=-1")), "Head east on the path");
    assert_eq!(name(5.0, "AB", "highway=footway, name=Rope Walk"), "Head east on Rope Walk");
    assert_eq!(name(5.0, "NS", &format!("{path}, street:name=Quay")), "Head east on Quay");
}
