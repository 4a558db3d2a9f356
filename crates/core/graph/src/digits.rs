//! Numbers as text, without `std::fmt`, since a table or a file of traces has millions of them.

/// Each number under 1,000 as three ASCII digits, the first in the lowest byte.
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

/// How many tenths a figure has. It must not be negative.
#[inline]
pub fn whole_tenths(figure: f64) -> u64 {
    (figure * 10.0 + 0.5) as u64
}

/// Appends a whole number.
#[inline]
pub fn push_integer(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends metres or seconds with one decimal.
#[inline]
pub fn push_tenths(out: &mut Vec<u8>, figure: f64) {
    let tenths = whole_tenths(figure);
    let (whole, decimal) = (tenths / 10, [b'.', b'0' + (tenths % 10) as u8]);
    if whole >= 1_000_000 {
        push_integer(out, whole);
        return out.extend_from_slice(&decimal);
    }
    // `dddddd.d` fills one word, so its leading zeros are shifted out with no branch to mispredict.
    let [high, low] = [whole / 1000, whole % 1000].map(|part| THREE_DIGITS[part as usize]);
    let text =
        u64::from(high) | u64::from(low) << 24 | u64::from(u16::from_le_bytes(decimal)) << 48;
    let zeros = ((text ^ u64::from_le_bytes([b'0'; 8])) | 1 << 40).trailing_zeros() as usize / 8;
    out.extend_from_slice(&(text >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
}

/// Appends a latitude or longitude, given in 10⁻⁷ degrees, with one to seven decimals.
pub fn push_degrees(out: &mut Vec<u8>, e7: i32) {
    const ONE: u32 = 10_000_000;
    out.extend((e7 < 0).then_some(b'-'));
    push_integer(out, e7.unsigned_abs() / ONE);
    // The added 1 keeps the fraction's leading zeros, and then becomes the decimal point.
    let point = out.len();
    push_integer(out, e7.unsigned_abs() % ONE + ONE);
    out[point] = b'.';
    while out.len() > point + 2 && out.pop_if(|digit| *digit == b'0').is_some() {}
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

    #[test]
    fn degrees_read_back_exactly() {
        for e7 in (-1_800_000_000..=1_800_000_000).step_by(999_983).chain([-1, 0, 1]) {
            let mut out = Vec::new();
            push_degrees(&mut out, e7);
            assert_eq!(str::from_utf8(&out).unwrap().parse(), Ok(f64::from(e7) / 1e7));
        }
    }
}
