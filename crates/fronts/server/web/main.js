// The map page. Every change goes into the URL, and the page is then drawn from the URL.

import { byId, refill } from "../../../io/viewer/web/dom.js";
import { project, unproject } from "../../../io/viewer/web/geometry.js";
import { Viewer } from "../../../io/viewer/web/viewer.js";
import { answerTo, showAnswer, stopsOf } from "./answer.js";
import { ask, errorNote } from "./api.js";
import { roadAt, showClosures } from "./closures.js";
import { fillPanel, offerChoices, showHint, watchPanel, watchTraces } from "./panel.js";
import { annotateRows, pinsOf, rowsOf, withAnother } from "./places.js";
import { hashOf, placesUsed, readHash, writePlace } from "./plan.js";
import { offersFor } from "./search.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Shape } from "../../../io/viewer/web/shapes.js" */
/** @import { Answer } from "./answer.js" */
/** @import { Served, Tool } from "./panel.js" */
/** @import { SetPlaces } from "./places.js" */
/** @import { Plan } from "./plan.js" */

/** Browsers limit how often the URL may change. */
const SAVE_VIEW_AFTER_MS = 250;

const viewer = new Viewer(byId("map"), (key, signal) => ask(`roads/${key}`, signal));
let { plan } = readHash(location.hash);
/** @type {Tool} */
let tool;
/** @type {File | undefined} */
let trace;
/** @type {number[]} */
let routeWays = [];
let latest = new AbortController();
let viewTimer = 0;

const middle = () => unproject(viewer.camera.centre);
/** @type {(wanted: Plan) => string} */
const hashHere = (wanted) => hashOf(wanted, { place: middle(), zoom: viewer.camera.zoom });
const saveView = () => history.replaceState(null, "", hashHere(plan));

/** @param {Partial<Plan>} change */
function changePlan(change, shouldFit = false) {
  const isWording = "language" in change || "units" in change;
  history.pushState(null, "", hashHere({ ...plan, pick: isWording ? plan.pick : "0", ...change }));
  // An area may grow or shrink a hundredfold.
  const resizes = plan.mode === "reach" && ("minutes" in change || "profile" in change);
  showUrl(shouldFit || resizes || "mode" in change);
}

/** @type {SetPlaces} */
const setPlaces = (places, isTyped) => {
  changePlan({ places }, isTyped);
  if (isTyped) [...byId("places").querySelectorAll("input")].find((row) => !row.value)?.focus();
};

function showControls() {
  fillPanel(plan, tool, Boolean(trace));
  const isAdding = (plan.mode === "trip" || tool === "add-via") && plan.places.every(Boolean);
  refill(byId("places"), rowsOf(plan, isAdding, middle, setPlaces));
}

/** @param {boolean} shouldFit */
async function showUrl(shouldFit) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const read = readHash(location.hash);
  [plan, tool] = [read.plan, undefined];
  showControls();
  viewer.pins.set(pinsOf(plan, [], setPlaces));
  byId("report").ariaBusy = "true";
  const faults = read.unread.map((text) => {
    return errorNote(`the link's place "${text}" is not lat,lon, or a name on this map`);
  });
  /** @param {string[]} road */
  const reopen = (road) => changePlan({ close: plan.close.filter((other) => other !== road) });
  const [answer, closures] = await Promise.all([
    answerTo(plan, trace, signal).catch((error) => {
      faults.push(errorNote(error, () => showUrl(shouldFit)));
      return undefined;
    }),
    showClosures(plan.close, reopen, signal),
  ]);
  if (signal.aborted) return;
  byId("closed").replaceChildren(...closures.report);
  showResult(answer, faults, closures.shapes);
  byId("report").ariaBusy = "false";
  if (shouldFit) viewer.fit();
}

/**
 * @param {Answer | undefined} answer
 * @param {HTMLElement[]} faults
 * @param {Shape[]} closed
 */
