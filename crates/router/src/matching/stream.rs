//! Matches many traces on all cores, in bounded memory.

use std::io::{self, Write};

use rayon::prelude::*;
use route_analysis::notice::Notice;
use route_formats::Format;
use route_formats::traces::{Summary, Trace, Traces, report};
use route_graph::{Error, map_chunks};
use route_matching::{MatchOptions, Matched, match_trace};

use crate::router::Router;

/// Each core gets about this many fixes at a time, and at least a few traces.
const FIXES_PER_CORE: usize = 1 << 14;
const TRACES_PER_CORE: usize = 4;
const MOST_FIXES_PER_CORE: usize = 1 << 18;

impl Router {
    /// Gives each trace and its match to `digest` on any thread, and the results to `take` in order.
    ///
    /// A match fails if its trace is too long. A failure to read is an I/O error that wraps an `Error`.
    pub(crate) fn match_all<T: Send>(
        &self,
        mut traces: Traces,
        options: &MatchOptions,
        digest: impl Fn(Trace, Result<Matched, Error>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let (engine, progress) = (&self.engine, self.map.progress());
        options.check().map_err(io::Error::other)?;
        let cores = engine.in_pool(rayon::current_num_threads);
        let (total, mut done) = (traces.fix_count(), 0);
        let mut next_chunk = || {
            progress("Matching", done, total);
            let (mut chunk, mut rows) = (Vec::new(), 0);
            while (rows < FIXES_PER_CORE * cores || chunk.len() < TRACES_PER_CORE * cores)
                && rows.max(chunk.len()) < MOST_FIXES_PER_CORE * cores
                && let Some(trace) = traces.next().transpose().map_err(io::Error::other)?
            {
                rows += trace.fixes.len() + trace.unreadable.len();
                chunk.push(trace);
            }
            done += rows as u64;
            Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
        };
        let work = |trace: Trace| {
            let matched = match_trace(engine, &trace.fixes, options);
            digest(trace, matched)
        };
        map_chunks(
            engine.options.threads.as_ref(),
            std::iter::from_fn(|| next_chunk().transpose()),
            |chunk| chunk.into_par_iter().map(work).collect(),
            |results: Vec<T>| results.into_iter().try_for_each(&mut take),
        )
    }

    /// Writes each match as it comes, and returns what the user should know.
    pub(super) fn stream_matches(
        &self,
        traces: Traces,
        options: &MatchOptions,
        format: Format,
        mut out: impl Write,
    ) -> io::Result<Vec<Notice>> {
        let mut summary = Summary::of_file(&traces);
        let (mut before, between) = report::frame(format, &self.engine, options);
        let digest = |trace: Trace, matched: Result<Matched, Error>| {
            (
                report::text(format, &trace, matched.as_ref(), options),
                Summary::of(&trace, matched.as_ref()),
            )
        };
        let mut is_empty = true;
        self.match_all(traces, options, digest, |(text, more)| {
            summary.add(more);
            is_empty = false;
            out.write_all(std::mem::replace(&mut before, between.into()).as_bytes())?;
            out.write_all(&text)
        })?;
        let notices = summary.notices(&self.engine);
        write!(out, "{}{}", if is_empty { &before } else { "" }, report::ending(format, &notices))?;
        Ok(notices)
    }
}
