// What the closed roads change: a result beside the one without them.

import { areaText, distanceText, durationText } from "../../../io/viewer/web/figures.js";
/** @import { Choice } from "../../../io/viewer/web/routes.js" */
/** @import { Change } from "../../../io/viewer/web/scene.js" */
/** @import { Result } from "./question.js" */
/** @import { State } from "./state.js" */

const USUAL_ROUTE = { stroke: "#8791a0", width: 4, edge: "#fff" };
const USUAL_AREA = { stroke: "#5f6875", width: 1.5, dashes: [5, 4] };

/** @type {(a: Choice, b: Choice) => boolean} */
const isSameRoute = (a, b) => `${a.line}` === `${b.line}`;

/**
 * Which of some routes keeps most to another's roads.
 * @param {Choice[]} choices
 * @param {Choice} route
 */
function likest(choices, route) {
  const own = new Set(route.ways);
  const shared = choices.map(({ ways }) => ways.filter((way) => own.has(way)).length);
  return shared.indexOf(Math.max(...shared));
}

/**
 * The result as it is shown: with the route that is picked, and how it differs from the usual one.
 * @param {State} state
 * @param {Result} result
 * @param {Result | undefined} usual That without the closed roads.
 * @returns {Result & {pick: number}}
 */
export function compared(state, result, usual) {
  /** @type {(choices: Choice[], pick: string) => number} */
  const within = (choices, pick) => (choices[Number(pick)] ? Number(pick) : 0);
  if (!usual || result.by === undefined) {
    const change = usual && areaChange(usual, result);
    return { ...result, pick: within(result.choices, state.pick), change };
  }
  const was = within(usual.choices, state.was);
  const [before, choices, files] = [usual.choices[was], [...result.choices], [...result.files]];
  const isBlocked = before.ways.some((way) => state.close.flat().includes(String(way)));
  // The route on the screen stays while it is open, even if others are now offered in its place.
  if (!isBlocked && !result.sheets && !choices.some((other) => isSameRoute(other, before))) {
    choices.push(before);
    files.push(usual.files[was]);
  }
  const stays = choices.findIndex((other) => isSameRoute(other, before));
  const pick = within(choices, state.pick || String(stays < 0 && was > 0 ? likest(choices, before) : stays));
  const change =
    pick === stays
      ? { text: "The closed roads do not change this route.", layers: [] }
      : isBlocked
        ? detour(before, choices[pick], result.units)
        : undefined;
  return { ...result, choices, files, pick, change };
}

/**
 * @param {Result} usual
 * @param {Result} result
 * @returns {Change}
 */
function areaChange(usual, { legend }) {
  if (legend.every(({ km2 }, index) => km2 === usual.legend[index]?.km2)) {
    return { text: "The closed roads do not change this area.", layers: [] };
  }
  const sizes = legend.map(({ text, km2 }, index) => {
    const [before, after] = [usual.legend[index]?.km2, km2].map((size) => areaText(size ?? 0));
    return before === after ? `${text}: still ${after}.` : `${text}: ${after}, from ${before}.`;
  });
  const layers = [{ lines: usual.layers.at(-1)?.lines ?? [], paint: USUAL_AREA, notes: [] }];
  return { text: `${sizes.join("\n")}\nThe usual areas are dashed.`, layers };
}

/**
 * @param {Choice} before
 * @param {Choice} route
 * @param {string} units
 * @returns {Change}
 */
function detour(before, route, units) {
  /** @type {(figure: "duration_s" | "distance_m", text: (size: number) => string) => string} */
  const more = (figure, text) => {
    const by = route[figure] - before[figure];
    return `${by < 0 ? "−" : "+"}${text(Math.abs(by))}`;
  };
  const time = more("duration_s", durationText);
  const length = more("distance_m", (metres) => distanceText(metres, units));
  const usual = before.name ? `the route by ${before.name}` : "the usual route";
  const layers = [{ lines: [before.line], paint: USUAL_ROUTE, notes: [] }];
  return { text: `Detour: ${time} and ${length} against ${usual}, in grey.`, layers };
}
