//! Whether the dates of a column have the day or the month first.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::str::FromStr;

use jiff::civil::Date;
use route_graph::Error;

use crate::cells::excerpt;
use crate::spelling;

/// A year of two digits is of the last century from this one on, as in POSIX.
const FIRST_OLD_YEAR: i16 = 69;

/// How to read a date such as `03/07/2026`. It parses from `dmy` and `mdy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// It is 3 July.
    DayFirst,
    /// It is 7 March.
    MonthFirst,
}

impl DateOrder {
    const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    fn part(self) -> &'static str {
        ["day", "month"][self as usize]
    }
}

impl FromStr for DateOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "dmy" => Ok(Self::DayFirst),
            "mdy" => Ok(Self::MonthFirst),
            _ => Err(Error::usage("the option `date_order` is dmy or mdy")),
        }
    }
}

/// A date of three numbers that ends with its year.
struct Written {
    /// Where it stands in its cell.
    at: Range<usize>,
    numbers: [i16; 3],
    has_century: bool,
    has_dots: bool,
}

impl Written {
    fn find(cell: &[u8]) -> Option<Self> {
        let start = cell.iter().position(u8::is_ascii_digit)?;
        let number = |rest: &mut &[u8], lengths: [usize; 2]| {
            let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let digits = rest.split_off(..length).filter(|_| lengths.contains(&length))?;
            Some((digits.iter().fold(0, |sum, digit| 10 * sum + i16::from(digit - b'0')), length))
        };
        let rest = &mut &cell[start..];
        let (first, _) = number(rest, [1, 2])?;
        let mark = rest.first().copied().filter(|mark| b"./-".contains(mark))?;
        let mut next = |lengths| {
            *rest = rest.strip_prefix(&[mark])?.trim_ascii_start();
            number(rest, lengths)
        };
        let ((second, _), (year, digits)) = (next([1, 2])?, next([2, 4])?);
        let century = if digits == 4 { 0 } else { 1900 + 100 * i16::from(year < FIRST_OLD_YEAR) };
        Some(Self {
            at: start..cell.len() - rest.len(),
            numbers: [first, second, century + year],
            has_century: digits == 4,
            has_dots: mark == b'.',
        })
    }

    fn read(&self, order: DateOrder) -> Option<Date> {
        let [first, second, year] = self.numbers;
        let (day, month) =
            if order == DateOrder::DayFirst { (first, second) } else { (second, first) };
        Date::new(year, month as i8, day as i8).ok()
    }

    /// The order, if only one gives a day of the calendar.
    fn shows(&self) -> Option<DateOrder> {
        match DateOrder::BOTH.map(|order| self.read(order).filter(|_| self.has_century)) {
            [Some(_), None] => Some(DateOrder::DayFirst),
            [None, Some(_)] => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    fn is_ambiguous(&self) -> bool {
        matches!(DateOrder::BOTH.map(|order| self.read(order)), [Some(a), Some(b)] if a != b)
    }
}

/// What is known of a column's dates.
#[derive(Clone, Debug, Default)]
pub struct Dates {
    given: Option<DateOrder>,
    /// For each order, whether a date can be read in no other.
    shown: [bool; 2],
    /// The order in which ambiguous dates have been read.
    relied_on: Cell<Option<DateOrder>>,
}

/// How much a date needs the rest of its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Doubt {
    #[default]
    None,
    /// With dots it is day first, unless the column shows otherwise.
    Slight,
    Real,
}

impl Dates {
    pub fn of<'c>(given: Option<DateOrder>, column: impl IntoIterator<Item = &'c [u8]>) -> Self {
        let mut dates = Self { given, ..Self::default() };
        column.into_iter().for_each(|cell| dates.observe(cell));
        dates
    }

    pub fn observe(&mut self, cell: &[u8]) {
        if let Some(order) = Written::find(cell).and_then(|date| date.shows()) {
            self.shown[order as usize] = true;
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.given.is_none() && self.shown == [false; 2]
    }

    pub(crate) fn doubt(&self, cell: &[u8]) -> Doubt {
        match Written::find(cell).filter(|date| date.has_century && date.is_ambiguous()) {
            Some(date) if self.is_open() && date.has_dots => Doubt::Slight,
            Some(_) if self.is_open() => Doubt::Real,
            _ => Doubt::None,
        }
    }

    /// The cell, with its date written year first.
    pub fn in_iso<'c>(&self, cell: &'c [u8]) -> Result<Cow<'c, [u8]>, String> {
        let Some(date) = Written::find(cell) else { return Ok(cell.into()) };
        let day = self.read(&date, &cell[date.at.clone()]);
        let day = day.map_err(|cause| format!("{}: {cause}", excerpt(cell)))?.to_string();
        Ok([&cell[..date.at.start], day.as_bytes(), &cell[date.at.end..]].concat().into())
    }

    fn read(&self, date: &Written, text: &[u8]) -> Result<Date, String> {
        let alone = || spelling::date(&String::from_utf8_lossy(text));
        let unsettled = || alone().map_err(|cause| cause + ", or give the option `date_order`");
        let order = match (self.given, date.shows().zip(self.relied_on.get())) {
            (Some(given), _) => given,
            (_, Some((own, taken))) if own != taken => {
                let [own, taken] = [own, taken].map(DateOrder::part);
                return Err(format!(
                    "it has the {own} first, but earlier dates were read with the {taken} first; \
                     write all in one way, or give the option `date_order`"
                ));
            }
            _ if !date.has_century => return unsettled(),
            _ if !date.is_ambiguous() => return alone(),
            _ => {
                let order = match self.shown {
                    [false, true] => DateOrder::MonthFirst,
                    [is_shown, false] if is_shown || date.has_dots => DateOrder::DayFirst,
                    _ => return unsettled(),
                };
                self.relied_on.set(Some(order));
                order
            }
        };
        let no_day = || format!("with the {} first, the calendar has no such day", order.part());
        date.read(order).ok_or_else(no_day)
    }
}
