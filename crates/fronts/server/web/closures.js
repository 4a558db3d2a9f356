// Closed roads: which one a click means, and how they are shown.

import { element, signButton } from "../../../io/viewer/web/dom.js";
import { shapeOf } from "../../../io/viewer/web/shapes.js";
import { ask } from "./api.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Feature } from "../../../io/viewer/web/routes.js" */

/** @typedef {Feature<LonLat[][], {name: string | null}>} Way */

/** How many pixels a click may miss a road by, and how many of them favour the route's own. */
const CLICK_REACH = 20;
const ROUTE_FAVOUR = 6;
const CLOSED_PAINT = { stroke: "#ffffff", width: 3.5, edge: "#d22d2d", dashes: [0.1, 8] };

/** @type {Map<string, Way>} */
const knownWays = new Map();

/**
 * The ids of the ways of the road that a click means.
 * @param {LonLat} place
 * @param {string} profile
 * @param {number} metresPerPixel
 * @param {number[]} routeWays
 */
export async function roadAt(place, profile, metresPerPixel, routeWays) {
  /** @type {{way_id: number, snap_m: number, whole_road: number[]}[]} */
  const near = await ask(`ways-near/${encodeURIComponent(profile)}/${place.join("/")}`);
  const misses = near.map(({ way_id, snap_m, whole_road }) => {
    const favour = routeWays.includes(way_id) ? ROUTE_FAVOUR : 0;
    return { ids: whole_road.map(String), pixels: snap_m / metresPerPixel - favour };
  });
  return misses.sort((a, b) => a.pixels - b.pixels).find((way) => way.pixels < CLICK_REACH)?.ids;
}

/**
 * @param {string[][]} roads
 * @param {(road: string[]) => void} reopen
 * @param {AbortSignal} signal
 */
export async function showClosures(roads, reopen, signal) {
  const unknown = roads.flat().filter((id) => !knownWays.has(id));
  // An id that is no road stays in the list, so that it can be removed. The route's reply says why.
  await Promise.allSettled(
    unknown.map(async (id) =>
      knownWays.set(id, await ask(`ways/${encodeURIComponent(id)}`, signal)),
    ),
  );
  const report = roads.map((ids) => {
    const names = new Set(ids.flatMap((id) => knownWays.get(id)?.properties.name ?? []));
    const ways = `${ids.length > 1 ? "ways" : "way"} ${ids.join(", ")}`;
    const name = [...names].join(", ") || ways;
    const count = names.size > 0 && ids.length > 1 ? ` (${ids.length} ways)` : "";
    const text = element("span", { title: ways }, `Closed: ${name}${count}`);
    const button = signButton("×", `Reopen ${name}`, () => reopen(ids));
    return element("li", {}, text, button);
  });
  const lines = roads.flat().flatMap((id) => knownWays.get(id)?.geometry.coordinates ?? []);
  return { shapes: [shapeOf(lines, CLOSED_PAINT)], report };
}
