//! Splits the value of a conditional tag, such as `no @ (weight>7.5 AND 22:00-06:00); yes @ Su`.

use std::cmp::Ordering;

use crate::vehicle::{Dimension, LONGEST_RIGID_M, Vehicle};
use crate::verdict::Access;
use crate::world::{MAX_CONDITION_BYTES, is_list};

/// Classes of road user. A traveller is in one only if it is among the profile's modes.
const USERS: &str = "agricultural forestry psv bus taxi emergency disabled hgv goods bicycle foot \
    motorcar motorcycle moped mofa motor_vehicle vehicle caravan tourist_bus coach hov \
    military police school_bus horse";

/// A condition with more alternatives than this, once its brackets are multiplied out, is not read.
const MAX_ALTERNATIVES: usize = 64;

/// One of the things that must all hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term<'a> {
    /// A time, or text that nobody can evaluate, which never holds.
    Time(&'a str),
    Size(Comparison),
    /// A reason for the trip, such as `delivery`, and the access that it gives.
    Purpose(Access),
    /// Being this kind of road user.
    User(&'a str),
    /// `occupants>1`, `stay<2 hours`: never true of a lone traveller who passes through.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Above(Dimension, f64),
    Below(Dimension, f64),
    Hazmat,
}

impl Comparison {
    pub fn holds(self, vehicle: &Vehicle) -> bool {
        match self {
            Self::Above(dimension, figure) => vehicle.size(dimension) > figure,
            Self::Below(dimension, figure) => vehicle.size(dimension) < figure,
            Self::Hazmat => vehicle.hazmat,
        }
    }
}

/// Alternatives, each of terms that must all hold.
type Alternatives<'a> = Vec<Vec<Term<'a>>>;

/// Each value with its terms, in order. `None` if the text has another shape.
pub(crate) fn clauses(text: &str) -> Option<Vec<(&str, Vec<Term<'_>>)>> {
    let (mut value, mut rest) =
        text.split_once('@').filter(|_| text.len() <= MAX_CONDITION_BYTES)?;
    let mut clauses = Vec::new();
    loop {
        // An `@` that no condition follows is a slip.
        let has_condition =
            |&at: &usize| !matches!(rest[at + 1..].trim().get(..1), None | Some(";"));
        let (condition, next) = match rest.match_indices('@').map(|at| at.0).find(has_condition) {
            None => (rest, None),
            Some(at) => {
                // The next value may be a list, so a bracket is the surer end of the condition.
                let between = &rest[..at];
                let is_end = |&end: &usize| {
                    between[end..].trim().starts_with([';', ',']) || !between[end..].contains(';')
                };
                let bracket = between.rfind(')').map(|at| at + 1).filter(is_end);
                let end = bracket.or(between.rfind([';', ',']))?;
                let value = between[end..].trim_start_matches([';', ',', ' ']);
                (&between[..end], Some((value, &rest[at + 1..])))
            }
        };
        let alternatives = any_of(condition.trim_end_matches([';', ' ', '@']))?;
        clauses.extend(alternatives.into_iter().map(|terms| (value.trim(), terms)));
        match next {
            Some(next) => (value, rest) = next,
            None => return Some(clauses),
        }
    }
}

/// `AND` binds tighter than `OR`, and brackets tighter than both.
fn any_of(text: &str) -> Option<Alternatives<'_>> {
    let parts = split(bare(text), &[" or "], |_, _| true).into_iter().map(all_of);
    Some(parts.collect::<Option<Vec<_>>>()?.concat())
}

fn all_of(text: &str) -> Option<Alternatives<'_>> {
    let parts = split(text, &[" and ", " && ", " & "], |left, right| !is_list(left, right));
    let mut all = vec![Vec::new()];
    for part in parts {
        let options = if bare(part) == part.trim() { listed(part.trim()) } else { any_of(part)? };
        let joined =
            |terms: &Vec<_>| Vec::from_iter(options.iter().map(|o| [&terms[..], o].concat()));
        all = all.iter().flat_map(joined).collect();
        if all.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(all)
}

/// Any one of a list such as `delivery; weight<7.5; Su` will do. A list of times is one time.
fn listed(text: &str) -> Alternatives<'_> {
    let is_time = |text: &str| matches!(term(text)[..], [Term::Time(_)]);
    let by_semicolons = split(text, &[";"], |left, right| !(is_time(left) && is_time(right)));
    let items = by_semicolons.into_iter().flat_map(|item| match words(item).any(is_time) {
        true => vec![item.trim()],
        false => words(item).collect(),
    });
    items.map(term).collect()
}

/// Cuts at each of `separators` outside brackets, in either case, where `cuts` holds of the text
/// since the last cut and that up to the next separator.
fn split<'a>(
    text: &'a str,
    separators: &[&str],
    cuts: impl Fn(&str, &str) -> bool,
) -> Vec<&'a str> {
    let (lower, mut depth, mut places) = (text.to_ascii_lowercase(), 0, Vec::new());
    for (at, letter) in lower.char_indices() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        let found = separators.iter().find(|separator| lower[at..].starts_with(**separator));
        if depth <= 0 && places.last().is_none_or(|&(_, end)| end <= at) {
            places.extend(found.map(|separator| (at, at + separator.len())));
        }
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    for (index, &(at, end)) in places.iter().enumerate() {
        let next = places.get(index + 1).map_or(text.len(), |place| place.0);
        if cuts(text[start..at].trim(), text[end..next].trim()) {
            parts.push(&text[start..at]);
            start = end;
        }
    }
    parts.push(&text[start..]);
    parts
}

