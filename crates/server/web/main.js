// The map page. Every change goes into the URL, and the page is then drawn from the URL.

import { byId } from "../../viewer/web/dom.js";
import { project, unproject } from "../../viewer/web/geometry.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { answerTo, errorNote } from "./answer.js";
import { ask } from "./api.js";
import { showClosures, wayAt } from "./closures.js";
import { fillPanel, showHint, watchPanel } from "./panel.js";
import { pinsOf, rowsOf, withVia } from "./places.js";
import { hashOf, placesUsed, readHash } from "./plan.js";
/** @import { LonLat } from "../../viewer/web/geometry.js" */
/** @import { Tool } from "./panel.js" */
/** @import { SetPlaces } from "./places.js" */
/** @import { Plan } from "./plan.js" */

/** Browsers limit how often the URL may change. */
const SAVE_VIEW_AFTER_MS = 250;

const viewer = new Viewer(byId("map"), (key, signal) => ask(`roads/${key}`, signal));
let { plan } = readHash(location.hash);
/** @type {Tool} */
let tool;
/** @type {number[]} */
let routeWays = [];
let latest = new AbortController();
let viewTimer = 0;

/** @param {Plan} wanted */
function hashHere(wanted) {
  return hashOf(wanted, { place: unproject(viewer.camera.centre), zoom: viewer.camera.zoom });
}

/** @param {Partial<Plan>} change */
function changePlan(change, shouldFit = false) {
  history.pushState(null, "", hashHere({ ...plan, ...change }));
  showUrl(shouldFit || change.mode !== undefined || change.minutes !== undefined);
}

/** @type {SetPlaces} */
const setPlaces = (places, isTyped) => {
  changePlan({ places }, isTyped);
  // The rows are new, so the keyboard has lost its place among them.
  if (isTyped) [...byId("places").querySelectorAll("input")].find((row) => !row.value)?.focus();
};

/** @param {boolean} shouldFit */
async function showUrl(shouldFit) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const read = readHash(location.hash);
  [plan, tool] = [read.plan, undefined];
  fillPanel(plan, tool);
  viewer.setPins(pinsOf(plan, setPlaces));
  const rows = rowsOf(plan, setPlaces);
  byId("places").replaceChildren(...rows);
  byId("report").ariaBusy = "true";
  /** @param {string} id */
  const reopen = (id) => changePlan({ close: plan.close.filter((other) => other !== id) });
  const [answer, closures] = await Promise.all([
    answerTo(plan, viewer, signal),
    showClosures(plan.close, reopen, signal),
  ]);
  if (signal.aborted) return;
  const [line, ...stops] = answer.route?.features ?? [];
  routeWays = line?.properties.ways ?? [];
  stops.forEach(({ properties: { road } }, index) => {
    if (road) rows[index].querySelector("b")?.replaceChildren(road);
  });
  const unread = read.unread.map((text) => errorNote(`the link's place "${text}" is not lat,lon`));
  byId("closed").replaceChildren(...closures.report);
  byId("report").replaceChildren(...unread, ...answer.report);
  byId("report").ariaBusy = "false";
  viewer.setShapes([...answer.shapes, ...closures.shapes]);
  if (shouldFit) viewer.fit();
}

/** @param {LonLat} place */
async function closeRoadAt(place) {
  const { signal } = latest;
  const id = await wayAt(place, plan.profile, viewer.camera.metresPerPixel, routeWays);
  if (signal.aborted || tool !== "close-road") return;
  if (id) changePlan({ close: [...plan.close, id] });
  else showHint(`No road here is open to the ${plan.profile} profile. Click another`);
}

/** @param {unknown} error */
function showError(error) {
  byId("report").replaceChildren(errorNote(error));
}

viewer.onClick = (place) => {
  const used = placesUsed(plan);
  if (tool === "close-road") closeRoadAt(place).catch(showError);
  else if (tool === "add-via")
    setPlaces(
      withVia(
        used.filter((each) => !!each),
        place,
      ),
    );
  else setPlaces(plan.places.with(used[0] ? used.length - 1 : 0, place));
};

function openUrl() {
  clearTimeout(viewTimer);
  const { view } = readHash(location.hash);
  if (view) viewer.look(view.place, view.zoom);
  showUrl(!view);
}

async function start() {
  /** @type {{bounds: number[] | null}} */
  const { bounds } = await ask("health");
  if (!bounds) throw new Error("this map has no roads");
  const [west, south, east, north] = bounds;
  viewer.home = [project([west, north]), project([east < west ? east + 360 : east, south])];
  viewer.fit();
  viewer.onMove = () => {
    clearTimeout(viewTimer);
    viewTimer = setTimeout(
      () => history.replaceState(null, "", hashHere(plan)),
      SAVE_VIEW_AFTER_MS,
    );
  };
  watchPanel(
    () => plan,
    changePlan,
    (chosen) => fillPanel(plan, (tool = chosen === tool ? undefined : chosen)),
  );
  addEventListener("popstate", openUrl);
  openUrl();
}

start().catch(showError);
