//! Asks the rules of the road about one road, node or turn, at the engine's time.

use route_engine::leg::Stretch;
use route_engine::scenario::Closure;
use route_engine::{Engine, Leg};
use route_graph::DirectedRoad;
use route_profile::{Access, Ban, BanKind, Doubt, Downtime};
use route_turns::{Caution, Restrictions};

use crate::reasons::finding::Finding;
use crate::reasons::obstacle::{Obstacle, Subject, Way};

/// The way that a road is part of.
pub fn way(engine: &Engine, road: u32) -> Way {
    Way { id: engine.network().way_id_of(road), name: engine.road_name(road).map(String::from) }
}

fn node(engine: &Engine, junction: u32, names_barrier: bool) -> Subject {
    let barrier = engine.network().junction_tags(junction).get("barrier").filter(|_| names_barrier);
    Subject::Node { id: engine.network().node(junction).osm_id, barrier: barrier.map(String::from) }
}

pub fn access(engine: &Engine, state: u32) -> Access {
    engine.scenario.access(engine.network(), engine.graph(), state, engine.when())
}

/// What forbids a directed road.
pub fn road_obstacle(engine: &Engine, road: DirectedRoad) -> Option<Obstacle> {
    let subject = || Subject::Way(way(engine, road.road()));
    match engine.scenario.road_closure(engine.network(), engine.graph(), road, engine.when()) {
        Some(closure) => Some(closed(engine, subject(), closure)),
        None => engine.is_closed_live(road).then(|| Obstacle::ClosedLive(subject())),
    }
}

/// What forbids passing the node at the end of a directed road.
pub fn node_obstacle(engine: &Engine, road: DirectedRoad) -> Option<Obstacle> {
    let closure =
        engine.scenario.node_closure(engine.network(), engine.graph(), road, engine.when())?;
    let names_barrier = matches!(closure, Closure::Banned(ban) if ban.kind != BanKind::Barrier);
    Some(closed(engine, node(engine, engine.network().head(road), names_barrier), closure))
}

/// The restriction that forbids an arc of the turn graph at the engine's time, and not always.
pub fn turn_obstacle(engine: &Engine, state: u32, arc: usize) -> Option<Obstacle> {
    let (network, graph) = (engine.network(), engine.graph());
    let closure = engine.scenario.turn(network, graph, state, arc, engine.when()).err()?;
    let Closure::Restricted { relation, tag: (key, value) } = closure else { return None };
    let [from, to] =
        [state, graph.next.items[arc]].map(|state| way(engine, graph.road(state).road()));
    let relation = network.restrictions[relation as usize].osm_id;
    Some(Obstacle::Restricted { relation, rule: format!("{key}={value}"), from, to })
}

/// The restrictions that always hold.
pub fn restrictions(engine: &Engine) -> Restrictions {
    Restrictions::resolve(engine.network(), engine.rules(), &|road| engine.graph().has(road))
}

pub fn restriction(engine: &Engine, index: u32, from: DirectedRoad, to: DirectedRoad) -> Obstacle {
    let relation = engine.network().restrictions[index as usize];
    let value = Restrictions::value(engine.rules(), engine.network().tags.get(relation.tags));
    Obstacle::Restricted {
        relation: relation.osm_id,
        rule: value.unwrap_or_default().into(),
        from: way(engine, from.road()),
        to: way(engine, to.road()),
    }
}

/// What keeps a usable road from being public.
pub fn restricted_road(engine: &Engine, road: DirectedRoad) -> Obstacle {
    let (key, value) =
        engine.scenario.restricting_tag(engine.network(), engine.graph(), road, engine.when());
    let subject = Subject::Way(way(engine, road.road()));
    Obstacle::NoThroughTraffic { subject, rule: Some(format!("{key}={value}")) }
}

/// The gate at the end of a stretch, if it is not open to all.
pub fn restricted_gate(engine: &Engine, stretch: &Stretch) -> Option<Obstacle> {
    let junction = engine.network().head(stretch.road);
    let access = engine
        .scenario
        .evaluator
        .gate((engine.network(), engine.graph()), stretch.road, engine.when())
        .ok()?;
    let subject = node(engine, junction, false);
    (access > Access::Public).then_some(Obstacle::NoThroughTraffic { subject, rule: None })
}