/// Without the brackets round the whole, or one at either end that lacks its partner.
fn bare(text: &str) -> &str {
    let text = text.trim();
    let mut depth = 0;
    let first_closed = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0
    });
    let inner = match (text.strip_prefix('('), first_closed) {
        (Some(inner), None) => Some(inner),
        (Some(inner), Some(at)) if at + 1 == text.len() => inner.strip_suffix(')'),
        // `(sunset-01:00)-(sunrise+01:00)` is not in one pair.
        _ => {
            text.strip_suffix(')').filter(|_| text.matches(')').count() > text.matches('(').count())
        }
    };
    inner.map_or(text, str::trim)
}

pub(crate) fn is_user(word: &str) -> bool {
    USERS.split(' ').any(|user| user == word)
}

pub(crate) fn purpose(word: &str) -> Option<Access> {
    match word {
        "destination" | "delivery" | "customers" | "customer" | "access" | "loading" => {
            Some(Access::Destination)
        }
        "private" | "permit" | "permit_holder" | "residents" => Some(Access::Private),
        _ => None,
    }
}

pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split([';', ',']).map(str::trim)
}

/// No term at all for what always holds.
fn term(text: &str) -> Vec<Term<'_>> {
    vec![match text {
        _ if text.contains(['<', '>', '=', '≤', '≥']) => {
            return comparison(text).unwrap_or_else(|| vec![Term::Time(text)]);
        }
        _ if text.starts_with("hazmat") => Term::Size(Comparison::Hazmat),
        "trailer" | "articulated" | "hgv_articulated" => {
            Term::Size(Comparison::Above(Dimension::Length, LONGEST_RIGID_M))
        }
        _ if is_user(text) => Term::User(text),
        _ => purpose(text).map_or(Term::Time(text), Term::Purpose),
    }]
}

fn comparison(text: &str) -> Option<Vec<Term<'static>>> {
    let is_sign = |letter| matches!(letter, '<' | '>' | '=' | '≤' | '≥');
    let (name, rest) = text.split_at(text.find(is_sign)?);
    let (sign, figure) = rest.split_at(rest.find(|letter| !is_sign(letter))?);
    let (is_less, is_more) = (sign.contains(['<', '≤']), sign.contains(['>', '≥']));
    let is_equal = sign.contains(['=', '≤', '≥']);
    match name.trim().to_ascii_lowercase().as_str() {
        "stay" => Some(vec![Term::Never]),
        "occupants" => {
            let holds = match 1.cmp(&figure.trim().parse::<u32>().ok()?) {
                Ordering::Less => is_less,
                Ordering::Equal => is_equal,
                Ordering::Greater => is_more,
            };
            Some(if holds { Vec::new() } else { vec![Term::Never] })
        }
        name => {
            let dimension = Dimension::named(name).filter(|_| !figure.contains([';', '|']))?;
            let (figure, margin) = (dimension.read(figure)?, if is_equal { 1e-9 } else { -1e-9 });
            let above = (!is_less).then_some(Comparison::Above(dimension, figure - margin));
            let below = (!is_more).then_some(Comparison::Below(dimension, figure + margin));
            Some(above.into_iter().chain(below).map(Term::Size).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_split_at_the_right_semicolons() {
        let times = |text| {
            let clauses = clauses(text).unwrap_or_default().into_iter();
            clauses.map(|(value, terms)| format!("{value}:{terms:?}")).collect::<String>()
        };
        let table = [
            ("no@Nov-Apr", r#"no:[Time("Nov-Apr")]"#),
            ("no @ (Mo; Tu); a;b @ Su", r#"no:[Time("Mo; Tu")]a;b:[Time("Su")]"#),
            ("no @ Mo; Tu; yes @ Su;", r#"no:[Time("Mo; Tu")]yes:[Time("Su")]"#),
            ("yes @ (Mo) AND (delivery)", r#"yes:[Time("Mo"), Purpose(Destination)]"#),
            ("no @ (Mo OR bus, taxi)", r#"no:[Time("Mo")]no:[User("bus")]no:[User("taxi")]"#),
            (
                "no @ (hgv AND (Sa OR Su))",
                r#"no:[User("hgv"), Time("Sa")]no:[User("hgv"), Time("Su")]"#,
            ),
            (
                "no @ ((Sa OR Su) AND hgv)",
                r#"no:[Time("Sa"), User("hgv")]no:[Time("Su"), User("hgv")]"#,
            ),
            ("no @ (Sa OR Su AND hgv)", r#"no:[Time("Sa")]no:[Time("Su"), User("hgv")]"#),
            ("no @ (Mo) AND hgv; yes @ Su", r#"no:[Time("Mo"), User("hgv")]yes:[Time("Su")]"#),
            ("no @ (Sa and Su AND Nov-Apr)", r#"no:[Time("Sa and Su"), Time("Nov-Apr")]"#),
            ("yes @ (delivery; Mo; Tu)", r#"yes:[Purpose(Destination)]yes:[Time("Mo; Tu")]"#),
            (
                "no @ (Mo); yes @ bus @; yes @ Su",
                r#"no:[Time("Mo")]yes:[User("bus")]yes:[Time("Su")]"#,
            ),
            ("no @ (Mo", r#"no:[Time("Mo")]"#),
            ("no @ (occupants<2); yes @ occupants>=2", "no:[]yes:[Never]"),
            ("no @ (dusk-01:00)-(dawn+01:00)", r#"no:[Time("(dusk-01:00)-(dawn+01:00)")]"#),
            ("no", ""),
            ("@a@b", ""),
        ];
        for (text, expected) in table {
            assert_eq!(times(text), expected, "{text}");
        }
    }
}
