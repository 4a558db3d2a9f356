//! Time, and the spans of it in which something may start.

use smallvec::SmallVec;

/// Hundredths of a second, so that a vehicle's pace can scale whole seconds exactly.
pub type Time = i64;

pub const SECOND: Time = 100;
pub const HOUR: Time = 3600 * SECOND;
/// Later than any time, with room to add to it.
pub const NEVER: Time = Time::MAX / 4;

/// Spans that include both their ends, in order and apart. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Windows(SmallVec<[[Time; 2]; 1]>);

impl Default for Windows {
    fn default() -> Self {
        Self::new([])
    }
}

impl Windows {
    /// Spans that overlap are joined. With none, any time will do.
    pub fn new(spans: impl IntoIterator<Item = [Time; 2]>) -> Self {
        let mut spans = SmallVec::<[_; 1]>::from_iter(spans);
        spans.sort_unstable();
        spans.dedup_by(|[open, close], [_, last]| {
            let overlaps = open <= last;
            *last = if overlaps { *close.max(last) } else { *last };
            overlaps
        });
        spans.extend(spans.is_empty().then_some([-NEVER, NEVER]));
        Self(spans)
    }

    pub fn spans(&self) -> &[[Time; 2]] {
        &self.0
    }

    #[inline]
    pub fn open(&self) -> Time {
        self.0[0][0]
    }

    #[inline]
    pub fn close(&self) -> Time {
        self.0[self.0.len() - 1][1]
    }

    /// The first span that has not closed by then.
    #[inline]
    pub(crate) fn next(&self, arrival: Time) -> Option<[Time; 2]> {
        self.0.iter().copied().find(|&[_, close]| arrival <= close)
    }

    /// The earliest start for one who arrives then.
    #[inline]
    pub(crate) fn start(&self, arrival: Time) -> Option<Time> {
        self.next(arrival).map(|[open, _]| open.max(arrival))
    }

    /// The latest arrival that starts by then.
    #[inline]
    pub(crate) fn latest_arrival(&self, start: Time) -> Time {
        let last = self.0.iter().rfind(|&&[open, _]| open <= start);
        last.map_or(-NEVER, |&[_, close]| close.min(start))
    }
}
