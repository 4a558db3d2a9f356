//! Dates and times, in their usual spellings.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use route_values::Error;

const LONGEST: usize = 80;
/// Unix seconds from 1973 to 2286. A smaller number is more likely a date or a duration.
const UNIX_SECONDS: std::ops::Range<f64> = 1e8..1e10;

/// Spellings that no reader could take in two ways.
const DATES: [&str; 7] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d-%b-%Y", "%d %B %Y", "%b %d %Y"];
const DAY_OR_MONTH_FIRST: [[&str; 2]; 3] =
    [["%d/%m/%Y", "%m/%d/%Y"], ["%d.%m.%Y", "%m.%d.%Y"], ["%d-%m-%Y", "%m-%d-%Y"]];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// A moment: an instant, or a local time whose zone is that of the place where it applies.
///
/// It parses from `2026-07-01T08:30` (local), `2026-07-01T08:30+02:00`, `2026-07-01 06:30Z`, Unix
/// seconds, `now`, and other spellings that can be read in only one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Local(DateTime),
    Instant(Timestamp),
}

impl Time {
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

    /// The instant that it is in a zone. A local time that the clocks skip counts as if they had
    /// not yet changed, and one that they repeat is its first occurrence.
    #[doc(hidden)]
    pub fn instant(self, zone: impl FnOnce() -> TimeZone) -> Timestamp {
        match self.0 {
            Kind::Instant(instant) => instant,
            Kind::Local(local) => zone().to_timestamp(local).expect("its year has been checked"),
        }
    }

    /// Leaves room for any journey before the calendar ends.
    fn checked(kind: Kind) -> Option<Self> {
        let year = match kind {
            Kind::Local(local) => local.year(),
            Kind::Instant(instant) => TimeZone::UTC.to_datetime(instant).year(),
        };
        (1900..3000).contains(&year).then_some(Self(kind))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Local(local) => local.fmt(f),
            Kind::Instant(instant) => instant.fmt(f),
        }
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("now") {
            return Ok(Self::now());
        }
        let kind = match iso(text).or_else(|| unix(text)) {
            None if text.len() <= LONGEST => spelt(text)?,
            kind => kind,
        };
        kind.and_then(Self::checked).ok_or_else(|| {
            Error::usage(
                "expected a date and a time, such as 2026-07-01T08:30 (local) or \
                 2026-07-01T06:30Z, or Unix seconds",
            )
        })
    }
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

/// Seconds, or the milliseconds that phones and JavaScript write.
fn unix(text: &str) -> Option<Kind> {
    let number = crate::cells::number(text.as_bytes())?;
    let seconds = [number, number / 1000.0].into_iter().find(|s| UNIX_SECONDS.contains(s))?;
    Time::from_unix_seconds(seconds).ok().map(|time| time.0)
}

fn spelt(text: &str) -> Result<Option<Kind>, Error> {
    let text = text.replace(", ", " ");
    let in_utc = [" UTC", " GMT", "Z"].iter().find_map(|zone| text.strip_suffix(zone));
    let read = |date: &str| {
        let mut formats =
            CLOCKS.iter().flat_map(|clock| [" ", "T"].map(|gap| format!("{date}{gap}{clock}")));
        let parse =
            |format| strtime::parse(format, in_utc.unwrap_or(&text)).ok()?.to_datetime().ok();
        formats.find_map(parse).filter(|local| local.year() >= 1900)
    };
    let mut local = DATES.into_iter().find_map(read);
    for formats in DAY_OR_MONTH_FIRST {
        match formats.map(read) {
            [Some(one), Some(other)] if one != other => {
                let [one, other] = [one, other].map(|local| local.date());
                return Err(Error::usage(format_args!(
                    "the date is ambiguous: it may be day first ({one}) or month first ({other}); \
                     write the year first"
                )));
            }
            [one, other] => local = local.or(one).or(other),
        }
    }
    Ok(match in_utc {
        Some(_) => {
            local.and_then(|local| TimeZone::UTC.to_timestamp(local).ok()).map(Kind::Instant)
        }
        None => local.map(Kind::Local),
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
        ] {
            assert_eq!(read(text), "2026-07-21T18:30:00Z", "{text}");
        }
    }

    #[test]
    fn what_is_no_time_or_two_times_is_refused() {
        for text in ["", "08:30", "2026-07-01", "20260701", "2026-02-30T08:00", "1/7/26 8:30"] {
            assert!(read(text).starts_with("expected a date and a time"), "{text}");
        }
        assert!(
            read("01/07/2026 08:30").contains("day first (2026-07-01) or month first (2026-01-07)")
        );
    }
}
