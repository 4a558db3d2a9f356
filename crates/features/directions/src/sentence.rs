//! A step as a sentence: which messages of a language's file it is made of.

use crate::language::{Arguments, Units, Words};

use crate::footing::Stairs;
use crate::lanes::block_to_use;
use crate::road_name::{RoadName, items};
use crate::step::Step;
use crate::vocabulary::{Mode, Modifier, StepKind};

const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

impl Step<'_> {
    /// The step as a sentence with no full stop, in the language that it was made for. Names are
    /// as the map has them, so escape the sentence for wherever it is shown.
    pub fn instruction(&self) -> String {
        capitalised(&self.clause())
    }

    /// The same, to stand within a sentence.
    pub(crate) fn clause(&self) -> String {
        let language = self.wording.language;
        let mut args = self.arguments();
        let mut sentence = language.say(self.action(), &args);
        for message in self.additions(&mut args) {
            args.set("action", sentence);
            sentence = language.say(message, &args);
        }
        sentence
    }

    fn boards(&self) -> bool {
        self.mode.is_carried() && self.kind != StepKind::Arrive && self.exit.is_none()
    }

    /// Whether there is nothing to do but to go on by some steps.
    fn is_stairs(&self) -> bool {
        let goes_on =
            self.kind == StepKind::Notification && self.modifier.is_some_and(Modifier::is_gentle);
        goes_on && self.wording.stairs.is_some() && self.wording.previous_mode == self.mode
    }

    /// The message for what to do.
    fn action(&self) -> &'static str {
        use StepKind::*;
        let modifier = self.modifier.unwrap_or(Modifier::Straight);
        let (is_walked, wording) = (self.mode == Mode::Walking, &self.wording);
        let follows_road = modifier.is_gentle() || wording.previous_mode.is_carried();
        match (self.kind, self.exit) {
            _ if self.boards() && self.mode == Mode::Ferry => "take-ferry",
            _ if self.boards() => "take-train",
            _ if wording.sidestep.is_some() => "sidestep",
            _ if self.is_stairs() && wording.stairs.is_some_and(|it| it.are_its_road) => {
                "take-stairs"
            }
            _ if self.is_stairs() => "take-stairs-then",
            (Depart, _) => "depart",
            (Arrive, _) if self.via.is_some() => "arrive-via",
            (Arrive, _) => "arrive",
            (ExitRoundabout, Some(_)) => "ring-leave",
            (Roundabout, Some(_)) if is_walked => "ring-through-on-foot",
            (Roundabout, Some(_)) => "ring-through",
            (Roundabout, None) if is_walked => "ring-enter-on-foot",
            (Roundabout, None) => "ring-enter",
            _ if modifier == Modifier::UTurn => "u-turn",
            (NewName | Notification, _) if follows_road && wording.stays => "continue-on",
            (NewName | Notification, _) if follows_road => "continue-onto",
            (OffRamp | Fork, _) if wording.is_exit => "off-ramp-known",
            (OffRamp, _) => "off-ramp",
            (OnRamp, _) => "on-ramp",
            (Merge, _) => "merge",
            (Fork, _) => "fork",
            (EndOfRoad, _) if self.junction_name.is_none() => "turn-at-end",
            _ if modifier.side() == 0 => "go-straight",
            _ if modifier.is_gentle() => "bear",
            _ if matches!(modifier, Modifier::Left | Modifier::Right) => "turn",
            _ => "turn-sharp",
        }
    }

    /// The messages that wrap the action, the innermost first. Adds their arguments.
    fn additions<'s>(&'s self, args: &mut Arguments<'s>) -> Vec<&'static str> {
        use Mode::*;
        if self.kind == StepKind::Arrive {
            let side = if self.via.is_some() { "via-side" } else { "goal-side" };
            return self.modifier.map(|_| side).into_iter().collect();
        }
        let mut messages = Vec::new();
        if let Some(ground) = self.wording.ground {
            args.set("ground", ground);
            messages.push("along");
        }
        // Steps with no name of their own are what the road is called.
        let is_told =
            |stairs: &Stairs| self.is_stairs() || stairs.are_its_road && self.title().is_blank();
        if self.wording.stairs.is_some_and(|stairs| !is_told(&stairs)) {
            messages.push("stairs");
        }
        if let Some((place, count)) = block_to_use(&self.lanes) {
            args.set("lanes", place);
            args.set("count", count);
            messages.push("lanes");
        }
        if self.wait_s > 0.0 {
            let words = Words::new(self.wording.language, Units::default());
            args.set("wait", words.duration(self.wait_s));
            messages.push("wait");
        }
        let is_news = |route: &&str| self.wording.joins_signed_route && Some(*route) != self.name;
        if let Some(route) = self.signed_route.filter(is_news) {
            args.set("route", route);
            let is_number = route.contains(char::is_numeric) && route.chars().count() <= 7;
            messages.push(if is_number { "signed-number" } else { "signed-name" });
        }
        messages.extend(match (self.wording.previous_mode, self.mode) {
            (_, Ferry | Train) => None,
            (Ferry, _) => Some("leave-ferry"),
            (Train, _) => Some("leave-train"),
            _ if self.wording.starts_pushed => Some("push-briefly"),
            (PushingBike, Cycling) => Some("ride"),
            (_, PushingBike) => Some("push"),
            _ => None,
        });
        if let Some(bridge) = self.bridge.filter(|&bridge| Some(bridge) != self.name) {
            args.set("bridge", bridge);
            messages.push("bridge");
        } else if self.wording.crosses_bridge && self.bridge.is_none() {
            messages.push("bridge-unnamed");
        }
        if let Some(level) = self.wording.lift {
            args.set("level", level);
            messages.push(if level.is_some() { "lift-to" } else { "lift" });
        }
        if self.junction_name.is_some() && !self.wording.is_exit {
            messages.push("at-junction");
        }
        messages
    }

    /// What any action may refer to.
    fn arguments(&self) -> Arguments<'_> {
        let side = self.wording.sidestep.or(self.modifier).map_or(0, Modifier::side);
        let mut args = Arguments::new();
        args.set("side", ["left", "straight", "right"][(side + 1) as usize]);
        args.set("compass", COMPASS[usize::from(self.bearing_after * 2 + 45) / 90 % 8]);
        args.set("on", self.road_phrase("on"));
        args.set("onto", self.onto());
        if let Some(stairs) = self.wording.stairs {
            args.set("stairs", stairs.noun);
            args.set("slope", stairs.slope);
        }
        args.set("exit", self.exit);
        let name = self.via_name.map(|name| format!(" ({name})")).unwrap_or_default();
        args.set("via", self.via.map(|number| format!("{number}{name}")));
        args.set("junction", self.junction());
        args.set(
            "line",
            written(self.title()).map_or_else(String::new, |name| format!(": {name}")),
        );
        let says_so = |name: &str| {
            name.to_lowercase().contains(&self.wording.language.say("ring-word", &Arguments::new()))
        };
        let ring = self.roundabout_name.map(says_so);
        args.set(
            "ring",
            ring.map_or("unnamed", |says| if says { "self-evident" } else { "named" }),
        );
        args.set("name", self.roundabout_name);
        args
    }

    /// A motorway exit's number and name, or the name of a crossroads.
    fn junction(&self) -> Option<String> {
        match (self.junction_ref.map(listed), self.junction_name) {
            (Some(number), Some(name)) => Some(format!("{number} ({name})")),
            (number, name) => number.or(name.map(String::from)),
        }
    }

    /// The road that the manoeuvre leads onto, and where that goes.
    fn onto(&self) -> String {
        let stays = self.wording.stays && self.exit.is_none() && self.kind != StepKind::Merge;
        // A slip road often has the number of the motorway that it leaves.
        let is_misnamed = stays && self.kind == StepKind::OffRamp;
        let road = match stays {
            _ if is_misnamed => String::new(),
            true => self.road_phrase("stay-on"),
            false => self.road_phrase("onto"),
        };
        let signs = [self.destination_refs, self.destinations].into_iter().flatten();
        let signs = Some(signs.map(listed).collect::<Vec<_>>().join(", "));
        let next =
            written(self.wording.leads_to).filter(|_| is_misnamed || self.title().is_blank());
        match signs.filter(|signs| !signs.is_empty()).or(next) {
            Some(places) => road + &self.phrase("towards", [("places", places.as_str())]),
            None => road,
        }
    }

    /// A phrase about the step's road, or nothing if there is nothing to call it.
    fn road_phrase(&self, message: &str) -> String {
        match (written(self.title()), self.wording.noun) {
            (Some(road), _) => self.phrase(message, [("way", "named"), ("road", &road)]),
            (None, Some(noun)) => self.phrase(message, [("way", noun)]),
            (None, None) => String::new(),
        }
    }

    fn phrase<const N: usize>(&self, message: &str, args: [(&str, &str); N]) -> String {
        format!(" {}", self.wording.language.say(message, &args.into_iter().collect()))
    }
}

pub(crate) fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn written(title: RoadName<'_>) -> Option<String> {
    match (title.name, title.reference.map(listed)) {
        (Some(name), Some(numbers)) if name != numbers => Some(format!("{name} ({numbers})")),
        (name, numbers) => numbers.or(name.map(String::from)),
    }
}

pub(crate) fn listed(value: &str) -> String {
    items(value).collect::<Vec<_>>().join(", ")
}
