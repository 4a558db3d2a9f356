//! The times of fixes, as devices, loggers and spreadsheets write them.

use jiff::Timestamp;
use jiff::civil::{Date, Time as TimeOfDay};
use jiff::tz::{Offset, TimeZone};
use route_input::cells::{self, excerpt, number};
use route_input::time::{FIRST_DATE_IN_DIGITS, SERIAL_DAYS, Time, serial_date, time_of_day};

use super::names::counts_ms;

pub(super) const DAY_S: f64 = 86_400.0;
/// Serial dates are closer than this, about an hour, and seconds are not.
const SERIAL_STEP: f64 = 0.05;

/// A fix's time, if it has one, or why that cannot be read.
pub(super) type Reading = Result<Option<Stamp>, String>;

#[derive(Clone, Copy)]
pub(super) enum Stamp {
    /// From 1970, or from any other origin.
    Seconds(f64),
    /// The seconds since midnight, with no date.
    OfDay(f64),
    /// It may be local to where the trace is.
    Dated(Time),
}

/// What the numbers in a column of times are.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Seconds,
    Milliseconds,
    Days,
    /// `hhmmss`, perhaps without its leading zeros.
    Clock,
}

/// How to read the times of one file.
#[derive(Clone, Copy)]
pub(super) struct TimeFormat {
    /// That of times that state none. `None` is local time.
    pub offset: Option<Offset>,
    unit: Unit,
    /// Whether a date of six digits is `ddmmyy`, and not `yymmdd`.
    is_day_first: bool,
}

impl TimeFormat {
    pub const LOCAL: Self = Self { offset: None, unit: Unit::Seconds, is_day_first: false };
    pub const UTC: Self = Self { offset: Some(Offset::UTC), ..Self::LOCAL };

    /// The format of some rows' dates and times, with any doubt about it. One number does not tell:
    /// `46204.35` may be days or seconds, and `123000` seconds or half past twelve.
    pub fn of(offset: Option<Offset>, sample: &[[&[u8]; 2]]) -> (Self, Option<String>) {
        let times = Vec::from_iter(sample.iter().filter_map(|row| Some((row[1], number(row[1])?))));
        let dates = || sample.iter().map(|row| row[0]).filter(|date| !date.is_empty());
        let unit = match dates().next() {
            _ if times.is_empty() => Unit::Seconds,
            Some(_) if times.iter().all(|time| (0.0..1.0).contains(&time.1)) => Unit::Days,
            _ if are_serial(&times) => Unit::Days,
            date if are_clock(&times, date.is_some()) => Unit::Clock,
            _ => Unit::Seconds,
        };
        let today = TimeZone::UTC.to_datetime(Timestamp::now()).date();
        let short = || dates().filter(|date| date.len() <= 6 && serial_date(date).is_none());
        let fits = |is_day_first| {
            let mut days = short().map(|date| digit_date(date, is_day_first));
            days.all(|day| day.is_some_and(|day| day.year() <= today.year()))
        };
        let doubt = short().next().filter(|_| fits(false) && fits(true)).and_then(|date| {
            let [taken, other] = [digit_date(date, false)?, digit_date(date, true)?];
            let date = excerpt(date);
            (taken != other).then(|| format!("the date {date} is read as {taken}, not {other}"))
        });
        (Self { offset, unit, is_day_first: fits(true) && !fits(false) }, doubt)
    }

    /// This format, for a column or property with this name.
    pub fn named(self, name: &str) -> Self {
        Self { unit: if counts_ms(name) { Unit::Milliseconds } else { self.unit }, ..self }
    }

    /// `date` is empty unless it has a column of its own.
    pub fn read(&self, date: &[u8], time: &[u8]) -> Reading {
        let is_iso = time.get(4) == Some(&b'-');
        let plain = if is_iso { None } else { number(time) };
        let is_of_day = time.iter().take(3).any(|&byte| byte == b':');
        let stamp = match (plain, self.unit) {
            _ if time.is_empty() => return Ok(None),
            (Some(days), Unit::Days) if SERIAL_DAYS.contains(&days) => {
                local(in_seconds(days - SERIAL_DAYS.start))?
            }
            (Some(days), Unit::Days) if days < 1.0 => self.on(date, in_seconds(days))?,
            (Some(digits), Unit::Clock) => {
                let fault = || format!("{} is no time of day, as hhmmss", excerpt(time));
                self.on(date, clock_s(digits).ok_or_else(fault)?)?
            }
            // A larger number counts from 1970, and tells its unit itself.
            (Some(ms), Unit::Milliseconds) if ms.abs() < 1e9 => Stamp::Seconds(ms / 1000.0),
            (Some(seconds), _) if seconds.abs() < FIRST_DATE_IN_DIGITS => Stamp::Seconds(seconds),
            _ if is_of_day && date.is_empty() => {
                let clock = time_of_day(cells::text(time)?);
                let clock = clock.ok_or_else(|| format!("{} is no time of day", excerpt(time)))?;
                Stamp::OfDay(clock.duration_since(TimeOfDay::MIN).as_secs_f64())
            }
            _ if is_of_day => self.joined(date, time)?,
            _ if time.iter().any(u8::is_ascii_digit) => Stamp::Dated(cells::time(time)?),
            _ => return Err(format!("{}: a fix has a date and a time", excerpt(time))),
        };
        Ok(Some(match (stamp, self.offset) {
            (Stamp::Dated(time), Some(offset)) => {
                Stamp::Seconds(unix_s(time, || offset.to_time_zone()))
            }
            _ => stamp,
        }))
    }

