//! What the operator gives the server.

use route_router::settings::{Given, PROFILE_ALIASES, Request, Sources};
use route_router::{Error, LearntSpeeds, LiveTraffic, Map, Options, Profile};

use crate::access::Access;
use crate::reply::{Code, Result, quoted};
use crate::settings::Settings;

/// A map, and the profiles and speeds that requests may name. No request names a file.
#[derive(Clone)]
#[non_exhaustive]
pub struct Served {
    /// The map, with its heights if it has any.
    pub map: Map,
    /// Profiles to serve under their names, and to prepare at the start.
    pub profiles: Vec<Profile>,
    /// Speeds to serve under their files' names.
    pub traffic: Vec<LearntSpeeds>,
    /// Who may call the server.
    pub access: Access,
    /// The live traffic of this snapshot.
    pub(crate) live: Option<LiveTraffic>,
}

impl From<Map> for Served {
    fn from(map: Map) -> Self {
        Self {
            map,
            profiles: Vec::new(),
            traffic: Vec::new(),
            access: Access::default(),
            live: None,
        }
    }
}

impl Served {
    /// Refuses a name that would mean two things, and a profile that the map cannot serve.
    pub fn check(&self) -> std::result::Result<(), Error> {
        let twice = |name: &str| Error::usage(format_args!("two things would be served as {name}"));
        for &profile in &self.profiles {
            if !self.profile(profile.name()).is_ok_and(|named| named == profile) {
                return Err(twice(profile.name()));
            }
            let mut options = Options::default();
            options.profile = profile;
            self.map.router(options)?;
        }
        let names = self.traffic_names();
        (1..names.len())
            .find(|&at| names[..at].contains(&names[at]))
            .map_or(Ok(()), |at| Err(twice(names[at])))
    }

    /// What every request starts from: the live traffic, and the operator's snapping distance.
    pub(crate) fn request(&self, settings: &Settings) -> Request {
        let mut request = Request::default();
        request.options.live.clone_from(&self.live);
        request.options.max_snap_m = settings.max_snap_m;
        request
    }

    pub(crate) fn traffic_names(&self) -> Vec<&str> {
        let learnt = self.traffic.iter().map(|speeds| speeds.name().trim_end_matches(".traffic"));
        ["free", "typical"].into_iter().chain(learnt).collect()
    }

    pub(crate) fn with_sources<T>(&self, read: impl FnOnce(&Sources<'_>) -> T) -> T {
        let profiles = &|| self.own_profiles();
        read(&Sources { reads_files: false, profiles, traffic: &self.traffic, tables: None })
    }

    /// The operator's, and those that the map's file was prepared for.
    fn own_profiles(&self) -> Vec<Profile> {
        [self.profiles.clone(), self.map.own_profiles().to_vec()].concat()
    }

    /// Every profile that a request may name, once each.
    pub(crate) fn all_profiles(&self) -> Vec<Profile> {
        let mut all: Vec<Profile> = Profile::BUILT_IN.into();
        for profile in self.own_profiles() {
            if all.iter().all(|known| known.name() != profile.name()) {
                all.push(profile);
            }
        }
        all
    }

    /// Their names, and those that other routers' clients use.
    pub(crate) fn profile_names(&self) -> Vec<String> {
        let names = self.all_profiles().into_iter().map(|profile| profile.name().to_owned());
        names.chain(PROFILE_ALIASES.iter().map(|(alias, _)| alias.to_string())).collect()
    }

    pub(crate) fn profile(&self, name: &str) -> Result<Profile> {
        self.with_sources(|sources| sources.profile(Given::Text(name))).map_err(|_| {
            let (name, names) = (quoted(name), self.profile_names().join(", "));
            Code::InvalidValue.because(format!("the profile {name}: expected one of {names}"))
        })
    }
}
