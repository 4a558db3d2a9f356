//! Where settings find the profiles, areas and speeds that they name.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::Path;

use route_graph::Error;
use route_input::reader::{TableInput, TableReader};
use route_profile::Profile;
use serde_json::Value;

use super::given::{Given, SettingError, malformed};
use route_engine::request::Area;
use route_engine::request::{Direction, Speed};
use route_engine::request::{LearntSpeeds, LiveTraffic, Traffic};

/// What a request may name.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// Whether a text may be a file's name. It never is in a request from another machine.
    pub reads_files: bool,
    /// The profiles beyond the built-in ones that are known by name.
    pub profiles: &'a dyn Fn() -> Vec<Profile>,
    /// The learnt speeds that are known by name.
    pub traffic: &'a [LearntSpeeds],
    /// How to read a file of speeds, if not in the usual way.
    pub tables: Option<&'a TableReader>,
}

/// The names that other routers' clients use.
pub const PROFILE_ALIASES: [(&str, Profile); 8] = [
    ("auto", Profile::Car),
    ("driving", Profile::Car),
    ("driving-traffic", Profile::Car),
    ("bicycle", Profile::Bike),
    ("cycling", Profile::Bike),
    ("pedestrian", Profile::Foot),
    ("walk", Profile::Foot),
    ("walking", Profile::Foot),
];

impl Sources<'_> {
    /// Files, and nothing by name.
    pub const FILES: Sources<'static> =
        Sources { reads_files: true, profiles: &Vec::new, traffic: &[], tables: None };

    fn file<'g>(&self, given: Given<'g>) -> Option<&'g Path> {
        match given {
            _ if !self.reads_files => None,
            Given::File(path) => Some(path),
            Given::Text(text) => Some(Path::new(text)),
            Given::Json(value) => value.as_str().map(Path::new),
        }
    }

    /// A built-in profile, a profile file, or a profile that is known by its name.
    pub fn profile(&self, given: Given<'_>) -> Result<Profile, SettingError> {
        let text = given.text()?;
        let is_named = |name: &str| name.eq_ignore_ascii_case(text.trim());
        if let Some(&profile) = Profile::BUILT_IN.iter().find(|profile| is_named(profile.name())) {
            return Ok(profile);
        }
        if let Some(path) = self.file(given).filter(|path| has_extension(path, "toml")) {
            return Ok(Profile::open(path)?);
        }
        let own = (self.profiles)();
        let alias = || PROFILE_ALIASES.iter().find(|alias| is_named(alias.0)).map(|a| a.1);
        own.iter().find(|own| is_named(own.name())).copied().or_else(alias).ok_or_else(|| {
            let mut names: Vec<_> =
                Profile::BUILT_IN.iter().map(|profile| profile.name()).collect();
            names.extend(
                own.iter()
                    .map(|profile| profile.name())
                    .filter(|name| Profile::named(name).is_none()),
            );
            names.extend(self.reads_files.then_some("FILE.toml"));
            malformed(format_args!("expected one of {}", names.join(", ")))
        })
    }

    pub(crate) fn traffic(&self, given: Given<'_>) -> Result<Traffic, SettingError> {
        let text = given.text()?;
        let mut known = vec![Traffic::Free, Traffic::Typical];
        known.extend(self.traffic.iter().cloned().map(Traffic::Learnt));
        let is_named = |traffic: &&Traffic| {
            let name = traffic.name();
            [name, name.trim_end_matches(".traffic")].iter().any(|n| n.eq_ignore_ascii_case(&text))
        };
        if let Some(traffic) = known.iter().find(is_named) {
            return Ok(traffic.clone());
        }
        if let Some(path) = self.file(given).filter(|p| has_extension(p, "traffic") || p.is_file())
        {
            return Ok(Traffic::Learnt(LearntSpeeds::open(path)?));
        }
        let mut names: Vec<_> = known.iter().map(Traffic::name).collect();
        names.extend(self.reads_files.then_some("FILE.traffic"));
        Err(malformed(format_args!("expected one of {}", names.join(", "))))
    }

    /// A live file. Where no file may be named, `false` leaves out the one that the server has.
    pub(crate) fn live(
        &self,
        given: Given<'_>,
        live: &mut Option<LiveTraffic>,
    ) -> Result<(), SettingError> {
        *live = match self.file(given) {
            Some(path) => {
                let (name, input) = self.table(path)?;
                Some(LiveTraffic::read(&name, input)?)
            }
            None if self.reads_files => return Err(malformed("expected a file's path")),
            None if given.switch()? => live.take(),
            None => None,
        };
        Ok(())
    }

    /// Files, or GeoJSON itself.
    pub(crate) fn areas(&self, given: Given<'_>) -> Result<Vec<Area>, SettingError> {
        match (self.file(given), given) {
            (Some(path), _) => Ok(vec![Area::open(path)?]),
            (_, Given::Json(Value::Array(items))) if self.reads_files => {
                let areas = items.iter().map(|item| self.areas(Given::Json(item)));
                Ok(areas.collect::<Result<Vec<_>, _>>()?.concat())
            }
            (_, Given::Json(geojson)) if !geojson.is_string() => {
                Ok(vec![Area::from_geojson(geojson)?])
            }
            _ => {
                let geojson = serde_json::from_str(&given.text()?).map_err(|cause| {
                    malformed(format_args!("it must be GeoJSON, given inline: {cause}"))
                })?;
                Ok(vec![Area::from_geojson(&geojson)?])
            }
        }
    }

    /// A CSV file, or rows of a way's id, a speed and perhaps a direction.
    pub(crate) fn speeds(&self, given: Given<'_>) -> Result<Vec<Speed>, SettingError> {
        let Some(path) = self.file(given) else {
            return given.items(&[';']).into_iter().map(speed).collect();
        };
        let (name, input) = self.table(path)?;
        Ok(Speed::read_csv(&name, input)?)
    }

    /// The name and the bytes of a file, or of stdin for `-`.
    fn table(&self, path: &Path) -> Result<(String, TableInput<'static>), Error> {
        let reader = self.tables.cloned().unwrap_or_default();
        if path == "-" {
            return Ok(("stdin".into(), reader.input(io::stdin())));
        }
        let file = File::open(path).map_err(|cause| Error::file(path, cause))?;
        Ok((path.display().to_string(), reader.input(file)))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found: &OsStr| found.eq_ignore_ascii_case(extension))
}

fn speed(row: Given<'_>) -> Result<Speed, SettingError> {
    const DIRECTIONS: [(&str, Direction); 3] = [
        ("both", Direction::Both),
        ("forward", Direction::Forward),
        ("backward", Direction::Backward),
    ];
    let (way_id, kmh, direction) = match row.items(&[','])[..] {
        [way_id, kmh] => (way_id, kmh, Direction::Both),
        [way_id, kmh, direction] => (way_id, kmh, direction.named(&DIRECTIONS, |d| d.0)?.1),
        _ => return Err(malformed("expected way_id,speed_kmh and perhaps a direction")),
    };
    Ok(Speed::new(way_id.way_id()?, kmh.number()?, direction))
}
