//! A page as one file that needs no network.

use std::io::{self, Write};

use route_graph::Water;

use crate::backdrop::Tile;
use crate::page::Page;
use crate::script::{STYLE, script};

impl Page {
    /// Writes the page with the viewer and the map's own roads around it. It makes no request.
    pub fn write_html(&self, water: Option<&Water>, mut out: impl Write) -> io::Result<()> {
        let tiles: Vec<String> = (self.extent.draw(&self.map, water).iter())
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
