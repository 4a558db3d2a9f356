//! Places, and the ways in which people write them.

use std::fmt;
use std::str::FromStr;

use crate::Point;

use crate::error::Error;
use crate::spellings::{is_link, pairs_in};

/// A position on Earth, to seven decimals of a degree.
///
/// It parses from `60.17,24.94`, `60.17N 24.94E`, `60°10'12"N 24°56'24"E`, `geo:60.17,24.94`,
/// `lat 60.17 lon 24.94`, `POINT(24.94 60.17)` and a map site's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LatLon(Point);

impl LatLon {
    /// Fails unless the latitude is within ±90 and the longitude within ±180.
    pub fn new(lat: f64, lon: f64) -> Result<Self, Error> {
        let within = |degrees: f64, limit: f64| degrees.abs() <= limit;
        if !within(lon, 180.0) {
            return Err(Error::usage(format_args!("longitude {lon} is not between -180 and 180")));
        }
        if !within(lat, 90.0) {
            let hint = match within(lon, 90.0) && within(lat, 180.0) {
                true => format!("; latitude and longitude look swapped: try {lon},{lat}"),
                false => String::new(),
            };
            return Err(Error::usage(format_args!(
                "latitude {lat} is not between -90 and 90{hint}"
            )));
        }
        Ok(Self(Point::from_degrees(lat, lon)))
    }

    /// Degrees north.
    pub fn lat(self) -> f64 {
        self.0.lat()
    }

    /// Degrees east.
    pub fn lon(self) -> f64 {
        self.0.lon()
    }

    /// The metres to another place, in a straight line over the Earth.
    pub fn distance_m(self, other: Self) -> f64 {
        self.0.distance_m(other.0)
    }

    /// The place with its latitude and longitude exchanged, if that is one.
    pub fn swapped(self) -> Option<Self> {
        Self::new(self.lon(), self.lat()).ok()
    }
}

// These belong to `Point`, which is internal, so that the library's users do not see them.
impl Point {
    /// The position of a place.
    #[inline]
    pub fn of(place: LatLon) -> Self {
        place.0
    }

    /// This position as the library's users see it.
    #[inline]
    pub fn lat_lon(self) -> LatLon {
        LatLon(self)
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.lat(), self.lon())
    }
}

impl FromStr for LatLon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cleaned = text.to_ascii_uppercase().replace('−', "-");
        let cleaned = cleaned.trim_matches(|c: char| c.is_whitespace() || "()[]@".contains(c));
        let pair = match cleaned.strip_prefix("GEO:") {
            Some(uri) => {
                // Android puts the place in a query, after a dummy `0,0`.
                let uri = uri.strip_prefix("0,0?Q=").unwrap_or(uri);
                let mut parts =
                    uri.split([';', '?', '(', '&']).next().unwrap_or(uri).split(',').map(angle);
                parts.next().flatten().zip(parts.next().flatten())
            }
            None => only_reading(cleaned)
                .or_else(|| pairs_in(cleaned).iter().find_map(|pair| only_reading(pair.trim()))),
        };
        match pair {
            Some((Angle(lat, None | Some(Axis::Lat)), Angle(lon, None | Some(Axis::Lon))))
            | Some((Angle(lon, Some(Axis::Lon)), Angle(lat, Some(Axis::Lat)))) => {
                Self::new(lat, lon)
            }
            _ if is_link(cleaned) => Err(Error::usage(
                "the link has no coordinates in it; open it, and copy the address that it leads to",
            )),
            _ => Err(Error::usage(
                "a place is latitude,longitude, such as 60.17,24.94 or 60°10'12\"N 24°56'24\"E",
            )),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Lat,
    Lon,
}

#[derive(Clone, Copy, PartialEq)]
struct Angle(f64, Option<Axis>);

