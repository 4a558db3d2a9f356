//! The other points of roads that a snap carries, for a route to choose among.

use route_graph::{NONE, Point, Waypoint};

use crate::snapping::{Position, Snap};

/// A snap in little room. It has no condition on the direction of travel.
#[derive(Clone, Copy, Debug, Default)]
struct Rival {
    point: Point,
    door: Point,
    road: u32,
    offset_cm: u32,
    segment: u32,
    junction: u32,
}

/// They lie within the snap, so that it is copied and never allocates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rivals {
    items: [Rival; Waypoint::MAX_ENTRANCES - 1],
    count: u8,
}

impl Rivals {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn as_slice(&self) -> &[Rival] {
        &self.items[..self.count.into()]
    }
}

impl From<&Snap> for Rival {
    fn from(&Snap { point, door, road, offset_cm, segment, junction, .. }: &Snap) -> Self {
        let (segment, junction) = (segment as u32, junction.unwrap_or(NONE));
        Self { point, door, road, offset_cm, segment, junction }
    }
}

impl From<&Rival> for Snap {
    fn from(&Rival { point, door, road, offset_cm, segment, junction }: &Rival) -> Self {
        Self {
            point,
            door,
            distance_m: door.distance_m(point),
            road,
            offset_cm,
            segment: segment as usize,
            junction: Some(junction).filter(|&junction| junction != NONE),
            directions: [true; 2],
            arrives_on: None,
            rivals: Rivals::default(),
        }
    }
}

impl Snap {
    /// Adds as many of `others` as there is room for, but none at a point that it has already.
    pub(crate) fn with_rivals(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        for other in others {
            let is_new = self.all().all(|known| known.point != other.point);
            let Some(slot) = self.rivals.items.get_mut(usize::from(self.rivals.count)) else {
                break;
            };
            if is_new {
                *slot = Rival::from(&other);
                self.rivals.count += 1;
            }
        }
        self
    }

    /// This snap with no rivals.
    pub fn alone(&self) -> Self {
        Self { rivals: Rivals::default(), ..*self }
    }

    /// This snap and then its rivals, each alone.
    pub fn all(&self) -> impl Iterator<Item = Self> {
        std::iter::once_with(|| self.alone()).chain(self.rivals.as_slice().iter().map(Self::from))
    }

    /// The same snaps, led by the one that a departure or an arrival of them is at.
    pub fn taken_at(&self, position: Position) -> Self {
        let Some(index) = usize::from(position.walk.snap).checked_sub(1) else { return *self };
        let mut rivals = self.rivals;
        let taken = std::mem::replace(&mut rivals.items[index], self.into());
        Self { rivals, ..Self::from(&taken) }
    }
}
