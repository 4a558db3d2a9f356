//! Traffic, learnt speeds and heights.
