//! Groups selectors into rules, and writes them in the strict grammar of the `opening-hours` crate.
//!
//! The meaning is that of opening_hours.js, the reference implementation, against which
//! `.ci/hours` checks it. It differs only where a reading to the letter cannot be what was meant:
//!
//! - A rule does not erase one just before it that names the same days. `07:00-09:00; 16:00-18:00`
//!   is both.
//! - Rules that only close, such as `Nov-Mar off`, leave the rest of the time open.

use super::selectors::{ALL_DAY, Kind, selector};
use super::tokens::Token::{self, Sign};
use super::tokens::tokens;

#[derive(Default)]
struct Rule {
    /// For each [`Kind`], a list with commas.
    selectors: [String; 7],
    last: Option<Kind>,
    /// Whether a comma comes before it, and not a semicolon.
    is_additional: bool,
    has_comment: bool,
}

impl Rule {
    fn get(&self, kind: Kind) -> &str {
        &self.selectors[kind as usize]
    }

    /// Everything before the times.
    fn days(&self) -> String {
        let join = |parts: &[&str], by| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(by)
        };
        let weeks = self.get(Kind::Weeks);
        let weeks = if weeks.is_empty() { String::new() } else { format!("week {weeks}") };
        let weekdays = join(&[self.get(Kind::Weekdays), self.get(Kind::Holidays)], ",");
        join(&[self.get(Kind::Years), self.get(Kind::Dates), &weeks, &weekdays], " ")
    }

    /// A comment in quotes says what no program can know, unless the rule also has a state.
    fn state(&self) -> &str {
        match self.get(Kind::State) {
            "" if self.has_comment => "unknown",
            "" => "open",
            state => state,
        }
    }

    /// Whether a selector of this kind belongs to the next rule, with or without a comma before it.
    fn ends_before(&self, kind: Kind, after_comma: bool) -> bool {
        let is_day = |kind| matches!(kind, Kind::Weekdays | Kind::Holidays);
        match self.last {
            None => false,
            Some(Kind::State) => true,
            Some(_) if after_comma && self.has_comment => true,
            Some(_) if kind == Kind::State => false,
            Some(last) if last == kind || (is_day(last) && is_day(kind)) => false,
            // `07:00-09:00 Mo-Fr` is one rule in the wrong order, and `Mo 07:00-09:00 PH off` two.
            Some(Kind::Times) => after_comma || !self.days().is_empty(),
            Some(_) => (after_comma && kind < Kind::Times) || !self.get(kind).is_empty(),
        }
    }
}

fn rules(mut rest: &[Token]) -> Option<Vec<Rule>> {
    let (mut rules, mut after_comma) = (vec![Rule::default()], false);
    while let Some(&first) = rest.first() {
        let Some((kind, text)) = selector(&mut rest) else {
            match first {
                Sign(';') => rules.push(Rule::default()),
                Sign(',' | '/') => after_comma = true,
                Sign(':' | '(' | ')') => {}
                Token::Comment => {
                    if after_comma && rules.last()?.last.is_some() {
                        rules.push(Rule { is_additional: true, ..Rule::default() });
                    }
                    rules.last_mut()?.has_comment = true;
                }
                _ => return None,
            }
            rest = &rest[1..];
            continue;
        };
        // `SH Mo-Fr` is the weekdays within the holidays, which the crate cannot express.
        if !after_comma
            && matches!(
                (rules.last()?.last, kind),
                (Some(Kind::Holidays), Kind::Weekdays) | (Some(Kind::Weekdays), Kind::Holidays)
            )
        {
            return None;
        }
        if rules.last()?.ends_before(kind, std::mem::take(&mut after_comma)) {
            rules.push(Rule { is_additional: true, ..Rule::default() });
        }
        let rule = rules.last_mut()?;
        let list = &mut rule.selectors[kind as usize];
        *list = if list.is_empty() { text } else { format!("{list},{text}") };
        rule.last = Some(kind);
    }
    rules.retain(|rule| rule.last.is_some() || rule.has_comment);
    (!rules.is_empty()).then_some(rules)
}

/// The crate loses the hours past midnight of some rules that follow a semicolon. So every rule is
/// written as an additional one, and one that replaces others first closes its days.
fn strict(rules: &[Rule]) -> String {
    let mut written = Vec::new();
    if rules.iter().all(|rule| rule.state() == "off") {
        written.push(format!("{ALL_DAY} open"));
    }
    let mut before: Option<&Rule> = None;
    for rule in rules {
        let (days, times, state) = (rule.days(), rule.get(Kind::Times), rule.state());
        let keeps = |before: &Rule| match before.days() == days {
            true => !times.is_empty() && !before.get(Kind::Times).is_empty(),
            false => days.is_empty(),
        };
        if !rule.is_additional && state != "off" && before.is_some_and(|before| !keeps(before)) {
            written.push(format!("{days} {ALL_DAY} off"));
        }
        written.push(format!("{days} {} {state}", if times.is_empty() { ALL_DAY } else { times }));
        before = Some(rule);
    }
    written.iter().map(|rule| rule.trim_start()).collect::<Vec<_>>().join(", ")
}

/// The text in the strict grammar, cut at each `||`. `None` if it is no condition of time.
pub fn fallbacks(text: &str, is_southern: bool) -> Option<Vec<String>> {
    let tokens = tokens(text, is_southern)?;
    let parts = tokens.split(|&token| token == Sign('|')).filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.map(rules).collect::<Option<_>>()?;
    let says_something = parts.iter().flatten().any(|rule| rule.last.is_some());
    says_something.then(|| parts.iter().map(|rules| strict(rules)).collect())
}

/// Whether the `and` between two times makes a list, as in `Sa and Su`. In `Nov-Apr and Su` both
/// must hold.
pub fn is_list(left: &str, right: &str) -> bool {
    let kinds = |text| {
        let rules = tokens(text, false).and_then(|tokens| rules(&tokens))?;
        let has = |kind| rules.iter().any(|rule| !rule.get(kind).is_empty());
        Some([has(Kind::Dates), has(Kind::Weekdays) || has(Kind::Holidays), has(Kind::Times)])
    };
    kinds(left).zip(kinds(right)).is_some_and(|(left, right)| {
        right.iter().position(|&has| has).is_some_and(|first| left[first])
    })
}
