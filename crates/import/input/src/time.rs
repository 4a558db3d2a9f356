//! Dates and times, in their usual spellings.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use route_graph::Error;

use crate::cells;
use crate::spelling::{self, EXPECTED};

const LONGEST: usize = 80;
/// Unix seconds from 1973 to 2286. A smaller number is more likely a date or a duration.
const UNIX_SECONDS: std::ops::Range<f64> = 1e8..1e10;
/// Spreadsheets count days from the end of 1899. These are 1970 to 2119.
pub const SERIAL_DAYS: std::ops::Range<f64> = 25_569.0..80_000.0;
/// From here on, what looks like Unix seconds may be a date of this century.
pub const FIRST_DATE_IN_DIGITS: f64 = 2e9;

/// A moment: an instant, or a local time whose zone is that of the place where it applies.
///
/// It parses from `2026-07-01T08:30` (local), `2026-07-01T08:30+02:00`, `2026-07-01 06:30Z`, Unix
/// seconds, `now`, and other spellings that can be read in only one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Time(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Local(DateTime),
    Instant(Timestamp),
    Any,
}

impl Time {
    /// No time at all, which is written `any`: no condition of time holds. Where an instant is
    /// needed, it is the present.
    pub const ANY: Self = Self(Kind::Any);

    /// The present instant.
    pub fn now() -> Self {
        Self(Kind::Instant(Timestamp::now()))
    }

    /// The instant this many seconds after the start of 1970 in UTC.
    pub fn from_unix_seconds(seconds: f64) -> Result<Self, Error> {
        let instant = Timestamp::from_millisecond((seconds * 1000.0).round() as i64).ok();
        let time =
            instant.filter(|_| seconds.is_finite()).and_then(|at| Self::checked(Kind::Instant(at)));
        time.ok_or_else(|| Error::usage(format_args!("{seconds} is no time in Unix seconds")))
    }

    /// The local time this many seconds after the clocks showed the start of 1970, as NumPy has it.
    pub fn from_local_seconds(seconds: f64) -> Result<Self, Error> {
        let instant = Self::from_unix_seconds(seconds)?.instant(|| TimeZone::UTC);
        Ok(Self(Kind::Local(TimeZone::UTC.to_datetime(instant))))
    }

    pub(crate) fn local(time: DateTime) -> Self {
        Self(Kind::Local(time))
    }

    /// The instant that it is in a zone. A local time that the clocks skip counts as if they had
    /// not yet changed, and one that they repeat is its first occurrence.
    pub fn instant(self, zone: impl FnOnce() -> TimeZone) -> Timestamp {
        match self.0 {
            Kind::Instant(instant) => instant,
            Kind::Any => Timestamp::now(),
            Kind::Local(local) => zone().to_timestamp(local).expect("its year has been checked"),
        }
    }

    /// Leaves room for any journey before the calendar ends.
    fn checked(kind: Kind) -> Option<Self> {
        let year = match kind {
            Kind::Local(local) => local.year(),
            Kind::Instant(instant) => TimeZone::UTC.to_datetime(instant).year(),
            Kind::Any => return Some(Self::ANY),
        };
        (1900..3000).contains(&year).then_some(Self(kind))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Local(local) => local.fmt(f),
            Kind::Instant(instant) => instant.fmt(f),
            Kind::Any => f.write_str("any"),
        }
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("now") {
            return Ok(Self::now());
        } else if text.eq_ignore_ascii_case("any") {
            return Ok(Self::ANY);
        }
        let kind = match iso(text).or_else(|| unix(text)) {
            None if text.len() <= LONGEST => spelt(text)?,
            kind => kind,
        };
        kind.and_then(Self::checked).ok_or_else(|| Error::usage(EXPECTED))
    }
}

/// A time of day with no date, such as `8:30:05` or `6:30 pm`. Any offset is left aside.
pub fn time_of_day(text: &str) -> Option<jiff::civil::Time> {
    spelling::time(&text.trim().to_ascii_lowercase()).map(|(time, _)| time)
}

/// The offset that a heading such as `time_utc` or `Time (GMT+2)` gives its column.
pub fn offset_in_heading(heading: &str) -> Option<Offset> {
    let heading = heading.to_ascii_lowercase();
    let rest = ["utc", "gmt"].into_iter().find_map(|name| Some(heading.split_once(name)?.1))?;
    let shift = rest.trim_start().split([' ', ')', ']']).next().unwrap_or_default();
    Some(spelling::offset(shift).unwrap_or(Offset::UTC))
}

/// A day, in any spelling that a [`Time`] may have, or `today` or `tomorrow` in a zone.
pub fn date(text: &str, zone: &TimeZone) -> Result<Date, String> {
    let (text, today) = (text.trim().to_lowercase(), zone.to_datetime(Timestamp::now()).date());
    let date = match text.as_str() {
        "today" => Ok(today),
        "tomorrow" => today.tomorrow().map_err(|cause| cause.to_string()),
        _ => serial_date(text.as_bytes())
            .map_or_else(|| text.parse().or_else(|_| spelling::date(&text)), Ok),
    };
    let date =
        date.map_err(|cause| cause.replace(EXPECTED, "expected a day, such as 2026-07-01"))?;
    Time::checked(Kind::Local(date.into())).map(|_| date).ok_or("the year is out of range".into())
}

