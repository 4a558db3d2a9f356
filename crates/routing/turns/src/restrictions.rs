//! Which restriction relations bind a profile, and when.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use route_graph::{DirectedRoad, Network, Tags};
use route_profile::Rules;
use route_profile::definition::{Definition, Travel};
use route_profile::survey::Surveyor;
use route_profile::tag_list::{Tag, TagList};
use route_profile::verdict::{Ban, BanKind};

use crate::manoeuvres::{Resolver, RestrictionError, Sequence};

/// What became of a network's restrictions, for one profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RestrictionCounts {
    /// In force, always or sometimes.
    pub applied: u32,
    /// For other vehicles, or on roads that the profile cannot use.
    pub not_applicable: u32,
    /// Skipped: a member is missing from the relation or from the map.
    pub incomplete: u32,
    /// Skipped: the members do not join up, or the value is unknown.
    pub invalid: u32,
}

/// The forbidden sequences of a network, for one profile.
#[derive(Default)]
pub struct Restrictions {
    /// Each that always holds, with the index of its relation in [`Network::restrictions`].
    pub sequences: Vec<(Vec<DirectedRoad>, u32)>,
    /// What became of the relations.
    pub counts: RestrictionCounts,
    /// The relations that are mapped wrongly, by their index.
    pub faults: Vec<(u32, RestrictionError)>,
    /// Each that holds at some times or for some vehicles, with its index in `bindings`.
    pub(crate) sometimes: Vec<(Sequence, u32)>,
    pub(crate) bindings: Vec<Binding>,
}

/// When a relation is a `no_*`, or when it is an `only_*`.
pub(crate) struct Binding {
    /// Twice the relation's index, plus one for `only_*`.
    pub code: u32,
    pub holds_usually: bool,
    pub by_time: bool,
}

impl Restrictions {
    /// Resolves every relation against the roads that are `usable`.
    pub fn resolve(
        network: &Network,
        profile: impl Into<Rules>,
        usable: &dyn Fn(DirectedRoad) -> bool,
    ) -> Self {
        let (rules, mut all) = (profile.into(), Self::default());
        let resolver = Resolver { network, profile: rules.definition(), usable };
        for index in 0..network.restrictions.len() as u32 {
            let outcome = all.add(&resolver, index);
            all.faults.extend(outcome.err().map(|fault| (index, fault)));
            *match outcome {
                Ok(true) => &mut all.counts.applied,
                Ok(false) => &mut all.counts.not_applicable,
                Err(RestrictionError::Incomplete) => &mut all.counts.incomplete,
                Err(_) => &mut all.counts.invalid,
            } += 1;
        }
        all
    }

    /// Whether the relation ever applies.
    fn add(&mut self, resolver: &Resolver<'_>, index: u32) -> Result<bool, RestrictionError> {
        let Resolver { network, profile, .. } = *resolver;
        let tags = TagList::from(network.tags.get(network.restrictions[index as usize].tags));
        if !tags.iter().any(|(key, _)| key.starts_with("restriction")) {
            return Err(RestrictionError::Value);
        }
        let (surveyor, mut applies) = (Surveyor::new(profile, &tags), false);
        for only in [false, true] {
            let value = Cell::new(None);
            let survey = surveyor.survey(only, |tags, _| {
                lifted(profile, tags, only)
                    .inspect_err(|ban| value.set(value.get().or(Some(ban.tag.1))))
            });
            let Some(value) = value.get() else { continue };
            let manoeuvres = resolver.manoeuvres(index, turn_of(value)?)?;
            applies |= !manoeuvres.is_empty();
            let forbidden = if only { resolver.departures_from(&manoeuvres) } else { manoeuvres };
            if survey.any().is_none() && !survey.by_vehicle {
                self.sequences.extend(forbidden.into_iter().map(|roads| (roads, index)));
            } else {
                let binding = self.bindings.len() as u32;
                self.sometimes.extend(forbidden.into_iter().map(|roads| (roads, binding)));
                let (code, holds_usually) = (index * 2 + u32::from(only), survey.usual.is_none());
                self.bindings.push(Binding { code, holds_usually, by_time: survey.by_time });
            }
        }
        Ok(applies)
    }

    /// The value, such as `no_left_turn`, that a relation with these tags has for `profile`.
    pub fn value(profile: impl Into<Rules>, tags: Tags<'_>) -> Option<&str> {
        binding_tag(profile.into().definition(), &tags.into()).map(|tag| tag.1)
    }
}

fn binding_tag<'a>(profile: &Definition, tags: &TagList<'a>) -> Option<Tag<'a>> {
    let modes = profile.modes();
    let mut bound = modes.iter().take(1).chain(profile.barred_with.iter().flatten()).chain(modes);
    let is_excepted = || {
        let mut excepted = tags.get("except").unwrap_or_default().split([';', ',']);
        excepted.any(|mode| modes.iter().any(|own| own == mode.trim()))
    };
    if let Some(tag) = bound.clone().find_map(|mode| tags.subtag("restriction", mode)) {
        return Some(tag).filter(|_| !is_excepted());
    }
    let binds = match tags.get("type").and_then(|kind| kind.strip_prefix("restriction:")) {
        Some(mode) if mode != "conditional" => bound.any(|own| own == mode),
        _ => profile.travel() != Travel::Walking,
    };
    tags.tag("restriction").filter(|_| binds && !is_excepted())
}

/// Passes unless the tags in force make a relation an `only_*`, or else a `no_*`, for `profile`.
pub(crate) fn lifted<'a>(
    profile: &Definition,
    tags: &TagList<'a>,
    only: bool,
) -> Result<(), Ban<'a>> {
    // `no_right_turn_on_red` forbids a turn at a red light, not the turn.
    let is_real = |tag: &Tag<'_>| tag.1 != "none" && !tag.1.ends_with("_on_red");
    let tag = binding_tag(profile, tags).filter(is_real);
    tag.filter(|tag| tag.1.starts_with("only_") == only)
        .map_or(Ok(()), |tag| BanKind::Restriction.by(tag))
}

fn turn_of(value: &str) -> Result<&str, RestrictionError> {
    match value.split_once('_') {
        Some(("no", turn @ ("entry" | "exit")))
        | Some(("no" | "only", turn @ ("left_turn" | "right_turn" | "straight_on" | "u_turn"))) => {
            Ok(turn)
        }
        _ => Err(RestrictionError::Value),
    }
}
