// The panel's fixed controls.

import { byId, element } from "../../../io/viewer/web/dom.js";
import { momentText } from "../../../io/viewer/web/figures.js";
import { parseMinutes } from "./state.js";
/** @import { Files } from "./question.js" */
/** @import { State } from "./state.js" */

/** @typedef {"add-via" | "close-road" | undefined} Tool What the next click on the map is for. */
/** @typedef {{profiles: string[], traffic: string[], languages: string[]}} Served */
/** @typedef {(change: Partial<State>, how?: {replaces?: boolean}) => void} ChangeState */

const TOOLS = /** @type {const} */ (["add-via", "close-road"]);
/** Each of these fields has the id of its word in the state. */
const FIELDS = /** @type {const} */ (["traffic", "end", "language", "units", "km", "heading", "vehicles", "capacity"]);
const CLOCKS = /** @type {const} */ (["date", "earliest", "latest"]);
const FILES = /** @type {const} */ (["trace", "orders", "vehicles"]);
/** These have a button each, and the rest are in a list. */
const MAIN_PROFILES = ["car", "bike", "foot"];
/** @type {Record<string, string | undefined>} */
const PROFILE_NAMES = { racing: "Road bike", gravel: "Gravel bike", mtb: "Mountain bike" };
/** A date or a time is typed part by part, and each part makes a value. */
const CLOCK_PAUSE_MS = 500;

/** @param {string} id */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id */
function inputsIn(id) {
  return [...byId(id).querySelectorAll("input")];
}

/** @param {string} id */
function ticked(id) {
  return inputsIn(id).flatMap((input) => (input.checked ? [input.value] : []));
}

/** @param {string} word */
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} tag */
function languageName(tag) {
  return capitalised(new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag);
}

/**
 * The next whole hour but one, as an input has it.
 * @param {string} made The time at the map's place, if that is known. Else the reader's is used.
 */
function clockSoon(made) {
  const offsetMs = new Date().getTimezoneOffset() * 60_000;
  const now = Date.parse(`${made.slice(0, 16)}Z`) || Date.now() - offsetMs;
  return `${new Date(now + 7_200_000).toISOString().slice(0, 13)}:00`;
}

/** @param {Served} served */
export function offerChoices({ profiles, traffic, languages }) {
  for (const value of profiles) {
    const name = PROFILE_NAMES[value] ?? capitalised(value);
    const radio = element("input", { type: "radio", name: "profile", value });
    if (MAIN_PROFILES.includes(value)) byId("profile").append(element("label", {}, radio, name));
    else byId("other-profile").append(element("option", { value }, name));
  }
  const learnt = traffic.filter((name) => name !== "typical" && name !== "free");
  byId("traffic").append(...learnt.map((value) => element("option", { value }, value)));
  byId("language").append(
    ...languages.map((value) => element("option", { value }, languageName(value))),
  );
}

/**
 * Takes a field's value once it is whole and its typing pauses. One visit makes one step of history.
 * @param {string} id
 * @param {(value: string, replaces: boolean) => void} take
 */
function watchClock(id, take) {
  const input = field(id);
  let [timer, replaces] = [0, false];
  const finish = () => {
    clearTimeout(timer);
    if (!timer || !input.checkValidity()) return;
    take(input.value, replaces);
    [timer, replaces] = [0, document.activeElement === input];
  };
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(finish, CLOCK_PAUSE_MS);
  };
  input.onkeydown = ({ key }) => void (key === "Enter" && input.reportValidity() && finish());
  input.onblur = () => {
    finish();
    if (!input.checkValidity()) input.value = input.defaultValue;
    [timer, replaces] = [0, false];
  };
}

/**
 * @param {() => State} current
 * @param {ChangeState} change
 * @param {(tool: Tool, isByKeyboard: boolean) => void} toggleTool
 */
export function watchPanel(current, change, toggleTool) {
  byId("mode").onchange = () => change({ mode: ticked("mode")[0] });
  byId("profile").onchange = () => change({ profile: ticked("profile")[0] });
  byId("other-profile").onchange = () => change({ profile: field("other-profile").value });
  byId("avoid").onchange = () => change({ avoid: ticked("avoid") });
  byId("minutes").onchange = () => change({ minutes: parseMinutes(field("minutes").value) });
  for (const id of FIELDS) byId(id).onchange = () => change({ [id]: field(id).value });
  for (const id of CLOCKS) watchClock(id, (value, replaces) => change({ [id]: value }, { replaces }));
  /** @type {(time: string, replaces?: boolean) => void} */
  const setTime = (time, replaces) => {
    const { value } = field("when");
    const depart = { depart: time, arrive: "now" }[value] ?? value;
    change({ depart, arrive: value === "arrive" ? time : "" }, { replaces });
  };
  byId("when").onchange = () => setTime(field("time").value || clockSoon(current().made));
  watchClock("time", setTime);
  for (const part of document.querySelectorAll("details")) {
    // On a phone it would open behind the result.
    part.ontoggle = () => part.open && part.scrollIntoView({ block: "nearest" });
  }
  byId("reverse").onclick = () => change({ places: current().places.toReversed() });
  byId("reseed").onclick = () => change({ seed: String((Number(current().seed) || 0) + 1) });
  for (const tool of TOOLS) byId(tool).onclick = ({ detail }) => toggleTool(tool, detail === 0);
  addEventListener("keydown", (event) => event.key === "Escape" && toggleTool(undefined, true));
}

