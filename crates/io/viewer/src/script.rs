//! The viewer's style and code.

/// The viewer's style sheet.
pub const STYLE: &str =
    concat!(include_str!("../web/viewer.css"), include_str!("../web/sheets.css"));

/// Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../web/dom.js"),
    include_str!("../web/figures.js"),
    include_str!("../web/geometry.js"),
    include_str!("../web/camera.js"),
    include_str!("../web/gestures.js"),
    include_str!("../web/tiles.js"),
    include_str!("../web/roads.js"),
    include_str!("../web/labels.js"),
    include_str!("../web/backdrop.js"),
    include_str!("../web/shapes.js"),
    include_str!("../web/pins.js"),
    include_str!("../web/viewer.js"),
    include_str!("../web/heights.js"),
    include_str!("../web/makeup.js"),
    include_str!("../web/routes.js"),
    include_str!("../web/sheets.js"),
    include_str!("../web/scene.js"),
];

/// The viewer and a page's own modules, as one JavaScript module.
///
/// Joining them takes the place of their imports, so an import must fit on one line and rename
/// nothing, and no two modules may declare the same name.
pub fn script(page: &[&str]) -> String {
    let lines = MODULES.iter().chain(page).flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
