// Paints the ground and the roads of a tile.

import { clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */
/** @import { Roads } from "./tiles.js" */

const WATER = "#bcd9ee";
/** From the bottom up. Off the map it is not known what is land, so that is neither. */
const AREA_COLOURS = Object.entries({ unknown: "#e6e7e8", parks: "#d6e8cb", water: WATER });
/**
 * From the bottom up. `width` is in pixels at zoom 14.
 * @type {{kind: string, width: number, edge: string, fill?: string, dashes?: number[]}[]}
 */
const ROAD_STYLES = [
  { kind: "rivers", width: 1.6, edge: WATER },
  { kind: "railways", width: 3.2, edge: "#a5a5ad" },
  { kind: "railways", width: 1.5, edge: "#ffffff", dashes: [6, 6] },
  { kind: "path", width: 0.8, edge: "#b3bfa8", dashes: [3, 2] },
  { kind: "ferry", width: 1.2, edge: "#6a9fca", dashes: [6, 5] },
  { kind: "service", width: 2, edge: "#d6d3ca", fill: "#fbfaf7" },
  { kind: "street", width: 4.5, edge: "#c9c6bd", fill: "#ffffff" },
  { kind: "tertiary", width: 6, edge: "#b9b5aa", fill: "#ffffff" },
  { kind: "secondary", width: 7, edge: "#cdbd85", fill: "#fdf6d5" },
  { kind: "primary", width: 8, edge: "#d6b067", fill: "#fce9b3" },
  { kind: "motorway", width: 8.5, edge: "#d6975c", fill: "#f9cf9c" },
];
/** A road any thinner than this is one plain line. */
const THINNEST_EDGED = 2;
/** The width of a tile in its paths. Browsers drop steps that are a tiny fraction of a unit. */
const PATH_UNITS = 8192;

/** @type {WeakMap<Roads, Record<string, Path2D | undefined>>} One for each kind. */
const tracedRoads = new WeakMap();

/** @param {Roads} roads */
function traceRoads({ groups }) {
  /** @type {Record<string, Path2D | undefined>} */
  const paths = {};
  for (const { kind, lines } of groups) {
    const path = (paths[kind] ??= new Path2D());
    for (const line of lines) {
      line.forEach(([x, y], i) => path[i ? "lineTo" : "moveTo"](x * PATH_UNITS, y * PATH_UNITS));
    }
  }
  return paths;
}

/**
 * Leaves the pen moved and scaled.
 * @param {CanvasRenderingContext2D} pen
 * @param {Roads} roads
 * @param {(point: Pair) => Pair} toPixel
 * @param {number} zoom
 */
export function paintRoads(pen, roads, toPixel, zoom) {
  const paths = tracedRoads.get(roads) ?? traceRoads(roads);
  tracedRoads.set(roads, paths);
  const [left, top] = toPixel([0, 0]);
  const pixel = PATH_UNITS / (toPixel([1, 0])[0] - left);
  pen.transform(1 / pixel, 0, 0, 1 / pixel, left, top);
  const growth = 2 ** (clamp(zoom - 14, -9, 4) * 0.55);
  const layers = ROAD_STYLES.flatMap((style) => {
    const widest = style.fill ? Infinity : Math.max(style.width, 1.6);
    const [path, width] = [paths[style.kind], clamp(style.width * growth, 0.8, widest)];
    const fill = width >= THINNEST_EDGED ? style.fill : undefined;
    return path ? [{ ...style, path, width, fill }] : [];
  });
  /** @type {(path: Path2D, colour: string, width: number, dashes?: number[]) => void} */
  const stroke = (path, colour, width, dashes) => {
    pen.setLineDash(dashes?.map((length) => length * pixel) ?? []);
    pen.lineCap = dashes ? "butt" : "round";
    Object.assign(pen, { strokeStyle: colour, lineWidth: width * pixel }).stroke(path);
  };
  for (const [kind, fillStyle] of AREA_COLOURS) {
    Object.assign(pen, { fillStyle }).fill(paths[kind] ?? new Path2D());
  }
  // All edges come before any fill, so that roads flow into each other at junctions.
  for (const { path, width, edge, fill, dashes } of layers) {
    stroke(path, edge, fill ? width + 1.2 : width, dashes);
  }
  for (const { path, width, fill } of layers) if (fill) stroke(path, fill, width - 0.4);
}
