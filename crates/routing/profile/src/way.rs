//! The verdict on a way: the law that all profiles share, and a profile's rules in order.

use crate::world::{Admission, Country, SpeedZone};
use route_graph::Tags;

use crate::access::AccessTag;
use crate::built_in::Profile;
use crate::definition::{Definition, Rule, Travel, WayRule};
use crate::pattern::{Fact, Subject, yes_or_no};
use crate::rules::Rules;
use crate::sides::{Cycleway, underfoot};
use crate::surface::Surface;
use crate::tag_list::{SHUT, Tag, TagList};
use crate::vehicle::Vehicle;
use crate::verdict::{Access, Ban, BanKind, Traversal, Verdict};
use crate::{oneway, signed, speed_limit, units};

/// However many rules multiply them, speeds and reluctances stay within these.
const SPEEDS_KMH: [f64; 2] = [0.1, 300.0];
const RELUCTANCES: [f64; 2] = [0.01, 1000.0];

/// People look up the timetable of an infrequent ferry, so they wait no longer than this.
const LONGEST_WAIT_S: f64 = 1800.0;
/// A limit for one kind of vehicle is mostly below the traffic's speed, so it is nearly reached.
const SHARE_OF_OWN_LIMIT: f64 = 0.9;

/// A way as one profile meets it in one direction, and what the rules have made of it so far.
struct Approach<'t, 'a> {
    profile: &'t Definition,
    /// With the surface of the traveller's own part of the way, and as they were.
    tags: &'t TagList<'a>,
    whole: &'t TagList<'a>,
    backward: bool,
    country: Country,
    /// The tag that makes it a way: `highway=*`, `route=ferry`, a platform or a pier.
    kind: Tag<'a>,
    access_tag: AccessTag<'a>,
    invited: bool,
    surface: Surface,
    cycleway: Option<Cycleway<'a>>,
    direction: Result<(), Ban<'a>>,
    /// Until a rule opens the way, no other rule has an effect.
    opened: bool,
    admission: Option<Admission>,
    ban: Option<Ban<'a>>,
    ignore_access: bool,
    ignore_oneway: bool,
    traversal: Traversal,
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
            Fact::Pushed => yes_or_no(self.traversal.pushing),
            Fact::WrongWay => yes_or_no(self.direction.is_err()),
            Fact::Surface => self.surface.name(),
            Fact::Access => self.access_tag.meaning.name(),
            Fact::Country => self.country.code(),
            Fact::Cycleway => self.cycleway.map_or("no", |cycleway| cycleway.kind),
            Fact::Signed => yes_or_no(signed::is_on(self.profile.signed_routes(), self.tags)),
            Fact::Facing => return None,
        })
    }
}

/// How `profile` may use a way with these tags, or the tag that forbids it, countries and
/// conditions aside.
pub fn way_rule(
    profile: impl Into<Rules>,
    tags: Tags<'_>,
    backward: bool,
) -> Result<Traversal, Ban<'_>> {
    let (profile, tags) = (profile.into(), TagList::from(tags));
    let tags = tags.facing(backward);
    let verdict =
        traversal(profile.definition(), &profile.vehicle(), Country::default(), &tags, backward);
    verdict.map_err(|ban| Ban { tag: tags.origin(ban.tag), ..ban })
}

pub fn limiting_access<'a>(
    profile: &Definition,
    tags: &TagList<'a>,
    backward: bool,
) -> Option<Tag<'a>> {
    let tags = tags.facing(backward);
    let access_tag = AccessTag::find(profile, &tags);
    access_tag
        .tag
        .filter(|_| access_tag.access().is_ok_and(|access| access > Access::Public))
        .map(|tag| tags.origin(tag))
}

/// The expected wait for a ferry or shuttle train that has an `interval`.
pub fn boarding_wait_s(tags: Tags<'_>) -> Option<f64> {
    tags.get("interval").filter(|_| tags.is("route", &["ferry", "shuttle_train"])).and_then(wait_s)
}

fn wait_s(interval: &str) -> Option<f64> {
    units::duration_s(interval).map(|seconds| (seconds / 2.0).min(LONGEST_WAIT_S))
}

