//! A tour that can be cut up and joined again.

use super::problem::Problem;

/// A run of the tour, by the steps from some origin to its first pose and beyond its last.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    Kept(usize, usize),
    Reversed(usize, usize),
    /// One stop in a given pose.
    Posed(usize),
}

#[derive(Clone)]
pub(super) struct Tour<'a> {
    problem: &'a Problem,
    stations: Vec<Slot>,
    spare: Vec<Slot>,
    /// Where each stop is.
    places: Vec<usize>,
    /// For each place and one more, what the links before it would cost more if reversed.
    turning: Vec<i64>,
    pub cost: i64,
}

#[derive(Clone, Copy)]
struct Slot {
    pose: usize,
    /// The cost to the next, and from the next's opposite to this one's.
    onward: i64,
    back: i64,
}

impl<'a> Tour<'a> {
    pub fn new(problem: &'a Problem, poses: &[usize]) -> Self {
        let count = poses.len();
        let mut tour = Self {
            problem,
            stations: poses.iter().map(|&pose| Slot { pose, onward: 0, back: 0 }).collect(),
            spare: Vec::new(),
            places: vec![0; count],
            turning: vec![0; count + 1],
            cost: 0,
        };
        (0..count).for_each(|place| tour.link(place));
        tour.index();
        tour
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.stations.copy_from_slice(&other.stations);
        self.places.copy_from_slice(&other.places);
        self.turning.copy_from_slice(&other.turning);
        self.cost = other.cost;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.stations.len()
    }

    #[inline]
    fn wrap(&self, place: usize) -> usize {
        if place >= self.len() { place - self.len() } else { place }
    }

    #[inline]
    pub fn place_of(&self, stop: usize) -> usize {
        self.places[stop]
    }

    /// How many steps lead from a place to the stop of a pose.
    #[inline]
    pub fn steps_to(&self, origin: usize, pose: usize) -> usize {
        self.wrap(self.places[self.problem.stop_of(pose)] + self.len() - origin)
    }

    #[inline]
    pub fn pose(&self, origin: usize, steps: usize) -> usize {
        self.stations[self.wrap(origin + steps)].pose
    }

    #[inline]
    pub fn onward(&self, origin: usize, steps: usize) -> i64 {
        self.stations[self.wrap(origin + steps)].onward
    }

    /// What the links from one pose on to another would cost more if reversed.
    #[inline]
    pub fn turning(&self, origin: usize, from: usize, to: usize) -> i64 {
        let (from, to) = (self.wrap(origin + from), self.wrap(origin + to));
        self.turning[to] - self.turning[from] + if to < from { self.turning[self.len()] } else { 0 }
    }

    /// Makes the tour anew from cuts that cover it, and calls `touch` with the stops at the joints.
    pub fn rejoin(&mut self, origin: usize, cuts: &[Cut], mut touch: impl FnMut(usize)) {
        let mut joined = std::mem::take(&mut self.spare);
        joined.clear();
        self.stations.rotate_left(origin);
        let mut joints = [0; 8];
        for (cut, joint) in cuts.iter().zip(&mut joints) {
            match *cut {
                Cut::Kept(from, to) => joined.extend_from_slice(&self.stations[from..to]),
                Cut::Posed(pose) => joined.push(Slot { pose, onward: 0, back: 0 }),
                Cut::Reversed(from, to) => joined.extend((from..to).rev().map(|place| {
                    let Slot { onward, back, .. } = self.stations[place.saturating_sub(1)];
                    let pose = self.problem.opposite(self.stations[place].pose);
                    Slot { pose, onward: back, back: onward }
                })),
            }
            *joint = joined.len();
        }
        self.spare = std::mem::replace(&mut self.stations, joined);
        for &joint in joints.iter().filter(|&&joint| joint > 0) {
            self.link(joint - 1);
            [0, 1]
                .into_iter()
                .for_each(|step| touch(self.problem.stop_of(self.pose(joint - 1, step))));
        }
        self.index();
    }

    fn link(&mut self, place: usize) {
        let (problem, from, to) = (self.problem, self.pose(place, 0), self.pose(place, 1));
        self.stations[place].onward = problem.cost(from, to);
        self.stations[place].back = problem.cost(problem.opposite(to), problem.opposite(from));
    }

    fn index(&mut self) {
        let (mut cost, mut turning) = (0, 0);
        for ((place, station), sum) in self.stations.iter().enumerate().zip(&mut self.turning[1..])
        {
            self.places[self.problem.stop_of(station.pose)] = place;
            cost += station.onward;
            turning += station.back - station.onward;
            *sum = turning;
        }
        self.cost = cost;
    }

    /// From pose 0.
    pub fn poses(&self) -> Vec<usize> {
        (0..self.len()).map(|steps| self.pose(self.places[0], steps)).collect()
    }
}
