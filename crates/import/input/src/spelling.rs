//! Dates and times that are not in ISO 8601.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::Offset;

pub(crate) const EXPECTED: &str = "expected a date and a time, such as 2026-07-01T08:30 (local) \
    or 2026-07-01T06:30Z, or Unix seconds";
const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// A date, a time of day, and perhaps an offset from UTC.
pub(crate) fn read(text: &str) -> Result<(DateTime, Option<Offset>), String> {
    let text = text.to_ascii_lowercase();
    let colon = text.find(':').ok_or(EXPECTED)?;
    let hours = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let (day, clock) = text.split_at(hours);
    let (time, offset) = time(clock).ok_or(EXPECTED)?;
    Ok((date(day)?.to_datetime(time), offset))
}

/// Which of `names`, from 1, a word is or abbreviates.
fn among(names: &str, word: &str) -> Option<i16> {
    let fits = |name: &str| word.len() >= 3 && name.starts_with(word);
    names.split(' ').position(fits).map(|index| index as i16 + 1)
}

pub(crate) fn date(text: &str) -> Result<Date, String> {
    let (mut numbers, mut named_month) = (Vec::new(), None);
    let words = text.split(|c: char| c.is_whitespace() || "-/.,_".contains(c));
    for word in words.filter(|word| !matches!(*word, "" | "at" | "of" | "t")) {
        let endings = ["st", "nd", "rd", "th", "t"].into_iter();
        let digits = endings.filter_map(|ending| word.strip_suffix(ending)).next().unwrap_or(word);
        match (digits.parse::<i16>(), among(MONTHS, word), among(WEEKDAYS, word)) {
            (Ok(number), ..) => numbers.push(number),
            (_, Some(month), _) if named_month.is_none() => named_month = Some(month),
            (.., Some(_)) => {}
            _ => return Err(EXPECTED.into()),
        }
    }
    let (year, month, day) = match (&numbers[..], named_month) {
        (&[year @ 1000..10_000, day] | &[day, year @ 1000..10_000], Some(month)) => {
            (year, month, day)
        }
        (&[year @ 1000..10_000, month, day], None) => (year, month, day),
        (&[day, month, year @ 1000..10_000], None) if day > 12 || day == month => {
            (year, month, day)
        }
        (&[month, day @ 13..32, year @ 1000..10_000], None) => (year, month, day),
        // Those who write dates with dots put the day first.
        (&[day, month, year @ 1000..10_000], None) if text.matches('.').count() >= 2 => {
            (year, month, day)
        }
        (&[first, second, year @ 1000..10_000], None) => {
            return Err(format!(
                "the date is ambiguous: it may be day first ({year}-{second:02}-{first:02}) or \
                 month first ({year}-{first:02}-{second:02}); write the year first"
            ));
        }
        (&[_, _, _], None) | (&[_, _], Some(_)) => {
            return Err(
                "the date is ambiguous: write the year first and in full, as in 2026-07-01".into(),
            );
        }
        _ => return Err(EXPECTED.into()),
    };
    let parts = i8::try_from(month).ok().zip(i8::try_from(day).ok());
    let date = parts.and_then(|(month, day)| Date::new(year, month, day).ok());
    date.ok_or_else(|| "the calendar has no such day".into())
}

/// `8:30`, perhaps with seconds, `pm` and an offset.
pub(crate) fn time(text: &str) -> Option<(Time, Option<Offset>)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c));
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let padding = if digits.find(':') == Some(1) { "0" } else { "" };
    let mut time: Time = format!("{padding}{digits}").parse().ok()?;
    let mut rest = rest.trim_start();
    for (half, hours) in [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)] {
        if let Some(after) = rest.strip_prefix(half).filter(|_| time.hour() <= 12) {
            time = time.with().hour(time.hour() % 12 + hours).build().ok()?;
            rest = after.trim_start();
        }
    }
    if rest.is_empty() {
        return Some((time, None));
    }
    let shift = ["utc", "gmt", "z"].into_iter().find_map(|name| rest.strip_prefix(name));
    Some((time, Some(offset(shift.unwrap_or(rest).trim_start())?)))
}

/// `+2`, `-05:30` or `+0200`. No text is UTC.
pub(crate) fn offset(text: &str) -> Option<Offset> {
    if text.is_empty() {
        return Some(Offset::UTC);
    }
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    let number = i32::from(digits.parse::<u16>().ok()?);
    let (hours, minutes) =
        if digits.len() > 2 { (number / 100, number % 100) } else { (number, 0) };
    let seconds = (hours * 60 + minutes) * if text.starts_with('-') { -60 } else { 60 };
    Offset::from_seconds(seconds).ok().filter(|_| minutes < 60)
}
