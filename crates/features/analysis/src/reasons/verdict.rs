//! Why a route does not use a way.

use std::fmt;

use crate::notice::{distance_text, duration_text};
use route_engine::Totals;

use crate::reasons::obstacle::{Obstacle, Way};
use crate::reasons::reason::Hindrance;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    NoSuchWay(i64),
    IsUsed(Way),
    Forbidden(Obstacle),
    /// No legal route from the start to the goal passes along it.
    OutOfReach(Way, Hindrance),
    /// It is open, but the start or the goal has no road.
    NoEnds(Way),
    ServesOnlyEnds(Obstacle),
    BehindPrivateRoad(Way),
    /// `rules` are its one-ways and barriers, and the restrictions between it and the route.
    Detour {
        way: Way,
        usual: Totals,
        detour: Totals,
        rules: Vec<Obstacle>,
    },
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchWay(id) => write!(f, "way {id} is not a road of this map"),
            Self::IsUsed(way) => write!(f, "the route does use {way}"),
            Self::Forbidden(obstacle) => obstacle.fmt(f),
            Self::OutOfReach(way, cause) => write!(f, "no route can pass along {way}: {cause}"),
            Self::NoEnds(way) => write!(f, "{way} is open, but a place has no road nearby"),
            Self::ServesOnlyEnds(rule) => write!(f, "{rule}, so it serves only the ends of a trip"),
            Self::BehindPrivateRoad(way) => {
                write!(f, "a route through {way} would cut through a private road or gate")
            }
            Self::Detour { way, usual, detour, rules } => {
                let (metres, seconds) =
                    (detour.distance_m - usual.distance_m, detour.duration_s - usual.duration_s);
                write!(
                    f,
                    "the best route through {way} is {} {} and takes {} {}, at a cost {:.1} higher",
                    distance_text(metres.abs()),
                    if metres < 0.0 { "shorter" } else { "longer" },
                    duration_text(seconds.abs()),
                    if seconds < 0.0 { "less" } else { "longer" },
                    detour.cost - usual.cost
                )?;
                rules.iter().try_for_each(|rule| write!(f, "; {rule}"))
            }
        }
    }
}
