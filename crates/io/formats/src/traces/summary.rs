//! What the user should know about many matches.

use std::collections::BTreeMap;

use route_analysis::notice::{Notice, NoticeKind};
use route_engine::Engine;
use route_graph::{Error, LatLon};
use route_input::cells::excerpt;
use route_matching::{Break, Doubt, MAX_FIXES, Matched, Trip};

use super::read::Traces;
use super::spool::Trace;

/// `ok`, or what is amiss with a match.
pub(super) fn status(matched: Result<&Matched, &Error>) -> &'static str {
    matched.map_or("too_many_fixes", |matched| status_of_trip(&matched.as_one_trip()))
}

pub(super) fn status_of_trip(trip: &Trip) -> &'static str {
    match trip {
        _ if trip.fix_count < 2 => "too_few_fixes",
        _ if trip.parts.is_empty() => "no_match",
        _ if trip.breaks.is_empty() => "ok",
        _ => "broken",
    }
}

/// The counts of some matches.
#[derive(Default)]
pub struct Summary {
    name: String,
    /// What reading the file found.
    read: Vec<Notice>,
    traces: u64,
    /// For each status or cause, how often it came, and the first example.
    failures: BTreeMap<&'static str, (u64, String)>,
    breaks: BTreeMap<&'static str, (u64, (String, Break))>,
    /// A fix of the first trace that has no match.
    stray: Option<LatLon>,
    /// How many traces are impossibly fast for much of their way, and the first.
    too_fast: Option<(u64, String)>,
    doubts: BTreeMap<Doubt, (u64, String)>,
}

impl Summary {
    /// With no match yet.
    pub fn of_file(traces: &Traces) -> Self {
        Self { name: traces.name.clone(), read: traces.notices().into(), ..Self::default() }
    }

    pub fn of(trace: &Trace, matched: Result<&Matched, &Error>) -> Self {
        let (mut summary, id) =
            (Self { traces: 1, ..Self::default() }, || excerpt(trace.id.as_bytes()));
        match matched {
            Ok(matched) if !matched.parts.is_empty() => {
                let too_fast_m: f64 = matched.parts.iter().map(|part| part.too_fast_m).sum();
                summary.too_fast = (too_fast_m > matched.distance_m() / 4.0).then(|| (1, id()));
                summary.doubts.extend(matched.doubt.map(|doubt| (doubt, (1, id()))));
                for found in &matched.breaks {
                    summary
                        .breaks
                        .entry(found.cause.name())
                        .or_insert_with(|| (0, (id(), *found)))
                        .0 += 1;
                }
            }
            _ => {
                summary.failures.insert(status(matched), (1, id()));
                summary.stray = trace
                    .fixes
                    .iter()
                    .filter(|fix| !fix.is_placeholder())
                    .nth(1)
                    .map(|fix| fix.place);
            }
        }
        summary
    }

    pub fn add(&mut self, later: Self) {
        fn merge<K: Ord, T>(into: &mut BTreeMap<K, (u64, T)>, from: BTreeMap<K, (u64, T)>) {
            for (kind, (count, example)) in from {
                into.entry(kind).or_insert((0, example)).0 += count;
            }
        }
        self.traces += later.traces;
        self.stray = self.stray.or(later.stray);
        if let Some((count, id)) = later.too_fast {
            self.too_fast.get_or_insert((0, id)).0 += count;
        }
        merge(&mut self.failures, later.failures);
        merge(&mut self.breaks, later.breaks);
        merge(&mut self.doubts, later.doubts);
    }

    pub fn notices(&self, engine: &Engine) -> Vec<Notice> {
        let name = &self.name;
        let failures = self.failures.iter().map(|(&status, (count, id))| {
            let why = match status {
                "too_many_fixes" => format!("more than {MAX_FIXES} fixes"),
                "too_few_fixes" => "fewer than two fixes".into(),
                _ => format!("no lawful path by {}{}", engine.rules().name(), self.hint(engine)),
            };
            format!("{name}: {status} for {count} of {} traces, first {id}: {why}", self.traces)
        });
        let breaks = self.breaks.iter().map(|(reason, (count, (id, found)))| {
            let (times, first) = if *count == 1 { ("break", "") } else { ("breaks", "first ") };
            format!(
                "{name}: {count} {reason} {times}, {first}at {}: trace {id} {}",
                found.place, found.cause
            )
        });
        let none = (self.traces == 0).then(|| format!("{name}: it has no traces"));
        let failures =
            none.into_iter().chain(failures).map(|text| Notice::new(NoticeKind::NoRoute, text));
        let breaks = breaks.map(|text| Notice::new(NoticeKind::BrokenTrace, text));
        let too_fast = self.too_fast.iter().map(|(count, id)| {
            let text = format!(
                "{name}: impossible speeds by {} in {count} of {} traces, first {id}: \
                 check the times and the profile",
                engine.rules().name(),
                self.traces
            );
            Notice::new(NoticeKind::BadInput, text)
        });
        let doubts = self.doubts.iter().map(|(doubt, (count, id))| {
            let ([what, advice], traces) = (doubt.words(), self.traces);
            format!("{name}: {what} in {count} of {traces} traces, first {id}: {advice}")
        });
        let live = engine
            .options
            .live
            .iter()
            .map(|_| "live traffic does not apply to a recorded trace".into());
        let doubts = doubts.chain(live).map(|text| Notice::new(NoticeKind::BadInput, text));
        let failures = failures.chain(too_fast).chain(doubts);
        let what_if = route_analysis::reasons::of_what_if(&engine.without_live()).into_iter();
        what_if.chain(self.read.iter().cloned()).chain(failures).chain(breaks).collect()
    }

    fn hint(&self, engine: &Engine) -> &'static str {
        let has_road = |place: LatLon| engine.snap(place.into()).is_some();
        match self.stray.filter(|&place| !has_road(place)) {
            None => "",
            Some(place) if place.swapped().is_some_and(has_road) => {
                "; latitude and longitude look swapped"
            }
            Some(_) => "; it lies outside this map",
        }
    }
}
