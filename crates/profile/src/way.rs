//! The verdict on a way: the law that all profiles share, and a profile's rules in order.

use route_graph::Tags;

use crate::access::Access;
use crate::built_in::Profile;
use crate::definition::{Definition, Rule, Travel, WayRule};
use crate::pattern::{Fact, Subject, yes_or_no};
use crate::rules::Rules;
use crate::surface::Surface;
use crate::tag_list::{Tag, TagList};
use crate::verdict::{Ban, BanKind, Level, Passage};
use crate::{oneway, units};

/// However many rules multiply them, speeds and reluctances stay within these.
const SPEEDS_KMH: [f64; 2] = [0.1, 300.0];
const RELUCTANCES: [f64; 2] = [0.01, 1000.0];

/// A way as one profile meets it in one direction, and what the rules have made of it so far.
struct Approach<'t, 'a> {
    profile: &'t Definition,
    tags: &'t TagList<'a>,
    backward: bool,
    /// The tag that makes it a way: `highway=*`, `route=ferry`, a platform or a pier.
    kind: Tag<'a>,
    access: Access<'a>,
    invited: bool,
    surface: Surface,
    direction: Result<(), Ban<'a>>,
    /// Until a rule opens the way, no other rule has an effect.
    opened: bool,
    ban: Option<Ban<'a>>,
    ignore_access: bool,
    ignore_oneway: bool,
    passage: Passage,
}

impl<'a> Subject<'a> for Approach<'_, 'a> {
    fn tags(&self) -> &TagList<'a> {
        self.tags
    }

    #[inline]
    fn fact(&self, fact: Fact) -> Option<&str> {
        Some(match fact {
            Fact::Kind => self.kind.1,
            Fact::Invited => yes_or_no(self.invited),
            Fact::Pushed => yes_or_no(self.passage.pushing),
            Fact::WrongWay => yes_or_no(self.direction.is_err()),
            Fact::Surface => self.surface.name(),
            Fact::Access => self.access.meaning.name(),
            Fact::Facing => return None,
        })
    }
}

/// How `profile` may use a way with these tags, or the tag that forbids it.
pub fn way_rule(
    profile: impl Into<Rules>,
    tags: Tags<'_>,
    backward: bool,
) -> Result<Passage, Ban<'_>> {
    passage(profile.into().definition(), &tags.into(), backward)
}

/// The tag that keeps a usable way from being [`Level::Public`].
pub fn restricting_tag(profile: impl Into<Rules>, tags: Tags<'_>, backward: bool) -> Tag<'_> {
    let access = Access::find(profile.into().definition().modes(), &tags.into(), Some(backward));
    let stated = access.tag.filter(|_| access.level() != Ok(Level::Public));
    stated.or(tags.tag("highway")).unwrap_or_default()
}

pub(crate) fn passage<'a>(
    profile: &Definition,
    tags: &TagList<'a>,
    backward: bool,
) -> Result<Passage, Ban<'a>> {
    if let Some(tag) = tags.iter().find(|&tag| is_out_of_use(tag)) {
        return BanKind::Class.by(tag);
    }
    let keys = ["highway", "railway", "public_transport", "man_made"];
    let carrier = tags.tag("route").filter(|tag| matches!(tag.1, "ferry" | "shuttle_train"));
    let kind = carrier.or_else(|| keys.into_iter().find_map(|key| tags.tag(key)));
    let access = Access::find(profile.modes(), tags, Some(backward));
    // A one-way crossing is one for every passenger.
    let steered_by = carrier.map_or(profile, |_| Rules::built_in(Profile::Car).definition());
    let mut way = Approach {
        profile,
        tags,
        backward,
        kind: kind.unwrap_or_default(),
        access,
        invited: access.opens(),
        surface: Surface::of(tags),
        direction: oneway::check(steered_by, tags, backward),
        opened: false,
        ban: BanKind::Class.by::<()>(kind.unwrap_or_default()).err(),
        ignore_access: false,
        ignore_oneway: false,
        passage: Passage {
            speed_kmh: profile.speed_kmh.map_or(SPEEDS_KMH[0], |speed| speed.0),
            timetable_s: carrier.and_then(|_| units::duration_s(tags.get("duration")?)),
            reluctance: 1.0,
            level: Level::Public,
            pushing: false,
        },
    };
    way.invited = way.invited || profile.invited_by.as_ref().is_some_and(|by| by.matches(&way));
    for rule in profile.way_rules() {
        if (way.opened || rule.closed == Some(false)) && rule.applies(&way) {
            way.apply(rule);
        }
    }
    let top_kmh = profile.max_speed_kmh.filter(|_| carrier.is_none());
    way.verdict(top_kmh.map_or(SPEEDS_KMH[1], |speed| speed.0))
}