/// The verdict on the tags that are in force in one direction.
pub fn traversal<'a>(
    profile: &Definition,
    vehicle: &Vehicle,
    country: Country,
    tags: &TagList<'a>,
    backward: bool,
) -> Result<Traversal, Ban<'a>> {
    if let Some(tag) = tags.iter().find(|&tag| is_out_of_use(tag)) {
        return BanKind::Class.by(tag);
    }
    let keys = ["highway", "railway", "public_transport", "man_made"];
    let carrier = tags.tag("route").filter(|tag| matches!(tag.1, "ferry" | "shuttle_train"));
    let kind = carrier.or_else(|| keys.into_iter().find_map(|key| tags.tag(key)));
    let access_tag = AccessTag::find(profile, tags);
    // The import says how much of a crossing this way is, if the times are its relation's.
    let share = || {
        let share = tags.get("duration:share").and_then(|share| share.parse().ok());
        share.filter(|share| (0.0..=1.0).contains(share)).unwrap_or(1.0)
    };
    // A one-way ferry is one-way for walkers and bikes too.
    let oneway_rules = carrier.map_or(profile, |_| Rules::of(Profile::Car).definition());
    let cycleway = Cycleway::of(tags, backward, country.drives_on_left());
    let own = underfoot(tags, profile.travel(), cycleway);
    let mut way = Approach {
        profile,
        tags: &own,
        whole: tags,
        cycleway,
        backward,
        country,
        kind: kind.unwrap_or_default(),
        access_tag,
        invited: access_tag.opens(),
        surface: Surface::of(&own),
        direction: oneway::check(oneway_rules, tags, backward),
        opened: false,
        admission: None,
        ban: BanKind::Class.by::<()>(kind.unwrap_or_default()).err(),
        ignore_access: false,
        ignore_oneway: false,
        traversal: Traversal {
            speed_kmh: profile.speed_kmh.map_or(SPEEDS_KMH[0], |speed| speed.0),
            timetable_s: carrier
                .and_then(|_| Some(units::duration_s(tags.get("duration")?)? * share())),
            reluctance: 1.0,
            access: Access::Public,
            pushing: false,
            push_gradient: f64::INFINITY,
            wait_s: carrier
                .and_then(|_| wait_s(tags.get("interval")?))
                .map_or(0.0, |s| s * share()),
            is_for_customers: false,
        },
    };
    way.invited = way.invited || profile.invited_by.as_ref().is_some_and(|by| by.matches(&way));
    way.follow_country();
    for rule in profile.way_rules() {
        if (way.opened || rule.closed == Some(false)) && rule.applies(&way) {
            way.apply(rule);
        }
    }
    let top_kmh = [profile.max_speed_kmh.map(|speed| speed.0), way.lorry_speed_kmh(vehicle)];
    let top_kmh = top_kmh.into_iter().flatten().filter(|_| carrier.is_none());
    let traversal = way.verdict(top_kmh.fold(SPEEDS_KMH[1], f64::min)).map_err(|ban| {
        // The caller knows nothing of a surface that was replaced.
        let is_replaced = tags.tag(ban.tag.0) != own.tag(ban.tag.0);
        Ban { tag: if is_replaced { own.origin(ban.tag) } else { ban.tag }, ..ban }
    })?;
    Ok(traversal.at_least(vehicle.check(profile.modes(), tags)?))
}

