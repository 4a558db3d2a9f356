//! Conditions of time, such as `Mo-Fr 07:00-09:00; PH off`, `Nov-Apr` and `sunset-sunrise`.
//!
//! The grammar is <https://wiki.openstreetmap.org/wiki/Key:opening_hours/specification>. The
//! `opening-hours` crate evaluates it, once the modules below have put a mapper's text into it.

mod rules;
mod selectors;
mod tokens;

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use chrono::{DateTime, FixedOffset, TimeDelta};
use compact_calendar::CompactCalendar;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use opening_hours::localization::{Coordinates, TzLocation};
use opening_hours::{Context, ContextHolidays, OpeningHours, RuleKind};
use route_graph::Point;
use rustc_hash::FxHashMap;

use crate::world::holidays::Holidays;
use crate::world::zone::zone_at;
pub(crate) use rules::is_list;

/// A longer condition is not read. OpenStreetMap's values have at most 255 characters.
pub const MAX_CONDITION_BYTES: usize = 1024;
/// The sun's times are those of a grid this fine, in 1e-7 degrees, and so good to two minutes.
const SUN_GRID: i32 = 5_000_000;
/// [`Hours::next_change`] looks no further ahead.
const HORIZON: SignedDuration = SignedDuration::from_hours(48);
const MOST_REMEMBERED: usize = 1 << 16;

/// What a condition needs to know of a place. Two are equal if every condition is the same at both.
#[derive(Clone, Debug)]
pub struct Site {
    point: Point,
    zone: TimeZone,
    /// Looked up when a condition first names them.
    holidays: OnceLock<Arc<Holidays>>,
}

impl Site {
    /// The site of `point`.
    pub fn new(point: Point) -> Self {
        Self { point, zone: zone_at(point), holidays: OnceLock::new() }
    }

    /// The same place, as if no day were a holiday.
    pub fn without_holidays(self) -> Self {
        Self { holidays: Arc::new(Holidays::none()).into(), ..self }
    }

    /// Its time zone.
    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    fn holidays(&self) -> &Holidays {
        self.holidays.get_or_init(|| Holidays::at(self.point))
    }

    fn cell(&self) -> [i32; 2] {
        [self.point.lat_e7, self.point.lon_e7].map(|units| units.div_euclid(SUN_GRID))
    }

    /// The local time, to the minute.
    fn local(&self, now: Timestamp) -> Option<DateTime<FixedOffset>> {
        let offset = FixedOffset::east_opt(self.zone.to_offset(now).seconds())?;
        let minute = DateTime::from_timestamp(now.as_second().div_euclid(60) * 60, 0)?;
        Some(minute.with_timezone(&offset))
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        (self.cell(), &self.zone) == (other.cell(), &other.zone)
            && self.holidays().region == other.holidays().region
    }
}

/// Why it is not certain whether a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It cannot be read, or it leaves the answer open.
    Unreadable,
    /// The day may or may not be a public holiday there.
    PublicHolidays,
    /// School holidays are not known.
    SchoolHolidays,
}

/// A condition that has been read.
#[derive(Clone, Debug)]
pub struct Hours(Arc<Reading>);

