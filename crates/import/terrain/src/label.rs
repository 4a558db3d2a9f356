//! What a raster's name says it holds. Terrain models are published beside masks, error maps and
//! pictures on the same grid, and often nothing inside the files tells them apart.

use std::path::Path;

const BARE_GROUND: &str = "dtm dgm mnt mdt ground terrain";
const HEIGHTS: &str = "dem dsm dom elev elevation height heights altitude srtm";
/// The other layers of Copernicus DEM, TanDEM-X, ASTER GDEM, ALOS and ArcticDEM, and then what
/// `gdaldem` and people make.
const OTHER: &str = "\
    edm flm hem wbm ql amp cov lsm wam num msk stk browse count mad matchtag mindate \
    maxdate datamask bitmask ortho mask masks hillshade hillshades hs shade shaded shading slope \
    slopes aspect tri tpi roughness curvature err error errors std stddev uncertainty quality \
    preview thumbnail";

/// From the likeliest to be the ground to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    BareGround,
    Heights,
    Unknown,
    /// It has words of both kinds, as `north_slope_dem` and `slope_of_dem` do, or only 8 bits.
    Doubtful,
    Other,
}

impl Label {
    /// The last telling word counts: `Copernicus_DSM_10_N47_00_E009_00_HEM` is a map of errors.
    pub fn of(path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let lists =
            [(BARE_GROUND, Self::BareGround), (HEIGHTS, Self::Heights), (OTHER, Self::Other)];
        let mut labels = name.rsplit(|c: char| !c.is_alphabetic()).filter_map(|word| {
            let list = lists.iter().find(|list| list.0.split(' ').any(|known| known == word));
            list.map(|list| list.1)
        });
        match labels.next() {
            Some(last) if last != Self::Other && labels.any(|l| l == Self::Other) => Self::Doubtful,
            last => last.unwrap_or(Self::Unknown),
        }
    }
}
