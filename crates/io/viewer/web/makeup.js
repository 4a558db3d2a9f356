// Bars of how much of a route is on each surface, on each kind of road, and on signed routes.

import { element } from "./dom.js";
import { distanceText } from "./figures.js";

/** @typedef {{surfaces: Record<string, number>, road_classes: Record<string, number>, signed_m: number | null}} Makeup */
/** @typedef {{name: string, metres: number, colour: string}} Share */

/** More kinds than this are too thin to tell apart, so the rest are shown as one. */
const MOST_KINDS = 6;
const UNKNOWN_COLOUR = "#d3d8df";
const SPARE_COLOURS = ["#7b5ea7", "#2a9d9d", "#c2528b", "#8a8f2a", "#3f7f5f", "#a0616a"];
/** @type {Map<string, string>} Sealed surfaces are blue and grey, loose ones brown, and busy roads red. */
const KIND_COLOURS = new Map(
  Object.entries({
    asphalt: "#3d4b5e",
    paved: "#6b7f99",
    concrete: "#93a7c0",
    paving_stones: "#5b8fc7",
    compacted: "#e0b458",
    fine_gravel: "#eecf8f",
    gravel: "#cf8a2e",
    unpaved: "#b07a4a",
    ground: "#7d5230",
    dirt: "#5c3a1e",
    grass: "#6aa84f",
    unknown: UNKNOWN_COLOUR,
    motorway: "#8e1b1b",
    trunk: "#b32424",
    primary: "#d9483b",
    secondary: "#ec8a3c",
    tertiary: "#f0c24b",
    unclassified: "#93a7c0",
    residential: "#6b7f99",
    service: "#b8c2cf",
    cycleway: "#1a66d2",
    footway: "#8fcf8a",
    path: "#3c9a4a",
    track: "#a9763d",
  }),
);

/**
 * @param {Record<string, number>} lengths
 * @returns {Share[]}
 */
function sharesOf(lengths) {
  const all = Object.entries(lengths).toSorted((a, b) => b[1] - a[1]);
  const rest = all.length > MOST_KINDS ? all.splice(MOST_KINDS - 1) : [];
  const shares = all.map(([kind, metres], index) => {
    const colour = KIND_COLOURS.get(kind) ?? SPARE_COLOURS[index];
    return { name: kind.replaceAll("_", " "), metres, colour };
  });
  const metres = rest.reduce((sum, [, length]) => sum + length, 0);
  return rest.length ? [...shares, { name: "other", metres, colour: "#e9dff0" }] : shares;
}

/**
 * @param {Makeup} makeup
 * @param {number} distance_m
 * @param {string} units
 */
export function makeupBars({ surfaces, road_classes, signed_m }, distance_m, units) {
  /** @type {(title: string, shares: Share[]) => HTMLElement} */
  const bar = (title, shares) => {
    const parts = shares.map(({ metres, colour }) => {
      const part = element("i", {});
      Object.assign(part.style, { width: `${(100 * metres) / distance_m}%`, background: colour });
      return part;
    });
    const keys = shares.map(({ name, metres, colour }) => {
      const swatch = element("i", {});
      swatch.style.background = colour;
      return element("li", {}, swatch, `${name} ${distanceText(metres, units)}`);
    });
    return element(
      "figure",
      { className: "makeup" },
      element("figcaption", {}, title),
      element("div", { ariaHidden: "true" }, ...parts),
      element("ul", {}, ...keys),
    );
  };
  if (!distance_m) return [];
  const signed = { name: "signed", metres: signed_m ?? 0, colour: "#1b8a3a" };
  return [
    bar("Surfaces", sharesOf(surfaces)),
    bar("Kinds of road", sharesOf(road_classes)),
    ...(signed_m ? [bar("Signed routes", [signed])] : []),
  ];
}
