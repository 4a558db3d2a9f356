//! Everything that is derived from the network for one profile.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jiff::Timestamp;
use route_graph::Network;
use route_hierarchy::{Checkpoint, Hierarchy, Order};
use route_profile::{Rules, Travel, Vehicle, When};
use route_store::{Array, Extensions, SectionFile, SectionWriter, StoreError, init_in_parallel};
use route_turns::{Components, TurnGraph, Verdicts};

use crate::cache::Cache;
use crate::metric::Metric;
use crate::request::Optimize;
use crate::scenario::Scenario;
use crate::traffic::{Delays, Model, Streets, delays_by_day_ms};

/// A graph of up to this many states, as a large city has, makes a small file whatever its cells.
const CITY_STATES: usize = 500_000;
/// With more than this, customising for a cyclist or a walker is the peak of a build's memory.
const COUNTRY_STATES: usize = 20_000_000;

/// About the most states that a query searches before it reaches the hierarchy. Twice as many make
/// the hierarchy a quarter smaller, and that part of a query twice as slow. A driver's hierarchy is
/// small anyway, and a cyclist's the largest.
fn cell_size(rules: &Rules, state_count: usize) -> u32 {
    let scale = if state_count > COUNTRY_STATES { 2 } else { 1 };
    match rules.travel() {
        _ if state_count <= CITY_STATES => 52,
        Travel::Driving => 64,
        Travel::Cycling => 160 * scale,
        _ => 112 * scale,
    }
}

/// A layer remembers what this many models of learnt traffic say of its roads.
const MOST_MODELS: usize = 4;

pub struct Layer {
    pub rules: Rules,
    pub graph: TurnGraph,
    /// Each state's typical delay by day. Empty unless the profile drives.
    pub(crate) delays_ms: Array<u32>,
    /// What the conditions say of an ordinary working day on which no dated one holds.
    pub(crate) daytime: Arc<Verdicts>,
    /// The states that a dated condition may change.
    dated: Array<u32>,
    components: OnceLock<Components>,
    /// The contraction order, which serves every metric.
    pub(crate) order: OnceLock<Order>,
    pub hierarchies: Cache,
    unchanged: Arc<Scenario>,
    any_vehicle: OnceLock<Arc<Scenario>>,
    /// By their least vehicles, of which there are only a few.
    classes: Mutex<Vec<(Vehicle, Arc<Scenario>)>>,
    /// An hour, and the daytime verdicts then, if they are other than `daytime`.
    today: Mutex<Option<(Timestamp, Option<Arc<Verdicts>>)>>,
    learnt: Mutex<Vec<Arc<Delays>>>,
    /// What other crates have worked out about these states.
    pub extensions: Extensions,
}

impl Layer {
    pub fn build(network: &Network, rules: &Rules) -> Self {
        let streets = || (rules.travel() == Travel::Driving).then(|| Streets::new(network));
        let (graph, streets) = rayon::join(|| TurnGraph::build(network, rules.clone()), streets);
        let (unchanged, graphs) = (Scenario::unchanged(rules), (network, &graph));
        let by_day = || {
            let daytime = Verdicts::at(&unchanged.evaluator, graphs, When::Daytime(None));
            (daytime, unchanged.evaluator.dated_states(graphs))
        };
        let delays = || streets.map(|streets| delays_by_day_ms(&streets, &graph.states));
        let ((daytime, dated), delays_ms) = rayon::join(by_day, delays);
        Self::of(rules, graph, delays_ms.unwrap_or_default().into(), daytime, dated.into())
    }

    fn of(
        rules: &Rules,
        graph: TurnGraph,
        delays_ms: Array<u32>,
        daytime: Verdicts,
        dated: Array<u32>,
    ) -> Self {
        Self {
            hierarchies: Self::empty_cache(rules, &graph),
            unchanged: Arc::new(Scenario::unchanged(rules)),
            daytime: Arc::new(daytime),
            rules: rules.clone(),
            graph,
            delays_ms,
            dated,
            components: OnceLock::new(),
            order: OnceLock::new(),
            any_vehicle: OnceLock::new(),
            classes: Mutex::default(),
            today: Mutex::default(),
            learnt: Mutex::default(),
            extensions: Extensions::default(),
        }
    }

    pub(crate) fn empty_cache(rules: &Rules, graph: &TurnGraph) -> Cache {
        let stored = |&optimize| Metric::stored(rules, graph.has_timed_states(), optimize);
        Cache::new(Optimize::ALL.iter().flat_map(stored), graph.states.len())
    }

    /// Writes sections whose names start with `prefix`, but not the components or the hierarchies.
    pub fn write(&self, file: &mut SectionWriter, prefix: &str) -> io::Result<()> {
        self.graph.write(file, prefix)?;
        self.daytime.write(file, &format!("{prefix}.day"))?;
        file.put(&format!("{prefix}.dated"), &self.dated)?;
        file.put(&format!("{prefix}.delays"), &self.delays_ms)
    }

