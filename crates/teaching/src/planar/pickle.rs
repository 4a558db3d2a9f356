//! A Python pickle as plain data, in any of the protocols 0 to 5.
//!
//! A pickle is a program for a stack machine (see Python's `pickletools`). This machine only builds
//! values: it imports nothing and calls nothing, and an instance becomes the table of its
//! attributes. The `serde-pickle` crate copies shared values and recurses into nested ones, so a
//! small file could exhaust its memory or its stack.

use std::collections::HashMap;

use crate::planar::data::{Data, Ref, Value, check_count};

const CUT_SHORT: &str = "the file ends too early";
const DAMAGED: &str = "the pickle is damaged";
const INSTANCE: Value = Value::Other("a Python object (such as a NumPy value)");

/// The data, and its outermost value.
pub(crate) fn read(bytes: &[u8]) -> Result<(Data, Ref), String> {
    let mut machine = Machine { rest: bytes, ..Machine::default() };
    loop {
        let offset = bytes.len() - machine.rest.len();
        match machine.step() {
            Ok(None) => {}
            Ok(Some(root)) => return Ok((machine.data, root)),
            Err(cause) => return Err(format!("not a readable pickle: byte {offset}: {cause}")),
        }
    }
}

#[derive(Default)]
struct Machine<'a> {
    rest: &'a [u8],
    data: Data,
    stack: Vec<Ref>,
    /// The stack's height at each open mark.
    marks: Vec<u32>,
    memo: HashMap<u32, Ref>,
    /// Marks and uses of the memo: what takes memory besides new values.
    references: usize,
}

impl<'a> Machine<'a> {
    /// Runs one instruction. The last one gives the result.
    fn step(&mut self) -> Result<Option<Ref>, String> {
        let [code] = self.array()?;
        if let Some(value) = self.new_value(code)? {
            self.stack.push(self.data.add(value)?);
            return Ok(None);
        }
        match code {
            b'.' => return self.pop().map(Some),
            0x80 => drop(self.take(1)?), // PROTO
            0x95 => drop(self.take(8)?), // FRAME
            b'0' => drop(self.pop()?),
            b'1' => drop(self.pop_marked()?),
            b'(' => {
                self.count_reference()?;
                self.marks.push(self.stack.len() as u32);
            }
            b'p' | b'q' | b'r' | 0x94 => {
                let slot = self.memo_slot(code)?;
                self.memo.insert(slot, self.top()?);
            }
            b'g' | b'h' | b'j' => {
                let slot = self.memo_slot(code)?;
                self.stack.push(*self.memo.get(&slot).ok_or(DAMAGED)?);
            }
            b'a' | b's' | b'e' | b'u' | 0x90 => self.fill(code)?,
            b'b' => self.set_state()?,
            _ => return Err(format!("unknown instruction {code:#04x}")),
        }
        Ok(None)
    }

    /// The value that the instruction makes, if it is one that makes a value.
    fn new_value(&mut self, code: u8) -> Result<Option<Value>, String> {
        let text = |bytes| Value::text(&String::from_utf8_lossy(bytes));
        Ok(Some(match code {
            b'N' => Value::Other("None"),
            0x88 => Value::Other("True"),
            0x89 => Value::Other("False"),
            b'K' => Value::Integer(self.unsigned(1)? as i64),
            b'M' => Value::Integer(self.unsigned(2)? as i64),
            b'J' => integer(self.take(4)?),
            0x8a => integer(self.counted(1)?),
            0x8b => integer(self.counted(4)?),
            b'I' | b'L' => Value::Integer(parsed(self.line()?.trim_end_matches('L'))?),
            b'F' => Value::Float(parsed(&self.line()?)?),
            b'G' => Value::Float(f64::from_be_bytes(self.array()?)),
            b'U' | 0x8c => text(self.counted(1)?),
            b'T' | b'X' => text(self.counted(4)?),
            0x8d => text(self.counted(8)?),
            b'S' | b'V' => match self.line()? {
                line if line.contains('\\') => {
                    Value::Other("an escaped text (use protocol 2 or up)")
                }
                line if code == b'S' => Value::text(line.trim_matches(['\'', '"'])),
                line => Value::text(&line),
            },
            b'C' => self.counted(1).map(|_| Value::Other("bytes"))?,
            b'B' => self.counted(4).map(|_| Value::Other("bytes"))?,
            0x8e | 0x96 => self.counted(8).map(|_| Value::Other("bytes"))?,
            b']' | b')' | 0x8f => Value::List(Vec::new()),
            b'l' | b't' | 0x91 => Value::List(self.pop_marked()?),
            0x85..=0x87 => Value::List(self.pop_last(usize::from(code - 0x84))?),
            b'}' => Value::Table(Vec::new()),
            b'd' => Value::Table(pairs(&self.pop_marked()?)?.to_vec()),
            // A class or a function is only its name, without its module.
            b'c' => self.line().and_then(|_| self.line()).map(|name| Value::text(&name))?,
            0x93 => match self.pop_last(2).map(|both| &self.data[both[1]])? {
                Value::Text(name) => Value::text(name),
                _ => return Err(DAMAGED.into()),
            },
            b'R' | 0x81 => self.call(2)?,
            0x92 => self.call(3)?,
            _ => return Ok(None),
        }))
    }

