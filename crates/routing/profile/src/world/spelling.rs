//! Puts times as mappers write them into the `opening_hours` grammar.

const DAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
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

/// Each season's months in the north and in the south.
const SEASONS: [(&str, [&str; 2]); 5] = [
    ("winter", ["Dec-Mar", "Jun-Sep"]),
    ("spring", ["Mar-May", "Sep-Nov"]),
    ("summer", ["Jun-Sep", "Dec-Mar"]),
    ("autumn", ["Sep-Nov", "Mar-May"]),
    ("fall", ["Sep-Nov", "Mar-May"]),
];

pub(crate) fn standard(text: &str, is_southern: bool) -> String {
    let text = text.replace(['–', '—'], "-");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" - ", "-");
    let mut rules: Vec<String> = Vec::new();
    for rule in text.split(';').map(str::trim).filter(|rule| !rule.is_empty()) {
        let rule = words(&dates(rule), is_southern);
        // By the grammar a rule replaces an earlier one for the same days. Mappers mean both.
        match rules.last_mut() {
            Some(last)
                if days_of(&rule).is_some_and(|d| d.is_empty() || Some(d) == days_of(last)) =>
            {
                *last += &format!(",{}", &rule[days_of(&rule).unwrap_or_default().len()..]);
            }
            _ => rules.push(rule),
        }
    }
    rules.join("; ")
}

/// What comes before the clock times of a rule that ends in some.
fn days_of(rule: &str) -> Option<&str> {
    let before_hour = rule[..rule.find(':')?].trim_end_matches(|c: char| c.is_ascii_digit());
    rule.ends_with(|c: char| c.is_ascii_digit()).then_some(before_hour)
}

/// Shortens the names of days and months, and turns seasons into months.
fn words(mut rest: &str, is_southern: bool) -> String {
    let mut done = String::new();
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (before, from_word) = rest.split_at(start);
        let word;
        (word, rest) = from_word
            .split_at(from_word.find(|c: char| !c.is_alphabetic()).unwrap_or(from_word.len()));
        let lower = word.to_lowercase();
        let among = |names: &[&str], length| {
            let is_name =
                lower.len() >= length && names.iter().any(|name| name.starts_with(&lower));
            is_name.then(|| &lower[..length])
        };
        let season = SEASONS.iter().find(|season| season.0 == lower);
        let day = among(&DAYS, 2);
        done += before;
        // `Mo-Fr 08:00-18:00,Sa 08:00-12:00` lacks the space that starts a rule.
        if day.is_some() && before.ends_with(',') && before.contains(':') {
            done.push(' ');
        }
        let months = season.map(|season| season.1[usize::from(is_southern)]);
        done += months.or(day).or(among(&MONTHS, 3)).unwrap_or(word);
    }
    done + rest
}

/// Rewrites a range of `2026-06-01` or of `1 Jun`.
fn dates(rule: &str) -> String {
    let month = |number: &str| MONTHS.get(number.parse::<usize>().ok()?.checked_sub(1)?);
    let is_day = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
    let is_word = |text: &str| text.chars().all(char::is_alphabetic);
    let date = |parts: &[&str]| match *parts {
        [year, number, day] if year.len() == 4 && is_day(day) => {
            Some(format!("{year} {} {day}", month(number)?))
        }
        [day, name] if is_day(day) && is_word(name) => Some(format!("{name} {day}")),
        _ => None,
    };
    let parts: Vec<_> = rule.split(['-', ' ']).collect();
    let (from, to) = parts.split_at(parts.len() / 2);
    let range = date(from).zip(date(to)).map(|(from, to)| format!("{from}-{to}"));
    range.or_else(|| date(&parts)).unwrap_or_else(|| rule.into())
}