    /// Maps what [`Layer::write`] wrote, with any components and hierarchies.
    pub fn read(file: &SectionFile, prefix: &str, rules: &Rules) -> Result<Self, StoreError> {
        let mut layer = Self::of(
            rules,
            TurnGraph::read(file, prefix)?,
            file.array(&format!("{prefix}.delays"))?,
            Verdicts::read(file, &format!("{prefix}.day"))?,
            file.array(&format!("{prefix}.dated"))?,
        );
        if file.has(&format!("{prefix}.components")) {
            layer.components = Components::read(file, prefix)?.into();
        }
        for (name, metric) in Optimize::ALL.iter().flat_map(|&of| layer.stored_metrics(prefix, of))
        {
            if file.has(&format!("{name}.tree")) {
                let hierarchy = Hierarchy::read(file, &name)?;
                layer.order.get_or_init(|| hierarchy.order().clone());
                layer.hierarchies.restore(metric, hierarchy);
            }
        }
        Ok(layer)
    }

    /// The metrics whose hierarchies a file stores, each with the start of its sections' names.
    pub fn stored_metrics(&self, prefix: &str, optimize: Optimize) -> Vec<(String, &Metric)> {
        let name = |number| format!("{prefix}.{}{number}", &optimize.name()[..1]);
        (0..).map(name).zip(self.hierarchies.stored(optimize)).collect()
    }

    pub fn components(&self, network: &Network) -> &Components {
        self.components.get_or_init(|| Components::usual(network, &self.graph))
    }

    /// The scenario of no what-if.
    pub(crate) fn unchanged(&self) -> &Arc<Scenario> {
        &self.unchanged
    }

    /// The scenario of a vehicle that fits everywhere.
    pub(crate) fn any_vehicle(&self) -> &Arc<Scenario> {
        self.any_vehicle.get_or_init(|| Arc::new(Scenario::any_vehicle(&self.rules)))
    }

    /// The scenario that bounds a class of vehicles, of which this is the least.
    pub(crate) fn class(&self, least: Vehicle) -> Arc<Scenario> {
        let mut classes = self.classes.lock().unwrap_or_else(PoisonError::into_inner);
        let at = classes.iter().position(|class| class.0 == least).unwrap_or_else(|| {
            classes.push((least, Arc::new(Scenario::class_of(self, least))));
            classes.len() - 1
        });
        classes[at].1.clone()
    }

    /// The present hour, if any condition has dates.
    pub(crate) fn today(&self) -> Option<Timestamp> {
        let hour = || Timestamp::from_second(Timestamp::now().as_second() / 3600 * 3600).ok();
        (!self.dated.is_empty()).then(hour)?
    }

    /// The daytime verdicts on the day of `now`, if a dated condition makes them other than usual.
    pub(crate) fn dated_verdicts(
        &self,
        network: &Network,
        now: Timestamp,
    ) -> Option<Arc<Verdicts>> {
        let mut today = self.today.lock().unwrap_or_else(PoisonError::into_inner);
        today.take_if(|(hour, _)| *hour != now);
        let (_, verdicts) = today.get_or_insert_with(|| {
            let (evaluator, when) = (&self.unchanged.evaluator, When::Daytime(Some(now)));
            let revised =
                self.daytime.revised(evaluator, (network, &self.graph), &self.dated, when);
            (now, (revised.digest() != self.daytime.digest()).then(|| Arc::new(revised)))
        });
        verdicts.clone()
    }

    /// What learnt speeds say of its roads. All routers with the same speeds share it.
    pub(crate) fn delays_of(&self, network: &Network, model: &Model) -> Arc<Delays> {
        let mut kept = self.learnt.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find(|delays| delays.model() == model).cloned().unwrap_or_else(|| {
            kept.truncate(MOST_MODELS - 1);
            kept.insert(0, Arc::new(model.on(network)));
            kept[0].clone()
        })
    }

    pub fn order(&self, network: &Network) -> &Order {
        self.order_with(network, &|| {})
    }

    /// `checkpoint` is called now and then, and may end the work by unwinding.
    pub fn order_with(&self, network: &Network, checkpoint: Checkpoint) -> &Order {
        init_in_parallel(&self.order, || {
            let road = |state| self.graph.road(state);
            let ends = |state| [network.tail(road(state)), network.head(road(state))];
            let (count, positions) = (self.graph.states.len(), flat_positions(network));
            let metres_a_second = |state| {
                let cost_ms = self.graph.states[state as usize].cost_ms;
                network.road(road(state).road()).length_cm.saturating_mul(10) / cost_ms.max(1)
            };
            let cell_size = cell_size(&self.rules, count);
            route_hierarchy::order(count, ends, metres_a_second, positions, cell_size, checkpoint)
        })
    }
}

/// The junctions on a plane, with about the same scale along both axes.
fn flat_positions(network: &Network) -> Vec<[f32; 2]> {
    let points = network.junctions.iter().map(|junction| junction.point);
    let Some(origin) = points.clone().next() else { return Vec::new() };
    let east_scale = origin.lat().to_radians().cos().max(0.05);
    let flatten = |point: route_graph::Point| {
        let east = route_graph::turn_angle(origin.lon(), point.lon());
        [(east * east_scale) as f32, (point.lat() - origin.lat()) as f32]
    };
    points.map(flatten).collect()
}
