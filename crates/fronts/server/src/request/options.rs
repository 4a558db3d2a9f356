//! The options that the command line has too, from the one table of settings.

use route_router::settings::{Given, Group, Request, SETTINGS, Setting, Takes};

use super::params::{Params, read as read_value};
use crate::reply::{Code, Refusal, Result};
use crate::served::Served;

/// Which settings a service takes, beyond those for the metric, the time and what-ifs.
pub type SettingFilter = fn(&Setting) -> bool;

pub fn settings(chosen: SettingFilter) -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(move |s| {
        is_about_weights(s) || matches!(s.name, "optimize" | "door_to_door") || chosen(s)
    })
}

fn is_about_weights(setting: &Setting) -> bool {
    matches!(setting.group, Group::Time | Group::WhatIf)
}

/// Fills `request`, and says whether a what-if or a time was given.
pub fn read(
    params: &mut Params<'_>,
    chosen: SettingFilter,
    served: &Served,
    request: &mut Request,
) -> Result<bool> {
    let mut changes_weights = false;
    for setting in settings(chosen) {
        let alias = (setting.name == "avoid").then_some("exclude");
        for name in alias.into_iter().chain([setting.name]) {
            let mut values = params.all(name);
            if values.is_empty() {
                continue;
            }
            if matches!(setting.takes, Takes::Nothing | Takes::One(_)) {
                values.drain(..values.len().saturating_sub(1));
            }
            // The limit on vertices is for one area.
            if name == "avoid_area" && values.len() > 1 {
                let message = "avoid_area is given twice; join them in a FeatureCollection";
                return Err(Code::InvalidQuery.because(message));
            }
            for value in &values {
                let apply = |given: Given<'_>| {
                    served.with_sources(|sources| setting.apply(request, given, sources))
                };
                read_value(name, value.given(), apply)
                    .map_err(|refusal| recode(setting, refusal))?;
                changes_weights |= is_about_weights(setting) && name != "live";
            }
        }
    }
    Ok(changes_weights)
}

/// OSRM has another code for a class of road that it does not know.
fn recode(setting: &Setting, refusal: Refusal) -> Refusal {
    if setting.name == "avoid" { Code::InvalidValue.because(refusal.message) } else { refusal }
}
