// The panel's fixed controls.

import { byId, element } from "../../../io/viewer/web/dom.js";
import { parseMinutes, placesUsed } from "./plan.js";
/** @import { Plan } from "./plan.js" */

/** @typedef {"add-via" | "close-road" | undefined} Tool What the next click on the map is for. */
/** @typedef {{profiles: string[], traffic: string[], languages: string[]}} Served */

const TOOLS = /** @type {const} */ (["add-via", "close-road"]);
const SELECTS = /** @type {const} */ (["traffic", "end", "language", "units"]);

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

/** The reader's date and time, as an input of them has it. */
function clockNow() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {Served} served */
export function offerChoices({ profiles, traffic, languages }) {
  for (const value of profiles) {
    const radio = element("input", { type: "radio", name: "profile", value });
    byId("profile").append(element("label", {}, radio, capitalised(value)));
  }
  const learnt = traffic.filter((name) => name !== "typical" && name !== "free");
  byId("traffic").append(...learnt.map((value) => element("option", { value }, value)));
  byId("language").append(
    ...languages.map((value) => element("option", { value }, languageName(value))),
  );
}

/**
 * @param {() => Plan} current
 * @param {(change: Partial<Plan>) => void} change
 * @param {(tool: Tool) => void} toggleTool
 */
export function watchPanel(current, change, toggleTool) {
  byId("mode").onchange = () => change({ mode: ticked("mode")[0] });
  byId("profile").onchange = () => change({ profile: ticked("profile")[0] });
  byId("avoid").onchange = () => change({ avoid: ticked("avoid") });
  byId("minutes").onchange = () => change({ minutes: parseMinutes(field("minutes").value) });
  for (const id of SELECTS) byId(id).onchange = () => change({ [id]: field(id).value });
  byId("when").onchange = () => {
    const { value } = field("when");
    change({ depart: value === "at" ? field("depart").value || clockNow() : value });
  };
  byId("depart").onchange = () =>
    field("depart").value && change({ depart: field("depart").value });
  byId("reverse").onclick = () => change({ places: current().places.toReversed() });
  byId("clear").onclick = () => change({ places: [], close: [] });
  for (const tool of TOOLS) byId(tool).onclick = () => toggleTool(tool);
  addEventListener("keydown", (event) => event.key === "Escape" && toggleTool(undefined));
}

/**
 * A trace is chosen in the panel, or dropped anywhere on the page.
 * @param {(file: File) => void} take
 */
export function watchTraces(take) {
  /** @param {FileList | null | undefined} files */
  const takeFirst = (files) => files?.[0] && take(files[0]);
  byId("trace").onchange = () => takeFirst(field("trace").files);
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeFirst((field("trace").files = event.dataTransfer.files));
  });
}

/**
 * @param {Plan} plan
 * @param {Tool} tool
 * @param {boolean} hasTrace
 */
export function fillPanel(plan, tool, hasTrace) {
  const chosen = { mode: [plan.mode], profile: [plan.profile], avoid: plan.avoid };
  for (const [id, values] of Object.entries(chosen)) {
    for (const input of inputsIn(id)) input.checked = values.includes(input.value);
  }
  for (const id of SELECTS) field(id).value = plan[id];
  byId("avoided").textContent = plan.avoid.length > 0 ? `Avoid: ${plan.avoid.join(", ")}` : "Avoid";
  field("minutes").value = plan.minutes.replaceAll(",", ", ");
  fillDeparture(plan.depart);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(plan.mode));
  }
  for (const id of ["add-via", "reverse"]) field(id).disabled = !plan.places.every(Boolean);
  for (const id of TOOLS) byId(id).ariaPressed = String(id === tool);
  showHint(hintFor(plan, tool, hasTrace));
}

/** @param {string} depart */
function fillDeparture(depart) {
  const told = { now: "Leaving now", day: "On a working day", any: "At any time" }[depart];
  field("when").value = told ? depart : "at";
  // Setting it anew would interrupt the typing of its next part.
  if (!told && field("depart").value !== depart) field("depart").value = depart.slice(0, 16);
  byId("depart").hidden = Boolean(told);
  byId("traffic").hidden = depart === "any";
  byId("leaving").textContent = told ?? `Leaving ${depart.replace("T", " ")}`;
}

/** @param {string} text */
export function showHint(text) {
  Object.assign(byId("hint"), { textContent: text, hidden: !text });
}

/**
 * @param {Plan} plan
 * @param {Tool} tool
 * @param {boolean} hasTrace
 */
function hintFor(plan, tool, hasTrace) {
  if (tool === "add-via") return "Click a place to pass on the way";
  if (tool === "close-road") return "Click the road to close";
  if (plan.mode === "trace") return hasTrace ? "" : "Drop a GPX, FIT, TCX, KML or CSV trace here";
  if (!plan.places[0]) return "Click the map to set the start";
  if (plan.mode === "trip") return plan.places.length < 3 ? "Click the map to add each stop" : "";
  return placesUsed(plan).every(Boolean) ? "" : "Click the map to set the goal";
}
