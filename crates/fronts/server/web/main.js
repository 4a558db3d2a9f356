// The map page. Every change goes into the URL, and the page is then drawn from the URL.

import { byId } from "../../../io/viewer/web/dom.js";
import { project, unproject } from "../../../io/viewer/web/geometry.js";
import { Viewer } from "../../../io/viewer/web/viewer.js";
import { ageNote, answerTo, showAnswer, withStops } from "./answer.js";
import { ask, askForTile, errorNote } from "./api.js";
import { compared } from "./changes.js";
import { closedRoads, roadAt } from "./closures.js";
import { liveClosures, watchLive } from "./live.js";
import { lookUp, meaningOf } from "./lookups.js";
import { fillPanel, offerChoices, showHint, watchFiles, watchPanel } from "./panel.js";
import { PlaceRows, pinsOf, withPlace } from "./places.js";
import { isComplete } from "./question.js";
import { hashOf, inMode, placeAt, readHash } from "./state.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Closure } from "../../../io/viewer/web/scene.js" */
/** @import { Answer, Shown } from "./answer.js" */
/** @import { Lookup } from "./lookups.js" */
/** @import { Served, Tool } from "./panel.js" */
/** @import { Files } from "./question.js" */
/** @import { Aside, State } from "./state.js" */

/**
 * What the view does for a new result: fits it, or does so unless every or some point is in sight.
 * @typedef {"fit" | "every" | "some" | undefined} Framing
 */
/** @typedef {{lookups: Lookup[], answer?: Answer, faults: HTMLElement[], closures: Closure[]}} Reply */

/** Browsers limit how often the URL may change. */
const SAVE_VIEW_AFTER_MS = 250;

const viewer = new Viewer(byId("map"), askForTile);
const middle = () => unproject(viewer.camera.centre);
const rows = new PlaceRows(
  byId("places"),
  (text, signal) => meaningOf(text, state.profile, middle(), signal),
  (index, place) => change({ places: withPlace(state, index, place) }, { framing: place && "every" }),
);

let { state } = readHash(location.hash);
/** @type {Files} */
const files = {};
/** @type {Tool} */
let tool;
/** @type {Reply} All that the server has said of the state. */
let reply = { lookups: [], faults: [], closures: [] };
/** @type {Shown | undefined} */
let shown;
/** @type {Closure[]} */
let live = [];
let latest = new AbortController();
let viewTimer = 0;

/** @type {() => Aside} It is kept with the history, so that a link has only what its maker saw. */
const aside = () => history.state ?? { places: {} };
/** @type {(wanted: State) => string} */
const hashHere = (wanted) => hashOf(wanted, { place: middle(), zoom: viewer.camera.zoom });
const saveUrl = () => history.replaceState(history.state, "", hashHere(state));

/**
 * @param {Partial<State>} changed
 * @param {{framing?: Framing, replaces?: boolean}} how
 */
function change(changed, { framing, replaces } = {}) {
  const has = (/** @type {string[]} */ ...names) => names.some((name) => name in changed);
  const isNewMode = changed.mode !== undefined && changed.mode !== state.mode;
  const [moved, kept] = isNewMode ? inMode(state, aside(), changed.mode ?? "") : [{}, aside()];
  const next = { ...state, ...moved, ...changed };
  // Other words and closed roads are changes to the result on the screen. All else asks anew.
  if (has("close") && !has("places")) {
    const was = state.close.length > 0 ? state.was : state.pick;
    Object.assign(next, next.close.length > 0 ? { was, pick: "" } : { was: "", pick: was });
  } else if (!has("language", "units")) Object.assign(next, { was: "", pick: "", made: "" });
  history[replaces ? "replaceState" : "pushState"](kept, "", hashHere(next));
  // An area may grow or shrink a hundredfold, and a loop may go anywhere.
  if (state.mode === "reach" && has("minutes", "profile")) framing ??= "fit";
  if (["loop", "fleet"].includes(next.mode) && !has("close")) framing ??= "every";
  update(framing ?? (isNewMode ? "some" : undefined), false);
}

