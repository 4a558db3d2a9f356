// Asks the server about a plan, and turns the reply into what the page shows.

import { showPage } from "../../../io/viewer/web/scene.js";
import { shapeOf } from "../../../io/viewer/web/shapes.js";
import { ask, urlOf } from "./api.js";
import { changeFrom } from "./changes.js";
import { downloads } from "./downloads.js";
import { placesUsed } from "./plan.js";
/** @import { Page } from "../../../io/viewer/web/scene.js" */
/** @import { Viewer } from "../../../io/viewer/web/viewer.js" */
/** @import { Plan } from "./plan.js" */

/** @typedef {{page: Page, usual?: Page}} Answer `usual` is that without the closed roads. */

const TO_THE_ROAD = { stroke: "#1a66d2", width: 3, dashes: [0.1, 6] };

/**
 * Gives nothing if the plan still lacks something.
 * @param {Plan} plan
 * @param {Blob | undefined} trace
 * @param {AbortSignal} signal
 * @returns {Promise<Answer | undefined>}
 */
export async function answerTo(plan, trace, signal) {
  if (plan.mode === "trace") {
    return trace && { page: await ask(urlOf("view", plan), signal, trace) };
  }
  if (!placesUsed(plan).every(Boolean)) return undefined;
  const isChanged = plan.close.length > 0;
  /** @type {[Page, Page | undefined]} */
  const [page, usual] = await Promise.all([
    ask(urlOf("view", plan, !isChanged), signal),
    isChanged
      ? ask(urlOf("view", { ...plan, close: [] }), signal).catch(() => undefined)
      : undefined,
  ]);
  return { page, usual };
}

/**
 * For each place of the plan: where it meets its road, that road's name, and its turn in a trip.
 * @param {Plan} plan
 * @param {Page} page
 */
export function stopsOf(plan, page) {
  return placesUsed(plan).map((_, index) => {
    if (!page.result) return { at: page.pins[0].place, road: page.pins[0].title };
    const order = page.order?.indexOf(String(index + 1));
    const [, ...stops] = page.result.features;
    const stop = stops[order ?? index];
    return { at: stop?.geometry.coordinates, road: stop?.properties.road, order };
  });
}

/**
 * @param {Plan} plan
 * @param {Answer} answer
 * @param {Blob | undefined} trace
 * @param {(pick: number) => void} onPick
 * @param {Viewer} viewer
 */
export function showAnswer(plan, { page, usual }, trace, onPick, viewer) {
  const shown = showPage(page, { pick: Number(plan.pick), onPick }, viewer);
  const change = usual ? changeFrom(usual, page) : { shapes: [], report: [] };
  const walks = stopsOf(plan, page).flatMap(({ at }, index) => {
    const asked = plan.places[index]?.at;
    return at && asked ? [[asked, at]] : [];
  });
  // A file is to hold what is on the screen, however long after it is asked for.
  const fixed = { ...plan, depart: shown.line?.properties.depart ?? plan.depart };
  const files = downloads(fixed, plan.mode === "trace" ? trace : undefined);
  return {
    ...shown,
    shapes: [...change.shapes, shapeOf(walks, TO_THE_ROAD), ...shown.shapes],
    report: [...shown.head, ...change.report, files, shown.record, ...shown.body],
  };
}
