//! Places by name.

use std::io::{self, Write};

use route_graph::{Cancel, Error, ErrorKind, LatLon, Waypoint};
use route_graph::{Network, Point};
pub use route_names::{Found, Kind as PlaceKind, is_text};
use route_names::{Names, Resolution, check_text};

use crate::map::Map;

/// A place that was given by coordinates or by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Located {
    /// What to give a [`Router`](crate::Router).
    pub waypoint: Waypoint,
    /// What a name was taken for.
    pub found: Option<Found>,
}

impl Map {
    /// Whether it can be searched: a `.route` file may have been built without its names.
    pub fn has_names(&self) -> bool {
        crate::prepare::has_names(&self.0)
    }

    fn search<T>(&self, ask: impl FnOnce(&Names, &Network) -> T) -> Result<T, Error> {
        Cancel::catch(|| Ok(ask(crate::prepare::names(&self.0)?, self.0.network())))?
    }

    /// Up to `count` streets, addresses and named places that fit `text`, best first.
    ///
    /// On an extract, the first search builds the index. It fails on a `.route` file without one.
    pub fn find(
        &self,
        text: &str,
        near: Option<LatLon>,
        count: usize,
    ) -> Result<Vec<Found>, Error> {
        check_text(text)?;
        self.search(|names, network| names.find(network, text, &points(near.as_slice()), count))
    }

    /// The one place that coordinates or a name mean. Of namesakes, one `near` is preferred.
    ///
    /// A name fails with [`ErrorKind::NoMatch`], or with [`ErrorKind::Ambiguous`] and a list.
    pub fn locate(&self, text: &str, near: &[LatLon]) -> Result<Located, Error> {
        match text.parse::<LatLon>() {
            Ok(place) => return Ok(Located { waypoint: place.into(), found: None }),
            Err(error) if !is_text(text) => return Err(error),
            Err(_) => check_text(text)?,
        }
        let text = text.trim();
        match self.search(|names, network| names.resolve(network, text, &points(near)))? {
            Resolution::One(found) => {
                Ok(Located { waypoint: found.waypoint(), found: Some(found) })
            }
            Resolution::Nothing => Err(Error::new(
                ErrorKind::NoMatch,
                format_args!("nothing on the map matches {text:?}"),
            )),
            Resolution::Several(rivals) => {
                let list: String = rivals.iter().map(|found| format!("\n  {found}")).collect();
                let advice = "add the town or district, or give the coordinates";
                let message = format!("{text:?} fits several places; {advice}:{list}");
                Err(Error::new(ErrorKind::Ambiguous, message))
            }
        }
    }

    /// [`Map::locate`] for the places of one journey. Those that are plain decide the namesakes
    /// among the rest. An error has the index of its [`Error::place`].
    pub fn locate_all(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Located>, Error> {
        let mut located: Vec<_> =
            texts.iter().map(|text| self.locate(text.as_ref(), &[])).collect();
        for (index, text) in texts.iter().enumerate() {
            let is_name = located[index].as_ref().map_or(true, |place| place.found.is_some());
            if is_name {
                let others = located.iter().enumerate().filter(|&(other, _)| other != index);
                let near: Vec<LatLon> = others
                    .filter_map(|(_, other)| Some(other.as_ref().ok()?.waypoint.place))
                    .collect();
                located[index] = self.locate(text.as_ref(), &near);
            }
        }
        let numbered = located.into_iter().enumerate();
        numbered.map(|(index, place)| place.map_err(|error| error.at_place(index))).collect()
    }
}

/// Writes what [`Map::find`] gave as a FeatureCollection of Points.
pub fn write_found_geojson(mut out: impl Write, found: &[Found]) -> io::Result<()> {
    writeln!(out, "{}", route_formats::found::geojson(found))
}

/// Writes what [`Map::find`] gave as `label,kind,category,osm_type,osm_id,lat,lon,notices`.
pub fn write_found_csv(out: impl Write, found: &[Found]) -> io::Result<()> {
    route_formats::found::write_csv(out, found)
}

fn points(places: &[LatLon]) -> Vec<Point> {
    places.iter().map(|place| place.0).collect()
}
