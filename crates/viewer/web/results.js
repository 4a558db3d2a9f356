// Routes and isochrones, from their GeoJSON to shapes on the map and text beside it.

import { element } from "./dom.js";
import { shapeOf } from "./shapes.js";
/** @import { LonLat } from "./geometry.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @template Coordinates, Properties
 * @typedef {{geometry: {type: string, coordinates: Coordinates}, properties: Properties}} Feature
 */
/** @typedef {{distance_m: number, duration_s: number}} Figures */
/** @typedef {Figures & {instruction: string, location: LonLat}} Step */
/** @typedef {Feature<LonLat[], Figures & {profile: string, ways: number[], steps: Step[]}>} Line */
/** @typedef {Feature<LonLat, {road: string | null}>} Stop */
/** @typedef {{features: [Line, ...Stop[]], notices: string[]}} Route */
/** @typedef {{minutes?: number, km?: number, stroke: string}} Limit */
/** @typedef {{features: Feature<LonLat[][] | LonLat[][][], Limit>[], notices: string[]}} Isochrone */
/** @typedef {{shapes: Shape[], report: HTMLElement[]}} Shown */

/** @type {Record<string, string>} */
const BY_PROFILE = { car: "by car", bike: "by bike", foot: "on foot" };

/** @param {number} metres */
export function distanceText(metres) {
  if (Math.round(metres) < 1000) return `${Math.round(metres)} m`;
  return `${(metres / 1000).toFixed(metres < 100_000 ? 1 : 0)} km`;
}

/** @param {number} seconds */
export function durationText(seconds) {
  const minutes = Math.round(seconds / 60);
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * How the place at `index` of `count` is marked.
 * @param {number} index
 * @param {number} count
 */
export function markOf(index, count) {
  if (index === 0) return { role: "start", sign: "A", title: "Start" };
  if (index === count - 1) return { role: "goal", sign: "B", title: "Goal" };
  return { role: "via", sign: `${index}`, title: `Via ${index}` };
}

/**
 * @param {Route} route
 * @param {Viewer} viewer
 * @returns {Shown}
 */
export function showRoute({ features: [{ geometry, properties }], notices }, viewer) {
  const summary = element(
    "p",
    { className: "summary" },
    element("strong", {}, durationText(properties.duration_s)),
    ` ${distanceText(properties.distance_m)} ${BY_PROFILE[properties.profile]}`,
  );
  const steps = properties.steps.map(({ instruction, distance_m, location }) => {
    const length = element("small", {}, distance_m > 0 ? distanceText(distance_m) : "");
    const onclick = () => viewer.spotlight(location);
    const text = element("span", {}, instruction);
    return element("li", {}, element("button", { onclick }, text, length));
  });
  return {
    shapes: [shapeOf([geometry.coordinates], { stroke: "#1a66d2", width: 5, edge: "#ffffff" })],
    report: [
      summary,
      ...noticesOf(notices),
      element("ol", { className: "steps", ariaLabel: "Directions" }, ...steps),
    ],
  };
}

/**
 * @param {Isochrone} isochrone
 * @param {string} profile
 * @param {boolean} isReverse Whether routes end at the place instead of starting there.
 * @returns {Shown}
 */
export function showIsochrone({ features, notices }, profile, isReverse) {
  const rings = features.map(({ geometry: { type, coordinates } }) => {
    return /** @type {LonLat[][]} */ (type === "Polygon" ? coordinates : coordinates.flat());
  });
  // Each area has the next as a hole, so that colours do not pile up and hide the roads.
  const shapes = features.map(({ properties: { stroke } }, index) => {
    const paint = { stroke, width: 1.5, fill: `${stroke}48` };
    return shapeOf([...rings[index], ...(rings[index + 1] ?? [])], paint);
  });
  const legend = features.toReversed().map(({ properties: { minutes, km, stroke } }) => {
    const swatch = element("i", {});
    swatch.style.color = stroke;
    return element("li", {}, swatch, `Within ${km ? `${km} km` : `${minutes} min`}`);
  });
  const caption = `${isReverse ? "To B" : "From A"} ${BY_PROFILE[profile]}`;
  return {
    shapes,
    report: [
      element("p", { className: "summary" }, caption),
      ...noticesOf(notices),
      element("ul", { className: "legend" }, ...legend),
    ],
  };
}

/** @param {string[]} notices */
function noticesOf(notices) {
  return notices.map((notice) => element("p", { className: "notice" }, sentence(notice)));
}

/**
 * The router's messages are written to follow a prefix.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
}
