//! Which rows of a live file hold for an engine, and what they do to its weights.

use std::sync::{Arc, OnceLock};

use jiff::{SignedDuration, Timestamp};
use route_graph::DirectedRoad;
use route_profile::{Travel, When};
use route_turns::{Components, State};

use super::file::LiveTraffic;
use super::patches::{NEVER, Patch, Patches, in_force};
use crate::cache::Cache;
use crate::engine::Engine;
use crate::layer::Layer;
use crate::map::Map;
use crate::request::Optimize;
use crate::scenario::at_speed;

/// A speed with no `until` loses a third of its effect for each such time from the present.
const FADE_STEP: SignedDuration = SignedDuration::from_mins(30);
const FADE_STEPS: u8 = 3;
/// Up to this many patches, a bound is mended for those that are quicker, as for a what-if.
const FEW_PATCHES: usize = 500;

/// How far the speeds with no `until` have faded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fade {
    Steps(u8),
    /// On each road, whichever step is the quickest.
    AtBest,
}

impl Default for Fade {
    fn default() -> Self {
        Self::Steps(0)
    }
}

/// Which rows with an `until` have ended.
#[derive(Clone, Copy, Default, PartialEq)]
enum Ended {
    #[default]
    AsAtPresent,
    First(u32),
    /// On each road, whichever makes it the quickest.
    AtBest,
}

/// The part of a metric that live traffic decides. By default, all holds as it does at present.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct View(Fade, Ended);

/// A live file on one layer, for as long as no row ends. Its hierarchies go when the file does.
pub(super) struct LiveLayer {
    patches: Arc<Patches>,
    /// How many `until`s have come at present.
    pub ended: u32,
    /// The profile's greatest speed, or `None` if it does not sit in traffic.
    top_kmh: Option<f64>,
    hierarchies: Cache,
    least_ratio: OnceLock<f64>,
    components: Arc<OnceLock<Components>>,
}

impl LiveLayer {
    pub fn new(patches: Arc<Patches>, layer: &Layer, present: Timestamp) -> Self {
        let top_kmh = layer.rules.max_speed_kmh().unwrap_or(f64::INFINITY);
        Self {
            ended: patches.ended_by(present),
            top_kmh: (layer.rules.travel() == Travel::Driving).then_some(top_kmh),
            hierarchies: Layer::empty_cache(&layer.rules, &layer.graph),
            least_ratio: OnceLock::new(),
            components: Arc::default(),
            patches,
        }
    }
}

/// The live traffic of an engine.
#[derive(Clone)]
pub(crate) struct Live {
    layer: Arc<LiveLayer>,
    /// The moment from which speeds fade.
    now: Timestamp,
    /// That of the engine's fixed weights.
    fade: Fade,
    /// Whether that holds by the clock too.
    is_stuck: bool,
}

impl Live {
    /// `None` if the file changes nothing for the layer's profile.
    pub fn new(file: &LiveTraffic, map: &Map, layer: &Arc<Layer>) -> Option<Self> {
        // Questions that are asked in the same minute meet the same steps.
        let now = Timestamp::now();
        let minute = Timestamp::from_second(now.as_second() / 60 * 60).unwrap_or(now);
        let layer = file.on_layer(map, layer, now);
        let live = Self { layer, now: minute, fade: Fade::default(), is_stuck: false };
        (live.has_closures() || live.speeds().contains(&true)).then_some(live)
    }

    #[inline(always)]
    pub fn covers(&self, road: DirectedRoad) -> bool {
        self.layer.patches.covers(road)
    }

    pub fn has_closures(&self) -> bool {
        self.layer.patches.closures.contains(&true)
    }

    pub fn has_ends(&self) -> bool {
        !self.layer.patches.ends.is_empty()
    }

    /// Whether the profile meets speeds that fade, and speeds that end.
    fn speeds(&self) -> [bool; 2] {
        self.layer.patches.speeds.map(|has| has && self.layer.top_kmh.is_some())
    }

    pub fn hierarchies(&self) -> &Cache {
        &self.layer.hierarchies
    }

    /// The components that the present closures leave, once they are found.
    pub fn components(&self) -> Arc<OnceLock<Components>> {
        self.layer.components.clone()
    }

