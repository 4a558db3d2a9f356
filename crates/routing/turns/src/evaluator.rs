//! Judges states and turns again, for another vehicle than the profile's own or at some time.
//!
//! The turn graph marks those for which that can matter. Wherever the verdict is the usual one, the
//! graph's figures stand, since they also take the road's surroundings into account.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use jiff::Timestamp;
use route_graph::{DirectedRoad, Network, Point, Tags};
use route_profile::hills::Slope;
use route_profile::node;
use route_profile::outcomes::{Outcomes, Time, When};
use route_profile::speed_limit::SpeedLimit;
use route_profile::tag_list::{Tag, TagList};
use route_profile::vehicle::Vehicle;
use route_profile::verdict::{Access, Ban, Gate, Traversal, Verdict};
use route_profile::way;
use route_profile::world::{Country, Doubt, Hours, Site};
use route_profile::{Downtime, Rules};
use rustc_hash::FxHashMap;

use crate::restrictions;
use crate::roads::State;
use crate::traits::Traits;
use crate::turn_graph::TurnGraph;
use crate::turns::Turn;

/// A network and its turn graph.
pub type Graphs<'a, 'g> = (&'a Network, &'g TurnGraph);

/// What a rule is mapped on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The road's way.
    Way,
    /// The node at the road's end.
    Node,
    /// The relation with this index in [`Network::restrictions`].
    Restriction(u32),
}

/// A condition that may stand in a route's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caution<'a> {
    /// What has it.
    pub subject: Subject,
    /// The tag that says when.
    pub tag: Tag<'a>,
    /// Whether it shuts out everyone, or else only through traffic.
    pub closes: bool,
    /// Whether a time of departure would settle it.
    pub is_readable: bool,
    /// For how much of the working day the subject is closed, if the question is about that day.
    pub downtime: Downtime,
}

/// By set of tags, direction and country.
struct Memo<T>(RwLock<FxHashMap<Key, Arc<Outcomes<T>>>>);
type Key = (u32, bool, Country);

impl<T> Memo<T> {
    fn new() -> Self {
        Self(RwLock::default())
    }

    fn get(&self, key: Key, make: impl FnOnce() -> Outcomes<T>) -> Arc<Outcomes<T>> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            self.0.write().unwrap_or_else(PoisonError::into_inner).insert(key, made.clone());
            made
        })
    }
}

/// A profile with one vehicle, on one network. It remembers the tags that it has read.
pub struct Evaluator {
    rules: Rules,
    vehicles: [Vehicle; 2],
    ways: Memo<Traversal>,
    nodes: Memo<Gate>,
    relations: Memo<()>,
    limits: Memo<SpeedLimit>,
    calendar: OnceLock<Vec<(Hours, Site)>>,
}

fn cautions_of<'a, T: Verdict>(
    subject: Subject,
    outcomes: &Outcomes<T>,
    tags: Tags<'a>,
    (when, place): (When, Point),
) -> Vec<Caution<'a>> {
    let (downtime, mut threats) = (outcomes.downtime(when, || place), outcomes.threats(tags));
    // What opens only at some hours has no condition that closes it.
    if downtime != Downtime::NONE && threats.is_empty() {
        threats.extend(outcomes.first_condition(tags).map(|tag| (tag, true, true)));
    }
    let caution =
        |(tag, closes, is_readable)| Caution { subject, tag, closes, is_readable, downtime };
    threats.into_iter().map(caution).collect()
}

/// Where a road's conditions are read.
fn place((network, _): Graphs<'_, '_>, road: DirectedRoad) -> Point {
    network.point(network.road(road.road()).from)
}

impl Evaluator {
    /// `vehicle` comes from [`Rules::vehicle_with`].
    pub fn new(rules: &Rules, vehicle: Vehicle) -> Self {
        let (ways, nodes, relations) = (Memo::new(), Memo::new(), Memo::new());
        let vehicles = [rules.vehicle(), vehicle];
        let (limits, calendar) = (Memo::new(), OnceLock::new());
        Self { rules: rules.clone(), vehicles, ways, nodes, relations, limits, calendar }
    }

