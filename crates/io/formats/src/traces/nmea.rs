//! A trace from the NMEA 0183 sentences that GPS receivers and loggers write.
//!
//! A receiver describes each moment in several sentences. Most have only the time of day, so the
//! date comes from the RMC and ZDA sentences round them.

use std::io::{BufRead, BufReader, Read};

use chrono::{NaiveDate, NaiveTime, Timelike};
use nmea::ParseResult;
use nmea::sentences::rmc::RmcStatusOfFix;
use route_input::cells;

use super::intake::Intake;
use super::times::{DAY_S, Stamp};

const READ: [&str; 5] = ["RMC", "GGA", "GLL", "GNS", "ZDA"];
/// A longer line is taken in pieces. The standard allows a sentence 82 bytes.
const LONGEST_LINE: u64 = 4096;
/// So many fixes wait for a first date.
const MOST_WAITING: usize = 10_000;

/// Whether some bytes hold the start of a sentence, such as `$GPRMC,`.
pub(super) fn is_nmea(start: &[u8]) -> bool {
    start.windows(7).any(|head| {
        let is_name = head[1..6].iter().all(u8::is_ascii_uppercase);
        head[0] == b'$' && is_name && head[6] == b','
    })
}

/// What one sentence says.
#[derive(Default)]
struct Report {
    place: Option<(f64, f64)>,
    time: Option<NaiveTime>,
    date: Option<NaiveDate>,
}

struct Position {
    place: (f64, f64),
    /// From the midnight before the log's first time.
    time_s: Option<f64>,
    origin_s: Option<f64>,
    line: usize,
}

#[derive(Default)]
struct Log {
    waiting: Vec<Position>,
    /// The latest time, counted as a position's is, and the latest that has a position.
    now_s: Option<f64>,
    placed_s: Option<f64>,
    /// What turns such a time into a Unix time, once a date has come.
    origin_s: Option<f64>,
}

pub(super) fn read(input: impl Read, intake: &mut Intake) -> Result<(), String> {
    let (mut input, mut text) = (BufReader::new(input), Vec::new());
    let (trace, mut log, mut line) = (intake.start()?, Log::default(), 1);
    let ended = loop {
        text.clear();
        match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut text) {
            Ok(0) => break Ok(()),
            Err(cause) => break Err(format!("line {line}: {cause}")),
            Ok(_) => {}
        }
        // Loggers put their own notes before a sentence, and old ones end it with a lone return.
        for sentence in text.split(|&byte| byte == b'$').skip(1) {
            match parse(&String::from_utf8_lossy(sentence)) {
                Some(report) => log.take(report, line),
                None => intake.skip_damaged(format_args!("line {line}")),
            }
        }
        if log.origin_s.is_some() || log.waiting.len() >= MOST_WAITING {
            // The last may yet get a new date, if a new recording starts with it.
            log.flush(log.waiting.len().saturating_sub(1), trace, intake)?;
        }
        line += usize::from(text.ends_with(b"\n"));
    };
    log.flush(log.waiting.len(), trace, intake)?;
    ended.and_then(|()| intake.require_fixes("NMEA"))
}

/// `None` if it is damaged. The text comes after the `$`.
fn parse(text: &str) -> Option<Report> {
    if !text.get(2..5).is_some_and(|kind| READ.contains(&kind)) || text.starts_with('P') {
        return Some(Report::default());
    }
    // The checksum is optional, but not to the parser.
    let (body, checksum) = text.split_once('*').unwrap_or((text.trim_end(), ""));
    let own = format!("{:02X}", body.bytes().fold(0, |sum, byte| sum ^ byte));
    let sentence = format!("${body}*{}", checksum.get(..2).unwrap_or(&own));
    let (is_valid, lat, lon, time, date) = match nmea::parse_str(&sentence).ok()? {
        ParseResult::RMC(it) => {
            let is_valid = it.status_of_fix != RmcStatusOfFix::Invalid;
            (is_valid, it.lat, it.lon, it.fix_time, it.fix_date)
        }
        ParseResult::GGA(it) => {
            let is_valid =
                it.fix_type.is_some_and(|kind| kind != nmea::sentences::FixType::Invalid);
            (is_valid, it.latitude, it.longitude, it.fix_time, None)
        }
        ParseResult::GLL(it) => (it.valid, it.latitude, it.longitude, it.fix_time, None),
        // Without a fix, its place is empty.
        ParseResult::GNS(it) => (true, it.lat, it.lon, it.fix_time, None),
        ParseResult::ZDA(it) => (true, None, None, it.utc_time, it.utc_date()),
        _ => return Some(Report::default()),
    };
    // Until it has a fix, a receiver's clock is not set either.
    Some(if is_valid { Report { place: lat.zip(lon), time, date } } else { Report::default() })
}

impl Log {
    fn take(&mut self, report: Report, line: usize) {
        let time_s = report.time.map(|time| {
            let of_day_s = f64::from(time.num_seconds_from_midnight())
                + f64::from(time.nanosecond() / 1_000_000) / 1000.0;
            let time_s = super::times::following(self.now_s, of_day_s);
            if let Some(date) = report.date {
                let midnight_s = date.and_time(NaiveTime::MIN).and_utc().timestamp() as f64;
                self.origin_s = Some(midnight_s - ((time_s - of_day_s) / DAY_S).round() * DAY_S);
                let is_dated_by_it =
                    |it: &&mut Position| it.origin_s.is_none() || it.time_s == Some(time_s);
                let undated = self.waiting.iter_mut().filter(is_dated_by_it);
                undated.for_each(|position| position.origin_s = self.origin_s);
            }
            time_s
        });
        self.now_s = time_s.or(self.now_s);
        if let Some(place) = report.place.filter(|_| time_s.is_none() || time_s != self.placed_s) {
            self.placed_s = time_s;
            self.waiting.push(Position { place, time_s, origin_s: self.origin_s, line });
        }
    }

    fn flush(&mut self, count: usize, trace: usize, intake: &mut Intake) -> Result<(), String> {
        self.waiting.drain(..count).try_for_each(|position| {
            let Position { place: (lat, lon), time_s, origin_s, line } = position;
            let time = time_s.map(|time_s| Stamp::Seconds(time_s + origin_s.unwrap_or(0.0)));
            intake.push(trace, cells::place_at(lat, lon), Ok(time), format_args!("line {line}"))
        })
    }
}
