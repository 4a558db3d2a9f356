//! Round routes of a given length or time.

use route_graph::{Error, ErrorKind};
use route_tours::LoopOptions;

use crate::alternatives::{Choice, Choices};
use crate::place::{Place, entries};
use crate::route::Route;
use crate::router::Router;
use crate::{Notice, NoticeKind};

impl Router {
    /// A round route from a place back to it, and then as many others as are wanted and found.
    ///
    /// Each is within 5% of the length, keeps to the profile's best roads, and is on a road for a
    /// second time for at most 15% of its way. Where there is no such loop, the nearest thing to one
    /// comes with a [`NoticeKind::PoorLoop`], or else the error is [`ErrorKind::NoRoute`].
    ///
    /// ```
    /// use route_router::{LoopLength, LoopOptions, Map, Options, Profile};
    ///
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
    /// let mut options = Options::default();
    /// options.profile = Profile::Foot;
    /// let router = Map::open(path)?.router(options)?;
    /// let start: route_router::LatLon = "60.1690,24.9510".parse()?;
    /// let loops = router.loops(start, &LoopOptions::new(LoopLength::Kilometres(3.0)))?;
    /// assert!((loops[0].route.totals().distance_m - 3000.0).abs() < 150.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn loops(&self, start: impl Into<Place>, options: &LoopOptions) -> Result<Choices, Error> {
        options.check()?;
        self.call(|| {
            let mut places = entries(&[start.into()]);
            let waypoints = self.map.locate_entries(&mut places)?;
            let loops = route_tours::loops(&self.engine, waypoints[0], options);
            let loops = loops.map_err(|failure| self.error(&waypoints, &failure))?;
            if loops.is_empty() {
                let (length, users) = (options.length, self.engine.rules().users());
                let message = format!(
                    "no loop of about {length} for {users} was found from {}; \
                     the roads there may be too few, or the map too small",
                    waypoints[0].place
                );
                return Err(Error::new(ErrorKind::NoRoute, message));
            }
            places.push(places[0].clone());
            let choices = loops.into_iter().map(|found| {
                let mut route = Route::new(&self.map, found.route, places.clone());
                let notices = &mut route.inner.notices;
                // The goal is the start, of which all has been said.
                notices.retain(|notice| notice.place() != Some(1));
                notices.extend(
                    found.shortfalls.iter().map(|it| Notice::new(NoticeKind::PoorLoop, it)),
                );
                Choice { route, name: found.name }
            });
            Ok(Choices(choices.collect()))
        })
    }
}
