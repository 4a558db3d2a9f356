//! A page as one file that needs no network.

use std::io::Write;

use route_graph::Error;

use crate::backdrop::{Backdrop, Tile};
use crate::extent::Extent;
use crate::script::{STYLE, script};

/// Writes a page's JSON with the viewer and the map around it. The file makes no request.
pub fn write_html(page: &str, backdrop: Backdrop<'_>, mut out: impl Write) -> Result<(), Error> {
    let extent = Extent::of(page)
        .map_err(|cause| Error::usage(format_args!("this is no view of a result: {cause}")))?;
    let tiles: Vec<String> = (extent.draw(backdrop).iter())
        .map(|(Tile { zoom, x, y }, drawing)| format!(r#""{zoom}/{x}/{y}":{drawing}"#))
        .collect();
    let data = format!(r#"{{"page":{page},"tiles":{{{}}}}}"#, tiles.join(","));
    Ok(write!(
        out,
        include_str!("../web/file.html"),
        style = STYLE,
        // In JSON a `<` is always within a string. Without any, no name can end the script.
        data = data.replace('<', r"\u003c"),
        script = script(&[include_str!("../web/file.js")]),
    )?)
}
