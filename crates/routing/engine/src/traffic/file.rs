//! The `.traffic` file. `docs/reference/travel-times.md` describes it; each version is fixed for good.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::traffic::street::Class;
use crate::traffic::table::Table;
use crate::traffic::week::{LEVELS, USUAL_WEEK, Week};

/// Bytes in a traffic file.
pub const MAX_TRAFFIC_BYTES: usize = 1 << 30;
/// Pairs of consecutive nodes in a traffic file.
pub const MAX_TRAFFIC_SEGMENTS: usize = 50_000_000;
/// The speeds that a file may hold.
pub const SPEEDS_KMH: RangeInclusive<f32> = 0.1..=300.0;
const FACTORS: RangeInclusive<f64> = 0.01..=100.0;

const FORMAT: &str = "route-traffic";
/// Version 2 adds `choices`.
const VERSION: u32 = 2;

/// Why a traffic file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum TrafficError {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a traffic file; `route learn` makes one from traces")]
    Foreign,
    /// A later release wrote it.
    #[error("a traffic file of version {0}, and this release reads up to version {VERSION}")]
    Version(u32),
    /// It is cut short, or a part is missing or of the wrong type.
    #[error("{0}")]
    Syntax(#[from] serde_json::Error),
    /// A value is out of range, or the file is past a limit.
    #[error("{0}")]
    Value(String),
}

/// For each [`Class`] and level, how much longer than [`Table`] says its streets take.
pub type KindFactors = [[f64; LEVELS]; Class::COUNT];

/// The speeds on a run of nodes, in their order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearntRoad {
    /// The way that it was part of.
    pub way: i64,
    /// OpenStreetMap ids. These are the key, since they outlast the splitting and joining of ways.
    pub nodes: Vec<i64>,
    /// How many times a trace drove it.
    pub passes: u32,
    /// The speed that the traces' profile has there on an empty road.
    pub free_kmh: f32,
    /// The speed at each level, queues included.
    pub kmh: [f32; LEVELS],
}

/// How drivers like a run of nodes, in their order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearntChoice {
    /// The way that it was part of.
    pub way: i64,
    /// OpenStreetMap ids, as for a [`LearntRoad`].
    pub nodes: Vec<i64>,
    /// What its cost is multiplied by. It is under 1 where drivers go more than its time explains.
    pub cost: f32,
}

/// All that a traffic file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    format: String,
    version: u32,
    pub(crate) week: Week,
    /// Delay on the roads that are not listed.
    pub table: Table,
    /// What the traces say of the table in towns.
    pub town_factors: KindFactors,
    /// What they say of it in open country.
    pub country_factors: KindFactors,
    /// No road takes less than this share of its time when empty.
    pub least_ratio: f64,
    /// The roads that traces drove.
    pub roads: Vec<LearntRoad>,
    /// The roads that drivers seek or shun.
    #[serde(default)]
    pub choices: Vec<LearntChoice>,
}

impl Contents {
    /// Typical traffic, with nothing learnt.
    pub fn typical() -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            week: USUAL_WEEK,
            table: Table::TYPICAL,
            town_factors: [[1.0; LEVELS]; Class::COUNT],
            country_factors: [[1.0; LEVELS]; Class::COUNT],
            least_ratio: 1.0,
            roads: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// Reads and checks a file.
    pub fn read(file: impl Read) -> Result<Self, TrafficError> {
        let (mut file, mut bytes) = (file.take(MAX_TRAFFIC_BYTES as u64 + 1), Vec::new());
        // A large file of another kind is refused by its start.
        file.by_ref().take(4096).read_to_end(&mut bytes)?;
        let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        if !bytes[start..].trim_ascii_start().starts_with(b"{") {
            return Err(TrafficError::Foreign);
        }
        file.read_to_end(&mut bytes)?;
        if bytes.len() > MAX_TRAFFIC_BYTES {
            return Err(too_large());
        }
        let json = &bytes[start..];
        match serde_json::from_slice::<Self>(json) {
            Ok(contents) => {
                check_kind(Some(&contents.format), Some(contents.version))?;
                contents.fault().map_or(Ok(contents), |fault| Err(TrafficError::Value(fault)))
            }
            Err(error) => {
                #[derive(Deserialize)]
                struct Kind {
                    format: Option<String>,
                    version: Option<u32>,
                }
                let kind: Kind = serde_json::from_slice(json)?;
                check_kind(kind.format.as_deref(), kind.version)?;
                Err(error.into())
            }
        }
    }

