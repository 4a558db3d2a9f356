//! Moves the server to a new map or live file, when that changes or on SIGHUP.
//!
//! The new one is read, checked and prepared beside the old, and only then takes its place. Each
//! has a thread of its own, so that a road closes at once even while a large map is loading.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use route_router::{Error, Optimize, Options, Threads, Time, Travel};

use crate::live_file::LiveFile;
use crate::served::Served;
use crate::settings::Settings;
use crate::snapshot::{Current, Fault, Snapshot};
use crate::watched::Watched;

const POLL: Duration = Duration::from_millis(50);
/// Freed memory is given back after this many polls, by when the old snapshot's requests are over.
const POLLS_BEFORE_TRIM: u32 = 10;

type Open = dyn Fn() -> Result<Served, String> + Send + Sync;

/// The files that the server follows.
pub struct Files {
    map: Watched,
    live: Watched,
    open: Box<Open>,
}

impl Files {
    /// Make it before the map is first opened. `open` reads that again, with all that goes with it.
    pub fn new(
        map: Vec<PathBuf>,
        live: Option<PathBuf>,
        open: impl Fn() -> Result<Served, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            map: Watched::new(map),
            live: Watched::new(Vec::from_iter(live)),
            open: Box::new(open),
        }
    }

    /// The first snapshot. It fails if the live file is bad, since there is no good one to keep.
    pub(crate) fn start(
        self,
        served: Served,
        settings: Settings,
    ) -> Result<(Arc<Current>, Followers), Error> {
        let Self { mut map, mut live, open } = self;
        let file = live.first().map(|path| LiveFile::read(path, None)).transpose()?;
        let mut first = Snapshot::new(served, map.modified(), &settings);
        if let Some(file) = file {
            first = first.with_live(file.on(&first.served.map)?);
            tell_of_live(&first);
        }
        let current = Current::new(first, settings);
        let reloader = Arc::new(Reloader { current: current.clone(), turn: Mutex::default() });
        let of_map = reloader.clone();
        let mut followers =
            vec![follow(move |is_forced| of_map.poll_map(&mut map, &open, is_forced))];
        if live.first().is_some() {
            let mut is_new = true;
            followers.push(follow(move |is_forced| {
                if std::mem::take(&mut is_new) {
                    reloader.warm(&reloader.current.get(), None);
                }
                reloader.poll_live(&mut live, is_forced) || reloader.end_rows()
            }));
        }
        Ok((current, Followers(followers)))
    }
}

/// The threads that follow the files. They end when this is dropped.
pub(crate) struct Followers(Vec<mpsc::SyncSender<()>>);

impl Followers {
    /// Has every file read again, changed or not.
    pub fn force(&self) {
        for follower in &self.0 {
            // If it is full, a reading is yet to start.
            let _ = follower.try_send(());
        }
    }
}

/// Calls `poll` now and then, with whether it is forced. It says whether it has read anything.
fn follow(mut poll: impl FnMut(bool) -> bool + Send + 'static) -> mpsc::SyncSender<()> {
    let (force, forced) = mpsc::sync_channel(1);
    let mut quiet_polls = u32::MAX;
    thread::spawn(move || {
        while let wake @ (Ok(()) | Err(RecvTimeoutError::Timeout)) = forced.recv_timeout(POLL) {
            quiet_polls = if poll(wake.is_ok()) { 0 } else { quiet_polls.saturating_add(1) };
            if matches!(quiet_polls, 0 | POLLS_BEFORE_TRIM) {
                route_router::trim_heap();
            }
        }
    });
    force
}

struct Reloader {
    current: Arc<Current>,
    /// Held from reading the snapshot to replacing it, so that neither thread undoes the other's work.
    turn: Mutex<()>,
}

impl Reloader {
    fn poll_map(&self, files: &mut Watched, open: &Open, is_forced: bool) -> bool {
        if !(files.is_due() || is_forced) {
            return false;
        }
        let Some(served) = files.take(|| guarded(open)) else { return true };
        let outcome = served.and_then(|served| guarded(|| self.move_to(served, files.modified())));
        self.report("map", files, &self.current.map_fault, outcome);
        true
    }

