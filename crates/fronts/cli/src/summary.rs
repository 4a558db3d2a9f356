//! What `route info` found, as text or JSON.

use std::io::{self, Write};

use anyhow::Result;
use route_router::Format;
use serde_json::Value;

use crate::output::Output;

pub fn write_summary(output: &Output<'_>, summary: &Value) -> Result<()> {
    output.write(|out| {
        Ok(match output.format {
            Format::Text => write_outline(out, summary, 0),
            _ => writeln!(out, "{summary:#}"),
        }?)
    })
}

/// An object as indented `name: value` lines.
fn write_outline(out: &mut dyn Write, object: &Value, indent: usize) -> io::Result<()> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    for (key, value) in object.as_object().into_iter().flatten().filter(|(_, v)| !v.is_null()) {
        write!(out, "{:indent$}{}:", "", key.replace('_', " "))?;
        match value {
            Value::Object(_) => writeln!(out).and_then(|()| write_outline(out, value, indent + 2)),
            Value::Array(items) if items.is_empty() => writeln!(out, " no"),
            Value::Array(items) => {
                writeln!(out, " {}", items.iter().map(text).collect::<Vec<_>>().join(", "))
            }
            _ => writeln!(out, " {}", text(value)),
        }?;
    }
    Ok(())
}