/// The date that a spreadsheet's whole number of days stands for.
pub fn serial_date(cell: &[u8]) -> Option<Date> {
    let is_whole = cell.len() == 5 && cell.iter().all(u8::is_ascii_digit);
    let days = cells::number(cell).filter(|days| is_whole && SERIAL_DAYS.contains(days))?;
    Date::constant(1899, 12, 30).checked_add(jiff::Span::new().days(days as i64)).ok()
}

fn iso(text: &str) -> Option<Kind> {
    let pieces = Pieces::parse(text).ok()?;
    let local = pieces.date().to_datetime(pieces.time()?);
    match (pieces.to_numeric_offset(), pieces.to_time_zone().ok()?) {
        (Some(offset), _) => offset.to_timestamp(local).ok().map(Kind::Instant),
        (None, Some(zone)) => zone.to_timestamp(local).ok().map(Kind::Instant),
        (None, None) => Some(Kind::Local(local)),
    }
}

/// Seconds, or the smaller units that phones, JavaScript and pandas write. Twelve digits are more
/// likely a date and a time than milliseconds before 2001.
fn unix(text: &str) -> Option<Kind> {
    let number = cells::number(text.as_bytes()).filter(|number| !(1e11..1e12).contains(number))?;
    let readings = [1.0, 1e3, 1e6, 1e9].map(|per_second| number / per_second);
    let seconds = readings.into_iter().find(|seconds| UNIX_SECONDS.contains(seconds))?;
    Time::from_unix_seconds(seconds).ok().map(|time| time.0).filter(|_| !is_date_in_digits(seconds))
}

/// Whether seconds that lie years ahead are rather a date with its hour, as `2026070108` is, or
/// with a short year and its minute, as `2607010830`.
fn is_date_in_digits(seconds: f64) -> bool {
    const YEAR_S: f64 = 366.0 * 86_400.0;
    seconds >= FIRST_DATE_IN_DIGITS && seconds > Timestamp::now().as_second() as f64 + YEAR_S && {
        let digits = (seconds as u64).to_string();
        let is_time = |digits: String| DateTime::strptime("%Y%m%d%H%M", digits).is_ok();
        seconds < 2.1e9 && is_time(format!("{digits}00")) || is_time(format!("20{digits}"))
    }
}

fn spelt(text: &str) -> Result<Option<Kind>, Error> {
    if (matches!(text.len(), 12 | 14) || text.len() == 10 && text.starts_with("20"))
        && text.bytes().all(|byte| byte.is_ascii_digit())
    {
        return Ok(iso(&format!("{}T{}", &text[..8], &text[8..])));
    }
    Ok(match spelling::read(text).map_err(Error::usage)? {
        (local, Some(offset)) => offset.to_timestamp(local).ok().map(Kind::Instant),
        (local, None) => Some(Kind::Local(local)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<Time>().map_or_else(|error| error.to_string(), |time| time.to_string())
    }

    #[test]
    fn times_as_people_write_them() {
        for text in [
            "2026-07-21T18:30",
            " 2026-07-21 18:30:00 ",
            "2026/07/21 18:30",
            "2026-7-21 6:30 PM",
            "21.07.2026 18:30",
            "7/21/2026, 6:30:00 PM",
            "21 Jul 2026 18:30",
            "Jul 21, 2026 18:30",
            "202607211830",
            "21-Jul-2026 18:30:00.000",
            "Tuesday, July 21st, 2026 at 6:30\u{202f}p.m.",
        ] {
            assert_eq!(read(text), "2026-07-21T18:30:00", "{text}");
        }
        for text in [
            "2026-07-21T18:30Z",
            "2026-07-21T20:30+02:00",
            "2026-07-21 18:30:00+00",
            "2026-07-21 18:30:00 UTC",
            "1784658600",
            "1784658600000",
            "1784658600000000000",
            "Tue, 21 Jul 2026 13:00:00 -0530",
            "2026/07/21 20:30 GMT+2",
        ] {
            assert_eq!(read(text), "2026-07-21T18:30:00Z", "{text}");
        }
    }

    #[test]
    fn digits_that_spell_a_date_are_no_unix_time() {
        assert_eq!(read("2096070108"), "2096-07-01T08:00:00");
        assert_eq!(read("2096079999"), "2036-06-03T04:26:39Z");
        assert_eq!(read("03.07.2026 8:30"), "2026-07-03T08:30:00");
        for text in ["2607010830", "2096070108300"] {
            assert!(read(text).starts_with("expected a date and a time"), "{text}");
        }
    }

    #[test]
    fn what_is_no_time_or_two_times_is_refused() {
        for text in ["", "08:30", "2026-07-01", "20260701", "2026-07-01 8:30 CST", "é:é"] {
            assert!(read(text).starts_with("expected a date and a time"), "{text}");
        }
        assert!(read("2026-02-30T08:00").contains("no such day"));
        assert!(read("21/7/26 8:30").contains("ambiguous"));
        assert!(
            read("01/07/2026 08:30").contains("day first (2026-07-01) or month first (2026-01-07)")
        );
    }
}
