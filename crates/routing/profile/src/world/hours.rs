//! Conditions of time, such as `Mo-Fr 07:00-09:00; PH off`, `Nov-Apr` and `sunset-sunrise`.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use chrono::{DateTime, FixedOffset, TimeDelta};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use opening_hours::localization::{self, Coordinates, TzLocation};
use opening_hours::{Context, OpeningHours, RuleKind};
use route_graph::Point;
use rustc_hash::FxHashMap;

use crate::world::country::Country;
use crate::world::spelling;
use crate::world::zone::zone_at;

/// A longer condition is not read. OpenStreetMap's values have at most 255 characters.
pub const MAX_CONDITION_BYTES: usize = 1024;
/// The sun's times are those of a grid this fine, in 1e-7 degrees, and so good to two minutes.
const SUN_GRID: i32 = 5_000_000;
/// [`Hours::next_change`] looks no further ahead.
const HORIZON: SignedDuration = SignedDuration::from_hours(48);
const MOST_REMEMBERED: usize = 1 << 16;

/// What a condition needs to know of a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    zone: TimeZone,
    country: Country,
    cell: [i32; 2],
}

impl Site {
    /// The site of `point`, which lies in `country`.
    pub fn new(point: Point, country: Country) -> Self {
        let cell = [point.lat_e7, point.lon_e7].map(|units| units.div_euclid(SUN_GRID));
        Self { zone: zone_at(point), country, cell }
    }
}

/// A condition that has been read, as it is in the north and in the south.
#[derive(Clone, Debug)]
pub struct Hours(Arc<Reading>);

#[derive(Debug)]
struct Reading {
    by_hemisphere: [OpeningHours; 2],
    has_holidays: bool,
}

impl Hours {
    /// `None` if the text is no condition of time.
    pub fn parse(text: &str) -> Option<Self> {
        // Each request reads the same few conditions, and reading one takes as long as a route.
        static KNOWN: LazyLock<Mutex<FxHashMap<String, Option<Hours>>>> =
            LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        known.entry(text.into()).or_insert_with(|| Self::read(text)).clone()
    }

    fn read(text: &str) -> Option<Self> {
        // A comment in quotes says what no program can know.
        if text.len() > MAX_CONDITION_BYTES || text.contains('"') {
            return None;
        }
        let [north, south] = [false, true].map(|is_southern| spelling::standard(text, is_southern));
        let northern: OpeningHours = north.parse().ok()?;
        let southern = if south == north { northern.clone() } else { south.parse().ok()? };
        let has_holidays = text.contains("PH");
        Some(Self(Arc::new(Reading { by_hemisphere: [northern, southern], has_holidays })))
    }

    /// Whether it holds at `now`, or `None` if it leaves that open.
    pub fn holds(&self, site: &Site, now: Timestamp) -> Option<bool> {
        let (hours, local) = self.at(site, now)?;
        match hours.state(local).0 {
            RuleKind::Open => Some(true),
            RuleKind::Closed => Some(false),
            RuleKind::Unknown => None,
        }
    }

    /// A time after `now` before which it neither starts nor ceases to hold.
    pub fn next_change(&self, site: &Site, now: Timestamp) -> Timestamp {
        let change = self.at(site, now).and_then(|(hours, local)| {
            let period =
                hours.iter_range(local, local + TimeDelta::seconds(HORIZON.as_secs())).next()?;
            Timestamp::from_second(period.range.end.timestamp()).ok()
        });
        let clocks_change = site.zone.following(now).next().map(|change| change.timestamp());
        let horizon = now.checked_add(HORIZON).unwrap_or(Timestamp::MAX);
        change.into_iter().chain(clocks_change).fold(horizon, Timestamp::min)
    }

