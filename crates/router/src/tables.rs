//! Many trips or places in, and tables or arrays of figures out.

use std::borrow::Cow;
use std::io::Write;

use route_analysis::figures::{self, Figures};
use route_analysis::table::Table;
use route_formats::tables::{self, MatrixLayout};
use route_formats::{Extras, Format};
use route_graph::Error;
use route_input::location::Address;

use crate::Notice;
use crate::journey::{Journey, Trips};
use crate::place::Places;
use crate::router::Router;

/// Each of these uses all cores, prepares the map if the work repays it, and looks up any
/// addresses. Of [`Extras`] they heed `details` and `keep_columns`. Those that write return what
/// the user should know about the places.
impl Router {
    /// The formats of [`Router::write_batch`], the usual one first.
    pub const BATCH_FORMATS: &[Format] = &[Format::Csv, Format::Geojson];

    /// The figures of each journey.
    pub fn batch(&self, journeys: &[Journey], extras: &Extras) -> Result<Figures, Error> {
        self.call(|| {
            let locate = self.locator(journeys.iter().any(Journey::has_addresses))?;
            let rows = journeys.iter().map(Journey::as_row);
            let arrives = self.engine.options.arrive.is_some()
                || journeys.iter().any(|journey| journey.arrive.is_some());
            figures::batch(
                &self.engine,
                &locate,
                rows,
                (extras.details, arrives),
                self.map.progress(),
            )
        })
    }

    /// The figures from each source to each destination, source by source.
    pub fn table(
        &self,
        sources: &Places,
        destinations: &Places,
        extras: &Extras,
    ) -> Result<Figures, Error> {
        self.with_table(sources, destinations, None, |table| {
            figures::matrix(table, extras.details, self.map.progress())
        })
    }

    /// For each source, `count` cells: its quickest destinations, or its nearest if distance is
    /// optimised. They are the cells of [`Router::table`], found without the rest.
    pub fn nearest_destinations(
        &self,
        sources: &Places,
        destinations: &Places,
        count: usize,
        extras: &Extras,
    ) -> Result<Figures, Error> {
        check_count(count)?;
        self.with_table(sources, destinations, Some(count), |table| {
            figures::nearest(table, count, extras.details, self.map.progress())
        })
    }

    /// Routes each trip, and writes the results in order, in bounded memory.
    ///
    /// CSV has the input's columns, and then `distance_m,duration_s,cost,status`. GeoJSON has the
    /// same properties and `ways`. With times to arrive, `depart` comes last, and says when to leave.
    /// Progress counts the bytes of input.
    pub fn write_batch(
        &self,
        Trips(trips): Trips<'_>,
        format: Format,
        extras: &Extras,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        format.check_among(Self::BATCH_FORMATS)?;
        self.call(|| {
            let (locate, style) = (self.locator(trips.has_addresses())?, (format, extras.details));
            Ok(tables::write_batch(&self.engine, &locate, trips, style, out, self.map.progress())?)
        })
    }

    /// Writes [`Router::table`] as CSV, in bounded memory.
    pub fn write_matrix(
        &self,
        sources: &Places,
        destinations: &Places,
        layout: MatrixLayout,
        extras: &Extras,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        if (extras.details || extras.keep_columns) && layout != MatrixLayout::Pairs {
            return Err(Error::usage(
                "a wide table has no place for details, or for the places' own columns",
            ));
        }
        self.with_table(sources, destinations, None, |table| {
            Ok(tables::write_matrix(table, layout, extras, out, self.map.progress())?)
        })
    }

    /// Writes [`Router::nearest_destinations`] as `from_id,to_id,rank,distance_m,duration_s,status`.
    pub fn write_nearest(
        &self,
        sources: &Places,
        destinations: &Places,
        count: usize,
        extras: &Extras,
        out: impl Write,
    ) -> Result<Vec<Notice>, Error> {
        check_count(count)?;
        self.with_table(sources, destinations, Some(count), |table| {
            Ok(tables::write_nearest(table, count, extras, out, self.map.progress())?)
        })
    }

    /// The places, with any addresses among them looked up, each on its own.
    pub fn locate<'a>(&self, places: &'a Places) -> Result<Cow<'a, Places>, Error> {
        self.call(|| {
            let mut places = Cow::Borrowed(places);
            self.engine.in_pool(|| self.map.identify_saved(&mut places))?;
            if places.0.has_texts() {
                let locate = self.locator(true)?;
                self.engine.in_pool(|| places.to_mut().0.locate(&locate));
            }
            Ok(places)
        })
    }

    fn with_table<T>(
        &self,
        sources: &Places,
        destinations: &Places,
        ranks: Option<usize>,
        work: impl FnOnce(&Table<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.call(|| {
            self.map.progress()("Preparing the map", 0, sources.len() as u64);
            let from = self.locate(sources)?;
            let to = (!std::ptr::eq(sources, destinations)).then(|| self.locate(destinations));
            let to = to.transpose()?;
            let mut table = Table::new(&self.engine, &from.0, &to.as_ref().unwrap_or(&from).0)?;
            table.ranks = ranks;
            work(&table)
        })
    }

    /// Looks up addresses. A map that has no names fails at once, if they are `needed`.
    pub(crate) fn locator(
        &self,
        needed: bool,
    ) -> Result<impl Fn(&str) -> Result<Address, Error> + Sync, Error> {
        if needed {
            self.engine.in_pool(|| self.map.names().map(drop))?;
        }
        Ok(move |text: &str| {
            self.engine.checkpoint();
            Ok(self.map.resolve(text, &[])?.address())
        })
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::usage("the count of nearest destinations must be at least 1")),
        _ => Ok(()),
    }
}
