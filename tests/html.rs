//! What `--format html` embeds. `.ci/page` tests how it looks in a browser.

use route_router::{Format, Options};
use route_testkit::AsciiMap;
use serde_json::Value;

use crate::support::written;

fn page_and_data(map: &AsciiMap) -> (String, Value) {
    let route = map.route(Options::default(), "ab").unwrap();
    let page = written(|out| route.write(Format::Html, out, &Default::default()));
    let (_, data) = page.split_once(r#"id="data">"#).unwrap();
    let data = serde_json::from_str(data.split_once('<').unwrap().0).unwrap();
    (page, data)
}

/// The tiles of one zoom that have roads in them.
fn tiles_with_roads(data: &Value, zoom: u32) -> usize {
    let tiles = data["tiles"].as_object().unwrap().iter();
    let prefix = format!("{zoom}/");
    tiles.filter(|(key, tile)| key.starts_with(&prefix) && tile["roads"][0].is_object()).count()
}

#[test]
fn a_name_cannot_end_the_script_that_holds_it() {
    let name = "</SCRIPT><!--<script>{script}";
    let (page, data) = page_and_data(&AsciiMap::new("a---b").way("ab", &format!("name={name}")));
    assert_eq!(data["page"]["choices"][0]["stops"][0]["road"], name);
    let mut tiles = data["tiles"].as_object().unwrap().values();
    assert!(tiles.any(|tile| tile["roads"][0]["name"] == name));
    assert_eq!(page.to_lowercase().matches("</script").count(), 2);
}

#[test]
fn full_detail_follows_a_short_route_and_only_the_ends_of_a_long_one() {
    let diagonal = |metres| AsciiMap::new("a\n  b").at(0.5, 10.0).scale(metres / 2.0).ways(["ab"]);
    // The finest tiles are 2.4 km wide here.
    assert!(tiles_with_roads(&page_and_data(&diagonal(24_000.0)).1, 14) >= 10);
    let (_, long) = page_and_data(&diagonal(240_000.0));
    assert!((2..=8).contains(&tiles_with_roads(&long, 14)));
    assert!(tiles_with_roads(&long, 12) >= 25);
}
