// Any result, as `src/page.rs` describes it, turned into shapes on the map and text beside it.

import { element } from "./dom.js";
import { areaText, momentText, plainSentence } from "./figures.js";
import { listed, showRoutes } from "./routes.js";
import { shapeOf } from "./shapes.js";
import { driversSheets, overview } from "./sheets.js";
/** @import { LonLat } from "./geometry.js" */
/** @import { Pin } from "./pins.js" */
/** @import { Picking, Routes } from "./routes.js" */
/** @import { Paint } from "./shapes.js" */
/** @import { Sheets } from "./sheets.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {{paint: Paint, lines: LonLat[][], notes: string[]}} Layer */
/** @typedef {{name: string, lines: LonLat[][], live?: string}} Closure `live` says how it is closed. */
/** @typedef {{text: string, layers: Layer[]}} Change What the closed roads do to a result. */
/**
 * @typedef {object} Sketch
 * @property {string} title
 * @property {string} profile
 * @property {[name: string, value: string][]} record
 * @property {string} caption
 * @property {string[]} notices
 * @property {Layer[]} layers
 * @property {Pin[]} pins
 * @property {{colour: string, text: string, km2: number | null}[]} legend
 * @property {{text: string, aside: string, place: LonLat}[]} rows
 * @property {Sheets | null} sheets
 * @property {Closure[]} closures
 * @property {string | null} time
 * @property {boolean} is_arrival
 * @property {Change} [change] The map page adds this and `pick`, so that its file has them too.
 * @property {number} [pick]
 */
/** @typedef {Sketch & (Routes | {choices: [], by?: undefined, units?: undefined, order?: undefined})} Page */

const CLOSURE_KINDS = [
  { isLive: true, colour: "#8a2bb8", text: "Closed now" },
  { isLive: false, colour: "#d22d2d", text: "Closed road" },
];

/**
 * Closed roads as shapes, and what their colours mean.
 * @param {Closure[]} closures
 */
export function showClosures(closures) {
  const kinds = CLOSURE_KINDS.flatMap(({ isLive, colour, text }) => {
    const all = closures.filter(({ live }) => Boolean(live) === isLive);
    const notes = all.flatMap(({ name, lines, live }) => lines.map(() => `${name}: ${live ?? "closed"}`));
    const paint = { stroke: "#ffffff", width: 3.5, edge: colour, dashes: [0.1, 8] };
    const shape = shapeOf(all.flatMap(({ lines }) => lines), paint, notes);
    return all.length ? [{ shape: { ...shape, isAside: true }, colour, text, km2: null }] : [];
  });
  return { shapes: kinds.map((kind) => kind.shape), legend: kinds };
}

/** @param {Sketch["legend"]} legend */
export function legendOf(legend) {
  const items = legend.map(({ colour, text, km2 }) => {
    const swatch = element("i", { className: km2 === null ? "solid" : "" });
    swatch.style.color = colour;
    const item = element("li", {}, swatch, text);
    if (km2 !== null) item.dataset.size = areaText(km2);
    return item;
  });
  return items.length ? [element("ul", { className: "legend" }, ...items)] : [];
}

/**
 * `summary` and `head` sum the result up, `body` has the rest, `key` goes on the map, and `sheets`
 * below it.
 * @param {Page} page
 * @param {Picking} picking
 * @param {Viewer} viewer
 */
export function showPage(page, picking, viewer) {
  const routes = page.by === undefined ? undefined : showRoutes(page, picking, viewer);
  const { change, time, sheets } = page;
  const layers = [...(change?.layers ?? []), ...page.layers];
  const closed = showClosures(page.closures);
  const notices = (routes?.chosen.notices ?? page.notices).map((text) => {
    return element("p", { className: "notice", title: text }, plainSentence(text));
  });
  const rows = page.rows.map(({ text, aside, place }) => {
    return listed(element("span", { title: text }, aside === "break" ? plainSentence(text) : text), aside, () => viewer.spotlight(place));
  });
  const times = time ? [`${page.is_arrival ? "Arriving by" : "Leaving"} ${momentText(time)}`] : [];
  const record = page.record.flatMap(([name, value]) => {
    return [element("dt", {}, name), element("dd", {}, value)];
  });
  // A rider chooses a route by its surfaces. A driver wants the turns first.
  const isDriven = ["car", "truck"].includes(page.profile);
  viewer.units = page.units ?? "metric";
  return {
    shapes: [
      ...layers.map(({ lines, paint, notes }) => shapeOf(lines, paint, notes)),
      ...(routes?.shapes ?? []),
      ...closed.shapes,
    ],
    summary: routes?.summary ?? element("p", { className: "summary" }, page.caption),
    head: [
      ...(routes?.head ?? times.map((text) => element("p", { className: "times" }, text))),
      ...(change ? [element("p", { className: "detour" }, change.text)] : []),
    ],
    record: element("dl", { className: "record" }, ...record),
    body: [
      ...(sheets ? overview(sheets, viewer) : []),
      ...notices,
      ...(routes?.chart ?? []),
      ...(isDriven ? [] : (routes?.makeup ?? [])),
      ...(rows.length ? [element("ul", { className: "rows" }, ...rows)] : []),
      ...(routes ? [routes.steps] : []),
      ...(isDriven ? (routes?.makeup ?? []) : []),
    ],
    key: legendOf([...page.legend, ...closed.legend]),
    sheets: sheets ? driversSheets(sheets, viewer) : [],
  };
}
