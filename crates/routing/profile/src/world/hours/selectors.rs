//! Reads one selector of the `opening_hours` grammar from tokens, and spells it as the grammar does.
//!
//! Each function takes the tokens that it reads off the front of the slice.

use super::tokens::Token::{self, Clock, FourDigits, Month, Number, Sign, Weekday};
use super::tokens::{DAY_MINUTES, MONTHS, WEEKDAYS, clock};

pub const ALL_DAY: &str = "00:00-24:00";
/// Four digits outside these are a time of day, unless a month follows.
const YEARS: std::ops::RangeInclusive<u32> = 1990..=2100;

/// The kinds of selector, in the order that they have in a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Years,
    Dates,
    Weeks,
    Weekdays,
    Holidays,
    Times,
    State,
}

type Reader = fn(&mut &[Token]) -> Option<String>;

pub fn selector(rest: &mut &[Token]) -> Option<(Kind, String)> {
    let readers: [(Kind, Reader); 7] = [
        (Kind::Dates, dates),
        (Kind::Years, years),
        (Kind::Times, times),
        (Kind::Weeks, weeks),
        (Kind::Weekdays, weekdays),
        (Kind::Holidays, holiday),
        (Kind::State, state),
    ];
    readers.into_iter().find_map(|(kind, read)| Some((kind, attempt(rest, read)?)))
}

/// Leaves the tokens as they were if `read` fails.
fn attempt<T>(rest: &mut &[Token], read: impl FnOnce(&mut &[Token]) -> Option<T>) -> Option<T> {
    let mut ahead = *rest;
    read(&mut ahead).inspect(|_| *rest = ahead)
}

/// Takes `count` tokens, and gives `value`.
fn take<T>(rest: &mut &[Token], count: usize, value: T) -> Option<T> {
    *rest = &rest[count..];
    Some(value)
}

fn skip(rest: &mut &[Token], sign: char) -> bool {
    rest.first() == Some(&Sign(sign)) && take(rest, 1, ()).is_some()
}

fn state(rest: &mut &[Token]) -> Option<String> {
    let [Token::State(state), ..] = **rest else { return None };
    take(rest, 1, state.into())
}

fn years(rest: &mut &[Token]) -> Option<String> {
    match **rest {
        [FourDigits(first), Sign('-'), FourDigits(last), ..] => {
            let is_range = YEARS.contains(&first) && YEARS.contains(&last) && first <= last;
            Some(take(rest, 3, format!("{first}-{last}")).filter(|_| is_range)? + &step(rest))
        }
        [FourDigits(_), Sign('-'), ..] => None,
        [FourDigits(year), Sign('+'), ..] => take(rest, 2, format!("{year}+")),
        [FourDigits(year), ..] => take(rest, 1, year.to_string()),
        _ => None,
    }
}

#[derive(Clone)]
struct Date {
    year: Option<u32>,
    /// `None` for Easter.
    month: Option<usize>,
    /// `15` or `Su[-1]`, with any offset. Empty for a whole month.
    day: String,
}

impl Date {
    /// A whole month starts on its first day and ends on its last, for which 31 stands.
    fn text(&self, whole_month_day: &str) -> String {
        let year = self.year.map(|year| format!("{year} ")).unwrap_or_default();
        let day = if self.day.is_empty() { whole_month_day } else { &self.day };
        match self.month {
            Some(month) => format!("{year}{} {day}", &MONTHS[month][..3]),
            None => format!("{year}easter{}", self.day),
        }
    }
}

/// `Oct Su[-1]` is one date only at either end of a range of days. `ends_days` says that it is at
/// the second.
fn date(rest: &mut &[Token], ends_days: bool) -> Option<Date> {
    let mut year = match **rest {
        [FourDigits(year), Sign('-'), Number(month @ 1..=12), Sign('-'), Number(day), ..] => {
            let month = Some(month as usize - 1);
            return take(rest, 5, Date { year: Some(year), month, day: day.to_string() });
        }
        [FourDigits(year), ..] => take(rest, 1, year),
        _ => None,
    };
    let nth_weekday = attempt(rest, |rest| {
        let [Month(month), Weekday(_), Sign('['), ..] = **rest else { return None };
        *rest = &rest[1..];
        let day = weekdays(rest)?;
        (ends_days || rest.first() == Some(&Sign('-'))).then_some((Some(month), day))
    });
    let (month, mut day) = match **rest {
        _ if nth_weekday.is_some() => nth_weekday,
        [Month(month), Number(day), ..] | [Number(day), Month(month), ..] => {
            take(rest, 2, (Some(month), day.to_string()))
        }
        [Month(month), ..] => take(rest, 1, (Some(month), String::new())),
        [Token::Easter, ..] => take(rest, 1, (None, String::new())),
        _ => None,
    }?;
    // `15 Oct 2026` and `Oct 15, 2026`, but not `Oct 15, 2027 Mar 1` or `Oct 0700-1900`.
    let after_comma = usize::from(rest.first() == Some(&Sign(',')));
    year = year.or_else(|| match rest[after_comma..] {
        [FourDigits(_), Month(_), ..] => None,
        [FourDigits(year), ..] if YEARS.contains(&year) => take(rest, after_comma + 1, year),
        _ => None,
    });
    day += &offset(rest);
    Some(Date { year, month, day })
}

