//! Reads numbers, times and places from single cells of a table.

use route_graph::{ErrorKind, LatLon};

use crate::open::CSV_ENCODING_ADVICE;
use crate::time::{SERIAL_DAYS, Time};

/// A cell in quotes, cut short and made safe for a message.
pub fn excerpt(cell: &[u8]) -> String {
    const LONGEST: usize = 80;
    let dots = if cell.len() > LONGEST { "…" } else { "" };
    format!("{:?}{dots}", String::from_utf8_lossy(&cell[..cell.len().min(LONGEST)]))
}

/// The text of a cell that has to be understood, and not just passed on.
pub fn text(cell: &[u8]) -> Result<&str, String> {
    str::from_utf8(cell).map_err(|_| format!("{}: {CSV_ENCODING_ADVICE}", excerpt(cell)))
}

/// A number with a decimal point or a decimal comma.
pub fn number(cell: &[u8]) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?.trim();
    let number = text.parse().or_else(|_| text.replace(',', ".").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// A number of 0 or more, which may have thousands separators. A lone point or comma before
/// three digits is ambiguous, unless it is the file's `decimal` mark.
pub fn quantity(cell: &[u8], decimal: char) -> Result<f64, String> {
    let digits = text(cell)?.replace(|c: char| c.is_whitespace() || "'’".contains(c), "");
    let marks: Vec<char> = digits.chars().filter(|c| ".,".contains(*c)).collect();
    let groups: Vec<&str> = digits.split(['.', ',']).collect();
    let in_threes = |count: usize| {
        let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
        leads && groups[1..=count].iter().all(|group| group.len() == 3)
    };
    let plain = match marks[..] {
        [mark] if mark != decimal && in_threes(1) => {
            let (whole, part) = (groups.concat(), groups.join(&decimal.to_string()));
            return Err(format!("{} is ambiguous; write {whole} or {part}", excerpt(cell)));
        }
        [first, .., last] if in_threes(marks.len() - usize::from(first != last)) => {
            digits.replace(first, "")
        }
        _ => digits.clone(),
    };
    let quantity = number(plain.as_bytes()).filter(|&quantity| quantity >= 0.0);
    quantity.ok_or_else(|| format!("{} is not a number of 0 or more", excerpt(cell)))
}

/// A time, which may be a spreadsheet's count of days. A whole number may as well be seconds, so it
/// is none. The error quotes the cell.
pub fn time(cell: &[u8]) -> Result<Time, String> {
    let time = match number(cell).filter(|days| SERIAL_DAYS.contains(days) && days.fract() > 0.0) {
        Some(days) => Time::from_local_seconds(((days - SERIAL_DAYS.start) * 86_400.0).round()),
        None => text(cell)?.parse(),
    };
    time.map_err(|cause| format!("{}: {cause}", excerpt(cell)))
}

/// Why a row has no place.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// `Usage`, unless an address was not found or fits several places.
    pub kind: ErrorKind,
    /// What is wrong, in words.
    pub cause: String,
    /// The place that it would have with latitude and longitude swapped.
    pub swapped: Option<LatLon>,
}

impl From<String> for Flaw {
    fn from(cause: String) -> Self {
        Self { kind: ErrorKind::Usage, cause, swapped: None }
    }
}

/// A place from two cells, in degrees or with minutes and seconds.
pub fn place(lat: &[u8], lon: &[u8]) -> Result<LatLon, Flaw> {
    if let Some((lat, lon)) = number(lat).zip(number(lon)) {
        return place_at(lat, lon);
    }
    format!("{}; {}", text(lat)?, text(lon)?).parse().map_err(|_| {
        format!("{} and {} are not a latitude and a longitude", excerpt(lat), excerpt(lon)).into()
    })
}

/// A place from two numbers, with advice if they are no degrees.
pub fn place_at(lat: f64, lon: f64) -> Result<LatLon, Flaw> {
    LatLon::new(lat, lon).map_err(|cause| {
        let hint = match lat.abs().min(lon.abs()) > 360.0 {
            true => "; places must be in degrees of WGS 84 (EPSG:4326)",
            false => "",
        };
        Flaw { swapped: LatLon::new(lon, lat).ok(), ..format!("{cause}{hint}").into() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_days_are_a_time() {
        assert_eq!(time(b"46217,3541666667").unwrap().to_string(), "2026-07-14T08:30:00");
        assert!(time(b"28800").is_err());
    }

    #[test]
    fn quantities_with_their_thousands_set_apart() {
        for text in ["1234.5", "1234,5", "1,234.5", "1.234,50", "1 234,5", "1'234.5", "1.2345e3"] {
            assert_eq!(quantity(text.as_bytes(), '.'), Ok(1234.5), "{text}");
        }
        assert_eq!(quantity(b"1,234,567", '.'), Ok(1_234_567.0));
        assert_eq!(quantity(b"0,125", '.'), Ok(0.125));
        assert!(quantity(b"1,234", '.').unwrap_err().contains("write 1234 or 1.234"));
        assert!(quantity(b"1.234", ',').unwrap_err().contains("write 1234 or 1,234"));
        for text in ["", "-1", "1,2,3", "many", "inf"] {
            assert!(quantity(text.as_bytes(), '.').is_err(), "{text}");
        }
    }
}
