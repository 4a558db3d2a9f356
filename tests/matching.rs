//! GPS traces onto the roads.
