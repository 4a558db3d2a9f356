//! The days of some vehicles, stop by stop: what every format of a plan shows, and a trip's sheet.

mod csv;
mod geojson;
mod gpx;
pub mod sheet;
mod text;

use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use route_analysis::notice::Notice;
use route_engine::{Leg, Totals};
use route_graph::LatLon;
use route_input::place::Entry;

/// Neighbours in this list are easy to tell apart, and each bears white text.
const COLOURS: [&str; 12] = [
    "#1a66d2", "#c9302c", "#1b8a3a", "#8e44ad", "#b86e00", "#00838f", "#c2185b", "#5d4037",
    "#303f9f", "#6b7a00", "#d84315", "#455a64",
];

pub struct Timetable<'a> {
    pub runs: Vec<Run<'a>>,
    pub left_out: Vec<LeftOut<'a>>,
    /// The ids of the vehicles that stay at home.
    pub idle: Vec<String>,
    /// What each unit of load is called. A name may be empty.
    pub units: &'a [String],
    /// With one, times are Unix seconds. Without, they count from the start.
    pub zone: Option<TimeZone>,
    pub notices: Vec<&'a Notice>,
}

pub struct Run<'a> {
    /// A trip has none.
    pub vehicle: Option<&'a Entry>,
    pub colour: &'static str,
    pub profile: &'a str,
    pub calls: Vec<Call<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    Start,
    Order,
    Break,
    End,
}

/// One stop of a vehicle.
pub struct Call<'a> {
    pub kind: CallKind,
    /// It counts from 0 at the start. A break has none.
    pub number: Option<usize>,
    pub id: &'a [u8],
    /// A break has none.
    pub entry: Option<&'a Entry>,
    /// A break on the way has none.
    pub place: Option<LatLon>,
    pub arrive_s: i64,
    pub wait_s: i64,
    pub depart_s: i64,
    /// An end that is open has no time.
    pub windows: Vec<[Option<i64>; 2]>,
    pub delivery: Vec<f64>,
    pub pickup: Vec<f64>,
    /// What is on board afterwards.
    pub load: Vec<f64>,
    /// The travel since the stop before.
    pub travel: Totals,
    pub leg: Option<&'a Leg>,
    /// What its driver should know.
    pub remarks: Vec<String>,
}

pub struct LeftOut<'a> {
    pub entry: &'a Entry,
    pub status: &'static str,
    pub why: String,
}

/// The figures of one vehicle, or of all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlanTotals {
    /// The vehicles that go out.
    pub vehicles: usize,
    /// The stops that they make for orders.
    pub served: usize,
    /// Those that they do not.
    pub left_out: usize,
    /// How far they drive, in metres.
    pub distance_m: f64,
    /// How long they drive, in seconds.
    pub duration_s: f64,
    /// How long they are busy at stops.
    pub service_s: f64,
    /// How long they wait for windows to open.
    pub wait_s: f64,
    /// How long their breaks last.
    pub break_s: f64,
}

/// The colour of the vehicle that is this far down the list of those that go out.
pub fn colour(run: usize) -> &'static str {
    COLOURS[run % COLOURS.len()]
}

impl<'a> Call<'a> {
    /// A stop that takes no time, and has no window and no load.
    pub fn new(kind: CallKind, id: &'a [u8], arrive_s: i64) -> Self {
        let (number, entry, place, windows, leg, remarks, travel) = Default::default();
        let (delivery, pickup, load, wait_s, depart_s) = (vec![], vec![], vec![], 0, arrive_s);
        Self {
            kind,
            number,
            id,
            entry,
            place,
            arrive_s,
            wait_s,
            depart_s,
            windows,
            delivery,
            pickup,
            load,
            travel,
            leg,
            remarks,
        }
    }

    pub fn status(&self) -> &'static str {
        match self.entry {
            _ if self.kind == CallKind::Break => "break",
            Some(entry) if entry.location.is_rough() => "approximate",
            _ => "ok",
        }
    }

    pub fn stay_s(&self) -> i64 {
        self.depart_s - self.arrive_s - self.wait_s
    }
}

impl Run<'_> {
    pub fn id(&self) -> String {
        self.vehicle.map(|vehicle| vehicle.id().into()).unwrap_or_default()
    }

    /// When it leaves, and when it is done.
    pub fn span(&self) -> [i64; 2] {
        [self.calls[0].arrive_s, self.calls[self.calls.len() - 1].depart_s]
    }

    /// There are at least two points.
    pub fn line(&self) -> Vec<LatLon> {
        let mut line =
            Vec::from_iter(self.calls.iter().filter_map(|call| call.leg).flat_map(Leg::line));
        line.dedup();
        line.extend(self.calls.iter().find_map(|call| call.place).filter(|_| line.is_empty()));
        line.extend(line.first().copied().filter(|_| line.len() == 1));
        line
    }

    pub fn totals(&self) -> PlanTotals {
        totals(std::slice::from_ref(self))
    }
}

fn totals(runs: &[Run<'_>]) -> PlanTotals {
    let mut sum = PlanTotals { vehicles: runs.len(), ..PlanTotals::default() };
    for call in runs.iter().flat_map(|run| &run.calls) {
        sum.served += usize::from(call.kind == CallKind::Order);
        sum.distance_m += call.travel.distance_m;
        sum.duration_s += call.travel.duration_s;
        sum.wait_s += call.wait_s as f64;
        *if call.kind == CallKind::Break { &mut sum.break_s } else { &mut sum.service_s } +=
            call.stay_s() as f64;
    }
    sum
}

impl Timetable<'_> {
    pub fn totals(&self) -> PlanTotals {
        PlanTotals { left_out: self.left_out.len(), ..totals(&self.runs) }
    }

    pub(crate) fn local(&self, second: i64) -> Option<Zoned> {
        Some(Timestamp::from_second(second).ok()?.to_zoned(self.zone.clone()?))
    }

    /// RFC 3339 with the offset, or with no clock the seconds since the start.
    pub fn stamp(&self, second: i64) -> String {
        self.local(second).map_or(second.to_string(), |time| crate::route::stamp(&time))
    }

    /// When the first vehicle leaves, and when the last is done.
    pub fn span(&self) -> Option<[i64; 2]> {
        let spans = self.runs.iter().map(Run::span);
        spans.reduce(|[first, last], [start, end]| [first.min(start), last.max(end)])
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        let calls =
            self.runs.iter().flat_map(|run| &run.calls).filter(|call| call.kind == CallKind::Order);
        calls.filter_map(|call| call.entry).chain(self.left_out.iter().map(|order| order.entry))
    }
}
