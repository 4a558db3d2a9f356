//! What a traveller reads along the way: signposts, exit numbers and the names of bridges.

use std::ops::Range;

use crate::language::Language;
use route_graph::DirectedRoad;

use crate::guide::{Guide, Manoeuvre};
use crate::lanes::{Lane, by_lane};
use crate::road_name::{RoadName, items, label, translated};
use crate::vocabulary::StepKind;

/// A shorter bridge is crossed before it is noticed.
const BRIDGE_M: f32 = 15.0;
/// Signals and the signs over lanes stand this far before their junction at most.
const BEFORE_M: f32 = 35.0;

/// The signs at a manoeuvre. Each value may be a list, separated by `;`.
#[derive(Default)]
pub(crate) struct Signs<'a> {
    pub places: Option<&'a str>,
    pub numbers: Option<&'a str>,
    pub exit_number: Option<&'a str>,
    pub exit_name: Option<&'a str>,
}

impl<'a> Guide<'a> {
    pub fn signs(&self, manoeuvre: Manoeuvre, language: Language) -> Signs<'a> {
        let (first, last) = (self.road(manoeuvre.at), self.road(manoeuvre.onto));
        let mut signs = Signs::default();
        for road in [first, last].into_iter().take(1 + usize::from(first != last)) {
            // Most roads have a name and no sign.
            if self.cached_name(self.network.way_of(road.road()).labels).has_destinations {
                let mut suffixes = language.name_suffixes();
                let places =
                    suffixes.find_map(|tag| self.sign(road, &format!("destination:lang:{tag}")));
                let places = places.or_else(|| self.sign(road, "destination"));
                signs.places =
                    signs.places.or(places).or_else(|| self.sign(road, "destination:street"));
                signs.numbers = signs.numbers.or_else(|| self.sign(road, "destination:ref"));
            }
        }
        if matches!(manoeuvre.kind, StepKind::OffRamp | StepKind::Fork) {
            self.add_exit(manoeuvre, &mut signs, language);
        }
        signs
    }

    /// What a sign says in a road's direction. The plain key speaks for the way's own direction.
    fn sign(&self, road: DirectedRoad, key: &str) -> Option<&'a str> {
        let labels = self.network.road_labels(road.road());
        let directed = labels.subtag(key, if road.is_backward() { "backward" } else { "forward" });
        let plain = || label(labels, key).filter(|_| !road.is_backward() || self.is_one_way(road));
        directed.map(|tag| tag.1).filter(|value| !value.trim_ascii().is_empty()).or_else(plain)
    }

    /// A junction's number is that of the slip road, unless each prong has its own.
    fn add_exit(&self, manoeuvre: Manoeuvre, signs: &mut Signs<'a>, language: Language) {
        let road = self.road(manoeuvre.at);
        let node = self.network.junction_tags(self.network.tail(road));
        let side = if manoeuvre.modifier.side() < 0 { "ref:left" } else { "ref:right" };
        let own = || label(self.network.road_labels(road.road()), "junction:ref");
        let leaves = manoeuvre.kind == StepKind::OffRamp
            || self.looks[manoeuvre.at].is_link && !self.looks[manoeuvre.at - 1].is_link;
        if leaves || node.is("highway", &["motorway_junction"]) {
            signs.exit_number = label(node, side).or_else(own);
        }
        if leaves
            && (manoeuvre.kind == StepKind::OffRamp || node.is("highway", &["motorway_junction"]))
        {
            signs.exit_number = signs.exit_number.or(label(node, "ref"));
            signs.exit_name = translated(node, "name", language);
            signs.places = signs.places.or(label(node, "exit_to"));
        }
    }

    /// What the signs over the lanes before a manoeuvre say of its way, and not of the others.
    /// `key` is such as `destination:lanes`, and `lanes` are the marked ones, if any are.
    pub fn overhead(&self, manoeuvre: Manoeuvre, lanes: &[Lane], key: &str) -> Option<&'a str> {
        let signs = self.before(manoeuvre.at).find_map(|stretch| {
            let (road, network) = (self.road(stretch), self.network);
            self.cached_name(network.way_of(road.road()).labels).has_destinations.then_some(())?;
            let (labels, tags) = (network.road_labels(road.road()), network.road_tags(road.road()));
            by_lane(labels, tags, key, road.is_backward())
        })?;
        let (signs, side) = (Vec::from_iter(signs.split('|')), manoeuvre.modifier.side());
        let outermost = if side < 0 { 0 } else { signs.len() - 1 };
        let is_valid = |index: usize| match lanes.len() == signs.len() {
            true => lanes[index].valid,
            // With no arrows, all that is sure is that the outer lane leads to its own side.
            false => side != 0 && signs[index] == signs[outermost],
        };
        let own = (0..signs.len()).filter(|&index| is_valid(index));
        let own = signs[own.min_by_key(|index| index.abs_diff(outermost))?];
        let is_own = |place: &str| {
            let mut others = (0..signs.len()).filter(|&index| !is_valid(index));
            !others.any(|index| items(signs[index]).any(|other| other == place))
        };
        // A lane that leads both ways has the places of both, each way's together.
        let (mut start, mut run) = (0, None::<Range<usize>>);
        for place in own.split(';') {
            let end = start + place.len();
            match run {
                _ if is_own(place.trim()) && !matches!(place.trim(), "" | "none") => {
                    run = Some(run.map_or(start, |run| run.start)..end)
                }
                Some(_) => break,
                None => {}
            }
            start = end + 1;
        }
        let has_choice = (0..signs.len()).any(|index| !is_valid(index));
        run.filter(|_| has_choice).map(|run| &own[run])
    }

    /// The stretches that end at a junction or just before it, the nearest first.
    fn before(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..at).rev().take_while(move |&stretch| self.metres(stretch + 1, at) <= BEFORE_M)
    }

    /// The name of a crossroads, as its signals have it in Japan and the junction itself in Korea.
    pub fn crossroads(&self, manoeuvre: Manoeuvre, language: Language) -> Option<&'a str> {
        let Manoeuvre { at, onto, .. } = manoeuvre;
        let junction = |at: usize| self.network.tail(self.road(at));
        // Signals that stand alone on the approach are this junction's. Another crossroads is not.
        let is_alone = |&at: &usize| self.network.exits[junction(at)].len() <= 2;
        let approach =
            self.before(at).filter(|&back| back > 0 && self.metres(back, at) <= BEFORE_M);
        (at..=onto).chain(approach.take_while(is_alone)).find_map(|at| {
            let tags = self.network.junction_tags(junction(at));
            let is_crossroads =
                tags.is("highway", &["traffic_signals"]) || tags.is("junction", &["yes"]);
            translated(tags, "name", language).filter(|_| is_crossroads)
        })
    }

    /// Whether some stretches cross a bridge that is long enough to be noticed.
    pub fn has_bridge(&self, stretches: Range<usize>) -> bool {
        let bridges = stretches.filter(|&at| self.looks[at].is_bridge && !self.looks[at].is_stairs);
        bridges.map(|stretch| self.metres(stretch, stretch + 1)).sum::<f32>() > BRIDGE_M
    }

    /// The name of the longest named bridge among some stretches.
    pub fn bridge(&self, stretches: Range<usize>, language: Language) -> Option<&'a str> {
        let (mut longest, mut start) = ((BRIDGE_M, None), stretches.start);
        for run in self.looks[stretches].chunk_by(|a, b| a.is_bridge == b.is_bridge) {
            let span = start..start + run.len();
            let metres = self.metres(span.start, span.end);
            start = span.end;
            if run[0].is_bridge && metres > longest.0 {
                longest =
                    self.bridge_name(span, language).map_or(longest, |name| (metres, Some(name)));
            }
        }
        longest.1
    }

    /// A bridge's `name` is often only that of the street, which then goes on at one of its ends.
    fn bridge_name(&self, span: Range<usize>, language: Language) -> Option<&'a str> {
        let ends = [span.start.checked_sub(1), Some(span.end).filter(|&end| end < self.end())];
        let banks = ends.map(|end| self.title(self.road(end?)).name);
        span.map(|stretch| self.road(stretch)).find_map(|road| {
            let labels = self.network.tags.get(self.labels(road));
            let tagged = translated(self.network.road_labels(road.road()), "bridge:name", language);
            tagged.or_else(|| translated(labels, "bridge:name", language)).or_else(|| {
                let is_its_own = !banks.contains(&Some(RoadName::of(labels).name?));
                RoadName::in_language(labels, language).name.filter(|_| is_its_own)
            })
        })
    }
}
