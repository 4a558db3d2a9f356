//! Counts what went wrong with a table's places, to tell the user once.

use route_engine::Engine;
use route_input::cells::Flaw;
use route_values::LatLon;
use route_values::words::distance_text;

/// What became of one place.
pub(super) enum Fate<'a> {
    OnRoad { is_moved: bool },
    NoRoad(LatLon),
    Unreadable(&'a Flaw),
}

/// How many places met with something, and where the first of them is.
#[derive(Default)]
struct Count(u64, Option<String>);

impl Count {
    fn add(&mut self, origin: impl FnOnce() -> String) {
        self.0 += 1;
        self.1.get_or_insert_with(origin);
    }
}

#[derive(Default)]
pub(super) struct Tally {
    places: u64,
    unreadable: Count,
    no_road: Count,
    moved: Count,
    /// Those that are off the map, but on it once latitude and longitude are swapped.
    swappable: u64,
}

impl Tally {
    /// `origin` says where in its file the place is.
    pub fn add(&mut self, engine: &Engine, fate: Fate<'_>, origin: impl FnOnce() -> String) {
        self.places += 1;
        let swapped = match fate {
            Fate::OnRoad { is_moved: false } => None,
            Fate::OnRoad { is_moved: true } => return self.moved.add(origin),
            Fate::NoRoad(place) => {
                self.no_road.add(origin);
                place.swapped()
            }
            Fate::Unreadable(flaw) => {
                self.unreadable.add(|| format!("{}: {}", origin(), flaw.cause));
                flaw.swapped
            }
        };
        self.swappable +=
            u64::from(swapped.is_some_and(|place| engine.snap(place.into()).is_some()));
    }

    /// Adds the places that come after these.
    pub fn merge(&mut self, later: Self) {
        self.places += later.places;
        self.swappable += later.swappable;
        let counts = [&mut self.unreadable, &mut self.no_road, &mut self.moved];
        for (count, later) in counts.into_iter().zip([later.unreadable, later.no_road, later.moved])
        {
            *count = Count(count.0 + later.0, count.1.take().or(later.1));
        }
    }

    pub fn notices(&self, engine: &Engine, name: &str) -> Vec<String> {
        let limit = distance_text(engine.options.max_snap_m);
        let counts = [
            (&self.unreadable, "could not be read".into()),
            (&self.no_road, format!("had no usable road within {limit}")),
            (
                &self.moved,
                "are on a road that is cut off or closed, and are moved for routes beyond it"
                    .into(),
            ),
        ];
        let notice = |(Count(count, first), what): (&Count, String)| {
            let (places, first) = (self.places, first.as_ref()?);
            Some(format!("{name}: {count} of {places} points {what}; the first is at {first}"))
        };
        let mut notices: Vec<_> = counts.into_iter().filter_map(notice).collect();
        if self.swappable * 2 > self.places {
            notices.push(format!(
                "{name}: latitude and longitude look swapped: \
                 {} of its points would be on the map the other way round",
                self.swappable
            ));
        }
        notices
    }
}