    fn at(
        &self,
        site: &Site,
        now: Timestamp,
    ) -> Option<(OpeningHours<TzLocation<FixedOffset>>, DateTime<FixedOffset>)> {
        let offset = FixedOffset::east_opt(site.zone.to_offset(now).seconds())?;
        let [lat, lon] = site.cell.map(|cell| (f64::from(cell) + 0.5) * f64::from(SUN_GRID) / 1e7);
        let place = Coordinates::new(lat.min(90.0), lon.min(180.0))?;
        let hours = self.0.by_hemisphere[usize::from(lat < 0.0)].clone();
        let mut context: Context<_> =
            hours.get_context().clone().with_locale(TzLocation::new(offset).with_coords(place));
        if self.0.has_holidays
            && let Ok(country) = site.country.code().parse::<localization::Country>()
        {
            context = context.with_holidays(country.holidays());
        }
        let minute = DateTime::from_timestamp(now.as_second().div_euclid(60) * 60, 0)?;
        Some((hours.with_context(context), minute.with_timezone(&offset)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::borders::country_at;

    fn site(lat: i32, lon: i32) -> Site {
        let point = Point { lat_e7: lat * 10_000_000, lon_e7: lon * 10_000_000 };
        Site::new(point, country_at(point))
    }

    fn local(site: &Site, time: &str) -> Timestamp {
        site.zone.to_timestamp(time.parse().unwrap()).unwrap()
    }

    #[test]
    fn conditions_hold_in_local_time_however_they_are_spelt() {
        // 1 July 2026 is a Wednesday.
        let table = [
            ("Mo-Fr 07:00-09:30", "2026-07-01T09:29", "2026-07-01T09:30"),
            ("Monday – Friday 7:00 - 9:30", "2026-01-07T07:00", "2026-07-04T08:00"),
            ("mon-fri 07:00-09:00,Sat 10:00-12:00", "2026-07-04T11:00", "2026-07-04T08:00"),
            ("07:00-09:00; 16:00-18:00", "2026-07-01T08:00", "2026-07-01T12:00"),
            ("Mo-Fr 07:00-09:00; Mo-Fr 16:00-18:00", "2026-07-01T08:00", "2026-07-04T17:00"),
            ("Mo-Sa 08:00-20:00; We 08:00-12:00", "2026-07-02T14:00", "2026-07-01T14:00"),
            ("Fr 22:00-06:00", "2026-07-04T05:00", "2026-07-03T05:00"),
            ("Nov-Apr", "2027-01-15T11:00", "2026-07-15T11:00"),
            ("October 15-May 15", "2027-05-15T23:00", "2026-10-14T23:00"),
            ("15 Oct - 15 May", "2027-05-15T23:00", "2026-10-14T23:00"),
            ("2026 Jun 01-2026 Aug 31", "2026-07-01T12:00", "2027-07-01T12:00"),
            ("2026-06-01 - 2026-08-31", "2026-07-01T12:00", "2027-07-01T12:00"),
            ("winter", "2027-01-15T11:00", "2026-07-15T11:00"),
            ("Mo-Fr 07:00-18:00; PH off", "2026-04-30T08:00", "2026-05-01T08:00"),
            ("Su,PH", "2026-10-03T12:00", "2026-10-10T12:00"),
            ("sunset-sunrise", "2026-12-21T17:00", "2026-06-21T20:30"),
        ];
        let munich = site(48, 11);
        for (text, inside, outside) in table {
            let hours = Hours::parse(text).unwrap_or_else(|| panic!("{text} is not read"));
            let holds = [inside, outside].map(|time| hours.holds(&munich, local(&munich, time)));
            assert_eq!(holds, [Some(true), Some(false)], "{text}");
        }
        let otago = site(-45, 169);
        let july = local(&otago, "2026-07-15T11:00");
        assert_eq!(Hours::parse("winter").unwrap().holds(&otago, july), Some(true));
        for text in ["", "snow", "when the flag is up", "\"by appointment\"", "25:99-26:00", "é:é"]
        {
            assert!(Hours::parse(text).is_none(), "{text}");
        }
    }

    #[test]
    fn nothing_changes_before_the_next_change_even_as_the_clocks_do() {
        let munich = site(48, 11);
        for text in ["Su 01:30-05:00", "Mo-Sa 22:00-06:00", "sunset-sunrise", "Nov-Apr"] {
            let (hours, start) = (Hours::parse(text).unwrap(), local(&munich, "2026-03-28T20:00"));
            let mut steady = (hours.holds(&munich, start), hours.next_change(&munich, start));
            for now in (0..1000).map(|minutes| start + SignedDuration::from_mins(minutes)) {
                if now >= steady.1 {
                    steady = (hours.holds(&munich, now), hours.next_change(&munich, now));
                }
                assert!(hours.holds(&munich, now) == steady.0 && steady.1 > now, "{text}: {now}");
            }
        }
    }
}
