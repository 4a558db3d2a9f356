//! Finds the doors and gates on the outlines of places.

use route_graph::{Entrances, OsmType, Poi, Point, TagSets, Waypoint};
use rustc_hash::FxHashMap;

use crate::keys::Tag;
use crate::versions::Versions;

/// How likely a visitor is to come in by an entrance, the likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Main,
    Ordinary,
    /// A back door, or a gate for those who have the key.
    Minor,
}

impl Grade {
    /// `None` for a node that is no way in.
    pub fn of(tags: &[Tag]) -> Option<Self> {
        let value = |key: &[u8]| tags.iter().find(|tag| tag.key == key).map(|tag| tag.value);
        let grade = match (value(b"entrance"), value(b"barrier")) {
            (Some(b"no" | b"emergency" | b"exit" | b"service" | b"garage"), _) => return None,
            (Some(b"main"), _) => Self::Main,
            (Some(b"secondary"), _) => Self::Minor,
            (Some(_), _) => Self::Ordinary,
            (
                None,
                Some(
                    b"gate" | b"entrance" | b"lift_gate" | b"swing_gate" | b"sliding_gate"
                    | b"kissing_gate" | b"wicket_gate" | b"turnstile",
                ),
            ) => Self::Ordinary,
            _ => return None,
        };
        match value(b"access") {
            Some(b"no" | b"emergency" | b"delivery") => None,
            Some(b"private") if grade != Self::Main => Some(Self::Minor),
            _ => Some(grade),
        }
    }
}

/// The nodes that are entrances.
pub(crate) type EntranceNodes = Versions<(Point, Grade), ()>;

/// The nodes round each place, before it is known which are entrances.
#[derive(Default)]
pub(crate) struct Outlines {
    /// Each place, and where its part of `nodes` ends.
    places: Vec<(OsmType, i64, usize)>,
    nodes: Vec<i64>,
}

impl Outlines {
    pub fn add(&mut self, osm_type: OsmType, osm_id: i64, nodes: impl Iterator<Item = i64>) {
        self.nodes.extend(nodes);
        self.places.push((osm_type, osm_id, self.nodes.len()));
    }

    /// `places` are sorted by type and id.
    pub fn finish(self, found: EntranceNodes, places: &[Poi], tags: &TagSets) -> Entrances {
        let found: FxHashMap<_, _> =
            found.into_latest().objects.iter().map(|node| (node.id, node.tags)).collect();
        let (mut pairs, mut start) = (Vec::new(), 0);
        for (osm_type, osm_id, end) in self.places {
            let outline = &self.nodes[std::mem::replace(&mut start, end)..end];
            let own = Vec::from_iter(outline.iter().filter_map(|id| found.get(id).copied()));
            let Some(best) = own.iter().map(|&(_, grade)| grade).min() else { continue };
            let key = |place: &Poi| (place.osm_type, place.osm_id);
            let Ok(at) = places.binary_search_by_key(&(osm_type, osm_id), key) else { continue };
            // A building has one front, but any gate of a park will do.
            let tags = tags.get(places[at].tags);
            let is_open_ground = tags.get("building").is_none()
                && ["leisure", "landuse", "natural"].iter().any(|key| tags.get(key).is_some());
            let worst = if is_open_ground { best.max(Grade::Ordinary) } else { best };
            let used = own.into_iter().filter(|&(_, grade)| grade <= worst).map(|(at, _)| at);
            pairs.extend(spread(used.collect()).into_iter().map(|door| [places[at].point, door]));
        }
        Entrances::new(pairs)
    }
}

/// As many of the points as a waypoint holds, each the farthest from those before it.
fn spread(mut points: Vec<Point>) -> Vec<Point> {
    let mut chosen: Vec<Point> = Vec::new();
    while chosen.len() < Waypoint::MAX_ENTRANCES {
        let apart_cm = |point: &&Point| {
            chosen.iter().map(|other| (other.distance_m(**point) * 100.0) as u64).min()
        };
        let Some(&next) = points.iter().max_by_key(apart_cm) else { break };
        points.retain(|&point| point != next);
        chosen.push(next);
    }
    chosen
}
