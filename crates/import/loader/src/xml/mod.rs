//! OpenStreetMap XML, as the API, Overpass, JOSM and osmium write it.
//!
//! One thread decompresses the text and cuts it into tokens while another makes objects of them.

mod attributes;
mod document;
mod errors;
mod object;
mod text;
mod tokens;

use std::io::BufRead;
use std::sync::mpsc::{Receiver, sync_channel};
use std::{panic, thread};

use crate::collector::Collector;
use crate::error::ReadError;
use crate::format::{Compression, Format};
use crate::objects::Objects;
use crate::source::Input;
use document::Document;
use errors::ErrorAt;
use tokens::{Batch, Token};

const BATCHES_IN_FLIGHT: usize = 4;
/// The size of a typical file of roads, divided by its number of nodes.
const BYTES_PER_NODE: u64 = 128;
const MAX_NODES_RESERVED: u64 = 1 << 20;

/// All of the file's objects that `collector` keeps, with `id_shift` added to their negative ids.
pub(crate) fn read(
    mut input: Input,
    compression: Compression,
    mut collector: Collector,
    id_shift: i64,
    progress: &dyn Fn(u64, u64),
) -> Result<Objects, ReadError> {
    // Growing the list by doubling would leave freed memory in a heap that other threads cannot use.
    let nodes = (input.length / BYTES_PER_NODE).min(MAX_NODES_RESERVED);
    collector.objects.nodes.reserve(nodes as usize);
    let mut text = text::open(&mut input, compression, progress);
    if let Some(inner) = Format::from_content(text.fill_buf()?)?
        && inner != Format::Xml(Compression::None)
    {
        let cause = format!("it unpacks to {}, not to XML", inner.title());
        return Err(ReadError::new(cause, "unpack it first"));
    }
    let document = Document::new(&mut collector, id_shift);
    let (sender, receiver) = sync_channel(BATCHES_IN_FLIGHT);
    let outcome = thread::scope(|scope| {
        let interpreter = scope.spawn(|| interpret(receiver, document));
        let tokenized = tokens::send_all(text, sender);
        // The interpreter lags the tokenizer, so its error comes earlier in the file.
        interpreter.join().unwrap_or_else(|panic| panic::resume_unwind(panic)).and(tokenized)
    });
    outcome.map_err(|(error, offset)| match text::line_at(&mut input, compression, offset) {
        Ok(line) => error.at(format_args!("line {line}")),
        Err(_) => error,
    })?;
    Ok(collector.objects)
}

fn interpret(batches: Receiver<Batch>, mut document: Document) -> Result<(), ErrorAt> {
    for batch in batches {
        for (token, offset) in batch.tokens() {
            let outcome = match token {
                Token::Open(element) => document.open(&element),
                Token::Close => document.close(),
                Token::Text(text) => document.text(text),
                Token::Declaration => document.declaration(),
                Token::End => document.finish(),
            };
            outcome.map_err(|error| (error, offset))?;
        }
    }
    Ok(())
}