/// The conditions on a stretch, and on its turn into the `next`, that its route did not evaluate.
pub fn cautions(engine: &Engine, stretch: &Stretch, next: Option<&Stretch>) -> Vec<Finding> {
    let (network, graph) = (engine.network(), engine.graph());
    let notice = |Caution { subject, tag: (key, value), closes, is_readable, downtime }| {
        let subject = subject_on(engine, subject, stretch, next);
        let rule = format!("{key}={value}");
        match is_readable {
            true if downtime == Downtime::MOST => Finding::MostlyClosed { subject, rule },
            true => Finding::SometimesClosed { subject, rule, is_only_to_through_traffic: !closes },
            false => Finding::UnreadCondition { subject, rule },
        }
    };
    let (state, next) = (stretch.state, next.map(|next| next.state));
    let found = engine.scenario.cautions(network, graph, state, next, engine.when());
    found.into_iter().map(notice).collect()
}

/// The road, gate or turn of a leg that is closed for the longest on a working day, and its rule.
pub fn longest_closed(engine: &Engine, leg: &Leg) -> Option<(Subject, String)> {
    let (network, graph, stretches) = (engine.network(), engine.graph(), leg.stretches());
    let cautions = stretches.iter().enumerate().flat_map(|(at, stretch)| {
        let next = stretches.get(at + 1);
        let found = engine.scenario.cautions(
            network,
            graph,
            stretch.state,
            next.map(|next| next.state),
            engine.when(),
        );
        found.into_iter().map(move |caution| (caution, stretch, next))
    });
    let (caution, stretch, next) =
        cautions.max_by_key(|(caution, ..)| (caution.is_readable, caution.downtime))?;
    let (key, value) = caution.tag;
    Some((subject_on(engine, caution.subject, stretch, next), format!("{key}={value}")))
}

/// The conditions that would have shut a leg's way if a day were, or were not, a holiday, and
/// those that leave it open whether one may pass.
pub fn doubts(engine: &Engine, leg: &Leg) -> Vec<Finding> {
    let Some(clock) = &engine.clock else { return Vec::new() };
    let (stretches, mut notices) = (leg.stretches(), Vec::new());
    let mut elapsed_ms = leg.started_ms().unwrap_or_default();
    for (at, stretch) in stretches.iter().enumerate() {
        let (next, now) = (stretches.get(at + 1), clock.instant(elapsed_ms));
        elapsed_ms = elapsed_ms.saturating_add(stretch.weight.sums[1]);
        if !engine.is_timed(stretch.state) {
            continue;
        }
        let step = (stretch.state, next.map(|_| stretch.arc as usize));
        let found = engine.scenario.evaluator.doubts((engine.network(), engine.graph()), step, now);
        notices.extend(found.into_iter().map(|(subject, ((key, value), doubt))| {
            let (subject, rule) =
                (subject_on(engine, subject, stretch, next), format!("{key}={value}"));
            match doubt {
                Doubt::Unreadable => Finding::UnreadCondition { subject, rule },
                _ => Finding::UnknownHolidays {
                    subject,
                    rule,
                    of_schools: doubt == Doubt::SchoolHolidays,
                },
            }
        }));
    }
    notices
}

fn subject_on(
    engine: &Engine,
    subject: route_turns::Subject,
    stretch: &Stretch,
    next: Option<&Stretch>,
) -> Subject {
    let own_way = |stretch: &Stretch| way(engine, stretch.road.road());
    match subject {
        route_turns::Subject::Way => Subject::Way(own_way(stretch)),
        route_turns::Subject::Node => node(engine, engine.network().head(stretch.road), true),
        route_turns::Subject::Restriction(index) => Subject::Turn {
            relation: engine.network().restrictions[index as usize].osm_id,
            from: own_way(stretch),
            to: own_way(next.unwrap_or(stretch)),
        },
    }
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
