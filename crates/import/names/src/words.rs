//! The tokeniser: cuts text into words and *folds* them, which drops case and accents. Names and
//! queries go through the same steps.

use std::ops::Range;

use compact_str::CompactString;
use unicode_normalization::char::{
    canonical_combining_class, decompose_compatible, is_combining_mark,
};

/// A run of letters or of digits, or one character of a script that is written without spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub folded: CompactString,
    /// Its bytes in the text.
    pub source: Range<usize>,
    pub is_number: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum CharClass {
    Letter,
    Digit,
    Alone,
    Gap,
}

/// `St John's Rd 12a` gives `st`, `johns`, `rd`, `12` and `a`; `5th` gives `5`.
pub fn words(text: &str) -> Vec<Word> {
    // A word's letters gather here until the next word starts.
    let mut letters = String::with_capacity(text.len());
    let finish = |words: &mut [Word], letters: &mut String| {
        words.last_mut().into_iter().for_each(|word| word.folded = letters.as_str().into());
        letters.clear();
    };
    let (mut words, mut last) = (Vec::<Word>::new(), CharClass::Gap);
    for (at, original) in text.char_indices() {
        let end = at + original.len_utf8();
        // Most letters just carry a word on.
        if let (CharClass::Letter, Some(word)) = (last, words.last_mut())
            && original.is_ascii_alphabetic()
        {
            letters.push(original.to_ascii_lowercase());
            word.source.end = end;
            continue;
        }
        if is_silent(original, &text[end..]) {
            continue;
        }
        fold(original, &mut |letter| {
            let class = class_of(letter);
            let goes_on = std::mem::replace(&mut last, class) == class && class != CharClass::Alone;
            match words.last_mut() {
                _ if class == CharClass::Gap => return,
                Some(word) if goes_on => word.source.end = end,
                _ => {
                    finish(&mut words, &mut letters);
                    let (folded, is_number) = (CompactString::default(), class == CharClass::Digit);
                    words.push(Word { folded, source: at..end, is_number });
                }
            }
            letters.push(letter);
        });
    }
    finish(&mut words, &mut letters);
    words.dedup_by(|ending, number| {
        let is_ordinal = number.is_number
            && number.source.end == ending.source.start
            && matches!(&*ending.folded, "st" | "nd" | "rd" | "th");
        if is_ordinal {
            number.source.end = ending.source.end;
        }
        is_ordinal
    });
    words
}

/// The words run together, which is the same however a name is spaced or hyphenated.
pub fn joined(words: &[Word]) -> CompactString {
    words.iter().map(|word| &*word.folded).collect()
}

/// Ordinal marks, invisible joiners, and the apostrophe of a possessive.
fn is_silent(letter: char, rest: &str) -> bool {
    match letter {
        'º' | 'ª' | 'ـ' | '\u{ad}' | '\u{200c}' | '\u{200d}' => true,
        '\'' | '’' | '`' | '´' => {
            rest.strip_prefix(['s', 'S']).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        }
        _ => false,
    }
}

fn fold(original: char, emit: &mut impl FnMut(char)) {
    if original.is_ascii() {
        return emit(original.to_ascii_lowercase());
    }
    decompose_compatible(original, |part| {
        // CharClass 0 holds the vowel signs of Indic scripts, which are no mere accents.
        if canonical_combining_class(part) != 0 {
            return;
        }
        for letter in part.to_lowercase() {
            let is_latin = matches!(letter, 'ß'..='\u{2af}' | '\u{1e00}'..='\u{1eff}');
            match letter {
                'ς' => emit('σ'),
                'ة' => emit('ه'),
                'ى' | 'ی' => emit('ي'),
                'ک' => emit('ك'),
                // Letters that Unicode does not take apart (ß, ø, ł, ħ), and other scripts' digits.
                _ if is_latin || letter.is_numeric() && class_of(letter) != CharClass::Alone => {
                    let plain = deunicode::deunicode_char(letter).unwrap_or_default();
                    plain.chars().for_each(|plain| emit(plain.to_ascii_lowercase()));
                }
                _ => emit(letter),
            }
        }
    });
}

fn class_of(letter: char) -> CharClass {
    let is_unspaced = matches!(letter,
        '\u{e00}'..='\u{eff}' // Thai and Lao
        | '\u{1000}'..='\u{109f}' // Burmese
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{3040}'..='\u{30ff}' // kana
        | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' // Han
    );
    match letter {
        '0'..='9' => CharClass::Digit,
        ' ' => CharClass::Gap,
        'a'..='z' => CharClass::Letter,
        _ if !letter.is_alphanumeric() && !is_combining_mark(letter) => CharClass::Gap,
        _ if is_unspaced && !letter.is_numeric() => CharClass::Alone,
        _ => CharClass::Letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_go() {
        for (text, expected) in [
            ("St John’s Rd 12a", "st johns rd 12 a"),
            ("Sant'Ambrogio", "sant ambrogio"),
            ("GROẞE Straße", "grosse strasse"),
            ("Ħal Għaxaq, Łódź", "hal ghaxaq lodz"),
            ("Sa\u{303}o João, nº 5", "sao joao n 5"),
            ("İSTİKLÂL ılıca", "istiklal ilica"),
            ("ΟΔΌΣ οδός", "οδοσ οδοσ"),
            ("Ёлочная", "елочная"),
            ("NW 23rd Ave", "nw 23 ave"),
            ("中山路１２号", "中 山 路 12 号"),
            ("شارع ١٢", "شارع 12"),
            ("महात्मा गांधी", "महातमा गांधी"),
        ] {
            let found: Vec<_> = words(text).into_iter().map(|word| word.folded).collect();
            assert_eq!(found.join(" "), expected);
        }
    }
}
