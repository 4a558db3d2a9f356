//! Flags from the library's table of settings.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use route_router::settings::{
    Given, Group, Request, SETTINGS, Setting, SettingError, Sources, Takes,
};

use crate::failure::usage;

/// The settings of any journey: the profile, the search, the time and the what-if.
pub const JOURNEY: u8 =
    bit(Group::Travel) | bit(Group::Search) | bit(Group::Time) | bit(Group::WhatIf);
/// What a route through stops adds to those.
pub const STOPS: u8 = bit(Group::Stops) | bit(Group::Words);
/// What the best route between places adds to those.
pub const ROUTE: u8 = STOPS | bit(Group::Alternatives);
/// What a loop adds to those of any journey. It has no stops.
pub const LOOP: u8 = bit(Group::Words) | bit(Group::Alternatives);

const fn bit(group: Group) -> u8 {
    1 << group as u8
}

/// The flags of some groups of settings, with the values that they were given.
pub struct Flags<const GROUPS: u8>(Vec<(&'static Setting, OsString)>);

impl<const GROUPS: u8> Flags<GROUPS> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        SETTINGS.iter().filter(|setting| bit(setting.group) & GROUPS != 0)
    }

    /// Puts them into a request.
    pub fn fill(&self, request: &mut Request, sources: &Sources<'_>) -> Result<()> {
        for (setting, value) in &self.0 {
            let given = value.to_str().map_or(Given::File(Path::new(value)), Given::Text);
            setting.apply(request, given, sources).map_err(|fault| match fault {
                SettingError::Refused(error) => error.into(),
                SettingError::Malformed(expected) => {
                    usage(format_args!("--{} {value:?}: {expected}", flag(setting)))
                }
            })?;
        }
        Ok(())
    }

    /// The values that may be files to read.
    pub fn files(&self) -> Vec<PathBuf> {
        let names_file = |(setting, _): &&(&Setting, _)| {
            matches!(setting.takes, Takes::Files(_))
                || ["profile", "traffic", "live"].contains(&setting.name)
        };
        self.0.iter().filter(names_file).map(|(_, value)| value.into()).collect()
    }
}

fn flag(setting: &Setting) -> String {
    setting.name.replace('_', "-")
}

fn argument(setting: &Setting) -> Arg {
    let heading = match setting.group {
        Group::Travel | Group::Search | Group::Time => "Map and travel",
        Group::WhatIf => "What if",
        Group::Stops | Group::Alternatives | Group::Words => "The route",
    };
    let arg = Arg::new(setting.name).long(flag(setting)).help(setting.help).help_heading(heading);
    let arg = match setting.takes {
        Takes::Nothing => return arg.action(ArgAction::SetTrue),
        Takes::One(name) => arg.value_name(name).allow_negative_numbers(true),
        Takes::Files(name) => arg.value_name(name).action(ArgAction::Append),
        Takes::List(name) => arg.value_name(name).action(ArgAction::Append).value_delimiter(','),
    };
    match (setting.choices)() {
        choices if !choices.is_empty() => arg
            .ignore_case(true)
            .value_parser(PossibleValuesParser::new(choices).map(OsString::from)),
        // Editors give new ways negative ids.
        _ => arg
            .allow_hyphen_values(matches!(setting.takes, Takes::List(_)))
            .value_parser(OsStringValueParser::new()),
    }
}

impl<const GROUPS: u8> clap::Args for Flags<GROUPS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u8> clap::FromArgMatches for Flags<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |setting: &Setting| -> Vec<OsString> {
            match setting.takes {
                Takes::Nothing => {
                    Vec::from_iter(matches.get_flag(setting.name).then(|| "true".into()))
                }
                _ => matches.get_many(setting.name).into_iter().flatten().cloned().collect(),
            }
        };
        let given =
            Self::settings().flat_map(|s| values(s).into_iter().map(move |value| (s, value)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