    /// What stands for the result of a call, which is never made.
    fn call(&mut self, operands: usize) -> Result<Value, String> {
        let call = self.pop_last(operands)?;
        let (Value::Text(name), Value::List(arguments)) =
            (&self.data[call[0]], &self.data[call[1]])
        else {
            return Ok(INSTANCE);
        };
        Ok(match (name.as_str(), &arguments[..]) {
            ("set" | "frozenset", &[items]) => self.taken(items),
            ("dict" | "OrderedDict", []) | ("defaultdict", _) => Value::Table(Vec::new()),
            _ => INSTANCE,
        })
    }

    /// Gives an instance its attributes.
    fn set_state(&mut self) -> Result<(), String> {
        let (state, instance) = (self.pop()?, self.top()?);
        if let (Value::Other(_), Value::Table(_)) = (&self.data[instance], &self.data[state]) {
            self.data[instance] = self.taken(state);
        }
        Ok(())
    }

    /// Moves a value that Python wrote for one use. A copy would let a file multiply it.
    fn taken(&mut self, value: Ref) -> Value {
        std::mem::replace(&mut self.data[value], INSTANCE)
    }

    /// Adds items to the list, set or dictionary under them.
    fn fill(&mut self, code: u8) -> Result<(), String> {
        let items = match code {
            b'a' => self.pop_last(1)?,
            b's' => self.pop_last(2)?,
            _ => self.pop_marked()?,
        };
        let target = self.top()?;
        match (&mut self.data[target], code) {
            (Value::Table(entries), b's' | b'u') => entries.extend(pairs(&items)?),
            (Value::List(list), b'a' | b'e' | 0x90) => list.extend(items),
            (Value::Other(_), _) => {}
            _ => return Err(DAMAGED.into()),
        }
        Ok(())
    }

    fn memo_slot(&mut self, code: u8) -> Result<u32, String> {
        self.count_reference()?;
        Ok(match code {
            b'p' | b'g' => parsed(&self.line()?)?,
            b'q' | b'h' => self.unsigned(1)? as u32,
            b'r' | b'j' => self.unsigned(4)? as u32,
            _ => self.memo.len() as u32,
        })
    }

    fn count_reference(&mut self) -> Result<(), String> {
        self.references += 1;
        check_count(self.references)
    }

    fn top(&self) -> Result<Ref, String> {
        Ok(*self.stack.last().ok_or(DAMAGED)?)
    }

    fn pop(&mut self) -> Result<Ref, String> {
        Ok(self.stack.pop().ok_or(DAMAGED)?)
    }

    fn pop_last(&mut self, count: usize) -> Result<Vec<Ref>, String> {
        let height = self.stack.len().checked_sub(count).ok_or(DAMAGED)?;
        Ok(self.stack.drain(height..).collect())
    }

    fn pop_marked(&mut self) -> Result<Vec<Ref>, String> {
        let height = self.marks.pop().ok_or(DAMAGED)? as usize;
        self.pop_last(self.stack.len().checked_sub(height).ok_or(DAMAGED)?)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        Ok(self.rest.split_off(..count).ok_or(CUT_SHORT)?)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(CUT_SHORT)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn unsigned(&mut self, width: usize) -> Result<u64, String> {
        Ok(self.take(width)?.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte)))
    }

    /// Bytes that follow their count, which is `width` bytes wide.
    fn counted(&mut self, width: usize) -> Result<&'a [u8], String> {
        let count = self.unsigned(width)?;
        self.take(count.try_into().unwrap_or(usize::MAX))
    }

    /// Protocol 0 writes lines of Latin-1.
    fn line(&mut self) -> Result<String, String> {
        let end = self.rest.iter().position(|&byte| byte == b'\n').ok_or(CUT_SHORT)?;
        Ok(self.take(end + 1)?[..end].iter().copied().map(char::from).collect())
    }
}

/// A little-endian two's complement number.
fn integer(bytes: &[u8]) -> Value {
    if bytes.len() > 8 {
        return Value::Other("a number of more than 64 bits");
    }
    let sign = if bytes.last().is_some_and(|&byte| byte >= 0x80) { -1 } else { 0 };
    Value::Integer(bytes.iter().rfold(sign, |high, &byte| high << 8 | i64::from(byte)))
}

fn parsed<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| DAMAGED.into())
}

fn pairs(items: &[Ref]) -> Result<&[[Ref; 2]], String> {
    match items.as_chunks() {
        (pairs, []) => Ok(pairs),
        _ => Err(DAMAGED.into()),
    }
}