    /// Takes the fade of fixed weights for `when`. At best, it stays that of the weights before.
    pub fn fix_at(&mut self, when: When) {
        self.fade = self.fade_when(when);
    }

    #[inline]
    fn fade_when(&self, when: When) -> Fade {
        match when {
            When::At(moment) if !self.is_stuck => self.fade_at(moment),
            When::At(_) | When::AtBest => self.fade,
            _ => Fade::default(),
        }
    }

    pub fn fade_at(&self, moment: Timestamp) -> Fade {
        let ahead_ms = moment.as_millisecond() - self.now.as_millisecond();
        // Each step starts at its earlier end, also in the past.
        let away_ms = if ahead_ms < 0 { -ahead_ms - 1 } else { ahead_ms };
        let steps = (away_ms / FADE_STEP.as_millis() as i64).min(FADE_STEPS.into());
        Fade::Steps(if self.speeds()[0] { steps as u8 } else { 0 })
    }

    /// The first moment after this one at which speeds fade by a step.
    pub fn next_fade(&self, moment: Timestamp) -> Option<Timestamp> {
        let steps = (-i32::from(FADE_STEPS)..=FADE_STEPS.into()).filter(|&steps| steps != 0);
        let mut changes = steps.map(|steps| self.now + FADE_STEP * steps);
        changes.find(|&change| change > moment).filter(|_| self.speeds()[0])
    }

    /// The same, or at which a row ends.
    pub fn next_change(&self, moment: Timestamp) -> Option<Timestamp> {
        self.next_fade(moment).into_iter().chain(self.layer.patches.next_end(moment)).min()
    }

    /// `None` for every row at its best.
    #[inline]
    fn ended_when(&self, when: When) -> Option<u32> {
        match when {
            When::At(moment) => Some(self.layer.patches.ended_by(moment)),
            When::AtBest if self.has_ends() => None,
            _ => Some(self.layer.ended),
        }
    }

    /// Whether speeds hold at `when`, and whether closures may.
    fn holding(&self, when: When) -> [bool; 2] {
        let (patches, [fading, ending]) = (&self.layer.patches, self.speeds());
        let has_ended = self.ended_when(when) == Some(patches.ends.len() as u32);
        [
            fading && self.fade_when(when) != Fade::Steps(FADE_STEPS) || ending && !has_ended,
            patches.closures[0] || patches.closures[1] && !has_ended,
        ]
    }

    /// `None` if no row holds at `when`.
    pub fn view(&self, when: When) -> Option<View> {
        let ended = match self.ended_when(when) {
            None => Ended::AtBest,
            Some(count) if count == self.layer.ended => Ended::AsAtPresent,
            Some(count) => Ended::First(count),
        };
        self.holding(when).contains(&true).then(|| View(self.fade_when(when), ended))
    }

    pub fn closes(&self, road: DirectedRoad, when: When) -> bool {
        let is_closed = |patches: &[Patch]| match self.ended_when(when) {
            Some(ended) => in_force(patches, ended).is_some_and(|patch| patch.kmh == 0.0),
            None => ever_in_force(patches).all(|it| it.is_some_and(|patch| patch.kmh == 0.0)),
        };
        self.has_closures() && self.layer.patches.on(road).any(is_closed)
    }

    /// An open road that would be `usual` without live traffic. The turn graph has it as `stored`.
    #[inline(never)]
    pub fn retimed(&self, stored: State, length_cm: u32, usual: State, when: When) -> State {
        let Some(top_kmh) = self.layer.top_kmh else { return usual };
        let usual_ms = [usual.duration_ms, usual.cost_ms].map(f64::from);
        let change_ms = |patch: Option<&Patch>| {
            let Some(patch) = patch else { return [0.0; 2] };
            if patch.kmh == 0.0 {
                return [f64::INFINITY; 2];
            }
            let live = at_speed(stored, length_cm, patch.kmh.min(top_kmh));
            let live_ms = [live.duration_ms, live.cost_ms].map(f64::from);
            let change_ms = [0, 1].map(|at| (live_ms[at] - usual_ms[at]) * patch.share);
            match self.fade_when(when) {
                Fade::Steps(0) => change_ms,
                _ if patch.end != NEVER => change_ms,
                Fade::Steps(steps) => {
                    change_ms.map(|ms| ms * f64::from(FADE_STEPS - steps) / f64::from(FADE_STEPS))
                }
                Fade::AtBest => change_ms.map(|ms| ms.min(0.0)),
            }
        };
        let (mut total_ms, ended) = (usual_ms, self.ended_when(when));
        for patches in self.layer.patches.on(stored.road) {
            let least = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].min(b[1])];
            let change_ms = match ended {
                Some(ended) => change_ms(in_force(patches, ended)),
                None => ever_in_force(patches).map(change_ms).fold([f64::INFINITY; 2], least),
            };
            total_ms = [total_ms[0] + change_ms[0], total_ms[1] + change_ms[1]];
        }
        let [duration_ms, cost_ms] = total_ms.map(|ms| ms.ceil() as u32);
        State { road: usual.road, duration_ms, cost_ms }
    }
}

