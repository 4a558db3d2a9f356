//! Why there is no route.

use std::fmt;

use crate::notice::distance_text;
use route_engine::snapping::Role;
use route_graph::{Error, ErrorKind, LatLon};

use crate::reasons::obstacle::{Obstacle, Way};

const MOST_NAMED: usize = 3;

/// A place as it was given, and what it is to its trip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TripPlace(pub Role, pub LatLon);

impl fmt::Display for TripPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.0.name(), self.1)
    }
}

/// What keeps a route from joining two places.
#[derive(Clone, Debug, PartialEq)]
pub enum Hindrance {
    /// The rules that the least unlawful path breaks. There are none if it only turns round.
    Obstacles(Vec<Obstacle>),
    NotConnected(Option<Gap>),
}

/// Where two separate networks come closest: at a node of one, facing a way of the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub metres: f64,
    pub place: LatLon,
    pub node: i64,
    pub ways: [Way; 2],
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Obstacles(all) if all.is_empty() => {
                f.write_str("there is no place to turn round")
            }
            Self::Obstacles(all) => {
                let mut named: Vec<_> =
                    all.iter().take(MOST_NAMED).map(Obstacle::to_string).collect();
                named.extend(
                    (all.len() > MOST_NAMED)
                        .then(|| format!("and {} more", all.len() - MOST_NAMED)),
                );
                f.write_str(&named.join("; "))
            }
            Self::NotConnected(None) => f.write_str("their roads are not connected"),
            Self::NotConnected(Some(Gap { metres, place, node, ways: [own, facing] })) => write!(
                f,
                "their roads are not connected, and the gap is narrowest ({}) at {place}, between \
                 node {node} of {own} and {facing}",
                distance_text(*metres),
            ),
        }
    }
}

/// What a search of the whole map found about a place that has no road nearby.
#[derive(Clone, Debug, PartialEq)]
pub enum Surroundings {
    NotSearched,
    NoOpenRoad,
    Road {
        away_m: f64,
        bounds: [LatLon; 2],
        /// What closes a road that would be near enough.
        nearer: Option<Obstacle>,
        /// The place with its axes swapped, if that has a road.
        swapped: Option<LatLon>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    NoRoadNearby { place: TripPlace, users: String, limit_m: f64, surroundings: Surroundings },
    NoRoute { from: TripPlace, to: TripPlace, users: String, cause: Option<Hindrance> },
    TooLong,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoadNearby { place, users, limit_m, surroundings } => {
                let limit = distance_text(*limit_m);
                match surroundings {
                    Surroundings::NotSearched => write!(f, "{place} has no road for {users} within {limit}"),
                    Surroundings::NoOpenRoad => {
                        write!(f, "{place} has no road nearby: the map has no open road for {users}")
                    }
                    Surroundings::Road { away_m, bounds: [low, high], nearer, swapped } => {
                        let ([south, north], [west, east]) = ([low.lat(), high.lat()], [low.lon(), high.lon()]);
                        write!(
                            f,
                            "{place} is {} from the nearest road for {users}, and the limit is \
                             {limit}. The map covers latitude {south:.4} to {north:.4} and \
                             longitude {west:.4} to {east:.4}",
                            distance_text(*away_m),
                        )?;
                        nearer.iter().try_for_each(|closed| write!(f, ". Nearer, {closed}"))?;
                        swapped.iter().try_for_each(|place| write!(f, ". Latitude and longitude look swapped: try {place}"))
                    }
                }
            }
            Self::NoRoute { from, to, users, cause } => {
                write!(f, "no route for {users} from {from} to {to}")?;
                cause.iter().try_for_each(|cause| write!(f, ": {cause}"))
            }
            Self::TooLong => f.write_str(
                "the route is too long: a leg may be at most 42,949 km and 49 days; add a via point",
            ),
        }
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        let error = |kind| Self::new(kind, &reason);
        match reason {
            Reason::NoRoadNearby {
                surroundings: Surroundings::Road { swapped: Some(_), .. },
                ..
            } => error(ErrorKind::NoRoadNearby).with_swapped_axes(),
            Reason::NoRoadNearby { .. } => error(ErrorKind::NoRoadNearby),
            Reason::NoRoute { .. } => error(ErrorKind::NoRoute),
            Reason::TooLong => error(ErrorKind::TooLong),
        }
    }
}
