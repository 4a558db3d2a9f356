//! An ordinary working day: Monday to Friday from 07:00 to 19:00, all the year round, and no holiday.
//!
//! A condition is sampled in each quarter of an hour of 25 such days, which are spread evenly over
//! the weekdays and the seasons.

use std::sync::{LazyLock, Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};
use jiff::civil::{Date, Weekday, date};
use jiff::{SignedDuration, Timestamp, ToSpan};
use rustc_hash::FxHashMap;

use crate::world::{Hours, Site};

const DAYS: usize = 25;
const WEEKDAYS: usize = 5;
const QUARTERS: usize = 48;
pub(crate) const SAMPLES: usize = DAYS * QUARTERS;
const WHOLE_DAY: u64 = (1 << QUARTERS) - 1;
const QUARTER: SignedDuration = SignedDuration::from_mins(15);
/// Any year would do.
const FIRST_MONDAY: Date = date(2026, 1, 5);
const MOST_REMEMBERED: usize = 1 << 16;

/// For how much of an ordinary working day a road, a gate or a turn is closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Downtime(u8);

impl Downtime {
    pub const NONE: Self = Self(0);
    /// For more than half of it.
    pub const MOST: Self = Self(100);

    pub(crate) fn of_samples(count: usize) -> Self {
        Self((count * 100).div_ceil(SAMPLES) as u8)
    }

    /// Up to 50, unless it is [`Downtime::MOST`].
    pub fn percent(self) -> u32 {
        self.0.into()
    }
}

/// When a condition holds, or when it fails to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Samples {
    /// For each day, a bit for each quarter of an hour.
    days: [u64; DAYS],
    /// Whether it is ever false, and ever true. Nights and weekends count too.
    pub is_ever: [bool; 2],
}

impl Samples {
    /// Of a condition that cannot be read.
    pub const NEVER: Self = Self { days: [0; DAYS], is_ever: [true, false] };

    #[inline]
    pub fn has(&self, sample: usize) -> bool {
        self.days[sample / QUARTERS] >> (sample % QUARTERS) & 1 == 1
    }

    /// When `hours.holds` is `wanted`. A condition with dates counts as it does on the day of
    /// `now`, and with no `now` as one that is over.
    pub fn of(text: &str, hours: &Hours, wanted: bool, site: Site, now: Option<Timestamp>) -> Self {
        let condition = Condition { hours, wanted, site: site.without_holidays() };
        if hours.is_dated() {
            return condition.dated(now);
        }
        // Many objects share a condition, and sampling one takes as long as many routes.
        type Known = FxHashMap<(String, bool), Vec<(Site, Samples)>>;
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        let sites = known.entry((text.into(), wanted)).or_default();
        let found = sites.iter().find(|(site, _)| *site == condition.site).map(|found| found.1);
        found.unwrap_or_else(|| {
            let samples = condition.recurring(if hours.is_weekly() { WEEKDAYS } else { DAYS });
            sites.push((condition.site, samples));
            samples
        })
    }
}

struct Condition<'a> {
    hours: &'a Hours,
    wanted: bool,
    site: Site,
}

impl Condition<'_> {
    fn is_true(&self, now: Timestamp) -> bool {
        self.hours.holds(&self.site, now) == Some(self.wanted)
    }

    /// The middle of the day's first quarter of an hour.
    fn morning(&self, day: Date) -> Timestamp {
        self.site.zone().to_timestamp(day.at(7, 7, 0, 0)).expect("the day is within the calendar")
    }

    fn on(&self, day: Date) -> u64 {
        let (mut now, mut bits) = (self.morning(day), 0);
        let (mut is_true, mut steady_until) = (false, now);
        for quarter in 0..QUARTERS {
            if now >= steady_until {
                (is_true, steady_until) =
                    (self.is_true(now), self.hours.next_change(&self.site, now));
            }
            (now, bits) = (now + QUARTER, bits | u64::from(is_true) << quarter);
        }
        bits
    }

    /// Whether it is `value` at any time in the three days from the morning of `day`.
    fn comes_to_be(&self, value: bool, day: Date) -> bool {
        let (start, end) = (self.morning(day), self.morning(day + 3.days()));
        let next = |&now: &Timestamp| Some(self.hours.next_change(&self.site, now));
        let changes = std::iter::successors(Some(start), next);
        changes.take_while(|&now| now < end).any(|now| self.is_true(now) == value)
    }

    /// Looks at the first `count` of the days, and takes the rest to repeat them.
    fn recurring(&self, count: usize) -> Samples {
        let day = |index: usize| FIRST_MONDAY + ((index * 52 / DAYS * 7 + index % 5) as i64).days();
        let seen = Vec::from_iter((0..count).map(|index| self.on(day(index))));
        let is_ever = [(false, WHOLE_DAY), (true, 0)].map(|(value, never)| {
            seen.iter().any(|&bits| bits != never)
                || (0..count).any(|index| self.comes_to_be(value, day(index)))
        });
        Samples { days: std::array::from_fn(|index| seen[index % count]), is_ever }
    }

    /// Works that pause at the weekend still count on a Sunday.
    fn dated(&self, now: Option<Timestamp>) -> Samples {
        let when_over = if self.wanted { 0 } else { WHOLE_DAY };
        let bits = now.map_or(when_over, |now| {
            let today = self.site.zone().to_datetime(now).date();
            match (self.on(today), today.weekday()) {
                (bits, Weekday::Saturday | Weekday::Sunday) if bits == when_over => {
                    today.nth_weekday(1, Weekday::Monday).map_or(bits, |monday| self.on(monday))
                }
                (bits, _) => bits,
            }
        });
        let is_ever = [bits & when_over != WHOLE_DAY, bits | when_over != 0];
        Samples { days: [bits; DAYS], is_ever }
    }
}

#[cfg(test)]
mod tests {
    use route_graph::Point;

    use super::*;

    fn samples(text: &str, now: Option<&str>) -> Samples {
        let (hours, site) =
            (Hours::parse(text).unwrap(), Site::new(Point::from_degrees(48.1, 11.6)));
        Samples::of(text, &hours, true, site, now.map(|now| now.parse().unwrap()))
    }

    fn percent(text: &str, now: Option<&str>) -> usize {
        let samples = samples(text, now);
        (0..SAMPLES).filter(|&sample| samples.has(sample)).count() * 100 / SAMPLES
    }

    #[test]
    fn a_condition_has_its_share_of_the_working_days_of_a_year() {
        let shares = [
            ("06:00-22:00", 100),
            ("22:00-06:00", 0),
            ("Mo-Fr 07:00-10:00; PH off", 25),
            ("Sa,Su,PH", 0),
            ("We", 20),
            ("Oct-May", 68),
            ("Jul-Aug 07:00-13:00", 8),
        ];
        for (text, share) in shares {
            assert_eq!(percent(text, None), share, "{text}");
        }
    }

    #[test]
    fn dated_works_count_while_they_last() {
        let text = "2027 Mar 01-2027 Mar 31 Mo-Fr";
        let days = ["2027-02-26", "2027-03-03", "2027-03-07", "2027-04-01"];
        let shares = days.map(|day| percent(text, Some(&format!("{day}T12:00Z"))));
        assert_eq!((shares, percent(text, None)), ([0, 100, 100, 0], 0));
    }

    #[test]
    fn nights_and_weekends_show_whether_it_ever_changes() {
        let is_ever = ["06:00-22:00", "Su", "24/7", "off"].map(|text| samples(text, None).is_ever);
        assert_eq!(is_ever, [[true, true], [true, true], [false, true], [true, false]]);
    }
}
