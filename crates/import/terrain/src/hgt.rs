//! SRTM tiles: a square degree of big-endian metres, from the north-west, placed by its name.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::read::GzDecoder;
use route_graph::Point;
use zip::ZipArchive;

use crate::label::Label;
use crate::limits::{MAX_HGT_SIDE, MAX_RASTERS};
use crate::raster::{Grid, Layer, RasterError, ReadBlock, Source};

/// The name of the tile that holds a point.
pub(crate) fn tile_name(point: Point) -> String {
    let [lat, lon] = [point.lat(), point.lon()].map(|degrees| degrees.floor() as i32);
    let [north, east] = [if lat < 0 { 'S' } else { 'N' }, if lon < 0 { 'W' } else { 'E' }];
    format!("{north}{:02}{east}{:03}", lat.abs(), lon.abs())
}

/// The south-west corner that a file's name holds somewhere.
fn corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |text: &[u8], signs: &[u8; 2], most: u32| {
        let sign = [1.0, -1.0][signs.iter().position(|&sign| sign == text[0])?];
        let digit = |sum, &digit| Some(sum * 10 + char::from(digit).to_digit(10)?);
        Some(sign * f64::from(text[1..].iter().try_fold(0, digit).filter(|&n| n <= most)?))
    };
    let name = name.rsplit(['/', '\\']).next()?.to_ascii_uppercase();
    let read =
        |text: &[u8]| Some([degrees(&text[3..], b"EW", 180)?, degrees(&text[..3], b"NS", 90)?]);
    name.as_bytes().windows(7).find_map(read)
}

fn grid(name: &str, bytes: u64) -> Result<Grid, RasterError> {
    let [west, south] = corner(name).ok_or(
        "an .hgt tile is placed by its name, which must hold its south-west corner, as N42E001.hgt does",
    )?;
    let side = (bytes / 2).isqrt();
    if side > MAX_HGT_SIDE as u64 {
        return Err(format!("more than the limit of {MAX_HGT_SIDE} values a side").into());
    }
    if side < 2 || side * side * 2 != bytes {
        return Err(format!("{bytes} bytes are no square of heights; is it cut short?").into());
    }
    let step = 1.0 / (side - 1) as f64;
    Ok(Grid { origin: [west, south + 1.0], step: [step, -step], size: [side as u32; 2] })
}

fn metres(mut file: impl Read, grid: Grid) -> Result<Vec<f32>, RasterError> {
    let (mut row, mut values) = (vec![0; grid.size[0] as usize * 2], Vec::new());
    for _ in 0..grid.size[1] {
        file.read_exact(&mut row)?;
        values.extend(row.as_chunks().0.iter().map(|&pair| f32::from(i16::from_be_bytes(pair))));
    }
    // An archive's checksum is compared at its end.
    if file.read(&mut row)? > 0 {
        return Err("longer than its archive says".into());
    }
    Ok(values)
}

/// A tile as one block.
fn source(
    path: &Path,
    grid: Grid,
    read: impl Fn(File) -> Result<Vec<f32>, RasterError> + Copy + 'static,
) -> Source {
    let owned = path.to_owned();
    let open = move || -> Result<ReadBlock, RasterError> {
        let path = owned.clone();
        Ok(Box::new(move |_| read(File::open(&path)?)))
    };
    let values = Layer { block: grid.size, open: Box::new(open) };
    Source { path: path.into(), label: Label::Heights, grid, values, mask: None }
}

pub(crate) fn plain(path: &Path) -> Result<Source, RasterError> {
    let grid = grid(&path.to_string_lossy(), path.metadata()?.len())?;
    Ok(source(path, grid, move |file| metres(BufReader::new(file), grid)))
}

pub(crate) fn gzipped(path: &Path) -> Result<Source, RasterError> {
    // Gzip ends with the length of what it holds.
    let (mut file, mut length) = (File::open(path)?, [0; 4]);
    let damaged = "the gzip file is damaged or cut short";
    file.seek(SeekFrom::End(-4)).and_then(|_| file.read_exact(&mut length)).or(Err(damaged))?;
    let name = path.to_string_lossy();
    grid(&name, 8)?;
    let grid =
        grid(&name, u32::from_le_bytes(length).into()).map_err(|e| format!("{damaged}: {e}"))?;
    Ok(source(path, grid, move |file| metres(GzDecoder::new(file), grid)))
}

/// Every tile in a zip.
pub(crate) fn zipped(path: &Path) -> Result<Vec<Source>, RasterError> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    if archive.len() > MAX_RASTERS {
        return Err(format!("more than the limit of {MAX_RASTERS} files in a zip").into());
    }
    let mut sources = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index)?;
        let name = member.name()?;
        if name.to_ascii_lowercase().ends_with(".hgt") && !name.starts_with("__MACOSX/") {
            let grid = grid(&name, member.size()).map_err(|e| format!("{name:?}: {e}"))?;
            sources.push(source(path, grid, move |file| {
                metres(ZipArchive::new(BufReader::new(file))?.by_index(index)?, grid)
            }));
        }
    }
    Ok(sources)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_corners_agree_in_every_quarter_of_the_globe() {
        assert_eq!(corner("S01W002/n42e001.SRTMGL1 (1).hgt"), Some([1.0, 42.0]));
        assert_eq!(corner("heights.hgt"), None);
        for (lat, lon, name) in [(-33.4, -70.6, "S34W071"), (0.5, -0.5, "N00W001")] {
            assert_eq!(tile_name(Point::from_degrees(lat, lon)), name);
            assert_eq!(corner(name), Some([f64::floor(lon), f64::floor(lat)]));
        }
    }
}
