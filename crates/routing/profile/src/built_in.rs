//! The profiles that come with the program. Each is a file in `built-in/` and a line here.

use std::fmt;

use crate::own::OwnProfile;

macro_rules! built_in {
    ($($(#[$attribute:meta])* $variant:ident = $name:literal,)*) => {
        /// A way of travelling: a built-in one, or one from a file.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Profile {
            $(#[doc = concat!("`", $name, "`.")] $(#[$attribute])* $variant,)*
            /// What [`Profile::open`] or [`Profile::parse`] gave.
            Own(OwnProfile),
        }

        impl Profile {
            /// Every built-in profile.
            pub const BUILT_IN: &[Self] = &[$(Self::$variant),*];

            /// The name in lower case, such as `car`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Own(own) => own.0.name(),
                }
            }

            /// Its file, comments and all.
            pub fn to_toml(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("../built-in/", $name, ".toml")),)*
                    Self::Own(own) => own.0.text(),
                }
            }
        }
    };
}

built_in! {
    #[default] Car = "car",
    Bike = "bike",
    Foot = "foot",
    Truck = "truck",
    Wheelchair = "wheelchair",
    Racing = "racing",
    Gravel = "gravel",
    Mtb = "mtb",
    Hike = "hike",
}

impl Profile {
    /// The profiles that are prepared unless others are asked for.
    pub const ALL: &[Self] = &[Self::Car, Self::Bike, Self::Foot];

    /// The built-in profile with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.iter().copied().find(|profile| profile.name() == name)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