/// Each of a segment's patches that may be in force at some time, and `None` if all of them end.
fn ever_in_force(patches: &[Patch]) -> impl Iterator<Item = Option<&Patch>> {
    let ending = patches.iter().take_while(|patch| patch.end != NEVER);
    ending.map(Some).chain([patches.iter().find(|patch| patch.end == NEVER)])
}

impl Engine {
    /// This engine, as if there were no live file.
    pub fn without_live(&self) -> Self {
        let mut engine = self.clone();
        if engine.live.take().is_none() {
            return engine;
        }
        engine.changed_components = Arc::default();
        engine.with_its_slot()
    }

    /// This engine, with live speeds that stay as far faded. Fix its weights afterwards.
    pub(crate) fn stuck_at_fade(&self, fade: Fade) -> Self {
        let mut engine = self.clone();
        if let Some(live) = engine.live.as_mut().filter(|live| live.speeds()[0]) {
            (live.fade, live.is_stuck) = (fade, true);
        }
        engine
    }

    /// Whether live traffic closes a road under its fixed weights.
    pub fn is_closed_live(&self, road: DirectedRoad) -> bool {
        self.live.as_ref().is_some_and(|live| live.closes(road, self.when))
    }

    /// Whether live speeds bear on its keys.
    pub(crate) fn has_live_speeds(&self) -> bool {
        self.options.optimize == Optimize::Time
            && self.live.as_ref().is_some_and(|live| live.holding(self.when)[0])
    }

    /// Whether live speeds may change the keys of a journey, whenever it is.
    pub(crate) fn may_meet_live_speeds(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.speeds().contains(&true))
    }

    /// The roads that live speeds may make quicker. `None` if they are too many to look at.
    pub(crate) fn roads_with_live_speeds(&self) -> Option<Vec<DirectedRoad>> {
        let Some(live) = self.live.as_ref().filter(|_| self.has_live_speeds()) else {
            return Some(Vec::new());
        };
        let patches = Some(&live.layer.patches.all).filter(|all| all.len() <= FEW_PATCHES)?;
        Some(patches.iter().filter(|patch| patch.kmh > 0.0).map(|patch| patch.road).collect())
    }

    /// The least share of its cost when empty that live speeds leave any road.
    pub(crate) fn least_live_ratio(&self) -> f64 {
        let Some(live) = self.live.as_ref().filter(|_| self.has_live_speeds()) else { return 1.0 };
        *live.layer.least_ratio.get_or_init(|| {
            let empty = [self.layer.unchanged(), self.layer.any_vehicle()].map(|scenario| {
                self.without_live().with_scenario(scenario).held(When::AtBest, None)
            });
            let ratio = |patch: &Patch| {
                let state = self.graph().plain_state(patch.road).filter(|_| patch.kmh > 0.0)?;
                let costs = empty.iter().filter_map(|it| it.whole_road(state, When::AtBest));
                let usual_ms = costs.map(|free| free.cost_ms).max()?.max(1);
                let stored = self.graph().states[state as usize];
                let live_ms = at_speed(stored, self.length_cm(state), patch.kmh).cost_ms;
                Some(f64::from(live_ms) / f64::from(usual_ms))
            };
            live.layer.patches.all.iter().filter_map(ratio).fold(1.0, f64::min)
        })
    }
}
