//! The walk between a place and its road, in a straight line.

use route_hierarchy::Weight;

use crate::engine::Engine;
use crate::snapping::{Position, Snap};
use crate::weight::weigh;

const WALKING_KMH: f64 = 5.0;

/// What a position adds to a path that starts or ends there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walk {
    /// What counts towards the figures, which is nothing unless routes are from door to door.
    length_cm: u32,
    /// How much longer it is than from the place's nearest snap.
    extra_cm: u16,
    /// Which of [`Snap::all`] it leads to.
    pub(crate) snap: u8,
    /// Tells apart two places that face each other across a road.
    side: bool,
}

impl Walk {
    /// The seconds that a walk of this many metres takes.
    pub fn seconds(metres: f64) -> f64 {
        metres * 3.6 / WALKING_KMH
    }

    /// The walks at the ends of a path. One from a place to itself has none, unless it is a loop,
    /// which `enters_roads`.
    #[inline]
    pub(crate) fn at_ends(from: Position, to: Position, enters_roads: bool) -> [Self; 2] {
        if from == to && !enters_roads { [Self::default(); 2] } else { [from.walk, to.walk] }
    }
}

impl Engine {
    /// The walk to the snap with this index, of a place whose nearest is `least_m` away.
    #[inline]
    pub(crate) fn walk_to(&self, snap: &Snap, index: usize, least_m: f64) -> Walk {
        let (door, point, counts) = (snap.door, snap.point, self.options.door_to_door);
        Walk {
            length_cm: if counts { (snap.distance_m * 100.0).round() as u32 } else { 0 },
            extra_cm: ((snap.distance_m - least_m) * 100.0) as u16,
            snap: index as u8,
            side: counts && (door.lat_e7, door.lon_e7) > (point.lat_e7, point.lon_e7),
        }
    }

    /// The extra length costs double, so that no walker leaves the paths early to cut a corner.
    #[inline]
    pub fn walk_weight(&self, Walk { length_cm, extra_cm, .. }: Walk) -> Weight {
        if length_cm == 0 && extra_cm == 0 {
            return Weight::ZERO;
        }
        let ms = |cm: u32| (Walk::seconds(f64::from(cm) / 100.0) * 1000.0).round() as u32;
        let felt_cm = length_cm.max(extra_cm.into()).saturating_add(extra_cm.into());
        let key = weigh(self.options.optimize, felt_cm, 0, ms(felt_cm)).key;
        Weight { key, sums: [length_cm, ms(length_cm)] }
    }
}
