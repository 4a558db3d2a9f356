// A route and its alternatives, as shapes on the map and text beside it.

import { element } from "./dom.js";
import { dayText, distanceText, durationText, momentText } from "./figures.js";
import { heightChart } from "./heights.js";
import { makeupBars } from "./makeup.js";
import { shapeOf } from "./shapes.js";
/** @import { LonLat, Pair } from "./geometry.js" */
/** @import { Makeup } from "./makeup.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {{distance_m: number, duration_s: number}} Figures */
/** @typedef {{indications: string[], valid: boolean}} Lane */
/** @typedef {Figures & {instruction: string, location: LonLat, lanes?: Lane[]}} Step */
/** @typedef {{depart?: string, arrive?: string, traffic?: string, ascent_m?: number}} Conditions */
/** @typedef {{line: LonLat[], ways: number[], steps: Step[], stops: {at: LonLat, road: string}[]}} Path */
/** @typedef {{name: string | null, heights: Pair[][] | null, notices: string[]}} Remarks */
/** @typedef {Figures & Conditions & Makeup & Path & Remarks} Choice */
/** @typedef {{choices: Choice[], by: string, language: string, units: string, order?: string[]}} Routes */
/** @typedef {{pick: number, onPick: (pick: number) => void}} Picking Which route is the one shown. */

const ROUTE_PAINT = { stroke: "#1a66d2", width: 5, edge: "#ffffff" };
const OTHER_PAINT = { stroke: "#9dbdf0", width: 4, edge: "#5f8fd9" };
/** @type {Record<string, string>} */
const ARROWS = {
  uturn: "↶",
  "sharp left": "↙",
  left: "←",
  "slight left": "↖",
  straight: "↑",
  none: "↑",
  "slight right": "↗",
  right: "→",
  "sharp right": "↘",
};

/**
 * @param {Routes} routes
 * @param {Picking} picking
 * @param {Viewer} viewer
 */
export function showRoutes(routes, { pick, onPick }, viewer) {
  const { by, language, units, choices } = routes;
  const chosen = choices[pick] ?? choices[0];
  /** @type {(metres: number) => string} */
  const distance = (metres) => distanceText(metres, units, language);
  const summary = element(
    "p",
    { className: "summary" },
    element("strong", {}, durationText(chosen.duration_s)),
    element("span", { lang: language }, ` ${distance(chosen.distance_m)} ${by}`),
  );

  const offers = choices.map((choice, index) => {
    const name = choice.name ? `By ${choice.name}` : index ? `Alternative ${index}` : "Best route";
    const aside = `${durationText(choice.duration_s)}, ${distance(choice.distance_m)}`;
    const [checked, onchange] = [choice === chosen, () => onPick(index)];
    const radio = element("input", {
      type: "radio",
      name: "pick",
      id: `pick-${index}`,
      checked,
      onchange,
    });
    const label = element(
      "label",
      {},
      radio,
      element("span", {}, name),
      element("small", {}, aside),
    );
    const notes = choices.length > 1 ? [`${name}: ${aside}`] : [];
    const shape = shapeOf([choice.line], checked ? ROUTE_PAINT : OTHER_PAINT, notes);
    return { checked, label, shape: { ...shape, onPick: checked ? undefined : onchange } };
  });
  const group = { className: "choices", role: "radiogroup", ariaLabel: "Routes" };
  const steps = chosen.steps.map(({ instruction, distance_m, location, lanes = [] }) => {
    const text = element("span", {}, instruction, ...lanesOf(lanes));
    return listed(text, distance_m > 0 ? distance(distance_m) : "", () =>
      viewer.spotlight(location),
    );
  });
  return {
    chosen,
    summary,
    shapes: offers.toSorted((a, b) => Number(a.checked) - Number(b.checked)).map((o) => o.shape),
    head: [
      ...timesOf(chosen),
      ...(choices.length > 1 ? [element("div", group, ...offers.map((o) => o.label))] : []),
    ],
    chart: chosen.heights?.length ? [heightChart(chosen.heights, chosen, units, viewer)] : [],
    makeup: makeupBars(chosen, chosen.distance_m, units),
    steps: element("ol", { className: "steps", ariaLabel: "Directions", lang: language }, ...steps),
  };
}

/**
 * An item of a list, that shows its place on the map.
 * @param {HTMLElement} text
 * @param {string} aside
 * @param {() => void} onclick
 */
export function listed(text, aside, onclick) {
  return element("li", {}, element("button", { onclick }, text, element("small", {}, aside)));
}

/**
 * The sentence says it in words too.
 * @param {Lane[]} lanes
 */
function lanesOf(lanes) {
  const arrows = lanes.map(({ indications, valid }) => {
    return element("i", { className: valid ? "valid" : "" }, ...indications.map((i) => ARROWS[i]));
  });
  return lanes.length
    ? [element("span", { className: "lanes", ariaHidden: "true" }, ...arrows)]
    : [];
}

/**
 * The times are the clock's at the place, whatever the reader's is.
 * @param {Conditions} conditions
 */
function timesOf({ depart, arrive, traffic }) {
  if (!depart || !arrive) return [];
  // To the nearest minute, as the duration is.
  const near = new Date(Date.parse(`${arrive.slice(0, 19)}Z`) + 30_000).toISOString();
  const end = dayText(depart) === dayText(near) ? near.slice(11, 16) : momentText(near);
  const met = traffic === "typical" ? "typical traffic" : `the traffic of ${traffic}`;
  const text = `${momentText(depart)} to ${end}${traffic === "free" ? "" : `, in ${met}`}`;
  return [element("p", { className: "times" }, text)];
}