/** @type {import("./places.js").SetPlace} */
const setPlace = (index, place) => change({ places: withPlace(state, index, place) });

/** @param {import("./places.js").Known[]} known */
function showControls(known) {
  fillPanel(state, tool, files);
  const isAdding = (state.mode === "trip" || tool === "add-via") && state.places.every(Boolean);
  rows.show(state, known, isAdding);
}

function showReply() {
  const { lookups, answer, faults } = reply;
  shown = answer && compared(state, answer.result, answer.usual);
  const stops = withStops(lookups, shown);
  const closures = state.mode === "trace" ? [] : [...reply.closures, ...live];
  const notes = ageNote(state, () => change({}));
  showAnswer({ state, shown, stops, closures, faults, notes }, setPick, viewer);
  showControls(stops);
  const own = state.mode === "fleet" && files.vehicles ? [] : pinsOf(state, stops, setPlace);
  viewer.pins.set([...(["trace", "fleet"].includes(state.mode) ? (shown?.pins ?? []) : []), ...own]);
}

/** @param {number} pick */
function setPick(pick) {
  state.pick = String(pick);
  saveUrl();
  showReply();
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  byId("report").ariaBusy = String(isBusy);
  // What is about to be replaced is not to be saved or picked from.
  byId("saving").inert = isBusy;
}

/**
 * @param {Framing} framing
 * @param {boolean} isLink
 */
async function update(framing, isLink) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  [state, tool] = [readHash(location.hash).state, undefined];
  showControls([]);
  if (state.mode !== "trace") viewer.pins.set(pinsOf(state, [], setPlace));
  setBusy(true);
  const closing = closedRoads(state.close, reopen, signal);
  /** @type {Reply} */
  const next = { lookups: [], faults: [], closures: [] };
  try {
    next.lookups = await lookUp(state, middle(), isLink, signal);
    signal.throwIfAborted();
    state.places = next.lookups.map((lookup) => lookup.place);
    showControls(next.lookups);
    if (isComplete(state, next.lookups, files)) {
      next.answer = await answerTo(state, next.lookups, files, signal);
    }
  } catch (error) {
    next.faults.push(errorNote(error, () => retry(framing, isLink)));
  }
  const { items, closures } = await closing;
  if (signal.aborted) return;
  reply = { ...next, closures };
  const result = next.answer?.result;
  // A link may call a profile by another of its names.
  if (result && state.mode !== "fleet") state.profile = result.profile;
  if (result?.time && state.depart === "now" && !state.arrive) state.made = result.time;
  if (state.mode === "fleet") state.date ||= result?.sheets?.date ?? "";
  byId("closed").replaceChildren(...items);
  setBusy(false);
  showReply();
  // A trace from another town would take the view off the map.
  if (state.mode === "trace" && !result?.layers.some(({ paint }) => paint.edge)) framing = undefined;
  const fits = framing === "fit" || (framing === "every" && state.mode !== "trip");
  if (fits && (result || isLink)) viewer.fit();
  else if (framing) viewer.reveal(framing === "some" ? "some" : "every");
  saveUrl();
}

/** @type {typeof update} */
async function retry(framing, isLink) {
  byId("outcome").focus();
  await update(framing, isLink);
}

/** @param {number} index */
function reopen(index) {
  change({ close: state.close.toSpliced(index, 1) });
  byId("close-road").focus();
}

/** @param {unknown} error */
function showFault(error) {
  reply.faults = [errorNote(error)];
  showReply();
}

/** @param {LonLat} place */
async function closeRoadAt(place) {
  const [{ signal }, ways] = [latest, shown?.choices[shown.pick]?.ways ?? []];
  const road = await roadAt(place, state.profile, viewer.camera.metresPerPixel, ways);
  if (signal.aborted || tool !== "close-road") return;
  const open = road?.filter((id) => !state.close.flat().includes(id));
  if (open?.length) change({ close: [...state.close, open] });
  else if (open) showHint("That road is closed already. Click another");
  else showHint("No road here is open to this way of travelling. Click another");
}

