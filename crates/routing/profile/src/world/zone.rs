//! The time zone of a place.

use std::sync::LazyLock;

use jiff::tz::TimeZone;
use route_graph::Point;
use tzf_rs::EmbeddedFinder;

/// Reads the borders where they lie in the binary, so that only a departure time pays for them.
static BORDERS: LazyLock<EmbeddedFinder> = LazyLock::new(EmbeddedFinder::new);

/// The time zone at `point`, with its whole history. Borders are true to about 110 m.
pub fn zone_at(point: Point) -> TimeZone {
    // The borders cover the seas too, but leave out the poles' own edge.
    TimeZone::get(BORDERS.get_tz_name(point.lon(), point.lat())).unwrap_or(TimeZone::UTC)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn towns_that_face_each_other_over_a_border_keep_their_own_time() {
        for (lat, lon, zone) in [
            (42.0305, -8.6445, "Europe/Lisbon"),
            (42.0465, -8.6445, "Europe/Madrid"),
            (65.8480, 24.1470, "Europe/Helsinki"),
            (65.8350, 24.1320, "Europe/Stockholm"),
            (-28.1670, 153.5370, "Australia/Brisbane"),
            (-28.1790, 153.5390, "Australia/Sydney"),
            (40.7580, -73.9855, "America/New_York"),
            (30.0, -45.0, "Etc/GMT+3"),
        ] {
            assert_eq!(zone_at(Point::from_degrees(lat, lon)).iana_name(), Some(zone));
        }
    }

    #[test]
    fn the_clock_knows_every_zone_that_the_borders_name() {
        for name in BORDERS.timezonenames() {
            assert!(TimeZone::get(name).is_ok(), "{name}");
        }
    }
}
