//! A journey's time: when it starts, and which levels of traffic it meets.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::traffic::model::Model;
use crate::traffic::week::LEVELS;

const HOUR_MS: u32 = 3_600_000;
/// Every level of a model comes round within a week.
const WEEK_HOURS: usize = 7 * 24;

/// A set of levels of traffic, one bit each. The empty set stands for empty roads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels(pub u8);

impl Levels {
    /// How many sets there are.
    pub const COUNT: usize = 1 << LEVELS;
    /// Empty roads.
    pub const FREE: Self = Self(0);

    /// Its levels, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let without_lowest = |bits: &u8| Some(bits & bits.wrapping_sub(1));
        let left = std::iter::successors(Some(self.0), without_lowest);
        left.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as u8)
    }

    /// The levels of both.
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A span of a journey in which traffic does not change.
#[derive(Clone, Copy)]
pub struct Period {
    /// One level, or none.
    pub levels: Levels,
    /// Since the journey's start.
    pub ends_ms: u32,
}

/// The time of one journey.
#[derive(Clone)]
pub struct Clock {
    /// The departure.
    pub start: Timestamp,
    /// Traffic follows the local time at the start, however far the journey goes.
    pub zone: TimeZone,
    model: Option<Model>,
    /// Most journeys end within these two.
    first: Period,
    second: Period,
}

impl Clock {
    /// Without a model the roads are empty.
    pub fn new(start: Timestamp, zone: TimeZone, model: Option<Model>) -> Self {
        let unknown = Period { levels: Levels::FREE, ends_ms: 0 };
        let mut clock = Self { start, zone, model, first: unknown, second: unknown };
        let first = clock.period(0);
        let mut periods = clock.periods(0).take(WEEK_HOURS).peekable();
        let same = std::iter::from_fn(|| periods.next_if(|period| period.levels == first.levels));
        let first = same.last().unwrap_or(first);
        let second = periods.next().unwrap_or(unknown);
        drop(periods);
        (clock.first, clock.second) = (first, second);
        clock
    }

    /// The moment at which the journey has lasted this long.
    #[inline]
    pub fn instant(&self, elapsed_ms: u32) -> Timestamp {
        self.start + SignedDuration::from_millis(elapsed_ms.into())
    }

    /// The period that a journey is in. The next one may have the same level.
    #[inline]
    pub fn period(&self, elapsed_ms: u32) -> Period {
        let known = [self.first, self.second].into_iter().find(|known| elapsed_ms < known.ends_ms);
        known.unwrap_or_else(|| self.hour(elapsed_ms))
    }

    fn hour(&self, elapsed_ms: u32) -> Period {
        let Some(model) = &self.model else {
            return Period { levels: Levels::FREE, ends_ms: u32::MAX };
        };
        let local = self.zone.to_datetime(self.instant(elapsed_ms));
        let past_s = local.minute() as u32 * 60 + local.second() as u32;
        let left_ms = HOUR_MS - past_s * 1000 - local.millisecond() as u32;
        Period {
            levels: Levels(1 << model.level_at(local)),
            ends_ms: elapsed_ms.saturating_add(left_ms),
        }
    }

    fn periods(&self, elapsed_ms: u32) -> impl Iterator<Item = Period> {
        let next = |last: &Period| (last.ends_ms < u32::MAX).then(|| self.period(last.ends_ms));
        std::iter::successors(Some(self.period(elapsed_ms)), next)
    }

    /// The levels from one moment of the journey to another, both included.
    pub fn levels(&self, from_ms: u32, to_ms: u32) -> Levels {
        let mut levels = Levels::FREE;
        for period in self.periods(from_ms).take(WEEK_HOURS + 2) {
            levels = levels.with(period.levels);
            if period.ends_ms > to_ms {
                break;
            }
        }
        levels
    }

    /// How long it takes from `elapsed_ms` to cover a stretch that takes `takes_ms` at a level.
    ///
    /// The speed changes in mid-road when a period ends, so nobody who enters later leaves sooner.
    /// A stretch of 100 s now and 50 s in the next period, entered 40 s before that begins, takes
    /// 40 s for its first 40% and 30 s for the rest.
    pub fn travel_ms(&self, elapsed_ms: u32, takes_ms: impl Fn(Levels) -> u32) -> u32 {
        let (mut now_ms, mut share_left) = (elapsed_ms, 1.0);
        for period in self.periods(elapsed_ms) {
            let (whole_ms, room_ms) = (f64::from(takes_ms(period.levels)), period.ends_ms - now_ms);
            if share_left * whole_ms <= f64::from(room_ms) {
                return now_ms - elapsed_ms + (share_left * whole_ms).ceil() as u32;
            }
            (now_ms, share_left) = (period.ends_ms, share_left - f64::from(room_ms) / whole_ms);
        }
        u32::MAX
    }
}
