// The answer to a state, and how the page shows it.

import { byId, element, refill } from "../../../io/viewer/web/dom.js";
import { momentText } from "../../../io/viewer/web/figures.js";
import { legendOf, showClosures, showPage } from "../../../io/viewer/web/scene.js";
import { shapeOf } from "../../../io/viewer/web/shapes.js";
import { mayPass } from "./api.js";
import { downloads } from "./downloads.js";
import { resultOf } from "./question.js";
/** @import { Closure } from "../../../io/viewer/web/scene.js" */
/** @import { Viewer } from "../../../io/viewer/web/viewer.js" */
/** @import { Lookup } from "./lookups.js" */
/** @import { Known } from "./places.js" */
/** @import { Files, Result } from "./question.js" */
/** @import { State } from "./state.js" */

/** @typedef {{result: Result, usual?: Result}} Answer `usual` is that without the closed roads. */
/** @typedef {Result & {pick: number}} Shown */

const TO_THE_ROAD = { stroke: "#1a66d2", width: 3, dashes: [0.1, 6] };
/** A result for "now" is said to be an old one after this. */
const NOW_LASTS_MS = 5 * 60_000;

/**
 * @param {State} state
 * @param {Lookup[]} lookups
 * @param {Files} files
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function answerTo(state, lookups, files, signal) {
  const result = await resultOf(state, lookups, files, signal);
  if (state.close.length === 0 || ["trace", "fleet"].includes(state.mode)) return { result };
  const open = { ...state, close: [], made: result.time ?? "" };
  const usual = await resultOf(open, lookups, files, signal).catch((error) => {
    if (mayPass(error)) throw error;
    return undefined;
  });
  return { result, usual };
}

/**
 * Adds to each place where it meets its road, that road's name, and its turn in a trip.
 * @param {Lookup[]} lookups
 * @param {Shown | undefined} shown
 * @returns {(Known & {meets?: import("../../../io/viewer/web/geometry.js").LonLat})[]}
 */
export function withStops(lookups, shown) {
  return lookups.map((lookup, index) => {
    const order = shown?.order?.indexOf(String(index + 1));
    const stop = shown?.choices[shown.pick]?.stops[order ?? index];
    return { ...lookup, order, road: stop?.road, meets: stop?.at };
  });
}

/**
 * @param {State} state
 * @param {() => void} renew
 */
export function ageNote({ depart, arrive, made }, renew) {
  if (depart !== "now" || arrive || !(Date.now() - Date.parse(made) > NOW_LASTS_MS)) return [];
  const button = element("button", { className: "link", onclick: renew }, "Leave now instead");
  const text = `This is for ${momentText(made)}, when it was asked. `;
  return [element("p", { className: "notice" }, text, button)];
}

/**
 * @param {object} parts
 * @param {State} parts.state
 * @param {Shown | undefined} parts.shown
 * @param {ReturnType<typeof withStops>} parts.stops
 * @param {Closure[]} parts.closures
 * @param {HTMLElement[]} parts.faults
 * @param {HTMLElement[]} parts.notes
 * @param {(pick: number) => void} onPick
 * @param {Viewer} viewer
 */
export function showAnswer({ state, shown, stops, closures, faults, notes }, onPick, viewer) {
  const page = shown && { ...shown, closures };
  const scene = page && showPage(page, { pick: page.pick, onPick }, viewer);
  const saving = page ? [downloads(state.mode, page.files[page.pick], page)] : [];
  const [bare, walks] = [
    showClosures(closures),
    stops.flatMap(({ place, meets }) => (place?.at && meets ? [[place.at, meets]] : [])),
  ];
  refill(byId("summary"), scene ? [scene.summary] : []);
  refill(byId("saving"), [...faults, ...saving]);
  refill(byId("report"), scene ? [...notes, ...scene.head, scene.record, ...scene.body] : []);
  byId("sheets").replaceChildren(...(scene?.sheets ?? []));
  viewer.key.replaceChildren(...(scene?.key ?? legendOf(bare.legend)));
  viewer.setShapes(scene ? [shapeOf(walks, TO_THE_ROAD), ...scene.shapes] : bare.shapes);
}
