//! The options that routes, batches, matrices and isochrones share.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use route_router::settings::{Given, Request, SettingError, Sources};
use route_router::{Algorithm, Map, Optimize, Options, Profile, Router};

use crate::failure::{note, usage};
use crate::maps::MapArgs;
use crate::settings::{Flags, JOURNEY};
use crate::tables::ReadingArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Map and travel")]
pub struct TravelArgs {
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    flags: Flags<JOURNEY>,
    #[command(flatten)]
    pub tables: ReadingArgs,
    #[arg(skip)]
    files: OnceLock<Vec<PathBuf>>,
}

impl TravelArgs {
    /// The files that these options read.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.map
            .paths
            .iter()
            .chain(&self.map.elevation.paths)
            .chain(self.files.get_or_init(|| self.flags.files()))
    }

    pub fn options(&self) -> Result<Options> {
        Ok(self.request(Profile::default())?.options)
    }

    /// The request that these flags make, with a command's `own`.
    pub fn request_with<const GROUPS: u8>(&self, own: &Flags<GROUPS>) -> Result<Request> {
        self.request_by(Profile::default(), own)
    }

    /// The same for a command that has a `usual` profile of its own.
    pub fn request_by<const GROUPS: u8>(
        &self,
        usual: Profile,
        own: &Flags<GROUPS>,
    ) -> Result<Request> {
        let mut request = self.request(usual)?;
        own.fill(&mut request, &Sources::FILES)?;
        Ok(request)
    }

    /// Makes a router once the tables are open, and says what the user should know about it.
    pub fn router(&self, map: &Map, options: Options) -> Result<Router> {
        self.tables.finish()?;
        let (profile, optimize, algorithm) = (options.profile, options.optimize, options.algorithm);
        if map.is_route_file()
            && algorithm == Algorithm::Auto
            && !map.is_prepared(profile, optimize)
        {
            note(how_to_prepare(map, profile, optimize));
        }
        let router = map.router(options)?;
        router.notices().iter().for_each(note);
        Ok(router)
    }

    fn request(&self, usual: Profile) -> Result<Request> {
        let mut request = Request::default();
        request.options.profile = usual;
        let profiles = &|| prepared_profiles(&self.map);
        let tables = Some(self.tables.reader()?);
        self.flags.fill(&mut request, &Sources { profiles, tables, ..Sources::FILES })?;
        request.options.check()?;
        Ok(request)
    }
}

/// The profile that a value of `--profile` names.
pub fn profile(name: &str, map: &MapArgs) -> Result<Profile> {
    let sources = Sources { profiles: &|| prepared_profiles(map), ..Sources::FILES };
    sources.profile(Given::Text(name)).map_err(|fault| match fault {
        SettingError::Refused(error) => error.into(),
        SettingError::Malformed(expected) => usage(format_args!("--profile {name:?}: {expected}")),
    })
}

/// Only a prepared map, which opens at once, has profiles of its own. Its faults are told later.
pub fn prepared_profiles(map: &MapArgs) -> Vec<Profile> {
    let is_prepared =
        |path: &&PathBuf| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("route"));
    let maps = map.paths.iter().filter(is_prepared).filter_map(|path| Map::open(path).ok());
    maps.flat_map(|map| map.profiles()).collect()
}

/// The hint for a prepared map that has no hierarchy for a question.
fn how_to_prepare(map: &Map, profile: Profile, optimize: Optimize) -> String {
    let (name, metric) = (map.name(), optimize.name());
    let is_prepared = |&other| Optimize::ALL.iter().any(|&by| map.is_prepared(other, by));
    if map.profiles().iter().any(is_prepared) {
        format!(
            "this map is not prepared for {profile} by {metric}, so this is slower; when you \
             `route build` it, add {profile} to --profile and {metric} to --optimize"
        )
    } else {
        format!(
            "{name} was prepared by another release, so this is slower; \
             `route build {name} -o new.route` prepares it again"
        )
    }
}
