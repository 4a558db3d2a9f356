//! Every public item of each release, with its signature. This file compiles only while none is
//! removed or changed, so lines are added to it and never edited.
#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_type_parameters)]

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;

use route_router::*;
use serde_json::Value;

macro_rules! implements {
    ($bounds:tt: $($type:ty),+) => {$( implements!(@one $bounds $type); )+};
    (@one [$($bound:tt)+] $type:ty) => {
        const _: () = {
            const fn check<T: $($bound)+>() {}
            check::<$type>()
        };
    };
}

macro_rules! has_fields {
    ($type:ty { $($field:ident: $of:ty),+ $(,)? }) => {
        const _: fn($type) = |value| { $(let _: &$of = &value.$field;)+ };
    };
}

implements!([Send + Sync + Unpin + 'static]: Map, Router, Route, Leg, Matrix, Isochrone, Places,
    Options, WhatIf, Area, Error, Step<'static>, IntersectionMap, IntersectionError);
implements!([UnwindSafe + RefUnwindSafe]: Options, WhatIf, Area, Error, Places, Extras, Stop, Stats);
implements!([Clone + Debug]: Map, Router, Area, Error, IntersectionMap);
implements!([Debug]: Route);
implements!([Clone + Debug + Default]: Options, WhatIf, IsochroneOptions, Stats);
implements!([Copy + Debug + Default]: Extras);
implements!([Copy + Debug + PartialEq]: Waypoint, Speed, TrackPoint);
implements!([Copy + Debug + Default + PartialEq]: Totals);
implements!([Clone + Debug + PartialEq]: Stop, Step<'static>);
implements!([Clone + Debug + Default + PartialEq]: Intersection);
implements!([Copy + Debug + Eq]: Avoid, ErrorKind, StepKind, Modifier, Mode);
implements!([Copy + Debug + Default + Eq]: Algorithm, SnapTo, Direction, IsochroneUnit, BatchFormat, MatrixLayout);
implements!([Copy + Debug + Default + Eq + Hash]: Profile, Optimize);
implements!([Display]: Profile, IntersectionId);
implements!([Copy + Debug + Eq + Hash + Display + FromStr<Err = Error> + Into<Waypoint>]: LatLon);
implements!([std::error::Error]: Error, IntersectionError);
implements!([Clone + Debug + Eq + Hash + From<i64> + for<'a> From<&'a str> + PartialEq<i64>]: IntersectionId);

has_fields!(Options {
    profile: Profile,
    optimize: Optimize,
    algorithm: Algorithm,
    snap: SnapTo,
    max_snap_m: f64,
    continue_straight: bool,
    explain: bool,
    what_if: WhatIf
});
has_fields!(WhatIf { avoid: Vec<Avoid>, areas: Vec<Area>, close: Vec<i64>, speeds: Vec<Speed>,
    height_m: Option<f64>, width_m: Option<f64>, weight_t: Option<f64> });
has_fields!(Speed { way_id: i64, kmh: f64, direction: Direction });
has_fields!(Waypoint { place: LatLon, max_snap_m: Option<f64>, bearing: Option<(f64, f64)> });
has_fields!(Extras { steps: bool, stats: bool });
has_fields!(IsochroneOptions { limits: Vec<f64>, unit: IsochroneUnit, reverse: bool });
has_fields!(Totals { distance_m: f64, duration_s: f64, cost: f64 });
has_fields!(Stop { place: LatLon, snap_m: f64, road: String, way_id: i64, node_ids: [i64; 2] });
has_fields!(Stats { algorithm: &'static str, settled: usize, search_us: f64 });
has_fields!(TrackPoint { place: LatLon, node_id: i64, from_previous: Totals });
has_fields!(Intersection { bearings: Vec<u16>, entry: Vec<bool>, from: Option<usize>, to: Option<usize> });
has_fields!(Step<'static> { kind: StepKind, modifier: Option<Modifier>, exit: Option<u32>, place: LatLon,
    bearing_before: u16, bearing_after: u16, name: Option<&str>, reference: Option<&str>,
    destinations: Option<&str>, destination_refs: Option<&str>, junction_ref: Option<&str>,
    roundabout_name: Option<&str>, mode: Mode, drives_on_left: bool, totals: Totals,
    points: Range<usize>, intersection: Intersection });

/// Type parameters stand for `impl Trait`, so that a narrower bound fails too.
fn functions<P, W, R, Q, B>()
where
    P: AsRef<Path>,
    W: Write,
    R: Read + 'static,
    Q: Into<Waypoint> + Copy,
    B: AsRef<[u8]>,
{
    type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);
    let _: for<'a> fn(Progress<'a>) -> route_router::Progress<'a> = |progress| progress;
    let _: &'static str = ATTRIBUTION;

    let _: fn(P) -> Result<Map, Error> = Map::open;
    let _: fn(&[P], Progress<'_>) -> Result<Map, Error> = Map::open_all;
    let _: fn(&str, &[u8]) -> Result<Map, Error> = Map::from_bytes;
    let _: fn(&Map, Options) -> Result<Router, Error> = Map::router;
    let _: fn(&Map, Profile, Optimize) -> bool = Map::is_prepared;
    let _: fn(&Map) -> bool = Map::is_route_file;
    let _: fn(&Map, P, &[Profile], &[Optimize], Progress<'_>) -> Result<(), Error> = Map::build;
    let _: fn(&Map) -> Result<(), Error> = Map::verify;
    let _: fn(&Map) -> Option<[LatLon; 2]> = Map::bounds;
    let _: fn(&Map) -> Option<String> = Map::warning;
    let _: fn(&Map) -> Value = Map::summary;
    let _: fn(&Map, W, Option<Profile>) -> io::Result<()> = Map::write_geojson;

    let _: fn(&Router, &[Q]) -> Result<Route, Error> = Router::route;
    let _: fn(&Router, Q, Q) -> Result<Totals, ErrorKind> = Router::measure;
    let _: fn(&Router, &[Q]) -> Matrix = Router::matrix;
    let _: fn(&Router, Q, usize) -> Vec<Stop> = Router::nearest;
    let _: fn(&Router, Q) -> Option<Stop> = Router::snap;
    let _: fn(&Router, usize) = Router::prepare;
    let _: fn(&Router) -> &[i64] = Router::unknown_ways;
    let _: fn(&Router) -> Vec<String> = Router::notices;
    let _: fn(&Router, Q, &IsochroneOptions) -> Result<Isochrone, Error> = Router::isochrone;
    let _: fn(&Router, Trips<'_>, BatchFormat, W, Progress<'_>) -> io::Result<Vec<String>> =
        Router::write_batch;
    let _: fn(&Router, &Places, &Places, MatrixLayout, W, Progress<'_>) -> io::Result<Vec<String>> =
        Router::write_matrix;
    let _: fn(&Matrix, Q) -> Vec<Result<Totals, ErrorKind>> = Matrix::row;

    let _: fn(&Route) -> Totals = Route::totals;
    let _: fn(&Route) -> Profile = Route::profile;
    let _: fn(&Route) -> &[Leg] = Route::legs;
    let _: fn(&Route) -> Vec<Stop> = Route::stops;
    let _: fn(&Route) -> Vec<LatLon> = Route::line;
    let _: fn(&Route) -> Vec<i64> = Route::ways;
    let _: fn(&Route) -> &Stats = Route::stats;
    let _: fn(&Route) -> Vec<String> = Route::notices;
    let _: fn(&Route, i64) -> String = Route::why_not;
    let _: fn(&Route, &Extras) -> Value = Route::to_geojson;
    let _: [fn(&Route, W, &Extras) -> io::Result<()>; 3] =
        [Route::write_geojson, Route::write_gpx, Route::write_text];
    let _: [fn(&Route, W) -> io::Result<()>; 3] =
        [Route::write_svg, Route::write_csv, Route::write_html];
    let _: fn(&Leg) -> Totals = Leg::totals;
    let _: fn(&Leg) -> Vec<LatLon> = Leg::line;
    let _: fn(&Leg) -> Vec<TrackPoint> = Leg::track;
    let _: fn(&Leg) -> Vec<Step<'_>> = Leg::steps;
    let _: fn(&Step<'static>) -> String = Step::instruction;

    let _: fn(&Isochrone) -> &Stop = Isochrone::centre;
    let _: fn(&Isochrone) -> Vec<String> = Isochrone::notices;
    let _: fn(&Isochrone) -> Value = Isochrone::to_geojson;
    let _: [fn(&Isochrone, W) -> io::Result<()>; 2] =
        [Isochrone::write_geojson, Isochrone::write_html];

    let _: fn(f64, f64) -> Result<LatLon, Error> = LatLon::new;
    let _: [fn(LatLon) -> f64; 2] = [LatLon::lat, LatLon::lon];
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<usize> = Error::place;
    let _: fn(P) -> Result<Area, Error> = Area::open;
    let _: fn(&Value) -> Result<Area, Error> = Area::from_geojson;
    let _: [fn(&str) -> Result<f64, Error>; 2] = [WhatIf::parse_length_m, WhatIf::parse_weight_t];
    let _: fn(i64, f64, Direction) -> Speed = Speed::new;
    let _: fn(&str, R) -> Result<Vec<Speed>, Error> = Speed::read_csv;
    let _: fn(&str, R) -> Result<Trips<'static>, Error> = Trips::read;
    let _: fn(&str, R) -> Result<Places, Error> = Places::read;
    let _: fn(&Places) -> (usize, Option<(Cow<'_, str>, Option<LatLon>)>) =
        |places| (places.iter().len(), places.iter().next());

    let _: fn(P) -> Result<IntersectionMap, IntersectionError> = IntersectionMap::open;
    let _: [fn(B) -> Result<IntersectionMap, IntersectionError>; 2] =
        [IntersectionMap::from_json, IntersectionMap::from_pickle];
    let _: fn(&IntersectionMap, [f64; 2]) -> Option<&IntersectionId> = IntersectionMap::nearest;
    let _: fn(
        &IntersectionMap,
        i64,
        &'static str,
    ) -> Result<Option<Vec<IntersectionId>>, IntersectionError> = IntersectionMap::shortest_path;
    let _: (fn(i64) -> IntersectionId, fn(String) -> IntersectionId) =
        (IntersectionId::Number, IntersectionId::Name);
    let _: fn(io::Error) -> IntersectionError = IntersectionError::Io;
    let _: fn(String) -> IntersectionError = IntersectionError::Malformed;
    let _: fn(IntersectionId) -> IntersectionError = IntersectionError::UnknownId;
}

/// Programs may cast a variant to its number, and print or compare its name.
macro_rules! assert_variants {
    ($type:ident: $($variant:ident $($name:literal)?),+) => {
        let numbers = [$($type::$variant as usize),+];
        assert!(numbers.into_iter().eq(0..numbers.len()), stringify!($type));
        $($(assert_eq!($type::$variant.name(), $name);)?)+
    };
}

#[test]
fn variants_keep_their_numbers_and_names() {
    assert_variants!(Profile: Car "car", Bike "bike", Foot "foot");
    assert_variants!(Optimize: Time "time", Distance "distance");
    assert_variants!(Algorithm: Auto "auto", AStar "astar", Dijkstra "dijkstra");
    assert_variants!(SnapTo: Road "road", Node "node");
    assert_variants!(Avoid: Toll "toll", Motorway "motorway", Ferry "ferry", Tunnel "tunnel", Unpaved "unpaved");
    assert_variants!(IsochroneUnit: Minutes "minutes", Kilometres "km");
    assert_variants!(Direction: Both, Forward, Backward);
    assert_variants!(ErrorKind: File, Usage, NoRoadNearby, NoRoute);
    assert_variants!(BatchFormat: Csv, Geojson);
    assert_variants!(MatrixLayout: Pairs, WideDurations, WideDistances);
    assert_variants!(Mode: Driving "driving", Cycling "cycling", Walking "walking", PushingBike "pushing bike", Ferry "ferry", Train "train");
    assert_variants!(Modifier: UTurn "uturn", SharpRight "sharp right", Right "right", SlightRight "slight right",
        Straight "straight", SlightLeft "slight left", Left "left", SharpLeft "sharp left");
    assert_variants!(StepKind: Depart "depart", Turn "turn", NewName "new name", Continue "continue", Fork "fork",
        Merge "merge", OnRamp "on ramp", OffRamp "off ramp", EndOfRoad "end of road", Roundabout "roundabout",
        ExitRoundabout "exit roundabout", Notification "notification", Arrive "arrive");
    // `Direction` is exhaustive, so it may gain no variant.
    let (Direction::Both | Direction::Forward | Direction::Backward) = Direction::default();
}

#[test]
fn the_lists_of_choices_keep_their_start() {
    assert_eq!(Profile::ALL, [Profile::Car, Profile::Bike, Profile::Foot]);
    assert!(Optimize::ALL.starts_with(&[Optimize::Time, Optimize::Distance]));
    assert!(Algorithm::ALL.starts_with(&[Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra]));
    assert!(SnapTo::ALL.starts_with(&[SnapTo::Road, SnapTo::Node]));
    assert!(Avoid::ALL.starts_with(&[
        Avoid::Toll,
        Avoid::Motorway,
        Avoid::Ferry,
        Avoid::Tunnel,
        Avoid::Unpaved
    ]));
}
