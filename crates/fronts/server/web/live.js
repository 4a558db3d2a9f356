// The roads that the server's live file closes.

import { ask } from "./api.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Closure } from "../../../io/viewer/web/scene.js" */

/** @typedef {{name: string | null, direction: string, until: string | null}} LiveClosure */

const LIVE_EVERY_MS = 15_000;

/** @param {AbortSignal} [signal] */
export async function liveClosures(signal) {
  /** @type {{features: {geometry: {coordinates: LonLat[][]}, properties: LiveClosure}[]}} */
  const { features } = await ask("live", signal);
  return features.map(({ geometry, properties: { name, direction, until } }) => {
    const end = until && new Date(until).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
    const live = `closed${direction === "both" ? "" : " one way"}${end ? ` until ${end}` : ""}`;
    return { name: name ?? "An unnamed road", lines: geometry.coordinates, live };
  });
}

/**
 * Keeps asking while the page is in sight.
 * @param {Closure[]} known
 * @param {(closures: Closure[]) => void} onChange
 */
export function watchLive(known, onChange) {
  const check = async () => {
    const closures = document.hidden ? known : await liveClosures().catch(() => known);
    if (JSON.stringify(closures) !== JSON.stringify(known)) onChange((known = closures));
  };
  setInterval(check, LIVE_EVERY_MS);
  document.addEventListener("visibilitychange", check);
}
