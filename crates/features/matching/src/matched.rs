//! The result of matching a trace.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use route_engine::Engine;
use route_graph::DirectedRoad;
use route_graph::LatLon;
use route_profile::When;

/// A trace on the roads.
#[derive(Clone)]
#[non_exhaustive]
pub struct Matched {
    /// The unbroken, lawful pieces of its path, in the order of travel. There may be none.
    pub parts: Vec<Part>,
    /// What became of each fix, in the order given.
    pub fixes: Vec<Result<Placed, Unused>>,
    /// Where and why no lawful path explains the trace, in the order of travel.
    pub breaks: Vec<Break>,
    /// The standard deviation of the fixes' error, as stated or estimated, in metres.
    pub noise_m: f64,
    /// Where it stood still for 150 s or more, or for long enough to end a trip, in order.
    pub stops: Vec<Stay>,
    /// What the stays cut it into. There is just one, unless the options ask for a split.
    pub trips: Vec<Trip>,
    /// What is amiss with the trace as a whole, if anything.
    pub doubt: Option<crate::Doubt>,
    /// Every road and turn of the parts is open to it.
    pub(crate) engine: Arc<Engine>,
    /// For each fix, the index of its trip. It is empty if there is only one.
    pub(crate) trip_of: Vec<u32>,
    /// The time for which rules are read where the fixes' own do not decide.
    pub(crate) when: When,
    /// Whether they do.
    pub(crate) is_dated: bool,
}

/// A spell in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stay {
    /// The middle of its fixes, which need not be on a road.
    pub place: LatLon,
    /// The time of its first fix, as the fixes count time.
    pub arrive_s: f64,
    /// That of its last.
    pub depart_s: f64,
    /// The index of its first fix.
    pub first_fix: usize,
    /// That of its last.
    pub last_fix: usize,
}

/// The travel between two long stays, with the stay that ends it. Its ranges index the lists of
/// [`Matched`] that have the same names.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// Its parts.
    pub parts: Range<usize>,
    /// Its breaks.
    pub breaks: Range<usize>,
    /// Its stays. The first trip also has any stay before it.
    pub stops: Range<usize>,
    /// How many fixes belong to it or to those stays.
    pub fix_count: usize,
    /// From 0 to 1: the mean over its fixes of their part's confidence, or of 0 if they have none.
    /// Those that have no position, or lie between trips, do not count.
    pub confidence: f64,
}

/// An unbroken, lawful path from one fix to another. It may turn round at a fix.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Every shape point. There are at least two.
    pub line: Vec<LatLon>,
    /// The indexes of its fixes, in the order of travel. There are at least two.
    pub fixes: Vec<usize>,
    /// The OpenStreetMap ids of the ways travelled, in order.
    pub ways: Vec<i64>,
    /// Its length in metres.
    pub distance_m: f64,
    /// The profile's travel time for it, as a route has, in seconds.
    pub duration_s: f64,
    /// The recorded time from its first fix to its last, if they have times in order.
    pub elapsed_s: Option<f64>,
    /// From 0 to 1. It falls with fixes far from the path, detours, long unobserved stretches and
    /// impossible speeds.
    pub confidence: f64,
    /// The metres that the fixes' times have it cover faster than the profile ever travels.
    pub too_fast_m: f64,
    /// The times of its fixes, where they rise, each with how far along it the fix is in metres.
    pub(crate) timeline: Vec<[f64; 2]>,
    /// The roads passed, in order. The first and last may have no length.
    pub(crate) spans: Vec<RoadSpan>,
}

/// The stretch of one road that a part travels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RoadSpan {
    /// Its state in the turn graph.
    pub state: u32,
    /// The road.
    pub road: DirectedRoad,
    /// Where it starts, measured in the direction of travel.
    pub from_cm: u32,
    /// Where it ends.
    pub to_cm: u32,
    /// Whether it ends by turning round on the spot, at a fix.
    pub turns_round: bool,
}

/// Where a fix lies on the path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    /// The point of the road.
    pub place: LatLon,
    /// How far that is from the fix, in metres.
    pub snap_m: f64,
    /// The OpenStreetMap id of the road's way.
    pub way_id: i64,
    /// How far along that way, from its first node on the map, in metres.
    pub offset_m: f64,
    /// Whether travel is in the way's direction.
    pub is_forward: bool,
    /// The index of its part.
    pub part: usize,
    /// How far along that part, in metres. It never falls from one fix to the next.
    pub along_m: f64,
    /// The index of its span in that part.
    pub(crate) span: usize,
    /// How far along that span's road, in the direction of travel.
    pub(crate) road_cm: u32,
    /// The index of the first point of its part's line that is not behind it.
    pub line_index: usize,
    /// Of that road, in the direction of travel.
    pub(crate) segment: u32,
}

/// Why a fix is on no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unused {
    /// It lies far from the path that the fixes round it agree on.
    Outlier,
    /// It is one of a run that no road explains.
    OffMap,
    /// It lies on a road that may not be used, or not in that direction.
    Forbidden,
    /// No other fix is joined to it.
    Isolated,
    /// It is at 0,0, as a receiver reports until it knows where it is.
    NoPosition,
    /// It lies within a stay that ends a trip.
    Stopped,
}

