//! The address at a position, and whole tables in either direction.

use std::io::Write;

use route_graph::{Error, ErrorKind, LatLon, Point};
use route_input::location::Location;
use route_input::reader::TableInput;
use route_profile::world::country_at;

use crate::map::Map;
use crate::{Format, Found, Notice};

/// The countries that write a house's number before its street.
const NUMBER_FIRST: &str = "GB IE IM JE GG GI MT FR MC LU US CA AU NZ ZA IN PK LK BD SG MY PH TH VN \
    KH HK NG GH KE MA DZ TN SN CI EG SA AE JM";

/// A table of addresses or of positions, of which only the header has been read.
pub struct Lookups<'a>(route_input::lookups::Lookups<'a>);

impl<'a> Lookups<'a> {
    /// Reads the header of a table with an address, or with `lat` and `lon`, and any other columns. Of a
    /// table that has both, the addresses are taken. GeoJSON points will do too. `name` is for messages.
    pub fn read(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        route_input::lookups::Lookups::read(name, input.into(), false).map(Self)
    }

    /// As [`Lookups::read`], but it takes the coordinates.
    pub fn read_positions(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        route_input::lookups::Lookups::read(name, input.into(), true).map(Self)
    }
}

impl Map {
    /// The formats of [`Map::write_geocoded`], the usual one first.
    pub const GEOCODED_FORMATS: &[Format] = &[Format::Csv, Format::Geojson];

    /// Up to `count` addresses at a position: the houses within 100 m, nearest first, and then
    /// other houses and streets within 2 km, which are approximate.
    pub fn reverse(&self, place: LatLon, count: usize) -> Result<Vec<Found>, Error> {
        self.boundary(|| self.around(place, count))
    }

    fn around(&self, place: LatLon, count: usize) -> Result<Vec<Found>, Error> {
        let (point, network) = (Point::of(place), self.inner.network());
        let country = country_at(point).code();
        let is_number_first = NUMBER_FIRST.split_whitespace().any(|code| code == country);
        Ok(self.names()?.around(network, point, count, is_number_first))
    }

    /// Looks up each row on all cores, and writes the results in order, in bounded memory.
    ///
    /// The input's columns are followed by `lat,lon,match,kind,status` for addresses, and by
    /// `address,distance_m,status` for positions. It returns what the user should know. Progress
    /// counts the bytes of input.
    pub fn write_geocoded(
        &self,
        Lookups(table): Lookups<'_>,
        format: Format,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        format.check_among(Self::GEOCODED_FORMATS)?;
        let is_reverse = table.is_reverse();
        let look_up = |location: &Location| match location {
            &Location::At(place) if is_reverse => match self.around(place, 1)?.pop() {
                None => Err(Error::new(ErrorKind::NoMatch, format!("no street is near {place}"))),
                found => Ok((place, found)),
            },
            &Location::At(place) => Ok((place, None)),
            Location::Found(address) => Ok((address.waypoint.place, None)),
            Location::Words(text) => {
                self.resolve(text, &[]).map(|at| (at.waypoint.place, at.found))
            }
            Location::Flawed(flaw) => Err(Error::new(flaw.kind, &flaw.cause)),
        };
        self.boundary(|| {
            self.names()?;
            let (notices, progress) = (self.search_notices(), self.progress());
            let write = route_formats::tables::write_geocoded;
            Ok(write(table, &look_up, format, notices, out, progress)?)
        })
    }
}