    fn fault(&self) -> Option<String> {
        let mut factors = self.town_factors.iter().chain(&self.country_factors).flatten();
        let runs =
            self.roads.iter().map(|it| &it.nodes).chain(self.choices.iter().map(|it| &it.nodes));
        let segments: usize = runs.map(|nodes| nodes.len().max(1) - 1).sum();
        let is_unsound =
            |it: &&LearntChoice| it.nodes.len() < 2 || !FACTORS.contains(&it.cost.into());
        let is_sound = |road: &LearntRoad| {
            road.nodes.len() >= 2
                && road.kmh.iter().chain([&road.free_kmh]).all(|kmh| SPEEDS_KMH.contains(kmh))
        };
        Some(if let Some(fault) = self.table.fault() {
            format!("table: {fault}")
        } else if self.week.as_flattened().iter().any(|&level| usize::from(level) >= LEVELS) {
            format!("week: a level must be from 0 to {}", LEVELS - 1)
        } else if !factors.all(|factor| FACTORS.contains(factor)) {
            format!("a factor must be from {} to {}", FACTORS.start(), FACTORS.end())
        } else if !(0.1..=1.0).contains(&self.least_ratio) {
            "least_ratio must be from 0.1 to 1".into()
        } else if segments > MAX_TRAFFIC_SEGMENTS {
            format!("more than the limit of {MAX_TRAFFIC_SEGMENTS} segments")
        } else if self.version < 2 && !self.choices.is_empty() {
            "choices need version 2".into()
        } else if let Some(LearntChoice { way, .. }) = self.choices.iter().find(is_unsound) {
            let (least, most) = FACTORS.into_inner();
            format!(
                "the choice of way {way} needs two nodes or more, and a cost from {least} to {most}"
            )
        } else {
            let (number, road) = (1..).zip(&self.roads).find(|(_, road)| !is_sound(road))?;
            format!(
                "road {number} (way {}) needs two nodes or more, and speeds from {} to {} km/h",
                road.way,
                SPEEDS_KMH.start(),
                SPEEDS_KMH.end()
            )
        })
    }

    /// Writes the file: JSON with a line for each part and each road.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        fn part(out: &mut impl Write, name: &str, value: &impl Serialize) -> io::Result<()> {
            writeln!(out, "\"{name}\":{},", serde_json::to_string(value)?)
        }
        fn list(out: &mut impl Write, name: &str, items: &[impl Serialize]) -> io::Result<()> {
            write!(out, "\"{name}\":[")?;
            for (index, item) in items.iter().enumerate() {
                out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
                serde_json::to_writer(&mut *out, item)?;
            }
            write!(out, "\n]")
        }
        writeln!(out, "{{\"format\":\"{FORMAT}\",\"version\":{},", self.version)?;
        part(&mut out, "week", &self.week)?;
        part(&mut out, "table", &self.table)?;
        part(&mut out, "town_factors", &self.town_factors)?;
        part(&mut out, "country_factors", &self.country_factors)?;
        part(&mut out, "least_ratio", &self.least_ratio)?;
        list(&mut out, "roads", &self.roads)?;
        if self.version >= 2 {
            writeln!(out, ",")?;
            list(&mut out, "choices", &self.choices)?;
        }
        writeln!(out, "}}")
    }
}

pub(crate) fn too_large() -> TrafficError {
    TrafficError::Value(format!("larger than the limit of {} MiB", MAX_TRAFFIC_BYTES >> 20))
}

fn check_kind(format: Option<&str>, version: Option<u32>) -> Result<(), TrafficError> {
    match (format, version) {
        (Some(FORMAT), Some(1..=VERSION) | None) => Ok(()),
        (Some(FORMAT), Some(version)) => Err(TrafficError::Version(version)),
        _ => Err(TrafficError::Foreign),
    }
}
