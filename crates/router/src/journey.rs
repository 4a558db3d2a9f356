//! The trips of a batch, from a program or from a table.

use route_graph::Error;
use route_input::location::Location;
use route_input::reader::TableInput;
use route_input::time::Time;
use route_input::trips;

use crate::place::Place;

/// A start and a goal.
#[derive(Clone, Debug)]
pub struct Journey {
    /// When it starts, if not at the router's time.
    pub depart: Option<Time>,
    /// When it has to have ended, instead. A journey with both times is bad input.
    pub arrive: Option<Time>,
    /// How much it counts towards the load of a way. The default is 1.
    pub weight: f64,
    ends: [Location; 2],
}

impl Journey {
    /// The trip between two places.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        let ends = [from.into().0.location, to.into().0.location];
        Self { depart: None, arrive: None, weight: 1.0, ends }
    }

    /// Sets a time that was read. If that failed, the journey is bad input, and has no figures.
    pub fn departing(mut self, time: Result<Time, Error>) -> Self {
        self.depart = self.readable(time);
        self
    }

    /// As [`Journey::departing`], for the time by which it has to have ended.
    pub fn arriving(mut self, time: Result<Time, Error>) -> Self {
        self.arrive = self.readable(time);
        self
    }

    fn readable(&mut self, time: Result<Time, Error>) -> Option<Time> {
        time.map_err(|cause| self.ends[0] = Location::flawed(cause.to_string())).ok()
    }

    pub(crate) fn has_addresses(&self) -> bool {
        self.ends.iter().any(|end| matches!(end, Location::Words(_)))
    }

    pub(crate) fn as_row(&self) -> trips::Journey {
        let Self { depart, arrive, weight, mut ends } = self.clone();
        if depart.is_some() && arrive.is_some() {
            ends[0] = Location::flawed("it has both a time to depart and one to arrive".to_owned());
        }
        trips::Journey { depart, arrive, weight, ends, row: None }
    }
}

/// A table of trips, of which only the header has been read.
pub struct Trips<'a>(pub(crate) trips::Trips<'a>);

impl<'a> Trips<'a> {
    /// Reads the header of a table with `from_lat`, `from_lon`, `to_lat` and `to_lon`, or with
    /// `from_address` and `to_address`, and any other columns. `name` is for messages.
    pub fn read(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        trips::Trips::read(name, input).map(Self)
    }

    /// Takes each trip's time of departure from a column.
    pub fn with_depart_column(self, name: &str) -> Result<Self, Error> {
        self.with_time_column(name, false)
    }

    /// Takes from a column the time by which each trip has to have ended.
    pub fn with_arrive_column(self, name: &str) -> Result<Self, Error> {
        self.with_time_column(name, true)
    }

    fn with_time_column(mut self, name: &str, arrives: bool) -> Result<Self, Error> {
        if self.0.time_column.is_some() && self.0.arrives != arrives {
            return Err(Error::usage("trips have times to depart or to arrive, but not both"));
        }
        (self.0.time_column, self.0.arrives) = (Some(self.0.sheet.find(name)?), arrives);
        Ok(self)
    }

    /// Takes from a column how much each trip counts towards the load of a way.
    pub fn with_weight_column(mut self, name: &str) -> Result<Self, Error> {
        self.0.weight_column = Some(self.0.sheet.find(name)?);
        Ok(self)
    }
}
