//! Single cells.

use route_values::LatLon;

/// A cell in quotes, cut short and made safe for a message.
pub fn excerpt(cell: &[u8]) -> String {
    const LONGEST: usize = 80;
    let dots = if cell.len() > LONGEST { "…" } else { "" };
    format!("{:?}{dots}", String::from_utf8_lossy(&cell[..cell.len().min(LONGEST)]))
}

/// A number with a decimal point or a decimal comma.
pub fn number(cell: &[u8]) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?.trim();
    let number = text.parse().or_else(|_| text.replace(',', ".").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// Why a row has no place.
#[derive(Clone)]
pub struct Flaw {
    pub cause: String,
    /// The place that it would have with latitude and longitude swapped.
    pub swapped: Option<LatLon>,
}

impl From<String> for Flaw {
    fn from(cause: String) -> Self {
        Self { cause, swapped: None }
    }
}

pub fn place(lat: &[u8], lon: &[u8]) -> Result<LatLon, Flaw> {
    if let Some((lat, lon)) = number(lat).zip(number(lon)) {
        return place_at(lat, lon);
    }
    let text = format!("{}; {}", String::from_utf8_lossy(lat), String::from_utf8_lossy(lon));
    text.parse().map_err(|_| {
        format!("{} and {} are not a latitude and a longitude", excerpt(lat), excerpt(lon)).into()
    })
}

pub fn place_at(lat: f64, lon: f64) -> Result<LatLon, Flaw> {
    LatLon::new(lat, lon).map_err(|cause| {
        let hint = match lat.abs().min(lon.abs()) > 360.0 {
            true => "; places must be in degrees of WGS 84 (EPSG:4326)",
            false => "",
        };
        Flaw { cause: format!("{cause}{hint}"), swapped: LatLon::new(lon, lat).ok() }
    })
}
