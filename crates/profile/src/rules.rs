//! A profile as a value.

use crate::Profile;

/// Everything that sets one way of travelling apart from another. Clones share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules(Profile);

impl From<Profile> for Rules {
    fn from(profile: Profile) -> Self {
        Self(profile)
    }
}

impl Rules {
    /// The name under which it is prepared and served.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The built-in profile that it is, or starts from.
    pub fn base(&self) -> Profile {
        self.0
    }

    /// Differs between any two profiles that may route differently.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        self.0 as u64
    }
}