    fn outcomes<'a, T: Verdict>(
        &self,
        (memo, network): (&Memo<T>, &'a Network),
        key @ (set, backward, _): Key,
        judge: impl Fn(&TagList<'a>, &Vehicle) -> Result<T, Ban<'a>>,
    ) -> Arc<Outcomes<T>> {
        let (modes, vehicles) = (self.rules.definition().modes(), self.vehicles.each_ref());
        memo.get(key, || {
            Outcomes::new(&network.tags.get(set).into(), modes, vehicles, backward, judge)
        })
    }

    fn way(
        &self,
        (network, graph): Graphs<'_, '_>,
        road: DirectedRoad,
    ) -> Arc<Outcomes<Traversal>> {
        let (backward, country) = (road.is_backward(), graph.country(road.road()));
        self.outcomes(
            (&self.ways, network),
            (network.way_of(road.road()).tags, backward, country),
            |tags, vehicle| {
                way::traversal(self.rules.definition(), vehicle, country, tags, backward)
            },
        )
    }

    fn node(&self, network: &Network, from: DirectedRoad) -> Arc<Outcomes<Gate>> {
        let (set, backward) =
            (network.junctions[network.head(from) as usize].tags, from.is_backward());
        self.outcomes(
            (&self.nodes, network),
            (set, backward, Country::default()),
            |tags, vehicle| node::gate(self.rules.definition(), vehicle, tags, backward),
        )
    }

    fn relation(&self, network: &Network, (index, only): (u32, bool)) -> Arc<Outcomes<()>> {
        let key = (network.restrictions[index as usize].tags, only, Country::default());
        self.outcomes((&self.relations, network), key, |tags, _| {
            restrictions::lifted(self.rules.definition(), tags, only)
        })
    }

    /// How any road may be travelled, even one that has no state.
    pub fn traversal<'a>(
        &self,
        graphs: Graphs<'a, '_>,
        road: DirectedRoad,
        when: When,
    ) -> Result<Traversal, Ban<'a>> {
        let way = self.way(graphs, road);
        let open = way.open(graphs.0.road_tags(road.road()), when, || place(graphs, road))?;
        Ok(open.min_by_key(|traversal| traversal.access).expect("it is open"))
    }

    /// The speed limit of any road for this vehicle, as [`SpeedLimit`] has it.
    pub fn speed_limit_kmh(
        &self,
        graphs @ (network, graph): Graphs<'_, '_>,
        road: DirectedRoad,
        when: When,
    ) -> Option<f64> {
        let country = graph.country(road.road());
        let key = (network.way_of(road.road()).tags, road.is_backward(), country);
        let limits = self.outcomes((&self.limits, network), key, |tags, vehicle| {
            Ok(SpeedLimit::of(self.rules.definition(), vehicle, country, tags))
        });
        let limits = limits.open(network.road_tags(road.road()), when, || place(graphs, road));
        limits.ok()?.next()?.0
    }

    /// A state's time and cost.
    pub fn state<'a>(
        &self,
        graphs: Graphs<'a, '_>,
        state: u32,
        when: When,
    ) -> Result<State, Ban<'a>> {
        let (network, stored) = (graphs.0, graphs.1.states[state as usize]);
        let (road, way) = (stored.road, self.way(graphs, stored.road));
        let tags = network.road_tags(road.road());
        let state_of = |traversal: Traversal| match way.usual {
            Some(usual) if usual.is_as_quick_as(&traversal) => stored,
            _ => {
                let slope = Slope::of(tags, road.is_backward(), &traversal);
                let state = State::of(network, self.rules.definition(), road, &traversal, slope);
                // A lower limit must not undo what the surroundings have taken off the speed.
                let is_slower =
                    way.usual.is_some_and(|usual| traversal.speed_kmh < usual.speed_kmh);
                if is_slower && state.cost_ms < stored.cost_ms { stored } else { state }
            }
        };
        let best = |a: State, b: State| State {
            road,
            duration_ms: a.duration_ms.min(b.duration_ms),
            cost_ms: a.cost_ms.min(b.cost_ms),
        };
        Ok(way
            .open(tags, when, || place(graphs, road))?
            .map(state_of)
            .reduce(best)
            .unwrap_or(stored))
    }

    /// The lowest and the highest access that a state may have, and whether that is its usual one.
    fn accesses(&self, graphs: Graphs<'_, '_>, state: u32, when: When) -> ([Access; 2], bool) {
        let (road, stored) = (graphs.1.road(state), graphs.1.access(state));
        let way = self.way(graphs, road);
        let usual = way.usual.map(|traversal| traversal.access);
        let open = way.open(graphs.0.road_tags(road.road()), when, || place(graphs, road));
        let accesses = open.into_iter().flatten().map(|traversal| traversal.access);
        let accesses = accesses.map(|access| if Some(access) == usual { stored } else { access });
        // Whoever is on a road that has closed meanwhile is at its stored access.
        let closes = (when == When::AtBest && !way.times.is_empty()).then_some(stored);
        let range = [accesses.clone().chain(closes).min(), accesses.chain(closes).max()]
            .map(|l| l.unwrap_or(stored));
        (range, usual.is_some() && range == [stored; 2])
    }

    /// Who may use a state's road.
    pub fn access(&self, graphs: Graphs<'_, '_>, state: u32, when: When) -> Access {
        self.accesses(graphs, state, when).0[0]
    }

    /// Who may pass the node at the end of `from`.
    pub fn gate<'a>(
        &self,
        graphs: Graphs<'a, '_>,
        from: DirectedRoad,
        when: When,
    ) -> Result<Access, Ban<'a>> {
        let (node, tags) = (self.node(graphs.0, from), graphs.0.junction_tags(graphs.0.head(from)));
        let accesses = node.open(tags, when, || place(graphs, from))?.map(|gate| gate.access);
        Ok(accesses.min().unwrap_or(Access::Public))
    }

    /// The turn of an arc that leaves `state`. Whether the next road is open is that state's affair.
    pub fn turn<'a>(
        &self,
        graphs @ (network, graph): Graphs<'a, '_>,
        (state, arc): (u32, usize),
        when: When,
    ) -> Result<Turn, (Subject, Ban<'a>)> {
        let (from, next, stored) = (graph.road(state), graph.next.items[arc], graph.turns[arc]);
        for restriction @ (index, _) in graph.restrictions_on(arc) {
            let tags = network.tags.get(network.restrictions[index as usize].tags);
            let relation = self.relation(network, restriction);
            let lifted = relation.open(tags, when, || place(graphs, from)).map(drop);
            lifted.map_err(|ban| (Subject::Restriction(index), ban))?;
        }
        let (mut gate, mut is_usual) = (Access::Public, !stored.is_usually_closed());
        if graph.road(next) != from.reversed() {
            gate = self.gate(graphs, from, when).map_err(|ban| (Subject::Node, ban))?;
            is_usual &= self.node(network, from).usual.map(|gate| gate.access) == Some(gate);
        }
        let [([_, here], here_is_usual), ([there, _], there_is_usual)] =
            [state, next].map(|state| self.accesses(graphs, state, when));
        let rise = there.max(gate).above(here);
        Ok(match when {
            // For another vehicle this road may be restricted already, and then the turn enters nothing.
            When::AtBest if graph.traits[state as usize].has(Traits::SIZE_LIMIT) => {
                stored.with_rise(0)
            }
            _ if is_usual && here_is_usual && there_is_usual => stored,
            When::AtBest => stored.with_rise(rise.min(stored.rise())),
            _ => stored.with_rise(rise),
        })
    }

    /// For how much of the working day a state's road is closed, if `when` is that day.
    pub fn downtime(&self, graphs: Graphs<'_, '_>, state: u32, when: When) -> Downtime {
        let road = graphs.1.road(state);
        match when {
            When::Daytime(_) => self.way(graphs, road).downtime(when, || place(graphs, road)),
            _ => Downtime::NONE,
        }
    }

    /// The same for the turn of an arc that leaves `state`: for its restrictions, its gate, and the
    /// next road if that is closed for longer than this one. So a long street counts only once.
    pub fn turn_downtime(
        &self,
        graphs @ (network, graph): Graphs<'_, '_>,
        (state, arc): (u32, usize),
        when: When,
    ) -> Downtime {
        if !matches!(when, When::Daytime(_)) {
            return Downtime::NONE;
        }
        let (from, next) = (graph.road(state), graph.next.items[arc]);
        let place = || place(graphs, from);
        let relations = graph.restrictions_on(arc).map(|code| self.relation(network, code));
        let gate = (graph.road(next) != from.reversed()).then(|| self.node(network, from));
        let [here, there] = [state, next].map(|state| self.downtime(graphs, state, when));
        (relations.map(|relation| relation.downtime(when, place)))
            .chain(gate.map(|gate| gate.downtime(when, place)))
            .fold(if there > here { there } else { Downtime::NONE }, Downtime::max)
    }

    /// The timed states whose road or turns may depend on a condition that names a year.
    pub fn dated_states(&self, graphs @ (network, graph): Graphs<'_, '_>) -> Vec<u32> {
        let is_dated = |&state: &u32| {
            let mut roads = graph.next[state].iter().chain([&state]).map(|&on| graph.road(on));
            let mut relations = graph.next.range(state).flat_map(|arc| graph.restrictions_on(arc));
            roads.any(|road| self.way(graphs, road).is_dated())
                || self.node(network, graph.road(state)).is_dated()
                || relations.any(|code| self.relation(network, code).is_dated())
        };
        graph.timed_states().iter().copied().filter(is_dated).collect()
    }

    /// The tag that keeps a usable road from being [`Access::Public`].
    pub fn restricting_tag<'a>(
        &self,
        graphs: Graphs<'a, '_>,
        road: DirectedRoad,
        when: When,
    ) -> Tag<'a> {
        let tags = graphs.0.road_tags(road.road());
        let traversal = self.traversal(graphs, road, when).ok();
        let is_usual =
            traversal.map(|p| p.access) == self.way(graphs, road).usual.map(|p| p.access);
        let stated =
            way::limiting_access(self.rules.definition(), &TagList::from(tags), road.is_backward());
        let excepting = tags.iter().find(|(key, value)| {
            key.ends_with(":conditional") && !key.starts_with("maxspeed")
                || key.starts_with("max")
                    && (key.ends_with(":destination") || key.ends_with(":delivery"))
                || key.starts_with("hazmat") && *value != "yes" && self.vehicles[1].hazmat
        });
        let either = if is_usual { stated.or(excepting) } else { excepting.or(stated) };
        either.or(tags.tag("highway")).unwrap_or_default()
    }

    /// The conditions that sometimes shut a state's road, or the way from it to `next`.
    pub fn cautions<'a>(
        &self,
        graphs @ (network, graph): Graphs<'a, '_>,
        (state, next): (u32, Option<u32>),
        when: When,
    ) -> Vec<Caution<'a>> {
        let road = graph.road(state);
        let at = (when, place(graphs, road));
        let mut all =
            cautions_of(Subject::Way, &self.way(graphs, road), network.road_tags(road.road()), at);
        let Some(arc) = next.and_then(|next| graph.arc(state, next)) else { return all };
        if graph.road(graph.next.items[arc]) != road.reversed() {
            let tags = network.junction_tags(network.head(road));
            all.extend(cautions_of(Subject::Node, &self.node(network, road), tags, at));
        }
        for restriction @ (index, _) in graph.restrictions_on(arc) {
            let tags = network.tags.get(network.restrictions[index as usize].tags);
            all.extend(cautions_of(
                Subject::Restriction(index),
                &self.relation(network, restriction),
                tags,
                at,
            ));
        }
        all
    }

    /// The conditions that may in truth shut a state's road, or its turn by `arc`, at `now`.
    pub fn doubts<'a>(
        &self,
        graphs @ (network, graph): Graphs<'a, '_>,
        (state, arc): (u32, Option<usize>),
        now: Timestamp,
    ) -> Vec<(Subject, (Tag<'a>, Doubt))> {
        let (road, mut all) = (graph.road(state), Vec::new());
        let site = Site::new(place(graphs, road));
        let mut add =
            |subject, doubts: Vec<_>| all.extend(doubts.into_iter().map(|d| (subject, d)));
        add(
            Subject::Way,
            self.way(graphs, road).doubts(network.road_tags(road.road()), &site, now),
        );
        if arc.is_some_and(|arc| graph.road(graph.next.items[arc]) != road.reversed()) {
            let tags = network.junction_tags(network.head(road));
            add(Subject::Node, self.node(network, road).doubts(tags, &site, now));
        }
        for restriction @ (index, _) in arc.into_iter().flat_map(|arc| graph.restrictions_on(arc)) {
            let tags = network.tags.get(network.restrictions[index as usize].tags);
            let doubts = self.relation(network, restriction).doubts(tags, &site, now);
            add(Subject::Restriction(index), doubts);
        }
        all
    }

    /// A time after `now` before which no condition on the map starts or ceases to hold.
    pub fn next_change(
        &self,
        graphs @ (network, graph): Graphs<'_, '_>,
        now: Timestamp,
    ) -> Option<Timestamp> {
        let calendar = self.calendar.get_or_init(|| {
            let (mut calendar, mut seen) = (Vec::new(), FxHashMap::<String, Vec<Site>>::default());
            for &state in graph.timed_states() {
                let road = graph.road(state);
                let mut add = |times: &[Time]| {
                    for (text, hours) in
                        times.iter().filter_map(|t| Some((&t.text, t.hours.as_ref()?)))
                    {
                        let (sites, site) =
                            (seen.entry(text.clone()).or_default(), Site::new(place(graphs, road)));
                        if !sites.contains(&site) {
                            sites.push(site.clone());
                            calendar.push((hours.clone(), site));
                        }
                    }
                };
                add(&self.way(graphs, road).times);
                add(&self.node(network, road).times);
                for restriction in
                    graph.next.range(state).flat_map(|arc| graph.restrictions_on(arc))
                {
                    add(&self.relation(network, restriction).times);
                }
            }
            calendar
        });
        calendar.iter().map(|(hours, site)| hours.next_change(site, now)).min()
    }
}
