//! Gathers what traces say, and judges the result on some that it holds out.

use route_engine::traffic::{Class, Contents, Model};
use route_graph::DirectedRoad;
use route_graph::{Error, ErrorKind};

use crate::learning::choices::{Choices, Journeys, Trial};
use crate::learning::drive::{Drive, Observed, Observer, Pass};
use crate::learning::estimate::estimate;
use crate::learning::report::{HeldOut, LearningReport};
use crate::learning::tally::Tally;

/// One usable trace in this many is held out, until they come to this many passes.
const HOLD_ONE_IN: u64 = 10;
const MOST_HELD_PASSES: usize = 2_000_000;
/// The time of a shorter drive is mostly luck at one junction.
const LEAST_JUDGED_S: f64 = 60.0;
/// The rounds of learning the choice of roads: without the traces that are held out, and then with.
const ROUNDS: [usize; 2] = [12, 8];

/// The sums so far. The same traces in the same order give the same speeds.
#[derive(Default)]
pub struct Learner {
    tally: Tally,
    journeys: Journeys,
    held: Vec<Drive>,
    held_passes: usize,
    usable_traces: u64,
    report: LearningReport,
}

impl Learner {
    /// Adds one trace.
    pub fn add(&mut self, observed: Observed) {
        let report = &mut self.report;
        report.traces += 1;
        report.fixes += observed.fixes;
        report.used_fixes += observed.used;
        report.untimed_fixes += observed.untimed;
        report.parked_fixes += observed.parked;
        report.driven_m += observed.drives.iter().map(|drive| drive.length_m).sum::<f64>();
        self.usable_traces += u64::from(!observed.drives.is_empty());
        let is_held = self.usable_traces % HOLD_ONE_IN == HOLD_ONE_IN / 2;
        for drive in observed.drives {
            if is_held && self.held_passes < MOST_HELD_PASSES {
                self.held_passes += drive.passes.len();
                self.held.push(drive);
            } else {
                self.tally.add(&drive);
                self.journeys.add(&drive);
            }
        }
    }

    /// The speeds, and the report on them. It fails if no trace was of use.
    pub fn finish(mut self, observer: &Observer) -> Result<(Contents, LearningReport), Error> {
        let network = observer.engine.network();
        let (held_out, choices) = self.judge(observer).unzip();
        let rounds = ROUNDS[1] + if choices.is_none() { ROUNDS[0] } else { 0 };
        self.report.held_out = held_out;
        observer.engine.checkpoint();
        for drive in &self.held {
            self.tally.add(drive);
            self.journeys.add(drive);
        }
        let mut contents = estimate(network, &observer.typical, &self.tally);
        if contents.roads.is_empty() {
            let LearningReport { fixes, untimed_fixes, parked_fixes, .. } = self.report;
            return Err(Error::new(
                ErrorKind::File,
                format_args!(
                    "no speeds can be learnt: of {fixes} fixes, {untimed_fixes} have no date and \
                     time, {parked_fixes} are parked, and {} match no drive on this map",
                    self.report.unmatched_fixes()
                ),
            ));
        }
        self.measure_coverage(observer);
        let speeds = Model::new("", contents.clone());
        let mut trial = Trial::new(&observer.engine, &speeds);
        contents.choices =
            trial.learn(&self.journeys, choices.unwrap_or_default(), rounds).listed(network);
        Ok((contents, self.report))
    }

    /// The figures for the traces that are held out, and the choices that were learnt without them.
    fn judge(&self, observer: &Observer) -> Option<(HeldOut, Choices)> {
        let drives: Vec<_> = self.held.iter().filter(|d| d.elapsed_s >= LEAST_JUDGED_S).collect();
        drives.first()?;
        let engine = &observer.engine;
        let contents = estimate(engine.network(), &observer.typical, &self.tally);
        let speeds = Model::new("", contents);
        let (learnt, mut trial) = (speeds.on(engine.network()), Trial::new(engine, &speeds));
        let mut journeys = Journeys::default();
        drives.iter().for_each(|drive| journeys.add(drive));
        let choices = trial.learn(&self.journeys, Choices::default(), ROUNDS[0]);
        let median_error = |road_ms: &dyn Fn(&Pass) -> u32| {
            let error = |drive: &&Drive| {
                let time_s =
                    |pass: &Pass| f64::from(pass.share) * f64::from(road_ms(pass)) / 1000.0;
                let predicted_s = drive.turns_s + drive.passes.iter().map(time_s).sum::<f64>();
                (predicted_s / drive.elapsed_s - 1.0).abs()
            };
            let mut errors: Vec<_> = drives.iter().map(error).collect();
            *errors.select_nth_unstable_by(drives.len() / 2, f64::total_cmp).1
        };
        let typical = &observer.typical;
        let held_out = HeldOut {
            drives: drives.len(),
            learnt_error: median_error(&|pass| learnt.road_ms(pass.road, pass.free_ms, pass.level)),
            typical_error: median_error(&|pass| {
                typical.road_ms(pass.road, pass.free_ms, pass.level)
            }),
            on_route: trial.share_on_route(&journeys, &choices),
            on_route_by_speeds: trial.share_on_route(&journeys, &Choices::default()),
            free_error: median_error(&|pass| pass.free_ms),
        };
        Some((held_out, choices))
    }

    fn measure_coverage(&mut self, observer: &Observer) {
        let (network, graph) = (observer.engine.network(), observer.engine.graph());
        // The metres of all roads, and of main roads.
        let add = |[all, main]: [f64; 2], road: DirectedRoad| {
            let metres = f64::from(network.road(road.road()).length_cm) / 100.0;
            match observer.typical.class(road.road()) {
                Some(Class::Fast | Class::Main) => [all + metres, main + metres],
                Some(_) => [all + metres, main],
                None => [all, main],
            }
        };
        let driven = self.tally.roads();
        let covered = driven.iter().map(|&(road, _)| road).fold([0.0; 2], add);
        let roads = (0..network.roads.len() as u32).flat_map(DirectedRoad::both);
        let whole = roads.filter(|&road| graph.has(road)).fold([0.0; 2], add);
        self.report.covered_m = covered[0];
        self.report.coverage = covered[0] / whole[0].max(1.0);
        self.report.main_road_coverage = covered[1] / whole[1].max(1.0);
        self.report.name_unseen(|level| driven.iter().any(|(_, sums)| sums.passes[level] > 0.0));
    }
}
