//! Places by name.

use std::io::Write;

pub use route_graph::is_text;
use route_graph::{Error, ErrorKind, LatLon, Waypoint};
use route_graph::{Network, Point};
use route_input::location::{Address, Location};
use route_input::place::Entry;
pub use route_names::{Found, Kind as PlaceKind};
use route_names::{Names, Resolution, check_text};

use crate::map::Map;
use crate::{Format, Notice, NoticeKind};

/// A place that was given by coordinates or by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Located {
    /// What to give a [`Router`](crate::Router).
    pub waypoint: Waypoint,
    /// What a name was taken for.
    pub found: Option<Found>,
}

impl Located {
    pub(crate) fn address(self) -> Address {
        let is_rough = self.found.as_ref().is_some_and(Found::is_approximate);
        let label = self.found.as_ref().map(Found::graded_label).unwrap_or_default();
        Address { waypoint: self.waypoint, label, is_rough }
    }
}

impl Map {
    /// Looks up the texts among the places of one journey, and says where each place is.
    pub(crate) fn locate_entries(&self, places: &mut [Entry]) -> Result<Vec<Waypoint>, Error> {
        let mut texts = Vec::new();
        let has_texts = places.iter().any(|place| matches!(place.location, Location::Words(_)));
        for (index, place) in places.iter().enumerate() {
            match &place.location {
                Location::Flawed(flaw) => {
                    return Err(Error::new(flaw.kind, &flaw.cause).at_place(index));
                }
                Location::Words(text) => texts.push(text.to_string()),
                known if has_texts => texts.extend(known.waypoint().map(|at| at.place.to_string())),
                _ => {}
            }
        }
        for (place, located) in places.iter_mut().zip(self.locate_all(&texts)?) {
            if let Location::Words(_) = place.location {
                place.location = Location::Found(located.address().into());
            }
        }
        Ok(places.iter().flat_map(|place| place.location.waypoint()).collect())
    }

    fn search<T>(&self, ask: impl FnOnce(&Names, &Network) -> T) -> Result<T, Error> {
        Ok(ask(self.names()?, self.inner.network()))
    }

    /// Up to `count` streets, addresses and named places that fit `text`, best first. For
    /// coordinates, it gives what [`Map::reverse`] does.
    ///
    /// On an extract, the first search builds the index. It fails on a `.route` file without one.
    pub fn find(
        &self,
        text: &str,
        near: Option<LatLon>,
        count: usize,
    ) -> Result<Vec<Found>, Error> {
        match text.parse::<LatLon>() {
            Ok(place) => return self.reverse(place, count),
            // A bare number may be the start of a name.
            Err(error) if !is_text(text) && text.contains(['.', ',', '°', ':']) => {
                return Err(error);
            }
            Err(_) => check_text(text)?,
        }
        self.boundary(|| {
            self.search(|names, network| names.find(network, text, &points(near.as_slice()), count))
        })
    }

    /// What the user of a search should know: that the map's file is of an earlier release, whose
    /// index holds less.
    pub fn search_notices(&self) -> Vec<Notice> {
        let lacked = self.names_lack();
        let text = |lacked| {
            format!("{} lacks {lacked}; `route build` on its extract adds them", self.name())
        };
        Vec::from_iter(lacked.map(|lacked| Notice::new(NoticeKind::IncompleteMap, text(lacked))))
    }

    /// The one place that coordinates or a name mean. Of namesakes, one `near` is preferred.
    ///
    /// A name fails with [`ErrorKind::NoMatch`], or with [`ErrorKind::Ambiguous`] and a list.
    pub fn locate(&self, text: &str, near: &[LatLon]) -> Result<Located, Error> {
        self.boundary(|| self.resolve(text, near))
    }

    /// The waypoint of a place that [`Map::find`] gave, or of any named place or address at the
    /// position that the map gives it. It is reached by its entrances, and never on a motorway.
    pub fn named(&self, place: impl Into<Waypoint>) -> Result<Waypoint, Error> {
        self.boundary(|| self.with_entrances(place.into()))
    }

    pub(crate) fn with_entrances(&self, place: Waypoint) -> Result<Waypoint, Error> {
        let entrances = self.names()?.entrances.of(Point::of(place.place));
        Ok(place.with_entrances(entrances.map(Point::lat_lon)))
    }

    /// It lets damage unwind, so that a table does not take it for the fault of one row.
    pub(crate) fn resolve(&self, text: &str, near: &[LatLon]) -> Result<Located, Error> {
        match text.parse::<LatLon>() {
            Ok(place) => return Ok(Located { waypoint: place.into(), found: None }),
            Err(error) if !is_text(text) => return Err(error),
            Err(_) => check_text(text)?,
        }
        let text = text.trim();
        match self.search(|names, network| names.resolve(network, text, &points(near)))? {
            Resolution::One(found) => {
                Ok(Located { waypoint: self.with_entrances(found.waypoint())?, found: Some(found) })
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

/// The formats of [`write_found`], the usual one first.
pub const FOUND_FORMATS: &[Format] = &[Format::Geojson, Format::Text, Format::Csv];

/// Writes what [`Map::find`] gave: Points, a line of text for each, or
/// `label,kind,category,osm_type,osm_id,lat,lon,notices`.
pub fn write_found(found: &[Found], format: Format, mut out: impl Write) -> Result<(), Error> {
    format.check_among(FOUND_FORMATS)?;
    Ok(match format {
        Format::Text => found.iter().try_for_each(|found| writeln!(out, "{found}")),
        Format::Csv => route_formats::found::write_csv(out, found),
        _ => writeln!(out, "{}", route_formats::found::geojson(found)),
    }?)
}

fn points(places: &[LatLon]) -> Vec<Point> {
    places.iter().map(|place| Point::of(*place)).collect()
}
