//! A journey's time, and the levels of traffic that it meets.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::traffic::model::Model;

const HOUR_MS: u32 = 3_600_000;
/// Every level of a model comes round within a week.
const WEEK_HOURS: usize = 7 * 24;

/// A span of a journey in which traffic does not change.
#[derive(Clone, Copy)]
pub struct Period {
    /// `None` for empty roads.
    pub level: Option<u8>,
    /// For how long the clock has run at its end.
    pub ends_ms: u32,
}

/// The time of one journey. It runs on from the departure, or back from the arrival.
#[derive(Clone)]
pub struct Clock {
    /// The departure, or the arrival.
    pub start: Timestamp,
    pub is_backward: bool,
    /// Traffic follows the local time of one place, however far the journey goes.
    pub zone: TimeZone,
    model: Option<Model>,
    /// Most journeys end within these two.
    first: Period,
    second: Period,
}

impl Clock {
    /// Without a model the roads are empty.
    pub fn new(start: Timestamp, zone: TimeZone, model: Option<Model>, is_backward: bool) -> Self {
        let unknown = Period { level: None, ends_ms: 0 };
        let mut clock = Self { start, is_backward, zone, model, first: unknown, second: unknown };
        let first = clock.period(0);
        let mut periods = clock.periods(0).take(WEEK_HOURS).peekable();
        let same = std::iter::from_fn(|| periods.next_if(|period| period.level == first.level));
        let first = same.last().unwrap_or(first);
        let second = periods.next().unwrap_or(unknown);
        drop(periods);
        (clock.first, clock.second) = (first, second);
        clock
    }

    /// The clock of a journey that leaves a place in `zone` this long before this clock's start.
    pub(crate) fn leaving(&self, lead_s: u32, zone: TimeZone) -> Self {
        let start = self.start - SignedDuration::from_secs(lead_s.into());
        Self::new(start, zone, self.model.clone(), false)
    }

    /// This clock, with traffic that stays at one level.
    pub(crate) fn stuck_at(&self, level: Option<u8>) -> Self {
        let period = Period { level, ends_ms: u32::MAX };
        Self { first: period, second: period, ..self.clone() }
    }

    /// The moment at which it has run for this long.
    #[inline]
    pub fn instant(&self, elapsed_ms: u32) -> Timestamp {
        let elapsed = SignedDuration::from_millis(elapsed_ms.into());
        if self.is_backward { self.start - elapsed } else { self.start + elapsed }
    }

    /// A moment of the millisecond that it goes through next. Backwards from 08:00, that is before 08:00.
    pub(crate) fn within(&self, elapsed_ms: u32) -> Timestamp {
        self.instant(elapsed_ms.saturating_add(self.is_backward.into()))
    }

    /// The period that a journey is in. The next one may have the same level.
    #[inline]
    pub fn period(&self, elapsed_ms: u32) -> Period {
        let known = [self.first, self.second].into_iter().find(|known| elapsed_ms < known.ends_ms);
        known.unwrap_or_else(|| self.hour(elapsed_ms))
    }

    fn hour(&self, elapsed_ms: u32) -> Period {
        let Some(model) = &self.model else { return Period { level: None, ends_ms: u32::MAX } };
        let local = self.zone.to_datetime(self.within(elapsed_ms));
        let past_s = local.minute() as u32 * 60 + local.second() as u32;
        let past_ms = past_s * 1000 + local.millisecond() as u32;
        let left_ms = if self.is_backward { past_ms + 1 } else { HOUR_MS - past_ms };
        Period { level: Some(model.level_at(local)), ends_ms: elapsed_ms.saturating_add(left_ms) }
    }

    /// The periods from one moment of the journey on.
    pub(crate) fn periods(&self, elapsed_ms: u32) -> impl Iterator<Item = Period> {
        let next = |last: &Period| (last.ends_ms < u32::MAX).then(|| self.period(last.ends_ms));
        std::iter::successors(Some(self.period(elapsed_ms)), next)
    }

    /// How long it takes from `elapsed_ms` to cover a stretch that takes `takes_ms` at a level.
    ///
    /// The speed changes in mid-road when a period ends, so nobody who enters later leaves sooner.
    /// A stretch of 100 s now and 50 s in the next period, entered 40 s before that begins, takes
    /// 40 s for its first 40% and 30 s for the rest.
    pub fn travel_ms(&self, elapsed_ms: u32, takes_ms: impl Fn(Option<u8>) -> u32) -> u32 {
        let (mut now_ms, mut share_left) = (elapsed_ms, 1.0);
        for period in self.periods(elapsed_ms) {
            let (whole_ms, room_ms) = (f64::from(takes_ms(period.level)), period.ends_ms - now_ms);
            if share_left * whole_ms <= f64::from(room_ms) {
                return now_ms - elapsed_ms + (share_left * whole_ms).ceil() as u32;
            }
            (now_ms, share_left) = (period.ends_ms, share_left - f64::from(room_ms) / whole_ms);
        }
        u32::MAX
    }
}
