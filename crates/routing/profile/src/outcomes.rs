//! The verdicts on one set of tags for one vehicle, at every moment.

use std::sync::{Mutex, PoisonError};

use crate::world::{Doubt, Hours, Site};
use jiff::Timestamp;
use route_graph::{Point, Tags};

use crate::conditions::Conditions;
use crate::daytime::{Downtime, SAMPLES, Samples};
use crate::tag_list::{Tag, TagList};
use crate::vehicle::Vehicle;
use crate::verdict::{Access, Ban, BanKind, Verdict};

/// The time for which conditional tags are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// No condition of time holds.
    Usually,
    /// Each road and turn is as open and as quick as it ever is.
    AtBest,
    /// At this instant.
    At(Timestamp),
    /// As for most of an ordinary working day. What is then closed, but opens at other times, counts
    /// as open with a [`Downtime`]. Dated conditions are read on the day given, or else as over.
    Daytime(Option<Timestamp>),
}

/// What [`Outcomes::rank`] gives a closed road, after each kind of [`Access`].
const CLOSED: u16 = 3;

/// A tag by its position in its set, so that nothing is borrowed from the network.
type Position = usize;

pub struct Time {
    pub text: String,
    /// `None` if it cannot be read.
    pub hours: Option<Hours>,
    is_negated: bool,
    origin: Position,
}

pub struct Outcomes<T> {
    /// What the turn graph was built from.
    pub usual: Option<T>,
    pub times: Vec<Time>,
    /// For each mask of `times`.
    verdicts: Vec<Result<T, (BanKind, Position)>>,
    /// A road and its turns ask the same question several times in a row.
    last_answer: Mutex<Option<(When, Point, Answer)>>,
}

/// The mask of the times that hold, and how much of the day the road is closed.
type Answer = (usize, Downtime);

