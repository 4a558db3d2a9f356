//! Traces from FIT, the format of bike computers and watches: the records of an activity or course.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use route_input::cells;
use rustyfit::profile::mesgdef::{Course, FieldDescription, Record};
use rustyfit::profile::typedef::{FitBaseType, MesgNum};
use rustyfit::proto::{Message, Value};
use rustyfit::{Decoder, DecoderEvent};

use super::intake::Intake;
use super::times::Stamp;

/// FIT counts seconds from the last day of 1989.
const EPOCH_S: f64 = 631_065_600.0;
/// A smaller time counts from when the device was switched on.
const LEAST_DATED: u32 = 0x1000_0000;
const DEGREES_PER_SEMICIRCLE: f64 = 180.0 / (1u32 << 31) as f64;
/// The decoder searches the descriptions of developers' fields one by one.
const MAX_DESCRIPTIONS: usize = 1000;

pub(super) fn is_fit(start: &[u8]) -> bool {
    matches!(start, [12 | 14, ..]) && start.get(8..12) == Some(b".FIT")
}

pub(super) fn read(mut input: impl Read, intake: &mut Intake) -> Result<(), String> {
    let mut header = [0; 12];
    input.read_exact(&mut header).map_err(|cause| cause.to_string())?;
    // A device fills in the size when the recording ends, which it may never have.
    if header[4..8] == [0; 4] {
        header[4..8].copy_from_slice(&i32::MAX.to_le_bytes());
    }
    let (trace, fault) = (intake.start()?, Cell::new(None));
    let input = Stoppable { input: BufReader::new(header.chain(input)), fault: &fault };
    // A damaged position is a wild fix like any other, so the checksum would only lose a ride.
    let mut decoder = Decoder::builder().checksum(false).expand_components(false).build(input);
    let (mut records, mut descriptions) = (0, 0);
    let mut take = |event: DecoderEvent<'_>| match event {
        DecoderEvent::MessageDefinition(definition) => {
            definition.field_definitions.iter().try_for_each(|field| check_type(field.base_type))
        }
        DecoderEvent::Message(message) => match message.num {
            MesgNum::RECORD => {
                records += 1;
                push(message, trace, records, intake)
            }
            MesgNum::COURSE => match field(message, Course::NAME) {
                Some(Value::String(name)) => intake.name(trace, name.as_bytes()),
                _ => Ok(()),
            },
            MesgNum::FIELD_DESCRIPTION if descriptions == MAX_DESCRIPTIONS => {
                Err(format!("it may describe at most {MAX_DESCRIPTIONS} fields of its own"))
            }
            MesgNum::FIELD_DESCRIPTION => {
                descriptions += 1;
                check_type(FieldDescription::from(message).fit_base_type_id)
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    };
    // Several files may be chained, as a watch does with what a chest strap has stored.
    let mut is_first = true;
    let damage = loop {
        let stop = |cause| fault.set(Some(cause));
        match decoder.decode_with(|event| take(event).unwrap_or_else(stop)) {
            Ok(true) => is_first = false,
            Ok(false) => break None,
            Err(rustyfit::DecoderError::NotFITFile) if !is_first => break None,
            Err(rustyfit::DecoderError::UnexpectedEof { n }) => {
                return Err(format!("byte {n}: it is cut short"));
            }
            Err(cause) => break Some(cause),
        }
    };
    match damage {
        None => intake.require_fixes("FIT"),
        Some(cause) if intake.spool.rows == 0 => Err(format!("this FIT file is damaged: {cause}")),
        Some(cause) => {
            intake.note(format_args!(
                "it is damaged after record {records} ({cause}); the fixes before that are used"
            ));
            Ok(())
        }
    }
}

/// The decoder divides by the size of a type.
fn check_type(base_type: FitBaseType) -> Result<(), String> {
    if base_type.size() > 0 { Ok(()) } else { Err("a field has no known type".into()) }
}

fn field(message: &Message, number: u8) -> Option<&Value> {
    message.fields.iter().find(|field| field.num == number).map(|field| &field.value)
}

/// A record with no position is of the sensors alone. The greatest value of a type means none.
fn push(record: &Message, trace: usize, number: u64, intake: &mut Intake) -> Result<(), String> {
    let degrees = |number| match field(record, number) {
        Some(&Value::Int32(units)) if units < i32::MAX => {
            Some(f64::from(units) * DEGREES_PER_SEMICIRCLE)
        }
        _ => None,
    };
    let (Some(lat), Some(lon)) = (degrees(Record::POSITION_LAT), degrees(Record::POSITION_LONG))
    else {
        return Ok(());
    };
    let time_s = match field(record, Record::TIMESTAMP) {
        Some(&Value::Uint32(seconds)) if seconds < u32::MAX => {
            Some(f64::from(seconds) + if seconds < LEAST_DATED { 0.0 } else { EPOCH_S })
        }
        _ => None,
    };
    let (place, time) = (cells::place_at(lat, lon), Ok(time_s.map(Stamp::Seconds)));
    intake.push(trace, place, time, format_args!("record {number}"))
}

/// The decoder's callback cannot fail, so it leaves its fault here, and the next read does.
struct Stoppable<'a, R> {
    input: R,
    fault: &'a Cell<Option<String>>,
}

impl<R> embedded_io::ErrorType for Stoppable<'_, R> {
    type Error = io::Error;
}

impl<R: Read> embedded_io::Read for Stoppable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.fault.take() {
            Some(fault) => Err(io::Error::other(fault)),
            None => self.input.read(buffer),
        }
    }
}
