//! Keywords, through the one table of settings.

use route_router::settings::{Given, Request, SETTINGS, Setting, SettingError, Sources};
use route_router::{Error, Map, Profile};
use serde_json::Value;

fn named(name: &str, error: SettingError) -> Error {
    match error {
        SettingError::Refused(error) => error,
        SettingError::Malformed(expected) => Error::usage(format_args!("{name}: {expected}")),
    }
}

/// The request that a JSON list of `[name, value]` makes, and the option whose time is `now`.
/// A name may come more than once.
pub fn request(map: &Map, keywords: &str) -> Result<(Request, Option<&'static str>), Error> {
    let keywords: Vec<(String, Value)> = serde_json::from_str(keywords).map_err(Error::usage)?;
    let (mut request, profiles) = (Request::default(), &|| map.profiles());
    for (name, value) in &keywords {
        let setting = Setting::named(name).ok_or_else(|| {
            let names: Vec<_> = SETTINGS.iter().map(|setting| setting.name).collect();
            Error::usage(format_args!(
                "there is no option {name:?}; there are {}",
                names.join(", ")
            ))
        })?;
        let applied = setting.apply(
            &mut request,
            Given::Json(value),
            &Sources { profiles, ..Sources::FILES },
        );
        applied.map_err(|error| named(name, error))?;
    }
    let is_now =
        |value: &Value| value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("now"));
    let says_now = |option: &&str| keywords.iter().any(|(name, it)| name == option && is_now(it));
    Ok((request, ["depart", "arrive"].into_iter().find(says_now)))
}

/// A built-in profile, a profile file, or one of `known`.
pub fn profile(name: &str, known: &[Profile]) -> Result<Profile, Error> {
    let sources = Sources { profiles: &|| known.to_vec(), ..Sources::FILES };
    sources.profile(Given::Text(name)).map_err(|error| named("profile", error))
}