impl<'a> Approach<'_, 'a> {
    fn apply(&mut self, rule: &WayRule) {
        self.opened = true;
        if let Some(closed) = rule.closed {
            self.ban = closed.then(|| self.ban.unwrap_or_else(|| rule.ban(self, self.kind)));
        }
        self.ignore_access = rule.ignore_access.unwrap_or(self.ignore_access);
        self.ignore_oneway = rule.ignore_oneway.unwrap_or(self.ignore_oneway);
        if rule.as_walker == Some(true) && self.ban.is_none() {
            let walker = Rules::built_in(Profile::Foot).definition();
            match passage(walker, self.tags, self.backward) {
                Ok(walking) => self.passage = walking,
                Err(ban) => self.ban = Some(self.direction.err().unwrap_or(ban)),
            }
        }
        let Passage { mut speed_kmh, mut reluctance, .. } = self.passage;
        speed_kmh = rule.speed_kmh.map_or(speed_kmh, |speed| speed.0);
        if let Some(top) = rule.top_kmh {
            let share = self.profile.share_of_limit.map_or(1.0, |share| share.0);
            speed_kmh = self.speed_limit_kmh().map_or(speed_kmh, |limit| limit * share).min(top.0);
        }
        speed_kmh *= rule.speed_factor.map_or(1.0, |factor| factor.0);
        speed_kmh = rule.max_speed_kmh.map_or(speed_kmh, |most| speed_kmh.min(most.0));
        reluctance = rule.max_reluctance.map_or(reluctance, |most| reluctance.min(most.0));
        reluctance *= rule.reluctance.map_or(1.0, |factor| factor.0);
        let level = match rule.ends_only {
            Some(true) => self.passage.level.max(Level::Destination),
            Some(false) => Level::Public,
            None => self.passage.level,
        };
        let pushing = rule.pushed.unwrap_or(self.passage.pushing);
        self.passage = Passage { speed_kmh, reluctance, level, pushing, ..self.passage };
    }

    fn verdict(self, top_kmh: f64) -> Result<Passage, Ban<'a>> {
        let access = if self.ignore_access { Ok(Level::Public) } else { self.access.level() };
        // To a driver, a footway is a footway whatever its access tags say.
        let level = match (self.ban, access) {
            (Some(ban), _) if !self.opened && self.profile.travel() == Travel::Driving => Err(ban),
            (Some(ban), Ok(_)) => Err(ban),
            _ => access,
        }?;
        if !(self.passage.pushing || self.ignore_oneway) {
            self.direction?;
        }
        Ok(Passage {
            speed_kmh: self.passage.speed_kmh.clamp(SPEEDS_KMH[0], top_kmh),
            reluctance: self.passage.reluctance.clamp(RELUCTANCES[0], RELUCTANCES[1]),
            level: level.max(self.passage.level),
            ..self.passage
        })
    }

    /// The legal limit, infinite if there is none.
    fn speed_limit_kmh(&self) -> Option<f64> {
        let signed = self.tags.directed("maxspeed", self.backward).map(|(_, value)| value);
        let zones = ["maxspeed:type", "source:maxspeed", "zone:maxspeed"];
        let zoned = zones.into_iter().filter_map(|key| self.tags.get(key));
        // Bare numbers in the zone keys are not speeds: `source:maxspeed=2019`.
        signed.into_iter().chain(zoned.filter(|code| code.contains(':'))).find_map(units::speed_kmh)
    }
}

fn is_out_of_use(tag: Tag<'_>) -> bool {
    matches!(
        tag,
        ("highway", "construction" | "proposed")
            | ("construction" | "disused" | "abandoned" | "impassable", "yes")
            | ("status", "impassable")
    )
}
