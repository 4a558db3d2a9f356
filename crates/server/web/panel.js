// The panel's fixed controls.

import { byId } from "../../viewer/web/dom.js";
import { placesUsed } from "./plan.js";
/** @import { Plan } from "./plan.js" */

/** @typedef {"add-via" | "close-road" | undefined} Tool What the next click on the map is for. */

const TOOLS = /** @type {const} */ (["add-via", "close-road"]);
const minutesInput = /** @type {HTMLInputElement} */ (byId("minutes"));

/** @param {string} id */
function inputsIn(id) {
  return [...byId(id).querySelectorAll("input")];
}

/** @param {string} id */
function ticked(id) {
  return inputsIn(id).flatMap((input) => (input.checked ? [input.value] : []));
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
  minutesInput.onchange = () => {
    change({
      minutes: minutesInput.value
        .split(/[\s,;]+/)
        .filter(Boolean)
        .join(","),
    });
  };
  byId("reverse").onclick = () => change({ places: current().places.toReversed() });
  byId("clear").onclick = () => change({ places: [], close: [] });
  for (const tool of TOOLS) byId(tool).onclick = () => toggleTool(tool);
  addEventListener("keydown", (event) => event.key === "Escape" && toggleTool(undefined));
}

/**
 * @param {Plan} plan
 * @param {Tool} tool
 */
export function fillPanel(plan, tool) {
  const chosen = { mode: [plan.mode], profile: [plan.profile], avoid: plan.avoid };
  for (const [id, values] of Object.entries(chosen)) {
    for (const input of inputsIn(id)) input.checked = values.includes(input.value);
  }
  byId("avoided").textContent = plan.avoid.length > 0 ? `Avoid: ${plan.avoid.join(", ")}` : "Avoid";
  minutesInput.value = plan.minutes.replaceAll(",", ", ");
  byId("limits").hidden = plan.mode !== "reach";
  for (const id of ["add-via", "reverse"]) {
    byId(id).hidden = plan.mode === "reach";
    byId(id).toggleAttribute("disabled", !plan.places.every(Boolean));
  }
  for (const id of TOOLS) byId(id).ariaPressed = String(id === tool);
  showHint(hintFor(plan, tool));
}

/** @param {string} text */
export function showHint(text) {
  Object.assign(byId("hint"), { textContent: text, hidden: !text });
}

/**
 * @param {Plan} plan
 * @param {Tool} tool
 */
function hintFor(plan, tool) {
  if (tool === "add-via") return "Click a place to pass on the way";
  if (tool === "close-road") return "Click the road to close";
  if (!plan.places[0]) return "Click the map to set the start";
  return placesUsed(plan).every(Boolean) ? "" : "Click the map to set the goal";
}
