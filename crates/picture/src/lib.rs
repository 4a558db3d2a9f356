//! Draws a search as an SVG picture.