fn offset(rest: &mut &[Token]) -> String {
    let [Sign(sign @ ('+' | '-')), Number(days), Token::Days, ..] = **rest else {
        return String::new();
    };
    *rest = &rest[3..];
    format!(" {sign}{days} days")
}

/// A list of dates and ranges. What one leaves out, a year or a month, is that of the one before.
fn dates(rest: &mut &[Token]) -> Option<String> {
    let after = |before: &Date, is_end: bool, rest: &mut &[Token]| {
        let ends_days = is_end && (before.month.is_none() || !before.day.is_empty());
        attempt(rest, |rest| date(rest, ends_days)).or_else(|| match **rest {
            [Number(day), ..] if before.month.is_some() && !before.day.is_empty() => {
                take(rest, 1, Date { year: None, day: day.to_string(), ..*before })
            }
            _ => None,
        })
    };
    let (mut start, mut ranges) = (date(rest, false)?, Vec::new());
    loop {
        let end = if skip(rest, '-') { after(&start, true, rest)? } else { start.clone() };
        ranges.push(match skip(rest, '+') {
            true => start.text("1") + "+",
            false => format!("{}-{}", start.text("1"), end.text("31")),
        });
        match attempt(rest, |rest| skip(rest, ',').then(|| after(&end, false, rest))?) {
            Some(next) => start = Date { year: next.year.or(end.year).or(start.year), ..next },
            None => return Some(ranges.join(",")),
        }
    }
}

fn step(rest: &mut &[Token]) -> String {
    let [Sign('/'), Number(step), ..] = **rest else { return String::new() };
    *rest = &rest[2..];
    format!("/{step}")
}

fn weeks(rest: &mut &[Token]) -> Option<String> {
    let mut ranges = Vec::new();
    rest.first().filter(|&&first| first == Token::Week)?;
    loop {
        ranges.push(match **rest {
            [Token::Week | Sign(','), Number(first), Sign('-'), Number(last), ..] => {
                take(rest, 4, format!("{first}-{last}"))? + &step(rest)
            }
            [Token::Week | Sign(','), Number(week), ..] => take(rest, 2, week.to_string())?,
            _ => return (!ranges.is_empty()).then(|| ranges.join(",")),
        });
    }
}

fn weekdays(rest: &mut &[Token]) -> Option<String> {
    let name = |day: usize| &WEEKDAYS[day][..2];
    match **rest {
        [Weekday(first), Sign('-'), Weekday(last), ..] => {
            take(rest, 3, format!("{}-{}", name(first), name(last)))
        }
        // `Su[1,-1]` is the first and the last Sunday of a month.
        [Weekday(day), Sign('['), ..] => {
            let count = rest.iter().position(|&token| token == Sign(']'))? + 1;
            let spelt = rest[1..count].iter().map(|token| match token {
                Number(nth) => Some(nth.to_string()),
                Sign(sign) => Some(sign.to_string()),
                _ => None,
            });
            let text = name(day).to_owned() + &spelt.collect::<Option<String>>()?;
            Some(take(rest, count, text)? + &offset(rest))
        }
        [Weekday(day), ..] => take(rest, 1, name(day).into()),
        _ => None,
    }
}

fn holiday(rest: &mut &[Token]) -> Option<String> {
    let [Token::Holiday(kind), ..] = **rest else { return None };
    Some(take(rest, 1, kind.to_owned())? + &offset(rest))
}

fn times(rest: &mut &[Token]) -> Option<String> {
    let span = attempt(rest, |rest| {
        let start = time(rest)?.replace("24:00", "00:00");
        skip(rest, '-').then(|| Some(format!("{start}-{}", time(rest)?)))?
    });
    span.or_else(|| match **rest {
        [Number(24), Sign('/'), Number(7), ..] => take(rest, 3, ALL_DAY.into()),
        [Clock(DAY_MINUTES), ..] => take(rest, 1, ALL_DAY.into()),
        _ => None,
    })
}

fn time(rest: &mut &[Token]) -> Option<String> {
    let spelt = |token| match token {
        Some(Clock(minutes)) => Some(format!("{:02}:{:02}", minutes / 60, minutes % 60)),
        _ => None,
    };
    match **rest {
        [Sign('('), Token::Sun(event), Sign(sign @ ('+' | '-')), by, Sign(')'), ..] if matches!(by, Clock(minutes) if minutes <= 4 * 60) => {
            take(rest, 5, format!("({event}{sign}{})", spelt(Some(by))?))
        }
        [Token::Sun(event), ..] => take(rest, 1, event.into()),
        [Number(hour @ ..=24), ..] => take(rest, 1, spelt(clock(hour, 0))?),
        [FourDigits(digits), ..] => take(rest, 1, spelt(clock(digits / 100, digits % 100))?),
        [token, ..] => take(rest, 1, spelt(Some(token))?),
        [] => None,
    }
}
