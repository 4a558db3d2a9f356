//! Results as web pages.

use std::io::{self, Write};

use route_viewer::Page;

use crate::prepare;

/// Writes a page over the map's roads and water. If the extract that has the water has gone, the
/// roads are still worth drawing.
pub(crate) fn write_page(page: &Page, out: impl Write) -> io::Result<()> {
    page.write_html(prepare::water(&page.map).ok().flatten(), out)
}
