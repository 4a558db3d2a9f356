//! Hands signed cycle, mountain-bike and hiking routes down from their relations to their ways.
//!
//! A way on such routes gets two tags for each kind, so that profiles judge it as they do any other:
//!
//! ```text
//! route:bicycle=ncn                              the widest network among its routes, or `yes`
//! route:bicycle:name=Castle Trail;Town Loop      what they are called, the widest first
//! ```
//!
//! Where the two directions differ, the keys end in `:forward` and `:backward`.

use rustc_hash::FxHashMap;

use crate::error::ReadError;
use crate::keys::ON_WAY;
use crate::objects::{Kind, RawWays, Relations};
use crate::tag_pool::{NO_TAGS, TagMap, TagPool};

/// Each kind's key, with the values of a relation's `route` that mean it.
const KINDS: [(&str, &[&str]); 3] = [
    ("route:bicycle", &["bicycle"]),
    ("route:mtb", &["mtb"]),
    ("route:hiking", &["hiking", "foot", "walking"]),
];
/// From international to local.
const NETWORKS: [&str; 9] = ["icn", "iwn", "ncn", "nwn", "rcn", "rwn", "lcn", "lwn", "yes"];
const MOST_NAMES: usize = 4;
/// The longest value that OpenStreetMap allows.
const MOST_LETTERS: usize = 255;

/// Whether a relation's `route` names one of the kinds. It may be a list.
pub(crate) fn is_kind(route: &[u8]) -> bool {
    let route = str::from_utf8(route).unwrap_or_default();
    KINDS.iter().any(|kind| names_one_of(route, kind.1))
}

fn names_one_of(route: &str, values: &[&str]) -> bool {
    route.split(';').any(|value| values.contains(&value.trim()))
}

struct SignedRoute {
    /// Which of [`KINDS`] it is for.
    kinds: [bool; 3],
    /// An index in [`NETWORKS`].
    network: usize,
    name: Option<String>,
}

impl SignedRoute {
    fn of_relation(tags: &TagMap) -> Self {
        let value = |key: &str| tags.get(key).map_or("", |value| value.trim());
        let network =
            NETWORKS.iter().position(|network| names_one_of(value("network"), &[network]));
        let is_name = |name: &&str| !name.is_empty() && !NETWORKS.contains(name);
        let name = [value("name"), value("ref")].into_iter().find(is_name);
        Self {
            kinds: KINDS.map(|kind| names_one_of(value("route"), kind.1)),
            network: network.unwrap_or(NETWORKS.len() - 1),
            name: name.map(|name| name.replace(';', ",").chars().take(MOST_LETTERS).collect()),
        }
    }

    /// The older tagging, `lcn=yes` or `lcn_ref=7` on the way itself.
    fn of_way(tags: &TagMap) -> impl Iterator<Item = Self> {
        NETWORKS.iter().enumerate().filter_map(|(network, key)| {
            let (stated, number) = (tags.get(*key), tags.get(&format!("{key}_ref")));
            let is_signed = stated.map_or(number.is_some(), |value| value == "yes");
            (is_signed && key.ends_with("cn")).then(|| Self {
                kinds: [true, false, false],
                network,
                name: number.map(|number| number.chars().take(MOST_LETTERS).collect()),
            })
        })
    }
}

/// A route by its index, and the one direction in which it runs along a way, if it has only one.
type Membership = (usize, Option<bool>);

pub(crate) fn mark(
    ways: &mut RawWays,
    relations: &Relations,
    pool: &TagPool,
) -> Result<(), ReadError> {
    let mut routes = Vec::new();
    let mut members = FxHashMap::<usize, Vec<Membership>>::default();
    for (relation, parts) in relations.iter().filter(|(it, _)| it.tags.signed != NO_TAGS) {
        for member in parts.iter().filter(|member| member.kind == Kind::Way) {
            let road = ways.position(member.id).filter(|&at| ways.objects[at].tags.is_road());
            if let Some(at) = road {
                members.entry(at).or_default().push((routes.len(), member.only_backward));
            }
        }
        routes.push(SignedRoute::of_relation(&pool.read(relation.tags.signed)));
    }
    for (at, _) in ways.objects.iter().enumerate().filter(|(_, way)| way.tags.says_signed) {
        members.entry(at).or_default();
    }
    // The ways of one route have few distinct sets of tags.
    let mut known = FxHashMap::<(u32, Vec<Membership>), u32>::default();
    for (at, memberships) in members {
        let set = &mut ways.objects[at].tags.routing;
        let key = (*set, memberships);
        *set = match known.get(&key) {
            Some(&marked) => marked,
            None => {
                let marked = pool.write(&marked(pool.read(*set), &key.1, &routes), ON_WAY)?;
                *known.entry(key).or_insert(marked)
            }
        };
    }
    Ok(())
}

fn marked(mut tags: TagMap, memberships: &[Membership], routes: &[SignedRoute]) -> TagMap {
    let own: Vec<_> = SignedRoute::of_way(&tags).collect();
    let mut all: Vec<_> = memberships.iter().map(|&(route, only)| (&routes[route], only)).collect();
    all.extend(own.iter().map(|route| (route, None)));
    all.sort_by_key(|(route, _)| route.network);
    for (kind, (key, _)) in KINDS.iter().enumerate() {
        let [forward, backward] = [false, true].map(|backward| {
            let runs =
                all.iter().filter(|(route, only)| route.kinds[kind] && *only != Some(!backward));
            let mut names = Vec::new();
            for name in runs.clone().filter_map(|(route, _)| route.name.as_deref()) {
                if names.len() < MOST_NAMES && !names.contains(&name) {
                    names.push(name);
                }
            }
            let network = runs.map(|(route, _)| NETWORKS[route.network]).next();
            [network.unwrap_or_default().to_owned(), names.join(";")]
        });
        for ((part, forward), backward) in ["", ":name"].into_iter().zip(forward).zip(backward) {
            let values = match forward == backward {
                true => vec![("", forward)],
                false => vec![(":forward", forward), (":backward", backward)],
            };
            let values = values.into_iter().filter(|(_, value)| !value.is_empty());
            tags.extend(values.map(|(side, value)| (format!("{key}{part}{side}"), value)));
        }
    }
    tags
}
