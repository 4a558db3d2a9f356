//! Finds the rasters of heights in files and folders.

use std::path::Path;

use route_graph::Error;
use walkdir::{DirEntry, WalkDir};

use crate::label::Label;
use crate::limits::{MAX_FOLDER_ENTRIES, MAX_RASTERS};
use crate::raster::{RasterError, Source};
use crate::{geotiff, hgt};

/// The finest first, and of equals the likeliest to be the ground.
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
        let mut a_tiff = None;
        for (seen, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
            let entry = entry.map_err(|cause| Error::file(path, cause))?;
            if entry.file_type().is_file() {
                let (file, is_in_folder) = (entry.path(), entry.depth() > 0);
                let found = rasters_in(file, is_in_folder);
                sources.extend(found.map_err(|cause| Error::file(file, cause))?);
                a_tiff = a_tiff.or(is_tiff(file).then(|| file.to_owned()));
            }
            if seen >= MAX_FOLDER_ENTRIES || sources.len() > MAX_RASTERS {
                let limits = format_args!(
                    "more than the limit of {MAX_RASTERS} rasters or {MAX_FOLDER_ENTRIES} files"
                );
                return Err(Error::file(path, limits));
            }
        }
        if sources.len() == before {
            return Err(Error::file(path, why_no_heights(path, a_tiff.as_deref())));
        }
    }
    sources.sort_by_key(|source| {
        (source.label == Label::Other, source.grid.cell_m().to_bits(), source.label)
    });
    Ok(sources)
}

fn is_tiff(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tif", "tiff", "geotiff"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn rasters_in(path: &Path, is_in_folder: bool) -> Result<Vec<Source>, RasterError> {
    let name = path.to_string_lossy().to_ascii_lowercase();
    Ok(match name.rsplit('.').next() {
        Some("hgt") => vec![hgt::plain(path)?],
        Some("gz") if name.contains(".hgt") => vec![hgt::gzipped(path)?],
        Some("zip") => hgt::zipped(path)?,
        _ => match Label::of(path) {
            Label::Other if is_in_folder => Vec::new(),
            label if is_tiff(path) => Vec::from_iter(geotiff::source(path, label)?),
            _ => Vec::new(),
        },
    })
}

fn why_no_heights(path: &Path, a_tiff: Option<&Path>) -> String {
    const KINDS: &str = "heights are read from .hgt, .hgt.zip, .hgt.gz and GeoTIFF (.tif) files";
    let is_zip = path.extension().is_some_and(|zip| zip.eq_ignore_ascii_case("zip"));
    match (path.is_dir(), a_tiff) {
        (true, Some(tiff)) => format!(
            "the folder holds no heights: {} is a mask or a picture, by its name or its 8-bit \
             values; if it does hold heights, put `dem` at the end of its name",
            tiff.display()
        ),
        (true, None) => format!("the folder holds no heights; {KINDS}"),
        (false, Some(_)) => "a picture or a mask, not a band of heights; if its 8-bit values are \
                             metres, name it as a model is named, such as dem.tif"
            .into(),
        (false, None) if is_zip => format!("no .hgt file is in it, so unpack it; {KINDS}"),
        (false, None) => format!("not a file of heights; {KINDS}"),
    }
}
