// What the closed roads change: a result beside the one without them.

import { element } from "../../../io/viewer/web/dom.js";
import { areaText, distanceText, durationText } from "../../../io/viewer/web/figures.js";
import { shapeOf } from "../../../io/viewer/web/shapes.js";
/** @import { Line } from "../../../io/viewer/web/routes.js" */
/** @import { Page } from "../../../io/viewer/web/scene.js" */
/** @import { Shape } from "../../../io/viewer/web/shapes.js" */

/** @typedef {{shapes: Shape[], report: HTMLElement[]}} Change */

const USUAL_ROUTE = { stroke: "#8791a0", width: 4, edge: "#fff" };
const USUAL_AREA = { stroke: "#5f6875", width: 1.5, dashes: [5, 4] };

/** @type {(text: string, shapes?: Shape[]) => Change} */
const change = (text, shapes = []) => {
  return { shapes, report: [element("p", { className: "detour" }, text)] };
};

/**
 * @param {Page} page
 * @param {Page} usual
 * @returns {Change}
 */
export function changeFrom(usual, page) {
  if (page.result && usual.result) {
    return detour(usual.result.features[0], page.result.features[0], page.units);
  }
  const sizes = page.legend.flatMap(({ text, km2 }, index) => {
    const [before, after] = [usual.legend[index]?.km2, km2].map((size) => areaText(size ?? 0));
    return [before === after ? `${text}: still ${after}.` : `${text}: ${after}, from ${before}.`];
  });
  if (page.legend.every(({ km2 }, index) => km2 === usual.legend[index]?.km2)) {
    return change("The closed roads do not change this area.");
  }
  const outlines = shapeOf(usual.layers.at(-1)?.lines ?? [], USUAL_AREA);
  return change(`${sizes.join("\n")}\nThe usual areas are dashed.`, [outlines]);
}

/**
 * @param {Line} usual
 * @param {Line} line
 * @param {string} units
 */
function detour(usual, line, units) {
  if (`${line.geometry.coordinates}` === `${usual.geometry.coordinates}`) {
    return change("The closed roads do not change this route.");
  }
  /** @type {(figure: "duration_s" | "distance_m", text: (size: number) => string) => string} */
  const more = (figure, text) => {
    const by = line.properties[figure] - usual.properties[figure];
    return `${by < 0 ? "−" : "+"}${text(Math.abs(by))}`;
  };
  const time = more("duration_s", durationText);
  const length = more("distance_m", (metres) => distanceText(metres, units));
  const shapes = [shapeOf([usual.geometry.coordinates], USUAL_ROUTE)];
  return change(`Detour: ${time} and ${length} against the usual route, in grey.`, shapes);
}
