//! A step in English.

use crate::road::{Title, items};
use crate::{Mode, Modifier, Step, StepKind};

const COMPASS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

impl Step<'_> {
    /// The step as an English sentence, with no full stop. Names are as the map has them, so
    /// escape the sentence for wherever it is shown.
    pub fn instruction(&self) -> String {
        use Mode::*;
        let action = self.action();
        let mut sentence = match (self.wording.previous_mode, self.mode) {
            _ if self.kind == StepKind::Arrive || self.exit.is_some() && self.mode.is_carried() => {
                action
            }
            (_, Ferry) => format!("take the ferry{}", after(": ", self.road())),
            (_, Train) => format!("take the shuttle train{}", after(": ", self.road())),
            (Ferry, _) => format!("leave the ferry and {action}"),
            (Train, _) => format!("leave the train and {action}"),
            (PushingBike, Cycling) => format!("{action}, and ride again"),
            (_, PushingBike) => format!("{action}, pushing your bike"),
            _ => action,
        };
        sentence[..1].make_ascii_uppercase();
        sentence
    }

    fn action(&self) -> String {
        use StepKind::*;
        let modifier = self.modifier.unwrap_or(Modifier::Straight);
        let side = ["left", "straight", "right"][(modifier.side() + 1) as usize];
        let on_side = if modifier.side() == 0 { "ahead".into() } else { format!("on the {side}") };
        let (on, onto) = (after(" on ", self.road()), self.onto());
        let ring = match self.roundabout_name {
            Some(name) if name.to_ascii_lowercase().contains("roundabout") => name.into(),
            Some(name) => format!("the roundabout ({name})"),
            None => "the roundabout".into(),
        };
        let round = if self.mode == Mode::Walking { format!("go {side} and ") } else { "".into() };
        if let Some(first) = self.wording.sidestep {
            let sides = if first.side() < 0 { "left, then right" } else { "right, then left" };
            return format!("go {sides}{onto}");
        }
        match (self.kind, self.exit.map(ordinal)) {
            (Depart, _) => {
                format!("head {}{on}", COMPASS[usize::from(self.bearing_after * 2 + 45) / 90 % 8])
            }
            (Arrive, _) => format!("arrive{on}"),
            (ExitRoundabout, Some(nth)) => format!("leave {ring} by the {nth} exit{onto}"),
            (Roundabout, Some(nth)) => format!("at {ring}, {round}take the {nth} exit{onto}"),
            (Roundabout, None) => format!("{round}enter {ring}"),
            _ if modifier == Modifier::UTurn => format!("make a U-turn{on}"),
            (NewName | Notification, _) if self.wording.stays => format!("continue{on}"),
            (NewName | Notification, _) => format!("continue{onto}"),
            (Merge, _) => format!("merge {side}{onto}"),
            (Fork, _) if modifier.side() == 0 => format!("keep to the middle{onto}"),
            (Fork, _) => format!("keep {side}{onto}"),
            (OnRamp, _) => format!("take the slip road {on_side}{onto}"),
            (OffRamp, _) => match self.junction_ref {
                Some(number) => format!("take exit {number} {on_side}{onto}"),
                None => format!("take the exit {on_side}{onto}"),
            },
            (EndOfRoad, _) => format!("at the end of the road, turn {side}{onto}"),
            _ if modifier.side() == 0 => format!("go straight{onto}"),
            _ if modifier.is_gentle() => format!("bear {side}{onto}"),
            _ => format!("turn {}{onto}", modifier.name()),
        }
    }

    /// The road that the manoeuvre leads onto, and where that goes.
    fn onto(&self) -> String {
        let stays = self.wording.stays && self.exit.is_none() && self.kind != StepKind::Merge;
        // A slip road often has the number of the motorway that it leaves.
        let is_misnamed = stays && self.kind == StepKind::OffRamp;
        let road = self.road().filter(|_| !is_misnamed);
        let road = after(if stays { " to stay on " } else { " onto " }, road);
        let signs = [self.destination_refs, self.destinations].into_iter().flatten();
        let signs = Some(signs.flat_map(items).collect::<Vec<_>>().join(", "));
        let next =
            written(self.wording.leads_to).filter(|_| is_misnamed || self.title().is_blank());
        [road, after(" towards ", signs.filter(|signs| !signs.is_empty()).or(next))].concat()
    }

    fn road(&self) -> Option<String> {
        written(self.title()).or(self.wording.noun.map(String::from))
    }
}

fn written(title: Title<'_>) -> Option<String> {
    let numbers = title.reference.map(|value| items(value).collect::<Vec<_>>().join(", "));
    match (title.name, numbers) {
        (Some(name), Some(numbers)) if name != numbers => Some(format!("{name} ({numbers})")),
        (name, numbers) => numbers.or(name.map(String::from)),
    }
}

/// `text` led in by `words`, or nothing.
fn after(words: &str, text: Option<String>) -> String {
    text.map_or_else(String::new, |text| format!("{words}{text}"))
}

fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
