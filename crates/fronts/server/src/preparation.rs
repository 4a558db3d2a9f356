//! Builds in the background what the map lacks. Until a hierarchy is ready, A* answers.
//!
//! What it builds stays in memory and cannot be stopped, so on a large `.route` file it builds
//! only what the operator asked for.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use route_router::{Map, Optimize, Options, Profile, Threads};
use tokio::sync::watch;

use crate::reply::{Code, Result};
use crate::served::Served;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    Hierarchy(Profile, Optimize),
    Names,
    /// Those for routes with a time, by the first profile that is prepared.
    Times,
}

/// Work, and a sender whose dropping says that it is over.
type Queued = (Box<dyn FnOnce() + Send>, watch::Sender<()>);

/// A handle on background work, by which a request waits for it.
#[derive(Clone)]
pub struct Task(watch::Receiver<()>);

impl Task {
    pub async fn finished(mut self) {
        let _ = self.0.changed().await;
    }
}

pub struct Preparation {
    map: Map,
    /// Whether a request may have work done that is in proportion to the map.
    is_on_demand: bool,
    started: Mutex<HashMap<Target, Task>>,
    /// One thread does it all in turn, so that the peaks of memory do not add up.
    queue: mpsc::Sender<Queued>,
}

impl Preparation {
    /// Whoever built a `.route` file chose its profiles, so there the usual three wait to be asked for.
    pub fn start(served: &Served, settings: &Settings) -> Self {
        let (map, (queue, tasks)) = (served.map.clone(), mpsc::channel::<Queued>());
        // A thread for each, so that one's panic does not end the rest.
        thread::spawn(|| {
            tasks.into_iter().for_each(|(work, _over)| drop(thread::spawn(work).join()))
        });
        let is_on_demand =
            !map.is_route_file() || map.road_count() <= settings.max_unprepared_roads;
        let usual = Profile::ALL.iter().filter(|_| !map.is_route_file());
        let wanted: Vec<Profile> = served.profiles.iter().chain(usual).copied().collect();
        let preparation = Self { map, is_on_demand, started: Mutex::default(), queue };
        wanted.into_iter().for_each(|profile| drop(preparation.hierarchy(profile, Optimize::Time)));
        preparation.times(served);
        preparation
    }

    /// Builds all that was built for the map before, and waits for it. So a new map is as quick from
    /// its first request.
    pub fn catch_up_with(&self, old: &Self) {
        let targets = Vec::from_iter(old.started().keys().copied());
        for target in targets {
            match target {
                Target::Hierarchy(profile, optimize)
                    if self.is_on_demand && Profile::BUILT_IN.contains(&profile) =>
                {
                    drop(self.hierarchy(profile, optimize));
                }
                Target::Names => drop(self.names()),
                _ => {}
            }
        }
        let (done, over) = mpsc::channel::<()>();
        let _ = self.queue.send((Box::new(|| drop(done)), watch::channel(()).0));
        let _ = over.recv();
    }

    fn started(&self) -> MutexGuard<'_, HashMap<Target, Task>> {
        self.started.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The map page asks with a time. A city is ready for that in a moment, so the server waits
    /// that long before it listens.
    fn times(&self, served: &Served) {
        const MOMENT: Duration = Duration::from_secs(1);
        let mut profiles = served.profiles.iter().chain(Profile::BUILT_IN).copied();
        let Some(profile) = profiles.find(|&it| self.map.is_prepared(it, Optimize::Time)) else {
            return;
        };
        let (map, (done, over)) = (self.map.clone(), mpsc::channel::<()>());
        self.start_once(Target::Times, move || {
            // Requests can do without it, so it leaves them half of the cores.
            let mut options = Options::plain(profile, Optimize::Time);
            let cores = thread::available_parallelism().map_or(1, usize::from);
            options.threads = Threads::new(cores.div_ceil(2)).ok();
            let _ = map.router(options).and_then(|router| router.prepare_all_times());
            drop(done);
        });
        let _ = over.recv_timeout(MOMENT);
    }

    /// Starts what a request that the map is not prepared for would gain from, or refuses it.
    pub fn request(&self, options: &Options, is_searching: bool) -> Result<Option<Task>> {
        let profile = options.profile;
        if self.is_on_demand {
            return Ok(is_searching.then(|| self.hierarchy(profile, options.optimize)));
        }
        let started = self.started();
        let task = |optimize| started.get(&Target::Hierarchy(profile, optimize)).cloned();
        if !self.map.has_profile(profile) && task(Optimize::Time).is_none() {
            let name = profile.name();
            return Err(Code::InvalidValue.because(format!(
                "the map is not prepared for {name}, and is too large to prepare for a request \
                 (--max-unprepared); build or serve it with --profile {name}"
            )));
        }
        Ok(task(options.optimize))
    }

    /// The index of names, which an extract lacks until it is asked for.
    pub fn names(&self) -> Option<Task> {
        let map = self.map.clone();
        let index = move || drop(map.find("?", None, 0));
        (!self.map.is_route_file()).then(|| self.start_once(Target::Names, index))
    }

    fn hierarchy(&self, profile: Profile, optimize: Optimize) -> Task {
        let map = self.map.clone();
        self.start_once(Target::Hierarchy(profile, optimize), move || {
            let mut options = Options::plain(profile, optimize);
            // In the shared pool, requests would wait for the end of this.
            options.threads = Threads::new(0).ok();
            // The requests that need it meet the same failure, and report it.
            let _ = map.router(options).and_then(|router| router.prepare(usize::MAX));
        })
    }

    fn start_once(&self, target: Target, work: impl FnOnce() + Send + 'static) -> Task {
        let mut started = self.started();
        let start = || {
            let (over, task) = watch::channel(());
            let _ = self.queue.send((Box::new(work), over));
            Task(task)
        };
        started.entry(target).or_insert_with(start).clone()
    }
}
