//! Results as web pages.

use std::io::Write;

use route_graph::Error;
use route_viewer::Page;

use crate::map::Map;

impl Map {
    /// Writes a page over this map's roads and water.
    pub(crate) fn write_page(&self, page: &Page, out: impl Write) -> Result<(), Error> {
        Ok(page.write_html(self.water(), out)?)
    }
}
