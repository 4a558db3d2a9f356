//! OpenStreetMap XML, as the API, Overpass, JOSM and osmium write it.

mod attributes;
mod document;
mod draft;
mod text;

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::errors::Error;
use quick_xml::events::Event;
use route_graph::limits::MAX_XML_TOKEN_BYTES;

use crate::error::{FETCH_AGAIN, Fault, excerpt};
use crate::format::{Compression, Format};
use crate::objects::Objects;
use crate::source::Input;
use crate::tag_pool::TagPool;
use document::Document;
use text::Text;

/// Adds all of the file's objects to `objects`.
pub(crate) fn read(
    input: Input,
    compression: Compression,
    pool: &TagPool,
    objects: &mut Objects,
    progress: &dyn Fn(u64, u64),
) -> Result<(), Fault> {
    let mut text = text::open(input, compression, progress);
    match Format::from_content(text.fill_buf()?)? {
        None | Some(Format::Xml(Compression::None)) => {}
        Some(inner) => {
            let cause = format!("it unpacks to {}, not to XML", inner.title());
            return Err(Fault::new(cause, "unpack it first"));
        }
    }
    let mut reader = Reader::from_reader(text);
    reader.config_mut().check_comments = true;
    reader.config_mut().trim_text_start = true;
    parse(&mut reader, Document::new(objects, pool.interner())).map_err(|fault| {
        let text = reader.get_ref();
        let too_long = || Fault::over_limit("bytes in one XML tag or text", MAX_XML_TOKEN_BYTES);
        let fault = if text::ran_out(text) { too_long() } else { fault };
        fault.at(format_args!("line {}", text::line(text)))
    })
}

fn parse(reader: &mut Reader<Text>, mut document: Document) -> Result<(), Fault> {
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        text::allow_one_token(reader.get_mut());
        let event = reader.read_event_into(&mut buffer)?;
        if text::ran_out(reader.get_ref()) {
            return Err(Fault::cut_short());
        }
        match event {
            Event::Start(element) => document.open(&element)?,
            Event::Empty(element) => {
                document.open(&element)?;
                document.close()?;
            }
            Event::End(_) => document.close()?,
            Event::Text(text) => document.text(&text)?,
            Event::CData(text) => document.text(&text)?,
            Event::GeneralRef(reference) => {
                document.text(
                    &quick_xml::escape::unescape(&format!("&{};", &*reference))
                        .map_err(Error::from)?,
                )?;
            }
            Event::DocType(declaration) => document::check_doctype(&declaration)?,
            Event::Decl(_) => document.declaration()?,
            Event::Comment(_) | Event::PI(_) => {}
            Event::Eof => return document.finish(),
        }
    }
}

/// Text that is not XML, or XML that is not a map.
fn malformed(cause: impl std::fmt::Display) -> Fault {
    Fault::new(cause, format_args!("correct the file, or {FETCH_AGAIN}"))
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => Self::from(&*error),
            Error::Encoding(_) => Self::new("the text is not UTF-8", "save the file as UTF-8"),
            Error::Syntax(error) => {
                malformed(format_args!("the XML is truncated or not well-formed ({error})"))
            }
            other => malformed(format_args!(
                "the XML is not well-formed ({})",
                excerpt(&other.to_string())
            )),
        }
    }
}
