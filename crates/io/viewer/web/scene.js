// Any result, as `src/page.rs` describes it, turned into shapes on the map and text beside it.

import { element } from "./dom.js";
import { areaText, sentence } from "./figures.js";
import { listed, showRoutes } from "./routes.js";
import { shapeOf } from "./shapes.js";
import { driversSheets, overview } from "./sheets.js";
/** @import { LonLat } from "./geometry.js" */
/** @import { Pin } from "./pins.js" */
/** @import { Picking, Routes } from "./routes.js" */
/** @import { Paint } from "./shapes.js" */
/** @import { Sheets } from "./sheets.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @typedef {object} Sketch
 * @property {string} title
 * @property {string} profile
 * @property {[name: string, value: string][]} record
 * @property {string} caption
 * @property {string[]} notices
 * @property {{paint: Paint, lines: LonLat[][], notes: string[]}[]} layers
 * @property {Pin[]} pins
 * @property {{colour: string, text: string, km2: number | null}[]} legend
 * @property {{text: string, aside: string, place: LonLat}[]} rows
 * @property {Sheets | null} sheets
 */
/** @typedef {Sketch & (Routes | {result?: undefined})} Page */

/**
 * `head` sums the result up, `body` has the rest, `key` goes on the map, and `sheets` below it.
 * @param {Page} page
 * @param {Picking} picking
 * @param {Viewer} viewer
 */
export function showPage(page, picking, viewer) {
  const routes = page.result ? showRoutes(page, picking, viewer) : undefined;
  const layers = page.layers.map(({ lines, paint, notes }) => shapeOf(lines, paint, notes));
  const notices = page.notices.map((text) => element("p", { className: "notice" }, sentence(text)));
  const rows = page.rows.map(({ text, aside, place }) => {
    return listed(element("span", {}, text), aside, () => viewer.spotlight(place));
  });
  const legend = page.legend.map(({ colour, text, km2 }) => {
    const swatch = element("i", { className: km2 === null ? "solid" : "" });
    swatch.style.color = colour;
    const item = element("li", {}, swatch, text);
    if (km2 !== null) item.dataset.size = areaText(km2);
    return item;
  });
  viewer.units = page.result ? page.units : "metric";
  return {
    line: routes?.line,
    shapes: [...layers, ...(routes?.shapes ?? [])],
    head: routes?.head ?? [element("p", { className: "summary" }, page.caption)],
    sheets: page.sheets ? driversSheets(page.sheets, viewer) : [],
    body: [
      ...(page.sheets ? overview(page.sheets, viewer) : []),
      ...notices,
      ...(routes?.chart ?? []),
      ...(rows.length ? [element("ul", { className: "rows" }, ...rows)] : []),
      ...(routes ? [routes.steps] : []),
    ],
    record: element(
      "dl",
      { className: "record", ariaLabel: "What was asked" },
      ...page.record.flatMap(([name, value]) => [
        element("dt", {}, name),
        element("dd", {}, value),
      ]),
    ),
    key: legend.length ? [element("ul", { className: "legend" }, ...legend)] : [],
  };
}