/// A place where no lawful path explains the trace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Break {
    /// Why.
    pub cause: Cause,
    /// Where the offence starts, or else the first fix that is not joined to those before.
    pub place: LatLon,
    /// The index of the last fix used before it, if any is.
    pub after_fix: Option<usize>,
    /// The index of the first fix used after it, if any is.
    pub before_fix: Option<usize>,
}

/// Why a line breaks. The ids are OpenStreetMap's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Cause {
    /// The trace leaves the roads.
    OffMap,
    /// It goes on elsewhere after a long time without a fix.
    TimeGap,
    /// No path of a believable length and speed joins two fixes.
    NoPath,
    /// It runs against a one-way.
    WrongWay { way_id: i64 },
    /// It uses a way that the profile or the what-if closes.
    ClosedRoad { way_id: i64 },
    /// It makes a turn that a restriction forbids.
    BannedTurn { from_way_id: i64, node_id: i64, to_way_id: i64 },
    /// It passes a barrier that is closed to it.
    Barrier { node_id: i64 },
}

impl Part {
    /// The length of some parts in metres, the profile's travel time for them in seconds, and
    /// their recorded time if each has one.
    pub fn totals(parts: &[Self]) -> (f64, f64, Option<f64>) {
        let sum = |figure: fn(&Self) -> f64| parts.iter().fold(0.0, |sum, part| sum + figure(part));
        let elapsed_s = parts.iter().map(|part| part.elapsed_s).reduce(|a, b| Some(a? + b?));
        (sum(|part| part.distance_m), sum(|part| part.duration_s), elapsed_s.flatten())
    }

    /// The OpenStreetMap ids of the ways of some parts, in order.
    pub fn ways(parts: &[Self]) -> Vec<i64> {
        let mut ways: Vec<_> = parts.iter().flat_map(|part| &part.ways).copied().collect();
        ways.dedup();
        ways
    }
}

impl Matched {
    /// The length of all parts, in metres.
    pub fn distance_m(&self) -> f64 {
        Part::totals(&self.parts).0
    }

    /// The profile's travel time for all parts, in seconds.
    pub fn duration_s(&self) -> f64 {
        Part::totals(&self.parts).1
    }

    /// The recorded time of all parts, in seconds, if each has one.
    pub fn elapsed_s(&self) -> Option<f64> {
        Part::totals(&self.parts).2
    }

    /// The OpenStreetMap ids of the ways of all parts, in order.
    pub fn ways(&self) -> Vec<i64> {
        Part::ways(&self.parts)
    }

    /// From 0 to 1: the mean over the fixes of their part's confidence, or of 0 if they have none.
    /// Those that have no position, or lie between trips, do not count.
    pub fn confidence(&self) -> f64 {
        let is_aside = |fix: &&_| matches!(fix, Err(Unused::NoPosition | Unused::Stopped));
        mean_confidence(&self.parts, self.fixes.iter().filter(|fix| !is_aside(fix)).count())
    }

    /// The whole trace, as if no stay had split it.
    pub fn as_one_trip(&self) -> Trip {
        Trip {
            parts: 0..self.parts.len(),
            breaks: 0..self.breaks.len(),
            stops: 0..self.stops.len(),
            fix_count: self.fixes.len(),
            confidence: self.confidence(),
        }
    }

    /// The index of the trip to which a fix belongs.
    pub fn trip_of(&self, fix: usize) -> usize {
        self.trip_of.get(fix).map_or(0, |&trip| trip as usize)
    }
}

pub(crate) fn mean_confidence(parts: &[Part], fix_count: usize) -> f64 {
    let weighted = parts.iter().map(|part| part.confidence * part.fixes.len() as f64);
    weighted.fold(0.0, |sum, part| sum + part) / fix_count.max(1) as f64
}

impl fmt::Debug for Matched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways: Vec<_> = self.parts.iter().map(|part| &part.ways).collect();
        f.debug_struct("Matched").field("ways", &ways).field("breaks", &self.breaks).finish()
    }
}

impl Unused {
    /// Its name in output, such as `off_map`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Outlier => "outlier",
            Self::OffMap => "off_map",
            Self::Forbidden => "forbidden",
            Self::Isolated => "isolated",
            Self::NoPosition => "no_position",
            Self::Stopped => "stopped",
        }
    }
}

impl Cause {
    /// Its name in output, such as `wrong_way`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OffMap => "off_map",
            Self::TimeGap => "time_gap",
            Self::NoPath => "no_path",
            Self::WrongWay { .. } => "wrong_way",
            Self::ClosedRoad { .. } => "closed_road",
            Self::BannedTurn { .. } => "banned_turn",
            Self::Barrier { .. } => "barrier",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OffMap => write!(f, "leaves the mapped roads"),
            Self::TimeGap => write!(f, "goes on elsewhere after a long time without a fix"),
            Self::NoPath => write!(f, "jumps to where no believable path leads"),
            Self::WrongWay { way_id } => write!(f, "goes against the one-way of way {way_id}"),
            Self::ClosedRoad { way_id } => write!(f, "uses way {way_id}, which is closed to it"),
            Self::BannedTurn { from_way_id, node_id, to_way_id } => write!(
                f,
                "makes a banned turn from way {from_way_id} to way {to_way_id} at node {node_id}"
            ),
            Self::Barrier { node_id } => write!(f, "passes the barrier at node {node_id}"),
        }
    }
}
