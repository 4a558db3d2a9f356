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
