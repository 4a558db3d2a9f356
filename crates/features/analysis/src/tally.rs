//! Counts what went wrong with a table's places, to tell the user once.

use crate::notice::distance_text;
use route_engine::Engine;
use route_engine::matrix::Footing;
use route_graph::ErrorKind;
use route_input::location::Location;

use crate::notice::{Notice, NoticeKind};
use crate::reasons::FAR_AWAY_M;

#[derive(Default)]
pub(crate) struct Tally {
    places: u64,
    /// For each problem, how many places met with it, and where the first of them is.
    problems: Vec<(NoticeKind, u64, String)>,
    /// Those that are off the map, but on it once latitude and longitude are swapped.
    swappable: u64,
}

impl Tally {
    /// A place with no `footing` has no road. `origin` says where in its file it is.
    #[inline]
    pub fn add(
        &mut self,
        engine: &Engine,
        location: &Location,
        footing: Option<Footing>,
        origin: impl Fn() -> String,
    ) {
        self.places += 1;
        if let Location::Found(address) = location
            && address.is_rough
        {
            self.count(NoticeKind::Approximate, 1, || format!("{}: {}", origin(), address.label));
        }
        let swapped = match (location, footing) {
            (Location::Flawed(flaw), _) => {
                let problem = match flaw.kind {
                    ErrorKind::NoMatch => NoticeKind::NotFound,
                    ErrorKind::Ambiguous => NoticeKind::Ambiguous,
                    _ => NoticeKind::BadInput,
                };
                self.count(problem, 1, || format!("{}: {}", origin(), flaw.cause));
                flaw.swapped
            }
            (_, Some(Footing::Firm)) => {
                let snap = location.waypoint().ok().and_then(|waypoint| engine.snap(waypoint));
                if let Some(snap) = snap.filter(|snap| snap.distance_m > FAR_AWAY_M) {
                    let first = || format!("{}, {} away", origin(), distance_text(snap.distance_m));
                    self.count(NoticeKind::FarFromRoad, 1, first);
                }
                return;
            }
            (_, Some(Footing::Moved)) => return self.count(NoticeKind::Moved, 1, origin),
            (_, None) => {
                self.count(NoticeKind::NoRoadNearby, 1, origin);
                location.waypoint().ok().and_then(|waypoint| waypoint.place.swapped())
            }
        };
        self.swappable +=
            u64::from(swapped.is_some_and(|place| engine.snap(place.into()).is_some()));
    }

    fn count(&mut self, problem: NoticeKind, more: u64, first: impl FnOnce() -> String) {
        match self.problems.iter_mut().find(|known| known.0 == problem) {
            Some((_, count, _)) => *count += more,
            None => self.problems.push((problem, more, first())),
        }
    }

    /// Adds the places that come after these.
    pub fn merge(&mut self, later: Self) {
        self.places += later.places;
        self.swappable += later.swappable;
        for (problem, count, first) in later.problems {
            self.count(problem, count, || first);
        }
    }

    pub fn notices(self, engine: &Engine, file: &str) -> Vec<Notice> {
        let (of, swappable) = (self.places, self.swappable);
        let notice = |(kind, count, first)| {
            let problem = match kind {
                NoticeKind::NotFound => "have an address that is not on the map",
                NoticeKind::Ambiguous => "have an address that fits several places",
                NoticeKind::Approximate => "have an address that was found only in part",
                NoticeKind::NoRoadNearby => &format!(
                    "had no usable road within {}",
                    distance_text(engine.options.max_snap_m)
                ),
                NoticeKind::FarFromRoad => &format!(
                    "are over {} from a usable road, which the figures leave out",
                    distance_text(FAR_AWAY_M)
                ),
                NoticeKind::Moved => {
                    "are on a road that is cut off or closed, and are moved for routes beyond it"
                }
                _ => "could not be read",
            };
            let message =
                format!("{file}: {count} of {of} points {problem}; the first is at {first}");
            Notice::new(kind, message)
        };
        let swapped = (swappable * 2 > of).then(|| {
            let message = format!(
                "{file}: latitude and longitude look swapped: \
                 {swappable} of its points would be on the map the other way round"
            );
            Notice::new(NoticeKind::SwappedAxes, message)
        });
        self.problems.into_iter().map(notice).chain(swapped).collect()
    }
}
