// The page that `--format html` writes: shows the result and the tiles that are embedded in it.

import { byId, refill } from "./dom.js";
import { showPage } from "./scene.js";
import { COARSEST_TILE } from "./tiles.js";
import { Viewer } from "./viewer.js";
/** @import { Page } from "./scene.js" */
/** @import { Drawing } from "./tiles.js" */

/** @type {{page: Page, tiles: Record<string, Drawing>}} */
const { page, tiles } = JSON.parse(byId("data").textContent);
const viewer = new Viewer(byId("map"), async (key) => tiles[key]);
const zooms = Object.keys(tiles).map((key) => parseInt(key));
viewer.camera.widestZoom = (zooms.length ? Math.min(...zooms) : COARSEST_TILE) - 1;

/** @param {number} pick */
function present(pick) {
  const shown = showPage(page, { pick, onPick: present }, viewer);
  const { shapes, summary, head, record, body } = shown;
  refill(byId("report"), [summary, ...head, record, ...body]);
  byId("sheets").replaceChildren(...shown.sheets);
  viewer.key.replaceChildren(...shown.key);
  viewer.setShapes(shapes);
}

document.title = byId("title").textContent = page.title;
viewer.pins.set(page.pins);
present(page.pick ?? 0);
viewer.fit();
