//! Figures and names, as every message and format shows them.

/// The credit that the Open Database License asks for wherever map data is shown.
pub const ATTRIBUTION: &str =
    "© OpenStreetMap contributors, ODbL 1.0 (https://www.openstreetmap.org/copyright)";

/// Text from a map, with nothing left in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Such as `850 m` or `2.4 km`.
pub fn distance_text(metres: f64) -> String {
    match metres.round() {
        ..1000.0 => format!("{metres:.0} m"),
        ..100_000.0 => format!("{:.1} km", metres / 1000.0),
        _ => format!("{:.0} km", metres / 1000.0),
    }
}

/// Such as `40 s` or `1 h 5 min`.
pub fn duration_text(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round() as u64;
    match minutes {
        _ if seconds.round() < 60.0 => format!("{seconds:.0} s"),
        ..60 => format!("{minutes} min"),
        _ => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

/// Every format rounds metres and seconds alike, so that their figures compare equal.
pub fn tenths(figure: f64) -> f64 {
    whole_tenths(figure) as f64 / 10.0
}

/// Appends metres or seconds, as JSON shows them once they are rounded. A table has millions, so
/// the digits of a usual one are made all at once, a byte of a word each.
#[inline(always)]
pub fn push_tenths(out: &mut Vec<u8>, figure: f64) {
    let tenths = (figure * 10.0 + 0.5) as u32;
    if tenths >= 10_000_000 {
        return push_many_tenths(out, whole_tenths(figure));
    }
    let digits = |number: u32| u64::from(THREE_DIGITS[number as usize % 1000]);
    let end = u64::from(u16::from_le_bytes([b'.', b'0' + (tenths % 10) as u8]));
    let text = digits(tenths / 10_000) | digits(tenths / 10) << 24 | end << 48;
    let zeros = ((text ^ ZEROS) | 1 << 40).trailing_zeros() as usize / 8;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&(text >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

fn push_many_tenths(out: &mut Vec<u8>, tenths: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
    out.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8]);
}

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

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// A number under 10⁸ in ASCII, with zeros before it.
#[inline]
pub fn eight_digits(number: u32) -> [u8; 8] {
    // They are halved three times. The products divide each part by 100, and by 10.
    let fours = u64::from(number / 10_000) | (u64::from(number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0xF_000F_000F_000F;
    (tens | ((twos - 10 * tens) << 8) | ZEROS).to_le_bytes()
}

/// How many tenths a figure has. None is negative, so this rounds without a library call.
#[inline]
pub fn whole_tenths(figure: f64) -> u64 {
    (figure * 10.0 + 0.5) as u64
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
