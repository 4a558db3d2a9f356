//! The periods of the week.

use jiff::civil::DateTime;

/// How many periods there are.
pub const LEVELS: usize = 7;

/// The periods' names, by level.
pub const LEVEL_NAMES: [&str; LEVELS] =
    ["night", "quiet", "shoulder", "morning peak", "day", "evening peak", "weekend day"];

/// The level of a weekday at noon, whose typical load is 1. It stands for the whole working day.
pub const DAY_LEVEL: u8 = 4;

/// The level of each hour, from Monday 00:00.
pub(crate) type Week = [[u8; 24]; 7];

#[rustfmt::skip]
pub(crate) const USUAL_WEEK: Week = {
    //  hour:      0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
    let weekday = [1, 0, 0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 2, 2, 2, 1];
    let friday  = [1, 0, 0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 2, 2, 2, 2];
    let saturday = [2, 1, 1, 0, 0, 0, 0, 0, 1, 1, 2, 6, 6, 6, 6, 6, 6, 6, 6, 6, 2, 2, 2, 2];
    let sunday  = [2, 1, 1, 0, 0, 0, 0, 0, 1, 1, 2, 2, 6, 6, 6, 6, 6, 6, 6, 2, 2, 1, 1, 1];
    [weekday, weekday, weekday, weekday, friday, saturday, sunday]
};

pub(crate) fn level_at(week: &Week, time: DateTime) -> u8 {
    week[time.weekday().to_monday_zero_offset() as usize][time.hour() as usize]
}
