//! Splits the value of a conditional tag, such as `no @ (weight>7.5 AND 22:00-06:00); yes @ Su`.

use crate::vehicle::{Dimension, Vehicle};
use crate::verdict::Access;

/// Classes of road user. A traveller is in one only if it is among the profile's modes.
const USERS: &str = "agricultural forestry psv bus taxi emergency disabled hgv goods bicycle foot \
    motorcar motorcycle moped mofa motor_vehicle vehicle trailer caravan tourist_bus coach hov \
    military police school_bus horse";

/// One of the things that must all hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term<'a> {
    /// A time, or text that nobody can evaluate, which never holds.
    Time(&'a str),
    Size(Comparison),
    /// A reason for the trip, such as `delivery`, and the access that it gives.
    Purpose(Access),
    /// Being one of these, separated by `;` or `,`.
    Users(&'a str),
    /// `occupants>1`, `stay<2 hours`: never true of one traveller who passes through.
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

/// Each value with its terms, in order. `None` if the text has another shape.
pub(crate) fn clauses(text: &str) -> Option<Vec<(&str, Vec<Term<'_>>)>> {
    let (mut value, mut rest) = text.split_once('@')?;
    let mut clauses = Vec::new();
    loop {
        // A condition runs to the last `;` before the next `@`, or to its closing bracket.
        let (condition, next) = match rest.split_once('@') {
            None => (rest, None),
            Some((between, after)) => {
                let end = between.rfind(')').map(|at| at + 1).or(between.rfind([';', ',']))?;
                (&between[..end], Some((between[end..].trim_start_matches([';', ',', ' ']), after)))
            }
        };
        let condition = bare(condition.trim_end_matches([';', ' ']));
        for alternative in split(condition, &[" OR ", " or "]) {
            let terms = split(bare(alternative), &[" AND ", " and ", " & ", " && "]);
            clauses.push((value.trim(), terms.into_iter().map(|text| term(bare(text))).collect()));
        }
        match next {
            Some(next) => (value, rest) = next,
            None => return Some(clauses),
        }
    }
}

fn split<'a>(text: &'a str, separators: &[&'static str]) -> Vec<&'a str> {
    let cut =
        |parts: Vec<&'a str>, &by: &&'static str| parts.iter().flat_map(|p| p.split(by)).collect();
    separators.iter().fold(vec![text], cut)
}

/// Without the brackets round the whole, or those that splitting has left unpaired.
fn bare(text: &str) -> &str {
    let text = text.trim();
    let surplus = text.matches('(').count().cmp(&text.matches(')').count());
    let inner = match surplus {
        std::cmp::Ordering::Greater => text.strip_prefix('('),
        std::cmp::Ordering::Less => text.strip_suffix(')'),
        // `(sunset-01:00)-(sunrise+01:00)` is not in one pair.
        std::cmp::Ordering::Equal => (text.strip_prefix('(').and_then(|t| t.strip_suffix(')')))
            .filter(|inner| inner.find('(') <= inner.find(')')),
    };
    inner.map_or(text, str::trim)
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

fn term(text: &str) -> Term<'_> {
    if let Some(at) = text.find(['<', '>']) {
        let (name, figure) = (text[..at].trim(), &text[at + 1..]);
        let margin = if figure.starts_with('=') { 1e-9 } else { -1e-9 };
        let dimension = Dimension::named(&name.to_ascii_lowercase());
        return match dimension.and_then(|d| Some((d, d.read(figure.trim_start_matches('='))?))) {
            Some((d, figure)) if text[at..].starts_with('>') => {
                Term::Size(Comparison::Above(d, figure - margin))
            }
            Some((d, figure)) => Term::Size(Comparison::Below(d, figure + margin)),
            None if matches!(name, "occupants" | "stay") => Term::Never,
            None => Term::Time(text),
        };
    }
    let is_known =
        |word: &str| purpose(word).is_some() || USERS.split(' ').any(|user| user == word);
    match words(text).filter_map(purpose).min() {
        _ if text.starts_with("hazmat") => Term::Size(Comparison::Hazmat),
        _ if !words(text).all(is_known) => Term::Time(text),
        Some(access) => Term::Purpose(access),
        None => Term::Users(text),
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
            ("no @ (Mo OR bus, taxi)", r#"no:[Time("Mo")]no:[Users("bus, taxi")]"#),
            ("no @ (dusk-01:00)-(dawn+01:00)", r#"no:[Time("(dusk-01:00)-(dawn+01:00)")]"#),
            ("no", ""),
            ("@@", ""),
        ];
        for (text, expected) in table {
            assert_eq!(times(text), expected, "{text}");
        }
    }
}
