//! Asks the rules of the road about one road, node or turn, at the engine's time.

use route_engine::Engine;
use route_engine::leg::Stretch;
use route_engine::scenario::Closure;
use route_graph::DirectedRoad;
use route_profile::{Ban, BanKind, Level, node_rule, restricting_tag};
use route_turns::Restrictions;

use crate::notice::Notice;
use crate::obstacle::{Obstacle, Subject, Way};

/// The way that a road is part of.
pub fn way(engine: &Engine, road: u32) -> Way {
    Way { id: engine.network().way_of(road).osm_id, name: engine.road_name(road).map(String::from) }
}

fn node(engine: &Engine, junction: u32, names_barrier: bool) -> Subject {
    let barrier = engine.network().junction_tags(junction).get("barrier").filter(|_| names_barrier);
    Subject::Node { id: engine.network().node(junction).osm_id, barrier: barrier.map(String::from) }
}

pub fn level(engine: &Engine, state: u32) -> Level {
    engine.graph().level(state)
}

/// What forbids a directed road.
pub fn road_obstacle(engine: &Engine, road: DirectedRoad) -> Option<Obstacle> {
    let closure =
        engine.scenario.road_closure(engine.network(), engine.graph(), road, engine.when())?;
    Some(closed(engine, Subject::Way(way(engine, road.road())), closure))
}

/// What forbids passing the node at the end of a directed road.
pub fn node_obstacle(engine: &Engine, road: DirectedRoad) -> Option<Obstacle> {
    let closure =
        engine.scenario.node_closure(engine.network(), engine.graph(), road, engine.when())?;
    let names_barrier = matches!(closure, Closure::Banned(ban) if ban.kind != BanKind::Barrier);
    Some(closed(engine, node(engine, engine.network().head(road), names_barrier), closure))
}

/// The restriction that forbids an arc of the turn graph at the engine's time, and not always.
pub fn turn_obstacle(_engine: &Engine, _state: u32, _arc: usize) -> Option<Obstacle> {
    None
}

/// The restrictions that always hold.
pub fn restrictions(engine: &Engine) -> Restrictions {
    Restrictions::resolve(engine.network(), engine.options.profile, &|road| {
        engine.graph().has(road)
    })
}

pub fn restriction(engine: &Engine, index: u32, from: DirectedRoad, to: DirectedRoad) -> Obstacle {
    let relation = engine.network().restrictions[index as usize];
    let value =
        Restrictions::value(engine.options.profile, engine.network().tags.get(relation.tags));
    Obstacle::Restricted {
        relation: relation.osm_id,
        rule: value.unwrap_or_default().into(),
        from: way(engine, from.road()),
        to: way(engine, to.road()),
    }
}

/// What keeps a usable road from being public.
pub fn restricted_road(engine: &Engine, road: DirectedRoad) -> Obstacle {
    let tags = engine.network().road_tags(road.road());
    let (key, value) = restricting_tag(engine.options.profile, tags, road.is_backward());
    let subject = Subject::Way(way(engine, road.road()));
    Obstacle::NoThroughTraffic { subject, rule: Some(format!("{key}={value}")) }
}

/// The gate at the end of a stretch, if it is not open to all.
pub fn restricted_gate(engine: &Engine, stretch: &Stretch) -> Option<Obstacle> {
    let junction = engine.network().head(stretch.road);
    let level = node_rule(engine.options.profile, engine.network().junction_tags(junction)).ok()?;
    let subject = node(engine, junction, false);
    (level > Level::Public).then_some(Obstacle::NoThroughTraffic { subject, rule: None })
}

/// The conditions on a stretch, and on its turn into the `next`, that its route did not evaluate.
pub fn cautions(_engine: &Engine, _stretch: &Stretch, _next: Option<&Stretch>) -> Vec<Notice> {
    Vec::new()
}

fn banned(engine: &Engine, subject: Subject, ban: Ban<'_>) -> Obstacle {
    Obstacle::Banned {
        subject,
        kind: ban.kind,
        rule: ban.to_string(),
        users: engine.rules().users(),
    }
}

fn closed(engine: &Engine, subject: Subject, closure: Closure<'_>) -> Obstacle {
    match closure {
        Closure::Closed | Closure::Restricted { .. } => Obstacle::Closed(subject),
        Closure::InArea => Obstacle::InArea(subject),
        Closure::Avoided(kind) => Obstacle::Avoided(subject, kind),
        Closure::TooLarge(ban) | Closure::Banned(ban) => banned(engine, subject, ban),
    }
}
