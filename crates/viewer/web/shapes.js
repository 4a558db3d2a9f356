// Paints results: lines and areas.

import { apart, between, boundsOf, nearestCopy, projectLine } from "./geometry.js";
/** @import { Camera } from "./camera.js" */
/** @import { LonLat, Pair } from "./geometry.js" */

/** @typedef {{stroke: string, width: number, edge?: string, fill?: string, dashes?: number[]}} Paint */
/** @typedef {{parts: {line: Pair[], middle: Pair}[], paint: Paint}} Shape */

/**
 * @param {LonLat[][]} lines Lines, or the rings of an area and its holes.
 * @param {Paint} paint
 * @returns {Shape}
 */
export function shapeOf(lines, paint) {
  const parts = lines
    .filter((line) => line.length > 0)
    .map(projectLine)
    .map((line) => {
      const [low, high] = boundsOf(line);
      return { line, middle: between(low, high) };
    });
  return { parts, paint };
}

/**
 * Every point of some shapes, on one copy of the world.
 * @param {Shape[]} shapes
 */
export function pointsOf(shapes) {
  const parts = shapes.flatMap((shape) => shape.parts);
  return parts.flatMap((part) => movedNear(part, parts[0].middle));
}

/**
 * @param {Shape["parts"][number]} part
 * @param {Pair} near
 * @returns {Pair[]}
 */
function movedNear({ line, middle }, near) {
  const shift = Math.round(nearestCopy(middle, near)[0] - middle[0]);
  return shift ? line.map(([x, y]) => [x + shift, y]) : line;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Shape} shape
 */
export function paintShape(pen, camera, { parts, paint }) {
  const path = new Path2D();
  for (const part of parts) {
    const line = movedNear(part, camera.centre);
    let last = camera.toScreen(line[0]);
    path.moveTo(...last);
    for (const point of line) {
      const pixel = camera.toScreen(point);
      if (apart(pixel, last) > 1 || point === line.at(-1)) path.lineTo(...(last = pixel));
    }
  }
  const { stroke, width, edge, fill, dashes } = paint;
  if (fill) Object.assign(pen, { fillStyle: fill }).fill(path, "evenodd");
  pen.setLineDash([]);
  if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: width + 3 }).stroke(path);
  pen.setLineDash(dashes ?? []);
  Object.assign(pen, { strokeStyle: stroke, lineWidth: width }).stroke(path);
}
