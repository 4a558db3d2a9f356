//! Takes strings of tasks that lie near each other out of a few tours.

use crate::anneal::{Chain, NOWHERE};

/// About this many tasks are removed, in strings of at most this length. The second pair is for
/// long tours, whose shape short strings cannot change.
const SIZES: [(f64, f64); 2] = [(10.0, 10.0), (15.0, 30.0)];
/// One ruin in this many first gives two tours each other's ends, and one each other's vehicles.
const CROSSING: u32 = 10;
const SWAPPING: u32 = 20;

impl Chain<'_> {
    /// Moves some orders to `removed`. It fails if what is left of a tour breaks a rule.
    pub fn ruin(&mut self) -> bool {
        let (model, rng) = (self.model, &mut self.inserter.rng);
        let seed = self.seeds[rng.usize(..self.seeds.len())];
        let (mean_removed, longest) = SIZES[usize::from(rng.u32(..4) == 0)];
        let busy = self.current.tours.iter().filter(|tour| !tour.tasks.is_empty()).count();
        let longest = longest.min(self.seeds.len() as f64 / busy.max(1) as f64);
        let most_strings = 4.0 * mean_removed / (1.0 + longest) - 1.0;
        let strings = (1.0 + rng.f64() * most_strings) as usize;
        let (crosses, swaps) =
            (rng.u32(..CROSSING) == 0, model.is_mixed && rng.u32(..SWAPPING) == 0);
        let near = [seed as u32].into_iter().chain(model.neighbours[seed].iter().copied());
        let mut cuts = [0; 2];
        for task in near.map(|task| task as usize) {
            let tour = self.tour_of[task];
            if tour != NOWHERE && !self.changed.contains(&(tour as usize)) {
                let cut = self.remove_string(tour as usize, task, longest);
                cuts.get_mut(self.changed.len() - 1).into_iter().for_each(|own| *own = cut);
            }
            if self.changed.len() >= strings {
                break;
            }
        }
        let is_suited = match self.changed[..] {
            [first, ..] if swaps => {
                let other = self.inserter.rng.usize(..self.current.tours.len());
                self.cross([first, other], [0; 2])
            }
            [first, second, ..] if crosses => self.cross([first, second], cuts),
            _ => true,
        };
        is_suited
            && self
                .changed
                .iter()
                .all(|&tour| self.inserter.refresh(model, &mut self.current.tours[tour]))
    }

    /// Removes a string round a task, or its two ends, and gives where it began.
    fn remove_string(&mut self, tour: usize, task: usize, longest: f64) -> usize {
        self.save(tour);
        let (model, rng) = (self.model, &mut self.inserter.rng);
        let tasks = &mut self.current.tours[tour].tasks;
        let at = tasks.iter().position(|&own| own == task).expect("a task is in its tour");
        let length =
            ((1.0 + rng.f64() * longest.min(tasks.len() as f64)) as usize).min(tasks.len());
        let spare = tasks.len() - length;
        let kept = if length > 1 && spare > 0 && rng.bool() { rng.usize(1..=spare) } else { 0 };
        let span = length + kept;
        let first = rng.usize((at + 1).saturating_sub(span)..=at.min(tasks.len() - span));
        let first_kept = first + if kept > 0 { rng.usize(1..length) } else { length };
        let known = self.removed.len();
        for index in (first..first_kept).chain(first_kept + kept..first + span) {
            let order = model.tasks[tasks[index]].order;
            if !self.removed[known..].contains(&order) {
                self.removed.push(order);
            }
        }
        let stays = |task: &usize| !self.removed[known..].contains(&model.tasks[*task].order);
        let cut = tasks[..first].iter().filter(|task| stays(task)).count();
        tasks.retain(stays);
        cut
    }

    /// Swaps what follows a cut in each of two tours. It fails if a vehicle does not suit its new orders.
    fn cross(&mut self, tours: [usize; 2], cuts: [usize; 2]) -> bool {
        tours.into_iter().for_each(|tour| self.save(tour));
        let model = self.model;
        let Ok([first, second]) = self.current.tours.get_disjoint_mut(tours) else { return true };
        let tail = first.tasks.split_off(cuts[0]);
        first.tasks.extend(second.tasks.splice(cuts[1].., tail));
        // A shipment that was on board at a cut has lost one of its ends.
        let known = self.removed.len();
        for (tour, cut) in [(&*first, cuts[0]), (&*second, cuts[1])] {
            let head = &tour.tasks[..cut];
            let orders = head.iter().map(|&task| model.tasks[task].order);
            let is_split = |&order: &usize| {
                let order = &model.orders[order];
                order.is_shipment() && !head.contains(&(order.tasks.end - 1))
            };
            self.removed.extend(orders.filter(is_split));
        }
        [first, second].into_iter().all(|tour| {
            tour.tasks.retain(|&task| !self.removed[known..].contains(&model.tasks[task].order));
            tour.tasks.iter().all(|&task| model.suited(model.tasks[task].order)[tour.vehicle])
        })
    }
}
