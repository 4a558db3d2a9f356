// Closed roads: which one a click means, and how they are shown.

import { element, signButton } from "../../viewer/web/dom.js";
import { shapeOf } from "../../viewer/web/shapes.js";
import { ask } from "./api.js";
/** @import { LonLat } from "../../viewer/web/geometry.js" */
/** @import { Feature, Shown } from "../../viewer/web/results.js" */

/** @typedef {Feature<LonLat[][], {name: string | null}>} Way */

/** How many pixels a click may miss a road by, and how many of them favour the route's own. */
const CLICK_REACH = 20;
const ROUTE_FAVOUR = 6;
const CLOSED_PAINT = { stroke: "#ffffff", width: 3.5, edge: "#d22d2d", dashes: [0.1, 8] };

/** @type {Map<string, Way>} */
const knownWays = new Map();

/**
 * The id of the way that a click means.
 * @param {LonLat} place
 * @param {string} profile
 * @param {number} metresPerPixel
 * @param {number[]} routeWays
 */
export async function wayAt(place, profile, metresPerPixel, routeWays) {
  /** @type {{way_id: number, snap_m: number}[]} */
  const near = await ask(`ways-near/${encodeURIComponent(profile)}/${place.join("/")}`);
  const misses = near.map(({ way_id, snap_m }) => {
    const favour = routeWays.includes(way_id) ? ROUTE_FAVOUR : 0;
    return { id: String(way_id), pixels: snap_m / metresPerPixel - favour };
  });
  return misses.sort((a, b) => a.pixels - b.pixels).find((way) => way.pixels < CLICK_REACH)?.id;
}

/**
 * @param {string[]} ids
 * @param {(id: string) => void} reopen
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
export async function showClosures(ids, reopen, signal) {
  const unknown = ids.filter((id) => !knownWays.has(id));
  // An id that is no road stays in the list, so that it can be removed. The route's reply says why.
  await Promise.allSettled(
    unknown.map(async (id) =>
      knownWays.set(id, await ask(`ways/${encodeURIComponent(id)}`, signal)),
    ),
  );
  const report = ids.map((id) => {
    const name = knownWays.get(id)?.properties.name ?? `way ${id}`;
    const text = element("span", { title: `way ${id}` }, `Closed: ${name}`);
    return element(
      "li",
      {},
      text,
      signButton("×", `Reopen ${name}`, () => reopen(id)),
    );
  });
  const lines = ids.flatMap((id) => knownWays.get(id)?.geometry.coordinates ?? []);
  return { shapes: [shapeOf(lines, CLOSED_PAINT)], report };
}
