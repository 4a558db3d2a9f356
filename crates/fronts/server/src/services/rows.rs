//! A table's rows, computed and written on all cores, in whichever format.

use std::collections::BTreeSet;

use rayon::prelude::*;
use route_router::{Notice, NoticeKind, Stop};

use super::format::MOST_LISTED;
use super::osrm::common::no_segment;
use super::service::{Job, Workload};
use crate::queues::SMALL;
use crate::reply::{Code, Result};
use crate::settings::Settings;

/// The indices of a table's sources and destinations among a request's places.
pub struct Ends {
    pub sources: Vec<usize>,
    pub destinations: Vec<usize>,
}

/// The figures from one source, with NaN where there is no route.
pub struct Row<'a> {
    /// Its index among the places.
    pub source: usize,
    pub start: &'a Option<Stop>,
    pub goals: &'a [Option<Stop>],
    pub seconds: &'a mut [f64],
    pub metres: &'a mut [f64],
}

pub struct Found<Part> {
    /// What was made of each run of rows, in order.
    pub parts: Vec<Part>,
    /// Each source's road and each destination's, if it has one.
    pub starts: Vec<Option<Stop>>,
    pub goals: Vec<Option<Stop>>,
    pub notices: Vec<String>,
}

impl Ends {
    pub fn new(sources: Vec<usize>, destinations: Vec<usize>, settings: &Settings) -> Result<Self> {
        let (rows, columns, most) = (sources.len(), destinations.len(), settings.max_table_cells);
        let ends = Self { sources, destinations };
        if ends.cells() > most {
            return Err(Code::TooBig.because(format!(
                "the table has {rows} by {columns} cells, and the limit is {most} (--max-table-cells)"
            )));
        }
        Ok(ends)
    }

    pub fn cells(&self) -> usize {
        self.sources.len().saturating_mul(self.destinations.len())
    }

    pub fn work(&self, places: usize) -> Workload {
        let (rows, columns) = (self.sources.len(), self.destinations.len());
        Workload { size: places.max(rows).max(columns), searches: rows, is_bounded: true }
    }

    /// Has `write` add each row to a part.
    pub fn solve<Part: Default + Send>(
        &self,
        job: &Job,
        write: impl Fn(&mut Part, Row<'_>) + Sync,
    ) -> Result<Found<Part>> {
        let places = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&at| job.places[at]));
        let matrix = job.router.matrix(&places(&self.destinations));
        matrix.prepare(self.sources.len())?;
        let goals = matrix.destinations()?;
        let part = |sources: &[usize]| {
            let (mut part, mut starts) = (Part::default(), Vec::new());
            let [mut seconds, mut metres] = [(); 2].map(|()| vec![0.0; goals.len()]);
            for &source in sources {
                let (seconds, metres) = (&mut seconds[..], &mut metres[..]);
                let start = matrix.fill_row(job.places[source], seconds, metres)?;
                write(&mut part, Row { source, start: &start, goals: &goals, seconds, metres });
                starts.push(start);
            }
            Ok((part, starts))
        };
        // A small table is one chunk, and so stays on its thread.
        let rows = || self.sources.par_chunks(SMALL).map(part).collect::<Result<Vec<_>>>();
        let notices = || matrix.notices(&places(&self.sources));
        let (parts, notices) = if self.sources.len() > SMALL {
            rayon::join(rows, notices)
        } else {
            (rows(), notices())
        };
        let ((parts, starts), mut notices): ((_, Vec<_>), _) =
            (parts?.into_iter().unzip(), notices?);
        // The notice below lists them all, by their coordinates' indices.
        notices.retain(|notice| notice.kind() != NoticeKind::NoRoadNearby);
        let starts = Vec::from_iter(starts.into_iter().flatten());

        let ends = self.sources.iter().zip(&starts).chain(self.destinations.iter().zip(&goals));
        if ends.clone().all(|(_, stop)| stop.is_none()) {
            return Err(no_segment(job, self.sources[0]));
        }
        let roadless = ends.filter(|(_, stop)| stop.is_none()).map(|(&index, _)| index);
        let roadless = roadless_notice(job, roadless.collect());
        let notices =
            job.notices(roadless.into_iter().chain(notices.iter().map(Notice::to_string)));
        Ok(Found { parts, starts, goals, notices })
    }
}

/// Appends an array and a comma. NaN stands for `null`.
pub fn push_row(text: &mut Vec<u8>, figures: &[f64], push: impl Fn(&mut Vec<u8>, f64)) {
    text.reserve(figures.len() * "12345.6,".len());
    text.push(b'[');
    for &figure in figures {
        if figure.is_nan() {
            text.extend_from_slice(b"null")
        } else {
            push(text, figure)
        }
        text.push(b',');
    }
    close_array(text);
    text.push(b',');
}

/// Makes the comma after the last item into a bracket.
pub fn close_array(text: &mut [u8]) {
    text[text.len() - 1] = b']';
}

/// Adds `before` to the pieces of a reply, and then an array of rows, without copying them.
pub fn join_rows(pieces: &mut Vec<Vec<u8>>, before: &str, rows: impl IntoIterator<Item = Vec<u8>>) {
    pieces.push(format!("{before}[").into());
    pieces.extend(rows);
    pieces.last_mut().into_iter().for_each(|rows| close_array(rows));
}

/// The notice of the coordinates that have no road.
fn roadless_notice(job: &Job, indices: BTreeSet<usize>) -> Option<String> {
    let listed: Vec<_> = indices.iter().take(MOST_LISTED).map(usize::to_string).collect();
    let more = if indices.len() > MOST_LISTED { ", …" } else { "" };
    (!indices.is_empty()).then(|| {
        format!(
            "no road for {} is within {} m, or the given radius and bearing, of {} of the \
             coordinates, so they have no routes: {}{more}",
            job.options().profile.name(),
            job.options().max_snap_m,
            indices.len(),
            listed.join(", "),
        )
    })
}
