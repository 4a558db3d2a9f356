//! Which files are heights, and what their values mean.

use crate::tiff::{self, Image};
use crate::{Way, assert_range, heights, on_files};

const ROAD: [Way; 1] = [("highway=path", &[[0, 0], [1000, 0]])];

fn slope(east: f64, _: f64) -> f64 {
    500.0 + 0.1 * east
}

#[track_caller]
fn assert_slope(files: &[(&str, Vec<u8>)]) {
    assert_range(&on_files(&ROAD, files).unwrap(), &[1], [500.0, 600.0], 0.5);
}

#[track_caller]
fn assert_refused(files: &[(&str, Vec<u8>)], expected: &str) {
    let message = on_files(&ROAD, files).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_model_is_found_among_its_masks_and_pictures() {
    let (model, errors) = (Image::floats(slope).file(), Image::floats(|_, _| 1.5).file());
    let shade = Image::bytes(|_, _| 181).keys(&[[4096, 5703]]).file();
    assert_slope(&[
        ("AUXFILES/Copernicus_DSM_COG_10_N00_00_E000_00_EDM.tif", shade.clone()),
        ("AUXFILES/Copernicus_DSM_COG_10_N00_00_E000_00_HEM.tif", errors.clone()),
        ("Copernicus_DSM_COG_10_N00_00_E000_00_DEM.tif", model.clone()),
        ("PREVIEW/Copernicus_DSM_COG_10_N00_00_E000_00_DEM_QL.tif", Image::colours().file()),
    ]);
    for (other, bytes) in [
        ("a.tif", &shade),
        ("dem_2.tif", &shade),
        ("aspect.tif", &errors),
        ("a_slope_dem.tif", &errors),
    ] {
        assert_slope(&[(other, bytes.clone()), ("z.tif", model.clone())]);
    }
    assert_slope(&[("a.tif", errors.clone()), ("z_dem.tif", model.clone())]);
    assert_slope(&[("a.tif", Image::colours().file()), ("north_slope_dem.tif", model.clone())]);
    let roofs = Image::floats(|east, north| slope(east, north) + 20.0).file();
    assert_slope(&[("dsm.tif", roofs), ("dtm.tif", model.clone())]);

    assert_refused(&[("a.tif", errors), ("b.tif", model)], "only one of them can be heights");
    assert_refused(&[("relief.tif", shade)], "relief.tif is a mask or a picture");
}

#[test]
fn eight_bits_are_heights_if_the_file_says_so() {
    let plain = Image::bytes(|_, _| 40);
    for file in [("polder_dem.tif", plain.clone().file()), ("a.tif", plain.unit("metre").file())] {
        assert_range(&on_files(&ROAD, &[file]).unwrap(), &[1], [40.0; 2], 0.01);
    }
}

#[test]
fn every_way_of_giving_a_unit_is_read() {
    let scaled = |metres: f64| Image::floats(move |east, north| slope(east, north) / metres);
    for image in [
        scaled(0.3048).keys(&[[4096, 6360]]),
        scaled(0.3048).keys(&[[4096, 5703], [4099, 9002]]),
        scaled(0.3048).unit("Foot_US"),
        scaled(0.01).unit("cm"),
        scaled(1.0).unit("metre").keys(&[[4096, 6360]]),
        // Without a vertical system, the third axis means nothing.
        scaled(1.0).placed(9.0, 9.0),
        Image::floats(|east, _| east).placed(0.1, 500.0).keys(&[[4096, 5703]]),
    ] {
        assert_slope(&[("a.tif", image.file())]);
    }
    let sidecar = "<PAMDataset><PAMRasterBand band=\"1\"><UnitType>ft</UnitType></PAMRasterBand></PAMDataset>";
    assert_slope(&[("a.tif", scaled(0.3048).file()), ("a.tif.aux.xml", sidecar.into())]);
}

#[test]
fn masked_values_are_voids() {
    let is_valid = |east: f64, _| !(400.0..610.0).contains(&east);
    let holed =
        Image::floats(|east, north| if is_valid(east, north) { slope(east, north) } else { 0.0 });
    for is_planar in [false, true] {
        assert_slope(&[("a.tif", holed.clone().with_alpha(is_planar, is_valid).file())]);
    }
    assert_slope(&[("a.tif", tiff::file([holed.clone(), Image::mask(is_valid)]))]);
    let mask = Image::bytes(|east, north| u8::from(is_valid(east, north)) * 255);
    assert_slope(&[("a.tif", holed.clone().file()), ("a.tif.msk", mask.file())]);
    let sidecar = "<PAMRasterBand band=\"1\"><NoDataValue>0.0E+00</NoDataValue></PAMRasterBand>";
    assert_slope(&[("a.tif", holed.file()), ("a.tif.aux.xml", sidecar.into())]);
}

#[test]
fn a_void_is_filled_for_a_kilometre_and_no_farther() {
    let file = Image::floats(|east, _| if east < 500.0 { 300.0 } else { -32768.0 }).file();
    let one: &[Way] = &[("highway=path", &[[0, 0], [5000, 0]])];
    let two: &[Way] =
        &[("highway=path", &[[0, 0], [900, 0]]), ("highway=path", &[[900, 0], [5000, 0]])];
    for (ways, ids) in [(one, &[1][..]), (two, &[1, 2])] {
        let heights = heights(&on_files(ways, &[("a.tif", file.clone())]).unwrap(), ids);
        let known = Vec::from_iter(heights.iter().map_while(|&height| height));
        assert!((74..=78).contains(&known.len()) && known.iter().all(|&m| m == 300.0), "{known:?}");
        assert!(heights[known.len()..].iter().all(Option::is_none));
    }
}

#[test]
fn an_old_datum_is_refused_however_it_is_given() {
    let with = |keys: &[[u16; 2]]| [("old map.tif", Image::floats(slope).keys(keys).file())];
    // NAD27, ED50 and the Greek system by their codes, Tokyo by its datum, and Bessel's ellipsoid.
    for keys in [
        &[[2048, 4267]][..],
        &[[2048, 4230]],
        &[[2048, 4121]],
        &[[2048, 32767], [2050, 6301]],
        &[[2056, 7004]],
    ] {
        assert_refused(&with(keys), "its datum is not WGS 84");
    }
    for code in [4326, 4269, 4258, 6318, 7844, 4979] {
        assert_slope(&with(&[[2048, code]]));
    }
    assert_refused(&with(&[[1024, 1], [3076, 9003]]), "`gdal_edit.py -units ft '");
    assert_refused(&with(&[[1024, 1]]), "-ot Float32 -dstnodata -32768 -novshift '");
    assert_refused(&with(&[[1024, 1]]), "old map.tif' 'old map-wgs84.tif'`");
}
