//! Clock times, spans of them and lengths of time, as they stand in cells.

use route_vrp::{HOUR, SECOND, Time};

use crate::cells::{self, excerpt};
use crate::dates::Dates;
use crate::time;

const MINUTE: Time = 60 * SECOND;
/// A shift that runs past midnight ends at 25:00 or later.
const HOURS: Time = 48;
const LONGEST: Time = 1000 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moment {
    /// What the clock shows, on the plan's date.
    OfDay(Time),
    Dated(time::Time),
}

/// `8:30`, `8.30`, `8h30`, `0830`, `8:30 pm`, `8`, a spreadsheet's fraction of a day, or a date and time.
pub(crate) fn moment(cell: &[u8], dates: &Dates) -> Result<Moment, String> {
    let text = cells::text(cell)?.trim().to_lowercase();
    if let Some(time) = of_day(&text) {
        return Ok(Moment::OfDay(time));
    }
    let has_date = text.matches(['-', '/', '.', ' ']).count() >= 2
        || text.len() >= 10
        || cells::number(cell)
            .is_some_and(|days| days.fract() > 0.0 && time::SERIAL_DAYS.contains(&days));
    match has_date {
        true => cells::time(&dates.in_iso(cell)?).map(Moment::Dated),
        false => Err(format!("{} is no clock time, such as 08:30", excerpt(cell))),
    }
}

fn of_day(text: &str) -> Option<Time> {
    let halves = [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)];
    let half = halves.into_iter().find_map(|(word, hours)| Some((text.strip_suffix(word)?, hours)));
    let digits =
        half.map_or(text, |half| half.0).trim_end_matches("uhr").trim().trim_end_matches('h');
    let parts = Vec::from_iter(digits.trim_end().split([':', '.', ',', 'h']));
    if !parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return None;
    }
    let (hours, rest) = match parts[..] {
        ["0", fraction] if !digits.contains([':', 'h']) => {
            // `0.30` may be half past midnight, or a fraction that has been rounded.
            let is_sure = fraction.len() != 2 || ["00", "25", "50", "75"].contains(&fraction);
            let days = cells::number(digits.as_bytes()).filter(|_| is_sure)?;
            return Some((days * 86_400.0).round() as Time * SECOND);
        }
        [both] if both.len() == 4 => (&both[..2], vec![&both[2..]]),
        [hours, ref rest @ ..] if hours.len() <= 2 && rest.len() <= 2 => (hours, rest.to_vec()),
        _ => return None,
    };
    let hours = match (hours.parse::<Time>().ok()?, half) {
        (hours @ 1..=12, Some((_, added))) => hours % 12 + added,
        (hours @ ..HOURS, None) => hours,
        _ => return None,
    };
    rest.iter().zip([MINUTE, SECOND]).try_fold(hours * HOUR, |time, (part, unit)| {
        Some(
            time + unit
                * part.parse::<Time>().ok().filter(|&count| count < 60 && part.len() == 2)?,
        )
    })
}

/// Spans such as `08:00-12:00; 14:00 to 17:00`.
pub(crate) fn spans(cell: &[u8], dates: &Dates) -> Result<Vec<[Moment; 2]>, String> {
    let span = |text: &str| {
        let ends =
            ["-", "–", "—", " to ", " bis "].into_iter().find_map(|mark| text.split_once(mark));
        let (from, to) =
            ends.ok_or_else(|| format!("{} is no span, such as 08:00-12:00", excerpt(cell)))?;
        let [from, to] = [moment(from.as_bytes(), dates)?, moment(to.as_bytes(), dates)?];
        // In `2-4 pm` the last word is meant for both.
        let shares_half = text.to_lowercase().matches('m').count() == 1;
        Ok(match [from, to] {
            [Moment::OfDay(open), Moment::OfDay(close)]
                if shares_half && open + 12 * HOUR <= close =>
            {
                [Moment::OfDay(open + 12 * HOUR), to]
            }
            ends => ends,
        })
    };
    cells::text(cell)?
        .split([';', ',', '|'])
        .filter(|text| !text.trim().is_empty())
        .map(span)
        .collect()
}

/// How long a word such as `min` is.
pub(crate) fn unit(word: &str) -> Option<Time> {
    match word {
        "s" | "sec" | "secs" | "seconds" => Some(SECOND),
        "m" | "min" | "mins" | "minute" | "minutes" | "minuten" => Some(MINUTE),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(HOUR),
        _ => None,
    }
}

/// A number of the column's units, which are minutes unless it names others, or `5 min` or `0:05`.
pub(crate) fn length(cell: &[u8], own_unit: Option<Time>, decimal: char) -> Result<Time, String> {
    let text = cells::text(cell)?.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" => Some(own_unit.unwrap_or(MINUTE)),
        word => unit(word),
    };
    let time = match unit {
        _ if text.contains(':') => of_day(&text),
        Some(unit) if !number.is_empty() => {
            let seconds = cells::quantity(number.as_bytes(), decimal)? * (unit / SECOND) as f64;
            Some((seconds.round() as Time).saturating_mul(SECOND))
        }
        _ => None,
    };
    let time = time.filter(|&time| time <= LONGEST);
    time.ok_or_else(|| {
        format!("{} is no length of time of up to 1000 hours, such as 5 min", excerpt(cell))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(cell: &[u8]) -> Result<Moment, String> {
        super::moment(cell, &Dates::default())
    }

    #[test]
    fn clock_times_as_people_write_them() {
        let evening = Ok(Moment::OfDay(18 * HOUR + 30 * MINUTE));
        for text in
            ["18:30", "18:30:00", "18.30", "18h30", "1830", "6:30 PM", "18:30 Uhr", "0.770833"]
        {
            assert_eq!(moment(text.as_bytes()), evening, "{text}");
        }
        for (text, hours) in [
            ("8", 8),
            ("8am", 8),
            ("12 am", 0),
            ("12pm", 12),
            ("24:00", 24),
            ("0.5", 12),
            ("0.25", 6),
            ("0,75", 18),
        ] {
            assert_eq!(moment(text.as_bytes()), Ok(Moment::OfDay(hours * HOUR)), "{text}");
        }
        for text in ["8.5", "0.30", "480", "8:75", "13 pm", "48:00", "soon", "-1", "é:é"] {
            assert!(moment(text.as_bytes()).is_err(), "{text}");
        }
        assert!(matches!(moment(b"2026-07-01 08:30"), Ok(Moment::Dated(_))));
    }

    #[test]
    fn spans_and_lengths() {
        let dates = &Dates::default();
        let hours = |open, close| [open, close].map(|hour: Time| Moment::OfDay(hour * HOUR));
        assert_eq!(spans(b"8-12; 14:00 to 17:00", dates), Ok(vec![hours(8, 12), hours(14, 17)]));
        assert_eq!(spans(b"2-4 pm, 9-1pm", dates), Ok(vec![hours(14, 16), hours(9, 13)]));
        for text in ["7.5", "7,5", "7.5 min", "450s", "0:07:30", "0.125 h"] {
            assert_eq!(length(text.as_bytes(), None, '.'), Ok(450 * SECOND), "{text}");
        }
        assert!(
            ["-1", "long", "1e30"].iter().all(|text| length(text.as_bytes(), None, '.').is_err())
        );
    }
}
