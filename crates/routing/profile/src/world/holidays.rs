//! The public holidays of a place: the table in `holidays.txt`, whose head explains its notation.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use chrono::{Datelike, NaiveDate, TimeDelta};
use compact_calendar::CompactCalendar;
use opening_hours::ContextHolidays;
use route_graph::Point;
use rustc_hash::FxHashMap;

use crate::world::regions::regions_at;

const TABLE: &str = include_str!("../../holidays.txt");
/// The years for which the table is complete. In others, only its yearly rules are known.
const KNOWN_YEARS: RangeInclusive<i32> = 2025..=2035;
const YEARS: RangeInclusive<i32> = 2000..=2099;
/// The outlines of regions may be wrong by this many degrees of latitude, which is 2 km.
const OUTLINE_ERROR: f64 = 0.018;

/// The code of a row, and whether a place may in truth belong to a neighbouring one.
type Region = (&'static str, bool);

#[derive(Debug)]
pub struct Holidays {
    pub region: Region,
    pub days: ContextHolidays,
    /// The days that may or may not be holidays. `None` if any may.
    doubtful: Option<CompactCalendar>,
}

impl Holidays {
    pub fn none() -> Self {
        let doubtful = Some(CompactCalendar::default());
        Self { region: ("none", false), days: ContextHolidays::default(), doubtful }
    }

    pub fn at(point: Point) -> Arc<Self> {
        static KNOWN: LazyLock<Mutex<FxHashMap<Region, Arc<Holidays>>>> =
            LazyLock::new(Mutex::default);
        let code_at = |point| regions_at(point).into_iter().find(|code| ROWS.contains_key(code));
        let code = code_at(point).unwrap_or_default();
        let is_near_border =
            [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.5), (0.0, -1.5)].into_iter().any(|(north, east)| {
                let lat = (point.lat() + north * OUTLINE_ERROR).clamp(-90.0, 90.0);
                let lon = (point.lon() + east * OUTLINE_ERROR).clamp(-180.0, 180.0);
                code_at(Point::from_degrees(lat, lon))
                    .is_some_and(|other| other != code && other.get(..2) == code.get(..2))
            });
        let region = (code, is_near_border);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(region).or_insert_with(|| Arc::new(Self::of(region))).clone()
    }

    fn of(region @ (code, is_near_border): Region) -> Self {
        let country = code.get(..2).unwrap_or_default();
        let days = calendar(&[country, code]);
        let mut doubtful = vec![format!("{code}?")];
        // A place whose region is unknown may have the holidays of any. In France, only the regions
        // with more holidays than the rest have rows.
        if is_near_border || (code == country && code != "FR") {
            let regions = ROWS.keys().filter(|other| other.starts_with(country));
            doubtful
                .extend(regions.filter(|&&other| other != country).map(|code| code.to_string()));
        }
        let doubtful = ROWS.contains_key(code).then(|| calendar(&doubtful));
        Self { region, days: ContextHolidays::new(days.into(), Arc::default()), doubtful }
    }

    pub fn is_doubtful(&self, day: NaiveDate) -> bool {
        let is_listed = self.doubtful.as_ref().is_none_or(|doubtful| doubtful.contains(day));
        is_listed || !(KNOWN_YEARS.contains(&day.year()) || self.days.get_public().contains(day))
    }
}

static ROWS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = TABLE.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once(' ').unwrap_or((line, ""))).collect()
});

fn calendar(codes: &[impl AsRef<str>]) -> CompactCalendar {
    let rows = codes.iter().filter_map(|code| ROWS.get(code.as_ref()));
    let mut calendar = CompactCalendar::default();
    for row in rows {
        let mut years = YEARS;
        for word in row.split_whitespace() {
            match word.strip_suffix(':').and_then(|year| year.parse().ok()) {
                Some(year) => years = year..=year,
                None => years.clone().filter_map(|year| day(word, year)).for_each(|day| {
                    calendar.insert(day);
                }),
            }
        }
    }
    calendar
}

/// The day that one word of the table stands for in `year`.
fn day(word: &str, year: i32) -> Option<NaiveDate> {
    let after = |day: NaiveDate, days| day.checked_add_signed(TimeDelta::days(days));
    if let Some((weekday, from)) = word.split_once('>') {
        let from = day(from, year)?;
        let weekday: chrono::Weekday = weekday.parse().ok()?;
        return after(from, weekday.days_since(from.weekday()).into());
    }
    match word.split_at_checked(1)? {
        ("E", days) => after(easter(year)?, days.parse().ok()?),
        ("O", days) => after(orthodox_easter(year)?, days.parse().ok()?),
        _ => word.parse().ok().and_then(|n: u32| NaiveDate::from_ymd_opt(year, n / 100, n % 100)),
    }
}

/// By Gauss's method, with the constants for 1900 to 2099.
fn easter(year: i32) -> Option<NaiveDate> {
    let moon = (19 * (year % 19) + 24) % 30;
    let moon = moon - i32::from(moon == 29 || (moon == 28 && year % 19 > 10));
    sunday_after_full_moon(year, moon)
}

/// The Julian calendar's, which is 13 days behind from 1900 to 2099.
fn orthodox_easter(year: i32) -> Option<NaiveDate> {
    sunday_after_full_moon(year, (19 * (year % 19) + 15) % 30 + 13)
}

fn sunday_after_full_moon(year: i32, days_after_equinox: i32) -> Option<NaiveDate> {
    let moon = NaiveDate::from_ymd_opt(year, 3, 21)? + TimeDelta::days(days_after_equinox.into());
    Some(moon + TimeDelta::days(7 - i64::from(moon.weekday().num_days_from_sunday())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_the_table_is_a_day_or_a_year() {
        for (code, row) in ROWS.iter() {
            for word in row.split_whitespace().filter(|word| !word.ends_with(':')) {
                assert!(day(word, 2028).is_some(), "{code}: {word}");
            }
        }
        assert!(TABLE.contains(&format!("{} to {}", KNOWN_YEARS.start(), KNOWN_YEARS.end())));
    }

    #[test]
    fn easter_is_right_in_its_exceptional_years_too() {
        let western = ["2000-04-23", "2008-03-23", "2038-04-25", "2049-04-18", "2076-04-19"];
        let eastern = ["2010-04-04", "2024-05-05", "2027-05-02"];
        for (word, dates) in [("E+0", &western[..]), ("O+0", &eastern)] {
            for date in dates.iter().map(|date| date.parse::<NaiveDate>().unwrap()) {
                assert_eq!(day(word, date.year()), Some(date));
            }
        }
    }
}
