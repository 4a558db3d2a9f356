//! What is found out about a route or a what-if, and its words as a notice.

use std::fmt;

use crate::notice::distance_text;
use route_graph::words::printable;

use crate::notice::{Notice, NoticeKind};
use crate::reasons::obstacle::{Obstacle, Subject, Way};
use crate::reasons::reason::{Hindrance, TripPlace};

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// A place's nearest road is closed.
    Displaced {
        place: TripPlace,
        to: Way,
        away_m: f64,
        by: Obstacle,
    },
    /// A place's nearest road leads nowhere.
    CutOff {
        place: TripPlace,
        to: Way,
        away_m: f64,
        from: Way,
        cause: Option<Hindrance>,
    },
    /// A place is far from any road that it could use.
    FarAway {
        place: TripPlace,
        to: Way,
        away_m: f64,
    },
    /// The route crosses a road or a gate that is not for through traffic.
    NoOtherWay(Obstacle),
    /// The route uses a road, node or turn that a condition closes at some times.
    SometimesClosed {
        subject: Subject,
        rule: String,
        is_only_to_through_traffic: bool,
    },
    /// It uses one that is closed for most of the working day.
    MostlyClosed {
        subject: Subject,
        rule: String,
    },
    /// It keeps off one that would save this long when it is open.
    QuickerAtTimes {
        subject: Subject,
        rule: String,
        saved_s: f64,
    },
    /// It uses one whose condition cannot be read.
    UnreadCondition {
        subject: Subject,
        rule: String,
    },
    /// It uses one that would be closed if the day were, or were not, a holiday.
    UnknownHolidays {
        subject: Subject,
        rule: String,
        of_schools: bool,
    },
    TurnsRound(TripPlace),
    /// This many metres of the route lie where the map has no heights.
    NoHeights(f64),
    /// A bike is pushed for this many metres.
    Pushed(f64),
    /// It is ridden for this many through the tunnels of main roads.
    RoadTunnels(f64),
    /// `number` counts from 1, if there are several.
    IdleArea {
        number: Option<usize>,
        looks_swapped: bool,
    },
    UnknownWay(i64),
    MoreUnknownWays(Vec<i64>),
}

impl From<Finding> for Notice {
    fn from(finding: Finding) -> Self {
        let kind = match finding {
            Finding::Displaced { .. } | Finding::CutOff { .. } => NoticeKind::Moved,
            Finding::FarAway { .. } => NoticeKind::FarFromRoad,
            Finding::NoOtherWay(_) | Finding::MostlyClosed { .. } => NoticeKind::NoOtherWay,
            Finding::QuickerAtTimes { .. } => NoticeKind::QuickerAtTimes,
            Finding::SometimesClosed { .. }
            | Finding::UnreadCondition { .. }
            | Finding::UnknownHolidays { .. } => NoticeKind::SometimesClosed,
            Finding::TurnsRound(_) => NoticeKind::UTurn,
            Finding::NoHeights(_) => NoticeKind::NoHeights,
            Finding::Pushed(_) | Finding::RoadTunnels(_) => NoticeKind::HardRiding,
            Finding::IdleArea { .. } | Finding::UnknownWay(_) | Finding::MoreUnknownWays(_) => {
                NoticeKind::IdleWhatIf
            }
        };
        Self::new(kind, finding)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Displaced { place, to, away_m, by } => {
                write!(
                    f,
                    "{place} was moved to {to}, {} away, because {by}",
                    distance_text(*away_m)
                )
            }
            Self::CutOff { place, to, away_m, from, cause } => {
                let away = distance_text(*away_m);
                write!(
                    f,
                    "{place} was moved to {to}, {away} away, because its nearest road, {from}, is cut off"
                )?;
                cause.iter().try_for_each(|cause| write!(f, ": {cause}"))
            }
            Self::FarAway { place, to, away_m } => write!(
                f,
                "{place} is {} from the nearest usable road, {to}; the figures leave that out",
                distance_text(*away_m)
            ),
            Self::NoOtherWay(crossed) => write!(f, "{crossed}, but there is no other way"),
            Self::SometimesClosed { subject, rule, is_only_to_through_traffic } => write!(
                f,
                "{subject} is sometimes closed{} ({}); a time to depart takes that into account",
                if *is_only_to_through_traffic { " to through traffic" } else { "" },
                printable(rule),
            ),
            Self::MostlyClosed { subject, rule } => write!(
                f,
                "{subject} is closed for most of a working day ({}), but there is no other way; a time to depart takes that into account",
                printable(rule),
            ),
            Self::QuickerAtTimes { subject, rule, saved_s } => write!(
                f,
                "{subject} is sometimes closed ({}), so the route keeps off it; a time to depart when it is open saves about {:.0} min",
                printable(rule),
                saved_s / 60.0,
            ),
            Self::UnreadCondition { subject, rule } => {
                write!(
                    f,
                    "{subject} may be closed under a condition that cannot be read ({})",
                    printable(rule)
                )
            }
            Self::UnknownHolidays { subject, rule, of_schools } => write!(
                f,
                "{subject} may be closed ({}), since it is not known whether that day is a {} holiday there",
                printable(rule),
                if *of_schools { "school" } else { "public" },
            ),
            Self::TurnsRound(place) => {
                write!(f, "the route turns round at {place}, as there is no other way on")
            }
            Self::Pushed(metres) => write!(f, "the bike is pushed for {}", distance_text(*metres)),
            Self::RoadTunnels(metres) => {
                write!(f, "{} of the ride are in a main road's tunnel", distance_text(*metres))
            }
            Self::NoHeights(metres) => write!(
                f,
                "{} of the route have no heights, and count as level",
                distance_text(*metres)
            ),
            Self::IdleArea { number, looks_swapped } => {
                let number = number.map(|number| format!(" {number}")).unwrap_or_default();
                write!(f, "avoid area{number} touches no road of this map, so it changes nothing")?;
                match looks_swapped {
                    true => f.write_str(
                        "; its positions look swapped: GeoJSON has [longitude, latitude]",
                    ),
                    false => Ok(()),
                }
            }
            Self::UnknownWay(id) => {
                write!(f, "way {id} is not a road of this map, so it changes nothing")
            }
            Self::MoreUnknownWays(ids) => {
                const MOST_LISTED: usize = 90;
                let listed: Vec<_> = ids.iter().take(MOST_LISTED).map(i64::to_string).collect();
                let more = if ids.len() > MOST_LISTED { " and others" } else { "" };
                write!(
                    f,
                    "nor are {} more of the ways given: {}{more}",
                    ids.len(),
                    listed.join(", ")
                )
            }
        }
    }
}
