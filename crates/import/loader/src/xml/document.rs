//! Which element may stand where, and what it means there.

use quick_xml::events::BytesStart;
use route_graph::limits::{MAX_XML_DEPTH, MAX_XML_TOKEN_BYTES};

use super::attributes::{check_characters, pick};
use super::errors::malformed;
use super::object::OpenObject;
use crate::collector::Collector;
use crate::error::{FETCH_AGAIN, ReadError, excerpt};
use crate::format::web_page;
use crate::objects::Kind;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Osm,
    Object(Kind),
    /// A note from Overpass, which may say that the answer is incomplete.
    Remark,
    /// What the OpenStreetMap API writes when it fails part-way through an answer.
    Error,
    /// One whose content is of no use.
    Other,
}

pub(super) struct Document<'a, 'b> {
    collector: &'a mut Collector<'b>,
    open: Vec<Element>,
    has_root: bool,
    object: OpenObject,
    remark: String,
}

impl<'a, 'b> Document<'a, 'b> {
    pub fn new(collector: &'a mut Collector<'b>, id_shift: i64) -> Self {
        let (object, remark) = (OpenObject::new(id_shift), String::new());
        Self { collector, open: Vec::new(), has_root: false, object, remark }
    }

    pub fn open(&mut self, element: &BytesStart) -> Result<(), ReadError> {
        if self.open.len() == MAX_XML_DEPTH {
            return Err(ReadError::over_limit("nested elements", MAX_XML_DEPTH));
        }
        let opened = match (self.open.last(), element.name().0) {
            (None, _) => self.root(element)?,
            (Some(Element::Osm), "node") => self.object(Kind::Node, element)?,
            (Some(Element::Osm), "way") => self.object(Kind::Way, element)?,
            (Some(Element::Osm), "relation") => self.object(Kind::Relation, element)?,
            (Some(Element::Object(_)), "tag") => self.part(OpenObject::add_tag, element)?,
            (Some(Element::Object(Kind::Way)), "nd") => self.part(OpenObject::add_node, element)?,
            (Some(Element::Object(Kind::Relation)), "member") => {
                self.part(OpenObject::add_member, element)?
            }
            (Some(Element::Osm), "action" | "create" | "modify" | "delete") => {
                return Err(ReadError::changes());
            }
            (Some(Element::Osm), "remark") => pick(element, []).map(|_| Element::Remark)?,
            (Some(_), "error") => pick(element, []).map(|_| Element::Error)?,
            (Some(_), name @ ("osm" | "node" | "way" | "relation"))
            | (Some(Element::Osm | Element::Object(_)), name @ ("nd" | "member" | "tag")) => {
                return Err(malformed(format_args!("<{name}> does not belong here")));
            }
            (Some(_), _) => unknown(element)?,
        };
        self.open.push(opened);
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), ReadError> {
        match self.open.pop() {
            Some(Element::Object(_)) => self.object.finish(self.collector),
            Some(Element::Remark) => check_remark(&std::mem::take(&mut self.remark)),
            Some(Element::Error) => Err(incomplete("the server", &self.remark)),
            _ => Ok(()),
        }
    }

    pub fn text(&mut self, text: &str) -> Result<(), ReadError> {
        match self.open.last() {
            None | Some(Element::Osm | Element::Object(_)) if text.trim_ascii().is_empty() => {}
            None if self.has_root => return Err(malformed("there is text after </osm>")),
            None => return Err(not_osm(&format!("it starts with \"{}\"", first_words(text)))),
            Some(Element::Osm | Element::Object(_)) => {
                return Err(malformed(format_args!("stray text \"{}\"", first_words(text))));
            }
            Some(Element::Remark | Element::Error) if self.remark.len() < MAX_XML_TOKEN_BYTES => {
                self.remark += text
            }
            Some(_) => {}
        }
        check_characters(text)
    }

    pub fn declaration(&self) -> Result<(), ReadError> {
        if self.has_root { Err(second_document()) } else { Ok(()) }
    }

    pub fn finish(&self) -> Result<(), ReadError> {
        match (self.has_root, self.open.is_empty()) {
            (false, _) => Err(not_osm("it is empty or truncated before <osm>")),
            (true, false) => Err(ReadError::truncated()),
            (true, true) => Ok(()),
        }
    }

    fn root(&mut self, element: &BytesStart) -> Result<Element, ReadError> {
        if std::mem::replace(&mut self.has_root, true) {
            return Err(second_document());
        }
        match element.name().0 {
            "osm" => {}
            "osmChange" | "osmAugmentedDiff" => return Err(ReadError::changes()),
            name if name.eq_ignore_ascii_case("html") => return Err(web_page()),
            name => return Err(not_osm(&format!("it starts with <{}>", first_words(name)))),
        }
        let [version, generator] = pick(element, ["version", "generator"])?;
        self.collector.objects.is_from_overpass =
            generator.optional().is_some_and(|name| name.contains("Overpass"));
        match version.optional() {
            Some("0.6") => Ok(Element::Osm),
            Some(_) => Err(version.is_not("0.6, the only version of OpenStreetMap XML in use")),
            None => Err(ReadError::new("<osm> has no version", "add version=\"0.6\" to it")),
        }
    }

    fn object(&mut self, kind: Kind, element: &BytesStart) -> Result<Element, ReadError> {
        self.object.start(kind, element).map(|()| Element::Object(kind))
    }

    fn part(
        &mut self,
        add: impl Fn(&mut OpenObject, &BytesStart) -> Result<(), ReadError>,
        element: &BytesStart,
    ) -> Result<Element, ReadError> {
        let added = add(&mut self.object, element).map(|()| Element::Other);
        added.map_err(|error| self.object.locate(error.at(format_args!("<{}>", element.name().0))))
    }
}

/// An element is passed over only if it is well-formed: otherwise it may be a damaged object.
fn unknown(element: &BytesStart) -> Result<Element, ReadError> {
    let name = element.name().0;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_-.:".contains(c));
    if !is_name {
        let name = excerpt(name);
        return Err(malformed(format_args!("the XML is not well-formed (<{name}> is no element)")));
    }
    pick(element, []).map(|_| Element::Other)
}

/// Overpass also makes harmless remarks, such as on the limits of a query.
fn check_remark(remark: &str) -> Result<(), ReadError> {
    let text = remark.to_ascii_lowercase();
    if ["error", "timed out", "out of memory"].iter().any(|sign| text.contains(sign)) {
        return Err(incomplete("Overpass", remark));
    }
    Ok(())
}

fn incomplete(speaker: &str, words: &str) -> ReadError {
    ReadError::new(
        format_args!("the download is incomplete: {speaker} says \"{}\"", excerpt(words.trim())),
        "download a smaller area, or in Overpass raise the timeout or maxsize",
    )
}

fn first_words(text: &str) -> String {
    excerpt(text.trim_ascii().lines().next().unwrap_or_default())
}

fn not_osm(reason: &str) -> ReadError {
    ReadError::new(format_args!("not OpenStreetMap XML: {reason}"), FETCH_AGAIN)
}

fn second_document() -> ReadError {
    ReadError::new(
        "a second XML document starts here",
        "keep each in a file of its own, and give both",
    )
}
