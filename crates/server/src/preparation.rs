//! Builds in the background the hierarchies that the map lacks. Until one is ready, A* answers.

use std::sync::{Arc, OnceLock};
use std::thread;

use route_router::{Map, Optimize, Options, Profile};

use crate::lanes::on_own_threads;

pub struct Preparation {
    map: Map,
    stages: [[Stage; Optimize::ALL.len()]; Profile::ALL.len()],
}

#[derive(Default)]
struct Stage {
    asked_for: OnceLock<()>,
    done: OnceLock<()>,
}

impl Preparation {
    /// Whoever built a `.route` file chose its profiles, so there the others wait to be asked for.
    pub fn start(map: Map) -> Arc<Self> {
        let preparation = Arc::new(Self { map, stages: Default::default() });
        if !preparation.map.is_route_file() {
            let worker = preparation.clone();
            thread::spawn(move || {
                Profile::ALL.iter().for_each(|&profile| worker.build(profile, Optimize::Time));
            });
        }
        preparation
    }

    pub fn ask_for(self: &Arc<Self>, &Options { profile, optimize, .. }: &Options) {
        if self.stage(profile, optimize).asked_for.set(()).is_ok() {
            let worker = self.clone();
            thread::spawn(move || worker.build(profile, optimize));
        }
    }

    pub fn wait_for(&self, options: &Options) {
        if !self.map.is_prepared(options.profile, options.optimize) {
            self.build(options.profile, options.optimize);
        }
    }

    fn stage(&self, profile: Profile, optimize: Optimize) -> &Stage {
        &self.stages[profile as usize][optimize as usize]
    }

    fn build(&self, profile: Profile, optimize: Optimize) {
        let mut options = Options::default();
        (options.profile, options.optimize) = (profile, optimize);
        let prepare = || self.map.router(options).map(|router| router.prepare(usize::MAX));
        // Without threads for it the hierarchy stays unbuilt, which costs only speed.
        self.stage(profile, optimize).done.get_or_init(|| drop(on_own_threads(prepare)));
    }
}