fn tag_at(tags: Tags<'_>, position: Position) -> Tag<'_> {
    tags.iter().nth(position).unwrap_or_default()
}

impl<T: Verdict> Outcomes<T> {
    /// A vehicle at least as large as the profile's `own` never gets a better verdict than that
    /// one, so the stored weights remain lower bounds for its routes. One of no size stands for
    /// the best of all vehicles, so it may go wherever `own` may.
    pub fn new<'a>(
        tags: &TagList<'a>,
        modes: &[String],
        [own, vehicle]: [&Vehicle; 2],
        backward: bool,
        judge: impl Fn(&TagList<'a>, &Vehicle) -> Result<T, Ban<'a>>,
    ) -> Self {
        let conditions = Conditions::of(tags, modes);
        let position =
            |tag: Tag<'_>| tags.iter().position(|other| other == tag).unwrap_or(Position::MAX);
        let verdict = |mask, vehicle| conditions.verdict(tags, (mask, vehicle, backward), &judge);
        let at = |mask| {
            let mut found = verdict(mask, vehicle);
            if vehicle != own && !vehicle.is_less_than(own) {
                found = found.and_then(|found| Ok(found.no_better_than(verdict(mask, own)?)));
            }
            if *vehicle == Vehicle::default() {
                found = found.or_else(|_| verdict(mask, own));
            }
            found.map_err(|ban| (ban.kind, position(ban.tag)))
        };
        let times = conditions.times.iter().map(|time| Time {
            text: time.text.to_string(),
            hours: Hours::parse(&time.text),
            is_negated: time.is_negated,
            origin: position(time.origin),
        });
        let verdicts = conditions.masks().map(at).collect();
        let (usual, last_answer) = (verdict(0, own).ok(), Mutex::default());
        Self { usual, times: times.collect(), verdicts, last_answer }
    }

    /// The verdicts that may hold: one, or with [`When::AtBest`] all. Fails if none is open.
    pub fn open<'a>(
        &self,
        tags: Tags<'a>,
        when: When,
        place: impl FnOnce() -> Point,
    ) -> Result<impl Iterator<Item = T> + Clone, Ban<'a>> {
        let verdicts = match when {
            When::AtBest => &self.verdicts[..],
            _ => &self.verdicts[self.answer(when, place).0..][..1],
        };
        match verdicts[0] {
            Err((kind, position)) if verdicts.iter().all(Result::is_err) => {
                kind.by(tag_at(tags, position))
            }
            _ => Ok(verdicts.iter().flatten().copied()),
        }
    }

    /// For how much of the working day the verdict is worse than [`Outcomes::open`] gives.
    pub fn downtime(&self, when: When, place: impl FnOnce() -> Point) -> Downtime {
        self.answer(when, place).1
    }

    /// The first tag with a time that can be read, and that changes who may pass.
    pub fn first_condition<'a>(&self, tags: Tags<'a>) -> Option<Tag<'a>> {
        let matters = |index: usize| {
            (0..self.verdicts.len()).any(|mask| self.rank(mask) != self.rank(mask ^ (1 << index)))
        };
        let mut times = self.times.iter().enumerate();
        let (_, time) = times.find(|(index, time)| time.hours.is_some() && matters(*index))?;
        Some(tag_at(tags, time.origin))
    }

    /// Whether a condition names a year.
    pub fn is_dated(&self) -> bool {
        self.times.iter().filter_map(|time| time.hours.as_ref()).any(Hours::is_dated)
    }

    /// The mask of the times that hold, and the downtime that goes with it.
    fn answer(&self, when: When, place: impl FnOnce() -> Point) -> (usize, Downtime) {
        if self.times.is_empty() || matches!(when, When::Usually | When::AtBest) {
            return (0, Downtime::NONE);
        }
        let place = place();
        let last = || self.last_answer.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., answer)) = last().filter(|last| (last.0, last.1) == (when, place)) {
            return answer;
        }
        let answer = match when {
            When::At(now) => (self.mask(&Site::new(place), now), Downtime::NONE),
            When::Daytime(now) => self.by_day(&Site::new(place), now),
            When::Usually | When::AtBest => unreachable!("these read no condition"),
        };
        *last() = Some((when, place, answer));
        answer
    }

    /// The median verdict of the working day. If that is "closed", the best of any other time.
    fn by_day(&self, site: &Site, now: Option<Timestamp>) -> (usize, Downtime) {
        let samples = Vec::from_iter(self.times.iter().map(|time| match &time.hours {
            Some(hours) => Samples::of(&time.text, hours, !time.is_negated, site.clone(), now),
            None => Samples::NEVER,
        }));
        let mut counts = vec![0; self.verdicts.len()];
        for sample in 0..SAMPLES {
            counts[samples.iter().rfold(0, |mask, of| mask * 2 + usize::from(of.has(sample)))] += 1;
        }
        let masks = 0..counts.len();
        let worse_than = |rank| {
            masks.clone().filter(|&mask| self.rank(mask) > rank).map(|mask| counts[mask]).sum()
        };
        let median = (0..CLOSED).find(|&rank| worse_than(rank) <= SAMPLES / 2).unwrap_or(CLOSED);
        let typical = masks.clone().filter(|&mask| self.rank(mask) == median);
        let typical = typical.max_by_key(|&mask| counts[mask]).expect("some sample is the median");
        if median < CLOSED {
            return (typical, Downtime::of_samples(worse_than(median)));
        }
        let occurs =
            |&mask: &usize| samples.iter().enumerate().all(|(bit, of)| of.is_ever[mask >> bit & 1]);
        let open = masks.filter(occurs).filter(|&mask| self.rank(mask) < CLOSED);
        let best = open.min_by_key(|&mask| self.rank(mask));
        best.map_or((typical, Downtime::NONE), |mask| (mask, Downtime::MOST))
    }

    fn rank(&self, mask: usize) -> u16 {
        self.verdicts[mask].map_or(CLOSED, |open| open.access().above(Access::Public))
    }

    /// The times that hold at `now`. One that is unreadable or undecided does not, even if negated.
    fn mask(&self, site: &Site, now: Timestamp) -> usize {
        let holds = |time: &Time| Some(time.hours.as_ref()?.holds(site, now)? != time.is_negated);
        self.times
            .iter()
            .rev()
            .fold(0, |mask, time| mask * 2 + usize::from(holds(time) == Some(true)))
    }

    /// Each tag that lets one pass at `now` only if a doubt about its time turns out well.
    pub fn doubts<'a>(&self, tags: Tags<'a>, site: &Site, now: Timestamp) -> Vec<(Tag<'a>, Doubt)> {
        let mask = self.mask(site, now);
        let rank = |mask: usize| self.verdicts[mask].map(T::access).map_err(drop);
        let doubt = |(index, time): (usize, &Time)| {
            let hours = time.hours.as_ref().filter(|_| rank(mask ^ (1 << index)) > rank(mask))?;
            Some((tag_at(tags, time.origin), hours.doubt(site, now)?))
        };
        self.times.iter().enumerate().filter_map(doubt).collect()
    }

    /// Each tag whose time makes things worse: whether it then closes, and whether it can be read.
    pub fn threats<'a>(&self, tags: Tags<'a>) -> Vec<(Tag<'a>, bool, bool)> {
        let rank =
            |mask: usize| self.verdicts[mask].map_or(3, |open| open.access().above(Access::Public));
        let threat = |(index, time): (usize, &Time)| {
            let (bit, masks) = (1 << index, 0..self.verdicts.len());
            let worse = masks.filter(|&mask| rank(mask | bit) > rank(mask).max(rank(0)));
            let worst = worse.map(|mask| rank(mask | bit)).max()?;
            Some((tag_at(tags, time.origin), worst == 3, time.hours.is_some()))
        };
        let mut threats: Vec<_> = self.times.iter().enumerate().filter_map(threat).collect();
        threats.dedup();
        threats
    }
}
