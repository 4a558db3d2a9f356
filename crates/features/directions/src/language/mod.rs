//! The languages that directions are given in. Each is one Fluent file in `languages/`.

mod words;

pub(crate) use fluent_bundle::FluentArgs as Arguments;
pub use words::{Units, Words};

use std::fmt;
use std::iter::successors;
use std::str::FromStr;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// Each language's tag and messages.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The language of directions, parsed from a BCP 47 tag such as `de` or `pt-BR`.
///
/// The default is English with every road's local name. A language that is asked for, English
/// included, also takes a road's name in that language where the map has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language {
    /// An index in [`FILES`].
    chosen: Option<u8>,
}

impl Language {
    /// Every language, in the order of their tags.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len() as u8).map(|file| Self { chosen: Some(file) })
    }

    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        FILES[self.file()].0
    }

    /// The suffixes of `name:*` to look for, the best first.
    pub(crate) fn name_suffixes(self) -> impl Iterator<Item = &'static str> {
        self.chosen.into_iter().flat_map(|file| with_fewer_subtags(FILES[usize::from(file)].0))
    }

    /// One message, with its arguments filled in.
    pub(crate) fn say(self, message: &str, args: &FluentArgs<'_>) -> String {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; FILES.len()] =
            [const { OnceLock::new() }; FILES.len()];
        let bundle = BUNDLES[self.file()].get_or_init(|| bundle(FILES[self.file()]));
        let pattern = bundle.get_message(message).and_then(|message| message.value());
        let pattern = pattern.expect("a test finds every message in every language");
        let mut faults = Vec::new();
        let text = bundle.format_pattern(pattern, Some(args), &mut faults).into_owned();
        debug_assert!(faults.is_empty(), "{message} in {self}: {faults:?}");
        text
    }

    fn file(self) -> usize {
        let english = || FILES.iter().position(|file| file.0 == "en").expect("en.ftl is there");
        self.chosen.map_or_else(english, usize::from)
    }
}

fn bundle((tag, messages): (&str, &str)) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a BCP 47 tag")]);
    // Terminals and satnavs show the marks of bidirectional isolation as boxes.
    bundle.set_use_isolating(false);
    bundle.add_builtins().expect("the bundle is new");
    let resource = FluentResource::try_new(messages.into());
    let resource = resource.unwrap_or_else(|(_, faults)| panic!("{tag}.ftl: {faults:?}"));
    bundle.add_resource(resource).expect("no message is given twice");
    bundle
}

/// `zh-Hant-TW`, `zh-Hant`, `zh`: the lookup of RFC 4647.
fn with_fewer_subtags(tag: &str) -> impl Iterator<Item = &str> {
    successors(Some(tag), |tag| Some(tag.rsplit_once('-')?.0))
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A POSIX locale, such as de_DE.UTF-8, is as good.
        let tag = text.trim().split('.').next().unwrap_or_default().replace('_', "-");
        let named = |tag: &str| Self::all().find(|known| known.tag().eq_ignore_ascii_case(tag));
        with_fewer_subtags(&tag).find_map(named).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::tag).collect();
            format!("there are no directions in the language {text:?}; use {}", known.join(", "))
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.tag())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Messages that only other messages refer to. A language has those that its grammar needs.
    const PARTS: [&str; 7] = ["way", "ring", "side", "on-side", "nth", "lanes-place", "spoken"];

    /// With every value that English chooses by, in turn.
    #[test]
    fn every_language_has_every_message_and_loses_no_argument() {
        let english = FILES[Language::default().file()].1;
        let ids = english.lines().filter_map(|line| line.split_once(" = ")).map(|pair| pair.0);
        let ids: Vec<_> = ids.filter(|id| !id.starts_with(['#', ' '])).collect();
        let words = english.split('$').skip(1);
        let names: Vec<_> =
            words.filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next()).collect();
        let keys = english.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        assert!(ids.len() > 50 && Language::all().count() >= 6);
        for (key, number) in keys.zip((1..14).cycle()) {
            let mut args = FluentArgs::new();
            names.iter().for_each(|&name| args.set(name, format!("<{name}>")));
            [
                "way", "side", "compass", "lanes", "ring", "role", "stairs", "slope", "ground",
                "unit",
            ]
            .into_iter()
            .for_each(|name| args.set(name, key));
            ["exit", "count"].into_iter().for_each(|name| args.set(name, number));
            for id in ids.iter().filter(|id| !PARTS.contains(id)) {
                let original = Language::default().say(id, &args);
                for language in Language::all() {
                    let said = language.say(id, &args);
                    for name in names.iter().map(|name| format!("<{name}>")) {
                        let is_lost = original.contains(&name) && !said.contains(&name);
                        assert!(!is_lost, "{id} in {language} lacks {name}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_tag_finds_its_language_whatever_follows() {
        for text in ["de", "DE", "de-AT", "de_CH.UTF-8", "de-Latn-DE-u-co-phonebk"] {
            assert_eq!(text.parse().map(Language::tag), Ok("de"), "{text}");
        }
        for text in ["", "deu", "german", "-de", "xx-de"] {
            assert!(text.parse::<Language>().unwrap_err().contains("de, en, es"), "{text}");
        }
    }
}
