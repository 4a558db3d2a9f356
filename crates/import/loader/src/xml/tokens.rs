//! Cuts XML into tokens, and packs them for another thread.

use std::io::{BufRead, Take};
use std::sync::mpsc::SyncSender;

use quick_xml::Reader;
use quick_xml::errors::Error;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use route_graph::limits::MAX_XML_TOKEN_BYTES;

use super::errors::ErrorAt;
use crate::error::ReadError;

/// How much of the file's text goes into one batch.
const BATCH_BYTES: u64 = 128 << 10;

pub(super) enum Token<'a> {
    Open(BytesStart<'a>),
    Close,
    Text(&'a str),
    /// `<?xml ...?>`
    Declaration,
    End,
}

#[derive(Clone, Copy)]
enum Kind {
    Open { name_length: u32 },
    Close,
    Text,
    Declaration,
    End,
}

/// A run of tokens.
#[derive(Default)]
pub(super) struct Batch {
    /// Their texts, end to end.
    text: String,
    /// Each one's kind, the length of its text, and where it ends in the file's text.
    tokens: Vec<(Kind, u32, u64)>,
}

impl Batch {
    /// Each token, and where it ends in the file's text.
    pub fn tokens(&self) -> impl Iterator<Item = (Token<'_>, u64)> {
        let mut rest = self.text.as_str();
        self.tokens.iter().map(move |&(kind, length, offset)| {
            let text;
            (text, rest) = rest.split_at(length as usize);
            let token = match kind {
                Kind::Open { name_length } => {
                    Token::Open(BytesStart::from_content(text, name_length as usize))
                }
                Kind::Close => Token::Close,
                Kind::Text => Token::Text(text),
                Kind::Declaration => Token::Declaration,
                Kind::End => Token::End,
            };
            (token, offset)
        })
    }

    /// Adds tokens until it is full. Returns whether more follow.
    fn fill(&mut self, reader: &mut Reader<Take<impl BufRead>>) -> Result<bool, ReadError> {
        let (full_at, mut buffer) = (reader.buffer_position() + BATCH_BYTES, Vec::new());
        while reader.buffer_position() < full_at {
            buffer.clear();
            // The parser holds a token whole, so it is given only so much for each.
            reader.get_mut().set_limit(MAX_XML_TOKEN_BYTES as u64 + 1);
            let event = reader.read_event_into(&mut buffer);
            if reader.get_ref().limit() == 0 {
                return Err(ReadError::over_limit(
                    "bytes in one XML tag or text",
                    MAX_XML_TOKEN_BYTES,
                ));
            }
            let offset = reader.buffer_position();
            let mut push = |kind, text: &str| {
                self.text.push_str(text);
                self.tokens.push((kind, text.len() as u32, offset));
            };
            let open =
                |element: &BytesStart| Kind::Open { name_length: element.name().0.len() as u32 };
            match event? {
                Event::Start(element) => push(open(&element), &element),
                Event::Empty(element) => {
                    push(open(&element), &element);
                    push(Kind::Close, "");
                }
                Event::End(_) => push(Kind::Close, ""),
                Event::Text(text) => push(Kind::Text, &text),
                Event::CData(text) => push(Kind::Text, &text),
                Event::GeneralRef(name) => {
                    push(Kind::Text, &unescape(&format!("&{};", &*name)).map_err(Error::from)?);
                }
                Event::DocType(doctype) if doctype.contains("<!ENTITY") => return Err(entities()),
                Event::Decl(_) => push(Kind::Declaration, ""),
                Event::DocType(_) | Event::Comment(_) | Event::PI(_) => {}
                Event::Eof => {
                    push(Kind::End, "");
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Sends every token before the first error, or until the receiver has had enough.
pub(super) fn send_all(text: impl BufRead, sender: SyncSender<Batch>) -> Result<(), ErrorAt> {
    let mut reader = Reader::from_reader(text.take(0));
    reader.config_mut().check_comments = true;
    reader.config_mut().trim_text_start = true;
    loop {
        let mut batch = Batch::default();
        let filled = batch.fill(&mut reader);
        let is_wanted = sender.send(batch).is_ok();
        let has_more = filled.map_err(|error| (error, reader.buffer_position()))?;
        if !(has_more && is_wanted) {
            return Ok(());
        }
    }
}

fn entities() -> ReadError {
    ReadError::new(
        "it declares XML entities, which are never expanded",
        "write their text out and remove the <!DOCTYPE>",
    )
}
