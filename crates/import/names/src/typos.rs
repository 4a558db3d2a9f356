//! Finds the keys of a finite-state transducer (FST) that are within one typing error of a text, by
//! walking it beside a Levenshtein automaton (Schulz and Mihov, "Fast String Correction with
//! Levenshtein Automata", 2002).

use std::sync::LazyLock;

use fst::raw::{Fst, Output, Transition};
use levenshtein_automata::{Distance, LevenshteinAutomatonBuilder, SINK_STATE};

/// One letter added, dropped or changed, or two neighbours swapped.
static ONE_ERROR: LazyLock<LevenshteinAutomatonBuilder> =
    LazyLock::new(|| LevenshteinAutomatonBuilder::new(1, true));

/// The values of the keys that are that close to `text`, or whose beginning is, ascending.
///
/// The crate's own search decodes every child of a node. Once the error is spent only a byte of
/// the text can follow, so this asks for those alone.
pub fn near_keys(keys: &Fst<impl AsRef<[u8]>>, text: &str, as_prefix: bool) -> Vec<u32> {
    let dfa = if as_prefix { ONE_ERROR.build_prefix_dfa(text) } else { ONE_ERROR.build_dfa(text) };
    let mut own_bytes = text.as_bytes().to_vec();
    own_bytes.sort_unstable();
    own_bytes.dedup();
    let root = Transition { inp: 0, out: Output::zero(), addr: keys.root().addr() };
    let (mut found, mut left) = (Vec::new(), vec![(root, dfa.initial_state())]);
    while let Some((Transition { inp, out, addr }, state)) = left.pop() {
        let node = keys.node(addr);
        if node.is_final() && matches!(dfa.distance(state), Distance::Exact(_)) {
            found.push(out.cat(node.final_output()).value() as u32);
        }
        let next = |byte| Some(dfa.transition(state, byte)).filter(|&next| next != SINK_STATE);
        let step =
            |by: Transition| Some((Transition { out: out.cat(by.out), ..by }, next(by.inp)?));
        // No word holds a NUL, so if the automaton accepts one, it accepts any byte. That test does
        // not hold in the middle of a multi-byte character.
        if node.len() < 3 || !inp.is_ascii() || next(0).is_some() {
            left.extend(node.transitions().filter_map(step));
        } else {
            let wanted = own_bytes.iter().filter(|&&byte| next(byte).is_some());
            left.extend(wanted.filter_map(|&byte| step(node.transition(node.find_input(byte)?))));
        }
    }
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn is_near(a: &[char], b: &[char]) -> bool {
        let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        match (&a[same..], &b[same..]) {
            ([] | [_], [] | [_]) => true,
            ([a1, a2, a @ ..], [b1, b2, b @ ..]) if (a1, a2, a) == (b2, b1, b) => true,
            (a, b) => {
                let [short_a, short_b] = [a, b].map(|rest| rest.get(1..).unwrap_or_default());
                short_a == b || a == short_b || short_a == short_b
            }
        }
    }

    #[test]
    fn finds_what_comparing_every_key_finds() {
        let (mut rng, letters) =
            (fastrand::Rng::with_seed(1), ['a', 'b', 'c', 'd', 'ж', 'я', '東']);
        let mut word = || -> String {
            (0..rng.usize(1..7)).map(|_| letters[rng.usize(..letters.len())]).collect()
        };
        let keys: BTreeSet<String> = (0..3000).map(|_| word()).collect();
        let map = fst::Map::from_iter(keys.iter().zip(0..)).unwrap();
        let keys: Vec<Vec<char>> = keys.iter().map(|key| key.chars().collect()).collect();
        for as_prefix in [false, true].repeat(150) {
            let text = word();
            let typed: Vec<char> = text.chars().collect();
            let fits = |key: &[char]| {
                let least = if as_prefix { 0 } else { key.len() };
                (least..=key.len()).any(|end| is_near(&key[..end], &typed))
            };
            let expected: Vec<u32> = (0..).zip(&keys).filter(|k| fits(k.1)).map(|k| k.0).collect();
            assert_eq!(near_keys(map.as_fst(), &text, as_prefix), expected, "{text} {as_prefix}");
        }
    }
}
