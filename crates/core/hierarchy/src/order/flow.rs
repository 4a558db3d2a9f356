//! Dinic's maximum flow through a cell, whose links carry one unit for each of their states.

use std::hint::select_unpredictable;

use super::cell::Cell;
use crate::csr::Csr;

/// Levels. A source has level 0.
const UNSEEN: u32 = u32::MAX;
const SINK: u32 = u32::MAX - 1;

/// One direction of a link. The arc with the lowest bit flipped is the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    to: u32,
    arc: u32,
}

pub(super) struct Flow<'a> {
    steps: &'a Csr<Step>,
    /// By arc: how much more it can carry.
    room: Vec<u32>,
    /// By junction: the number of steps from a source in the last search.
    levels: Vec<u32>,
    /// Only those with a neighbour that is no source.
    sources: Vec<u32>,
    /// The sources, then what the last search reached, then room for the rest.
    queue: Vec<u32>,
    queued: usize,
    /// The steps back from a sink to a junction that the last search reached.
    arrivals: Vec<Step>,
    trail: Vec<Step>,
    value: u32,
}

impl<'a> Flow<'a> {
    pub fn steps(cell: &Cell) -> Csr<Step> {
        let steps = (0..).zip(&cell.links).flat_map(|(index, link)| {
            let [a, b] = link.ends;
            [(a, Step { to: b, arc: 2 * index }), (b, Step { to: a, arc: 2 * index + 1 })]
        });
        Csr::new(cell.junctions.len(), steps)
    }

    pub fn new(cell: &Cell, steps: &'a Csr<Step>) -> Self {
        Self {
            steps,
            room: cell.links.iter().flat_map(|link| [link.width(); 2]).collect(),
            levels: vec![UNSEEN; cell.junctions.len()],
            sources: Vec::new(),
            queue: vec![0; cell.junctions.len()],
            queued: 0,
            arrivals: Vec::new(),
            trail: Vec::new(),
            value: 0,
        }
    }

    /// Adds sources and sinks. The flow so far stays valid.
    pub fn tie(
        &mut self,
        sources: impl IntoIterator<Item = u32>,
        sinks: impl IntoIterator<Item = u32>,
    ) {
        for source in sources {
            self.levels[source as usize] = 0;
            self.sources.push(source);
        }
        sinks.into_iter().for_each(|sink| self.levels[sink as usize] = SINK);
    }

    /// Returns the width of a minimum cut, unless the flow so far is no longer `worth_going_on`.
    pub fn maximise(&mut self, worth_going_on: impl Fn(u32) -> bool) -> Option<u32> {
        let is_open = |step: &Step| self.levels[step.to as usize] != 0;
        self.sources.retain(|&source| self.steps[source].iter().any(is_open));
        while worth_going_on(self.value) {
            self.search();
            if self.arrivals.is_empty() {
                return Some(self.value);
            }
            for index in 0..self.arrivals.len() {
                while self.push(self.arrivals[index]) {}
            }
        }
        None
    }

    /// After [`Flow::maximise`], whether each junction is on the sources' side of the cut.
    pub fn source_side(&self) -> impl Iterator<Item = bool> {
        self.levels.iter().map(|&level| level < SINK)
    }

    /// Goes on past the nearest sink, so that one search serves paths of every length.
    fn search(&mut self) {
        let (levels, queue, room) = (&mut self.levels[..], &mut self.queue[..], &self.room[..]);
        for &junction in &queue[..self.queued] {
            let level = &mut levels[junction as usize];
            if *level != 0 && *level != SINK {
                *level = UNSEEN;
            }
        }
        self.arrivals.clear();
        let (mut done, mut queued) = (0, self.sources.len());
        queue[..queued].copy_from_slice(&self.sources);
        while done < queued {
            let from = queue[done];
            done += 1;
            let next = levels[from as usize] + 1;
            for &Step { to, arc } in &self.steps[from] {
                let (level, has_room) = (&mut levels[to as usize], room[arc as usize] > 0);
                if *level == SINK && has_room {
                    self.arrivals.push(Step { to: from, arc: arc ^ 1 });
                }
                // Most of the order's time goes here, and a branch would be a coin toss.
                let is_new = (*level == UNSEEN) & has_room;
                *level = select_unpredictable(is_new, next, *level);
                queue[queued] = to;
                queued += usize::from(is_new);
            }
        }
        self.queued = queued;
    }

    /// Looks for a way down the levels to a source and pushes what fits. Dead ends are forgotten.
    fn push(&mut self, arrival: Step) -> bool {
        let Self { steps, room, levels, trail, .. } = self;
        trail.clear();
        trail.extend(Some(arrival).filter(|_| room[arrival.arc as usize ^ 1] > 0));
        while let Some(&Step { to: here, .. }) = trail.last() {
            let level = levels[here as usize];
            if level == 0 {
                let amount =
                    trail.iter().map(|step| room[step.arc as usize ^ 1]).fold(u32::MAX, u32::min);
                for step in trail {
                    room[step.arc as usize ^ 1] -= amount;
                    room[step.arc as usize] += amount;
                }
                self.value += amount;
                return true;
            }
            if level == UNSEEN {
                return false;
            }
            let leads_down = |step: &&Step| {
                levels[step.to as usize] == level - 1 && room[step.arc as usize ^ 1] > 0
            };
            if let Some(&step) = steps[here].iter().find(leads_down) {
                trail.push(step);
            } else {
                levels[here as usize] = UNSEEN;
                trail.pop();
            }
        }
        false
    }
}
