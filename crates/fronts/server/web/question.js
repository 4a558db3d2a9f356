// The request that a state stands for.

import { ask, urlWith } from "./api.js";
/** @import { Page } from "../../../io/viewer/web/scene.js" */
/** @import { Lookup } from "./lookups.js" */
/** @import { State } from "./state.js" */

/** @typedef {{format: string, content: string | number[]}} SavedFile */
/** @typedef {Page & {files: SavedFile[][]}} Result With the files of each route, or of the whole. */
/** @typedef {{trace?: File, orders?: File, vehicles?: File}} Files A URL cannot hold these. */

/** How many routes are offered beside the best. */
const ALTERNATIVES = "2";
const MOST_VEHICLES = 1000;
/** @type {Record<string, string>} */
const SERVICES = { route: "view", trip: "view-trip", reach: "view-isochrone", loop: "view-loop" };

/**
 * Whether nothing is missing. A trip leaves out the stops that are off the map.
 * @param {State} state
 * @param {Lookup[]} lookups
 * @param {Files} files
 */
export function isComplete({ mode }, lookups, files) {
  if (mode === "trace") return Boolean(files.trace);
  if (mode === "fleet" && (!files.orders || files.vehicles)) return Boolean(files.orders);
  return lookups.every(({ place, problem }, index) => {
    return place?.at && (!problem || (mode === "trip" && index > 0));
  });
}

/**
 * @param {State} state
 * @param {Lookup[]} lookups
 * @param {Files} files
 * @param {AbortSignal} signal
 * @returns {Promise<Result>}
 */
export async function resultOf(state, lookups, files, signal) {
  const { mode, places, depart, arrive } = state;
  const profile = encodeURIComponent(state.profile);
  if (mode === "trace") {
    return ask(urlWith(`view-match/v1/${profile}`, { name: files.trace?.name }), signal, files.trace);
  }
  const changes = { avoid: state.avoid.join(","), close: state.close.flat().join(",") };
  const words = { language: state.language, units: state.units };
  if (mode === "fleet") {
    const options = { format: "view", profile: state.profile, date: state.date };
    const [orders, vehicles] = await Promise.all([files.orders, files.vehicles].map(dataOf));
    const tables = { orders, vehicles: vehicles ?? fleetOf(state) };
    return ask(urlWith("plan", { ...options, ...changes, ...words }), signal, tables);
  }
  const own = {
    route: { ...words, alternatives: places.length === 2 && ALTERNATIVES },
    trip: { ...words, end: state.end },
    reach: { minutes: state.minutes, reverse: arrive && "true" },
    loop: { ...words, alternatives: ALTERNATIVES, km: state.km, heading: state.heading, seed: state.seed },
  }[mode];
  const time = {
    depart: !arrive && depart !== "day" && ((depart === "now" && state.made) || depart),
    arrive,
    traffic: (arrive || depart !== "any") && state.traffic,
  };
  const url = urlWith(`${SERVICES[mode]}/v1/${profile}`, { ...own, ...time, ...changes });
  return ask(url, signal, {
    coordinates: places.map((place) => place?.at),
    named: places.map((place) => Boolean(place?.label)),
    streets: places.map((place) => place?.street ?? ""),
    // A driver needs an address, also for a stop that was only clicked.
    labels: lookups.map(({ place, address }) => {
      const label = place?.label ?? (mode === "trip" && address && `near ${address}`);
      return [label, place?.doubt].filter(Boolean).join("; ");
    }),
  });
}

/**
 * A file as a `data:` URL, for the server to make of it what it can.
 * @param {File | undefined} file
 * @returns {Promise<unknown> | undefined}
 */
function dataOf(file) {
  if (!file) return undefined;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} has changed or gone; choose it again`));
    reader.readAsDataURL(file.slice());
  });
}

/**
 * The table of vehicles that the panel's fields stand for.
 * @param {State} state
 */
function fleetOf({ places: [depot], vehicles, capacity, earliest, latest }) {
  const length = Number(vehicles);
  if (!Number.isInteger(length) || length < 1 || length > MOST_VEHICLES) {
    throw new Error(`the number of vehicles must be from 1 to ${MOST_VEHICLES}`);
  }
  const [lon, lat] = depot?.at ?? [];
  const columns = Object.entries({ lat, lon, earliest, latest, ...(capacity && { capacity }) });
  const cells = columns.map(([, cell]) => `"${String(cell).replaceAll('"', '""')}"`);
  const rows = Array.from({ length }, (_, index) => [`Vehicle ${index + 1}`, ...cells]);
  return [["id", ...columns.map(([name]) => name)], ...rows].join("\n");
}
