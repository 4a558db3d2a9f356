//! Figures and names, as every message and format shows them.

/// The credit that the Open Database License asks for wherever map data is shown.
pub const ATTRIBUTION: &str =
    "© OpenStreetMap contributors, ODbL 1.0 (https://www.openstreetmap.org/copyright)";

/// Text from a map, with nothing left in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text that stays text in XML, which has no way to write most control characters.
pub fn xml_text(text: &str) -> String {
    let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(unwritable, "\u{fffd}")).into_owned()
}

/// Such as `850 m` or `2.4 km`.
pub fn distance_text(metres: f64) -> String {
    match metres.round() {
        ..1000.0 => format!("{metres:.0} m"),
        ..100_000.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}

/// Such as `40 s` or `1 h 5 min`.
pub fn duration_text(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round() as u64;
    match minutes {
        _ if seconds.round() < 60.0 => format!("{seconds:.0} s"),
        ..60 => format!("{minutes} min"),
        _ => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
