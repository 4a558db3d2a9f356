// The roads that the user closes: which one a click means, and their list.

import { element, signButton } from "../../../io/viewer/web/dom.js";
import { ask } from "./api.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Closure } from "../../../io/viewer/web/scene.js" */

/** How many pixels a click may miss a road by, and how many of them favour the route's own. */
const CLICK_REACH = 20;
const ROUTE_FAVOUR = 6;

/** @type {Map<string, Closure>} */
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
 * @param {(index: number) => void} reopen
 * @param {AbortSignal} signal
 */
export async function closedRoads(roads, reopen, signal) {
  const unknown = roads.flat().filter((id) => !knownWays.has(id));
  // An id that is no road stays in the list, so that it can be removed. The result says why.
  await Promise.allSettled(
    unknown.map(async (id) => knownWays.set(id, await ask(`ways/${encodeURIComponent(id)}`, signal))),
  );
  const items = roads.map((ids, index) => {
    const names = [...new Set(ids.flatMap((id) => knownWays.get(id)?.name ?? []))];
    const proper = names.filter((name) => !name.startsWith("an unnamed"));
    const name = proper.join(", ") || names[0] || "an unknown road";
    const button = signButton("×", `Reopen ${name}`, () => reopen(index));
    return element("li", {}, element("span", {}, `Closed: ${name}`), button);
  });
  return { items, closures: roads.flat().flatMap((id) => knownWays.get(id) ?? []) };
}
