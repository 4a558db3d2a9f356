//! The verdicts on one set of tags for one vehicle, at every moment.

use crate::world::{Doubt, Hours, Site};
use jiff::Timestamp;
use route_graph::Tags;

use crate::conditions::Conditions;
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
}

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
}

fn tag_at(tags: Tags<'_>, position: Position) -> Tag<'_> {
    tags.iter().nth(position).unwrap_or_default()
}

impl<T: Verdict> Outcomes<T> {
    /// A vehicle at least as large as the profile's `own` never gets a better verdict than that
    /// one, so the stored weights remain lower bounds for its routes.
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
            found.map_err(|ban| (ban.kind, position(ban.tag)))
        };
        let times = conditions.times.iter().map(|time| Time {
            text: time.text.to_string(),
            hours: Hours::parse(&time.text),
            is_negated: time.is_negated,
            origin: position(time.origin),
        });
        let verdicts = conditions.masks().map(at).collect();
        Self { usual: verdict(0, own).ok(), times: times.collect(), verdicts }
    }

    /// The verdicts that may hold: one, or with [`When::AtBest`] all. Fails if none is open.
    pub fn open<'a>(
        &self,
        tags: Tags<'a>,
        when: When,
        site: impl FnOnce() -> Site,
    ) -> Result<impl Iterator<Item = T> + Clone, Ban<'a>> {
        let verdicts = match when {
            When::AtBest => &self.verdicts[..],
            When::At(now) if !self.times.is_empty() => {
                &self.verdicts[self.mask(&site(), now)..][..1]
            }
            _ => &self.verdicts[..1],
        };
        match verdicts[0] {
            Err((kind, position)) if verdicts.iter().all(Result::is_err) => {
                kind.by(tag_at(tags, position))
            }
            _ => Ok(verdicts.iter().flatten().copied()),
        }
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
