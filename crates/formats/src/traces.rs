//! GPS traces in, and their matches out.