/**
 * A file is chosen in the panel for its purpose, or dropped anywhere on the page.
 * @param {(files: File[], purpose?: keyof Files) => void} take
 * @param {(purpose: keyof Files) => void} remove
 */
export function watchFiles(take, remove) {
  for (const purpose of FILES) {
    const input = field(`${purpose}-file`);
    input.onchange = () => {
      take([...(input.files ?? [])], purpose);
      // Or the same file could not be chosen again, after it has been corrected.
      input.value = "";
    };
    byId(`${purpose}-remove`).onclick = () => {
      remove(purpose);
      input.focus();
    };
  }
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * Sets a field, unless it is being typed in and its value in the state is the same as before.
 * @param {string} id
 * @param {string} value
 */
function fill(id, value) {
  const input = field(id);
  const isTyping = document.activeElement === input && input.defaultValue === value;
  if (!isTyping && input.value !== value) input.value = value;
  if (input instanceof HTMLInputElement) input.defaultValue = value;
}

/**
 * @param {State} state
 * @param {Tool} tool
 * @param {Files} files
 */
export function fillPanel(state, tool, files) {
  const { mode, profile, avoid, places } = state;
  for (const [id, values] of Object.entries({ mode: [mode], profile: [profile], avoid })) {
    for (const input of inputsIn(id)) input.checked = values.includes(input.value);
  }
  fill("other-profile", MAIN_PROFILES.includes(profile) ? "" : profile);
  for (const id of [...FIELDS, ...CLOCKS]) fill(id, state[id]);
  fill("minutes", state.minutes.replaceAll(",", ", "));
  byId("avoided").textContent = avoid.length > 0 ? `Avoid: ${avoid.join(", ")}` : "Avoid";
  fillTime(state);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(mode));
  }
  for (const purpose of FILES) {
    const name = byId(`${purpose}-name`);
    name.textContent = files[purpose]?.name ?? name.dataset.none ?? "";
    byId(`${purpose}-remove`).style.visibility = files[purpose] ? "" : "hidden";
  }
  byId("own-fleet").hidden = Boolean(files.vehicles);
  byId("places").hidden = mode === "fleet" && Boolean(files.vehicles);
  for (const id of ["add-via", "reverse"]) field(id).disabled = !places.every(Boolean);
  for (const id of TOOLS) byId(id).ariaPressed = String(id === tool);
  showHint(hintFor(state, tool, files));
}

/** @param {State} state */
function fillTime({ depart, arrive }) {
  const words = { now: "Leaving now", day: "On a working day", any: "At any time" };
  const told = !arrive && Object.entries(words).find(([name]) => name === depart)?.[1];
  fill("when", told ? depart : arrive ? "arrive" : "depart");
  if (!told) fill("time", (arrive || depart).slice(0, 16));
  byId("time").hidden = Boolean(told);
  byId("traffic").hidden = !arrive && depart === "any";
  const time = momentText(arrive || depart).replace(/ \d{4},/, ",");
  byId("leaving").textContent = told || `${arrive ? "Arriving by" : "Leaving"} ${time}`;
}

/** @param {string} text */
export function showHint(text) {
  Object.assign(byId("hint"), { textContent: text, hidden: !text });
}

/**
 * @param {State} state
 * @param {Tool} tool
 * @param {Files} files
 */
function hintFor({ mode, places }, tool, files) {
  if (tool === "add-via") return "Click a place to pass on the way";
  if (tool === "close-road") return "Click the road to close";
  if (mode === "trace") return files.trace ? "" : "Drop a GPX, FIT, TCX, KML or CSV trace here";
  if (mode === "fleet" && !files.orders) return "Drop a sheet of orders here";
  if (mode === "fleet") return places[0] || files.vehicles ? "" : "Click the map to set the depot";
  if (!places[0]) return "Click the map to set the start";
  if (mode === "trip") return places.length < 3 ? "Click the map to add each stop" : "";
  return places.every(Boolean) ? "" : "Click the map to set the goal";
}
