//! Finds the rasters in files and folders.

use std::path::Path;

use route_graph::Error;
use walkdir::{DirEntry, WalkDir};

use crate::limits::{MAX_FOLDER_ENTRIES, MAX_RASTERS};
use crate::raster::{RasterError, Source};
use crate::{geotiff, hgt};

pub(crate) fn find(paths: &[impl AsRef<Path>]) -> Result<Vec<Source>, Error> {
    if paths.is_empty() {
        return Err(Error::usage("no elevation files were given"));
    }
    let mut sources = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let before = sources.len();
        path.metadata().map_err(|cause| Error::file(path, cause))?;
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        for (seen, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
            let entry = entry.map_err(|cause| Error::file(path, cause))?;
            if entry.file_type().is_file() {
                let file = entry.path();
                sources.extend(rasters_in(file).map_err(|cause| Error::file(file, cause))?);
            }
            if seen >= MAX_FOLDER_ENTRIES || sources.len() > MAX_RASTERS {
                let limits = format_args!(
                    "more than the limit of {MAX_RASTERS} rasters or {MAX_FOLDER_ENTRIES} files"
                );
                return Err(Error::file(path, limits));
            }
        }
        if sources.len() == before {
            let kinds = "heights are read from .hgt, .hgt.zip, .hgt.gz and GeoTIFF (.tif) files";
            let cause = match path.extension() {
                _ if path.is_dir() => "the folder holds no heights",
                Some(zip) if zip.eq_ignore_ascii_case("zip") => {
                    "no .hgt file is in it, so unpack it"
                }
                _ => "not a file of heights",
            };
            return Err(Error::file(path, format_args!("{cause}; {kinds}")));
        }
    }
    Ok(sources)
}

fn rasters_in(path: &Path) -> Result<Vec<Source>, RasterError> {
    let name = path.to_string_lossy().to_ascii_lowercase();
    Ok(match name.rsplit('.').next() {
        Some("hgt") => vec![hgt::plain(path)?],
        Some("gz") if name.contains(".hgt") => vec![hgt::gzipped(path)?],
        Some("zip") => hgt::zipped(path)?,
        Some("tif" | "tiff" | "geotiff") => vec![geotiff::source(path)?],
        _ => Vec::new(),
    })
}
