//! Text mazes and benchmark grids as a search space.
