//! A FeatureCollection that is written a feature at a time, one to a line.

use std::io::{self, Write};

use route_analysis::notice::{self, Notice};
use route_engine::Engine;
use route_graph::ATTRIBUTION;
use serde_json::{Value, json};

/// What is known only once every feature has been written comes last.
pub(crate) fn closing(notices: &[Notice]) -> String {
    format!("\n],\"notices\":{}}}\n", notice::to_json(notices))
}

pub(crate) fn opening(engine: &Engine) -> String {
    let (credit, question) = (json!(ATTRIBUTION), crate::question::to_json(engine));
    format!(
        r#"{{"type":"FeatureCollection","attribution":{credit},"question":{question},"features":["#
    )
}

pub(crate) struct Features<W> {
    out: W,
    separator: &'static [u8],
}

impl<W: Write> Features<W> {
    pub fn begin(engine: &Engine, mut out: W) -> io::Result<Self> {
        out.write_all(opening(engine).as_bytes())?;
        Ok(Self { out, separator: b"\n" })
    }

    pub fn add(&mut self, feature: &Value) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, b",\n"))?;
        Ok(serde_json::to_writer(&mut self.out, feature)?)
    }

    /// Ends with further members of the collection.
    pub fn end_with(mut self, members: &[(&str, Value)], notices: &[Notice]) -> io::Result<()> {
        self.out.write_all(b"\n]")?;
        members.iter().try_for_each(|(name, value)| write!(self.out, ",\"{name}\":{value}"))?;
        writeln!(self.out, ",\"notices\":{}}}", notice::to_json(notices))
    }

    pub fn end(self, notices: &[Notice]) -> io::Result<()> {
        self.end_with(&[], notices)
    }
}