function showResult(answer, faults, closed) {
  /** @param {number} pick */
  const onPick = (pick) => {
    plan.pick = String(pick);
    saveView();
    showResult(answer, faults, closed);
  };
  const shown = answer && showAnswer(plan, answer, trace, onPick, viewer);
  routeWays = shown?.line?.properties.ways ?? [];
  refill(byId("report"), [...faults, ...(shown?.report ?? [])]);
  viewer.key.replaceChildren(...(shown?.key ?? []));
  viewer.setShapes([...(shown?.shapes ?? []), ...closed]);
  if (!answer) return;
  // A link may call a profile by another of its names.
  plan.profile = answer.page.profile;
  fillPanel(plan, tool, Boolean(trace));
  const stops = stopsOf(plan, answer.page);
  annotateRows([...byId("places").children], plan, stops);
  if (plan.mode === "trip") viewer.pins.set(pinsOf(plan, stops, setPlaces));
  if (plan.mode === "trace") viewer.pins.set(answer.page.pins);
}

/** @param {LonLat} place */
async function closeRoadAt(place) {
  const { signal } = latest;
  const road = await roadAt(place, plan.profile, viewer.camera.metresPerPixel, routeWays);
  if (signal.aborted || tool !== "close-road") return;
  const open = road?.filter((id) => !plan.close.flat().includes(id));
  if (open?.length) changePlan({ close: [...plan.close, open] });
  else if (open) showHint("That road is closed already. Click another");
  else showHint(`No road here is open to the ${plan.profile} profile. Click another`);
}

viewer.onClick = (at, pick) => {
  const used = placesUsed(plan);
  if (tool === "close-road") {
    closeRoadAt(at).catch((error) => byId("report").prepend(errorNote(error)));
  } else if (tool === "add-via" || plan.mode === "trip") setPlaces(withAnother(plan, { at }));
  else if (pick) pick();
  else if (used.length > 0) setPlaces(plan.places.with(used[0] ? used.length - 1 : 0, { at }));
};

/** Shows a link, whose places may be names. */
async function openUrl() {
  clearTimeout(viewTimer);
  latest.abort();
  const [{ signal }, { view, unread }] = [
    (latest = new AbortController()),
    readHash(location.hash),
  ];
  const query = new URLSearchParams(location.hash.slice(1));
  if (unread.length > 0) {
    byId("report").ariaBusy = "true";
    const entries = [...query].map(async ([name, text]) => {
      const isName = ["from", "via", "to"].includes(name) && unread.includes(text);
      const [offer] = isName ? await offersFor(text, middle(), signal).catch(() => []) : [];
      return [name, offer ? writePlace(offer.place) : text];
    });
    const named = new URLSearchParams(await Promise.all(entries));
    if (signal.aborted) return;
    history.replaceState(null, "", `#${named}`);
  }
  if (view) viewer.look(view.place, view.zoom);
  showUrl(!view);
}

async function start() {
  /** @type {[Served, {home: number[] | null, languages: string[]}]} */
  const [served, { home, languages }] = await Promise.all([ask("health"), ask("page.json")]);
  if (!home) throw new Error("this map has no roads");
  const [west, south, east, north] = home;
  viewer.home = [project([west, north]), project([east, south])];
  viewer.fit();
  viewer.onMove = () => {
    clearTimeout(viewTimer);
    viewTimer = setTimeout(saveView, SAVE_VIEW_AFTER_MS);
  };
  offerChoices({ ...served, languages });
  watchPanel(
    () => plan,
    changePlan,
    (chosen) => {
      if (chosen === undefined && tool === undefined) return;
      const hadRow = tool === "add-via";
      tool = chosen === tool ? undefined : chosen;
      if (hadRow || tool === "add-via") showControls();
      else fillPanel(plan, tool, Boolean(trace));
    },
  );
  watchTraces((file) => {
    trace = file;
    changePlan({ mode: "trace" });
  });
  addEventListener("popstate", openUrl);
  openUrl();
}

function startOrExplain() {
  start().catch((error) => byId("report").replaceChildren(errorNote(error, startOrExplain)));
}

startOrExplain();
