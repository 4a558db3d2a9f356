//! Writes GeoTIFF files of one strip for each band, with values 30 m apart.

use std::collections::BTreeMap;
use std::io::Write;

use crate::METRES_PER_DEGREE;

const COLUMNS: u16 = 301;
const ROWS: u16 = 40;
const CELL_M: f64 = 30.0;
/// Of the first value.
const WEST_NORTH_M: [f64; 2] = [-300.0, 600.0];

/// A tag's type, its count and its bytes.
type Field = (u16, usize, Vec<u8>);

#[derive(Clone)]
pub struct Image {
    tags: BTreeMap<u16, Field>,
    strips: Vec<Vec<u8>>,
}

fn pixels<T>(value: impl Fn(f64, f64) -> T) -> impl Iterator<Item = T> {
    let offset = |index: u16| f64::from(index) * CELL_M;
    let at = move |n| {
        value(WEST_NORTH_M[0] + offset(n % COLUMNS), WEST_NORTH_M[1] - offset(n / COLUMNS))
    };
    (0..COLUMNS * ROWS).map(at)
}

impl Image {
    fn of(bits: &[u16], strips: Vec<Vec<u8>>) -> Self {
        let image = Self { tags: BTreeMap::new(), strips }
            .shorts(258, bits)
            .shorts(277, &[bits.len() as u16]);
        let sizes = [(256, COLUMNS), (257, ROWS), (278, ROWS), (262, 1)];
        sizes.into_iter().fold(image, |image, (tag, value)| image.shorts(tag, &[value]))
    }

    /// Floats, from the metres east and north.
    pub fn floats(value: impl Fn(f64, f64) -> f64) -> Self {
        let strip = pixels(value).flat_map(|value| (value as f32).to_le_bytes()).collect();
        Self::of(&[32], vec![strip]).shorts(339, &[3]).placed(1.0, 0.0)
    }

    pub fn bytes(value: impl Fn(f64, f64) -> u8) -> Self {
        Self::of(&[8], vec![pixels(value).collect()]).placed(1.0, 0.0)
    }

    pub fn colours() -> Self {
        Self::of(&[8; 3], vec![pixels(|_, _| [9; 3]).flatten().collect()]).shorts(262, &[2])
    }

    /// A mask as GDAL stores it inside a file: one bit for each pixel, deflated.
    pub fn mask(is_valid: impl Fn(f64, f64) -> bool) -> Self {
        let bits = Vec::from_iter(pixels(is_valid));
        let byte =
            |bits: &[bool]| bits.iter().zip((0..8).rev()).map(|(&b, at)| u8::from(b) << at).sum();
        let rows = bits.chunks(COLUMNS.into()).flat_map(|row| row.chunks(8).map(byte));
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder.write_all(&Vec::from_iter(rows)).unwrap();
        let image = Self::of(&[1], vec![encoder.finish().unwrap()]);
        image.shorts(254, &[4]).shorts(259, &[8]).shorts(262, &[4])
    }

    /// Adds a band to floats, after each of their values or else as a plane of its own.
    pub fn with_alpha(mut self, is_planar: bool, is_valid: impl Fn(f64, f64) -> bool) -> Self {
        let alpha = Self::floats(|east, north| f64::from(u8::from(is_valid(east, north)) * 255));
        self.strips.extend(alpha.strips);
        if !is_planar {
            let pairs = self.strips[0].chunks(4).zip(self.strips[1].chunks(4));
            self.strips = vec![pairs.flat_map(|(value, alpha)| [value, alpha].concat()).collect()];
        }
        let image = self.shorts(258, &[32; 2]).shorts(277, &[2]).shorts(339, &[3; 2]);
        image.shorts(338, &[2]).shorts(284, &[1 + u16::from(is_planar)])
    }

    /// With this scale and offset on the third axis.
    pub fn placed(self, scale: f64, offset: f64) -> Self {
        let [west, north] = WEST_NORTH_M.map(|metres| metres / METRES_PER_DEGREE);
        let step = CELL_M / METRES_PER_DEGREE;
        self.doubles(33550, &[step, step, scale])
            .doubles(33922, &[0., 0., 0., west, north, offset])
            .keys(&[])
    }

    /// GeoKeys besides those for degrees and for pixels that are points.
    pub fn keys(self, keys: &[[u16; 2]]) -> Self {
        let all: BTreeMap<_, _> =
            [[1024, 2], [1025, 2]].iter().chain(keys).map(|k| (k[0], k[1])).collect();
        let entries = all.iter().flat_map(|(&key, &value)| [key, 0, 1, value]);
        self.shorts(34735, &Vec::from_iter([1, 1, 1, all.len() as u16].into_iter().chain(entries)))
    }

    pub fn unit(self, unit: &str) -> Self {
        let item = format!("<Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">{unit}</Item>");
        let text = format!("<GDALMetadata>{item}</GDALMetadata>\0");
        self.with(42112, (2, text.len(), text.into()))
    }

    fn shorts(self, tag: u16, values: &[u16]) -> Self {
        self.with(tag, (3, values.len(), values.iter().flat_map(|v| v.to_le_bytes()).collect()))
    }

    fn longs(self, tag: u16, values: &[u32]) -> Self {
        self.with(tag, (4, values.len(), values.iter().flat_map(|v| v.to_le_bytes()).collect()))
    }

    fn doubles(self, tag: u16, values: &[f64]) -> Self {
        self.with(tag, (12, values.len(), values.iter().flat_map(|v| v.to_le_bytes()).collect()))
    }

    fn with(mut self, tag: u16, field: Field) -> Self {
        self.tags.insert(tag, field);
        self
    }

    pub fn file(self) -> Vec<u8> {
        file([self])
    }
}

pub fn file(images: impl IntoIterator<Item = Image>) -> Vec<u8> {
    let mut file = b"II*\0\0\0\0\0".to_vec();
    let append = |file: &mut Vec<u8>, bytes: &[u8]| {
        file.extend(bytes);
        (file.len() - bytes.len()) as u32
    };
    for image in images {
        // The header and each directory end with the place of the next directory.
        let link = file.len() - 4;
        let offsets = Vec::from_iter(image.strips.iter().map(|strip| append(&mut file, strip)));
        let sizes = Vec::from_iter(image.strips.iter().map(|strip| strip.len() as u32));
        let tags = image.longs(273, &offsets).longs(279, &sizes).tags;
        let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, (kind, count, mut bytes)) in tags {
            if bytes.len() > 4 {
                bytes = append(&mut file, &bytes).to_le_bytes().into();
            }
            bytes.resize(4, 0);
            directory.extend([tag, kind].iter().flat_map(|short| short.to_le_bytes()));
            directory.extend((count as u32).to_le_bytes().into_iter().chain(bytes));
        }
        directory.extend([0; 4]);
        let start = append(&mut file, &directory);
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
    }
    file
}