#[derive(Debug)]
struct Reading {
    /// For the north and the south, whose seasons differ: the parts between `||`.
    by_hemisphere: [Vec<OpeningHours>; 2],
    names_public_holidays: bool,
    names_school_holidays: bool,
    is_dated: bool,
    is_weekly: bool,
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
        if text.len() > MAX_CONDITION_BYTES {
            return None;
        }
        let (north, south) = (rules::fallbacks(text, false)?, rules::fallbacks(text, true)?);
        let parse = |parts: &[String]| -> Option<Vec<OpeningHours>> {
            parts.iter().map(|part| part.parse().ok()).collect()
        };
        let northern = parse(&north)?;
        let southern = if south == north { northern.clone() } else { parse(&south)? };
        let names = |word| north.iter().any(|part| part.contains(word));
        let words = || north.iter().flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
        let is_dated = words().any(|word| word.len() == 4 && word.parse::<u32>().is_ok());
        // Weekdays, holidays, hours and minutes all have two characters.
        let recurs = |word: &str| word.len() <= 2 || matches!(word, "open" | "off" | "unknown");
        Some(Self(Arc::new(Reading {
            is_dated,
            is_weekly: words().all(recurs) && !names("["),
            by_hemisphere: [northern, southern],
            names_public_holidays: names("PH"),
            names_school_holidays: names("SH"),
        })))
    }

    /// Whether it names a year, as the condition of road works does.
    pub fn is_dated(&self) -> bool {
        self.0.is_dated
    }

    /// Whether it is the same in every week that has no holiday.
    pub fn is_weekly(&self) -> bool {
        self.0.is_weekly
    }

    /// Whether it holds at `now`, or `None` if it leaves that open. No day is a school holiday.
    pub fn holds(&self, site: &Site, now: Timestamp) -> Option<bool> {
        self.holds_with(site, site.local(now)?, self.holidays(site))
    }

    /// Why [`Hours::holds`] may be wrong at `now`, if it may.
    pub fn doubt(&self, site: &Site, now: Timestamp) -> Option<Doubt> {
        let Some((holds, local)) = self.holds(site, now).zip(site.local(now)) else {
            return Some(Doubt::Unreadable);
        };
        let known = self.holidays(site);
        let differs = |public: CompactCalendar, school: CompactCalendar| {
            let holidays = ContextHolidays::new(public.into(), school.into());
            self.holds_with(site, local, holidays) != Some(holds)
        };
        // Hours run past midnight, and `PH -1 day` looks ahead.
        let today = local.date_naive();
        let days = || [today.pred_opt(), Some(today), today.succ_opt()].into_iter().flatten();
        let public = known.get_public();
        let flipped = |day| days().filter(|&d| public.contains(d) != (d == day)).collect();
        let mut doubtful =
            days().filter(|&day| self.0.names_public_holidays && site.holidays().is_doubtful(day));
        if doubtful.any(|day| differs(flipped(day), CompactCalendar::default())) {
            return Some(Doubt::PublicHolidays);
        }
        (self.0.names_school_holidays && differs(public.clone(), days().collect()))
            .then_some(Doubt::SchoolHolidays)
    }

    /// A time after `now` before which it neither starts nor ceases to hold.
    pub fn next_change(&self, site: &Site, now: Timestamp) -> Timestamp {
        let changes = site.local(now).into_iter().flat_map(|local| {
            let end = local + TimeDelta::seconds(HORIZON.as_secs());
            self.parts(site, local, self.holidays(site)).filter_map(move |part| {
                let period = part.iter_range(local, end).next()?;
                Timestamp::from_second(period.range.end.timestamp()).ok()
            })
        });
        let clocks_change = site.zone.following(now).next().map(|change| change.timestamp());
        let horizon = now.checked_add(HORIZON).unwrap_or(Timestamp::MAX);
        changes.chain(clocks_change).fold(horizon, Timestamp::min)
    }

    fn holidays(&self, site: &Site) -> ContextHolidays {
        static NONE: LazyLock<ContextHolidays> = LazyLock::new(ContextHolidays::default);
        if self.0.names_public_holidays { site.holidays().days.clone() } else { NONE.clone() }
    }

    fn holds_with(
        &self,
        site: &Site,
        local: DateTime<FixedOffset>,
        holidays: ContextHolidays,
    ) -> Option<bool> {
        let mut states = self.parts(site, local, holidays).map(|part| part.state(local).0);
        match states.find(|&state| state != RuleKind::Closed) {
            Some(RuleKind::Unknown) => None,
            state => Some(state.is_some()),
        }
    }

    fn parts(
        &self,
        site: &Site,
        local: DateTime<FixedOffset>,
        holidays: ContextHolidays,
    ) -> impl Iterator<Item = OpeningHours<TzLocation<FixedOffset>>> {
        let [lat, lon] =
            site.cell().map(|cell| (f64::from(cell) + 0.5) * f64::from(SUN_GRID) / 1e7);
        let mut place = TzLocation::new(*local.offset());
        if let Some(coordinates) = Coordinates::new(lat.min(90.0), lon.min(180.0)) {
            place = place.with_coords(coordinates);
        }
        self.0.by_hemisphere[usize::from(lat < 0.0)].iter().map(move |part| {
            let context: Context<_> = part.get_context().clone().with_locale(place.clone());
            part.clone().with_context(context.with_holidays(holidays.clone()))
        })
    }
}

#[cfg(test)]
mod tests;
