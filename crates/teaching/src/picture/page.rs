//! What surrounds a drawing: the caption, the key to the shades and the credit.

use route_graph::words::xml_text;

use crate::picture::frame::Dot;

pub(crate) const INK: &str = "#1f2430";

/// From the first settled to the last. They darken steadily, so the order survives in grey.
pub(crate) const SHADES: [&str; 12] = [
    "#fbd43c", "#dbd63e", "#b5d548", "#8ed05a", "#69c86e", "#48bd82", "#31b094", "#2aa1a4",
    "#3090b1", "#3b7eba", "#486bbd", "#5657b8",
];

const MARGIN: i64 = 64;
const CAPTION_HEIGHT: i64 = 80;
/// Room for the caption and the key, however narrow the drawing.
const LEAST_WIDTH: i64 = 1300;
const SWATCH: i64 = 20;

pub(crate) fn document(drawing: &str, size: Dot, caption: &str, credit: Option<&str>) -> String {
    let width = size[0].max(LEAST_WIDTH) + 2 * MARGIN;
    let (left, top) = ((width - size[0]) / 2, CAPTION_HEIGHT + MARGIN);
    let height = top + size[1] + MARGIN;
    let (caption, key) = (xml_text(caption), key(width - MARGIN));
    let credit = credit.map_or_else(String::new, |credit| {
        let (x, y, credit) = (width - MARGIN, height - 16, xml_text(credit));
        format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"end\">{credit}</text>\n")
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"28\" \
         fill=\"{INK}\">\n<title>{caption}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         <text x=\"{MARGIN}\" y=\"76\" font-size=\"50\" font-weight=\"bold\">{caption}</text>\n\
         {key}<g transform=\"translate({left} {top})\">\n{drawing}</g>\n{credit}</svg>\n",
        width / 2,
        height / 2,
    )
}

fn key(right: i64) -> String {
    let end = right - 60;
    let start = end - SWATCH * SHADES.len() as i64;
    let swatches = (start..)
        .step_by(SWATCH as usize)
        .zip(SHADES)
        .map(|(x, shade)| format!("<path d=\"M{x} 48h{SWATCH}v28H{x}z\" fill=\"{shade}\"/>"));
    format!(
        "<text x=\"{}\" y=\"72\" text-anchor=\"end\">first</text>\
         <g shape-rendering=\"crispEdges\">{}</g><text x=\"{}\" y=\"72\">last</text>\n",
        start - 12,
        swatches.collect::<String>(),
        end + 12,
    )
}
