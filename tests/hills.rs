//! Heights, and what they do to routes.

use std::fs;
use std::io::Write;
use std::path::Path;

use route_router::{Error, LatLon, Map, Profile, Route};
use route_testkit::{AsciiMap, options};

/// Values about 185 m apart from north to south, and 124 m from west to east.
const SIDE: usize = 601;

/// The metres east and south of a drawing's top left corner.
fn offsets(lat: f64, lon: f64) -> [f64; 2] {
    [(lon - 11.5) * 111_195.0 * 48.5_f64.to_radians().cos(), (48.5 - lat) * 111_195.0]
}

fn drawn(drawing: &str) -> AsciiMap {
    AsciiMap::new(drawing).at(48.5, 11.5).scale(250.0)
}

fn tile(mut height: impl FnMut(f64, f64) -> f64) -> Vec<u8> {
    let degrees = |index: usize| index as f64 / (SIDE - 1) as f64;
    let value = |index| {
        let [east, south] = offsets(49.0 - degrees(index / SIDE), 11.0 + degrees(index % SIDE));
        (height(east, south).round() as i16).to_be_bytes()
    };
    (0..SIDE * SIDE).flat_map(value).collect()
}

fn with_file(map: &AsciiMap, name: &str, bytes: &[u8]) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    map.map().with_elevation(&[folder.path()])
}

fn on(map: &AsciiMap, height: impl FnMut(f64, f64) -> f64) -> Map {
    with_file(map, "N48E011.hgt", &tile(height)).unwrap()
}

fn go(map: &Map, drawing: &AsciiMap, profile: Profile, stops: &str) -> Route {
    let places: Vec<LatLon> = stops.chars().map(|name| drawing.place(name)).collect();
    map.router(options(profile)).unwrap().route(&places).unwrap()
}

#[track_caller]
fn assert_climb(route: &Route, expected: [f64; 2], within_m: f64) {
    let climb = route.climb().unwrap();
    let found = [climb.ascent_m, climb.descent_m];
    assert!((0..2).all(|n| (found[n] - expected[n]).abs() <= within_m), "{found:?}");
}

fn ramp(east: f64, _: f64) -> f64 {
    500.0 + 0.08 * east
}

#[test]
fn a_slope_has_its_height_at_every_point_and_either_way() {
    let drawing = drawn("a-1-b---c").ways(["ab", "cb"]);
    let map = on(&drawing, ramp);
    assert_climb(&go(&map, &drawing, Profile::Car, "ac"), [160.0, 0.0], 1.0);
    assert_climb(&go(&map, &drawing, Profile::Car, "c1"), [0.0, 120.0], 1.0);
    let route = go(&map, &drawing, Profile::Foot, "1cb");
    assert_climb(&route, [120.0, 80.0], 1.0);
    let heights = route.heights().unwrap();
    assert_eq!(heights.len(), route.line().len());
    for (place, height) in route.line().into_iter().zip(heights) {
        assert!((height.unwrap() - ramp(offsets(place.lat(), place.lon())[0], 0.0)).abs() < 1.0);
    }
    assert!(drawing.route(options(Profile::Bike), "ac").unwrap().climb().is_none());
}

#[test]
fn a_climb_slows_riders_and_walkers_but_not_cars() {
    let drawing = drawn("a-------b").ways(["ab"]);
    let map = on(&drawing, ramp);
    let ratios = |profile| {
        let flat = drawing.totals(options(profile), "ab").duration_s;
        ["ab", "ba"].map(|stops| go(&map, &drawing, profile, stops).totals().duration_s / flat)
    };
    assert_eq!(ratios(Profile::Car), [1.0; 2]);
    // 130 W lift 90 kg up 8% at 5.9 km/h. Tobler's function gives 3.81 and 5.40 km/h for 5.04.
    for (profile, expected) in [(Profile::Bike, [2.7, 1.0 / 2.2]), (Profile::Foot, [1.323, 0.932])]
    {
        let found = ratios(profile);
        assert!((0..2).all(|n| (found[n] / expected[n] - 1.0).abs() < 0.02), "{found:?}");
    }
}

#[test]
fn incline_serves_where_there_are_no_heights() {
    let drawing = drawn("a-------b").way("ab", "highway=residential, incline=8%");
    let flat = on(&drawing, |_, _| 500.0);
    let [up, down] =
        ["ab", "ba"].map(|stops| drawing.route(options(Profile::Bike), stops).unwrap());
    assert!(up.totals().duration_s > 5.0 * down.totals().duration_s);
    assert!((go(&flat, &drawing, Profile::Bike, "ab").totals().duration_s - 450.0).abs() < 1.0);
}

fn hill(east: f64, south: f64) -> f64 {
    500.0 + (90.0 - 0.2 * (east - 1000.0).hypot(south)).max(0.0)
}

#[test]
fn a_bike_goes_round_a_hill_that_a_car_goes_over() {
    let drawing = drawn("a-------b\nc-------d").ways(["ab", "acdb"]);
    let map = on(&drawing, hill);
    assert_eq!(drawing.ways_of(&go(&map, &drawing, Profile::Car, "ab")), ["ab"]);
    assert_eq!(drawing.ways_of(&go(&map, &drawing, Profile::Bike, "ab")), ["acdb"]);
}

