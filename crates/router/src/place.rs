//! Places as they are asked about, alone and in lists.

use std::borrow::Cow;
use std::ops::Deref;

use bytemuck::TransparentWrapper;
use route_graph::{Error, LatLon, Waypoint};
use route_input::cells::place_at;
use route_input::location::{Address, Location};
use route_input::place::{Entry, Field};
use route_input::places::Role;
use route_input::reader::TableInput;

use crate::names::Located;

/// Coordinates or a text, with the id and the columns that go with it to every output.
///
/// ```
/// use route_router::{Format, Map, Options, Place};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/helsinki.osm.pbf");
/// let depot = Place::at(60.1675, 24.9380).with_id("depot");
/// let order = Place::from_text("Ateneum").with_id("A-17").with_columns([("parcels", "3")]);
/// let route = Map::open(path)?.router(Options::default())?.route(&[depot, order])?;
///
/// assert!(route.places()[1].label().contains("Ateneum"));
/// route.write(Format::Gpx, std::io::stdout(), &Default::default())?;
/// # Ok::<(), route_router::Error>(())
/// ```
#[derive(Clone, Debug, TransparentWrapper)]
#[repr(transparent)]
pub struct Place(pub(crate) Entry);

impl Place {
    /// Degrees that may be out of range, or NaN. Such a place has a status in a table, and no figures.
    pub fn at(lat: f64, lon: f64) -> Self {
        Self::of(match lat.is_nan() || lon.is_nan() {
            true => Location::flawed("a coordinate is NaN".to_owned()),
            false => place_at(lat, lon).into(),
        })
    }

    /// Coordinates in any usual spelling, or a name or an address for the router to look up.
    pub fn from_text(text: &str) -> Self {
        Self::of(Location::address(text.trim().as_bytes()))
    }

    fn of(location: Location) -> Self {
        Self(location.into())
    }

    /// A waypoint under the name that it was found by, which directions and run sheets then use.
    pub fn labelled(waypoint: Waypoint, label: impl Into<String>) -> Self {
        let address = Address { waypoint, label: label.into(), is_rough: false };
        Self::of(Location::Found(address.into()))
    }

    /// Sets its id.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self(Entry { id: id.into().into(), has_own_id: true, ..self.0 })
    }

    /// Sets its own columns, each a name and a value.
    pub fn with_columns<'a>(self, columns: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let field =
            |(name, cell): (&str, &str)| Field::new(name.as_bytes().into(), cell.as_bytes());
        Self(Entry { fields: columns.into_iter().map(field).collect(), ..self.0 })
    }

    /// Its id, or else its number in its list. A place that is in no list may have neither.
    pub fn id(&self) -> Cow<'_, str> {
        self.0.id()
    }

    /// What its text was taken for, and what of the text did not fit. It is empty for coordinates.
    pub fn label(&self) -> &str {
        self.0.location.label()
    }

    /// Whether its text was found only in part, so that its figures have the status `approximate`.
    pub fn is_approximate(&self) -> bool {
        self.0.location.is_rough()
    }

    /// The rest of its row, or of its feature's properties, as names and values.
    pub fn columns(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        self.0.fields.iter().map(Field::texts)
    }

    /// Where it is. It fails if it could not be read or found, or is a text that
    /// [`Router::locate`](crate::Router::locate) has yet to look up.
    pub fn waypoint(&self) -> Result<Waypoint, Error> {
        self.0.location.waypoint().map_err(|kind| match &self.0.location {
            Location::Flawed(flaw) => Error::new(kind, &flaw.cause),
            _ => Error::new(kind, "its text has not been looked up"),
        })
    }
}

impl From<LatLon> for Place {
    fn from(place: LatLon) -> Self {
        Self::of(Location::At(place))
    }
}

impl From<Waypoint> for Place {
    fn from(waypoint: Waypoint) -> Self {
        Self::of(waypoint.into())
    }
}

impl From<Located> for Place {
    fn from(located: Located) -> Self {
        Self::of(Location::Found(located.address().into()))
    }
}

pub(crate) fn entries(places: &[impl Clone + Into<Place>]) -> Vec<Entry> {
    places.iter().map(|place| place.clone().into().0).collect()
}

/// The sources, destinations or stops of a question. It is a slice of [`Place`]s.
#[derive(Clone, Debug, Default)]
pub struct Places(pub(crate) route_input::places::Places);

impl Places {
    /// Places that a program gives. One that has no id gets its index. `name` is for messages.
    pub fn new(name: &str, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let entries = places.into_iter().map(|place| place.into().0).collect();
        Self(route_input::places::Places::new(name, entries))
    }

    /// Reads a table with `lat` and `lon` or with `address`, or GeoJSON points. `name` is for messages.
    ///
    /// Ids come from the obvious column, or else count from 1. A place that cannot be read keeps its
    /// position in the list.
    pub fn read<'a>(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        route_input::places::Places::read(name, input.into(), &[], Role::Any).map(Self)
    }

    /// Reads the orders of a plan as [`Places::read_all`] would, but stops at a plan's limits.
    pub fn read_orders<'a>(
        name: &str,
        input: impl Into<TableInput<'a>>,
        id_columns: &[&str],
    ) -> Result<Self, Error> {
        let orders =
            route_input::places::Places::read(name, input.into(), id_columns, Role::Orders)?;
        route_input::places::Places::check_id_columns(std::slice::from_ref(&orders), id_columns)?;
        Ok(Self(orders))
    }

    /// Reads the vehicles of a plan, each at its depot: `lat` and `lon`, or `depot` or `address`.
    pub fn read_vehicles<'a>(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        route_input::places::Places::read(name, input.into(), &[], Role::Vehicles).map(Self)
    }

    /// Reads the lists of one question, each a name and an input. Each takes its ids from the first
    /// of `id_columns` that it has. It fails if one of those is in no list.
    pub fn read_all<'a>(
        inputs: impl IntoIterator<Item = (impl AsRef<str>, impl Into<TableInput<'a>>)>,
        id_columns: &[&str],
    ) -> Result<Vec<Self>, Error> {
        let inputs = inputs.into_iter();
        let lists = inputs.map(|(name, input)| {
            route_input::places::Places::read(name.as_ref(), input.into(), id_columns, Role::Any)
        });
        let lists: Vec<_> = lists.collect::<Result<_, _>>()?;
        route_input::places::Places::check_id_columns(&lists, id_columns)?;
        Ok(lists.into_iter().map(Self).collect())
    }

    /// Gives those that have no id their number from 1, as a person counts.
    pub fn counted_from_one(mut self) -> Self {
        let numbered = self.0.entries.iter_mut().zip(1..).filter(|(entry, _)| !entry.has_own_id);
        numbered.for_each(|(entry, number): (_, usize)| entry.id = number.to_string().into());
        self
    }

    /// The numbers of 0 or more in one of their own columns. It fails if a place has none.
    pub fn weights(&self, column: &str) -> Result<Vec<f64>, Error> {
        self.0.weights(column)
    }

    /// Whether any is given by a name or an address.
    pub fn has_addresses(&self) -> bool {
        self.0.has_addresses
    }

    /// Where the place with this index stands in its input, such as `depots.csv: line 3`.
    pub fn origin(&self, index: usize) -> String {
        format!("{}: {}", self.0.name, self.0.origin(&self.0.entries[index]))
    }
}

impl Deref for Places {
    type Target = [Place];

    fn deref(&self) -> &[Place] {
        Place::wrap_slice(&self.0.entries)
    }
}
