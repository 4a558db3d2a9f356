//! Walks a protobuf message without copying it.
//!
//! Decoded whole, a block can take sixty times its size. So it is taken apart here, and only one
//! object at a time is decoded, into a message that is used again.

use protobuf::rt::WireType;
use protobuf::{CodedInputStream, Message};
use route_graph::limits::{MAX_PBF_FIELDS, MAX_PBF_NUMBERS};

use crate::error::Fault;

pub(super) enum Field<'a> {
    Number(u64),
    Bytes(&'a [u8]),
    Other,
}

impl From<protobuf::Error> for Fault {
    fn from(error: protobuf::Error) -> Self {
        Self::damaged(format_args!("invalid protobuf data ({error})"))
    }
}

/// Calls `visit` with the number and content of each field of `message`.
pub(super) fn for_each_field<'a>(
    message: &'a [u8],
    mut visit: impl FnMut(u32, Field<'a>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let invalid = || Fault::damaged("invalid protobuf data");
    let mut stream = CodedInputStream::from_bytes(message);
    while let Some(tag) = stream.read_raw_tag_or_eof()? {
        let field = match WireType::new(tag & 7).ok_or_else(invalid)? {
            WireType::Varint => Field::Number(stream.read_raw_varint64()?),
            WireType::LengthDelimited => {
                let length = stream.read_raw_varint32()?;
                let rest = &message[stream.pos() as usize..];
                let bytes = rest.get(..length as usize).ok_or_else(invalid)?;
                stream.skip_raw_bytes(length)?;
                Field::Bytes(bytes)
            }
            other => stream.skip_field(other).map(|()| Field::Other)?,
        };
        visit(tag >> 3, field)?;
    }
    Ok(())
}

/// Replaces the content of `message`.
pub(super) fn decode_into(message: &mut impl Message, bytes: &[u8]) -> Result<(), Fault> {
    // Each unknown field is stored, at many times its size.
    if bytes.len() > MAX_PBF_FIELDS {
        let mut count = 0;
        for_each_field(bytes, |_, _| {
            count += 1;
            check_field_count(count)
        })?;
    }
    message.clear();
    message.merge_from_bytes(bytes)?;
    Ok(message.check_initialized()?)
}

pub(super) fn decode<M: Message>(bytes: &[u8]) -> Result<M, Fault> {
    let mut message = M::new();
    decode_into(&mut message, bytes)?;
    Ok(message)
}

pub(super) fn check_field_count(count: usize) -> Result<(), Fault> {
    if count > MAX_PBF_FIELDS {
        return Err(Fault::over_limit("strings or fields", MAX_PBF_FIELDS));
    }
    Ok(())
}

/// Bounds a message that holds only numbers, each of which grows to eight bytes when decoded.
pub(super) fn check_number_count(message: &[u8]) -> Result<(), Fault> {
    let last_bytes = message.iter().filter(|&&byte| byte < 0x80);
    if message.len() > MAX_PBF_NUMBERS && last_bytes.count() > MAX_PBF_NUMBERS {
        return Err(Fault::over_limit("numbers in one object or group of nodes", MAX_PBF_NUMBERS));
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

/// The values of a packed field of `sint64`.
pub(super) fn packed_signed(bytes: &[u8]) -> Result<Vec<i64>, Fault> {
    let (mut stream, mut values) = (CodedInputStream::from_bytes(bytes), Vec::new());
    while !stream.eof()? {
        values.push(stream.read_sint64()?);
    }
    Ok(values)
}

/// The values that a list of differences stands for.
pub(super) fn running_sums(deltas: &[i64]) -> impl Iterator<Item = i64> {
    deltas.iter().scan(0i64, |sum, &delta| {
        *sum = sum.wrapping_add(delta);
        Some(*sum)
    })
}
