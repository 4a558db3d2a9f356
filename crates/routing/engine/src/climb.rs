//! The heights along a route.

use route_graph::{DirectedRoad, Network};

use crate::leg::Leg;
use crate::route::Route;

/// A rise and fall of less than this is taken for noise in the heights.
const LEAST_HILL_M: f64 = 5.0;

/// How a route rises and falls.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Climb {
    /// The metres climbed. Less `descent_m`, it is how far the goal lies above the start, if
    /// heights are known all the way.
    pub ascent_m: f64,
    /// The metres descended.
    pub descent_m: f64,
    /// The length that has no heights, and so counts for neither.
    pub unknown_m: f64,
    /// Metres from the start and metres above sea level, about every 20 m. A stretch without
    /// heights begins a new list.
    pub profile: Vec<Vec<[f64; 2]>>,
}

impl Climb {
    /// The climb over parts of roads, each from one offset to another in the direction of travel.
    /// None if no height is known on them.
    pub fn over(
        network: &Network,
        parts: impl IntoIterator<Item = (DirectedRoad, u32, u32)>,
    ) -> Option<Self> {
        let heights = network.heights.as_ref()?;
        let mut climb = Self::default();
        let (mut start_m, mut is_joined) = (0.0, false);
        for (road, from_cm, to_cm) in parts {
            let length_cm = f64::from(network.road(road.road()).length_cm.max(1));
            let [from, to] = [from_cm, to_cm].map(|cm| f64::from(cm) / length_cm);
            let steps = heights.roads[road.road()].len().max(2) - 1;
            let inner = (1..steps).map(|step| step as f64 / steps as f64);
            let inner = inner.filter(|&share| from < share && share < to);
            for share in [from].into_iter().chain(inner).chain([to]) {
                let height = heights.at(road.road(), along_way(road, share));
                let point = height.map(|m| [start_m + (share - from) * length_cm / 100.0, m]);
                match (point, climb.profile.last_mut()) {
                    (Some(_), Some(_)) if is_joined && share == from => {}
                    (Some(point), Some(run)) if is_joined => run.push(point),
                    (point, _) => climb.profile.extend(point.map(|point| vec![point])),
                }
                is_joined = height.is_some();
            }
            start_m += f64::from(to_cm - from_cm) / 100.0;
        }
        climb.unknown_m = start_m;
        for run in &climb.profile {
            let [ascent_m, descent_m] = rise_and_fall(run);
            climb.ascent_m += ascent_m;
            climb.descent_m += descent_m;
            climb.unknown_m -= run[run.len() - 1][0] - run[0][0];
        }
        climb.unknown_m = (climb.unknown_m * 100.0).round().abs() / 100.0;
        (!climb.profile.is_empty()).then_some(climb)
    }
}

fn along_way(road: DirectedRoad, share: f64) -> f64 {
    if road.is_backward() { 1.0 - share } else { share }
}

/// Sums the changes of height between the start, each real summit and trough, and the end.
fn rise_and_fall(run: &[[f64; 2]]) -> [f64; 2] {
    let mut sums = [0.0; 2];
    let mut add = |change: f64| sums[usize::from(change < 0.0)] += change.abs();
    let (mut turned, mut extreme) = (run[0][1], run[0][1]);
    for &[_, height] in run {
        let direction = (extreme - turned).signum();
        if extreme == turned {
            if (height - turned).abs() >= LEAST_HILL_M {
                extreme = height;
            }
        } else if (height - extreme) * direction > 0.0 {
            extreme = height;
        } else if (height - extreme).abs() >= LEAST_HILL_M {
            add(extreme - turned);
            (turned, extreme) = (extreme, height);
        }
    }
    add(run[run.len() - 1][1] - turned);
    sums
}

impl Leg {
    fn parts(&self) -> impl Iterator<Item = (DirectedRoad, u32, u32)> {
        self.stretches().iter().map(|stretch| (stretch.road, stretch.from_cm, stretch.to_cm))
    }

    /// How the leg rises and falls, if the map has heights on it.
    pub fn climb(&self) -> Option<Climb> {
        self.engine.network().heights.as_ref()?;
        Climb::over(self.engine.network(), self.parts())
    }
}

impl Route {
    /// How the route rises and falls, if the map has heights on it.
    pub fn climb(&self) -> Option<Climb> {
        self.engine.network().heights.as_ref()?;
        Climb::over(self.engine.network(), self.legs.iter().flat_map(Leg::parts))
    }

    /// The height of each point of [`Route::line`], if the map has heights.
    pub fn heights(&self) -> Option<Vec<Option<f64>>> {
        let network = self.engine.network();
        let heights = network.heights.as_ref()?;
        let mut line = Vec::new();
        for leg in &self.legs {
            let mut behind = leg.from.point;
            for (index, (road, from_cm, to_cm)) in leg.parts().enumerate() {
                let length_cm = f64::from(network.road(road.road()).length_cm.max(1));
                let at = |cm: f64| heights.at(road.road(), along_way(road, cm / length_cm));
                let mut cm = f64::from(from_cm);
                if index == 0 {
                    line.push((behind, at(cm)));
                }
                leg.for_each_point(index, |point| {
                    cm += behind.distance_m(point) * 100.0;
                    behind = point;
                    line.push((behind, at(cm)));
                });
                // The sum of the segments is rounded, and the end is known exactly.
                line.last_mut()?.1 = at(f64::from(to_cm));
            }
        }
        line.dedup_by_key(|(point, _)| *point);
        if let [only] = line[..] {
            line.push(only);
        }
        Some(line.into_iter().map(|(_, height)| height).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(heights: &[f64]) -> [f64; 2] {
        rise_and_fall(&heights.iter().map(|&height| [0.0, height]).collect::<Vec<_>>())
    }

    #[test]
    fn ripples_are_no_climb_but_the_ends_always_count() {
        assert_eq!(sums(&[10.0, 12.0, 9.0, 13.0, 9.0, 11.0]), [1.0, 0.0]);
        assert_eq!(sums(&[0.0, 8.0, 6.0, 20.0, 17.0, 19.0, 4.0, 6.0]), [20.0, 14.0]);
        assert_eq!(sums(&[30.0, 10.0, 16.0, 0.0]), [6.0, 36.0]);
    }
}
