//! Reads XML as it comes, and hands its elements to the reader of GPX, TCX or KML.
//!
//! The crates for those formats hold a whole document in memory, and refuse one that is cut short.

use std::io::{self, BufRead, BufReader, Read, Take};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use route_graph::limits::MAX_XML_TOKEN_BYTES;
use route_input::cells::excerpt;

use super::gpx::Gpx;
use super::intake::Intake;
use super::kml::Kml;
use super::read::no_trace;
use super::tcx::Tcx;

const MAX_DEPTH: usize = 100;

/// One format of XML.
pub(super) trait Dialect {
    /// What an element means to it.
    type Element: Copy;
    const NAME: &str;
    const ROOT: Self::Element;
    /// Bytes in one tag or run of text.
    const MAX_TOKEN_BYTES: usize = MAX_XML_TOKEN_BYTES;

    fn enter(
        &mut self,
        parent: Self::Element,
        tag: &BytesStart<'_>,
    ) -> Result<Self::Element, String>;

    /// `text` is all that the element holds, unless it has children.
    fn leave(&mut self, element: Self::Element, text: &str, line: usize) -> Result<(), String>;

    /// Takes the innermost element that is still open if the file is cut short, with its text.
    fn finish(self, open: Option<(Self::Element, &str)>, line: usize) -> Result<(), String>;
}

/// `start` is the first bytes of `input`.
pub(super) fn read(start: &[u8], input: impl Read, intake: &mut Intake) -> Result<(), String> {
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding(start))).build(input);
    let lines = Lines { input: BufReader::with_capacity(64 << 10, text), passed: 0 };
    let mut events = Events { reader: Reader::from_reader(lines.take(0)), buffer: Vec::new() };
    events.reader.config_mut().expand_empty_elements = true;
    events.reader.config_mut().allow_dangling_amp = true;
    let root = loop {
        match events.next("XML", MAX_XML_TOKEN_BYTES) {
            (_, Ok(Event::Start(tag))) => break tag.local_name().into_inner().to_owned(),
            (_, Ok(Event::Eof)) => return Err(no_trace("XML with no element")),
            (line, Err(cause)) => return Err(format!("line {line}: {cause}")),
            _ => {}
        }
    };
    match &*root {
        "gpx" => events.walk(Gpx::new(intake)),
        "kml" => events.walk(Kml::new(intake)),
        "TrainingCenterDatabase" => events.walk(Tcx::new(intake)),
        "osm" => Err(no_trace("an OpenStreetMap file")),
        _ => Err(no_trace(format_args!("XML of the kind {}", excerpt(root.as_bytes())))),
    }
}

/// UTF-16 has become UTF-8 by now, whatever the declaration says.
fn encoding(start: &[u8]) -> &'static encoding_rs::Encoding {
    let declared = match Reader::from_reader(start.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration
            .encoding()
            .and_then(|label| encoding_rs::Encoding::for_label(label.ok()?.as_bytes())),
        _ => None,
    };
    declared.map_or(encoding_rs::UTF_8, encoding_rs::Encoding::output_encoding)
}

struct Events<R> {
    reader: Reader<Take<Lines<R>>>,
    buffer: Vec<u8>,
}

impl<R: Read> Events<R> {
    /// The next event, and the line on which it ends.
    fn next(&mut self, format: &str, most_bytes: usize) -> (usize, Result<Event<'_>, String>) {
        self.buffer.clear();
        // The parser holds a token whole, so it is given only so much for each.
        self.reader.get_mut().set_limit(most_bytes as u64);
        let event = match self.reader.read_event_into(&mut self.buffer) {
            _ if self.reader.get_ref().limit() == 0 => {
                Err(format!("a tag or text may have at most {} MiB", most_bytes >> 20))
            }
            event => event.map_err(|cause| format!("this is not well-formed {format}: {cause}")),
        };
        (self.reader.get_ref().get_ref().passed + 1, event)
    }

    /// Goes on from the root's start tag. Some loggers append a new document for each recording.
    fn walk<D: Dialect>(mut self, mut dialect: D) -> Result<(), String> {
        let (mut open, mut text) = (vec![D::ROOT], String::new());
        loop {
            let (line, event) = self.next(D::NAME, D::MAX_TOKEN_BYTES);
            let at = |cause| format!("line {line}: {cause}");
            let has_room = text.len() < D::MAX_TOKEN_BYTES;
            match event {
                Ok(Event::Start(_)) if open.len() == MAX_DEPTH => {
                    return Err(at(format!("elements may be nested at most {MAX_DEPTH} deep")));
                }
                Ok(Event::Start(tag)) => {
                    let element = open.last().map(|&parent| dialect.enter(parent, &tag));
                    open.push(element.unwrap_or(Ok(D::ROOT)).map_err(at)?);
                    text.clear();
                }
                Ok(Event::End(_)) => {
                    let element = open.pop().unwrap_or(D::ROOT);
                    dialect.leave(element, text.trim(), line).map_err(at)?;
                    text.clear();
                }
                Ok(Event::Text(more)) if has_room => text.push_str(&more),
                Ok(Event::CData(more)) if has_room => text.push_str(&more),
                Ok(Event::GeneralRef(entity)) if has_room => {
                    text.extend(entity.resolve_char_ref().ok().flatten());
                    text.push_str(resolve_predefined_entity(&entity).unwrap_or_default());
                }
                Ok(Event::Eof) if open.is_empty() => return dialect.finish(None, line),
                Ok(Event::Eof) | Err(_) => {
                    let cause = event.err().unwrap_or_else(|| "it is cut short".into());
                    dialect.finish(open.last().map(|&element| (element, &*text)), line)?;
                    return Err(at(cause));
                }
                Ok(_) => {}
            }
        }
    }
}

/// Counts the lines that have been read.
struct Lines<R> {
    input: BufReader<R>,
    passed: usize,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read> BufRead for Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.input.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.passed += self.input.buffer()[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.input.consume(count);
    }
}
