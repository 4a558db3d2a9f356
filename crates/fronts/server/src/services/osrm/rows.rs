//! Rows of a table's figures. They are kept as numbers, in half the room, and become text only as
//! they are sent, so that the client reads one part while the next is written.

use std::sync::LazyLock;

use route_graph::digits::{push_tenths, raised_tenths};

/// A figure with this many tenths is usual: it has up to four digits, and then `dd.d`.
const USUAL: std::ops::Range<f64> = 100.0..1e7;
/// Stands for any other.
const OTHER: u32 = 0;

/// The text of each number of thousands of tenths with its length, and of each rest with a comma.
struct Texts {
    thousands: Vec<([u8; 4], u32)>,
    rests: [[u8; 8]; 1000],
}

static TEXTS: LazyLock<Texts> = LazyLock::new(|| {
    let digit = |number: u32, unit: u32| b'0' + (number / unit % 10) as u8;
    let thousands = (0..USUAL.end as u32 / 1000).map(|number| {
        let length = number.checked_ilog10().map_or(0, |power| power + 1);
        let shifted = number * 10u32.pow(4 - length);
        ([1000, 100, 10, 1].map(|unit| digit(shifted, unit)), length)
    });
    let rest = |rest| {
        let [tens, ones, tenth] = [100, 10, 1].map(|unit| digit(rest as u32, unit));
        [tens, ones, b'.', tenth, b',', 0, 0, 0]
    };
    Texts { thousands: thousands.collect(), rests: std::array::from_fn(rest) }
});

pub struct Rows {
    columns: usize,
    tenths: Vec<u32>,
    /// The text of each figure that is not usual, with a comma.
    others: Vec<u8>,
    /// How long the text will be.
    length: usize,
}

impl Rows {
    /// Room for `count` rows, which have one column at least.
    pub fn new(count: usize, columns: usize) -> Self {
        Self { columns, tenths: Vec::with_capacity(count * columns), others: Vec::new(), length: 0 }
    }

    /// NaN stands for `null`.
    pub fn push(&mut self, figures: &[f64]) {
        let (start, others_before) = (self.tenths.len(), self.others.len());
        self.tenths.extend(figures.iter().map(|&figure| usual_tenths(figure)));
        let row = &self.tenths[start..];
        let usual_length: u32 = row.iter().map(|&tenths| usual_length(tenths)).sum();
        // Nearly every run has only usual ones, which vector instructions find quickly.
        let runs = row.chunks(32).zip(figures.chunks(32));
        for (run, figures) in runs.filter(|(run, _)| run.contains(&OTHER)) {
            for (_, &figure) in run.iter().zip(figures).filter(|(tenths, _)| **tenths == OTHER) {
                match figure.is_nan() {
                    true => self.others.extend_from_slice(b"null"),
                    false => push_tenths(&mut self.others, figure),
                }
                self.others.push(b',');
            }
        }
        self.length += usual_length as usize + self.others.len() - others_before + "[]".len();
    }

    /// Each row's array and a comma.
    fn into_text(self) -> Vec<u8> {
        let (Texts { thousands, rests }, mut end) = (&*TEXTS, 0);
        // Whole words are copied, so the last may reach past the end.
        let mut text = vec![0; self.length + 12];
        let mut others = self.others.split_inclusive(|&byte| byte == b',');
        for row in self.tenths.chunks(self.columns) {
            text[end] = b'[';
            end += 1;
            for &tenths in row {
                if tenths == OTHER {
                    let other = others.next().unwrap_or_default();
                    text[end..][..other.len()].copy_from_slice(other);
                    end += other.len();
                    continue;
                }
                let (start, length) = thousands[tenths as usize / 1000];
                let (room, length) = (&mut text[end..end + 12], length.min(4) as usize);
                room[..4].copy_from_slice(&start);
                room[length..length + 8].copy_from_slice(&rests[tenths as usize % 1000]);
                end += length + "12.3,".len();
            }
            text[end - 1..][..2].copy_from_slice(b"],");
            end += 1;
        }
        text.truncate(end);
        text
    }
}

/// A part of a table's reply.
pub enum Piece {
    Text(Vec<u8>),
    /// The last ones end the array of rows.
    Rows {
        rows: Rows,
        is_last: bool,
    },
}

impl Piece {
    pub fn length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Rows { rows, .. } => rows.length,
        }
    }

    pub fn into_text(self) -> Vec<u8> {
        match self {
            Self::Text(text) => text,
            Self::Rows { rows, is_last } => {
                let mut text = rows.into_text();
                text.last_mut().filter(|_| is_last).into_iter().for_each(|comma| *comma = b']');
                text
            }
        }
    }
}

/// With no cast, which the compiler would not make a vector instruction.
#[inline(always)]
fn usual_tenths(figure: f64) -> u32 {
    // With this added, a number's last bits are the nearest whole one.
    const WHOLE: f64 = (1u64 << 52) as f64;
    let raised = raised_tenths(figure);
    let nearest = raised + WHOLE;
    let floor = nearest.to_bits().wrapping_sub(u64::from(nearest - WHOLE > raised));
    if USUAL.contains(&raised) { floor as u32 } else { OTHER }
}

/// With its comma.
#[inline(always)]
fn usual_length(tenths: u32) -> u32 {
    let reaches = |least: i32| u32::from(tenths.cast_signed() >= least);
    5 * reaches(100) + reaches(1000) + reaches(10_000) + reaches(100_000) + reaches(1_000_000)
}

#[cfg(test)]
mod tests {
    use route_graph::digits::tenths;

    use super::*;

    #[test]
    fn figures_of_any_size_are_written_as_the_standard_library_writes_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges = (0..9).flat_map(|power| [-0.06, -0.05, 0.0].map(|off| 10f64.powi(power) + off));
        let mut figures = Vec::from_iter(edges);
        figures.extend((figures.len() as u32..30_000).map(|index| match index % 97 {
            0 => f64::NAN,
            power => rng.u64(..10u64.pow(power % 13)) as f64 / 100.0,
        }));
        for columns in [1, 3, 1000] {
            let (mut rows, mut expected) = (Rows::new(0, columns), String::new());
            for row in figures.chunks(columns) {
                rows.push(row);
                let text = |&figure: &f64| match figure.is_nan() {
                    true => "null".into(),
                    false => format!("{:.1}", tenths(figure)),
                };
                expected += &format!("[{}],", Vec::from_iter(row.iter().map(text)).join(","));
            }
            assert_eq!(rows.length, expected.len());
            assert_eq!(String::from_utf8(rows.into_text()).unwrap(), expected);
        }
    }
}
