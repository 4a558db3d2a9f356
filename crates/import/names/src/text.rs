//! Which texts are searched for.

use route_graph::Error;

use crate::query::WordSet;
use crate::words::words;

const MOST_CHARACTERS: usize = 300;
const MOST_WORDS: usize = WordSet::BITS as usize;

/// Refuses a text that is blank or past the limits.
pub fn check_text(text: &str) -> Result<(), Error> {
    if text.chars().nth(MOST_CHARACTERS).is_some() || words(text).len() > MOST_WORDS {
        return Err(Error::usage(format_args!(
            "a text to search for has at most {MOST_CHARACTERS} characters and {MOST_WORDS} words"
        )));
    }
    match text.trim() {
        "" => Err(Error::usage("the text to search for is empty")),
        _ => Ok(()),
    }
}

/// Whether a place is given by name, and not by coordinates, be they right or mistyped.
pub fn is_text(place: &str) -> bool {
    let place = place.trim();
    let is_digit = |c: char| c.is_ascii_digit();
    let letters = place.chars().filter(|c| c.is_alphabetic() && *c != 'º');
    let is_compass = |letter: char| "NSEWnsew".contains(letter);
    let numbers = place.split(|c| !is_digit(c)).filter(|digits| !digits.is_empty()).count();
    let has_decimals = |count: usize| {
        place.match_indices('.').any(|(at, _)| {
            place[..at].ends_with(is_digit)
                && place[at + 1..].chars().take_while(|&c| is_digit(c)).count() >= count
        })
    };
    let looks_like_coordinates = place.is_empty()
        || place.get(..4).is_some_and(|scheme| scheme.eq_ignore_ascii_case("geo:"))
        || place.contains(',') && place.split(',').all(|part| part.trim().parse::<f64>().is_ok())
        || numbers > 0 && letters.clone().all(is_compass)
        || has_decimals(2)
        || (numbers > 1 || has_decimals(1)) && letters.map(char::len_utf8).sum::<usize>() <= 2;
    !looks_like_coordinates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistyped_coordinates_are_not_searched_for() {
        let coordinates = "60.17,24.94|60.17|60|60.17,24.94x|6O.17,24.94|60x,24|nan,1|1,2,3||\
            60°10'12\"N 24°56'24\"E|1°61'N 2E|geo:here|lat 60.17 lon 24.94|91,0|60.1,a|60º N 24º E";
        for place in coordinates.split('|') {
            assert!(!is_text(place), "{place}");
        }
        let names = "Esplanadi|Ness|12 High St|Via 1° Maggio 4|A48|NP19 9BZ|Hauptstr.5|中山路12号|\
            Carretera de Soller km 7.5|5th & Main|Nan";
        for place in names.split('|') {
            assert!(is_text(place), "{place}");
        }
    }
}
