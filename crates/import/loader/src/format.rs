//! A file's format: given by its name, and checked against its first bytes for a clear error.

use route_graph::limits::{FREE_INFLATED_BYTES, MAX_INFLATION_RATIO};

use crate::error::{FETCH_AGAIN, ReadError};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Pbf,
    Xml(Compression),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compression {
    None,
    Gzip,
    Bzip2,
}

const EXTENSIONS: &str = ".osm.pbf, .osm, .osm.gz or .osm.bz2";

impl Format {
    pub fn of(name: &str, first_bytes: &[u8]) -> Result<Self, ReadError> {
        let named = Self::from_name(name)?;
        match (named, Self::from_content(first_bytes)?) {
            (Some(named), Some(found)) if named != found => {
                let cause = format!("named as {} but holds {}", named.title(), found.title());
                Err(ReadError::new(cause, found.renaming()))
            }
            (Some(named), _) => Ok(named),
            (None, found) => Err(ReadError::new(
                format_args!("unknown extension: OpenStreetMap files end in {EXTENSIONS}"),
                found.map_or("convert it to one of these".into(), Self::renaming),
            )),
        }
    }

    fn from_name(name: &str) -> Result<Option<Self>, ReadError> {
        let name = name.to_ascii_lowercase();
        let mut extensions = name.rsplit('.').take(name.matches('.').count());
        Ok(match (extensions.next(), extensions.next()) {
            (Some("osh"), _) | (Some("pbf" | "gz" | "bz2"), Some("osh")) => {
                Err(ReadError::history())?
            }
            (Some("osc"), _) | (Some("pbf" | "gz" | "bz2"), Some("osc")) => {
                Err(ReadError::changes())?
            }
            (Some("pbf"), _) => Some(Self::Pbf),
            (Some("osm" | "xml"), _) => Some(Self::Xml(Compression::None)),
            (Some("gz"), _) => Some(Self::Xml(Compression::Gzip)),
            (Some("bz2"), _) => Some(Self::Xml(Compression::Bzip2)),
            _ => None,
        })
    }

    /// Refuses what is known to be something else. What is not recognised is left to the parser.
    pub fn from_content(bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let refuse = |cause: &str, remedy: &str| Err(ReadError::new(cause, remedy));
        let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
        let opens = |with: &[u8]| {
            text.get(..with.len()).is_some_and(|start| start.eq_ignore_ascii_case(with))
        };
        match bytes {
            [] => refuse("the file is empty", FETCH_AGAIN),
            [0, 0, _, _, 0x0A, 9, rest @ ..] if rest.starts_with(b"OSMHeader") => {
                Ok(Some(Self::Pbf))
            }
            [0x1F, 0x8B, ..] => Ok(Some(Self::Xml(Compression::Gzip))),
            [b'B', b'Z', b'h', ..] => Ok(Some(Self::Xml(Compression::Bzip2))),
            [b'P', b'K', 3, 4, ..]
            | [0xFD, b'7', b'z', b'X', b'Z', ..]
            | [0x28, 0xB5, 0x2F, 0xFD, ..] => {
                refuse("this is a zip, xz or zstd archive", "unpack it first")
            }
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                refuse("this is UTF-16 text", "save it as UTF-8, or download it straight to a file")
            }
            _ if bytes.starts_with(&route_store::MAGIC) => refuse(
                "this is a prepared map, not an OpenStreetMap file",
                "give it the extension .route and use it on its own",
            ),
            _ if opens(b"<!doctype html") || opens(b"<html") => Err(web_page()),
            _ if opens(b"version https://git-lfs") => {
                refuse("this is a Git LFS pointer, not a map", "fetch the map with `git lfs pull`")
            }
            _ if opens(b"{") => refuse(
                "this is JSON, not OpenStreetMap XML or PBF",
                "export the map as XML (in Overpass, with [out:xml])",
            ),
            _ if opens(b"<") => Ok(Some(Self::Xml(Compression::None))),
            _ => Ok(None),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Pbf => "PBF",
            Self::Xml(Compression::None) => "XML",
            Self::Xml(Compression::Gzip) => "gzip data",
            Self::Xml(Compression::Bzip2) => "bzip2 data",
        }
    }

    fn renaming(self) -> String {
        let extension = match self {
            Self::Pbf => ".osm.pbf",
            Self::Xml(Compression::None) => ".osm",
            Self::Xml(Compression::Gzip) => ".osm.gz",
            Self::Xml(Compression::Bzip2) => ".osm.bz2",
        };
        format!("if it is a map, rename it to end in {extension}")
    }
}

/// Whether a map's first `compressed` bytes may inflate to so many.
pub(crate) fn may_inflate(compressed: u64, inflated: u64) -> bool {
    inflated <= FREE_INFLATED_BYTES + MAX_INFLATION_RATIO * compressed
}

pub(crate) fn web_page() -> ReadError {
    ReadError::new(
        "this is a web page (HTML), not a map",
        "the download probably failed: fetch the file from its direct link",
    )
}
