//! What the user should know about a result.

use std::fmt;

use route_directions::Words;
use route_engine::snapping::Role;
use route_graph::words::printable;
use route_input::cells::excerpt;
use route_input::location::Location;
use route_input::place::Entry;

/// Something that the user should know about a result. `Display` gives its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    kind: NoticeKind,
    message: String,
    place: Option<usize>,
}

macro_rules! kinds {
    ($(#[$doc:meta] $kind:ident = $name:literal,)*) => {
        /// What a [`Notice`] is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum NoticeKind {
            $(#[$doc] $kind,)*
        }

        impl NoticeKind {
            /// The name in lower case, such as `far_from_road`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

kinds! {
    /// A place left its nearest road, because that is closed or cut off.
    Moved = "moved",
    /// A place is over 500 m from its road, and the figures leave that out.
    FarFromRoad = "far_from_road",
    /// A place has no usable road within the snapping distance.
    NoRoadNearby = "no_road_nearby",
    /// Most places of a list would be on the map with latitude and longitude swapped.
    SwappedAxes = "swapped_axes",
    /// An address is not on the map.
    NotFound = "not_found",
    /// An address fits several places.
    Ambiguous = "ambiguous",
    /// An address was found only in part.
    Approximate = "approximate",
    /// A part of the input could not be read.
    BadInput = "bad_input",
    /// The ids of a list are missing or repeated, or were chosen among columns.
    Ids = "ids",
    /// Trips or stops have no route, or traces no match.
    NoRoute = "no_route",
    /// A route crosses a road or a gate that is not for through traffic.
    NoOtherWay = "no_other_way",
    /// A route uses a road, gate or turn that is closed at some times, or may be.
    SometimesClosed = "sometimes_closed",
    /// The route keeps off a road that is sometimes closed, and is much quicker when that is open.
    QuickerAtTimes = "quicker_at_times",
    /// A route turns round at a via point, although it was asked not to.
    UTurn = "u_turn",
    /// Some roads have no heights, and count as level.
    NoHeights = "no_heights",
    /// A way or an area of the what-if touches no road of the map.
    IdleWhatIf = "idle_what_if",
    /// Rows of the live file are about no road of the map.
    IdleLiveRows = "idle_live_rows",
    /// An open way runs right beside one that the what-if closes.
    BesideClosure = "beside_closure",
    /// A trace does what the rules of the road do not explain.
    BrokenTrace = "broken_trace",
    /// The map lacks a part of what it should hold.
    IncompleteMap = "incomplete_map",
    /// A loop is off the length or the heading that was asked for, or repeats itself much.
    PoorLoop = "poor_loop",
    /// A plan or a trip does not make a stop.
    LeftOut = "left_out",
    /// Something was not given, or not used, and the result goes by a default.
    Assumed = "assumed",
    /// A search was ended early, and gave the best that it had.
    Stopped = "stopped",
    /// A bike is pushed for a long way, or shares a long tunnel with a main road's traffic.
    HardRiding = "hard_riding",
}

impl Notice {
    /// A notice whose message starts in lower case, and has no full stop.
    pub fn new(kind: NoticeKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), place: None }
    }

    pub(crate) fn at_place(self, index: usize) -> Self {
        Self { place: Some(index), ..self }
    }

    /// Says so if only a part of a place's address was found.
    pub(crate) fn of_rough_address(place: &Entry, role: Role) -> Option<Self> {
        let Location::Found(address) = &place.location else { return None };
        let name = match place.id.is_empty() {
            true => format!("the {}", role.name()),
            false => format!("stop {}", excerpt(&place.id)),
        };
        let message = format!("{name} is taken to be {}", printable(&address.label));
        address.is_rough.then(|| Self::new(NoticeKind::Approximate, message))
    }

    /// What it is about.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }

    /// The index among a route's places of the one that it is about, if any.
    pub fn place(&self) -> Option<usize> {
        self.place
    }
}

/// For a table whose text goes into a format that holds only Unicode.
pub fn not_utf_8(file: &str) -> Notice {
    let message = format!(
        "{file}: some of its text is not UTF-8, and shows as \u{fffd} in any format but CSV; \
         to keep it, give the option `encoding`, such as windows-1252"
    );
    Notice::new(NoticeKind::BadInput, message)
}

/// The member `notices` of GeoJSON.
pub fn to_json(notices: &[Notice]) -> serde_json::Value {
    notices.iter().map(Notice::to_string).collect()
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Messages are in English and metric, whatever the directions are in.
pub(crate) fn distance_text(metres: f64) -> String {
    Words::default().distance(metres)
}

pub(crate) fn duration_text(seconds: f64) -> String {
    Words::default().duration(seconds)
}
