//! Walks a protobuf message without copying it.
//!
//! Decoded whole, a block can take sixty times its size, and most of its objects are not wanted.
//! So it is taken apart here, and lists of numbers are decoded only as they are read.

use protobuf::Message;
use route_graph::limits::{MAX_PBF_FIELDS, MAX_PBF_NUMBERS};

use crate::error::ReadError;

pub(super) enum Field<'a> {
    Number(u64),
    Bytes(&'a [u8]),
    Other,
}

impl From<protobuf::Error> for ReadError {
    fn from(error: protobuf::Error) -> Self {
        Self::damaged(format_args!("invalid protobuf data ({error})"))
    }
}

#[cold]
fn invalid() -> ReadError {
    ReadError::damaged("invalid protobuf data")
}

/// Takes a number off the front of `bytes`.
#[inline(always)]
pub(super) fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        value |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}

#[inline(always)]
pub(super) fn signed(zigzag: u64) -> i64 {
    (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
}

/// Calls `visit` with the number and content of each field of `message`.
#[inline]
pub(super) fn for_each_field<'a>(
    mut message: &'a [u8],
    mut visit: impl FnMut(u32, Field<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    while !message.is_empty() {
        let (number, field) = next_field(&mut message).ok_or_else(invalid)?;
        visit(number, field)?;
    }
    Ok(())
}

#[inline(always)]
fn next_field<'a>(message: &mut &'a [u8]) -> Option<(u32, Field<'a>)> {
    let tag = u32::try_from(varint(message)?).ok()?;
    let field = match tag & 7 {
        0 => Field::Number(varint(message)?),
        1 => message.split_off(..8).map(|_| Field::Other)?,
        2 => varint(message).and_then(|n| message.split_off(..n as usize)).map(Field::Bytes)?,
        5 => message.split_off(..4).map(|_| Field::Other)?,
        _ => return None,
    };
    Some((tag >> 3, field))
}

/// The fields of an object, by their numbers up to `N`.
///
/// A list is usually one packed field. Protobuf also allows several, or a field for each number.
pub(super) struct Fields<'a, const N: usize> {
    message: &'a [u8],
    last: [Option<Field<'a>>; N],
    /// A bit for each field that came more than once.
    repeated: u32,
}

impl<'a, const N: usize> Fields<'a, N> {
    #[inline(always)]
    pub fn of(message: &'a [u8]) -> Result<Self, ReadError> {
        let (mut last, mut repeated, mut count) = ([const { None }; N], 0, 0);
        for_each_field(message, |number, field| {
            if let Some(slot) = last.get_mut(number as usize) {
                repeated |= u32::from(slot.replace(field).is_some()) << number;
            }
            count += 1;
            check_field_count(count)
        })?;
        Ok(Self { message, last, repeated })
    }

    /// A field that the format requires.
    pub fn number(&self, field: usize) -> Result<u64, ReadError> {
        let Some(Field::Number(value)) = self.last[field] else { return Err(invalid()) };
        Ok(value)
    }

    /// Empty if the field is absent.
    pub fn bytes(&self, field: usize) -> &'a [u8] {
        if let Some(Field::Bytes(bytes)) = self.last[field] { bytes } else { &[] }
    }

    /// Replaces `values` with a list, each number passed through `read`.
    #[inline]
    pub fn list<T>(
        &self,
        field: usize,
        values: &mut Vec<T>,
        mut read: impl FnMut(u64) -> T,
    ) -> Result<(), ReadError> {
        values.clear();
        let mut add = |part: &Field| {
            match *part {
                Field::Number(value) => values.push(read(value)),
                Field::Bytes(mut packed) => {
                    while !packed.is_empty() {
                        values.push(read(varint(&mut packed).ok_or_else(invalid)?));
                    }
                }
                Field::Other => return Err(invalid()),
            }
            Ok(())
        };
        if self.repeated >> field & 1 == 0 {
            return self.last[field].iter().try_for_each(add);
        }
        for_each_field(self.message, |number, part| match number as usize == field {
            true => add(&part),
            false => Ok(()),
        })
    }

    /// Replaces `values` with a delta-coded list, decoded.
    #[inline]
    pub fn delta_list(&self, field: usize, values: &mut Vec<i64>) -> Result<(), ReadError> {
        let mut sum = 0i64;
        self.list(field, values, |delta| {
            sum = sum.wrapping_add(signed(delta));
            sum
        })
    }
}

pub(super) fn decode<M: Message>(bytes: &[u8]) -> Result<M, ReadError> {
    // Each unknown field is stored, at many times its size, so they are counted first.
    Fields::<0>::of(bytes)?;
    Ok(M::parse_from_bytes(bytes)?)
}

#[inline]
pub(super) fn check_field_count(count: usize) -> Result<(), ReadError> {
    if count > MAX_PBF_FIELDS {
        return Err(ReadError::over_limit("strings or fields", MAX_PBF_FIELDS));
    }
    Ok(())
}

/// Bounds a message that holds only numbers, each of which grows to eight bytes when decoded.
pub(super) fn check_number_count(message: &[u8]) -> Result<(), ReadError> {
    let last_bytes = message.iter().filter(|&&byte| byte < 0x80);
    if message.len() > MAX_PBF_NUMBERS && last_bytes.count() > MAX_PBF_NUMBERS {
        return Err(ReadError::over_limit(
            "numbers in one object or group of nodes",
            MAX_PBF_NUMBERS,
        ));
    }
    Ok(())
}

/// A field that is newer than the message's generated type.
pub(super) fn newer_field(message: &impl Message, number: u32) -> Option<&[u8]> {
    match message.unknown_fields().get(number)? {
        protobuf::UnknownValueRef::LengthDelimited(bytes) => Some(bytes),
        _ => None,
    }
}
