//! A page as one file that needs no network.

use std::io::{self, Write};

use route_analysis::isochrone::Isochrone;

use crate::backdrop::Tile;
use crate::page::Page;
use crate::script::{STYLE, script};

/// Writes the page of an isochrone.
pub fn write_isochrone(isochrone: &Isochrone, out: impl Write) -> io::Result<()> {
    Page::of_isochrone(isochrone).write_html(out)
}

impl Page {
    /// Writes the page with the viewer and the map's own roads around it. It makes no request.
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        let tiles: Vec<String> = (self.extent.draw(&self.map).iter())
            .map(|(Tile { zoom, x, y }, drawing)| format!(r#""{zoom}/{x}/{y}":{drawing}"#))
            .collect();
        let page = serde_json::to_string(self)?;
        let data = format!(r#"{{"page":{page},"tiles":{{{}}}}}"#, tiles.join(","));
        write!(
            out,
            include_str!("../web/file.html"),
            style = STYLE,
            // In JSON a `<` is always within a string. Without any, no name can end the script.
            data = data.replace('<', r"\u003c"),
            script = script(&[include_str!("../web/file.js")]),
        )
    }
}