viewer.onClick = (at, pick) => {
  const { mode, places } = state;
  const empty = places.indexOf(undefined);
  if (tool === "close-road") closeRoadAt(at).catch(showFault);
  else if (mode === "trace" || (mode === "fleet" && (files.vehicles || shown))) return;
  else if (empty >= 0) setPlace(empty, placeAt(at));
  else if (tool === "add-via" || mode === "trip") setPlace(places.length, placeAt(at));
  else if (pick) pick();
  else setPlace(places.length - 1, placeAt(at));
};

/**
 * @param {Tool} chosen
 * @param {boolean} isByKeyboard
 */
function toggleTool(chosen, isByKeyboard) {
  const last = tool;
  if (!chosen && !last) return;
  tool = chosen === last ? undefined : chosen;
  showControls(withStops(reply.lookups, shown));
  if (tool === "add-via") rows.focus();
  else if (tool && isByKeyboard) viewer.focus();
  else if (!tool && last) byId(last).focus();
}

function clear() {
  if (state.mode === "trace") delete files.trace;
  if (state.mode === "fleet") files.orders = files.vehicles = undefined;
  change({ places: [], close: state.mode === "trace" ? state.close : [] }, { framing: "some" });
  rows.focus();
}

/**
 * @param {File[]} given
 * @param {keyof Files} [purpose]
 */
async function takeFiles(given, purpose) {
  /** @type {Partial<State>} */
  let changed = {};
  latest.abort();
  const { signal } = (latest = new AbortController());
  setBusy(true);
  for (const file of given) {
    /** @type {{kind: keyof Files | "unknown", profile?: string | null}} */
    const { kind, profile } = await ask("page/file", signal, file).catch(() => ({ kind: "unknown" }));
    if (signal.aborted) return;
    const use = purpose ?? (kind !== "unknown" ? kind : state.mode === "fleet" ? "orders" : "trace");
    files[use] = file;
    changed = use === "trace" ? { mode: "trace", ...(profile && { profile }) } : { mode: "fleet" };
  }
  change(changed, { framing: "fit" });
}

function openUrl() {
  clearTimeout(viewTimer);
  const { view } = readHash(location.hash);
  if (view) viewer.look(view.place, view.zoom);
  update(view ? undefined : "fit", true);
}

async function start() {
  /** @type {[Served & {live: object | null}, {home: number[] | null, languages: string[]}]} */
  const [served, { home, languages }] = await Promise.all([ask("health"), ask("page.json")]);
  if (!home) throw new Error("this map has no roads");
  if (served.live) {
    watchLive((live = await liveClosures()), (closures) => {
      live = closures;
      // A route for now has to heed them. A plan takes too long to be made again unasked.
      if (state.depart !== "now" || state.arrive || state.mode === "fleet") return showReply();
      change({}, { replaces: true });
    });
  }
  const [west, south, east, north] = home;
  viewer.home = [project([west, north]), project([east, south])];
  viewer.fit();
  viewer.onMove = () => {
    clearTimeout(viewTimer);
    // While an answer is awaited, a link without a view is still to be fitted to it.
    viewTimer = setTimeout(() => byId("report").ariaBusy === "true" || saveUrl(), SAVE_VIEW_AFTER_MS);
  };
  offerChoices({ ...served, languages });
  watchPanel(() => state, change, toggleTool);
  watchFiles(takeFiles, (purpose) => {
    delete files[purpose];
    change({});
  });
  byId("clear").onclick = clear;
  addEventListener("popstate", openUrl);
  openUrl();
}

function startOrExplain() {
  start().catch((error) => byId("saving").replaceChildren(errorNote(error, startOrExplain)));
}

startOrExplain();
