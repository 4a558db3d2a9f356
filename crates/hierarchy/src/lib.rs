//! A customizable contraction hierarchy over a weighted digraph.
