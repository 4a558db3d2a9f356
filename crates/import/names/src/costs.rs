//! What each flaw of a match costs, in hundredths of a typing error. The cheapest match wins.
//!
//! Their order matters more than their size. A street whose house number is not mapped beats
//! another street that has the number, and no nearness outweighs a typing error.

pub type Cost = i32;

/// `Rd` for `Road`, `Muenchen` for `München`, or other spacing.
pub const OTHER_FORM: Cost = 4;
/// A name in another language, or an old or unofficial one.
pub const OTHER_NAME: Cost = 6;
pub const OTHER_ORDER: Cost = 8;
/// `5` for `3-7`.
pub const NUMBER_AMONG: Cost = 8;
/// A town in the postal address says less than the district that the label gives.
pub const POSTAL_TOWN: Cost = 8;
/// A town that is merely within reach, and as much again at the edge of its reach.
pub const NEARBY_TOWN: Cost = 16;
/// `de` or `the`, typed but not in the name.
pub const EXTRA_PARTICLE: Cost = 20;
/// One that is shaped like the others there, but that the map lacks.
pub const UNKNOWN_POSTCODE: Cost = 40;
/// Less than any missing word, so that `Mill Street` is not taken for `Mill Street North`.
pub const MISSING_NUMBER: Cost = 28;
/// `G.` for `Giuseppe`.
pub const INITIAL: Cost = 30;
/// `Street` or `the`, in the name but not typed.
pub const MISSING_GENERIC_WORD: Cost = 35;
/// `Street` for `Road`, besides the missing word.
pub const OTHER_KIND: Cost = 70;
/// The same, with the missing word, where the number and the postcode agree on the house.
pub const OTHER_KIND_AT_POSTCODE: Cost = 20;
pub const UNFINISHED: Cost = 65;
pub const MISSING_WORD: Cost = 75;
pub const TYPING_ERROR: Cost = 100;
/// Each word of a flat, a note or a country's name.
pub const ASIDE: Cost = 12;
/// Each word that nothing accounts for, such as an addressee's.
pub const IGNORED_WORD: Cost = 120;

/// Matches whose texts and importance differ by no more than this fit equally.
pub const MARGIN: Cost = 5;

/// Grows to 64 far away, and is half of that at 5 km.
pub fn remoteness(away_m: f64) -> f64 {
    64.0 * away_m / (away_m + 5000.0)
}
