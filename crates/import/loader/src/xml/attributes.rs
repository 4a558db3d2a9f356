//! The values of an element's attributes.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::errors::Error;
use quick_xml::events::BytesStart;
use quick_xml::events::attributes::Attribute;

use super::errors::malformed;
use crate::error::{ReadError, excerpt};

/// An attribute that was asked for, present or not.
pub(super) struct Value<'a> {
    name: &'static str,
    text: Option<Cow<'a, str>>,
}

/// Picks attributes by name, and checks that all the others are well-formed too.
#[inline]
pub(super) fn pick<'a, const N: usize>(
    element: &'a BytesStart,
    names: [&'static str; N],
) -> Result<[Value<'a>; N], ReadError> {
    let mut values = std::array::from_fn(|index| Value { name: names[index], text: None });
    // One scan of the whole element spares most values a scan of their own.
    let is_plain = (element.attributes_raw().bytes())
        .fold(true, |is_plain, byte| is_plain & (byte >= b' ') & (byte != b'&') & (byte != b'<'));
    if !is_plain {
        check_characters(element)?;
    }
    for attribute in element.attributes() {
        let attribute = attribute.map_err(Error::from)?;
        let slot = names.iter().position(|&name| name == attribute.key.0);
        let text = if is_plain { attribute.value } else { unescaped(&attribute)? };
        if let Some(slot) = slot {
            values[slot].text = Some(text);
        }
    }
    Ok(values)
}

/// Refuses the control characters that XML forbids, such as the zeros in a download with a hole.
pub(super) fn check_characters(text: &str) -> Result<(), ReadError> {
    if text.bytes().any(|byte| byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r')) {
        return Err(ReadError::damaged("the XML is not well-formed (it has a control character)"));
    }
    Ok(())
}

fn unescaped<'a>(attribute: &Attribute<'a>) -> Result<Cow<'a, str>, ReadError> {
    if attribute.value.contains('<') {
        return Err(malformed("the XML is not well-formed (`<` in a value must be `&lt;`)"));
    }
    Ok(attribute.normalized_value(XmlVersion::Implicit1_0)?)
}

impl Value<'_> {
    pub fn optional(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn required(&self) -> Result<&str, ReadError> {
        self.optional().ok_or_else(|| malformed(format_args!("`{}` is missing", self.name)))
    }

    pub fn integer(&self) -> Result<i64, ReadError> {
        self.required()?.trim_ascii().parse().map_err(|_| self.is_not("a 64-bit whole number"))
    }

    pub fn degrees_e7(&self) -> Result<i64, ReadError> {
        match self.required()?.trim_ascii().parse::<f64>() {
            Ok(degrees) if degrees.is_finite() => Ok((degrees * 1e7).round() as i64),
            _ => Err(self.is_not("a number of degrees with a decimal point")),
        }
    }

    pub fn is_not(&self, expected: &str) -> ReadError {
        let found = excerpt(self.optional().unwrap_or_default());
        malformed(format_args!("{}=\"{found}\" is not {expected}", self.name))
    }
}
