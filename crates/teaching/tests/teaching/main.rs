//! Mazes, intersection maps and pictures.

mod maps;
mod mazes;
mod pictures;
