//! Turn restrictions that cannot be applied as they are mapped.

use route_engine::Engine;
use route_graph::LatLon;
use route_graph::{Member, MemberRole, NONE, Network};
use route_turns::Restrictions;
use rustc_hash::FxHashSet;

use super::fault::{Fault, FaultKind, middle};

const TURNS: [&str; 4] = ["left_turn", "right_turn", "straight_on", "u_turn"];

/// Those that bind the profile, and would forbid nothing even if it could use every road. One of
/// which the map has no member at all is about some other place.
pub(super) fn faults(engine: &Engine) -> Vec<Fault> {
    let (network, rules) = (engine.network(), engine.rules());
    let resolved = Restrictions::resolve(network, rules.clone(), &|_| true);
    let sound: FxHashSet<u32> = resolved.sequences.iter().map(|sequence| sequence.1).collect();
    let fault = |index: u32| {
        let (restriction, members) =
            (network.restrictions[index as usize], &network.members[index]);
        let (id, tags) = (restriction.osm_id, network.tags.get(restriction.tags));
        let message = match Restrictions::value(rules.clone(), tags) {
            None if tags.iter().any(|(key, _)| key.starts_with("restriction")) => return None,
            None => format!("restriction {id} is ignored: it has no restriction tag"),
            Some(value) if value.ends_with("_on_red") => return None,
            Some(value) => {
                format!("restriction {id} ({value}) is ignored: {}", cause(value, members))
            }
        };
        let place = place_of(network, members)?;
        let fault = Fault::new(FaultKind::BrokenRestriction, ("relation", id), place, message);
        let is_cut = members.iter().any(|member| member.index == NONE);
        Some(if is_cut { fault.noting_edge(engine) } else { fault })
    };
    let indexes = 0..network.restrictions.len() as u32;
    indexes.filter(|index| !sound.contains(index)).filter_map(fault).collect()
}

fn cause(value: &str, members: &[Member]) -> String {
    let is_known = match value.split_once('_') {
        Some(("no", "entry" | "exit")) => true,
        Some(("no" | "only", turn)) => TURNS.contains(&turn),
        _ => false,
    };
    let roles = [
        ("from", [MemberRole::FROM; 2], value == "no_entry"),
        ("via", [MemberRole::VIA_NODE, MemberRole::VIA_WAY], true),
        ("to", [MemberRole::TO; 2], value == "no_exit"),
    ];
    let of_role = |(name, roles, may_repeat): (&str, [MemberRole; 2], bool)| {
        let mut found = members.iter().filter(|member| roles.contains(&member.role));
        match found.clone().count() {
            0 => Some(format!("it has no {name} member")),
            2.. if !may_repeat => Some(format!("it has several {name} members")),
            _ if found.any(|member| member.index == NONE) => {
                Some(format!("its {name} member is not among the map's roads and junctions"))
            }
            _ => None,
        }
    };
    match is_known {
        true => roles
            .into_iter()
            .find_map(of_role)
            .unwrap_or("its members do not join end to end".into()),
        false => "that is no known kind of restriction".into(),
    }
}

fn place_of(network: &Network, members: &[Member]) -> Option<LatLon> {
    let members = members.iter().filter(|member| member.index != NONE);
    let member = members.min_by_key(|member| member.role != MemberRole::VIA_NODE)?;
    Some(match member.role {
        MemberRole::VIA_NODE => network.point(member.index).lat_lon(),
        _ => middle(network, *network.way_roads[member.index].first()?),
    })
}