/// The two angles in `text`, if every way of cutting it in two agrees on them.
fn only_reading(text: &str) -> Option<(Angle, Angle)> {
    // Longer than any real spelling; the cuts take quadratic time.
    const LONGEST: usize = 200;
    if text.contains(|c: char| c.is_ascii_alphabetic() && !"NSEW".contains(c)) {
        return None;
    }
    let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let cuts = text.char_indices().filter(|_| text.len() <= LONGEST).filter_map(|(at, c)| {
        let (first, second) = text.split_at(at + c.len_utf8());
        let first = if separates(c) { &text[..at] } else { first };
        // A comma with no space after it either separates or marks decimals, never both.
        let mixes_commas = c == ',' && !second.starts_with(' ') && text.matches(',').count() > 1;
        (!mixes_commas && (separates(c) || "NSEW".contains(c))).then_some((first, second))
    });
    let mut readings = cuts.filter_map(|(first, second)| angle(first).zip(angle(second)));
    let first = readings.next()?;
    readings.all(|other| other == first).then_some(first)
}

/// Degrees, perhaps with minutes and seconds, and with a sign or a compass letter.
fn angle(text: &str) -> Option<Angle> {
    const LETTERS: [char; 4] = ['N', 'S', 'E', 'W'];
    let text = text.trim();
    let letter =
        text.chars().next().into_iter().chain(text.chars().last()).find(|c| LETTERS.contains(c));
    let digits = match letter {
        Some(letter) => text.strip_prefix(letter).or(text.strip_suffix(letter))?,
        None => text.strip_prefix(['-', '+']).unwrap_or(text),
    };
    let is_mark = |c: char| "°º'′’\"″”".contains(c) || letter.is_some() && c.is_whitespace();
    let parts: Vec<&str> = digits.split(is_mark).map(str::trim).filter(|p| !p.is_empty()).collect();
    if parts.len() < 3 && (digits.contains(['"', '″', '”']) || digits.contains("''")) {
        return None;
    }
    let mut degrees = 0.0;
    for (index, part) in parts.iter().enumerate() {
        let is_last = index + 1 == parts.len();
        let is_number = part.chars().all(|c| c.is_ascii_digit() || is_last && ".,".contains(c));
        let value: f64 = part.replace(',', ".").parse().ok().filter(|_| !part.ends_with(','))?;
        if !is_number || index > 2 || index > 0 && value >= 60.0 {
            return None;
        }
        degrees += value / 60f64.powi(index as i32);
    }
    let negative = text.starts_with('-') || matches!(letter, Some('S' | 'W'));
    let axis = letter.map(|letter| if "NS".contains(letter) { Axis::Lat } else { Axis::Lon });
    (!parts.is_empty()).then_some(Angle(if negative { -degrees } else { degrees }, axis))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_as_people_paste_them() {
        let helsinki = [
            "60.17,24.94",
            " 60.17, 24.94 ",
            "60.17 24.94",
            "(60.17, 24.94)",
            "60,17; 24,94",
            "60,17 24,94",
            "60,17, 24,94",
            "60.17N,24.94E",
            "60.17n 24.94e",
            "60.17N24.94E",
            "60.17° N, 24.94° E",
            "N60.17 E24.94",
            "24.94E, 60.17N",
            "60°10'12\"N 24°56'24\"E",
            "60° 10′ 12″ N, 24° 56′ 24″ E",
            "N 60° 10.2' E 24° 56.4'",
            "geo:60.17,24.94",
            "geo:0,0?q=60.17,24.94(Home)",
            "geo:60.17,24.94,12;u=35?z=17",
        ];
        for text in helsinki {
            assert_eq!(text.parse().ok(), LatLon::new(60.17, 24.94).ok(), "{text}");
        }
        for text in ["-33.86,-70.5", "33.86S 70.5W", "−33.86, −70.5", "-33°51'36\",-70°30'"] {
            assert_eq!(text.parse().ok(), LatLon::new(-33.86, -70.5).ok(), "{text}");
        }
    }

    #[test]
    fn what_is_no_place_is_refused() {
        let texts = [
            "",
            "60.17",
            "a,b",
            "nan,1",
            "1,2,3",
            "1 2 3",
            "1N,2N",
            "-1S,2E",
            "1°61'N 2E",
            "1,181",
            "0°12\"N 2E",
        ];
        for text in texts {
            assert!(text.parse::<LatLon>().is_err(), "{text}");
        }
        let error = "151.2,-33.86".parse::<LatLon>().unwrap_err().to_string();
        assert!(error.contains("swapped: try -33.86,151.2"), "{error}");
    }
}
