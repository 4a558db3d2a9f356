//! A manoeuvre in the few words that a navigation app shows above its arrow.

use crate::language::Arguments;
use crate::sentence::{capitalised, listed, written};
use crate::step::Step;
use crate::vocabulary::StepKind;

/// What to look out for at a manoeuvre. Names are as the map has them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Banner {
    /// The word for a motorway's exit, and this one's number.
    pub exit: Option<[String; 2]>,
    /// The road, or else what its signs say, or else the whole instruction. It is never empty.
    pub primary: String,
    /// What the signs say, if the primary text is the road.
    pub secondary: Option<String>,
}

impl Step<'_> {
    /// The banner that is shown on the way to this manoeuvre.
    pub fn banner(&self) -> Banner {
        if self.kind == StepKind::Arrive {
            let primary = capitalised(&self.arrival("will-arrive"));
            return Banner { exit: None, primary, secondary: None };
        }
        let signs = [self.destination_refs, self.destinations].into_iter().flatten().map(listed);
        let signs = signs.reduce(|numbers, places| format!("{numbers}, {places}"));
        // A slip road often has the number of the motorway that it leaves.
        let is_misnamed = self.wording.stays && self.kind == StepKind::OffRamp;
        let road = written(self.title()).filter(|_| !is_misnamed);
        let junction = self.junction_name.map(String::from);
        let mut texts = [road, signs, junction].into_iter().flatten().filter(|it| !it.is_empty());
        let word = || self.wording.language.say("exit-word", &Arguments::new());
        Banner {
            exit: self.junction_ref.map(|number| [word(), listed(number)]),
            primary: texts.next().unwrap_or_else(|| self.instruction()),
            secondary: texts.next(),
        }
    }
}
