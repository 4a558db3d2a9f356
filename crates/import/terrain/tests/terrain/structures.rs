//! Roads that are not on the ground. Each runs east from 0 to 1,200 m, and is mostly at 500 m.

use route_graph::Network;

use crate::tiff::Image;
use crate::{Way, assert_range, height_at, on_files};

const WEST: Way = ("highway=primary", &[[0, 0], [300, 0]]);
const EAST: Way = ("highway=primary", &[[900, 0], [1200, 0]]);
const MIDDLE: &[[i32; 2]] = &[[300, 0], [600, 0], [900, 0]];
const BRIDGE: &str = "highway=primary bridge=yes";
const TUNNEL: &str = "highway=primary tunnel=yes";

fn on(ways: &[Way], ground: impl Fn(f64) -> f64) -> Network {
    on_files(ways, &[("a.tif", Image::floats(|east, _| ground(east)).file())]).unwrap()
}

/// A valley, or a hill if `depth_m` is negative, with sides 100 m wide, that starts at `rim_m`.
fn valley(depth_m: f64, rim_m: f64) -> impl Fn(f64) -> f64 {
    move |east| 500.0 - depth_m * ((east.min(1200.0 - east) - rim_m) / 100.0).clamp(0.0, 1.0)
}

#[test]
fn what_joins_a_deck_or_a_tunnel_does_not_bend_it() {
    for (tags, depth_m) in [(BRIDGE, 30.0), (TUNNEL, -30.0)] {
        for branch in ["highway=steps", "highway=primary_link", "highway=steps bridge=yes", tags] {
            let foot: Way = ("highway=path", &[[650, 100], [650, 400]]);
            let branch: Way = (branch, &[[600, 0], [640, 20], [650, 100]]);
            let halves: [Way; 2] = [(tags, &MIDDLE[..2]), (tags, &[[900, 0], [600, 0]])];
            for deck in [&[(tags, MIDDLE)][..], &halves] {
                let ways = [&[WEST, EAST, branch, foot], deck].concat();
                let network = on(&ways, valley(depth_m, 340.0));
                assert_range(&network, &[1, 2, 5], [500.0; 2], 0.2);
                // The branch makes the whole climb.
                assert!((height_at(&network, [650.0, 400.0]) - (500.0 - depth_m)).abs() < 0.5);
                assert!((height_at(&network, [650.0, 100.0]) - (500.0 - depth_m)).abs() < 12.0);
            }
        }
    }
}

#[test]
fn a_short_branch_shares_its_climb_with_the_road_beyond() {
    let (stub, beyond): (Way, Way) =
        (("highway=path", &[[600, 0], [600, 5]]), ("highway=path", &[[600, 5], [600, 400]]));
    let network = on(&[WEST, EAST, (BRIDGE, MIDDLE), stub, beyond], valley(30.0, 340.0));
    assert_range(&network, &[3], [500.0; 2], 0.2);
    assert!(height_at(&network, [600.0, 5.0]) > 497.0);
}

#[test]
fn a_blurred_rim_is_no_dip_before_a_bridge_nor_a_hump_before_a_tunnel() {
    let cut_up: [Way; 4] = [
        ("highway=primary", &[[0, 0], [280, 0]]),
        ("highway=primary", &[[300, 0], [280, 0]]),
        ("highway=service", &[[280, -300], [280, 0], [280, 300]]),
        ("highway=steps", &[[300, 0], [330, 40]]),
    ];
    for (tags, depth_m) in [(BRIDGE, 60.0), (TUNNEL, -60.0)] {
        for rim_m in [280.0, 240.0, 210.0] {
            for west in [&[WEST][..], &cut_up] {
                let network = on(&[&[(tags, MIDDLE), EAST], west].concat(), valley(depth_m, rim_m));
                assert_range(&network, &[1, 2, 3], [500.0; 2], 1.5);
            }
        }
    }
}

