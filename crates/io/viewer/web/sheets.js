// A timetable: the office's timeline, the orders that are left out, and a sheet for each driver.

import { byId, element } from "./dom.js";
import { plainSentence } from "./figures.js";
/** @import { LonLat } from "./geometry.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {"arrive" | "depart" | "window" | "handling" | "load" | "travel"} Figure */
/**
 * @typedef {object} About
 * @property {string} number
 * @property {boolean} is_order
 * @property {string} title
 * @property {string} address
 * @property {string} wait
 * @property {string[]} details
 * @property {string[]} remarks
 * @property {string[]} directions
 * @property {LonLat | null} place
 */
/** @typedef {About & Record<Figure, string>} SheetRow */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} colour
 * @property {string} summary
 * @property {[kind: string, from: number, to: number][]} spans
 * @property {SheetRow[]} rows
 */
/**
 * @typedef {object} Sheets As `formats/src/timetable/sheet.rs` describes it.
 * @property {string} date
 * @property {string} language
 * @property {Record<Figure | "stop" | "left_out" | "drive" | "wait" | "break", string>} headings
 * @property {[share: number, text: string][]} ticks
 * @property {Sheet[]} runs
 * @property {SheetRow[]} left_out
 * @property {string} idle
 */

/** @type {Figure[]} The columns after the stop. One that no row fills is left off. */
const FIGURES = ["window", "handling", "load", "depart", "travel"];

/** @param {number} index */
function goToSheet(index) {
  byId(`sheet-${index}`).focus({ preventScroll: true });
  byId(`sheet-${index}`).scrollIntoView();
}

/**
 * What the office needs beside the map.
 * @param {Sheets} sheets
 * @param {Viewer} viewer
 */
export function overview(sheets, viewer) {
  const { headings, left_out: leftOut, idle } = sheets;
  const orders = leftOut.map((row) => element("li", {}, ...about(row, viewer)));
  const heading = element("h2", {}, `${headings.left_out} (${leftOut.length})`);
  const omitted = element("section", { className: "left-out" }, heading, element("ul", {}, ...orders));
  const name = sheets.runs.length > 1 ? "Run sheets ↓" : "Run sheet ↓";
  const link = element("button", { className: "link jump", onclick: () => goToSheet(0) }, name);
  return [
    ...(sheets.runs.length ? [link] : []),
    ...(leftOut.length ? [omitted] : []),
    // A trip has no vehicle, and its list of stops says as much as a timeline would.
    ...(sheets.runs[0]?.title ? [timeline(sheets)] : []),
    ...(idle ? [element("p", { className: "times" }, idle)] : []),
  ];
}

/** @param {Sheets} sheets */
function timeline({ runs, ticks, headings }) {
  /** @type {(node: HTMLElement, from: number, to?: number) => HTMLElement} */
  const placed = (node, from, to) => {
    node.style.left = `${100 * from}%`;
    if (to !== undefined) node.style.width = `${100 * (to - from)}%`;
    return node;
  };
  const axis = () => {
    const marks = ticks.map(([share, text]) => placed(element("span", {}, text), share));
    return element("div", { className: "axis", ariaHidden: "true" }, ...marks);
  };
  const lanes = runs.map(({ title, colour, summary, spans }, index) => {
    const bars = spans.map(([kind, from, to]) => placed(element("i", { className: kind }), from, to));
    const lines = ticks.map(([share]) => placed(element("i", { className: "tick" }), share));
    const onclick = () => goToSheet(index);
    const bar = element("span", { className: "bar" }, ...lines, ...bars);
    const lane = element("button", { onclick }, element("b", {}, title), " ", element("small", {}, summary), bar);
    lane.style.setProperty("--own", colour);
    return lane;
  });
  const kinds = /** @type {const} */ (["drive", "stop", "wait", "break"]);
  const used = kinds.filter((kind) => runs.some((run) => run.spans.some((span) => span[0] === kind)));
  const key = used.map((kind) => element("span", {}, element("i", { className: kind }), headings[kind]));
  return element("figure", { className: "timeline" }, axis(), ...lanes, element("figcaption", {}, ...key));
}

/**
 * Each prints on pages of its own.
 * @param {Sheets} sheets
 * @param {Viewer} viewer
 */
export function driversSheets({ runs, headings, date, language }, viewer) {
  return runs.map(({ title, colour, summary, rows }, index) => {
    const figures = FIGURES.filter((name) => rows.some((row) => row[name]));
    const names = ["#", headings.arrive, headings.stop, ...figures.map((name) => headings[name]), "✓"];
    const lines = rows.map((row) => {
      const directions = row.directions.map((text) => element("li", {}, text));
      const way = element("td", { colSpan: names.length - 2 }, element("ol", {}, ...directions));
      const stop = element(
        "tr",
        { className: row.is_order ? "order" : "" },
        element("td", { className: "number" }, row.number),
        element("td", { className: "time" }, element("b", {}, row.arrive), element("small", {}, row.wait)),
        element("td", { className: "about" }, ...about(row, viewer)),
        ...figures.map((name) => element("td", { className: name }, row[name])),
        element("td", { className: "done" }),
      );
      const before = element("tr", { className: "way" }, element("td", { colSpan: 2 }), way);
      return directions.length ? [before, stop] : [stop];
    });
    // In the table's head, the title repeats on every page.
    const caption = element("th", { colSpan: names.length, className: "title" });
    caption.append(element("h2", {}, [title, date].filter(Boolean).join(" · ")), summary);
    const head = [caption, ...names.map((name) => element("th", { scope: "col" }, name))];
    const table = element(
      "table",
      {},
      element("thead", {}, element("tr", {}, head[0]), element("tr", {}, ...head.slice(1))),
      element("tbody", {}, ...lines.flat()),
    );
    const sheet = element("section", { className: "sheet", id: `sheet-${index}`, lang: language, tabIndex: -1 }, table);
    const onclick = () => viewer.focus();
    sheet.prepend(element("button", { className: "link jump", lang: "en", onclick }, "Map ↑"));
    sheet.append(element("small", {}, "© OpenStreetMap contributors, ODbL"));
    sheet.style.setProperty("--own", colour);
    return sheet;
  });
}

/**
 * @param {SheetRow} row
 * @param {Viewer} viewer
 */
function about({ title, address, details, remarks, place }, viewer) {
  return [
    place ? element("button", { onclick: () => viewer.spotlight(place) }, title) : element("b", {}, title),
    element("div", {}, address),
    element("small", {}, details.join("; ")),
    ...remarks.map((text) => element("small", { className: "remark" }, plainSentence(text))),
  ];
}
