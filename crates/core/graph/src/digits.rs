//! Numbers as text, quickly: a table has millions. A usual one is made whole, a byte of a word for
//! each digit, and all eight bytes are copied, since its length is hard to predict.

/// Up to eight bytes of text, and how many of them count.
pub type Short = ([u8; 8], usize);

/// Each number under 1,000 in ASCII, with zeros before it.
static THREE_DIGITS: [u32; 1000] = {
    let (mut table, mut number) = ([0; 1000], 0);
    while number < 1000 {
        let digits = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16;
        table[number as usize] = digits | 0x30_3030;
        number += 1;
    }
    table
};

/// Every format rounds metres and seconds alike, so that their figures compare equal.
pub fn tenths(figure: f64) -> f64 {
    whole_tenths(figure) as f64 / 10.0
}

/// How many tenths a figure has.
#[inline]
pub fn whole_tenths(figure: f64) -> u64 {
    raised_tenths(figure) as u64
}

/// No figure is negative, so cutting this off rounds it, with no library call.
#[inline(always)]
pub fn raised_tenths(figure: f64) -> f64 {
    figure * 10.0 + 0.5
}

/// Appends metres or seconds, as JSON shows them once they are rounded.
#[inline(always)]
pub fn push_tenths(out: &mut Vec<u8>, figure: f64) {
    match short_tenths(figure) {
        Some(text) => push_short(out, text),
        None => push_many_tenths(out, whole_tenths(figure)),
    }
}

fn push_many_tenths(out: &mut Vec<u8>, tenths: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
    out.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8]);
}

/// Appends a text with no branch.
#[inline(always)]
pub fn push_short(out: &mut Vec<u8>, (bytes, length): Short) {
    let end = out.len() + length;
    out.extend_from_slice(&bytes);
    out.truncate(end);
}

/// What [`push_tenths`] appends, for a number under a million.
#[inline(always)]
fn short_tenths(figure: f64) -> Option<Short> {
    let tenths = Some(raised_tenths(figure)).filter(|&tenths| tenths < 1e7)? as u32;
    let (thousands, ones, tenth) = (tenths / 10_000, tenths % 10_000 / 10, tenths % 10_000 % 10);
    let digits = |number: u32| THREE_DIGITS.get(number as usize).copied().map(u64::from);
    let end = u64::from(u16::from_le_bytes([b'.', b'0' + tenth as u8]));
    Some(without_zeros(digits(thousands)? | digits(ones)? << 24 | end << 48, 6, 8))
}

/// A number under 1,000.
#[inline(always)]
pub fn short_whole(number: u16) -> Option<Short> {
    Some(without_zeros((*THREE_DIGITS.get(usize::from(number))?).into(), 3, 3))
}

/// Drops the zeros before the last of the `digits` with which a text starts.
#[inline(always)]
fn without_zeros(text: u64, digits: usize, length: usize) -> Short {
    let others = text ^ u64::from_le_bytes([b'0'; 8]);
    let zeros = (others | 1 << (8 * (digits - 1))).trailing_zeros() as usize / 8;
    ((text >> (8 * zeros)).to_le_bytes(), length - zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenths_are_written_as_the_standard_library_writes_them() {
        let powers = (5..12).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for tenths in (0..20_000).chain((0..200_000_000).step_by(9973)).chain(powers) {
            let (figure, mut out) = (tenths as f64 / 10.0, b"x".to_vec());
            push_tenths(&mut out, figure);
            assert_eq!(String::from_utf8(out).unwrap(), format!("x{figure:.1}"));
        }
    }
}
