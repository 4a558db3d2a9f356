//! Whether a map has the tags that a request reads. A dropped tag is never taken for an absent one.

use route_engine::request::Options;
use route_engine::{Engine, Map};
use route_graph::Error;
use route_graph::Network;
use route_input::time::Time;
use route_loader::Wanted;
use route_profile::{Profile, Rules};

use super::Source;
use crate::{Notice, NoticeKind};

/// A map's roads with further keys, read from its extract.
struct WithKeys(Map);

/// `map`, or the same roads with the further tags that the profile names.
pub fn suited(map: &Map, source: &Source, options: &Options) -> Result<Map, Error> {
    let what_if = &options.what_if;
    if options.depart.or(options.arrive).is_some_and(|time| time != Time::ANY) {
        map.require_tags_for("a time to depart or arrive")?;
    }
    if what_if.length_m.or(what_if.axle_load_t).is_some() || what_if.hazmat {
        map.require_tags_for("a vehicle's length, axle load or dangerous goods")?;
    }
    with_tags_for(map.clone(), source, &[options.profile.into()], &[])
}

/// Says so if the map was prepared before signed routes were read. The usual profiles route on such
/// a file as well as they ever did, so they get no notice.
pub fn lacked_signs(engine: &Engine) -> Option<Notice> {
    let rules = engine.rules();
    let needs_them = rules.follows_signs() && !Profile::ALL.contains(&rules.base());
    (needs_them && !engine.network().manifest.has_signed_routes()).then(|| {
        let message = "the map was prepared without signed routes; build it again from its extract";
        Notice::new(NoticeKind::IncompleteMap, message)
    })
}

pub(crate) fn with_tags_for(
    map: Map,
    source: &Source,
    profiles: &[Rules],
    keys: &[String],
) -> Result<Map, Error> {
    for rules in profiles.iter().filter(|rules| rules.needs_all_tags()) {
        map.require_tags_for(format_args!("the profile {}", rules.name()))?;
    }
    let lacked = |map: &Map| {
        let manifest = &map.network().manifest;
        let of_profiles = profiles.iter().find_map(|rules| rules.key_lacked_by(manifest));
        of_profiles.or_else(|| keys.iter().find(|key| !manifest.keeps(key)))
    };
    let Some(key) = lacked(&map) else { return Ok(map) };
    let is_enough = |known: &WithKeys| lacked(&known.0).is_none();
    if let Some(known) = map.0.extensions.iter().find(|known| is_enough(known)) {
        return Ok(known.0.clone());
    }
    let Some(origin) = &source.origin else {
        return Err(Error::rebuild(format_args!(
            "the profile reads the tag {key:?}, which {} did not keep, as it was not prepared for it",
            map.0.name
        )));
    };
    let extra_keys = profiles.iter().flat_map(Rules::keys).chain(keys.to_vec()).collect();
    let wanted = Wanted { extra_keys, ..Wanted::default() };
    let (old, new) = (map.network(), origin.load(&wanted, &|_, _, _| {})?);
    if new.roads != old.roads || new.shapes != old.shapes || new.ids != old.ids {
        return Err(Error::file(&map.0.name, "it has changed since it was opened; open it again"));
    }
    // The sets of tags have new numbers, so no layer carries over.
    let retagged = map.with_network(Network { heights: old.heights.clone(), ..new }, |_| false);
    Ok(map.0.extensions.find_or_add(is_enough, || WithKeys(retagged)).0.clone())
}
