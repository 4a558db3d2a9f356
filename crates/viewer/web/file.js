// The page that `--format html` writes: shows the result and the tiles that are embedded in it.

import { byId } from "./dom.js";
import { markOf, showIsochrone, showRoute } from "./results.js";
import { Viewer } from "./viewer.js";
/** @import { LonLat } from "./geometry.js" */
/** @import { Isochrone, Route } from "./results.js" */
/** @import { Drawing } from "./tiles.js" */

/** @typedef {{place: LonLat, profile: string, reverse: boolean}} Origin */
/** @typedef {{result: Route, origin?: undefined} | {result: Isochrone, origin: Origin}} Subject */

/** @type {{page: Subject & {notices: string[]}, tiles: Record<string, Drawing>}} */
const { page, tiles } = JSON.parse(byId("data").textContent);
const viewer = new Viewer(byId("map"), async (key) => tiles[key]);

function present() {
  const { notices } = page;
  if (page.origin) {
    const { place, profile, reverse } = page.origin;
    const pins = [{ place, ...markOf(Number(reverse), 2) }];
    const shown = showIsochrone({ ...page.result, notices }, profile, reverse);
    return { title: "Reachable area", pins, ...shown };
  }
  const [, ...stops] = page.result.features;
  const pins = stops.map((stop, index) => {
    return { place: stop.geometry.coordinates, ...markOf(index, stops.length) };
  });
  return { title: "Route", pins, ...showRoute({ ...page.result, notices }, viewer) };
}

const { title, pins, shapes, report } = present();
document.title = byId("title").textContent = title;
byId("report").append(...report);
viewer.setPins(pins);
viewer.setShapes(shapes);
viewer.fit();
