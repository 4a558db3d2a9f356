//! Other ways to write a word, and the words that carry little of a name. All are folded.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::vocabulary::PARTICLES;

/// On each line, a kind of street or a title, and then its short forms.
const SHORT_FORMS: &str = "\
street st str; road rd; avenue ave av; boulevard blvd bd boul; drive dr; lane ln; court ct; \
close cl; crescent cres cr; place pl; square sq; terrace ter terr tce; gardens gdns; grove gr gro; \
highway hwy; parkway pkwy; freeway fwy; expressway expy; circle cir; way wy; walk wk; park pk; \
parade pde; trail trl; alley aly; heights hts; mount mt; fort ft; bridge br; station stn sta; \
centre center ctr; saint st; sainte ste; doctor dr; junior jr; upper upr; lower lwr; great gt; \
north n; south s; east e; west w; northeast ne; northwest nw; southeast se; southwest sw; \
strasse str; platz pl; gasse g; weg; sankt st; doktor dr; professor prof; hauptbahnhof hbf; \
bahnhof bf bhf; straat str; laan ln; plein pl; \
via v; viale vle; piazza p pza pzza; piazzale ple pzle; corso cso; largo lgo lg; vicolo vic; \
strada str; san s; santa s sta; santo s sto; fratelli flli; \
rua r; avenida av avda ave; travessa tv trav; praca pc pca pr; estrada estr; alameda al; \
rotunda rot; sao s; doutor dr; dom d; dona d; engenheiro eng; padre pe; senhora sra; \
calle c cl; carrer c; plaza pl pza; placa pl; paseo p pso; carretera ctra; camino cno; \
avinguda av; general gen gral; \
rue r; chemin ch; route rte; impasse imp; allee all; faubourg fbg; quai; triq; \
ulica ul; aleja al; plac pl; namesti nam; utca u; caddesi cad cd; sokak sok sk; bulvari blv; \
jalan jl jln; улица ул; проспект пр просп пркт; переулок пер; площадь пл; бульвар бул бр; \
шоссе ш; набережная наб; вулиця вул; οδοσ οδ; λεωφοροσ λεωφ λ; شارع ش; רחוב רח";

/// Numbers as streets spell them. A digit is no generic word, so they stand apart.
const NUMBERS: &str = "\
1 first i primo; 2 second ii; 3 third iii; 4 fourth iv quattro; 5 fifth cinque; 6 sixth vi; \
7 seventh vii; 8 eighth viii; 9 ninth ix; 10 tenth; 11 eleventh xi; 12 twelfth xii; \
20 xx venti; 22 xxii ventidue; 23 xxiii; 24 xxiv ventiquattro; 25 xxv venticinque";

/// Endings of one-word street names, in full and cut short.
const ENDINGS: [(&str, &str); 9] = [
    ("strasse", "str"),
    ("straat", "str"),
    ("platz", "pl"),
    ("gasse", "g"),
    ("gatan", "g"),
    ("vagen", "v"),
    ("veien", "vn"),
    ("katu", "k"),
    ("tie", "t"),
];

struct WordForms {
    others: Vec<&'static str>,
    is_generic: bool,
}

static TABLE: LazyLock<FxHashMap<&str, WordForms>> = LazyLock::new(|| {
    let mut table = FxHashMap::default();
    for (lines, is_generic) in [(SHORT_FORMS, true), (NUMBERS, false)] {
        for line in lines.split(';') {
            for word in line.split_whitespace() {
                let entry =
                    table.entry(word).or_insert(WordForms { others: Vec::new(), is_generic });
                entry.others.extend(line.split_whitespace().filter(|other| *other != word));
            }
        }
    }
    table
});

/// What else `word` may be written as: `rd` for `road` and back, `hauptstrasse` for `hauptstr`,
/// and `munchen` for `muenchen`.
pub fn other_forms(word: &str) -> Vec<String> {
    let listed = TABLE.get(word).into_iter().flat_map(|entry| &entry.others);
    let mut forms: Vec<String> = listed.map(|&form| form.into()).collect();
    let pairs = ["ae", "oe", "ue", "aa"].into_iter().filter(|pair| word.contains(pair));
    let plain = pairs.filter(|_| word.len() > 3).fold(None, |plain: Option<String>, pair| {
        Some(plain.as_deref().unwrap_or(word).replace(pair, &pair[..1]))
    });
    for spelling in [Some(word), plain.as_deref()].into_iter().flatten() {
        for (full, short) in ENDINGS {
            for (from, to) in [(full, short), (short, full)] {
                let stem = spelling.strip_suffix(from).filter(|stem| stem.len() > 2);
                forms.extend(stem.map(|stem| format!("{stem}{to}")));
            }
        }
    }
    forms.extend(plain);
    forms
}

/// `strasse` for `strßae` or `strawe`: one error in the `ß` is two once that has become `ss`.
pub fn mistyped_sharp_s(word: &str) -> Option<String> {
    let (stem, ending) = word.rsplit_once("str")?;
    matches!(ending.as_bytes(), b"ssae" | b"aess" | b"ae" | [b'a', _, b'e'])
        .then(|| format!("{stem}strasse"))
}

/// `np100ab` for `np1ooab`: a postcode in which the letter O and zero were confused.
pub fn mistyped_postcodes(code: &str) -> Vec<String> {
    if !code.is_ascii() || !(5..=8).contains(&code.len()) || !code.contains(['o', '0']) {
        return Vec::new();
    }
    // Letters may start a postcode, and end it.
    let spelling = |head: usize, tail: usize| {
        let (rest, end) = code.split_at(code.len() - tail);
        let (start, middle) = rest.split_at(head);
        [start.replace('0', "o"), middle.replace('o', "0"), end.replace('0', "o")].concat()
    };
    let spellings = [(0, 0), (0, 2), (1, 2), (2, 2)].map(|(head, tail)| spelling(head, tail));
    spellings.into_iter().filter(|other| other != code).collect()
}

/// Words such as `street`, `saint` and `of`, which people leave out.
pub fn generic_words() -> impl Iterator<Item = &'static str> {
    let listed = TABLE.iter().filter(|(_, entry)| entry.is_generic).map(|(word, _)| *word);
    listed.chain(PARTICLES.split_whitespace())
}

pub fn is_generic(word: &str) -> bool {
    TABLE.get(word).is_some_and(|entry| entry.is_generic)
}
