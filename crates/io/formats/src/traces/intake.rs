//! Takes the fixes that any format yields, and notes what is wrong with them.

use std::fmt::Display;

use jiff::tz::TimeZone;
use route_graph::{LatLon, Point};
use route_input::cells::Flaw;
use route_matching::Fix;
use rustc_hash::FxHashMap;

use super::spool::Spool;
use super::times::{Reading, Stamp, following, in_repeated_hour, unix_s};

const MAX_TRACES: usize = 10_000_000;
const MAX_ID_BYTES: usize = 1000;

#[derive(Default)]
pub(super) struct Intake {
    pub spool: Spool,
    pub ids: Vec<String>,
    /// Of each trace that has local times: that of the first.
    zones: FxHashMap<usize, TimeZone>,
    /// Of each trace whose times are local or have no date: the latest.
    latest_s: FxHashMap<usize, f64>,
    by_id: FxHashMap<Vec<u8>, usize>,
    last: Option<(Vec<u8>, usize)>,
    bad_places: Problems,
    bad_times: Problems,
    damaged: Problems,
    first_note: Option<String>,
}

#[derive(Default)]
struct Problems {
    count: u64,
    first: String,
}

impl Problems {
    fn add(&mut self, origin: impl Display, cause: impl Display) {
        if self.count == 0 {
            self.first = format!("{origin}: {cause}");
        }
        self.count += 1;
    }

    fn notice(&self, [one, many]: [&str; 2], what: &str) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("1 {one} has {what}; it is at {}", self.first)),
            count => Some(format!("{count} {many} have {what}; the first is at {}", self.first)),
        }
    }
}

impl Intake {
    /// A new trace, which has its number as its id.
    pub fn start(&mut self) -> Result<usize, String> {
        if self.ids.len() == MAX_TRACES {
            return Err(format!("a file may have at most {MAX_TRACES} traces"));
        }
        self.spool.add();
        self.ids.push((self.ids.len() + 1).to_string());
        Ok(self.ids.len() - 1)
    }

    /// Gives a trace an id, unless that is empty.
    pub fn name(&mut self, trace: usize, id: &[u8]) -> Result<(), String> {
        if id.len() > MAX_ID_BYTES {
            return Err(format!("an id may have at most {MAX_ID_BYTES} bytes"));
        }
        if !id.is_empty() {
            self.ids[trace] = String::from_utf8_lossy(id).into();
        }
        Ok(())
    }

    /// The one trace of all rows with this id.
    pub fn trace_of(&mut self, id: &[u8]) -> Result<usize, String> {
        if let Some((_, trace)) = self.last.as_ref().filter(|last| last.0 == id) {
            return Ok(*trace);
        }
        let trace = match self.by_id.get(id) {
            Some(&trace) => trace,
            None => {
                let trace = self.start()?;
                self.name(trace, id)?;
                self.by_id.insert(id.into(), trace);
                trace
            }
        };
        self.last = Some((id.into(), trace));
        Ok(trace)
    }

    /// Adds a row.
    pub fn push(
        &mut self,
        trace: usize,
        place: Result<LatLon, Flaw>,
        time: Reading,
        origin: impl Display,
    ) -> Result<(), String> {
        let place = place.map_err(|flaw| self.bad_places.add(&origin, flaw.cause)).ok();
        let time_s = place.and_then(|place| {
            let time = time.map_err(|cause| self.bad_times.add(&origin, cause)).ok()??;
            self.seconds(trace, place, time)
        });
        let pushed = self.spool.push(trace, place, time_s);
        pushed.map_err(|cause| format!("the fixes cannot be kept in a temporary file: {cause}"))
    }

    fn seconds(&mut self, trace: usize, place: LatLon, time: Stamp) -> Option<f64> {
        let is_placeholder = Fix::from(place).is_placeholder();
        match time {
            Stamp::Seconds(seconds) => Some(seconds),
            Stamp::OfDay(of_day_s) => {
                let seconds = following(self.latest_s.get(&trace).copied(), of_day_s);
                self.latest_s.extend((!is_placeholder).then_some((trace, seconds)));
                Some(seconds)
            }
            Stamp::Dated(time) => {
                let (mut is_known, mut is_local) = (true, false);
                let mut seconds = unix_s(time, || {
                    is_local = true;
                    // The zone at 0,0 is not the trace's.
                    if is_placeholder && !self.zones.contains_key(&trace) {
                        is_known = false;
                        return TimeZone::UTC;
                    }
                    let zone = || route_profile::world::zone_at(Point::of(place));
                    self.zones.entry(trace).or_insert_with(zone).clone()
                });
                if let Some(zone) = self.zones.get(&trace).filter(|_| is_local) {
                    let before_s = self.latest_s.entry(trace).or_insert(seconds);
                    seconds = in_repeated_hour(*before_s, seconds, zone);
                    *before_s = seconds;
                }
                is_known.then_some(seconds)
            }
        }
    }

    /// Counts a record that is too damaged to say whether it was a fix.
    pub fn skip_damaged(&mut self, origin: impl Display) {
        self.damaged.add(origin, "it is left out");
    }

    /// Takes the place of this one, if that has no trace.
    pub fn or_else(&mut self, other: Self) {
        if self.ids.is_empty() {
            *self = other;
        }
    }

    /// Fails if nothing had a place, in a format that also serves other purposes than traces.
    pub fn require_fixes(&self, format: &str) -> Result<(), String> {
        match self.spool.rows {
            0 => Err(format!("this {format} file is no trace: it records no position")),
            _ => Ok(()),
        }
    }

    /// Notes something about a whole trace. Only the first note of a file is told.
    pub fn note(&mut self, text: impl Display) {
        self.first_note.get_or_insert_with(|| text.to_string());
    }

    /// What the user should know about the file.
    pub fn take_notices(&mut self) -> Vec<String> {
        let fixes = ["fix", "fixes"];
        let damaged = self.damaged.notice(["record", "records"], "been damaged");
        let places = self.bad_places.notice(fixes, "no readable place, and the status bad_input");
        let times = self.bad_times.notice(fixes, "no readable time, so only the place is used");
        let is_scattered = self.by_id.len() > 2 && self.by_id.len() as u64 == self.spool.rows;
        let scattered = is_scattered.then(|| {
            "each id has only one fix; an id names a whole trace, so choose another column with \
             the option `id_column`, or rename this one"
                .into()
        });
        [self.first_note.take(), damaged, places, times, scattered].into_iter().flatten().collect()
    }
}
