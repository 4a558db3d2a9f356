//! The verdict on a node: its access tags, then the profile's rules in order.

use crate::access::AccessTag;
use crate::definition::{Definition, Rule, Travel};
use crate::pattern::{Fact, Subject, yes_or_no};
use crate::tag_list::{SHUT, TagList};
use crate::vehicle::Vehicle;
use crate::verdict::{Access, Ban, BanKind, Gate, Verdict};

/// A node as one profile meets it from one side.
struct Meeting<'t, 'a> {
    tags: &'t TagList<'a>,
    backward: bool,
    access_tag: AccessTag<'a>,
}

impl<'a> Subject<'a> for Meeting<'_, 'a> {
    fn tags(&self) -> &TagList<'a> {
        self.tags
    }

    fn fact(&self, fact: Fact) -> Option<&str> {
        match fact {
            Fact::Access => Some(self.access_tag.meaning.name()),
            Fact::Invited => Some(yes_or_no(self.access_tag.opens())),
            Fact::Facing => {
                let other_side = [if self.backward { "forward" } else { "backward" }];
                let keys = ["traffic_signals:direction", "direction"];
                Some(yes_or_no(!keys.iter().any(|key| self.tags.is(key, &other_side))))
            }
            _ => None,
        }
    }
}

/// How a profile passes a node that it reaches with its way or `backward`.
pub fn gate<'a>(
    profile: &Definition,
    vehicle: &Vehicle,
    tags: &TagList<'a>,
    backward: bool,
) -> Result<Gate, Ban<'a>> {
    let Some(first_tag) = tags.iter().next() else {
        return Ok(Gate { access: Access::Public, delay_s: 0.0, is_for_customers: false });
    };
    let node = Meeting { tags, backward, access_tag: AccessTag::find(profile, tags) };
    let has_barrier = tags.get("barrier").is_some();
    // `bicycle=no` on a crossing is about crossing there, not about the road that is crossed.
    let mut ignore_access = profile.travel() != Travel::Driving
        && !has_barrier
        && tags.is("highway", &["crossing", "traffic_signals"]);
    let (mut ban, mut ends_only, mut delay_s) = (None, false, 0.0);
    for rule in profile.node_rules().filter(|rule| rule.applies(&node)) {
        if let Some(closed) = rule.closed {
            ban = closed.then(|| ban.unwrap_or_else(|| rule.ban(&node, first_tag)));
        }
        ignore_access = rule.ignore_access.unwrap_or(ignore_access);
        ends_only = rule.ends_only.unwrap_or(ends_only);
        delay_s += rule.delay_s.map_or(0.0, |seconds| seconds.0);
    }
    let mut gate = Gate { access: Access::Public, delay_s, is_for_customers: false };
    if !ignore_access {
        tags.tag(SHUT).map_or(Ok(()), |tag| BanKind::Access.by(tag))?;
        (gate.access, gate.is_for_customers) =
            (node.access_tag.access()?, node.access_tag.is_for_customers());
        if has_barrier && tags.is("locked", &["yes"]) && !node.access_tag.opens() {
            gate = gate.at_least(Access::Private);
        }
    }
    ban.map_or(Ok(()), Err)?;
    let gate = gate.at_least(if ends_only { Access::Destination } else { Access::Public });
    Ok(gate.at_least(vehicle.check(profile.modes(), tags)?))
}
