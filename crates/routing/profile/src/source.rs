//! The text of a profile file, and what is wrong with it.

use std::io::Read;
use std::path::Path;
use std::{error, fmt, fs};

use toml::Spanned;

use crate::built_in::Profile;
use crate::definition::{Definition, Rule};
use crate::pattern::Pattern;
use crate::spelling;

/// The size of a profile file.
pub const MAX_PROFILE_BYTES: usize = 1 << 18;
const MAX_NAME_LENGTH: usize = 24;

/// What is wrong with a profile file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProfileError {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u32>,
    /// The mistake, and what may have been meant.
    pub problem: String,
}

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = self.problem.replace(char::is_control, " ");
        match self.line {
            Some(line) => write!(f, "{}: line {line}: {problem}", self.file),
            None => write!(f, "{}: {problem}", self.file),
        }
    }
}

impl error::Error for ProfileError {}

/// Reads UTF-8, or UTF-16 with its mark, which is what `>` writes in Windows PowerShell.
pub(crate) fn read(path: &Path) -> Result<String, ProfileError> {
    let mut bytes = Vec::new();
    let most = 2 * MAX_PROFILE_BYTES as u64 + 4;
    fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(
        |cause| {
            let (file, problem) = (path.display().to_string(), format!("cannot be read: {cause}"));
            ProfileError { file, line: None, problem }
        },
    )?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    Ok(match bytes[..] {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    })
}

pub(crate) struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> u32 {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
    }

    fn error(&self, offset: Option<usize>, problem: impl Into<String>) -> ProfileError {
        let line = offset.map(|offset| self.line(offset));
        ProfileError { file: self.file.into(), line, problem: problem.into() }
    }

    pub fn definition(&self) -> Result<Definition, ProfileError> {
        if self.text.len() > MAX_PROFILE_BYTES {
            let problem = format!("a profile may have at most {MAX_PROFILE_BYTES} bytes");
            return Err(self.error(None, problem));
        }
        toml::from_str(self.text).map_err(|error| {
            let culprit = error.span().and_then(|span| self.text.get(span)).unwrap_or_default();
            let start = error.span().map(|span| span.start);
            let line = start.and_then(|at| self.text.lines().nth(self.line(at) as usize - 1));
            let line = line.unwrap_or_default().trim();
            let is_setting = spelling::SETTINGS.split(' ').any(|word| word == culprit);
            let meant = spelling::nearest(culprit.trim_matches(['"', '\'']), spelling::SETTINGS).filter(|_| !is_setting);
            let message = error.message();
            let hint = match meant {
                _ if message.contains("did you mean") => String::new(),
                _ if line.contains(['“', '”', '‘', '’']) => "; use straight quotes".into(),
                _ if matches!(line, "[rule]" | "[node]") => format!("; did you mean `[{line}]`?"),
                _ if self.text.get(start.unwrap_or(0)..).is_some_and(|s| s.starts_with(':')) => {
                    "; a key with a colon needs quotes, as in \"mtb:scale\" = \"3\"".into()
                }
                None if message.starts_with("unknown field") && is_setting => {
                    "; the profile's own settings go above the first `[[rule]]`, and effects below one".into()
                }
                Some(meant) if culprit.len() < 40 => format!("; did you mean `{meant}`?"),
                _ => String::new(),
            };
            // The list of every field is of use only when none is close.
            let brief = message.split(", expected one of").next().filter(|_| !hint.is_empty());
            self.error(start, format!("{}{hint}", brief.unwrap_or(message)))
        })
    }

    /// Checks a user's rules, and has each remember its line.
    pub fn place<R: Rule>(&self, rules: &mut [Spanned<R>]) -> Result<(), ProfileError> {
        let (mut offset, mut line) = (0, 1);
        for rule in rules {
            let start = rule.span().start.max(offset);
            if !rule.get_ref().has_effect() {
                let problem = "this rule does nothing; give it an effect, such as `closed = true`";
                return Err(self.error(Some(start), problem));
            }
            line += self.text[offset..start].matches('\n').count() as u32;
            offset = start;
            rule.get_mut().set_line(line);
        }
        Ok(())
    }

    /// Refuses a rule whose `when` can never match, or whose `unless` always or never does.
    pub fn check_matches<R: Rule>(&self, rules: &[Spanned<R>]) -> Result<(), ProfileError> {
        for rule in rules {
            let [when, unless] = rule.get_ref().when_and_unless().map(Option::as_ref);
            let futility = |pattern: Option<&Pattern>| pattern?.futility(R::IS_OF_NODES);
            let is_undone = unless.is_some_and(|unless| unless.covers(when));
            let problem = (futility(when).map(|why| format!("this rule can never match: {why}")))
                .or_else(|| Some(format!("its `unless` can never match: {}", futility(unless)?)))
                .or_else(|| {
                    is_undone.then(|| {
                        "this rule can never match: its `unless` takes in all of its `when`".into()
                    })
                });
            if let Some(problem) = problem {
                return Err(self.error(Some(rule.span().start), problem));
            }
        }
        Ok(())
    }

    pub fn check_hills(&self, definition: &Definition) -> Result<(), ProfileError> {
        let Some((key, [least, most])) = definition.hills().out_of_range() else { return Ok(()) };
        let table = definition.hills.as_ref().map_or(0, |hills| hills.span().start);
        let offset = table + self.text[table..].find(key).unwrap_or_default();
        Err(self.error(Some(offset), format!("`{key}` is a number from {least} to {most}")))
    }

    /// Without a `name`, it is the file's.
    pub fn name(&self, definition: &Definition) -> Result<String, ProfileError> {
        let stem = Path::new(self.file).file_stem().unwrap_or_default().to_string_lossy();
        let name = definition.name.as_ref().map_or(&*stem, |name| name.get_ref());
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        if (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(is_plain) {
            return Ok(name.into());
        }
        let problem = format!(
            "the name goes into URLs, so it is up to {MAX_NAME_LENGTH} letters, digits, - and _, \
             as in `name = \"my-van\"`"
        );
        Err(self.error(definition.name.as_ref().map(|name| name.span().start), problem))
    }

    /// `None` if the file stands alone.
    pub fn base(&self, definition: &Definition) -> Result<Option<Profile>, ProfileError> {
        let names = || Profile::BUILT_IN.iter().map(|p| p.name()).collect::<Vec<_>>().join(" ");
        let Some(base) = &definition.base else {
            if definition.travel.is_some() && definition.speed_kmh.is_some() {
                return Ok(None);
            }
            let problem = format!(
                "a profile starts from another: add `base = \"car\"` above its first rule ({})",
                names().replace(' ', ", ")
            );
            return Err(self.error(Some(0), problem));
        };
        Profile::named(base.get_ref()).map(Some).ok_or_else(|| {
            let (typed, names) = (base.get_ref(), names());
            let hint = match spelling::nearest(typed, &names) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("they are {}", names.replace(' ', ", ")),
            };
            self.error(Some(base.span().start), format!("`{typed}` is no built-in profile; {hint}"))
        })
    }
}
