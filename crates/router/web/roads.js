// Paints the roads of a tile.

import { clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */
/** @import { Roads } from "./tiles.js" */

/**
 * From the bottom up. `width` is in pixels at zoom 14.
 * @type {{kind: string, width: number, edge: string, fill?: string, dashes?: number[]}[]}
 */
const ROAD_STYLES = [
  { kind: "path", width: 0.8, edge: "#b3bfa8", dashes: [3, 2] },
  { kind: "ferry", width: 1.2, edge: "#7fb0d6", dashes: [6, 5] },
  { kind: "service", width: 2, edge: "#d6d3ca", fill: "#fbfaf7" },
  { kind: "street", width: 4.5, edge: "#c9c6bd", fill: "#ffffff" },
  { kind: "tertiary", width: 6, edge: "#b9b5aa", fill: "#ffffff" },
  { kind: "secondary", width: 7, edge: "#cdbd85", fill: "#fdf6d5" },
  { kind: "primary", width: 8, edge: "#d6b067", fill: "#fce9b3" },
  { kind: "motorway", width: 8.5, edge: "#d6975c", fill: "#f9cf9c" },
];
/** A road any thinner than this is one plain line. */
const THINNEST_EDGED = 2;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Roads} roads
 * @param {(point: Pair) => Pair} toPixel
 * @param {number} zoom
 */
export function paintRoads(pen, roads, toPixel, zoom) {
  const growth = 2 ** (clamp(zoom - 14, -9, 4) * 0.55);
  const layers = ROAD_STYLES.map((style) => {
    const path = new Path2D();
    for (const group of roads.filter(({ kind }) => kind === style.kind)) {
      for (const line of group.lines) {
        line.forEach((point, i) => path[i ? "lineTo" : "moveTo"](...toPixel(point)));
      }
    }
    const width = clamp(style.width * growth, 0.8, style.fill ? Infinity : 1.6);
    return { ...style, path, width, fill: width >= THINNEST_EDGED ? style.fill : undefined };
  });
  // All edges come before any fill, so that roads flow into each other at junctions.
  for (const { path, width, edge, fill, dashes } of layers) {
    pen.setLineDash(dashes ?? []);
    pen.lineCap = dashes ? "butt" : "round";
    Object.assign(pen, { strokeStyle: edge, lineWidth: fill ? width + 1.2 : width }).stroke(path);
  }
  for (const { path, width, fill } of layers) {
    if (fill) Object.assign(pen, { strokeStyle: fill, lineWidth: width - 0.4 }).stroke(path);
  }
}
