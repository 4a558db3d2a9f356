//! Results as web pages.

use std::io::{self, Write};

use route_viewer::{Page, Tile};

use crate::map::Map;
use crate::prepare;

/// Writes a page over the map's roads and water. If the extract that has the water has gone, the
/// roads are still worth drawing.
#[doc(hidden)]
pub fn write_page(page: &Page, out: impl Write) -> io::Result<()> {
    page.write_html(prepare::water(&page.map).ok().flatten(), out)
}

#[doc(hidden)]
pub fn draw_tile(map: &Map, tile: Tile) -> String {
    tile.draw(&map.0, prepare::water(&map.0).ok().flatten())
}
