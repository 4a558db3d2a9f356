//! Which areas are asked for.

use route_graph::Error;

/// Limits, and so areas, in one isochrone.
const MAX_ISOCHRONE_LIMITS: usize = 120;
/// An isochrone's limit, in minutes or kilometres.
const MAX_ISOCHRONE_LIMIT: f64 = 40_000.0;

/// What an isochrone's limits measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IsochroneUnit {
    /// The duration of the router's best route.
    #[default]
    Minutes,
    /// The length of the shortest route, whatever the router optimises.
    Kilometres,
}

impl IsochroneUnit {
    /// `minutes` or `km`: the property that holds a feature's limit.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minutes => "minutes",
            Self::Kilometres => "km",
        }
    }
}

/// The areas to find.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IsochroneOptions {
    /// One area is found for each, in any order. There must be at least one.
    pub limits: Vec<f64>,
    /// What the limits measure.
    pub unit: IsochroneUnit,
    /// Whether routes end at the place instead of starting there.
    pub reverse: bool,
}

impl IsochroneOptions {
    /// The distinct limits, smallest first.
    pub(super) fn sorted_limits(&self) -> Result<Vec<f64>, Error> {
        let (most, largest) = (MAX_ISOCHRONE_LIMITS, MAX_ISOCHRONE_LIMIT);
        if !(1..=most).contains(&self.limits.len()) {
            let given = self.limits.len();
            return Err(Error::usage(format_args!(
                "an isochrone has 1 to {most} limits, not {given}"
            )));
        }
        if let Some(limit) = self.limits.iter().find(|&&limit| !(limit > 0.0 && limit <= largest)) {
            return Err(Error::usage(format_args!(
                "a limit must be above 0 and at most {largest} {}, not {limit}",
                self.unit.name()
            )));
        }
        let mut sorted = self.limits.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.dedup();
        Ok(sorted)
    }
}
