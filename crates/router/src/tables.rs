//! Many trips or places in, and tables or arrays of figures out.

use std::borrow::Cow;
use std::io::{self, Write};

pub use route_analysis::details::{Details, Segment};
use route_analysis::figures;
pub use route_analysis::figures::Figures;
use route_analysis::notice::Notice;
use route_analysis::table::Table;
use route_formats::Extras;
use route_formats::tables;
pub use route_formats::tables::{BatchFormat, MatrixLayout};
use route_graph::{Cancel, Error, Progress};
pub use route_input::places::Places;
use route_input::spot::{Address, Spot};
pub use route_input::trips::{Journey, Trips};

use crate::map::Map;
use crate::router::Router;

/// Each of these uses all cores, prepares the map if the work repays it, and looks up any
/// addresses. Of [`Extras`] they heed `details`.
impl Router {
    /// The figures of each journey.
    pub fn batch(
        &self,
        journeys: &[Journey],
        extras: &Extras,
        progress: Progress<'_>,
    ) -> Result<Figures, Error> {
        Cancel::catch(|| {
            let locate = self.locator(has_words(journeys))?;
            figures::batch(&self.0, &locate, journeys, extras.details, progress)
        })?
    }

    /// The figures from each source to each destination, source by source.
    pub fn table(
        &self,
        sources: &Places,
        destinations: &Places,
        extras: &Extras,
        progress: Progress<'_>,
    ) -> Result<Figures, Error> {
        let fill = |table: &Table<'_>| figures::matrix(table, extras.details, progress);
        Cancel::catch(|| self.with_table(sources, destinations, progress, fill))??
    }

    /// For each source, `count` cells: its quickest destinations, or its nearest if distance is
    /// optimised. They are the cells of [`Router::table`], found without the rest.
    pub fn nearest_destinations(
        &self,
        sources: &Places,
        destinations: &Places,
        count: usize,
        extras: &Extras,
        progress: Progress<'_>,
    ) -> Result<Figures, Error> {
        check_count(count)?;
        let fill = |table: &Table<'_>| figures::nearest(table, count, extras.details, progress);
        Cancel::catch(|| self.with_table(sources, destinations, progress, fill))??
    }

    /// Routes each trip, and writes the results in order, in bounded memory.
    ///
    /// `progress` is told the bytes of input that are done, out of 0. It returns what the user
    /// should know about the rows. Any [`Error`] comes wrapped in an I/O error.
    pub fn write_batch(
        &self,
        trips: Trips<'_>,
        format: BatchFormat,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        self.write_batch_with(trips, format, &Extras::default(), out, progress)
    }

    /// [`Router::write_batch`], perhaps with the columns of [`Details`].
    pub fn write_batch_with(
        &self,
        trips: Trips<'_>,
        format: BatchFormat,
        extras: &Extras,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        caught(|| {
            let (locate, style) = (self.locator(trips.has_addresses())?, (format, extras.details));
            Ok(tables::write_batch(&self.0, &locate, trips, style, out, progress))
        })
    }

    /// Writes the figures from each source to each destination, source by source.
    ///
    /// It returns what the user should know about the places. Any [`Error`] comes wrapped in an
    /// I/O error.
    pub fn write_matrix(
        &self,
        sources: &Places,
        destinations: &Places,
        layout: MatrixLayout,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        self.write_matrix_with(sources, destinations, layout, &Extras::default(), out, progress)
    }

    /// [`Router::write_matrix`], perhaps with the columns of [`Details`].
    pub fn write_matrix_with(
        &self,
        sources: &Places,
        destinations: &Places,
        layout: MatrixLayout,
        extras: &Extras,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        caught(|| {
            if extras.details && layout != MatrixLayout::Pairs {
                return Err(Error::usage("--details needs a row for each pair, so not --wide"));
            }
            self.with_table(sources, destinations, progress, |table| {
                tables::write_matrix(table, (layout, extras.details), out, progress)
            })
        })
    }

    /// Writes [`Router::nearest_destinations`] as `from_id,to_id,rank,distance_m,duration_s,status`.
    /// It returns and fails as [`Router::write_matrix`] does.
    pub fn write_nearest(
        &self,
        sources: &Places,
        destinations: &Places,
        count: usize,
        extras: &Extras,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        caught(|| {
            check_count(count)?;
            self.with_table(sources, destinations, progress, |table| {
                tables::write_nearest(table, (count, extras.details), out, progress)
            })
        })
    }

    fn with_table<T>(
        &self,
        sources: &Places,
        destinations: &Places,
        progress: Progress<'_>,
        work: impl FnOnce(&Table<'_>) -> T,
    ) -> Result<T, Error> {
        progress("Preparing the map", 0, sources.entries.len() as u64);
        let from = self.located(sources)?;
        let to = (!std::ptr::eq(sources, destinations)).then(|| self.located(destinations));
        let to = to.transpose()?;
        Ok(work(&Table::new(&self.0, &from, to.as_deref().unwrap_or(&from))?))
    }

    /// The places, with any addresses among them looked up.
    #[doc(hidden)]
    pub fn located<'a>(&self, places: &'a Places) -> Result<Cow<'a, Places>, Error> {
        let locate = self.locator(places.has_addresses)?;
        Ok(self.0.in_pool(|| places.located(&locate)))
    }

    /// Looks up addresses. A map that has no names fails at once, if they are `needed`.
    pub(crate) fn locator(
        &self,
        needed: bool,
    ) -> Result<impl Fn(&str) -> Result<Address, Error> + Sync, Error> {
        let map = Map(self.0.map.clone());
        if needed {
            self.0.in_pool(|| crate::prepare::names(&map.0).map(drop))?;
        }
        Ok(move |text: &str| {
            self.0.checkpoint();
            let located = map.locate(text, &[])?;
            let gaps: Vec<_> = located.found.iter().flat_map(|found| found.notices()).collect();
            let label = located.found.map(|found| found.label).into_iter().chain(gaps.clone());
            let label = label.collect::<Vec<_>>().join("; ");
            Ok(Address { waypoint: located.waypoint, label, is_rough: !gaps.is_empty() })
        })
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::usage("the count of nearest destinations must be at least 1")),
        _ => Ok(()),
    }
}

pub(crate) fn has_words(journeys: &[Journey]) -> bool {
    journeys.iter().flat_map(|journey| &journey.ends).any(|end| matches!(end, Spot::Words(_)))
}

pub(crate) fn words(notices: Vec<Notice>) -> Vec<String> {
    notices.iter().map(Notice::to_string).collect()
}

/// Runs a writer that may fail before it starts, or be cancelled.
pub(crate) fn caught(
    write: impl FnOnce() -> Result<io::Result<Vec<Notice>>, Error>,
) -> io::Result<Vec<String>> {
    Cancel::catch(write).and_then(|started| started).map_err(io::Error::other)?.map(words)
}
