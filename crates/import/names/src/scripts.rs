//! Other spellings of a name: in Latin letters, and with other numerals.

/// Serbian's Latin alphabet, without its accents.
const SERBIAN: &str = "ђdj ћc џdz љlj њnj јj жz чc шs цc хh";
/// Russian, Ukrainian and Bulgarian as signs and passports spell them.
const EAST_SLAVIC: &str = "йy ыy яya юyu ёe эe щshch ъ ь єye їyi";
const GREEK: &str = "ηi ήi υy ύy βv χch φf θth ξx ψps ωo ώo κk";

/// The ways in which a name in another alphabet is written in Latin letters. There are none for
/// scripts whose sounds cannot be told letter by letter, such as Han and Arabic.
pub fn in_latin(name: &str) -> Vec<String> {
    if name.is_ascii() {
        return Vec::new();
    }
    let has = |script: std::ops::RangeInclusive<char>| name.chars().any(|c| script.contains(&c));
    let tables: &[&str] = if has('\u{400}'..='\u{4ff}') {
        let uses = |letters: &str| name.to_lowercase().contains(|c| letters.contains(c));
        match (uses("ђћџљњј"), uses("йыяюёэщъьєїі")) {
            (true, _) => &[SERBIAN],
            (_, true) => &[EAST_SLAVIC],
            _ => &[SERBIAN, EAST_SLAVIC],
        }
    } else if has('\u{370}'..='\u{3ff}') {
        &[GREEK]
    } else if has('\u{530}'..='\u{58f}') || has('\u{10a0}'..='\u{10ff}') || has('가'..='힣') {
        // Armenian, Georgian and Korean.
        &[""]
    } else {
        &[]
    };
    let mut spellings = Vec::from_iter(tables.iter().map(|table| transliterate(name, table)));
    spellings.dedup();
    spellings
}

fn transliterate(name: &str, table: &str) -> String {
    let mut latin = String::new();
    for letter in name.replace("ου", "ou").replace("ού", "ou").chars() {
        let small = letter.to_lowercase().next().unwrap_or(letter);
        let own = table.split(' ').find_map(|entry| entry.strip_prefix(small));
        let sound = own.or_else(|| deunicode::deunicode_char(small)).unwrap_or_default();
        let mut sound = sound.chars().map(|c| c.to_ascii_lowercase());
        if letter != small {
            latin.extend(sound.next().map(|c| c.to_ascii_uppercase()));
        }
        latin.extend(sound);
    }
    latin
}

/// A Japanese chome is written `若葉二丁目` or `若葉2丁目`, and before its block just `若葉2`.
pub fn chome_spellings(name: &str) -> Vec<String> {
    const DIGITS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
    let Some(rest) = name.strip_suffix("丁目") else { return Vec::new() };
    let in_han = |number: usize| {
        let digit = |digit: usize| digit.checked_sub(1).map(|at| DIGITS[at]);
        let tens = [digit(number / 10).filter(|_| number >= 20), (number >= 10).then_some('十')];
        String::from_iter(tens.into_iter().chain([digit(number % 10)]).flatten())
    };
    let spelt = (1..50).rev().find_map(|number: usize| {
        let quarter = rest.strip_suffix(&in_han(number)).or(rest.strip_suffix(&number.to_string()));
        Some((quarter?, number))
    });
    spelt.map_or_else(Vec::new, |(quarter, number)| {
        let numbers =
            [format!("{}丁目", in_han(number)), format!("{number}丁目"), number.to_string()];
        numbers.map(|number| format!("{quarter}{number}")).into()
    })
}
