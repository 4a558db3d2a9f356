//! What an arc or a path costs.

use std::ops::Add;

use bytemuck::{Pod, Zeroable};

/// The least key that means "no path". Two keys up to it add without overflow.
pub(crate) const UNREACHED: u64 = 1 << 62;

/// A key to minimise, and two amounts that are added up along the winning path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Weight {
    /// What is minimised.
    pub key: u64,
    /// Such as distance and duration. They saturate.
    pub sums: [u32; 2],
}

impl Weight {
    /// A sum takes less room in a hierarchy if it is the key without this many low bits, or a little less.
    pub const TIE_BITS: u32 = 22;
    /// The weight of an empty path.
    pub const ZERO: Self = Self { key: 0, sums: [0; 2] };
    /// A closed arc, or no path. Any greater key means the same.
    pub const INFINITE: Self = Self { key: UNREACHED, sums: [0; 2] };

    /// Whether this is the weight of an open arc or of a path.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.key < UNREACHED
    }

    /// Becomes `other` if that has the lesser key.
    #[inline]
    pub fn improve(&mut self, other: Self) {
        if other.key < self.key {
            *self = other;
        }
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let key = self.key.saturating_add(other.key);
        if key < UNREACHED {
            Self { key, sums: add_sums(self.sums, other.sums) }
        } else {
            Self::INFINITE
        }
    }
}

#[inline]
pub(crate) fn add_sums(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1])]
}

/// Lowers `known` to `key`, both under 2⁶³. Gives all ones if that changed it, and otherwise 0.
///
/// In a vector loop `min` or `if` would become a masked store, which is very slow on AMD processors.
#[inline(always)]
pub(crate) fn lower(known: &mut u64, key: u64) -> u64 {
    let change = key.wrapping_sub(*known);
    let mask = (change.cast_signed() >> 63).cast_unsigned();
    *known = known.wrapping_add(change & mask);
    mask
}