#[test]
fn tunnels_bridges_and_ferries_run_straight_between_their_ends() {
    for tags in ["highway=primary, tunnel=yes", "highway=primary, bridge=viaduct", "route=ferry"] {
        let drawing = drawn("ab--c--de").ways(["ab", "de"]).way("bc", tags).way("dc", tags);
        let map = on(&drawing, |east, south| hill(east, south) + 0.01 * east);
        let route = go(&map, &drawing, Profile::Car, "ae");
        assert_climb(&route, [20.0, 0.0], 1.0);
        assert!((route.heights().unwrap()[2].unwrap() - 510.0).abs() < 1.0, "{tags}");
    }
}

#[test]
fn noise_and_voids_are_no_climb() {
    let drawing = drawn("a-------------------b-------------------c").ways(["ab", "bc"]);
    let mut rng = fastrand::Rng::with_seed(1);
    let map = on(&drawing, |east, _| match east {
        4700.0..5300.0 => -32768.0,
        _ => 500.0 + f64::from(rng.i32(-3..=3)),
    });
    let route = go(&map, &drawing, Profile::Bike, "ac");
    assert_climb(&route, [0.0, 0.0], 6.0);
    assert_eq!(route.climb().unwrap().unknown_m, 0.0);
}

/// A GeoTIFF of 40 by 4 floats a thousandth of a degree apart, from a little west of the drawing.
fn geotiff(model_type: u16) -> Vec<u8> {
    let value = |n: u32| ramp(offsets(0.0, 11.4805 + f64::from(n % 40) / 1000.0)[0], 0.0) as f32;
    let doubles = |values: &[f64]| values.iter().flat_map(|v| v.to_le_bytes()).collect();
    let keys = [1, 1, 0, 1, 1024, 0, 1, model_type];
    let arrays: [(u16, u16, u32, Vec<u8>); 3] = [
        (33550, 12, 3, doubles(&[0.001, 0.001, 0.0])),
        (33922, 12, 6, doubles(&[0.0, 0.0, 0.0, 11.48, 48.502, 0.0])),
        (34735, 3, 8, keys.iter().flat_map(|key| key.to_le_bytes()).collect()),
    ];
    let mut file = b"II*\0\0\0\0\0".to_vec();
    file.extend((0..160).flat_map(|n| value(n).to_le_bytes()));
    let shorts =
        [(256, 40), (257, 4), (258, 32), (262, 1), (273, 8), (278, 4), (279, 640), (339, 3)];
    let mut entries: Vec<(u16, u16, u32, u32)> =
        shorts.map(|(tag, value)| (tag, 3, 1, value)).into();
    for (tag, kind, count, bytes) in arrays {
        entries.push((tag, kind, count, file.len() as u32));
        file.extend(bytes);
    }
    let directory = file.len() as u32;
    file[4..8].copy_from_slice(&directory.to_le_bytes());
    file.extend((entries.len() as u16).to_le_bytes());
    for (tag, kind, count, value) in entries {
        file.extend([tag, kind].iter().flat_map(|short| short.to_le_bytes()));
        file.extend([count, value].iter().flat_map(|long| long.to_le_bytes()));
    }
    file.extend([0; 4]);
    file
}

#[test]
fn a_geotiff_that_ends_part_way_leaves_the_rest_unknown() {
    let drawing = drawn("a---b-------c").ways(["ab", "bc"]);
    let map = with_file(&drawing, "Heights.TIF", &geotiff(2)).unwrap();
    assert_climb(&go(&map, &drawing, Profile::Car, "ab"), [80.0, 0.0], 0.5);
    let route = go(&map, &drawing, Profile::Bike, "ac");
    assert_climb(&route, [112.0, 0.0], 6.0);
    assert!((route.climb().unwrap().unknown_m - 1526.0).abs() < 25.0);
    assert_eq!(route.heights().unwrap().last(), Some(&None));
    assert!((map.elevation_cover().unwrap().unwrap() - 0.49).abs() < 0.02);
}

#[test]
fn a_prepared_map_keeps_heights_from_a_gzipped_tile() {
    let drawing = drawn("a-------b").ways(["ab"]);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&tile(ramp)).unwrap();
    let map = with_file(&drawing, "n48e011.hgt.gz", &zipped.finish().unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hills.route");
    let mut contents = route_router::Contents::default();
    contents.profiles = vec![Profile::Bike];
    map.clone().build(&path, &contents).unwrap();
    let [before, after] =
        [map, Map::open(path).unwrap()].map(|map| go(&map, &drawing, Profile::Bike, "ab"));
    assert_climb(&after, [160.0, 0.0], 1.0);
    assert_eq!((before.totals(), before.climb()), (after.totals(), after.climb()));
}

#[test]
fn a_file_that_cannot_serve_is_named_with_the_remedy() {
    let (drawing, tile) = (drawn("a-b").ways(["ab"]), tile(ramp));
    for (name, bytes, cause) in [
        ("utm.tif", &geotiff(1)[..], "gdalwarp -t_srs EPSG:4326"),
        ("short.tif", &geotiff(2)[..300], "short.tif: not a whole TIFF"),
        ("N48E011.hgt", &tile[..1000], "cut short"),
        ("heights.hgt", &tile, "placed by its name"),
        ("N10E011.hgt", &tile, "in the tile N48E011"),
        ("N48E011.hgt.zip", &tile, "N48E011.hgt.zip: "),
        ("notes.txt", b"", "holds no heights"),
    ] {
        let message = with_file(&drawing, name, bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(drawing.map().with_elevation(&[Path::new("absent")]).is_err());
}
