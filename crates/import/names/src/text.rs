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
