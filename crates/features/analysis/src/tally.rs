//! Counts what went wrong with a table's places, to tell the user once.

use route_engine::Engine;
use route_engine::matrix::Footing;
use route_graph::ErrorKind;
use route_input::spot::Spot;

use crate::notice::{Mishap, Notice};

#[derive(Default)]
pub(crate) struct Tally {
    places: u64,
    /// For each mishap, how many places met with it, and where the first of them is.
    mishaps: Vec<(Mishap, u64, String)>,
    /// Those that are off the map, but on it once latitude and longitude are swapped.
    swappable: u64,
}

impl Tally {
    /// A place with no `footing` has no road. `origin` says where in its file it is.
    #[inline]
    pub fn add(
        &mut self,
        engine: &Engine,
        spot: &Spot,
        footing: Option<Footing>,
        origin: impl Fn() -> String,
    ) {
        self.places += 1;
        if let Spot::Found(address) = spot
            && address.is_rough
        {
            self.count(Mishap::Rough, 1, || format!("{}: {}", origin(), address.label));
        }
        let swapped = match (spot, footing) {
            (Spot::Flawed(flaw), _) => {
                let mishap = match flaw.kind {
                    ErrorKind::NoMatch => Mishap::NotFound,
                    ErrorKind::Ambiguous => Mishap::Ambiguous,
                    _ => Mishap::Unreadable,
                };
                self.count(mishap, 1, || format!("{}: {}", origin(), flaw.cause));
                flaw.swapped
            }
            (_, Some(Footing::Firm)) => return,
            (_, Some(Footing::Moved)) => return self.count(Mishap::Moved, 1, origin),
            (_, None) => {
                self.count(Mishap::NoRoad { within_m: engine.options.max_snap_m }, 1, origin);
                spot.waypoint().ok().and_then(|waypoint| waypoint.place.swapped())
            }
        };
        self.swappable +=
            u64::from(swapped.is_some_and(|place| engine.snap(place.into()).is_some()));
    }

    fn count(&mut self, mishap: Mishap, more: u64, first: impl FnOnce() -> String) {
        match self.mishaps.iter_mut().find(|known| known.0 == mishap) {
            Some((_, count, _)) => *count += more,
            None => self.mishaps.push((mishap, more, first())),
        }
    }

    /// Adds the places that come after these.
    pub fn merge(&mut self, later: Self) {
        self.places += later.places;
        self.swappable += later.swappable;
        for (mishap, count, first) in later.mishaps {
            self.count(mishap, count, || first);
        }
    }

    pub fn notices(self, file: &str) -> Vec<Notice> {
        let of = self.places;
        let notice =
            |(mishap, count, first)| Notice::Places { file: file.into(), mishap, count, of, first };
        let swapped = (self.swappable * 2 > of)
            .then(|| Notice::Swapped { file: file.into(), count: self.swappable });
        self.mishaps.into_iter().map(notice).chain(swapped).collect()
    }
}