    fn move_to(&self, mut served: Served, modified: Option<SystemTime>) -> Result<(), String> {
        served.map.verify().map_err(|error| error.to_string())?;
        if served.map.road_count() == 0 {
            return Err(format!("{} has no roads", served.map.name()));
        }
        served.access = self.current.get().served.access.clone();
        let mut new = Snapshot::new(served, modified, &self.current.settings);
        new.loaded.preparation.catch_up_with(&self.current.get().loaded.preparation);
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(live) = &self.current.get().live {
            new = new.with_live(live.file.on(&new.served.map).map_err(|error| error.to_string())?);
        }
        let name = new.served.map.name().to_owned();
        self.put_in_force(new);
        tell(format_args!("now serving the new {name}"));
        Ok(())
    }

    fn poll_live(&self, file: &mut Watched, is_forced: bool) -> bool {
        let Some(path) = (file.is_due() || is_forced).then(|| file.first()).flatten() else {
            return false;
        };
        let (path, last) = (path.to_owned(), self.current.get().live.clone());
        let last = last.as_ref().map(|live| &live.file);
        let read = || LiveFile::read(&path, last).map_err(|error| error.to_string());
        let Some(new) = file.take(|| guarded(read)) else { return true };
        let outcome = new.and_then(|new| guarded(|| self.apply(&new)));
        self.report("live", file, &self.current.live_fault, outcome);
        true
    }

    /// Moves on if a row has come to its `until`.
    fn end_rows(&self) -> bool {
        let is_due = |end: SystemTime| end <= SystemTime::now();
        let live = self.current.get().live.clone();
        let ended = live.filter(|live| live.summary.next_end.is_some_and(is_due));
        ended.is_some_and(|live| guarded(|| self.apply(&live.file)).is_ok())
    }

    fn apply(&self, file: &LiveFile) -> Result<(), String> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.current.get();
        let new = old.with_live(file.on(&old.served.map).map_err(|error| error.to_string())?);
        let unknown =
            |snapshot: &Snapshot| snapshot.live.as_ref().map(|it| it.summary.unknown_rows);
        if unknown(&old) == Some(0) {
            tell_of_live(&new);
        }
        self.put_in_force(new);
        Ok(())
    }

    /// Routes round closures are quick without a hierarchy of their own, so those wait for none.
    fn put_in_force(&self, new: Snapshot) {
        let new = Arc::new(new);
        if new.live.as_ref().is_some_and(|live| live.summary.has_speeds) {
            self.warm(&new, None);
        }
        self.current.set(new.clone());
        self.warm(&new, None);
        if self.current.is_asked_with_times.load(Relaxed) {
            self.warm(&new, Some(Time::now()));
        }
    }

    /// Builds the hierarchy of the live traffic, for each prepared profile that drives.
    fn warm(&self, snapshot: &Snapshot, depart: Option<Time>) {
        let Served { map, live: Some(live), .. } = &snapshot.served else { return };
        for profile in snapshot.served.all_profiles() {
            if profile.travel() == Travel::Driving && map.is_prepared(profile, Optimize::Time) {
                let mut options = Options::plain(profile, Optimize::Time);
                (options.live, options.depart) = (Some(live.clone()), depart);
                // The requests that need it meet the same failure, and report it.
                let _ = map.router(options).and_then(|router| router.prepare(usize::MAX));
            }
        }
    }

    fn report(
        &self,
        kind: &'static str,
        files: &Watched,
        fault: &Fault,
        outcome: Result<(), String>,
    ) {
        fault.set(outcome.as_ref().err().map(|cause| files.without_folders(cause)));
        self.current.metrics.count_reload(kind, outcome.is_ok());
        if let Err(cause) = outcome {
            tell(format_args!("the last good {kind} file stays in force: {cause}"));
        }
    }
}

/// Runs work on threads of its own, since in the shared pool requests would wait for its end.
/// A bug that one file meets must not stop the next from being read.
fn guarded<T: Send>(work: impl FnOnce() -> Result<T, String> + Send) -> Result<T, String> {
    let threads = Threads::new(0).map_err(|error| error.to_string())?;
    catch_unwind(AssertUnwindSafe(|| threads.run(work)))
        .unwrap_or_else(|_| Err("reading it met a bug; the standard error has the details".into()))
}

fn tell_of_live(snapshot: &Snapshot) {
    if let Some(live) = snapshot.live.as_ref().filter(|live| live.summary.unknown_rows > 0) {
        let (unknown, file) = (live.summary.unknown_rows, &live.file.traffic);
        let (rows, name) = (file.row_count(), file.name());
        tell(format_args!("no road of the map is meant by {unknown} of the {rows} rows of {name}"));
    }
}

fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "route: {message}");
}