impl<'a> Approach<'_, 'a> {
    /// Where no tag invites a walker or a bike, the country's law may, or may shut them out.
    fn follow_country(&mut self) {
        let travel = self.profile.travel();
        if self.invited || travel == Travel::Driving || self.kind.0 != "highway" {
            return;
        }
        self.admission = self.country.admission(self.kind.1, travel == Travel::Walking);
        let is_trunk = self.kind.1.starts_with("trunk");
        self.invited =
            !is_trunk && matches!(self.admission, Some(Admission::Yes | Admission::EndsOnly));
        // The tag says how walkers and riders share the way, so walkers are expected.
        if !is_trunk && self.tags.get("segregated").is_some() {
            self.admission = None;
        }
    }

    /// A built-in rule that closes a way only against its traffic says that it is one-way.
    fn ban_by(&self, rule: &WayRule) -> Ban<'a> {
        let is_of_direction = rule.line.is_none()
            && rule.when.as_ref().is_some_and(|when| when.names(Fact::WrongWay));
        self.direction
            .err()
            .filter(|_| is_of_direction)
            .unwrap_or_else(|| rule.ban(self, self.kind))
    }

    fn apply(&mut self, rule: &WayRule) {
        self.opened = true;
        if let Some(closed) = rule.closed {
            self.ban = closed.then(|| self.ban.unwrap_or_else(|| self.ban_by(rule)));
        }
        self.ignore_access = rule.ignore_access.unwrap_or(self.ignore_access);
        self.ignore_oneway = rule.ignore_oneway.unwrap_or(self.ignore_oneway);
        if rule.as_walker == Some(true) && self.ban.is_none() {
            let walker = Rules::of(Profile::Foot).definition();
            match traversal(walker, &Vehicle::default(), self.country, self.whole, self.backward) {
                Ok(walking) => self.traversal = walking,
                Err(ban) => self.ban = Some(self.direction.err().unwrap_or(ban)),
            }
        }
        let Traversal { mut speed_kmh, mut reluctance, .. } = self.traversal;
        speed_kmh = rule.speed_kmh.map_or(speed_kmh, |speed| speed.0);
        if let Some(top) = rule.top_kmh {
            speed_kmh = self.within_limits(speed_kmh).min(top.0);
        }
        speed_kmh *= rule.speed_factor.map_or(1.0, |factor| factor.0);
        speed_kmh = rule.max_speed_kmh.map_or(speed_kmh, |most| speed_kmh.min(most.0));
        reluctance = rule.max_reluctance.map_or(reluctance, |most| reluctance.min(most.0));
        reluctance *= rule.reluctance.map_or(1.0, |factor| factor.0);
        let access = match rule.ends_only {
            Some(true) => self.traversal.access.max(Access::Destination),
            Some(false) => Access::Public,
            None => self.traversal.access,
        };
        let pushing = rule.pushed.unwrap_or(self.traversal.pushing);
        self.traversal = Traversal { speed_kmh, reluctance, access, pushing, ..self.traversal };
        self.traversal.wait_s += rule.delay_s.map_or(0.0, |seconds| seconds.0);
        if let Some(percent) = rule.push_percent {
            self.traversal.push_gradient = percent.0 / 100.0;
        }
    }

    fn verdict(mut self, top_kmh: f64) -> Result<Traversal, Ban<'a>> {
        let access = if self.ignore_access { Ok(Access::Public) } else { self.access_tag.access() };
        // To a driver, a footway is a footway whatever its access tags say.
        let access = match (self.ban, access) {
            (Some(ban), _) if !self.opened && self.profile.travel() == Travel::Driving => Err(ban),
            (Some(ban), Ok(_)) => Err(ban),
            _ => access,
        }?;
        if !self.ignore_access {
            self.tags.tag(SHUT).map_or(Ok(()), |tag| BanKind::Access.by(tag))?;
            match self.admission {
                Some(Admission::No) => return BanKind::Default(self.country).by(self.kind),
                Some(Admission::EndsOnly) => {
                    self.traversal = self.traversal.at_least(Access::Destination)
                }
                _ => {}
            }
        }
        if !(self.traversal.pushing || self.ignore_oneway) {
            self.direction?;
        }
        Ok(Traversal {
            speed_kmh: self.traversal.speed_kmh.clamp(SPEEDS_KMH[0], top_kmh),
            reluctance: self.traversal.reluctance.clamp(RELUCTANCES[0], RELUCTANCES[1]),
            access: access.max(self.traversal.access),
            is_for_customers: self.access_tag.is_for_customers()
                && (self.traversal.access == Access::Public || self.traversal.is_for_customers),
            ..self.traversal
        })
    }

    /// The speed that a lorry makes under its country's cap.
    fn lorry_speed_kmh(&self, vehicle: &Vehicle) -> Option<f64> {
        let (zone, limit) =
            speed_limit::lorry_kmh(self.profile, vehicle, self.country, self.kind.1, self.tags)?;
        // Only with two carriageways is there nothing to keep a lorry below its limit.
        Some(if zone == SpeedZone::Rural { limit * SHARE_OF_OWN_LIMIT } else { limit })
    }

    /// The speed under the way's limits. `usual_kmh` is that of its kind where no limit is mapped.
    fn within_limits(&self, usual_kmh: f64) -> f64 {
        let share = self.profile.share_of_limit.map_or(1.0, |share| share.0);
        let speed_kmh =
            speed_limit::general_kmh(self.tags).map(|limit| limit * share).unwrap_or_else(|| {
                let zone = match self.kind.1 {
                    "motorway" | "motorway_link" => SpeedZone::Motorway,
                    "trunk" | "trunk_link" => SpeedZone::Trunk,
                    "residential" | "living_street" | "service" => SpeedZone::Urban,
                    _ => SpeedZone::Rural,
                };
                self.country.limit_kmh(zone).map_or(usual_kmh, |limit| usual_kmh.min(limit * share))
            });
        let own = speed_limit::own_kmh(self.profile, self.tags);
        own.map_or(speed_kmh, |limit| speed_kmh.min(limit * share.max(SHARE_OF_OWN_LIMIT)))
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
