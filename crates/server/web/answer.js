// Asks the server about a plan, and turns the reply into what the page shows.

import { element } from "../../viewer/web/dom.js";
import { distanceText, durationText, sentence } from "../../viewer/web/results.js";
import { showIsochrone, showRoute } from "../../viewer/web/results.js";
import { shapeOf } from "../../viewer/web/shapes.js";
import { ask, urlOf } from "./api.js";
import { placesUsed } from "./plan.js";
/** @import { Line, Route, Shown } from "../../viewer/web/results.js" */
/** @import { Viewer } from "../../viewer/web/viewer.js" */
/** @import { Plan } from "./plan.js" */

/** @typedef {Shown & {route?: Route}} Answer */

const TO_THE_ROAD = { stroke: "#1a66d2", width: 3, dashes: [0.1, 6] };

/** @param {unknown} error */
export function errorNote(error) {
  const message = error instanceof Error ? error.message : String(error);
  return element("p", { className: "error", role: "alert" }, sentence(message));
}

/**
 * @param {Plan} plan
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function answerTo(plan, viewer, signal) {
  if (!placesUsed(plan).every(Boolean)) return { shapes: [], report: [] };
  const found = plan.mode === "reach" ? findReach(plan, signal) : findRoute(plan, viewer, signal);
  return found.catch((error) => ({ shapes: [], report: [errorNote(error)] }));
}

/**
 * @param {Plan} plan
 * @param {AbortSignal} signal
 */
async function findReach(plan, signal) {
  const url = urlOf("isochrone", plan);
  const { shapes, report } = showIsochrone(await ask(url, signal), plan.profile, false);
  return { shapes, report: [...report, downloads(["GeoJSON", "isochrone.geojson", url])] };
}

/**
 * @param {Plan} plan
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function findRoute(plan, viewer, signal) {
  const [url, usualUrl] = [plan, { ...plan, close: [] }].map((each) => urlOf("geojson", each));
  /** @type {[Route, Route | undefined]} */
  const [route, usual] = await Promise.all([
    ask(url, signal),
    url === usualUrl ? undefined : ask(usualUrl, signal).catch(() => undefined),
  ]);
  const { shapes, report } = showRoute(route, viewer);
  const [summary, ...rest] = report;
  const gpxUrl = urlOf("gpx", plan);
  const files = downloads(["GeoJSON", "route.geojson", url], ["GPX", "route.gpx", gpxUrl]);
  const detour = usual ? compare(route.features[0], usual.features[0]) : { shapes: [], report: [] };
  const [, ...stops] = route.features;
  const walks = stops.map(({ geometry: { coordinates } }, index) => {
    return [plan.places[index] ?? coordinates, coordinates];
  });
  return {
    route,
    shapes: [...detour.shapes, shapeOf(walks, TO_THE_ROAD), ...shapes],
    report: [summary, ...detour.report, files, ...rest],
  };
}

/**
 * @param {Line} detour
 * @param {Line} usual
 * @returns {Shown}
 */
function compare(detour, usual) {
  /** @param {string} text */
  const note = (text) => [element("p", { className: "detour" }, text)];
  if (`${detour.geometry.coordinates}` === `${usual.geometry.coordinates}`) {
    return { shapes: [], report: note("The closed roads do not change this route.") };
  }
  /** @type {(figure: "duration_s" | "distance_m", text: (size: number) => string) => string} */
  const change = (figure, text) => {
    const by = detour.properties[figure] - usual.properties[figure];
    return `${by < 0 ? "−" : "+"}${text(Math.abs(by))}`;
  };
  const [time, length] = [change("duration_s", durationText), change("distance_m", distanceText)];
  return {
    shapes: [shapeOf([usual.geometry.coordinates], { stroke: "#8791a0", width: 4, edge: "#fff" })],
    report: note(`Detour: ${time} and ${length} against the usual route, in grey.`),
  };
}

/** @param {...[format: string, file: string, url: string]} files */
function downloads(...files) {
  const links = files.map(([format, download, href]) => {
    return element("a", { download, href }, `Download ${format}`);
  });
  return element("div", { className: "actions" }, ...links);
}
