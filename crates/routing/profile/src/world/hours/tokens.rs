//! Splits a condition of time into tokens, forgiving the ways in which mappers spell them.

pub const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
pub const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
pub const DAY_MINUTES: u32 = 24 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// One or two digits: a day, a week or an hour.
    Number(u32),
    /// A year, or a time such as `0730`.
    FourDigits(u32),
    /// Minutes after midnight.
    Clock(u32),
    /// From 0 for Monday.
    Weekday(usize),
    /// From 0 for January.
    Month(usize),
    /// `PH` or `SH`.
    Holiday(&'static str),
    /// `sunrise` and its like.
    Sun(&'static str),
    /// `open`, `off` or `unknown`.
    State(&'static str),
    Easter,
    Week,
    /// The unit of an offset, as in `PH +1 day`.
    Days,
    /// Text in quotes.
    Comment,
    Sign(char),
}

use Token::{Clock, FourDigits, Month, Number, Sign, Weekday};

/// `None` if the text has a word or a number that is no part of a time.
pub fn tokens(text: &str, is_southern: bool) -> Option<Vec<Token>> {
    let (text, mut all) = (text.to_lowercase(), Vec::new());
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let token;
        if first.is_ascii_digit() {
            (token, rest) = leading(rest, |c| c.is_ascii_digit() || c == ':' || c == '.');
            push_number(token, &mut all)?;
            let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| rest.strip_prefix(end));
            rest = ordinal.unwrap_or(rest);
        } else if first.is_alphabetic() {
            (token, rest) = leading(rest, char::is_alphabetic);
            rest = rest.trim_start_matches('.');
            // The minutes of `7h30`.
            let (digits, after) = leading(rest, |c| c.is_ascii_digit());
            match (token, &all[..]) {
                ("h", &[.., Number(hour)]) if digits.len() == 2 => {
                    (*all.last_mut()?, rest) = (clock(hour, digits.parse().ok()?)?, after);
                }
                _ => push_word(token, is_southern, &mut all)?,
            }
        } else if first == '"' {
            rest = rest[1..].split_once('"')?.1;
            all.push(Token::Comment);
        } else {
            rest = &rest[first.len_utf8()..];
            all.push(Sign(match first {
                '–' | '—' | '−' | '~' => '-',
                '&' => ',',
                other => other,
            }));
        }
        rest = rest.trim_start();
    }
    Some(all)
}

fn leading(text: &str, is_part: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()))
}

pub fn clock(hour: u32, minute: u32) -> Option<Token> {
    (hour <= 48 && minute < 60).then(|| Clock(hour * 60 + minute))
}

fn push_number(text: &str, all: &mut Vec<Token>) -> Option<()> {
    let text = text.trim_end_matches(':');
    let parts = text.trim_end_matches('.').split([':', '.']).map(|part| part.parse().ok());
    let month = |number: u32| (1..=12).contains(&number).then(|| Month(number as usize - 1));
    match parts.collect::<Option<Vec<u32>>>()?[..] {
        [number] if text.len() == 4 => all.push(FourDigits(number)),
        [number] if number < 100 => all.push(Number(number)),
        [hour, minute] | [hour, minute, _] if text.contains(':') => all.push(clock(hour, minute)?),
        [day, number, year] if year > 1900 => {
            all.extend([Number(day), month(number)?, FourDigits(year)]);
        }
        [day, number] if text.ends_with('.') => all.extend([Number(day), month(number)?]),
        // `7.30` is a time, but `1.11` may be a date.
        [hour, minute] if minute % 15 == 0 => all.push(clock(hour, minute)?),
        _ => return None,
    }
    Some(())
}

fn push_word(word: &str, is_southern: bool, all: &mut Vec<Token>) -> Option<()> {
    let season = |first: usize, last: usize| {
        let [first, last] = [first, last].map(|m| Month((m + 6 * usize::from(is_southern)) % 12));
        vec![first, Sign('-'), last]
    };
    let among = |names: &[&str], least| {
        names.iter().position(|name| word.len() >= least && name.starts_with(word))
    };
    let tokens = match word {
        "am" | "pm" => return to_24_hours(word == "pm", all),
        "h" | "hr" | "hrs" | "hours" | "uhr" => match all.pop()? {
            Number(hour) => vec![clock(hour, 0)?],
            other => vec![other],
        },
        "from" | "von" => vec![],
        "to" | "till" | "until" | "through" | "bis" => vec![Sign('-')],
        "and" | "und" => vec![Sign(',')],
        "noon" => vec![Clock(DAY_MINUTES / 2)],
        "midnight" => vec![Clock(0)],
        "daily" => vec![Weekday(0), Sign('-'), Weekday(6)],
        "weekdays" => vec![Weekday(0), Sign('-'), Weekday(4)],
        "weekend" | "weekends" => vec![Weekday(5), Sign('-'), Weekday(6)],
        "winter" => season(11, 2),
        "spring" => season(2, 4),
        "summer" => season(5, 8),
        "autumn" | "fall" => season(8, 10),
        _ => vec![match word {
            "ph" | "holidays" => Token::Holiday("PH"),
            "sh" => Token::Holiday("SH"),
            "dawn" => Token::Sun("dawn"),
            "sunrise" => Token::Sun("sunrise"),
            "sunset" => Token::Sun("sunset"),
            "dusk" => Token::Sun("dusk"),
            "open" => Token::State("open"),
            "off" | "closed" => Token::State("off"),
            "unknown" => Token::State("unknown"),
            "easter" => Token::Easter,
            "week" => Token::Week,
            "day" | "days" => Token::Days,
            // German, in which many conditions are written.
            "di" => Weekday(1),
            "mi" => Weekday(2),
            "do" => Weekday(3),
            "so" => Weekday(6),
            "mär" | "märz" => Month(2),
            "mai" => Month(4),
            "okt" => Month(9),
            "dez" => Month(11),
            _ => among(&WEEKDAYS, 2).map(Weekday).or_else(|| among(&MONTHS, 3).map(Month))?,
        }],
    };
    all.extend(tokens);
    Some(())
}

/// Applies `am` or `pm` to the last token. In `4-6pm` it applies to both hours.
fn to_24_hours(is_pm: bool, all: &mut Vec<Token>) -> Option<()> {
    let minutes = match all.pop()? {
        Number(hour) => hour * 60,
        Clock(minutes) => minutes,
        _ => return None,
    };
    let noon = DAY_MINUTES / 2;
    let shift = noon * u32::from(is_pm);
    if let [.., start @ Number(_), Sign('-')] = &mut all[..]
        && let Number(hour) = *start
        && hour * 60 < minutes % noon
    {
        *start = Clock(hour * 60 + shift);
    }
    all.push(Clock(minutes % noon + shift));
    Some(())
}
