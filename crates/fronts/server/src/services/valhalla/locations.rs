//! Locations, sources, targets and the points of a shape.

use route_router::{Approach, LatLon, Waypoint};
use serde_json::{Map, Value};

use super::query::{Query, list};
use super::refused;
use crate::reply::{Code, Refusal, Result};
use crate::request::params::{Param, Params};

/// They come back in the reply, and play no other part.
const ECHOED: [&str; 8] =
    ["name", "street", "city", "state", "postal_code", "country", "phone", "url"];
const SIDES: &[(&str, Option<Approach>)] =
    &[("either", None), ("same", Some(Approach::Curb)), ("opposite", Some(Approach::Opposite))];
/// Valhalla's defaults, in degrees and metres.
const HEADING_TOLERANCE: f64 = 60.0;
const STREET_SIDE_TOLERANCE: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Break,
    Through,
    Via,
    BreakThrough,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Break, Self::Through, Self::Via, Self::BreakThrough];

    pub fn name(self) -> &'static str {
        match self {
            Self::Break => "break",
            Self::Through => "through",
            Self::Via => "via",
            Self::BreakThrough => "break_through",
        }
    }

    pub fn forbids_u_turn(self) -> bool {
        matches!(self, Self::Through | Self::BreakThrough)
    }

    pub fn ends_leg(self) -> bool {
        matches!(self, Self::Break | Self::BreakThrough)
    }
}

#[derive(Clone)]
pub struct Location {
    pub waypoint: Waypoint,
    pub kind: Option<Kind>,
    /// Of a point of a shape, in seconds.
    pub time_s: Option<f64>,
    /// Nearer than this to its road, it is on neither side.
    pub side_tolerance_m: f64,
    pub echoed: Map<String, Value>,
}

impl From<LatLon> for Location {
    fn from(place: LatLon) -> Self {
        let (kind, time_s, echoed) = Default::default();
        Self {
            waypoint: place.into(),
            kind,
            time_s,
            side_tolerance_m: STREET_SIDE_TOLERANCE,
            echoed,
        }
    }
}

/// The list of this name, which may be missing. A bad item is refused with `error_code`.
pub fn read(query: &mut Query<'_>, name: &'static str, error_code: u16) -> Result<Vec<Location>> {
    let (items, most) = (list(&mut query.params, name)?, query.settings.max_coordinates);
    if items.len() > most {
        let count = items.len();
        let message =
            format!("{name} has {count} items, and the limit is {most} (--max-coordinates)");
        return Err(Code::TooBig.because(message));
    }
    let path = format!("{name}[].");
    let locations = items.into_iter().enumerate().map(|(index, item)| {
        let mut members = Params::of(item);
        let at_fault =
            |it: Refusal| refused(error_code, format!("{name}[{index}]: {}", it.message));
        let location = location(&mut members, name == "shape").map_err(at_fault)?;
        query.warnings.of_unread(&path, members);
        Ok(location)
    });
    locations.collect()
}

/// `locations`, as the places of the request. There must be `least` of them.
pub fn read_places(query: &mut Query<'_>, least: usize) -> Result<Vec<Location>> {
    let locations = read(query, "locations", 130)?;
    query.places = locations.iter().map(|location| location.waypoint).collect();
    match locations.len() {
        0 => Err(refused(110, "locations is missing")),
        count if count < least => {
            Err(refused(120, format!("there must be {least} locations or more")))
        }
        _ => Ok(locations),
    }
}

/// The indices at which legs start and end. `usual` holds for a location with no type.
pub fn ends(locations: &[Location], usual: Kind) -> Vec<usize> {
    let is_end = |&index: &usize| {
        index == 0
            || index + 1 == locations.len()
            || locations[index].kind.unwrap_or(usual).ends_leg()
    };
    (0..locations.len()).filter(is_end).collect()
}

fn location(members: &mut Params<'_>, is_fix: bool) -> Result<Location> {
    let mut number = |name| members.value(name, |given| given.number());
    let place =
        number("lat")?.zip(number("lon")?).and_then(|(lat, lon)| LatLon::new(lat, lon).ok());
    let expected = "expected an object with lat from -90 to 90, and lon from -180 to 180";
    let mut location = Location::from(place.ok_or_else(|| Code::InvalidValue.because(expected))?);
    if is_fix {
        // Valhalla's clients write -1 for none.
        location.time_s = number("time")?.filter(|&seconds| seconds >= 0.0);
    } else {
        read_conditions(members, &mut location)?;
    }
    location.kind = members.value("type", |given| given.named(&Kind::ALL, Kind::name))?;
    for name in ECHOED {
        if let Some(Param::Json(text @ Value::String(_))) = members.last(name) {
            location.echoed.insert(name.into(), text);
        }
    }
    Ok(location)
}

fn read_conditions(members: &mut Params<'_>, location: &mut Location) -> Result<()> {
    let mut up_to = |name, most: f64| match members.value(name, |given| given.number())? {
        Some(number) if !(0.0..=most).contains(&number) => {
            Err(Code::InvalidValue.because(format!("{name} is from 0 to {most}")))
        }
        number => Ok(number),
    };
    let tolerance = up_to("heading_tolerance", 360.0)?.unwrap_or(HEADING_TOLERANCE).min(180.0);
    location.waypoint.bearing = up_to("heading", 360.0)?.map(|heading| (heading, tolerance));
    location.waypoint.max_snap_m = up_to("search_cutoff", 1e8)?;
    location.side_tolerance_m =
        up_to("street_side_tolerance", 1e8)?.unwrap_or(STREET_SIDE_TOLERANCE);
    location.waypoint.approach = members.choice("preferred_side", SIDES)?.flatten();
    Ok(())
}
