//! One rule in the way, and what it is on.

use std::fmt;

use route_engine::request::Avoid;
use route_graph::words::printable;
use route_profile::BanKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub id: i64,
    pub name: Option<String>,
}

/// `way 12 (High Street)`.
impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "way {} ({})", self.id, printable(name)),
            None => write!(f, "way {}", self.id),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Way(Way),
    Node {
        id: i64,
        barrier: Option<String>,
    },
    /// A turn, and the id of the restriction on it.
    Turn {
        relation: i64,
        from: Way,
        to: Way,
    },
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Way(way) => way.fmt(f),
            Self::Node { id, barrier: None } => write!(f, "node {id}"),
            Self::Node { id, barrier: Some(kind) } => {
                write!(f, "node {id}, a {} barrier,", printable(&kind.replace('_', " ")))
            }
            Self::Turn { relation, from, to } => {
                write!(f, "the turn from {from} to {to}, under turn restriction {relation},")
            }
        }
    }
}

/// A `rule` is a tag, a limit, a condition, a country's default or a line of a profile.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Banned {
        subject: Subject,
        kind: BanKind,
        rule: String,
        users: String,
    },
    Restricted {
        relation: i64,
        rule: String,
        from: Way,
        to: Way,
    },
    /// It serves only the ends of a trip.
    NoThroughTraffic {
        subject: Subject,
        rule: Option<String>,
    },
    Closed(Subject),
    ClosedLive(Subject),
    InArea(Subject),
    Avoided(Subject, Avoid),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Banned { subject, kind, rule, users } => {
                match kind {
                    BanKind::Class => write!(f, "{subject} is no road for {users}"),
                    BanKind::OneWay => write!(f, "{subject} is one-way"),
                    BanKind::Barrier => write!(f, "{subject} is a barrier to {users}"),
                    BanKind::Size => write!(f, "{subject} does not take the vehicle"),
                    _ => write!(f, "{subject} is closed to {users}"),
                }?;
                write!(f, " ({})", printable(rule))
            }
            Self::Restricted { relation, rule, from, to } => write!(
                f,
                "turn restriction {relation} ({}) forbids going from {from} to {to}",
                printable(rule)
            ),
            Self::NoThroughTraffic { subject, rule: Some(rule) } => {
                write!(f, "{subject} is not for through traffic ({})", printable(rule))
            }
            Self::NoThroughTraffic { subject, rule: None } => {
                write!(f, "{subject} is not open to through traffic")
            }
            Self::Closed(subject) => write!(f, "{subject} is closed as you asked"),
            Self::ClosedLive(subject) => write!(f, "{subject} is closed in the live traffic"),
            Self::InArea(subject) => write!(f, "{subject} enters an avoided area"),
            Self::Avoided(subject, kind) => write!(f, "{subject} is avoided ({})", kind.name()),
        }
    }
}