    /// A time of day on a date, if there is one.
    fn on(&self, date: &[u8], of_day_s: f64) -> Result<Stamp, String> {
        match if date.is_empty() { None } else { Some(self.joined(date, b"00:00")?) } {
            Some(Stamp::Dated(midnight)) => local(unix_s(midnight, || TimeZone::UTC) + of_day_s),
            _ => Ok(Stamp::OfDay(of_day_s)),
        }
    }

    fn joined(&self, date: &[u8], time: &[u8]) -> Result<Stamp, String> {
        let day = serial_date(date).or_else(|| digit_date(date, self.is_day_first));
        let date = day.map_or_else(|| date.into(), |day| day.to_string().into_bytes());
        cells::time(&[&date, &b" "[..], time].concat()).map(Stamp::Dated)
    }
}

pub(super) fn unix_s(time: Time, zone: impl FnOnce() -> TimeZone) -> f64 {
    time.instant(zone).as_millisecond() as f64 / 1000.0
}

/// A time of day, on the day that puts it nearest to the time before. So a trace may pass midnight.
pub(super) fn following(before_s: Option<f64>, of_day_s: f64) -> f64 {
    of_day_s + before_s.map_or(0.0, |before_s| ((before_s - of_day_s) / DAY_S).round() * DAY_S)
}

/// When summer time ends, the clock shows an hour twice. `first_s` is a local time's first reading,
/// and this is the one that is nearest to the time before.
pub(super) fn in_repeated_hour(before_s: f64, first_s: f64, zone: &TimeZone) -> f64 {
    const HOUR_S: f64 = 3600.0;
    let clock =
        |seconds| Timestamp::from_second(seconds as i64).ok().map(|at| zone.to_datetime(at));
    let is_second = before_s > first_s + HOUR_S / 2.0 && clock(first_s) == clock(first_s + HOUR_S);
    if is_second { first_s + HOUR_S } else { first_s }
}

fn local(seconds: f64) -> Result<Stamp, String> {
    Time::from_local_seconds(seconds).map(Stamp::Dated).map_err(|cause| cause.to_string())
}

/// Eight decimals of a day are nearly a millisecond, so less than ten of those are only rounding.
fn in_seconds(days: f64) -> f64 {
    (days * DAY_S * 100.0).round() / 100.0
}

fn are_serial(times: &[(&[u8], f64)]) -> bool {
    let steps = times.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs());
    let least_step = steps.filter(|&step| step > 0.0).reduce(f64::min);
    let is_finer_than_ms = |time: f64| (time * 1e3 - (time * 1e3).round()).abs() > 1e-3;
    times.iter().all(|time| SERIAL_DAYS.contains(&time.1))
        && times.iter().any(|time| is_finer_than_ms(time.1))
        && least_step.is_some_and(|step| step < SERIAL_STEP)
}

/// Seconds that are counted up soon end in 60 or more, which a clock's never do.
fn are_clock(times: &[(&[u8], f64)], has_date: bool) -> bool {
    let is_padded = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count() == 6;
    let is_round = |time: f64| time % 100.0 == 0.0;
    times.iter().all(|time| clock_s(time.1).is_some())
        && times.iter().any(|&(text, time)| {
            is_padded(text) && text[0] == b'0' || time >= 1e4 && (has_date || !is_round(time))
        })
}

fn clock_s(digits: f64) -> Option<f64> {
    let (hours, minutes, seconds) =
        ((digits / 1e4).floor(), (digits % 1e4 / 100.0).floor(), digits % 100.0);
    ((0.0..24.0).contains(&hours) && minutes < 60.0 && seconds < 60.0)
        .then_some(hours * 3600.0 + minutes * 60.0 + seconds)
}

fn digits(cell: &[u8]) -> Option<i32> {
    str::from_utf8(cell).ok().filter(|_| cell.iter().all(u8::is_ascii_digit))?.parse().ok()
}

/// `yyyymmdd`, or six digits with a year of this century.
fn digit_date(cell: &[u8], is_day_first: bool) -> Option<Date> {
    let digits = digits(cell)?;
    let (first, month, last) = (digits / 10_000, digits / 100 % 100, digits % 100);
    let (year, day) = match cell.len() {
        8 => (first, last),
        6 if is_day_first => (2000 + last, first),
        6 => (2000 + first, last),
        _ => return None,
    };
    Date::new(year as i16, month as i8, day as i8).ok()
}
