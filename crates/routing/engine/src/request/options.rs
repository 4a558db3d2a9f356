//! What a router is asked to do.

use route_graph::{Cancel, Error, Threads};
use route_input::time::Time;
use route_profile::{Profile, Travel};

use crate::live::LiveTraffic;
use crate::request::traffic::Traffic;
use crate::request::what_if::WhatIf;

/// How a `Router` travels and searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The way of travelling.
    pub profile: Profile,
    /// What is minimised.
    pub optimize: Optimize,
    /// How routes are found. Every choice gives the same cost, or with a time nearly the same.
    pub algorithm: Algorithm,
    /// What a place snaps to.
    pub snap: SnapTo,
    /// How far a place may be from a usable road, in metres. The default is 2000.
    pub max_snap_m: f64,
    /// Whether a route may not turn round at a via point. By default it may.
    pub continue_straight: bool,
    /// Whether errors and notices give their cause, which can take a search of the whole map.
    /// By default they do.
    pub explain: bool,
    /// Changes to the map, for this router alone.
    pub what_if: WhatIf,
    /// When routes start. With neither this nor `arrive`, they are for an ordinary working day, by
    /// day. With [`Time::ANY`] the unconditional tags hold, and by default the roads are empty.
    pub depart: Option<Time>,
    /// By when routes arrive, in the local time of the goal. They leave as late as they can.
    pub arrive: Option<Time>,
    /// Which travel times hold. By default typical ones.
    pub traffic: Option<Traffic>,
    /// Speeds and closures that hold now, on top of those.
    pub live: Option<LiveTraffic>,
    /// Whether distances and durations count the walk between each place and its road, in a
    /// straight line at 5 km/h.
    pub door_to_door: bool,
    /// Whether routes arrive with each place on the kerb side.
    pub curb: bool,
    /// Whether routes leave each via point in the direction in which they reached it.
    pub no_u_turns: bool,
    /// Stops this router's calls.
    pub cancel: Option<Cancel>,
    /// The threads on which this router works.
    pub threads: Option<Threads>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            profile: Profile::default(),
            optimize: Optimize::default(),
            algorithm: Algorithm::default(),
            snap: SnapTo::default(),
            max_snap_m: 2000.0,
            continue_straight: false,
            explain: true,
            what_if: WhatIf::default(),
            depart: None,
            arrive: None,
            traffic: None,
            live: None,
            door_to_door: false,
            curb: false,
            no_u_turns: false,
            cancel: None,
            threads: None,
        }
    }
}

impl Options {
    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::of(self.depart, self.arrive).unwrap_or(Schedule::WorkingDay)
    }

    /// The options of a profile and a metric with no other change, which a prepared map answers.
    pub fn plain(profile: Profile, optimize: Optimize) -> Self {
        Self { profile, optimize, ..Self::default() }
    }

    /// Fails if an option is out of range, or does not go with another. Making a router checks this.
    pub fn check(&self) -> Result<(), Error> {
        if self.max_snap_m.is_nan() || self.max_snap_m < 0.0 {
            return Err(Error::usage("the snapping distance must be 0 metres or more"));
        }
        if (self.curb || self.no_u_turns) && self.profile.travel() == Travel::Walking {
            let option = if self.curb { "curb" } else { "no_u_turns" };
            let profile = self.profile;
            return Err(Error::usage(format_args!(
                "the option `{option}` is for vehicles, and the profile {profile} may cross or turn anywhere"
            )));
        }
        if self.depart.is_some() && self.arrive.is_some() {
            return Err(Error::usage("the option `arrive` does not go with the option `depart`"));
        }
        self.what_if.check()
    }
}

/// The time that a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// An ordinary working day, from 07:00 to 19:00.
    WorkingDay,
    /// No time at all: the unconditional tags.
    Any,
    Depart(Time),
    Arrive(Time),
}

impl Schedule {
    /// `None` if neither time is given.
    pub fn of(depart: Option<Time>, arrive: Option<Time>) -> Option<Self> {
        match depart.or(arrive)? {
            Time::ANY => Some(Self::Any),
            time if depart.is_some() => Some(Self::Depart(time)),
            time => Some(Self::Arrive(time)),
        }
    }
}

/// What is minimised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimize {
    /// Seconds, weighted by the profile's preferences.
    #[default]
    Time,
    /// Metres.
    Distance,
}

impl Optimize {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Time, Self::Distance];

    /// `time` or `distance`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Distance => "distance",
        }
    }
}

/// How routes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method at hand.
    #[default]
    Auto,
    /// A* with a straight-line bound.
    AStar,
    /// Dijkstra's algorithm.
    Dijkstra,
}

impl Algorithm {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Auto, Self::AStar, Self::Dijkstra];

    /// `auto`, `astar` or `dijkstra`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::AStar => "astar",
            Self::Dijkstra => "dijkstra",
        }
    }
}

/// What a place snaps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapTo {
    /// The nearest point along a usable road.
    #[default]
    Road,
    /// The nearest node at which usable ways meet or end.
    Node,
}

impl SnapTo {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Road, Self::Node];

    /// `road` or `node`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Road => "road",
            Self::Node => "node",
        }
    }
}
