//! Seeded maps and texts, judged by comparing each text with every name.

use crate::atlas::Atlas;

/// Edits, with a swap of neighbours as one, by the textbook's table.
fn edits(a: &[char], b: &[char]) -> usize {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = i.max(j);
            if i > 0 && j > 0 {
                let changed = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                table[i][j] = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
            }
            if i > 1 && j > 1 && (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]) {
                table[i][j] = table[i][j].min(table[i - 2][j - 2] + 1);
            }
        }
    }
    table[a.len()][b.len()]
}

#[test]
fn any_one_error_finds_the_only_street_that_is_that_close() {
    for (alphabet, kinds) in [("bcdfklmopu", ["road", "close"]), ("бгджкпшщюя", ["улица", "шоссе"])]
    {
        let (mut rng, mut atlas) = (fastrand::Rng::with_seed(1), Atlas::default());
        let letters: Vec<char> = alphabet.chars().collect();
        let mut streets: Vec<(Vec<char>, i64)> = Vec::new();
        for row in 0..80 {
            let word: String = (0..rng.usize(4..8)).map(|_| letters[rng.usize(..10)]).collect();
            let name = format!("{word} {}", kinds[row as usize % 2]);
            atlas.street(&[(row * 5, 0), (row * 5, 9)], &format!("name={name}"));
            let house =
                atlas.place((row * 5, 4), &format!("addr:street={name}|addr:housenumber=4"));
            streets.push((name.chars().collect(), house));
        }
        let (indexed, mut judged) = (atlas.index(), 0);
        for (name, house) in streets.iter().cycle().take(320) {
            let (mut typed, at) = (name.clone(), rng.usize(..name.len() - 1));
            let letter = if rng.usize(..6) == 0 { ' ' } else { letters[rng.usize(..10)] };
            match rng.usize(..4) {
                0 => typed.insert(at, letter),
                1 => drop(typed.remove(at)),
                2 => typed[at] = letter,
                _ => typed.swap(at, at + 1),
            }
            if streets.iter().filter(|(other, _)| edits(&typed, other) <= 2).count() == 1 {
                let text = format!("4 {}", String::from_iter(typed));
                assert_eq!(indexed.one(&text).osm_id, *house, "{text}");
                judged += 1;
            }
        }
        assert!(judged > 200, "{judged}");
    }
}

#[test]
fn no_text_panics() {
    let (county, mut rng) = (crate::county(), fastrand::Rng::with_seed(2));
    let pieces = [
        "High",
        "St",
        "Mill",
        "Caerleon",
        "NP18",
        "1AE",
        " ",
        " ",
        " ",
        ",",
        "&",
        ".",
        "-",
        "'s",
        "10",
        "12",
        "a",
        "th",
        "no",
        "99999999999",
        "½",
        "ﬃ",
        "号",
        "\u{301}",
        "İ",
        "(",
        "\0",
        "ﷺ",
    ];
    let mut found = 0;
    for _ in 0..1500 {
        let text: String = (0..rng.usize(1..9)).map(|_| rng.choice(pieces).unwrap()).collect();
        found += county.names.find(&county.network, &text, &[], 3).len().min(1);
    }
    assert!(found > 100, "{found}");
}

#[test]
fn a_name_that_is_one_common_word_is_found_behind_thousands_that_hold_it() {
    let mut atlas = Atlas::default();
    for row in 0..2600 {
        atlas.place((row, 0), &format!("tourism=museum|name=Park Gallery {row}"));
    }
    let cafe = atlas.place((0, 9), "amenity=cafe|name=Park");
    assert_eq!(atlas.index().one("park").osm_id, cafe);
}
