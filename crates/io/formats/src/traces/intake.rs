//! Takes the fixes that any format yields, and notes what is wrong with them.

use std::fmt::Display;

use jiff::tz::TimeZone;
use route_graph::{LatLon, Point};
use route_input::cells::{Flaw, number};
use route_input::time::Time;
use rustc_hash::FxHashMap;

use super::spool::Spool;

const MAX_TRACES: usize = 10_000_000;
const MAX_ID_BYTES: usize = 1000;
/// A smaller number is seconds, from any origin. A larger one is a Unix time in some smaller unit.
const PLAIN_SECONDS: f64 = 1e10;

#[derive(Default)]
pub(super) struct Intake {
    pub spool: Spool,
    pub ids: Vec<String>,
    /// Of each trace that has local times: that of the first.
    zones: FxHashMap<usize, TimeZone>,
    by_id: FxHashMap<Vec<u8>, usize>,
    last: Option<(Vec<u8>, usize)>,
    bad_places: Problems,
    bad_times: Problems,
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

    fn notice(&self, what: &str) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("1 fix has {what}; it is at {}", self.first)),
            count => Some(format!("{count} fixes have {what}; the first is at {}", self.first)),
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

    /// Adds a row. Its time may be empty.
    pub fn push(
        &mut self,
        trace: usize,
        place: Result<LatLon, Flaw>,
        time: &[u8],
        origin: impl Display,
    ) -> Result<(), String> {
        let place = place.map_err(|flaw| self.bad_places.add(&origin, flaw.cause)).ok();
        let time_s = place.filter(|_| !time.is_empty()).and_then(|place| {
            self.seconds(trace, place, time)
                .map_err(|cause| self.bad_times.add(&origin, cause))
                .ok()
        });
        let pushed = self.spool.push(trace, place, time_s);
        pushed.map_err(|cause| format!("the fixes cannot be kept in a temporary file: {cause}"))
    }

    fn seconds(&mut self, trace: usize, place: LatLon, text: &[u8]) -> Result<f64, String> {
        let is_date = text.get(4) == Some(&b'-');
        let plain = if is_date { None } else { number(text) };
        if let Some(seconds) = plain.filter(|seconds| seconds.abs() < PLAIN_SECONDS) {
            return Ok(seconds);
        }
        let zone = || {
            self.zones
                .entry(trace)
                .or_insert_with(|| route_profile::world::zone_at(Point::of(place)))
                .clone()
        };
        let time = route_input::cells::time(text)?;
        if time == Time::ANY {
            return Err("\"any\": a fix has a date and a time".into());
        }
        let instant = time.instant(zone);
        Ok(instant.as_millisecond() as f64 / 1000.0)
    }

    /// Notes something about a whole trace. Only the first note of a file is told.
    pub fn note(&mut self, text: impl Display) {
        self.first_note.get_or_insert_with(|| text.to_string());
    }

    /// What the user should know about the file.
    pub fn take_notices(&mut self) -> Vec<String> {
        let places = self.bad_places.notice("no readable place, and the status bad_input");
        let times = self.bad_times.notice("no readable time, so only the place is used");
        let is_scattered = self.by_id.len() > 2 && self.by_id.len() as u64 == self.spool.rows;
        let scattered = is_scattered.then(|| {
            "each id has only one fix; an id names a whole trace, so choose another column with \
             the option `id_column`, or rename this one"
                .into()
        });
        self.first_note.take().into_iter().chain(places).chain(times).chain(scattered).collect()
    }
}