#[test]
fn a_road_that_really_goes_down_to_its_bridge_still_does() {
    let bridge: Way = (BRIDGE, &[[550, 0], [650, 0]]);
    let sides: [Way; 2] =
        [("highway=path", &[[0, 0], [550, 0]]), ("highway=path", &[[650, 0], [1200, 0]])];
    for gradient in [0.05, 0.2] {
        let network =
            on(&[sides[0], sides[1], bridge], |east| 500.0 + gradient * (east - 600.0).abs());
        // Smoothing alone lifts the foot of a slope by 60 m times its gradient.
        let lift_m = height_at(&network, [550.0, 0.0]) - (500.0 + gradient * 50.0);
        assert!(lift_m < gradient * 65.0, "{lift_m}");
    }
}

#[test]
fn a_viaduct_of_several_ways_climbs_evenly_over_an_untagged_piece() {
    let parts: [Way; 3] = [
        (BRIDGE, &[[300, 0], [590, 0]]),
        ("highway=primary", &[[590, 0], [610, 0]]),
        ("highway=primary bridge=viaduct", &[[900, 0], [610, 0]]),
    ];
    let network =
        on(&[&[WEST, EAST], &parts[..]].concat(), |east| valley(40.0, 340.0)(east) + 0.03 * east);
    assert!((height_at(&network, [590.0, 0.0]) - 517.7).abs() < 0.3);
}

#[test]
fn a_deck_may_end_in_steps_or_have_nothing_else() {
    let (deck, down): (Way, Way) =
        ((BRIDGE, &MIDDLE[..2]), ("highway=steps", &[[600, 0], [650, 0]]));
    assert_range(&on(&[WEST, deck, down], valley(30.0, 340.0)), &[2], [500.0; 2], 0.2);
    let middle: Way = ("highway=steps", &[[600, 0], [600, 50]]);
    assert_range(&on(&[(BRIDGE, MIDDLE), middle], valley(30.0, 340.0)), &[1], [470.0; 2], 0.2);
}

#[test]
fn a_deck_whose_ends_have_no_heights_takes_those_of_its_branch() {
    let far: Way = ("highway=primary", &[[-900, 0], [-600, 0]]);
    let deck: Way = (BRIDGE, &[[-600, 0], [600, 0], [900, 0]]);
    let network = on(&[deck, far, ("highway=path", &[[600, 0], [600, 300]])], |_| 500.0);
    assert_range(&network, &[1, 3], [500.0; 2], 0.01);
}

#[test]
fn piers_and_ferries_stay_above_the_sea_bed() {
    let coast = |east| valley(40.0, 290.0)(east) - 497.0;
    for tags in
        ["man_made=pier", "highway=footway man_made=pier", "highway=path man_made=breakwater"]
    {
        let (pier, head): (Way, Way) =
            ((tags, &MIDDLE[..2]), (tags, &[[600, -50], [600, 0], [600, 50]]));
        assert_range(&on(&[WEST, pier, head], coast), &[1, 2, 3], [3.0; 2], 0.5);
        let ferry: Way = ("route=ferry", &MIDDLE[1..]);
        assert_range(&on(&[WEST, pier, ferry, EAST], coast), &[1, 2, 3, 4], [3.0; 2], 0.5);
    }
}

#[test]
fn an_earthwork_is_level_where_the_raster_misses_it_and_follows_the_land_elsewhere() {
    for (tag, depth_m) in [
        ("waterway=dam", 30.0),
        ("embankment=yes", 30.0),
        ("cutting=yes", -30.0),
        ("covered=yes", -30.0),
    ] {
        let tags = format!("highway=primary {tag}");
        let ways = [WEST, EAST, (&tags, MIDDLE), ("highway=steps", &[[600, 0], [600, 60]])];
        assert_range(&on(&ways, valley(depth_m, 290.0)), &[1, 2, 3], [500.0; 2], 0.5);
        let network = on(&ways, valley(-depth_m, 290.0));
        assert!((height_at(&network, [600.0, 0.0]) - (500.0 + depth_m)).abs() < 1.0, "{tag}");
    }
}
